//! A campaign's past turns. Each is addressed by its place in the journal, since a rewound game repeats rounds.

use std::{cmp::Reverse, collections::BTreeMap};

use serde::Serialize;
use war_room::{
    Journal,
    journal::{Spend, Turn},
};
use world::{Date, Event, Side, Transfer};

use super::Desk;
use crate::{Result, Trouble, reign::RIVALS_CHARTED};

const REPORTS_OF_A_STEP: usize = 6;

/// A turn in a list of thousands.
#[derive(Debug, Clone, Serialize, specta::Type)]
pub struct Week {
    pub place: u32,
    pub round: u32,
    pub date: Option<Date>,
    pub regions: Option<u32>,
    pub spend: Spend,
    pub decided: bool,
    pub jumped: bool,
    pub undone: bool,
}

/// A turn, and what came of it.
#[derive(Debug, Clone, Serialize, specta::Type)]
pub struct Report {
    pub place: u32,
    pub turn: Turn,
    pub events: Vec<Event>,
    /// What we gained and lost by its jump.
    pub transfers: Vec<Transfer>,
}

#[derive(Debug, Clone, PartialEq, Serialize, specta::Type)]
pub struct Holding {
    pub polity: String,
    /// Round and regions. A rival has them for the rounds in which it was among the largest.
    pub regions: Vec<(u32, u32)>,
}

/// A figure that a goal or a bound names.
#[derive(Debug, Clone, PartialEq, Serialize, specta::Type)]
pub struct FigureLine {
    pub name: String,
    pub unit: String,
    /// Round and value.
    pub values: Vec<(u32, f64)>,
    /// What is asked of it, each with the words of the goal or the bound.
    pub marks: Vec<(String, f64)>,
}

pub(super) fn turn_at(journal: &Journal, turn: u32) -> Result<&Turn> {
    journal.turns().get(turn as usize).ok_or_else(|| Trouble::input(format!("The journal has no turn {turn}.")))
}

impl Desk {
    /// The turns from this place on. Only the last two can still change, unless the game is rewound.
    pub fn turns(&self, from: u32) -> Result<Vec<Turn>> {
        self.read(|journal| Ok(journal.turns().get(from as usize..).unwrap_or_default().to_vec()))
    }

    /// Oldest first, those undone by a rewind included.
    pub(super) fn weeks(&self) -> Result<Vec<Week>> {
        let week = |(place, turn): (u32, &Turn)| {
            let &Turn { round, date, spend, jumped, undone, .. } = turn;
            Week { place, round, date, regions: turn.regions(), spend, decided: turn.summary.is_some(), jumped, undone }
        };
        self.read(|journal| Ok((0..).zip(journal.turns()).map(week).collect()))
    }

    pub fn report(&self, place: u32) -> Result<Report> {
        self.read(|journal| {
            let turn = turn_at(journal, place)?.clone();
            let events = journal.recall_if_held(turn.trail.events)?;
            let next = journal.turns().get(place as usize + 1).filter(|next| next.round > turn.round);
            let transfers = next.iter().flat_map(|next| &next.changes.transfers).filter(|it| it.side != Side::Foreign);
            Ok(Report { place, events, transfers: transfers.cloned().collect(), turn })
        })
    }

    /// The latest turns that added this step or gave orders for it, with their places and those orders alone.
    pub fn turns_of_step(&self, operation_id: &str, step_id: &str, added: Option<u32>) -> Result<Vec<(u32, Turn)>> {
        let serves = |order: &war_room::PlannedOrder| {
            (order.operation_id.as_deref(), order.step_id.as_deref()) == (Some(operation_id), Some(step_id))
        };
        self.read(|journal| {
            let involved = (0..).zip(journal.turns()).filter(|(_, turn)| {
                !turn.undone && (Some(turn.round) == added || turn.orders.iter().any(|order| serves(&order.planned)))
            });
            let involved: Vec<(u32, &Turn)> = involved.collect();
            let with_its_orders = |&(place, turn): &(u32, &Turn)| {
                let mut turn = turn.clone();
                turn.orders.retain(|order| serves(&order.planned));
                (place, turn)
            };
            Ok(involved[involved.len().saturating_sub(REPORTS_OF_A_STEP)..].iter().map(with_its_orders).collect())
        })
    }

    pub fn figures(&self) -> Result<Vec<FigureLine>> {
        let ledger = self.room().ledger()?;
        self.read(|journal| {
            let figures =
                journal.latest_world()?.figures.into_iter().filter(|figure| ledger.names_figure(&figure.name));
            let line = |world::Figure { name, unit, .. }| {
                let value = |turn: &Turn| Some((turn.round, turn.figures.iter().find(|it| it.0 == name)?.1));
                let values = journal.turns().iter().filter(|turn| !turn.undone).filter_map(value).collect();
                let marks = ledger.asked_of(&name).map(|(test, value)| (test.describe(), value)).collect();
                FigureLine { name, unit, values, marks }
            };
            Ok(figures.map(line).collect())
        })
    }

    pub fn holdings(&self) -> Result<Vec<Holding>> {
        self.read(|journal| Ok(holdings(journal.turns())))
    }
}

/// Ours, then the rivals that grew largest, each under its latest name.
pub fn holdings(turns: &[Turn]) -> Vec<Holding> {
    let mut ours = Holding { polity: String::new(), regions: Vec::new() };
    let mut rivals: BTreeMap<&str, Vec<(u32, u32)>> = BTreeMap::new();
    for turn in turns.iter().filter(|turn| !turn.undone) {
        for rename in &turn.changes.renames {
            let renamed = rivals.remove(rename.from.as_str());
            rivals.extend(renamed.map(|regions| (rename.to.as_str(), regions)));
        }
        let Some((us, others)) = turn.standings.split_first() else { continue };
        ours.polity.clone_from(&us.polity);
        ours.regions.push((turn.round, us.regions));
        others.iter().for_each(|it| rivals.entry(&it.polity).or_default().push((turn.round, it.regions)));
    }
    let mut rivals: Vec<_> =
        rivals.into_iter().map(|(name, regions)| Holding { polity: name.into(), regions }).collect();
    rivals.sort_by_cached_key(|it| Reverse(it.regions.iter().map(|&(round, regions)| (regions, round)).max()));
    [ours].into_iter().chain(rivals).filter(|it| !it.regions.is_empty()).take(1 + RIVALS_CHARTED).collect()
}

#[cfg(test)]
#[test]
fn a_renamed_rival_keeps_its_line_and_a_rewound_turn_is_not_drawn() {
    let turn = |round, rival: &str, regions| {
        let standings = [("Gaul", 1), (rival, regions)];
        let standings =
            standings.map(|(polity, regions)| war_room::journal::Standing { polity: polity.into(), regions });
        Turn { round, standings: standings.into(), ..Turn::default() }
    };
    let mut turns = [turn(1, "Rome", 4), Turn { undone: true, ..turn(2, "Rome", 9) }, turn(2, "Italy", 5)];
    turns[2].changes.renames.push(world::Rename { from: "Rome".into(), to: "Italy".into() });
    let lines: Vec<_> = holdings(&turns).into_iter().map(|it| (it.polity, it.regions)).collect();
    assert_eq!(lines, [("Gaul".into(), vec![(1, 1), (2, 1)]), ("Italy".into(), vec![(1, 4), (2, 5)])]);
}
