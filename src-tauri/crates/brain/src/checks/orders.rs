//! Orders, whether the Brain or the ruler wrote them.

use war_room::{Plan, PlannedOrder};
use world::{World, names};

use super::{Checker, diplomacy::recipients, operations::Update};
use crate::{
    answer::{self, filled},
    dossier::FRUITLESS_ROUNDS,
};

const MOST_ORDERS: usize = 12;
const LONGEST_TEXT: usize = 2_000;

/// The text as it will be typed, or why it should not be.
pub(super) fn typeable(text: &str) -> Result<String, String> {
    let text: String = text.trim().chars().filter(|it| !it.is_control() || matches!(it, '\n' | '\t')).collect();
    // Counted in bytes, so that two Chinese characters are enough and two Latin letters are not.
    let letters: usize = text.chars().filter(|it| it.is_alphabetic()).map(char::len_utf8).sum();
    if letters < 4 || ["text", "string", "null", "none", "action", "order"].contains(&names::key(&text).as_str()) {
        return Err("It is empty or says nothing.".into());
    }
    match text.chars().count() {
        length if length > LONGEST_TEXT => Err(format!("It has {length} characters, and the limit is {LONGEST_TEXT}.")),
        _ => Ok(text),
    }
}

/// Tidies each order, and says what is wrong with any.
fn vet(orders: &mut [PlannedOrder]) -> Vec<String> {
    let mut problems = Vec::new();
    if orders.len() > MOST_ORDERS {
        problems.push(format!("There are {} orders, and the limit is {MOST_ORDERS}.", orders.len()));
    }
    for index in 0..orders.len().min(MOST_ORDERS) {
        let twin = orders[..index].iter().position(|earlier| names::same(&earlier.text, &orders[index].text));
        match (typeable(&orders[index].text), twin) {
            (Err(problem), _) => problems.push(format!("Order {}: {problem}", index + 1)),
            (_, Some(twin)) => problems.push(format!("Order {} repeats order {}.", index + 1, twin + 1)),
            (Ok(text), None) => orders[index].text = text,
        }
    }
    problems
}

/// The ruler may give no orders at all, and may repeat one as often as they like.
pub fn check_edited_plan(mut plan: Plan, world: &World) -> Result<Plan, String> {
    let mut problems = vet(&mut plan.orders);
    let atlas = world.atlas();
    for (number, message) in (1..).zip(&mut plan.messages) {
        match recipients(&message.to, atlas.as_ref()).and_then(|to| Ok((to, typeable(&message.text)?))) {
            Ok(checked) => (message.to, message.text) = checked,
            Err(problem) => problems.push(format!("Message {number}: {problem}")),
        }
    }
    if problems.is_empty() { Ok(plan) } else { Err(problems.join(" ")) }
}

impl Checker<'_, '_> {
    pub(super) fn orders(&mut self, actions: &[answer::Action], updates: &[Update]) -> Vec<PlannedOrder> {
        if actions.is_empty() && self.dossier.world.orders_now.is_empty() {
            self.problems.push("There are no orders. Give at least one in actions.".into());
        }
        let mut orders = Vec::new();
        for (number, action) in (1..).zip(actions) {
            let place = format!("Order {number}");
            if self.dossier.fruitless_rounds(&action.text) >= FRUITLESS_ROUNDS {
                self.problems.push(format!(
                    "{place} has been repeated for {FRUITLESS_ROUNDS} rounds without effect. Try another way."
                ));
            }
            let operation_id = self.link(&place, &action.operation_id, updates);
            let step_id = operation_id.as_ref().zip(filled(&action.step_id)).and_then(|(operation, step)| {
                let found = self.step_id(operation, &step, updates);
                if found.is_none() {
                    self.corrections.push(format!("{place} named a step that {operation} does not have."));
                }
                found
            });
            orders.push(PlannedOrder { text: action.text.clone(), operation_id, step_id });
        }
        self.problems.extend(vet(&mut orders));

        let proposed = orders.len();
        orders.retain(|order| !self.dossier.world.orders_now.iter().any(|saved| names::same(&saved.text, &order.text)));
        if orders.len() < proposed {
            self.corrections.push("Orders that are already in the game this round were dropped.".into());
        }
        orders
    }

    /// The operation's own id, if the answer named one.
    pub(super) fn link(&mut self, place: &str, id: &str, updates: &[Update]) -> Option<String> {
        let id = filled(id)?;
        let updated = updates.iter().map(|update| &update.operation).find(|operation| operation.is(&id));
        let found = updated.or(self.dossier.ledger.operation(&id)).map(|operation| operation.operation_id.clone());
        let found = found.ok_or_else(|| self.unknown_operation(&id));
        self.accept(place, found)
    }

    fn step_id(&self, operation: &str, step: &str, updates: &[Update]) -> Option<String> {
        let renamed = updates.iter().filter(|update| update.operation.is(operation)).flat_map(|update| &update.renamed);
        let new = renamed.into_iter().find(|(given, _)| given.eq_ignore_ascii_case(step)).map(|(_, id)| id);
        new.or_else(|| Some(&self.dossier.ledger.operation(operation)?.step(step)?.step_id)).cloned()
    }
}
