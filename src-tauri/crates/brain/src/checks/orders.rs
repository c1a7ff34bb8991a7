//! Orders, whether the Brain or the ruler wrote them.

use war_room::{Plan, PlannedOrder};
use world::{World, names};

use super::{Checker, diplomacy::recipients};
use crate::answer;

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

/// Tidies each order, takes out those that cannot be used, and says why.
fn vet(orders: &mut Vec<PlannedOrder>) -> Vec<String> {
    let mut faults = Vec::new();
    for (number, order) in (1..).zip(std::mem::take(orders)) {
        match typeable(&order.text) {
            Err(fault) => faults.push(format!("Order {number}: {fault}")),
            Ok(text) if orders.iter().any(|earlier| names::same(&earlier.text, &text)) => {
                faults.push(format!("Order {number}: It repeats an earlier one."));
            }
            Ok(_) if orders.len() == MOST_ORDERS => {
                faults.push(format!("Order {number} and those after it: The limit is {MOST_ORDERS} orders."));
                break;
            }
            Ok(text) => orders.push(PlannedOrder { text, ..order }),
        }
    }
    faults
}

/// The ruler may give no orders at all, and may repeat one as often as they like.
pub fn check_edited_plan(mut plan: Plan, world: &World) -> Result<Plan, String> {
    let mut problems = vet(&mut plan.orders);
    let atlas = world.atlas();
    for (number, message) in (1..).zip(&mut plan.messages) {
        let (to, unknown) = recipients(&message.to, atlas.as_ref());
        match unknown.map_or(typeable(&message.text), Err).map(|text| (to, text)) {
            Ok(checked) => (message.to, message.text) = checked,
            Err(problem) => problems.push(format!("Message {number}: {problem}")),
        }
    }
    if problems.is_empty() { Ok(plan) } else { Err(problems.join(" ")) }
}

impl Checker<'_, '_> {
    /// The usable orders, and why each of the others was dropped.
    pub(super) fn orders(&mut self, actions: &[answer::Action]) -> (Vec<PlannedOrder>, Vec<String>) {
        let order = |action: &answer::Action| PlannedOrder {
            text: action.text.clone(),
            operation_id: Some(action.operation_id.clone()),
            step_id: Some(action.step_id.trim().into()),
        };
        let mut orders = actions.iter().map(order).collect();
        let faults = vet(&mut orders);
        orders.retain(|order| !self.dossier.world.orders_now.iter().any(|saved| names::same(&saved.text, &order.text)));
        for (number, order) in (1..).zip(&mut orders) {
            order.operation_id = order.operation_id.take().and_then(|it| self.link(&format!("Order {number}"), &it));
            let named = order.operation_id.as_deref().zip(order.step_id.take());
            order.step_id = named.and_then(|(operation, step)| self.step_linked(operation, &step));
        }
        (orders, faults.into_iter().map(|fault| format!("{fault} It was dropped.")).collect())
    }

    /// A step that the ruler has just added is ordered in the ruler's own words, if the answer passes it over.
    pub(super) fn attempt_rulers_steps(&self, plan: &mut Plan) {
        let earlier = self.dossier.past.iter().flat_map(|past| &past.orders).map(|(order, _)| order);
        for operation in self.dossier.ledger.open_operations() {
            for step in operation.pending().filter(|it| it.rulers && it.added_round >= Some(self.dossier.round() - 1)) {
                let (operation_id, step_id) = (Some(operation.operation_id.clone()), Some(step.step_id.clone()));
                let serves = |order: &PlannedOrder| {
                    (&order.operation_id, &order.step_id) == (&operation_id, &step_id) || order.text == step.action
                };
                let entered = self.dossier.world.orders_now.iter().any(|order| order.text == step.action);
                if !entered && !earlier.clone().any(serves) && !plan.orders.iter().any(serves) {
                    plan.orders.truncate(MOST_ORDERS - 1);
                    plan.orders.insert(0, PlannedOrder { text: step.action.clone(), operation_id, step_id });
                }
            }
        }
    }
}
