//! Merging an approved proposal into the ledger. Nothing here can complete a step or touch one that has ended.

use world::names;

use super::{Belief, Ledger, Operation, StepStatus};
use crate::Amendment;

const BELIEFS_KEPT: usize = 12;

impl Ledger {
    pub fn amend(&mut self, amendment: &Amendment, round: u32) {
        for update in &amendment.operations {
            self.merge(update, round);
        }
        // The ruler may have written objectives of their own while the proposal waited.
        if let Some((constitution, objectives)) = &amendment.objectives
            && self.objectives_from != Some(*constitution)
        {
            self.objectives_from = Some(*constitution);
            self.objectives.clone_from(objectives);
        }
        upsert(&mut self.readings, &amendment.readings, |a, b| a.directive == b.directive);
        upsert(&mut self.stances, &amendment.stances, |a, b| names::same(&a.nation, &b.nation));
        upsert(&mut self.promises, &amendment.promises, |a, b| a.message == b.message && a.text == b.text);
        if let Some(text) = &amendment.belief {
            upsert(&mut self.beliefs, &[Belief { round, text: text.clone() }], |a, b| a.round == b.round);
            self.beliefs.drain(..self.beliefs.len().saturating_sub(BELIEFS_KEPT));
        }
    }

    fn merge(&mut self, update: &Operation, round: u32) {
        let index = self.operations.iter().position(|it| it.is(&update.operation_id)).unwrap_or_else(|| {
            self.operations.push(Operation { operation_id: update.operation_id.clone(), ..Operation::default() });
            self.operations.len() - 1
        });
        let operation = &mut self.operations[index];
        if operation.was_struck_out_in(round) {
            return;
        }
        operation.goal.clone_from(&update.goal);
        operation.current_phase = update.current_phase;
        operation.directive = update.directive;
        for step in update.steps.iter().filter(|step| step.status != StepStatus::Complete) {
            match operation.steps.iter_mut().find(|old| old.step_id == step.step_id) {
                Some(old) if old.is_pending() => old.clone_from(step),
                Some(_) => {}
                None => operation.steps.push(step.clone()),
            }
        }
    }
}

fn upsert<T: Clone>(items: &mut Vec<T>, updates: &[T], same: impl Fn(&T, &T) -> bool) {
    for update in updates {
        items.retain(|item| !same(item, update));
        items.push(update.clone());
    }
}
