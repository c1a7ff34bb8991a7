//! Who holds what. Every change that shows on the map is also noted in the wire's words, for the next event to carry.

use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::Date;
use serde_json::{Value, json};

use super::atlas::{self, REGIONS, RegionId};
use super::change;
use super::scenario::{Difficulty, SCENARIOS, Scenario, Setup};

const PLAYER_COLOR: &str = "#41639f";
const COLORS: [&str; 8] = ["#e3d3a8", "#c3cfa5", "#e2bfa3", "#cdbfcf", "#ece3c6", "#b3c9b4", "#dbb5ae", "#d2c8b0"];
const MOST_ARMIES: usize = 40;

pub type NationId = usize;

pub struct Nation {
    pub name: String,
    pub color: &'static str,
    pub home: RegionId,
    pub industry: usize,
    pub first_industry: usize,
    pub bloc: Option<usize>,
    armies_raised: usize,
}

pub struct Army {
    name: String,
    pub owner: NationId,
    pub region: RegionId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tie {
    Alliance,
    Trade,
    Embargo,
}

pub struct Board {
    pub scenario: &'static Scenario,
    pub difficulty: Difficulty,
    pub player: NationId,
    pub round: u32,
    pub date: Date,
    pub nations: Vec<Nation>,
    pub owners: Vec<NationId>,
    pub first_owners: Vec<NationId>,
    pub forts: Vec<usize>,
    pub armies: Vec<Army>,
    /// The player's ties with other nations.
    pub ties: BTreeSet<(Tie, NationId)>,
    /// The player's enemies, each with the round in which the war began.
    pub wars: BTreeMap<NationId, u32>,
    pub wars_started: Vec<String>,
    pub changes: Vec<Value>,
}

impl Board {
    /// `None` when the setup names an unknown scenario or nation.
    pub fn new(setup: &Setup) -> Option<Self> {
        let scenario = SCENARIOS.iter().find(|scenario| scenario.id == setup.scenario)?;
        let foundings = scenario.nations();
        let mut owners = vec![0; REGIONS.len()];
        for (id, founding) in foundings.iter().enumerate() {
            founding.regions.iter().for_each(|&region| owners[region] = id);
        }
        let mut board = Self {
            scenario,
            difficulty: setup.difficulty,
            player: foundings.iter().position(|nation| nation.name == setup.nation)?,
            round: 1,
            date: scenario.start,
            nations: Vec::new(),
            first_owners: owners.clone(),
            owners,
            forts: vec![0; REGIONS.len()],
            armies: Vec::new(),
            ties: BTreeSet::new(),
            wars: BTreeMap::new(),
            wars_started: Vec::new(),
            changes: Vec::new(),
        };
        for (id, founding) in foundings.iter().enumerate() {
            board.nations.push(Nation {
                name: founding.name.to_owned(),
                color: board.color_for(id),
                home: founding.regions[0],
                industry: founding.industry,
                first_industry: founding.industry,
                bloc: founding.bloc,
                armies_raised: 0,
            });
            board.proclaim(id);
            board.note_transfer(&founding.regions, id);
            // Two armies in three guard the homeland; the third goes to the next province.
            for army in 0..founding.industry {
                let province =
                    founding.regions.get(1 + army / 3).filter(|_| army % 3 == 2 && founding.regions.len() > 2);
                board.raise(id, *province.unwrap_or(&founding.regions[0]));
            }
            if id != board.player && founding.bloc.is_some() && founding.bloc == foundings[board.player].bloc {
                board.ties.insert((Tie::Alliance, id));
            }
        }
        Some(board)
    }

    fn color_for(&self, nation: NationId) -> &'static str {
        if nation == self.player {
            return PLAYER_COLOR;
        }
        let beside: Vec<_> =
            self.frontier(nation).into_iter().filter_map(|region| self.nations.get(self.owners[region])).collect();
        let mut colors = COLORS;
        colors.rotate_left(nation % COLORS.len());
        colors.into_iter().find(|color| beside.iter().all(|other| other.color != *color)).unwrap_or(colors[0])
    }

    pub fn name(&self, nation: NationId) -> &str {
        &self.nations[nation].name
    }

    pub fn regions(&self, nation: NationId) -> impl Iterator<Item = RegionId> {
        (0..self.owners.len()).filter(move |&region| self.owners[region] == nation)
    }

