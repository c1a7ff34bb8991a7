//! The ruler's words as typed goals and red lines, each under the sentence that it came from.

use serde::{Deserialize, Serialize};
use world::{Atlas, Condition, Region, names};

use super::Evidence;
use crate::Digest;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, specta::Type)]
#[serde(default)]
pub struct Reading {
    /// `None` for the constitution.
    pub directive: Option<u32>,
    pub sentences: Vec<Sentence>,
    /// How the directive goes against the constitution, which outranks it.
    pub conflict: Option<String>,
    /// The constitution that it was found to go against.
    pub conflict_with: Option<Digest>,
    /// Its directive has been met, so nothing in it is in force.
    pub ended: bool,
    /// The constitution that format 1 drew objectives from. They stand for its goals of land until it changes.
    pub carried_from: Option<Digest>,
}

/// With no goal and no red line it is guidance, which only reaches a model as text.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, specta::Type)]
#[serde(default)]
pub struct Sentence {
    /// Empty for what was added beside the text.
    pub text: String,
    /// The heading, or the line ending in a colon, that it stands under.
    pub under: Option<String>,
    pub reader: Reader,
    pub seen: Seen,
    pub goals: Vec<Goal>,
    pub red_lines: Vec<RedLine>,
    /// What only the ruler can settle, such as a name that is not on the map.
    pub questions: Vec<String>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum Reader {
    /// It needs a model, or the ruler's correction.
    #[default]
    Nobody,
    /// It is in one of the strict forms, or from a starter constitution.
    Form,
    Model,
    Ruler,
}

/// How much of the game was known when a sentence was read.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum Seen {
    #[default]
    Nothing,
    Map,
    Figures,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, specta::Type)]
#[serde(default)]
pub struct Goal {
    /// Zero until the ledger has adopted it.
    pub id: u32,
    pub text: String,
    pub test: Condition,
    /// It was so when it was asked for, so what is asked is to keep it so.
    pub already_true: bool,
    pub met: bool,
    pub evidence: Option<Evidence>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, specta::Type)]
pub struct RedLine {
    pub text: String,
    pub ban: Ban,
    /// While a bound is broken.
    pub broken: Option<Evidence>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, specta::Type)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Ban {
    /// With neither named, every war of our own starting.
    Attack { polity: Option<String>, regions: Vec<String> },
    /// With none named, every message.
    Message { polity: Option<String> },
    /// A condition that must stay true.
    Bound { test: Condition },
    /// Only a model can tell what crosses it.
    Other,
}

impl Ban {
    pub fn bound(&self) -> Option<&Condition> {
        if let Self::Bound { test } = self { Some(test) } else { None }
    }

    pub fn spares(&self, region: &Region) -> bool {
        match self {
            Self::Attack { polity: None, regions } if regions.is_empty() => true,
            Self::Attack { polity, regions } => {
                regions.iter().any(|name| name == region.name)
                    || polity.as_ref().zip(region.owner).is_some_and(|(name, owner)| *name == owner.name)
            }
            _ => false,
        }
    }

    pub fn silences(&self, nation: &str) -> bool {
        matches!(self, Self::Message { polity } if polity.as_ref().is_none_or(|polity| names::same(polity, nation)))
    }

    /// Whether meeting `test` means taking land that this forbids attacking.
    pub fn forbids(&self, test: &Condition, atlas: &Atlas) -> bool {
        match (self, test) {
            (Self::Attack { polity: None, regions }, Condition::OwnCount { .. }) => regions.is_empty(),
            (Self::Attack { .. }, _) => test.land_wanted(atlas).iter().any(|region| self.spares(region)),
            _ => false,
        }
    }

    pub fn describe(&self) -> String {
        match self {
            Self::Attack { polity: None, regions } if regions.is_empty() => "start no war".into(),
            Self::Attack { polity, regions } => {
                format!("never attack {}", names::list(&polity.iter().chain(regions).collect::<Vec<_>>(), 160))
            }
            Self::Message { polity } => format!("never write to {}", polity.as_deref().unwrap_or("anyone")),
            Self::Bound { test } => format!("keep {}", test.describe()),
            Self::Other => "a model checks each plan against it".into(),
        }
    }
}

impl Goal {
    pub fn is_duty(&self) -> bool {
        self.already_true || self.test.is_duty()
    }
}

impl Sentence {
    /// What it was taken to mean, in a line.
    pub fn describe(&self) -> String {
        let goals = self.goals.iter().map(|goal| match goal.test {
            Condition::Event => format!("goal: {}", goal.text.trim_end_matches('.')),
            _ => format!("goal: {}", goal.test.describe()),
        });
        let red_lines = self.red_lines.iter().map(|line| match line.ban {
            Ban::Other => format!("red line: {}", line.text.trim_end_matches('.')),
            _ => format!("red line: {}", line.ban.describe()),
        });
        let questions = self.questions.iter().map(|question| format!("question: {question}"));
        match goals.chain(red_lines).chain(questions).collect::<Vec<_>>().join("; ") {
            none if none.is_empty() && self.reader == Reader::Nobody => "not followed without a model".into(),
            none if none.is_empty() => "guidance".into(),
            items => items,
        }
    }
}

impl Reading {
    /// What `carried_from` and `conflict_with` hold for this text.
    pub fn digest_of(constitution: &str) -> Digest {
        Digest::of(constitution.trim())
    }

    pub fn goals(&self) -> impl Iterator<Item = &Goal> {
        self.sentences.iter().flat_map(|sentence| &sentence.goals)
    }

    pub fn red_lines(&self) -> impl Iterator<Item = &RedLine> {
        self.sentences.iter().flat_map(|sentence| &sentence.red_lines)
    }

    /// At least one goal is something to achieve rather than to keep.
    pub fn has_an_end(&self) -> bool {
        self.goals().any(|goal| !goal.is_duty())
    }

    pub fn goals_are_met(&self) -> bool {
        self.has_an_end()
            && self.goals().all(|goal| goal.met)
            && self.sentences.iter().all(|it| it.questions.is_empty())
    }

    /// Nothing is left of it. A red line, a duty or a sentence that nobody has read stands until it is withdrawn.
    pub fn is_spent(&self) -> bool {
        self.goals_are_met()
            && self.red_lines().next().is_none()
            && !self.goals().any(Goal::is_duty)
            && self.sentences.iter().all(|sentence| sentence.reader != Reader::Nobody)
    }
}
