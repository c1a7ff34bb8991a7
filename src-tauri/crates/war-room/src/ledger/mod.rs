//! `strategic_ledger.json`: everything that the Brain intends, in one file so that it changes in one atomic write.

mod amend;
mod file;
mod operation;
mod reconcile;

pub(crate) use file::LastRead;
pub use operation::{Operation, Step, StepStatus};
pub use reconcile::Settled;
use serde::{Deserialize, Serialize};
use world::{Atlas, Progress, Test, names};

use crate::Digest;

/// Fields that a person or another tool added. They are written back untouched.
type Extra = serde_json::Map<String, serde_json::Value>;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, specta::Type)]
pub struct Ledger {
    /// Ended operations stay here too; an operation is open while it has a pending step.
    #[serde(rename = "active_operations")]
    pub operations: Vec<Operation>,
    #[serde(default)]
    pub objectives: Vec<Objective>,
    /// The constitution that the objectives were drawn from.
    pub objectives_from: Option<Digest>,
    #[serde(default)]
    pub readings: Vec<Reading>,
    #[serde(default)]
    pub stances: Vec<Stance>,
    #[serde(default)]
    pub promises: Vec<Promise>,
    #[serde(default)]
    pub beliefs: Vec<Belief>,
    #[serde(flatten)]
    #[specta(skip)]
    pub extra: Extra,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, specta::Type)]
pub struct Objective {
    pub text: String,
    /// `None` where code cannot check it.
    pub test: Option<Test>,
}

/// How the Brain understood a directive.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, specta::Type)]
pub struct Reading {
    pub directive: u32,
    pub test: Option<Test>,
    /// How it goes against the constitution, which outranks it.
    pub conflict: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, specta::Type)]
pub struct Stance {
    pub nation: String,
    pub stance: String,
    pub note: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, specta::Type)]
// In TypeScript the name is taken.
#[serde(rename = "NotedPromise")]
pub struct Promise {
    pub round: u32,
    pub by: String,
    /// The other participants of the chat.
    pub with: Vec<String>,
    pub text: String,
    /// The message that it came from, whole.
    pub message: String,
}

/// A note of the Brain's to itself. Nothing has verified it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, specta::Type)]
pub struct Belief {
    pub round: u32,
    pub text: String,
}

impl Objective {
    pub fn progress(&self, atlas: &Atlas) -> Option<Progress> {
        self.test.as_ref()?.progress(atlas)
    }
}

impl Ledger {
    pub fn operation(&self, id: &str) -> Option<&Operation> {
        self.operations.iter().find(|operation| operation.is(id))
    }

    pub fn operation_mut(&mut self, id: &str) -> crate::Result<&mut Operation> {
        let found = self.operations.iter_mut().find(|operation| operation.is(id));
        found.ok_or_else(|| crate::Error::Refused(format!("The ledger has no operation “{id}”.")))
    }

    /// What `objectives_from` holds for this constitution.
    pub fn digest_of(constitution: &str) -> Digest {
        Digest::of(constitution.trim())
    }

    pub fn has_objectives_for(&self, constitution: &str) -> bool {
        self.objectives_from == Some(Self::digest_of(constitution))
    }

    /// The same ledger with other operations.
    pub fn with_operations(&self, operations: Vec<Operation>) -> Self {
        Self {
            operations,
            objectives: self.objectives.clone(),
            objectives_from: self.objectives_from,
            readings: self.readings.clone(),
            stances: self.stances.clone(),
            promises: self.promises.clone(),
            beliefs: self.beliefs.clone(),
            extra: self.extra.clone(),
        }
    }

    pub fn open_operations(&self) -> impl Iterator<Item = &Operation> {
        self.operations.iter().filter(|operation| operation.is_open())
    }

    pub fn reading(&self, directive: u32) -> Option<&Reading> {
        self.readings.iter().find(|reading| reading.directive == directive)
    }

    pub fn serving(&self, directive: u32) -> impl Iterator<Item = &Operation> {
        self.operations.iter().filter(move |operation| operation.directive == Some(directive))
    }

    /// By the map or, where the map cannot show it, once its operations have ended and one of them succeeded.
    pub fn meets_directive(&self, directive: u32, atlas: Option<&Atlas>) -> bool {
        match self.reading(directive).and_then(|reading| reading.test.as_ref()) {
            Some(Test::HoldRegions { .. }) | None => false,
            Some(Test::Event) => {
                self.serving(directive).any(Operation::succeeded) && !self.serving(directive).any(Operation::is_open)
            }
            Some(test) => atlas.is_some_and(|atlas| test.is_met(atlas)),
        }
    }

    /// At least one objective's test is of something to achieve rather than to keep.
    pub fn has_an_end(&self) -> bool {
        self.objectives.iter().flat_map(|it| &it.test).any(|test| !matches!(test, Test::HoldRegions { .. }))
    }

    pub fn meets_objectives(&self, atlas: &Atlas) -> bool {
        self.has_an_end() && self.objectives.iter().flat_map(|it| &it.test).all(|test| test.is_met(atlas))
    }

    /// The objectives are those of this constitution, and are met.
    pub fn fulfils(&self, constitution: &str, atlas: Option<&Atlas>) -> bool {
        self.has_objectives_for(constitution) && atlas.is_some_and(|atlas| self.meets_objectives(atlas))
    }

    /// Steps completed on evidence, out of those that have ended or are overdue. Imported verdicts do not count.
    pub fn follow_through(&self, round: u32) -> Progress {
        let steps = self.operations.iter().flat_map(|operation| &operation.steps);
        let judged: Vec<_> = steps.filter(|step| step.ended_round.is_some() || step.is_overdue(round)).collect();
        let done = judged.iter().filter(|step| step.status == StepStatus::Complete).count();
        Progress { done: done as u32, of: judged.len() as u32 }
    }

    /// Gives an id to each step that was imported or written by hand.
    fn identify_steps(&mut self) -> Result<(), String> {
        let mut seen = std::collections::HashSet::new();
        for operation in &mut self.operations {
            if !seen.insert(names::key(&operation.operation_id)) {
                return Err(format!("two operations have the id “{}”", operation.operation_id));
            }
            for index in 0..operation.steps.len() {
                let id = &operation.steps[index].step_id;
                if id.is_empty() || operation.steps[..index].iter().any(|earlier| earlier.step_id == *id) {
                    operation.steps[index].step_id = operation.unused_step_id('s');
                }
            }
        }
        Ok(())
    }
}
