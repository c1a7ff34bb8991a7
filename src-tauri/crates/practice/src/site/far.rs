//! Far lands, which make the map as large as a real preset's. The page, its prompts and its cache hold them, but the
//! rules do not know them, so nothing happens there.

use std::{collections::BTreeSet, ops::Range};

use serde_json::{Value, json};

use crate::rules::atlas::{MAP, REGIONS};
use crate::rules::change;

const SYLLABLES: [&str; 24] = [
    "al", "bor", "ca", "dun", "el", "fen", "gar", "hol", "is", "jor", "kel", "lu", "mar", "nor", "os", "pel", "qua",
    "ren", "sol", "tor", "ul", "ves", "wy", "zan",
];
const IN_A_ROW: usize = 100;
const REGIONS_OF_A_REALM: usize = 20;
const COLOR: &str = "#d2c8b0";
const SIDE: usize = 40;
/// South of the bundled map.
const TOP: usize = 5200;

pub struct FarLands {
    names: Vec<String>,
}

impl FarLands {
    /// As many as bring the map to `regions`. Their names are irregular, so that they compress no better than real ones.
    pub fn up_to(regions: usize) -> Self {
        let (mut dice, mut taken) = (fastrand::Rng::with_seed(1), BTreeSet::new());
        let name = || {
            let rest: String = (0..dice.usize(3..6)).filter_map(|_| dice.choice(SYLLABLES)).collect();
            format!("{}{rest}", dice.uppercase())
        };
        let names = std::iter::repeat_with(name).filter(|name| taken.insert(name.clone()));
        Self { names: names.take(regions.saturating_sub(REGIONS.len())).collect() }
    }

    /// The bundled map, and these as a grid of squares.
    pub fn map(&self) -> Vec<Value> {
        let far = self.names.iter().enumerate().map(|(at, name)| {
            let steps = [1, IN_A_ROW - 1, IN_A_ROW].into_iter();
            let around = steps.flat_map(|step| [at.checked_sub(step), Some(at + step)]).flatten();
            let neighbours: Vec<_> = around.filter(|it| *it < self.names.len()).map(|it| REGIONS.len() + it).collect();
            let (x, y) = (at % IN_A_ROW * SIDE, TOP + at / IN_A_ROW * SIDE);
            let path = format!("M{x} {y}l{SIDE} 0 0 {SIDE}-{SIDE} 0z");
            json!({"name": name, "neighbours": neighbours, "centre": [x, y], "size": SIDE, "path": path})
        });
        let near: Vec<Value> = serde_json::from_str(MAP).expect("the bundled map is valid");
        near.into_iter().chain(far).collect()
    }

    /// Gives a quarter of them to the player, the rest to realms of their own, and every other one an army.
    pub fn changes(&self, player: &str) -> Vec<Value> {
        let (all, ours) = (self.names.len(), self.names.len() / 4);
        let mut changes: Vec<_> = self.grant(player, 0..ours).collect();
        for first in (ours..all).step_by(REGIONS_OF_A_REALM) {
            let realm = format!("Kingdom of {}", self.names[first]);
            changes.push(change::create_polity(&realm, COLOR));
            changes.extend(self.grant(&realm, first..all.min(first + REGIONS_OF_A_REALM)));
        }
        changes
    }

    fn grant(&self, owner: &str, regions: Range<usize>) -> impl Iterator<Item = Value> {
        let names: Vec<&str> = self.names[regions].iter().map(String::as_str).collect();
        let land = (!names.is_empty()).then(|| change::transfer(&names, owner));
        let army = move |region| change::create_army(&format!("Guard of {region}"), owner, COLOR, region);
        land.into_iter().chain(names.into_iter().step_by(2).map(army))
    }
}