    /// Where the government sits: `None` once the nation has fallen.
    pub fn seat(&self, nation: NationId) -> Option<RegionId> {
        let home = self.nations[nation].home;
        if self.owners[home] == nation { Some(home) } else { self.regions(nation).next() }
    }

    /// The nation meant by a region's name: the one whose homeland it is, while that one stands.
    pub fn nation_called(&self, region: RegionId) -> NationId {
        let founder = self.first_owners[region];
        if self.nations[founder].home == region && self.seat(founder).is_some() { founder } else { self.owners[region] }
    }

    /// The foreign regions that a nation can reach.
    pub fn frontier(&self, nation: NationId) -> Vec<RegionId> {
        let beside: BTreeSet<_> = self.regions(nation).flat_map(atlas::neighbours).collect();
        beside.into_iter().filter(|&region| self.owners[region] != nation).collect()
    }

    pub fn strength(&self, nation: NationId) -> usize {
        self.armies.iter().filter(|army| army.owner == nation).count()
    }

    pub fn garrison(&self, region: RegionId) -> usize {
        self.armies.iter().filter(|army| army.region == region).count()
    }

    pub fn tied(&self, tie: Tie, nation: NationId) -> bool {
        self.ties.contains(&(tie, nation))
    }

    /// How many armies the player can keep in the field.
    pub fn army_limit(&self) -> usize {
        let partners = self.ties.iter().filter(|(tie, _)| *tie == Tie::Trade).count();
        (3 + self.nations[self.player].industry + self.regions(self.player).count() + partners).min(MOST_ARMIES)
    }

    pub fn raise(&mut self, owner: NationId, region: RegionId) {
        let nation = &mut self.nations[owner];
        nation.armies_raised += 1;
        let name = format!("Army {} of {}", nation.armies_raised, nation.name);
        self.changes.push(change::create_army(&name, &nation.name, nation.color, atlas::name(region)));
        self.armies.push(Army { name, owner, region });
    }

    /// Moves up to `most` of a nation's armies out of the regions that `from` accepts, and says how many went.
    pub fn march(&mut self, owner: NationId, from: impl Fn(RegionId) -> bool, to: RegionId, most: usize) -> usize {
        let marching =
            self.armies.iter_mut().filter(|army| army.owner == owner && army.region != to && from(army.region));
        let mut moved = 0;
        for army in marching.take(most) {
            army.region = to;
            let properties = json!({"location": {"regionID": atlas::name(to)}});
            self.changes.push(json!({"type": "updateMapFeature", "name": army.name, "properties": properties}));
            moved += 1;
        }
        moved
    }

    pub fn destroy(&mut self, owner: NationId, within: impl Fn(RegionId) -> bool, most: usize) {
        for army in self.armies.extract_if(.., |army| army.owner == owner && within(army.region)).take(most) {
            self.changes.push(json!({"type": "removeMapFeature", "name": army.name}));
        }
    }

    /// Hands a region over. Its garrison falls back on the seat of government, if one is left.
    pub fn transfer(&mut self, region: RegionId, to: NationId) {
        let loser = std::mem::replace(&mut self.owners[region], to);
        self.forts[region] = 0;
        self.note_transfer(&[region], to);
        if let Some(seat) = self.seat(loser) {
            self.march(loser, |at| at == region, seat, usize::MAX);
            return;
        }
        self.destroy(loser, |_| true, usize::MAX);
        if loser == self.player {
            self.ties.clear();
            self.wars.clear();
        } else {
            self.ties.retain(|&(_, nation)| nation != loser);
            self.wars.remove(&loser);
            self.changes.push(json!({"type": "dissolvePolity", "polityName": self.name(loser)}));
        }
    }

    pub fn proclaim(&mut self, nation: NationId) {
        let Nation { name, color, .. } = &self.nations[nation];
        self.changes.push(change::create_polity(name, color));
    }

    pub fn rename(&mut self, nation: NationId, new_name: String) {
        self.changes.push(json!({"type": "updatePolity", "name": self.name(nation), "newName": new_name}));
        self.nations[nation].name = new_name;
    }

    fn note_transfer(&mut self, regions: &[RegionId], to: NationId) {
        self.changes.push(self.transfer_change(regions, to));
    }

    pub fn transfer_change(&self, regions: &[RegionId], to: NationId) -> Value {
        let names: Vec<_> = regions.iter().map(|&region| atlas::name(region)).collect();
        change::transfer(&names, self.name(to))
    }
}
