//! Operations and their steps, with Pax-Automata's field names.

use serde::{Deserialize, Deserializer, Serialize, de::Error as _};
use world::{Atlas, Condition, Date, names};

use super::{Evidence, Extra};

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
    /// The id of the ruler's goal that it serves.
    pub serves: Option<u32>,
    /// What shows its own goal to be reached. With none, the news does.
    pub test: Option<Condition>,
    #[serde(default)]
    pub steps: Vec<Step>,
    /// That its goal was reached.
    pub evidence: Option<Evidence>,
    pub abandoned: Option<Abandonment>,
    #[serde(flatten)]
    #[specta(skip)]
    pub extra: Extra,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, specta::Type)]
pub struct Abandonment {
    pub cause: Cause,
    pub round: u32,
    pub reason: String,
    /// The directives that the ruler has given since. One of them that asks for the same is a change of mind.
    #[serde(default)]
    pub later_directives: Vec<u32>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    Brain,
    /// Its aim is not taken up again unless the ruler reopens it or asks for it anew.
    Ruler,
    /// The ruler's words changed, and no longer ask for it or now forbid it.
    Words,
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
    /// With none, the news shows it.
    pub test: Option<Condition>,
    pub added_round: Option<u32>,
    pub added_date: Option<Date>,
    /// The round in which the test should first be seen to pass.
    pub due_round: Option<u32>,
    /// The deadline that it had before any rescheduling.
    pub first_due_round: Option<u32>,
    /// `None` on an ended step means that a person or another tool ended it.
    pub ended_round: Option<u32>,
    /// The ruler added it, so only the ruler drops it.
    #[serde(default)]
    pub rulers: bool,
    /// What ended it, unless that was its deadline or its operation's end.
    pub evidence: Option<Evidence>,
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

    /// One whose steps have run out stays open until its goal is reached or it is abandoned.
    pub fn is_open(&self) -> bool {
        self.pending().next().is_some() || self.abandoned.is_none() && self.evidence.is_none()
    }

    pub fn succeeded(&self) -> bool {
        !self.is_open() && self.evidence.is_some()
    }

    pub fn is_out_of_steps(&self) -> bool {
        self.is_open() && self.pending().next().is_none()
    }

    pub fn is_vetoed(&self) -> bool {
        self.abandoned.as_ref().is_some_and(|it| it.cause == Cause::Ruler)
    }

    pub fn has_rulers_step(&self) -> bool {
        self.pending().any(|step| step.rulers)
    }

    pub fn pending(&self) -> impl Iterator<Item = &Step> {
        self.steps.iter().filter(|step| step.is_pending())
    }

    /// What it has set out to do and has not done.
    pub fn aims(&self) -> impl Iterator<Item = &Condition> {
        let dropped = |step: &Step| self.abandoned.as_ref().is_some_and(|it| step.ended_round == Some(it.round));
        let undone = move |step: &&Step| step.is_pending() || step.status == StepStatus::Failed && dropped(step);
        let own = self.test.as_ref().filter(|_| self.evidence.is_none());
        own.into_iter().chain(self.steps.iter().filter(undone).filter_map(|step| step.test.as_ref()))
    }

    /// Whether `test` asks for its own end, or for land or a treaty that it was after.
    pub fn aims_at(&self, test: &Condition, atlas: Option<&Atlas>) -> bool {
        let land = |test: &Condition| atlas.map(|atlas| test.land_wanted(atlas)).unwrap_or_default();
        let wanted: std::collections::HashSet<&str> = land(test).iter().map(|region| region.name).collect();
        *test != Condition::Event && self.test.as_ref() == Some(test)
            || self.aims().any(|aim| {
                aim == test && matches!(aim, Condition::Relation { .. } | Condition::OwnRegions { .. })
                    || land(aim).iter().any(|region| wanted.contains(region.name))
            })
    }

    pub fn step(&self, id: &str) -> Option<&Step> {
        self.steps.iter().find(|step| step.step_id.eq_ignore_ascii_case(id))
    }

    /// The Brain's steps begin with `s` and the ruler's with `r`, so that neither takes an id that the other is about to use.
    pub fn unused_step_id(&self, letter: char) -> String {
        (1..).map(|number| format!("{letter}{number}")).find(|id| self.step(id).is_none()).unwrap_or_default()
    }

    pub fn next_phase(&self) -> f64 {
        self.steps.iter().map(|step| step.phase.floor()).fold(0.0, f64::max) + 1.0
    }

    pub(super) fn advance_phase(&mut self) {
        self.current_phase = self.pending().map(|step| step.phase).reduce(f64::min).unwrap_or(self.current_phase);
    }

    pub fn abandon(&mut self, cause: Cause, reason: &str, round: u32) {
        self.steps.iter_mut().filter(|step| step.is_pending()).for_each(|step| step.fail(reason, round));
        self.abandoned = Some(Abandonment { cause, round, reason: reason.into(), later_directives: Vec::new() });
    }
}

impl Step {
    /// For a step that was given no deadline.
    pub const DEFAULT_ROUNDS: u32 = 4;
    /// How many rounds an overdue step is given before it fails.
    pub(super) const GRACE_ROUNDS: u32 = 2;

    pub fn is_pending(&self) -> bool {
        self.status == StepStatus::Pending
    }

    pub fn is_overdue(&self, round: u32) -> bool {
        self.is_pending() && self.due_round.is_some_and(|due| due <= round)
    }

    pub fn condition(&self) -> &Condition {
        self.test.as_ref().unwrap_or(&Condition::Event)
    }

    pub fn fail(&mut self, reason: &str, round: u32) {
        (self.status, self.reason, self.ended_round) = (StepStatus::Failed, Some(reason.into()), Some(round));
    }

    pub(super) fn end(&mut self, status: StepStatus, evidence: Evidence) {
        (self.status, self.ended_round, self.evidence) = (status, Some(evidence.round), Some(evidence));
    }

    pub(super) fn reopen(&mut self) {
        (self.status, self.ended_round, self.evidence, self.reason) = (StepStatus::Pending, None, None, None);
    }
}
