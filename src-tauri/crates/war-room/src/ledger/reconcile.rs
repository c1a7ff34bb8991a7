//! Holding the ledger against the game's own data. Whatever ends here is Proved.

use serde::{Deserialize, Serialize};
use world::{Changes, Condition, Facts, Rename, names};

use super::{Ban, Evidence, Ledger, Operation, Step, StepStatus};

/// A step that evidence or its deadline ended.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, specta::Type)]
pub struct Settled {
    pub operation_id: String,
    pub step_id: String,
    pub action: String,
    pub status: StepStatus,
    pub grade: Option<super::Grade>,
    /// The same deed had been done before, so it is no progress.
    #[serde(default)]
    pub repeat: bool,
}

impl Ledger {
    /// Only the operations that reconciling could change.
    pub fn unsettled(&self) -> Self {
        Self { operations: self.open_operations().cloned().collect(), ..Self::default() }
    }

    pub fn reconcile(&mut self, facts: &Facts, round: u32, changes: &Changes) -> Vec<Settled> {
        self.follow(changes);
        self.measure_goals(facts, round);
        self.follow_relations(facts, round);
        let settled = self.settle_steps(round, |_, step| {
            let Some(measure) = step.condition().measure(facts) else { return };
            // Keeping something is only shown by still having it at the deadline.
            let waits = step.condition().is_duty() && step.due_round.is_some_and(|due| round < due);
            if measure.progress.is_met() && !waits {
                step.end(StepStatus::Complete, Evidence::proved(round, &measure.line));
            } else {
                step.lapse(round);
            }
        });
        self.measure_operations(facts, round);
        settled
    }

    /// Shows each pending step to `settle`, and reports those that it ended.
    pub(super) fn settle_steps(&mut self, round: u32, mut settle: impl FnMut(&str, &mut Step)) -> Vec<Settled> {
        let mut settled = Vec::new();
        for operation in self.operations.iter_mut().filter(|operation| operation.is_open()) {
            let before = settled.len();
            for step in operation.steps.iter_mut().filter(|step| step.is_pending()) {
                settle(&operation.operation_id, step);
                settled.extend((!step.is_pending()).then(|| Settled {
                    operation_id: operation.operation_id.clone(),
                    step_id: step.step_id.clone(),
                    action: step.action.clone(),
                    status: step.status,
                    grade: step.evidence.as_ref().map(|evidence| evidence.grade),
                    repeat: false,
                }));
            }
            if settled.len() > before {
                operation.advance_phase();
            }
        }
        for ended in settled.iter_mut().filter(|ended| ended.status == StepStatus::Complete) {
            let mut earlier = self.steps().filter(|step| step.ended_round < Some(round));
            ended.repeat = earlier.any(|step| step.status == StepStatus::Complete && step.action == ended.action);
        }
        settled
    }

    /// Progress is measured afresh, so a region lost again reopens its goal. A ruling stands.
    pub(super) fn measure_goals(&mut self, facts: &Facts, round: u32) {
        for goal in self.goals_mut().filter(|goal| !Evidence::is_ruled(&goal.evidence)) {
            let Some(measure) = goal.test.measure(facts) else { continue };
            let was_proved = goal.met && goal.evidence.as_ref().is_some_and(|it| it.grade == super::Grade::Proved);
            goal.met = measure.progress.is_met();
            if !(goal.met && was_proved) {
                goal.evidence = goal.met.then(|| Evidence::proved(round, &measure.line));
            }
        }
        for line in self.red_lines_mut() {
            let Ban::Bound { test } = &line.ban else { continue };
            match test.measure(facts) {
                Some(measure) if measure.progress.is_met() => line.broken = None,
                Some(measure) => drop(line.broken.get_or_insert_with(|| Evidence::proved(round, &measure.line))),
                None => {}
            }
        }
    }

    pub(super) fn measure_operations(&mut self, facts: &Facts, round: u32) {
        for index in 0..self.operations.len() {
            let operation = &self.operations[index];
            if operation.is_open() && operation.evidence.is_none() {
                self.operations[index].evidence = self.proof_of(operation, facts, round);
            }
        }
    }

    /// By its own test or, once it has no step left, by the ruler's goal that it served.
    fn proof_of(&self, operation: &Operation, facts: &Facts, round: u32) -> Option<Evidence> {
        let spent = operation.is_out_of_steps();
        let test = operation.test.as_ref().filter(|test| spent || !test.is_duty());
        let own = test.and_then(|test| test.measure(facts)).filter(|measure| measure.progress.is_met());
        own.map(|measure| Evidence::proved(round, &measure.line)).or_else(|| {
            let mut goals = self.readings.iter().flat_map(super::Reading::goals);
            let served = goals.find(|goal| spent && goal.met && operation.serves == Some(goal.id))?;
            Some(Evidence { round, ..served.evidence.clone()? })
        })
    }

    fn follow(&mut self, Changes { renames, region_renames, .. }: &Changes) {
        if renames.is_empty() && region_renames.is_empty() {
            return;
        }
        let (mut polities, mut regions) = (Vec::new(), Vec::new());
        let mut tests: Vec<&mut Condition> = Vec::new();
        for operation in &mut self.operations {
            tests.extend(operation.steps.iter_mut().filter_map(|step| step.test.as_mut()).chain(&mut operation.test));
        }
        for sentence in self.readings.iter_mut().flat_map(|reading| &mut reading.sentences) {
            tests.extend(sentence.goals.iter_mut().map(|goal| &mut goal.test));
            for line in &mut sentence.red_lines {
                match &mut line.ban {
                    Ban::Attack { polity, regions: spared } => {
                        polities.extend(polity);
                        regions.extend(spared);
                    }
                    Ban::Message { polity } => polities.extend(polity),
                    Ban::Bound { test } => tests.push(test),
                    Ban::Other => {}
                }
            }
        }
        for promise in &mut self.promises {
            polities.extend(promise.with.iter_mut().chain([&mut promise.by]));
            tests.extend(&mut promise.test);
        }
        polities.extend(self.stances.iter_mut().map(|stance| &mut stance.nation));
        for (polity, named) in tests.into_iter().map(Condition::names_mut) {
            polities.extend(polity);
            regions.extend(named);
        }
        for (named, renames) in [(polities, renames), (regions, region_renames)] {
            for name in named {
                if let Some(Rename { to, .. }) = renames.iter().find(|it| names::same(name, &it.from)) {
                    name.clone_from(to);
                }
            }
        }
    }
}

impl Step {
    /// Fails it once it has been ignored for too long.
    pub(super) fn lapse(&mut self, round: u32) {
        if self.is_overdue(round.saturating_sub(Self::GRACE_ROUNDS)) {
            self.fail("It was overdue, and was neither retried nor rescheduled.", round);
        }
    }
}
