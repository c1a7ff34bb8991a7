//! `strategic_ledger.json`: everything that is wanted and intended, in one file so that it changes in one atomic write.

mod amend;
mod diplomacy;
mod evidence;
mod file;
mod follow_through;
mod goals;
mod operation;
mod reading;
mod reconcile;
mod rewind;
mod upgrade;
mod verdict;

pub use diplomacy::{Promise, PromiseStatus, Stance};
pub use evidence::{Evidence, Grade};
pub(crate) use file::LastRead;
pub use follow_through::FollowThrough;
pub use operation::{Abandonment, Cause, Operation, Step, StepStatus};
pub use reading::{Ban, Goal, Reader, Reading, RedLine, Seen, Sentence};
pub use reconcile::Settled;
pub use rewind::SetAside;
use serde::{Deserialize, Serialize};
pub use upgrade::upgrade;
pub use verdict::{Report, Ruling, Subject};
use world::names;

/// Fields that a person or another tool added. They are written back untouched.
type Extra = serde_json::Map<String, serde_json::Value>;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, specta::Type)]
pub struct Ledger {
    /// A ledger without it is of format 1, or from another tool.
    #[serde(default)]
    pub ledger_format: u32,
    /// Ended operations stay here too.
    #[serde(rename = "active_operations")]
    pub operations: Vec<Operation>,
    /// The constitution's, then the directives'.
    #[serde(default)]
    pub readings: Vec<Reading>,
    #[serde(default)]
    pub stances: Vec<Stance>,
    #[serde(default)]
    pub promises: Vec<Promise>,
    #[serde(default)]
    pub beliefs: Vec<Belief>,
    #[serde(default)]
    pub set_aside: Vec<SetAside>,
    /// The last id given to a goal or a promise.
    #[serde(default)]
    pub last_id: u32,
    #[serde(flatten)]
    #[specta(skip)]
    pub extra: Extra,
}

impl Default for Ledger {
    fn default() -> Self {
        let (operations, readings, stances, promises, beliefs, set_aside, last_id, extra) = Default::default();
        let ledger_format = crate::campaign::FORMAT;
        Self { ledger_format, operations, readings, stances, promises, beliefs, set_aside, last_id, extra }
    }
}

/// A note of the Brain's to itself. Nothing has verified it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, specta::Type)]
pub struct Belief {
    pub round: u32,
    pub text: String,
}

impl Ledger {
    pub fn operation(&self, id: &str) -> Option<&Operation> {
        self.operations.iter().find(|operation| operation.is(id))
    }

    pub fn operation_mut(&mut self, id: &str) -> crate::Result<&mut Operation> {
        let found = self.operations.iter_mut().find(|operation| operation.is(id));
        found.ok_or_else(|| crate::Error::Refused(format!("The ledger has no operation “{id}”.")))
    }

    /// What is in force of this ledger, with other operations.
    pub fn with_operations(&self, operations: Vec<Operation>) -> Self {
        Self {
            operations,
            readings: self.in_force().cloned().collect(),
            stances: self.stances.clone(),
            promises: self.promises.clone(),
            beliefs: self.beliefs.clone(),
            last_id: self.last_id,
            ..Self::default()
        }
    }

    pub fn open_operations(&self) -> impl Iterator<Item = &Operation> {
        self.operations.iter().filter(|operation| operation.is_open())
    }

    pub fn steps(&self) -> impl Iterator<Item = &Step> {
        self.operations.iter().flat_map(|operation| &operation.steps)
    }

    pub fn serving(&self, directive: u32) -> impl Iterator<Item = &Operation> {
        self.operations.iter().filter(move |operation| operation.directive == Some(directive))
    }

    /// Every goal of the constitution, whatever its kind.
    pub fn meets_objectives(&self) -> bool {
        self.reading(None).is_some_and(Reading::goals_are_met)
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
