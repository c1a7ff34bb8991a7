//! What the ledger holds: promises, stances, and operations with their evidence.

use std::collections::BTreeMap;

use maud::{Markup, html};
use runner::{
    war_room::{
        Ledger,
        ledger::{Operation, Step, StepStatus},
    },
    world::names,
};

use super::words::{clip, count};

const MOST_PROMISES: usize = 300;
const MOST_OPERATIONS: usize = 300;
const MOST_STEPS: usize = 12;

/// The last `most` items, after a word on any that are left out.
fn latest<T>(items: &[T], most: usize, noun: &str, draw: impl Fn(&T) -> Markup) -> Markup {
    let left_out = items.len().saturating_sub(most);
    html! {
        @if left_out > 0 { p.aside { "Left out: " (count(left_out, &format!("earlier {noun}"))) ", kept in the ledger." } }
        @for item in &items[left_out..] { (draw(item)) }
    }
}

pub fn treaties(ledger: &Ledger) -> Markup {
    let mut stances: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    ledger.stances.iter().for_each(|it| stances.entry(&it.stance).or_default().push(&it.nation));
    html! {
        section #treaties {
            h2 { "Treaties and promises" }
            @if ledger.promises.is_empty() { p.aside { "No promise was given or received." } }
            div.columns {
                (latest(&ledger.promises, MOST_PROMISES, "promise", |promise| html! {
                    article {
                        p.kicker { "Round " (promise.round) " · in talks with " (names::list(&promise.with, 120)) " · " (promise.status) }
                        h4 { (clip(&promise.by)) ": " (clip(&promise.text)) }
                        @if !promise.message.is_empty() { blockquote { (clip(&promise.message)) } }
                        @if let Some(evidence) = &promise.evidence { small { (clip(&evidence.to_string())) } }
                    }
                }))
            }
            @if !stances.is_empty() {
                table {
                    caption.kicker { "Our latest stance towards each nation" }
                    @for (stance, nations) in stances {
                        tr { th.stance { (clip(stance)) } td { (names::list(&nations, 1_500)) } }
                    }
                }
            }
        }
    }
}

pub fn operations(ledger: &Ledger) -> Markup {
    html! {
        @if !ledger.operations.is_empty() {
            section #operations {
                h2 { "Operations" }
                div.columns { (latest(&ledger.operations, MOST_OPERATIONS, "operation", operation)) }
            }
        }
    }
}

fn operation(operation: &Operation) -> Markup {
    let (class, verdict) = match (operation.is_open(), operation.succeeded()) {
        (true, _) => ("pending", "Under way"),
        (false, true) => ("complete", "Succeeded"),
        (false, false) => ("failed", "Abandoned"),
    };
    let begun = operation.steps.iter().filter_map(|step| step.added_round).min();
    html! {
        article {
            p.kicker { @if let Some(round) = begun { "Round " (round) " · " } span class=(class) { (verdict) } }
            h4 { (clip(if operation.goal.is_empty() { &operation.operation_id } else { &operation.goal })) }
            (latest(&operation.steps, MOST_STEPS, "step", step))
        }
    }
}

fn step(step: &Step) -> Markup {
    let (class, mark) = match step.status {
        StepStatus::Complete => ("complete", "✓"),
        StepStatus::Failed => ("failed", "✗"),
        StepStatus::Pending => ("pending", "○"),
    };
    let why = step.evidence.as_ref().map(ToString::to_string).or(step.reason.clone());
    html! {
        p.step {
            span class=(class) role="img" aria-label=(class) { (mark) }
            (clip(&step.action))
            @if let Some(why) = &why { small { (clip(why)) } }
        }
    }
}
