//! The chronicle's charts: who held how much, and what the thinking cost.

use maud::{Markup, html};
use runner::war_room::journal::{Spend, Turn};

use super::{
    chart::{self, Series},
    words::{clip, count},
};

pub fn power(turns: &[Turn]) -> Markup {
    let line = |held: runner::Holding| Series {
        name: clip(&held.polity),
        points: held.regions.into_iter().map(|(round, regions)| (round, regions.into())).collect(),
    };
    let series: Vec<_> = runner::holdings(turns).into_iter().map(line).collect();
    html! {
        @if !series.is_empty() {
            section #power {
                h2 { "The balance of power" }
                (chart::lines("Regions held, by round", &series, 1.0, |regions| regions.to_string()))
                p.aside { "A rival is drawn for the rounds in which it was among the largest." }
            }
        }
    }
}

pub fn cost(turns: &[Turn]) -> Markup {
    // What a rewound turn cost was still paid.
    let running = |name: &str, part: fn(&Spend) -> f64| {
        let sums = turns.iter().scan(0.0, |sum, turn| {
            *sum += part(&turn.spend);
            Some((!turn.undone).then_some((turn.round, *sum)))
        });
        Series { name: name.into(), points: sums.flatten().collect() }
    };
    let total = Spend::of_calls(turns.iter().flat_map(Turn::calls));
    let tokens = [running("Read", |it| it.input_tokens as f64), running("Written", |it| it.output_tokens as f64)];
    html! {
        section #cost {
            h2 { "The cost of counsel" }
            @if total == Spend::default() {
                p.aside { "No model was called, so the thinking cost nothing." }
            } @else {
                (chart::lines("Tokens so far, by round", &tokens, 1.0, abbreviate))
            }
            @if total.dollars > 0.0 {
                (chart::lines("Dollars so far, by round", &[running("Models", |it| it.dollars)], 0.01, |it| format!("${it:.2}")))
            }
            @if total.unpriced_calls > 0 {
                p.aside { "The cost of " (count(total.unpriced_calls as usize, "call")) " is an estimate." }
            }
        }
    }
}

fn abbreviate(number: f64) -> String {
    match number {
        1e6.. => format!("{}M", number / 1e6),
        1e3.. => format!("{}k", number / 1e3),
        _ => number.to_string(),
    }
}
