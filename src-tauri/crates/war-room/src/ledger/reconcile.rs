//! Holding the ledger against an observation. This is the only code that completes a step.

use serde::{Deserialize, Serialize};
use world::{Atlas, Rename, Test, World, names};

use super::{Ledger, Step, StepStatus};

/// How many rounds an overdue step may be ignored before it counts as failed.
const GRACE_ROUNDS: u32 = 2;

/// After a rewind, an ended step is taken up again only if it was planned at most this many rounds ahead.
const FORESIGHT_ROUNDS: u32 = 10;

/// A step that reconciliation ended.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, specta::Type)]
pub struct Settled {
    pub operation_id: String,
    pub step_id: String,
    pub action: String,
    pub status: StepStatus,
}

impl Ledger {
    /// Only the operations that reconciling this round could change.
    pub fn unsettled(&self, round: u32) -> Self {
        let may_change = |step: &Step| step.is_pending() || step.ended_round > Some(round);
        let operations = self.operations.iter().filter(|operation| operation.steps.iter().any(may_change));
        Self { operations: operations.cloned().collect(), ..Self::default() }
    }

    /// Whatever the ledger holds from a later round than this one was undone by a rewind.
    pub fn reconcile(&mut self, world: &World, round: u32, renames: &[Rename]) -> Vec<Settled> {
        renames.iter().for_each(|rename| self.follow(rename));
        self.promises.retain(|promise| promise.round <= round);
        self.beliefs.retain(|belief| belief.round <= round);
        self.forget_far_future(round);
        let atlas = world.atlas();
        let mut settled = Vec::new();
        for operation in &mut self.operations {
            for step in &mut operation.steps {
                if step.ended_round.is_some_and(|ended| ended > round) {
                    (step.status, step.ended_round, step.evidence) = (StepStatus::Pending, None, None);
                }
                if !step.is_pending() {
                    continue;
                }
                let evidence = evidence(step, world, atlas.as_ref(), round);
                // A citation is judged once, or one that failed would keep its step from ever falling due.
                step.citation = None;
                if let Some(evidence) = evidence {
                    (step.status, step.ended_round, step.evidence) =
                        (StepStatus::Complete, Some(round), Some(evidence));
                } else if atlas.is_some() && step.test.is_some() && step.is_overdue(round.saturating_sub(GRACE_ROUNDS))
                {
                    step.fail("It was overdue, and was neither retried nor rescheduled.", round);
                } else {
                    continue;
                }
                let (operation_id, step_id) = (operation.operation_id.clone(), step.step_id.clone());
                settled.push(Settled { operation_id, step_id, action: step.action.clone(), status: step.status });
            }
            if settled.last().is_some_and(|last| last.operation_id == operation.operation_id) {
                let next = operation.pending().map(|step| step.phase).reduce(f64::min);
                operation.current_phase = next.unwrap_or(operation.current_phase);
            }
        }
        settled
    }

    /// Reopening all that a long rewind undid would bury the briefing. The journal keeps the ledger as it was.
    fn forget_far_future(&mut self, round: u32) {
        let horizon = Some(round.saturating_add(FORESIGHT_ROUNDS));
        self.operations.retain_mut(|operation| {
            let had_steps = !operation.steps.is_empty();
            operation.steps.retain(|step| step.added_round <= horizon || step.ended_round <= horizon);
            !(had_steps && operation.steps.is_empty())
        });
    }

    fn follow(&mut self, rename: &Rename) {
        let steps = self.operations.iter_mut().flat_map(|operation| &mut operation.steps).map(|step| &mut step.test);
        let tests = (steps.chain(self.objectives.iter_mut().map(|objective| &mut objective.test)))
            .chain(self.readings.iter_mut().map(|reading| &mut reading.test));
        let tested = tests.filter_map(|test| match test {
            Some(Test::PolityGone { polity }) => Some(polity),
            _ => None,
        });
        let promised = self.promises.iter_mut().flat_map(|it| it.with.iter_mut().chain([&mut it.by]));
        for name in tested.chain(promised).chain(self.stances.iter_mut().map(|stance| &mut stance.nation)) {
            if names::same(name, &rename.from) {
                name.clone_from(&rename.to);
            }
        }
    }
}

fn evidence(step: &Step, world: &World, atlas: Option<&Atlas>, round: u32) -> Option<String> {
    match step.test.as_ref()? {
        Test::Event => {
            // The checks found the event in the observation that the Brain saw. The game may since have summarised it away.
            let title = step.citation.as_deref()?;
            let backed = [&step.action, title].iter().all(|claim| world::claims::unbacked(claim, atlas).is_none());
            let date =
                world.event(title, step.added_date).and_then(|event| event.date).map(|date| format!(" on {date}"));
            backed.then(|| format!("The game reported “{title}”{}.", date.unwrap_or_default()))
        }
        // Keeping a region is only shown by still having it at the deadline.
        Test::HoldRegions { .. } if step.due_round.is_some_and(|due| round < due) => None,
        test => test.is_met(atlas?).then(|| format!("The map of round {round} passes the test: {}.", test.describe())),
    }
}
