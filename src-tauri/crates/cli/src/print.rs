//! Words for the terminal.

use runner::{
    Finding, Overview, Verdict,
    war_room::{
        Proposal,
        journal::{Spend, Turn},
    },
    world::{Side, names},
};

use crate::terminal::say;

/// `None` when no model was called.
fn cost(spend: Spend) -> Option<String> {
    let dollars = match spend.unpriced_calls {
        0 => format!("${:.4}", spend.dollars),
        _ if spend.dollars == 0.0 => "price unknown".into(),
        _ => format!("about ${:.4} (an estimate)", spend.dollars),
    };
    (spend != Spend::default())
        .then(|| format!("{} tokens in, {} out, {dollars}", spend.input_tokens, spend.output_tokens))
}

/// What was learnt at the start of a turn.
pub fn news(turn: &Turn) -> Vec<String> {
    let changes = [(Side::Gained, "gained"), (Side::Lost, "lost")].into_iter().filter_map(|(side, verb)| {
        let regions: Vec<_> = turn.changes.regions(side).collect();
        (!regions.is_empty()).then(|| format!("  map: {verb} {}", names::list(&regions, 300)))
    });
    changes.chain(turn.notices.iter().map(|notice| format!("  notice: {notice}"))).collect()
}

pub fn turn(turn: &Turn) {
    let date = turn.date.map(|date| format!(", {date}")).unwrap_or_default();
    say(&format!("Round {}{date}: {}", turn.round, turn.summary.as_deref().unwrap_or_default()));
    for message in &turn.messages {
        say(&format!("  to {}: {}", message.planned.to.join(", "), message.planned.text));
        message.replies.iter().for_each(|reply| say(&format!("  from {}: {}", reply.speaker, reply.text)));
    }
    turn.orders.iter().for_each(|order| say(&format!("  order: {}", order.planned.text)));
    turn.headlines.iter().for_each(|headline| say(&format!("  event: {headline}")));
    cost(turn.spend).into_iter().for_each(|cost| say(&format!("  model: {cost}")));
}

pub fn standing(ending: &str, overview: &Overview) {
    let round = overview.round.map(|round| format!(" in round {round}")).unwrap_or_default();
    let regions = overview.regions.map(|regions| format!(" Regions held: {regions}.")).unwrap_or_default();
    say(&format!("{ending}{round}.{regions}"));
    for view in &overview.objectives {
        let progress = view.progress.map(|it| format!(": {} of {}", it.done, it.of)).unwrap_or_default();
        say(&format!("  objective: {}{progress}", view.objective.text));
    }
    for view in overview.directives.iter().filter(|view| view.conflict.is_some()) {
        say(&format!("  directive {} conflicts: {}", view.directive.id, view.conflict.as_deref().unwrap_or_default()));
    }
    if overview.follow_through.of > 0 {
        say(&format!("  follow-through: {} of {} steps", overview.follow_through.done, overview.follow_through.of));
    }
    cost(overview.spend).into_iter().for_each(|cost| say(&format!("  model, whole campaign: {cost}")));
}

pub fn proposal(proposal: &Proposal, spend: Spend) {
    say(&format!("Summary: {}", proposal.summary));
    say("\nOrders:");
    (1..).zip(&proposal.plan.orders).for_each(|(number, order)| say(&format!("  {number}. {}", order.text)));
    for message in &proposal.plan.messages {
        say(&format!("\nMessage to {}: {}", message.to.join(", "), message.text));
    }
    for objective in proposal.amendment.objectives.iter().flat_map(|(_, objectives)| objectives) {
        say(&format!("\nObjective: {}", objective.text));
    }
    for reading in &proposal.amendment.readings {
        reading
            .conflict
            .iter()
            .for_each(|conflict| say(&format!("\nDirective {} conflicts: {conflict}", reading.directive)));
    }
    for operation in &proposal.amendment.operations {
        say(&format!("\nOperation {}: {}", operation.operation_id, operation.goal));
        for step in &operation.steps {
            let test = step.test.as_ref().map_or("no test".into(), |test| test.describe());
            say(&format!("  {} [{:?}; {test}] {}", step.step_id, step.status, step.action));
        }
    }
    proposal.next_advisor_query.iter().for_each(|question| say(&format!("\nNext question to the advisor: {question}")));
    cost(spend).into_iter().for_each(|cost| say(&format!("\nModel: {cost}")));
}

pub fn finding(finding: &Finding) {
    let verdict = match finding.verdict {
        Verdict::Good => "ok",
        Verdict::Broken => "BROKEN",
        Verdict::Unchecked => "not checked",
    };
    say(&format!("{verdict:>11}  {}: {}", finding.subject, finding.detail));
}
