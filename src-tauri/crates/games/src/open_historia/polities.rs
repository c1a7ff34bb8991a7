//! Who is who. The game knows a polity only by its name, and a rename changes that name in some places and not in
//! others, so only the events' record of renames ties the names together.

use std::collections::{HashMap, HashSet};

use world::names;

use super::{
    chart::Chart,
    stored::{Realm, Save},
};

pub struct Polities<'s> {
    realm: &'s Realm,
    /// The names that each renamed polity has had, oldest first. Ours come first, renamed or not.
    lines: Vec<Vec<&'s str>>,
    /// The line that each name stands for, by its key.
    places: HashMap<String, usize>,
}

impl<'s> Polities<'s> {
    pub fn of(save: &'s Save, chart: &'s Chart) -> Self {
        let us = save.game.country.trim();
        let mut all = Self { realm: &save.world, lines: vec![vec![us]], places: [(names::key(us), 0)].into() };
        let founders: HashSet<&str> = chart.first_owners.values().map(String::as_str).collect();
        for change in save.polity_changes().filter(|change| !change.name.trim().is_empty()) {
            all.rename(change.code.trim(), change.name.trim(), &founders);
        }
        // The game takes every name of ours for us. Land under a rival's former name is another polity's.
        let owners: HashSet<_> = save.world.region_ownership_overrides.values().collect();
        for key in owners.into_iter().map(|owner| names::key(save.world.name(owner))) {
            if all.places.get(&key).is_some_and(|&at| at > 0 && names::key(all.latest(at)) != key) {
                all.places.remove(&key);
            }
        }
        all
    }

    fn rename(&mut self, from: &'s str, to: &'s str, founders: &HashSet<&str>) {
        let (place, holder) = (self.place(from), self.place(to));
        let is_anothers = holder != place && holder.is_some() || holder.is_none() && founders.contains(to);
        let is_stale = place.is_some_and(|at| !names::same(self.latest(at), from));
        // To take another's name is to be merged into it.
        if place != Some(0) && (is_anothers || is_stale) {
            return;
        }
        let place = place.unwrap_or_else(|| {
            self.lines.push(vec![from]);
            self.lines.len() - 1
        });
        // Whoever else had just taken our new name has merged with us.
        if let Some(merged) = holder.filter(|holder| *holder != place) {
            self.lines[merged].retain(|name| !names::same(name, to));
        }
        self.lines[place].push(to);
        self.places.extend([from, to].map(|name| (names::key(name), place)));
    }

    fn place(&self, name: &str) -> Option<usize> {
        self.places.get(&names::key(name)).copied()
    }

    fn latest(&self, place: usize) -> &'s str {
        self.lines[place].last().copied().unwrap_or_default()
    }

    /// What the polity that was ever called this is called now.
    pub fn name<'a>(&'a self, stored: &'a str) -> &'a str {
        let stored = self.realm.name(stored.trim());
        self.place(stored).map_or(stored, |place| self.realm.name(self.latest(place)))
    }

    pub fn us(&self) -> &'s str {
        self.realm.name(self.latest(0))
    }

    pub fn is_us(&self, stored: &str) -> bool {
        names::same(self.name(stored), self.us())
    }

    /// Every name that a polity has had, oldest first.
    pub fn history<'a>(&'a self, name: &'a str) -> Vec<&'a str> {
        self.place(name).map_or(vec![name], |place| self.lines[place].clone())
    }
}
