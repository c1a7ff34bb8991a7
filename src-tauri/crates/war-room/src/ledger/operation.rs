//! Operations and their steps, with Pax-Automata's field names.

use serde::{Deserialize, Deserializer, Serialize, de::Error as _};
use world::{Date, Test, names};

use super::Extra;

const STRUCK_OUT: &str = "The ruler abandoned it.";

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, specta::Type)]
pub struct Operation {
    pub operation_id: String,
    #[serde(default)]
    pub goal: String,
    /// A float because Pax-Automata's models were free to write phase 2.5.
    #[serde(default, serialize_with = "whole_if_possible")]
    #[specta(type = u32)]
    pub current_phase: f64,
    /// The directive that it serves.
    pub directive: Option<u32>,
    #[serde(default)]
    pub steps: Vec<Step>,
    #[serde(flatten)]
    #[specta(skip)]
    pub extra: Extra,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, specta::Type)]
pub struct Step {
    /// Unique within its operation.
    #[serde(default)]
    pub step_id: String,
    #[serde(default, serialize_with = "whole_if_possible")]
    #[specta(type = u32)]
    pub phase: f64,
    pub action: String,
    #[serde(default, deserialize_with = "in_any_case")]
    #[specta(type = StepStatus)]
    pub status: StepStatus,
    pub test: Option<Test>,
    pub added_round: Option<u32>,
    pub added_date: Option<Date>,
    /// The round in which the test should first be seen to pass.
    pub due_round: Option<u32>,
    /// `None` on an ended step means that a person or another tool ended it.
    pub ended_round: Option<u32>,
    /// The title of an observed event that the Brain cited, until reconciliation has judged it.
    pub citation: Option<String>,
    /// What reconciliation saw when it completed the step.
    pub evidence: Option<String>,
    /// Why it failed, or was last rescheduled.
    pub reason: Option<String>,
    #[serde(flatten)]
    #[specta(skip)]
    pub extra: Extra,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, specta::Type, strum::EnumString)]
#[serde(rename_all = "UPPERCASE")]
#[strum(serialize_all = "lowercase")]
pub enum StepStatus {
    #[default]
    #[strum(serialize = "pending", serialize = "in progress")]
    Pending,
    #[strum(serialize = "complete", serialize = "completed", serialize = "done")]
    Complete,
    Failed,
}

fn in_any_case<'de, D: Deserializer<'de>>(deserializer: D) -> Result<StepStatus, D::Error> {
    let text = String::deserialize(deserializer)?;
    names::key(&text).parse().map_err(|_| D::Error::unknown_variant(&text, &["PENDING", "COMPLETE", "FAILED"]))
}

fn whole_if_possible<S: serde::Serializer>(phase: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    if phase.fract() == 0.0 { serializer.serialize_i64(*phase as i64) } else { serializer.serialize_f64(*phase) }
}

impl Operation {
    pub fn is(&self, id: &str) -> bool {
        names::same(&self.operation_id, id)
    }

    pub fn is_open(&self) -> bool {
        self.steps.is_empty() || self.pending().next().is_some()
    }

    /// It has ended, and its last step is complete.
    pub fn succeeded(&self) -> bool {
        !self.is_open() && self.steps.last().is_some_and(|step| step.status == StepStatus::Complete)
    }

    pub fn pending(&self) -> impl Iterator<Item = &Step> {
        self.steps.iter().filter(|step| step.is_pending())
    }

    pub fn step(&self, id: &str) -> Option<&Step> {
        self.steps.iter().find(|step| step.step_id.eq_ignore_ascii_case(id))
    }

    /// The Brain's steps begin with `s` and the ruler's with `r`, so that neither takes an id that the other is about to use.
    pub fn unused_step_id(&self, letter: char) -> String {
        (1..).map(|number| format!("{letter}{number}")).find(|id| self.step(id).is_none()).unwrap_or_default()
    }

    /// The ruler abandons it. A proposal that was already waiting cannot reopen it.
    pub fn strike_out(&mut self, reason: &str, round: u32) {
        self.abandon(format!("{STRUCK_OUT} {}", reason.trim()).trim(), round);
    }

    pub(super) fn was_struck_out_in(&self, round: u32) -> bool {
        let by_the_ruler = |step: &Step| step.reason.as_ref().is_some_and(|reason| reason.starts_with(STRUCK_OUT));
        self.steps.iter().any(|step| step.ended_round == Some(round) && by_the_ruler(step))
    }

    pub fn abandon(&mut self, reason: &str, round: u32) {
        // Only a step can record the end.
        if self.steps.is_empty() {
            self.steps.push(Step { step_id: self.unused_step_id('s'), action: self.goal.clone(), ..Step::default() });
        }
        self.steps.iter_mut().filter(|step| step.is_pending()).for_each(|step| step.fail(reason, round));
    }
}

impl Step {
    /// For a step that was given no deadline.
    pub const DEFAULT_ROUNDS: u32 = 4;

    pub fn is_pending(&self) -> bool {
        self.status == StepStatus::Pending
    }

    /// The map is judged as soon as the round is observed. An event gets that round for the Brain to cite it.
    pub fn is_overdue(&self, round: u32) -> bool {
        let to_cite = u32::from(self.test == Some(Test::Event));
        self.is_pending()
            && self.citation.is_none()
            && self.due_round.is_some_and(|due| due.saturating_add(to_cite) <= round)
    }

    pub fn fail(&mut self, reason: &str, round: u32) {
        self.status = StepStatus::Failed;
        self.reason = Some(reason.into());
        self.ended_round = Some(round);
    }
}
