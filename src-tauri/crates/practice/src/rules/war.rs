//! Invasions: what each side brings, and what winning and losing cost.

use std::collections::btree_map::Entry;

use super::atlas::{self, RegionId};
use super::board::{Board, NationId, Tie};
use super::news::armies;
use super::scenario::Difficulty;
use super::week::Week;

/// Strengths are counted in tenths of an army.
pub const ARMY: usize = 10;
const MILITIA: usize = 5;

pub fn defence(board: &Board, region: RegionId, attacker: NationId) -> usize {
    let defender = board.owners[region];
    let garrison = board.garrison(region);
    let reserves = board.strength(defender) - garrison;
    let helps = |&beside: &RegionId| board.owners[beside] != attacker && allied(board, defender, board.owners[beside]);
    let allies = atlas::neighbours(region).filter(helps).count().min(2);
    let total = MILITIA + (garrison + board.forts[region] + allies) * ARMY + reserves * ARMY / 3;
    if attacker != board.player {
        return total;
    }
    let percent = match board.difficulty {
        Difficulty::VeryEasy => 60,
        Difficulty::Easy => 80,
        Difficulty::Normal => 100,
        Difficulty::Hard => 120,
        Difficulty::Impossible => 150,
    };
    total * (percent - if board.tied(Tie::Embargo, defender) { 15 } else { 0 }) / 100
}

pub fn allied(board: &Board, one: NationId, other: NationId) -> bool {
    match (one == board.player, other == board.player) {
        (true, _) => board.tied(Tie::Alliance, other),
        (_, true) => board.tied(Tie::Alliance, one),
        _ => one != other && board.nations[one].bloc.is_some() && board.nations[one].bloc == board.nations[other].bloc,
    }
}

impl Week<'_> {
    /// The region itself if the player borders it. A homeland out of reach stands for its nation's weakest border region.
    pub fn reachable_part(&self, place: RegionId) -> Option<RegionId> {
        let board = &*self.board;
        let frontier = board.frontier(board.player);
        if frontier.contains(&place) {
            return Some(place);
        }
        let parts = frontier.into_iter().filter(|&region| board.nations[board.owners[region]].home == place);
        parts.min_by_key(|&region| board.garrison(region))
    }

    pub fn invade(&mut self, place: RegionId) {
        let player = self.board.player;
        let us = self.name(player);
        let Some(target) = self.reachable_part(place) else {
            let cause = if self.board.owners[place] == player { "already holds" } else { "has no region that borders" };
            let name = atlas::name(place);
            return self.report("No invasion of {} takes place", name, format!("{us} {cause} {name}."));
        };
        let name = atlas::name(target);
        if self.twists.false_conquest {
            self.report_conquest(player, target, String::new());
            if let Some(event) = self.events.last_mut() {
                event.boasts.push(self.board.transfer_change(&[target], player));
            }
            return;
        }
        let ready = |region: &RegionId| self.board.owners[*region] == player && !self.spent.contains(region);
        let bases: Vec<_> = atlas::neighbours(target).filter(ready).filter(|&at| self.board.garrison(at) > 0).collect();
        if bases.is_empty() {
            let story =
                format!("{us} has no fresh army in a region that borders {name}. Troops must be moved there first.");
            return self.report("The invasion of {} is called off", name, story);
        }
        let enemy = self.board.owners[target];
        if let Entry::Vacant(war) = self.board.wars.entry(enemy) {
            war.insert(self.board.round);
            self.board.wars_started.push(self.name(enemy));
        }
        self.board.ties.retain(|&(tie, nation)| nation != enemy || tie == Tie::Embargo);
        self.spent.push(target);
        self.fight(player, &bases, target);
    }

    pub fn fight(&mut self, attacker: NationId, bases: &[RegionId], target: RegionId) {
        let defender = self.board.owners[target];
        let force: usize = bases.iter().map(|&base| self.board.garrison(base)).sum();
        let resistance = defence(self.board, target, attacker);
        let engaged = |region| bases.contains(&region);
        let (them, name) = (self.name(defender), atlas::name(target));
        if force * ARMY * (90 + self.dice.below(21)) / 100 <= resistance {
            let lost = force.div_ceil(3);
            self.board.destroy(attacker, engaged, lost);
            let (us, force, lost) = (self.name(attacker), armies(force), armies(lost));
            let story = format!(
                "{us} attacked {name} with {force} and was **defeated**, losing {lost}. {them} holds the region."
            );
            return self.report("The invasion of {} is thrown back|{} holds against the invader", name, story);
        }
        let lost = usize::from(resistance >= 3 * ARMY && force > 1);
        self.board.destroy(attacker, engaged, lost);
        self.board.destroy(defender, |region| region == target, self.board.garrison(target).div_ceil(2));
        self.board.transfer(target, attacker);
        self.board.march(attacker, engaged, target, (force - lost).div_ceil(2));
        let fate = if self.board.seat(defender).is_some() { "fights on" } else { "has no land left, and surrenders" };
        self.report_conquest(attacker, target, format!(" The government of {them} {fate}."));
    }

    fn report_conquest(&mut self, victor: NationId, region: RegionId, aftermath: String) {
        let (victor, name) = (self.name(victor), atlas::name(region));
        let story =
            format!("The armies of {victor} broke through the last line and **took control of {name}**.{aftermath}");
        self.report(
            &format!("{name} falls to {{}}|{{}} conquers {name}|The flag of {{}} rises over {name}"),
            &victor,
            story,
        );
    }
}
