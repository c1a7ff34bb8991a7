//! The sections that hold the Brain to what it meant to do.

use std::cmp::Reverse;

use war_room::{
    Planned, PlannedOrder,
    journal::Fate,
    ledger::{Operation, Step, StepStatus},
};
use world::{Condition, Facts};

use super::{clip, layout::Section};
use crate::{Dossier, dossier::Situation};

/// The checks keep the Brain's own steps near this. An import can bring any number.
const STEPS_LISTED: usize = 60;

pub(super) fn standing(test: &Condition, facts: &Facts) -> String {
    match (test.measure(facts), test) {
        (Some(measure), _) => measure.line,
        (None, Condition::Event) => "not yet in the news".into(),
        (None, _) => format!("the game's data does not say; wanted: {}", test.describe()),
    }
}

pub(super) fn open_steps(Situation { dossier, facts }: &Situation) -> Section {
    let round = dossier.round();
    let step_line = |operation: &Operation, step: &Step| {
        let due = match step.due_round {
            Some(due) if step.is_overdue(round) => format!("OVERDUE since round {due}"),
            Some(due) => format!("due in round {due}"),
            None => "no deadline".into(),
        };
        let rulers = if step.rulers { ", ADDED BY THE RULER" } else { "" };
        let reason = step.reason.as_ref().map(|reason| format!(" {reason}")).unwrap_or_default();
        let (id, test) = (&operation.operation_id, standing(step.condition(), facts));
        format!("{id} {} ({due}{rulers}): {} [{test}]{reason}", step.step_id, step.action)
    };
    let mut lines = Vec::new();
    for operation in dossier.ledger.open_operations() {
        let serves = operation.serves.map(|id| format!("for g{id}; ")).unwrap_or_default();
        let test = operation.test.as_ref().map(|test| format!(" [{}]", standing(test, facts))).unwrap_or_default();
        let spent = if operation.is_out_of_steps() { "NO STEPS LEFT, GOAL UNMET; " } else { "" };
        let (id, next) = (&operation.operation_id, operation.unused_step_id('s'));
        lines.push(format!("{id} ({spent}{serves}next step_id {next}): {}{test}", operation.goal));
        lines.extend(operation.pending().map(|step| step_line(operation, step)));
    }
    let unlisted =
        lines.drain(..lines.len().saturating_sub(STEPS_LISTED + crate::checks::MOST_OPEN_OPERATIONS)).count();
    lines.extend((unlisted > 0).then(|| format!("Left out: {unlisted} older steps.")));
    Section::new("Open operations and their pending steps", 110, lines)
}

pub(super) fn feedback(dossier: &Dossier) -> Section {
    Section::new("What became of your last answer", 160, dossier.feedback.iter().cloned())
}

pub(super) fn ended_steps(dossier: &Dossier) -> Section {
    let operations = dossier.ledger.operations.iter().rev();
    let steps =
        operations.flat_map(|it| it.steps.iter().rev().filter(|step| !step.is_pending()).map(move |step| (it, step)));
    let mut steps: Vec<_> = steps.collect();
    steps.sort_by_key(|(_, step)| Reverse(step.ended_round));
    let lines = steps.into_iter().take(8).map(|(operation, step)| {
        let verdict = match (step.status, &step.evidence) {
            (StepStatus::Complete, Some(it)) => format!("completed in round {} ({})", it.round, it.grade),
            (StepStatus::Complete, None) => "marked complete, never verified".into(),
            (_, Some(evidence)) => format!("failed ({})", clip(&evidence.to_string(), 120)),
            _ => format!("failed ({})", clip(step.reason.as_deref().unwrap_or("no reason given"), 120)),
        };
        format!("{} {} {verdict}: {}", operation.operation_id, step.step_id, step.action)
    });
    let rate = dossier.follow_through;
    let rate = if rate.of == 0 { String::new() } else { format!(": so far {rate}") };
    Section::new(format!("Steps that ended lately{rate}"), 130, lines).newest_first()
}

pub(super) fn last_orders(dossier: &Dossier) -> Section {
    let title = "Last round's orders";
    let Some(past) = dossier.past.last() else {
        let history = &dossier.world.orders_before;
        let last_date = history.last().and_then(|order| order.date);
        let orders = history.iter().rev().take_while(|order| order.date == last_date).take(12);
        return Section::new(title, 120, orders.map(|order| format!("[saved] {}", order.text))).newest_first();
    };
    let line = |(order, fate): &(PlannedOrder, Fate)| {
        let again = match dossier.rounds_running(&order.text) {
            0 | 1 => String::new(),
            rounds => format!(", {rounds} rounds running"),
        };
        let fate = match fate {
            Fate::Confirmed => format!("saved{again}"),
            Fate::Entered | Fate::Unknown => format!("entered{again}"),
            Fate::Planned | Fate::Missing => "NEVER REACHED THE GAME: give it again if still wanted".into(),
        };
        format!("[{fate}] {}", order.text)
    };
    Section::new(title, 140, past.orders.iter().map(line))
}

pub(super) fn this_round(dossier: &Dossier) -> Section {
    let entered = dossier.world.orders_now.iter().map(|order| format!("[already in the game] {}", order.text));
    let draft = dossier.draft.iter().map(|order| {
        let link = [&order.operation_id, &order.step_id].into_iter().flatten().map(|id| format!(", {id}"));
        let whose = if dossier.approved { "approved by the ruler" } else { "your draft" };
        format!("[{whose}, not entered{}] {}", link.collect::<String>(), order.text)
    });
    let declined = dossier.declined.last().into_iter().flat_map(|plan| &plan.orders);
    let declined = declined.map(|order| format!("[declined by the ruler] {}", order.text));
    let dropped = dossier.dropped.iter().map(Planned::text).map(|text| format!("[taken out by the ruler] {text}"));
    Section::new("This round's orders so far", 120, entered.chain(draft).chain(declined).chain(dropped))
}
