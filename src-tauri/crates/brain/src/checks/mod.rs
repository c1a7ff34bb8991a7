//! Checks in code, between an answer and anything that is entered or remembered.

mod diplomacy;
mod goals;
mod operations;
mod orders;
#[cfg(test)]
mod tests;

pub(crate) use diplomacy::MOST_MESSAGES;
pub use orders::check_edited_plan;
use war_room::{Amendment, Plan, Proposal};
use world::Atlas;

use crate::{
    Dossier,
    answer::{Answer, filled},
    briefing::clip,
    dossier::Situation,
};

#[derive(Debug, Default)]
pub(crate) struct Checked {
    /// `None` when the answer cannot be used. It can be `Some` beside problems that are only worth one reminder.
    pub proposal: Option<Proposal>,
    pub problems: Vec<String>,
    pub corrections: Vec<String>,
}

struct Checker<'s, 'd> {
    dossier: &'d Dossier,
    atlas: Option<&'s Atlas<'d>>,
    problems: Vec<String>,
    corrections: Vec<String>,
}

pub(crate) fn check(situation: &Situation, text: &str) -> Checked {
    let answer = match Answer::parse(text) {
        Ok(answer) => answer,
        Err(problem) => return Checked { problems: vec![problem], ..Checked::default() },
    };
    let Situation { dossier, atlas } = situation;
    let mut checker = Checker { dossier, atlas: atlas.as_ref(), problems: Vec::new(), corrections: Vec::new() };

    let operations = checker.operations(&answer.ledger_updates);
    let plan = Plan {
        orders: checker.orders(&answer.actions, &operations),
        messages: checker.messages(&answer.messages, &operations),
    };
    let reminders = checker.neglected_steps(&operations);
    let amendment = Amendment {
        objectives: checker.objectives(&answer.objectives),
        readings: checker.readings(&answer.directives),
        stances: checker.stances(&answer.stances),
        promises: checker.promises(&answer.promises),
        belief: filled(&answer.belief).map(|belief| clip(&belief, 400)),
        operations: operations.into_iter().map(|update| update.operation).collect(),
    };
    let summary = clip(answer.summary.trim(), 2_000);
    let next_advisor_query = filled(&answer.next_advisor_query).map(|question| clip(&question, 1_000));

    let Checker { mut problems, corrections, .. } = checker;
    let proposal = problems.is_empty().then_some(Proposal { summary, plan, amendment, next_advisor_query });
    problems.extend(reminders);
    Checked { proposal, problems, corrections }
}

impl Checker<'_, '_> {
    /// The value, or `None` with the problem noted against `place`.
    fn accept<T>(&mut self, place: &str, result: Result<T, String>) -> Option<T> {
        result.map_err(|problem| self.problems.push(format!("{place}: {problem}"))).ok()
    }
}
