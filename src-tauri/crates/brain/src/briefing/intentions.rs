//! The sections that hold the Brain to what it meant to do.

use std::cmp::Reverse;

use war_room::{
    PlannedOrder,
    journal::Fate,
    ledger::{Operation, Step, StepStatus},
};
use world::{Atlas, Test, names};

use super::{clip, layout::Section};
use crate::{Dossier, dossier::Situation};

const UNTESTABLE_LISTED: usize = 30;

/// Such as `own Kanto, Chubu: 1 of 2`. What is still missing comes first, because long lists are cut.
fn measure(test: &Test, atlas: Option<&Atlas>) -> String {
    let Some((atlas, progress)) = atlas.and_then(|atlas| Some((atlas, test.progress(atlas)?))) else {
        return test.describe();
    };
    let mut test = test.clone();
    if let Test::OwnRegions { regions } | Test::HoldRegions { regions } = &mut test {
        regions.sort_by_cached_key(|region| atlas.we_own(region));
    }
    format!("{} of {}: {}", progress.done, progress.of, test.describe())
}

/// Always whole, so it is not a `Section`.
pub(super) fn directives(Situation { dossier, atlas }: &Situation) -> String {
    let lines = dossier.directives.iter().map(|directive| {
        let state = match dossier.ledger.reading(directive.id) {
            None => "NEW".into(),
            Some(_) if dossier.needs_objectives() => "NEW".into(),
            Some(reading) if reading.conflict.is_some() => "conflicts with the constitution".into(),
            Some(reading) => {
                let serving = dossier.ledger.serving(directive.id).any(Operation::is_open);
                let test = reading
                    .test
                    .as_ref()
                    .map_or("NEW: it still needs a test".into(), |test| measure(test, atlas.as_ref()));
                format!("{test}{}", if serving { "" } else { "; NO OPEN OPERATION SERVES IT" })
            }
        };
        format!("{}. [{state}] {}\n", directive.id, directive.text)
    });
    let lines: String = lines.collect();
    if lines.is_empty() { lines } else { format!("\n## The ruler's directives\n{lines}") }
}

pub(super) fn objectives(Situation { dossier, atlas }: &Situation) -> Section {
    let current = dossier.ledger.objectives.iter().filter(|_| !dossier.needs_objectives());
    let lines = current.map(|objective| match &objective.test {
        Some(test) if *test != Test::Event => format!("{} [{}]", objective.text, measure(test, atlas.as_ref())),
        _ => objective.text.clone(),
    });
    Section::new("Objectives", 150, lines)
}

pub(super) fn open_steps(Situation { dossier, atlas }: &Situation) -> Section {
    let round = dossier.round();
    let step_line = |operation: &Operation, step: &Step| {
        let due = match step.due_round {
            Some(due) if step.is_overdue(round) && step.test.is_some() => format!("OVERDUE since round {due}"),
            Some(due) => format!("due in round {due}"),
            None => "no deadline".into(),
        };
        let test = match (&step.test, &step.citation) {
            (None, _) => "NO TEST: give it one (own_regions if it takes land) or abandon it".into(),
            (Some(Test::Event), None) => "set cited_event as soon as a headline shows it".into(),
            (Some(Test::Event), Some(_)) => "cited; nothing more is needed".into(),
            (Some(test), _) => measure(test, atlas.as_ref()),
        };
        let reason = step.reason.as_ref().map(|reason| format!(" Rescheduled: {reason}")).unwrap_or_default();
        format!(
            "{} {} (phase {}, {due}): {} [{test}]{reason}",
            operation.operation_id, step.step_id, step.phase, step.action
        )
    };
    // Nothing ever ends a step that cannot be tested, so a careless model's would pile up until no briefing fitted.
    let untestable = |step: &Step| step.test.as_ref().is_none_or(|test| atlas.is_none() && *test != Test::Event);
    let all_steps = dossier.ledger.open_operations().flat_map(Operation::pending);
    let unlisted = all_steps.filter(|step| untestable(step)).count().saturating_sub(UNTESTABLE_LISTED);
    let (mut lines, mut passed_over, mut hidden) = (Vec::new(), 0, Vec::new());
    for operation in dossier.ledger.open_operations() {
        let listed = operation.pending().filter(|step| {
            let skip = passed_over < unlisted && untestable(step);
            passed_over += usize::from(skip);
            !skip
        });
        let steps: Vec<String> = listed.map(|step| step_line(operation, step)).collect();
        let (id, next) = (&operation.operation_id, operation.unused_step_id('s'));
        if steps.is_empty() && !operation.steps.is_empty() {
            hidden.push(id);
            continue;
        }
        let serves = operation.directive.map(|id| format!(", for directive {id}")).unwrap_or_default();
        lines.push(format!(
            "{id} (phase {}{serves}; next free step_id {next}): {}",
            operation.current_phase, operation.goal
        ));
        lines.extend(steps);
    }
    if unlisted > 0 {
        lines.push(format!(
            "Left out: {unlisted} older steps that cannot be tested. Abandon if done with: {}",
            names::list(&hidden, 300)
        ));
    }
    Section::new("Open operations and their pending steps", 150, lines)
}

pub(super) fn ended_steps(dossier: &Dossier) -> Section {
    let operations = dossier.ledger.operations.iter().rev();
    let steps =
        operations.flat_map(|it| it.steps.iter().rev().filter(|step| !step.is_pending()).map(move |step| (it, step)));
    let mut steps: Vec<_> = steps.collect();
    steps.sort_by_key(|(_, step)| Reverse(step.ended_round));
    let lines = steps.into_iter().take(8).map(|(operation, step)| {
        let verdict = match (step.status, step.ended_round) {
            (StepStatus::Complete, Some(round)) => format!("completed in round {round}"),
            (StepStatus::Complete, None) => "marked complete, never verified".into(),
            _ => format!("failed ({})", clip(step.reason.as_deref().unwrap_or("no reason given"), 120)),
        };
        format!("{} {} {verdict}: {}", operation.operation_id, step.step_id, step.action)
    });
    let rate = dossier.follow_through;
    let rate = if rate.of == 0 { String::new() } else { format!(" ({} of {} completed so far)", rate.done, rate.of) };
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
        let effect = match dossier.fruitless_rounds(&order.text) {
            0 => "took effect".into(),
            1 => "no change on the map".into(),
            rounds => format!("NO EFFECT {rounds} rounds running"),
        };
        let fate = match fate {
            Fate::Confirmed => format!("saved; {effect}"),
            Fate::Entered | Fate::Unknown => format!("entered; {effect}"),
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
        format!("[your draft, not entered{}] {}", link.collect::<String>(), order.text)
    });
    let declined = dossier.declined.last().into_iter().flat_map(|plan| &plan.orders);
    let declined = declined.map(|order| format!("[declined by the ruler] {}", order.text));
    Section::new("This round's orders so far", 120, entered.chain(draft).chain(declined))
}
