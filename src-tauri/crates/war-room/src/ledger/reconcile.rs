//! Holding the ledger against an observation. This is the only code that completes a step.

use serde::{Deserialize, Serialize};
use world::{Atlas, Rename, Test, World, names};

use super::{Ledger, Step, StepStatus};

/// How many rounds an overdue step may be ignored before it counts as failed.
const GRACE_ROUNDS: u32 = 2;

/// A step that reconciliation ended.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, specta::Type)]
pub struct Settled {
    pub operation_id: String,
    pub step_id: String,
    pub action: String,
    pub status: StepStatus,
}

impl Ledger {
    pub fn reconcile(&mut self, world: &World, round: u32, renames: &[Rename]) -> Vec<Settled> {
        renames.iter().for_each(|rename| self.follow(rename));
        let atlas = world.atlas();
        let mut settled = Vec::new();
        for operation in &mut self.operations {
            for step in &mut operation.steps {
                if step.ended_round.is_some_and(|ended| ended > round) {
                    // The game was rewound to before the step ended.
                    (step.status, step.ended_round, step.evidence) = (StepStatus::Pending, None, None);
                }
                if !step.is_pending() {
                    continue;
                }
                if let Some(evidence) = evidence(step, world, atlas.as_ref(), round) {
                    (step.status, step.ended_round, step.evidence) =
                        (StepStatus::Complete, Some(round), Some(evidence));
                    step.citation = None;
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
            // The Brain's checks refuse such a citation too; this also covers a ledger edited by hand.
            let title = step.citation.as_deref()?;
            let backed = |claim: &str| world::claims::unbacked(claim, atlas).is_none();
            let event = world.event(title, step.added_date).filter(|it| backed(&step.action) && backed(&it.title))?;
            let date = event.date.map(|date| format!(" on {date}")).unwrap_or_default();
            Some(format!("The game reported “{}”{date}.", event.title))
        }
        // Keeping a region is only shown by still having it at the deadline.
        Test::HoldRegions { .. } if step.due_round.is_some_and(|due| round < due) => None,
        test => test.is_met(atlas?).then(|| format!("The map of round {round} passes the test: {}.", test.describe())),
    }
}
