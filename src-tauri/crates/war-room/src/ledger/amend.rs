//! Merging an approved proposal into the ledger. Nothing here can complete a step or touch what has ended.

use world::names;

use super::{Belief, Ledger, Operation, StepStatus};
use crate::Amendment;

const BELIEFS_KEPT: usize = 12;

impl Ledger {
    /// Merging twice changes nothing.
    pub fn amend(&mut self, amendment: &Amendment, round: u32) {
        for update in &amendment.operations {
            self.merge(update);
        }
        upsert(&mut self.stances, &amendment.stances, |a, b| names::same(&a.nation, &b.nation));
        for promise in &amendment.promises {
            if !self.promises.iter().any(|old| old.message == promise.message && old.text == promise.text) {
                self.log_promise(promise.clone());
            }
        }
        if let Some(text) = &amendment.belief {
            upsert(&mut self.beliefs, &[Belief { round, text: text.clone() }], |a, b| a.round == b.round);
            self.beliefs.drain(..self.beliefs.len().saturating_sub(BELIEFS_KEPT));
        }
    }

    fn merge(&mut self, update: &Operation) {
        let index = self.operations.iter().position(|it| it.is(&update.operation_id)).unwrap_or_else(|| {
            self.operations.push(Operation { operation_id: update.operation_id.clone(), ..Operation::default() });
            self.operations.len() - 1
        });
        let operation = &mut self.operations[index];
        if !operation.is_open() {
            return;
        }
        (operation.goal, operation.test) = (update.goal.clone(), update.test.clone());
        (operation.directive, operation.serves) = (update.directive, update.serves);
        for step in update.steps.iter().filter(|step| step.status != StepStatus::Complete) {
            match operation.steps.iter_mut().find(|old| old.step_id == step.step_id) {
                Some(old) if old.is_pending() => old.clone_from(step),
                Some(_) => {}
                None => operation.steps.push(step.clone()),
            }
        }
        operation.abandoned = update.abandoned.clone().filter(|_| operation.pending().next().is_none());
        operation.current_phase = operation.current_phase.max(1.0);
        operation.advance_phase();
    }
}

fn upsert<T: Clone>(items: &mut Vec<T>, updates: &[T], same: impl Fn(&T, &T) -> bool) {
    for update in updates {
        items.retain(|item| !same(item, update));
        items.push(update.clone());
    }
}
