//! Checks in code, between an answer and anything that is entered or remembered.
//!
//! They mend what they can and drop only the faulty part. An answer is refused only when no usable order is left.

mod diplomacy;
mod operations;
mod orders;
mod steps;
#[cfg(test)]
mod tests;

pub(crate) use diplomacy::MOST_MESSAGES;
pub(crate) use operations::MOST_OPEN_OPERATIONS;
pub use orders::check_edited_plan;
use serde_json::Value;
use war_room::{Amendment, Plan, Planned, Proposal};
use world::{Facts, names::filled};

use crate::{Dossier, answer::Answer, ask::Checked, briefing::clip, dossier::Situation, json};

const MOST_CORRECTIONS: usize = 30;

struct Checker<'s, 'd> {
    dossier: &'d Dossier,
    facts: &'s Facts<'d>,
    updates: Vec<operations::Update>,
    /// Operations that the answer asked for and the ruler forbids, each with the reason.
    forbidden: Vec<(String, String)>,
    corrections: Vec<String>,
}

pub(crate) fn check(Situation { dossier, facts }: &Situation, text: &str, schema: &Value) -> Checked<Proposal> {
    let mut corrections = Vec::new();
    let answer: Answer = match json::read(text, schema, &mut corrections) {
        Ok(answer) => answer,
        Err(why) => return Checked { value: Err(vec![why.to_string()]), corrections },
    };
    let mut checker = Checker { dossier, facts, updates: Vec::new(), forbidden: Vec::new(), corrections };
    answer.ledger_updates.iter().for_each(|draft| checker.operation(draft));
    let (orders, faults) = checker.orders(&answer.actions);
    let mut proposal = Proposal {
        summary: clip(answer.summary.trim(), 2_000),
        plan: Plan { orders, messages: checker.messages(&answer.messages) },
        held: Vec::new(),
        amendment: Amendment {
            stances: checker.stances(&answer.stances),
            promises: checker.promises(&answer.promises),
            belief: filled(&answer.belief).map(|belief| clip(&belief, 400)),
            operations: checker.updates.iter().map(|update| update.changes(dossier)).collect(),
        },
        next_advisor_query: filled(&answer.next_advisor_query).map(|question| clip(&question, 1_000)),
    };
    if proposal.plan.orders.is_empty() && dossier.world.orders_now.is_empty() && !dossier.replied {
        let problems = faults.into_iter().take(5).chain(["No usable order is left. Give one in actions.".into()]);
        return Checked { value: Err(problems.collect()), corrections: Vec::new() };
    }
    checker.corrections.extend(faults);
    if proposal.plan.orders.is_empty() && dossier.replied {
        proposal.plan.orders.clone_from(&dossier.draft);
    }
    checker.attempt_rulers_steps(&mut proposal.plan);
    let is_dropped = |planned: &Planned| dossier.dropped.iter().any(|dropped| dropped.is(planned));
    proposal.plan = proposal.plan.items().filter(|planned| !is_dropped(planned)).collect();
    proposal.hold_back(|planned| checker.objection(planned));
    checker.corrections.truncate(MOST_CORRECTIONS);
    Checked { value: Ok(proposal), corrections: checker.corrections }
}

/// A new operation whose every order was held back is not opened.
pub(crate) fn drop_unserved(Proposal { plan, held, amendment, .. }: &mut Proposal, dossier: &Dossier) {
    amendment.operations.retain(|operation| {
        let serves = |planned: &Planned| planned.operation_id() == Some(&operation.operation_id);
        dossier.ledger.operation(&operation.operation_id).is_some()
            || plan.items().any(|planned| serves(&planned))
            || !held.iter().any(|held| serves(&held.planned))
    });
}

impl Checker<'_, '_> {
    /// The value, or `None` with the fault noted.
    fn or_correct<T>(&mut self, what: &str, result: Result<T, String>) -> Option<T> {
        result.map_err(|why| self.corrections.push(format!("{what} {why}"))).ok()
    }

    /// What code alone can tell is against the ruler's wishes.
    fn objection(&self, planned: &Planned) -> Option<String> {
        let ledger = &self.dossier.ledger;
        let silenced = match planned {
            Planned::Message { message } => {
                ledger.red_lines().find(|it| message.to.iter().any(|to| it.ban.silences(to)))
            }
            Planned::Order { .. } => None,
        };
        silenced.map(|line| format!("It crosses the red line “{}”.", line.text)).or_else(|| {
            let forbidden = self.forbidden.iter().find(|(id, _)| planned.operation_id() == Some(id));
            forbidden.map(|(_, why)| why.clone())
        })
    }
}
