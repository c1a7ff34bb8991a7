//! The turns worth telling, weighed by what changed on the map. A headline alone makes none.

use std::cmp::Reverse;

use runner::{
    war_room::journal::Turn,
    world::{Side, Transfer, names},
};

/// The weightiest of all are told, and then the weightiest of each stretch, so that no age goes untold.
const WEIGHTIEST: usize = 4;
const STRETCHES: usize = 6;
/// As much as the gain of five regions.
const MILESTONE: usize = 10;

pub struct TurningPoint<'a> {
    /// In the journal.
    pub place: u32,
    /// The turn that saw the change, and the one whose jump made it.
    pub turn: &'a Turn,
    pub before: &'a Turn,
    /// Weightiest first, and never empty.
    pub facts: Vec<Fact>,
}

pub struct Fact {
    pub text: String,
    weight: usize,
}

pub fn points<'a>(history: &[(u32, &'a Turn)]) -> Vec<TurningPoint<'a>> {
    let mut candidates = Vec::new();
    let mut sides_seen = Vec::new();
    for (&(_, before), &(place, turn)) in history.iter().zip(history.iter().skip(1)) {
        let mut facts = milestones(before, turn);
        for transfer in &turn.changes.transfers {
            let mut fact = border(transfer);
            if transfer.side != Side::Foreign && !sides_seen.contains(&transfer.side) {
                sides_seen.push(transfer.side);
                let first = if transfer.side == Side::Gained { "gain" } else { "loss" };
                fact = Fact { text: format!("The first {first}: {}", fact.text), weight: fact.weight + MILESTONE };
            }
            facts.push(fact);
        }
        facts.sort_by_key(|fact| Reverse(fact.weight));
        if !facts.is_empty() {
            candidates.push(TurningPoint { place, turn, before, facts });
        }
    }

    // However much happens abroad, it counts for less than what happens to us.
    let weight = |point: &TurningPoint| point.facts.iter().take(3).map(|fact| fact.weight).sum::<usize>();
    candidates.sort_by_key(|point| Reverse(weight(point)));
    let mut rest = candidates.split_off(WEIGHTIEST.min(candidates.len()));
    rest.sort_by_key(|point| point.place);
    for stretches_left in (1..=STRETCHES).rev() {
        let stretch = rest.drain(..rest.len().div_ceil(stretches_left));
        candidates.extend(stretch.max_by_key(weight));
    }
    candidates.sort_by_key(|point| point.place);
    candidates
}

fn border(Transfer { side, from, to, regions }: &Transfer) -> Fact {
    let land = names::list(regions, 70);
    // A country of one region often shares its name.
    let loser = from.as_ref().filter(|from| **from != land);
    let text = match (to, loser) {
        (Some(to), Some(from)) if *to == land => format!("{to} breaks free of {from}"),
        (Some(to), Some(from)) => format!("{to} takes {land} from {from}"),
        (Some(to), None) => format!("{to} takes {land}"),
        (None, Some(from)) => format!("{from} gives up {land}"),
        (None, None) => format!("{land} is left without a ruler"),
    };
    let weight = match side {
        Side::Lost => 3 * regions.len() + 3,
        Side::Gained => 2 * regions.len() + 3,
        Side::Foreign => regions.len().min(3),
    };
    Fact { text, weight }
}

fn milestones(before: &Turn, turn: &Turn) -> Vec<Fact> {
    let renames = turn.changes.renames.iter().map(|rename| Fact {
        text: format!("{} becomes {}", rename.from, rename.to),
        weight: if turn.nation.as_ref().is_some_and(|us| names::same(us, &rename.to)) { MILESTONE } else { 1 },
    });
    let leads = |turn: &Turn| {
        let (ours, rivals) = turn.standings.split_first()?;
        Some(rivals.iter().all(|rival| rival.regions < ours.regions))
    };
    let lead = leads(before).zip(leads(turn)).filter(|(then, now)| then != now).map(|(_, now)| {
        let verb = if now { "now holds" } else { "no longer holds" };
        Fact { text: format!("{} {verb} the most regions", turn.standings[0].polity), weight: MILESTONE }
    });
    renames.chain(lead).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn told(turns: &[Turn]) -> Vec<(u32, String)> {
        let history: Vec<_> = (0..).zip(turns).collect();
        points(&history).iter().map(|point| (point.place, point.facts[0].text.clone())).collect()
    }

    fn transfer(side: Side, from: &str, to: &str, regions: &[&str]) -> Transfer {
        let regions = regions.iter().map(|it| it.to_string()).collect();
        Transfer { side, from: Some(from.into()), to: Some(to.into()), regions }
    }

    #[test]
    fn a_long_reign_is_told_in_ten_points_that_keep_its_firsts_and_span_it() {
        let mut turns = vec![Turn::default(); 1_000];
        for turn in turns.iter_mut().skip(5) {
            turn.changes.transfers.push(transfer(Side::Gained, "Crete", "Gaul", &["Crete"]));
        }
        turns[400].changes.transfers.push(transfer(Side::Lost, "Gaul", "Rome", &["Po", "Alps"]));
        let told = told(&turns);
        assert_eq!(told.len(), 10);
        assert_eq!(told[0], (5, "The first gain: Gaul takes Crete".into()));
        assert!(told.contains(&(400, "The first loss: Rome takes Po, Alps from Gaul".into())));
        assert!(told.windows(2).all(|pair| pair[1].0 - pair[0].0 < 350) && told[9].0 > 800, "{told:?}");
    }

    #[test]
    fn a_conquest_that_is_only_narrated_is_no_turning_point() {
        assert_eq!(told(&vec![Turn { headlines: vec!["Gaul takes Rome".into()], ..Turn::default() }; 3]), []);
    }
}
