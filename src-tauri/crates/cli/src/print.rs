//! Words for the terminal.

use runner::{
    Finding, Overview, Thought, Verdict,
    war_room::{
        journal::{Spend, Turn},
        ledger::{Reader, Reading},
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
    let directed = overview.directives.iter().map(|view| (format!("directive {}", view.directive.id), &view.reading));
    for (source, reading) in [("objective".into(), &overview.constitution)].into_iter().chain(directed) {
        reading.goals().for_each(|view| {
            say(&format!("  {source}: {}: {}", view.goal.text.trim_end_matches('.'), view.standing()))
        });
        for sentence in reading.sentences.iter().filter(|sentence| sentence.reader == Reader::Nobody) {
            say(&format!("  not read: {}", sentence.text));
        }
        for view in reading.red_lines() {
            let text = view.red_line.text.trim_end_matches('.');
            say(&view
                .red_line
                .broken
                .as_ref()
                .map_or(format!("  red line: {text}"), |it| format!("  broken: {text}. {it}")));
        }
    }
    if overview.follow_through.of > 0 {
        say(&format!("  follow-through: {}", overview.follow_through));
    }
    cost(overview.spend).into_iter().for_each(|cost| say(&format!("  model, whole campaign: {cost}")));
}

pub fn readings(readings: &[Reading]) {
    for reading in readings.iter().filter(|reading| !reading.ended) {
        say(&reading.directive.map_or("Constitution:".into(), |id| format!("Directive {id}:")));
        reading.sentences.iter().for_each(|it| say(&format!("  “{}” → {}", it.text, it.describe())));
        reading.conflict.iter().for_each(|conflict| say(&format!("  conflicts with the constitution: {conflict}")));
    }
}

pub fn thought(Thought { proposal, spend, readings: read }: &Thought) {
    say(&format!("Summary: {}", proposal.summary));
    say("\nOrders:");
    (1..).zip(&proposal.plan.orders).for_each(|(number, order)| say(&format!("  {number}. {}", order.text)));
    for message in &proposal.plan.messages {
        say(&format!("\nMessage to {}: {}", message.to.join(", "), message.text));
    }
    for held in &proposal.held {
        say(&format!("\n{held}"));
    }
    for operation in &proposal.amendment.operations {
        say(&format!("\nOperation {}: {}", operation.operation_id, operation.goal));
        for step in &operation.steps {
            let test = step.condition().describe();
            say(&format!("  {} [{:?}; {test}] {}", step.step_id, step.status, step.action));
        }
    }
    proposal.next_advisor_query.iter().for_each(|question| say(&format!("\nNext question to the advisor: {question}")));
    say("");
    readings(read);
    cost(*spend).into_iter().for_each(|cost| say(&format!("\nModel: {cost}")));
}

pub fn finding(finding: &Finding) {
    let verdict = match finding.verdict {
        Verdict::Good => "ok",
        Verdict::Broken => "BROKEN",
        Verdict::Unchecked => "not checked",
    };
    say(&format!("{verdict:>11}  {}: {}", finding.subject, finding.detail));
}
