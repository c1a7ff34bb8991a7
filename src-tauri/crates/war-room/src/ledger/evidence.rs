//! Why something counts as done, and how far that can be trusted.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, specta::Type, strum::Display)]
#[serde(rename_all = "snake_case")]
pub enum Grade {
    /// By the map, or by what the game publishes as data.
    Proved,
    /// By a quotation from the game's news or from a reply.
    Reported,
    /// The ruler said so.
    Ruled,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, specta::Type)]
pub struct Evidence {
    pub grade: Grade,
    pub round: u32,
    pub text: String,
}

impl Evidence {
    pub(super) fn proved(round: u32, line: &str) -> Self {
        Self { grade: Grade::Proved, round, text: format!("In round {round}, {line}.") }
    }

    pub(super) fn is_ruled(evidence: &Option<Self>) -> bool {
        evidence.as_ref().is_some_and(|it| it.grade == Grade::Ruled)
    }
}

impl std::fmt::Display for Evidence {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}: {}", self.grade, self.text)
    }
}
