//! Ending things on someone's word: Judge's, which is Reported, or the ruler's, which is Ruled.

use serde::{Deserialize, Serialize};
use world::Facts;

use super::{Cause, Evidence, Grade, Ledger, PromiseStatus, Settled, Step, StepStatus};
use crate::{Error, Result};

/// Anything in the ledger that can end.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, specta::Type)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Subject {
    Goal { id: u32 },
    Operation { operation_id: String },
    Step { operation_id: String, step_id: String },
    Promise { id: u32 },
    Bound { text: String },
}

/// A verdict of Judge's that code has checked.
#[derive(Debug, Clone, PartialEq)]
pub struct Report {
    pub subject: Subject,
    pub achieved: bool,
    /// From the game's own text.
    pub quote: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, specta::Type)]
#[serde(rename_all = "snake_case", rename = "LedgerRuling")]
pub enum Ruling {
    Done,
    NotDone,
    /// Leaves it to the evidence again.
    Reopen,
}

impl Ledger {
    /// Also fails the steps that the news has had long enough to show.
    pub fn hear(&mut self, reports: &[Report], facts: &Facts, round: u32) -> Vec<Settled> {
        let about = |subject: Subject| {
            let report = reports.iter().find(|report| report.subject == subject)?;
            Some((report.achieved, Evidence { grade: Grade::Reported, round, text: format!("“{}”", report.quote) }))
        };
        let mut undone = Vec::new();
        for goal in self.goals_mut().filter(|goal| !Evidence::is_ruled(&goal.evidence)) {
            if let Some((achieved, evidence)) = about(Subject::Goal { id: goal.id }) {
                let old = goal.evidence.replace(evidence).filter(|_| goal.met && !achieved);
                undone.extend(old.map(|old| Evidence { round, ..old }));
                goal.met = achieved;
            }
        }
        // These were closed this round on the strength of a goal that the same round's news undoes.
        for operation in &mut self.operations {
            operation.evidence.take_if(|evidence| undone.contains(evidence));
        }
        for line in self.red_lines_mut() {
            match about(Subject::Bound { text: line.text.clone() }) {
                Some((true, _)) => line.broken = None,
                Some((false, evidence)) => drop(line.broken.get_or_insert(evidence)),
                None => {}
            }
        }
        for promise in self.promises.iter_mut().filter(|promise| promise.is_open()) {
            if let Some((kept, evidence)) = about(Subject::Promise { id: promise.id }) {
                (promise.status, promise.evidence) = (promise_status(kept), Some(evidence));
            }
        }
        for operation in self.operations.iter_mut().filter(|it| it.is_open() && it.evidence.is_none()) {
            let report = about(Subject::Operation { operation_id: operation.operation_id.clone() });
            operation.evidence = report.filter(|(achieved, _)| *achieved).map(|(_, evidence)| evidence);
        }
        let settled = self.settle_steps(round, |operation, step| {
            match about(Subject::Step { operation_id: operation.into(), step_id: step.step_id.clone() }) {
                Some((achieved, evidence)) => step.end(step_status(achieved), evidence),
                None if step.condition().needs_a_map() => {}
                None => step.lapse(round),
            }
        });
        self.measure_operations(facts, round);
        settled
    }

    pub fn rule(&mut self, subject: &Subject, ruling: Ruling, facts: &Facts, round: u32) -> Result<()> {
        let missing = |what: &str| Error::Refused(format!("The ledger no longer has that {what}."));
        let done = ruling == Ruling::Done;
        let text = format!("The ruler marked it {}.", if done { "done" } else { "not done" });
        let evidence = (ruling != Ruling::Reopen).then_some(Evidence { grade: Grade::Ruled, round, text });
        match subject {
            Subject::Goal { id } => {
                let goal = self.goals_mut().find(|goal| goal.id == *id).ok_or_else(|| missing("goal"))?;
                (goal.met, goal.evidence) = (done, evidence);
                self.measure_goals(facts, round);
            }
            Subject::Bound { .. } => return Err(Error::Refused("To change a bound, correct its sentence.".into())),
            Subject::Promise { id } => {
                let promise = self.promises.iter_mut().find(|it| it.id == *id).ok_or_else(|| missing("promise"))?;
                promise.status = if evidence.is_some() { promise_status(done) } else { PromiseStatus::Open };
                promise.evidence = evidence;
            }
            Subject::Step { operation_id, step_id } => {
                let operation = self.operation_mut(operation_id)?;
                let step =
                    operation.steps.iter_mut().find(|it| it.step_id == *step_id).ok_or_else(|| missing("step"))?;
                match evidence {
                    Some(evidence) => step.end(step_status(done), evidence),
                    None => {
                        step.take_up_again(round);
                        operation.abandoned = None;
                    }
                }
                if !done {
                    operation.evidence.take_if(|evidence| evidence.grade == Grade::Reported);
                }
                operation.advance_phase();
            }
            Subject::Operation { operation_id } => {
                let operation = self.operation_mut(operation_id)?;
                let dropped = operation.abandoned.take().map(|it| it.round);
                match ruling {
                    Ruling::Done => operation.abandon(Cause::Words, "The ruler marked its operation done.", round),
                    Ruling::NotDone => operation.abandon(Cause::Ruler, "The ruler abandoned it.", round),
                    Ruling::Reopen => (operation.steps.iter_mut())
                        .filter(|it| it.status == StepStatus::Failed && dropped.is_some() && it.ended_round == dropped)
                        .for_each(|step| step.take_up_again(round)),
                }
                operation.evidence = evidence.filter(|_| done);
            }
        }
        Ok(())
    }
}

impl Step {
    fn take_up_again(&mut self, round: u32) {
        self.reopen();
        self.first_due_round = self.first_due_round.or(self.due_round);
        self.due_round = self.due_round.map(|due| due.max(round.saturating_add(Self::DEFAULT_ROUNDS)));
    }
}

fn step_status(done: bool) -> StepStatus {
    if done { StepStatus::Complete } else { StepStatus::Failed }
}

fn promise_status(kept: bool) -> PromiseStatus {
    if kept { PromiseStatus::Kept } else { PromiseStatus::Broken }
}
