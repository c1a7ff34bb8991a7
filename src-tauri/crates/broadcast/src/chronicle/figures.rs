//! The chronicle's charts: who held how much, and what the thinking cost.

use std::{cmp::Reverse, collections::BTreeMap};

use maud::{Markup, html};
use runner::war_room::journal::{Spend, Turn};

use super::{
    chart::{self, Series},
    words::{clip, count},
};

const RIVALS: usize = 5;

pub fn power(turns: &[Turn]) -> Markup {
    let series = holdings(turns);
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

/// Ours, then the rivals that grew largest, each under its latest name.
fn holdings(turns: &[Turn]) -> Vec<Series> {
    let mut ours = Series { name: String::new(), points: Vec::new() };
    let mut rivals: BTreeMap<&str, Vec<(u32, f64)>> = BTreeMap::new();
    for turn in turns.iter().filter(|turn| !turn.undone) {
        for rename in &turn.changes.renames {
            let renamed = rivals.remove(rename.from.as_str());
            rivals.extend(renamed.map(|points| (rename.to.as_str(), points)));
        }
        let Some((us, others)) = turn.standings.split_first() else { continue };
        ours.name = clip(&us.polity);
        ours.points.push((turn.round, us.regions.into()));
        others.iter().for_each(|it| rivals.entry(&it.polity).or_default().push((turn.round, it.regions.into())));
    }
    let mut rivals: Vec<_> = rivals.into_iter().map(|(name, points)| Series { name: clip(name), points }).collect();
    rivals.sort_by_key(|it| Reverse((it.points.iter().map(|(_, regions)| *regions as u32).max(), it.points.len())));
    [ours].into_iter().chain(rivals).filter(|it| !it.points.is_empty()).take(1 + RIVALS).collect()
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
    let total = Spend::of(turns.iter().flat_map(Turn::deliberations));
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
                p.aside { "The price of " (count(total.unpriced_calls as usize, "call")) " is unknown." }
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

#[cfg(test)]
mod tests {
    use runner::{war_room::journal::Standing, world::Rename};

    use super::*;

    #[test]
    fn a_renamed_rival_keeps_its_line_and_a_rewound_turn_is_not_drawn() {
        let turn = |round, rival: &str, regions| {
            let standings = [("Gaul", 1), (rival, regions)];
            let standings = standings.map(|(polity, regions)| Standing { polity: polity.into(), regions });
            Turn { round, standings: standings.into(), ..Turn::default() }
        };
        let mut turns = [turn(1, "Rome", 4), Turn { undone: true, ..turn(2, "Rome", 9) }, turn(2, "Italy", 5)];
        turns[2].changes.renames.push(Rename { from: "Rome".into(), to: "Italy".into() });
        let lines: Vec<_> = holdings(&turns).into_iter().map(|it| (it.name, it.points)).collect();
        assert_eq!(lines, [("Gaul".into(), vec![(1, 1.0), (2, 1.0)]), ("Italy".into(), vec![(1, 4.0), (2, 5.0)])]);
    }
}
