//! A map indexed by name, which answers who owns what.

use std::{
    collections::{HashMap, HashSet},
    sync::OnceLock,
};

use crate::{
    Map, Polity, World,
    names::{self, Finder},
};

pub struct Atlas<'w> {
    pub map: &'w Map,
    us: Option<&'w Polity>,
    polities: HashMap<String, &'w Polity>,
    regions: HashMap<String, Region<'w>>,
    finder: OnceLock<Finder>,
}

#[derive(Debug, Clone, Copy)]
pub struct Region<'w> {
    pub name: &'w str,
    pub owner: Option<&'w Polity>,
}

/// What a name in prose stands for. It can be both, as `Uruguay` is.
#[derive(Debug, Clone, Copy)]
pub struct Mention<'w> {
    pub polity: Option<&'w Polity>,
    pub region: Option<Region<'w>>,
}

impl World {
    /// `None` when the map could not be read.
    pub fn atlas(&self) -> Option<Atlas<'_>> {
        self.map.as_ref().map(|map| Atlas::new(map, self.nation.as_deref()))
    }
}

impl<'w> Atlas<'w> {
    pub(crate) fn new(map: &'w Map, nation: Option<&str>) -> Self {
        let aliases = map.polities.iter().flat_map(|polity| polity.aliases.iter().map(move |alias| (alias, polity)));
        let proper = map.polities.iter().map(|polity| (&polity.name, polity));
        let polities: HashMap<_, _> = aliases.chain(proper).map(|(name, polity)| (names::key(name), polity)).collect();
        let us = nation.and_then(|nation| polities.get(&names::key(nation)).copied());

        let mut atlas = Self { map, us, polities, regions: HashMap::new(), finder: OnceLock::new() };
        atlas.regions = atlas.regions().map(|region| (names::key(region.name), region)).collect();
        atlas
    }

    /// True only of a map that has not been through `World::identify`.
    pub(crate) fn repeats_a_name(&self) -> bool {
        self.regions().count() > self.regions.len()
    }

    pub(crate) fn nation(&self) -> Option<&'w str> {
        self.us.map(|us| us.name.as_str())
    }

    pub fn us(&self) -> Option<&'w Polity> {
        self.us
    }

    pub fn is_us(&self, polity: &Polity) -> bool {
        self.us.is_some_and(|us| std::ptr::eq(us, polity))
    }

    pub fn our_regions(&self) -> &'w [String] {
        self.us.map_or(&[], |us| &us.regions)
    }

    /// Every polity but ours.
    pub fn rivals(&self) -> impl Iterator<Item = &'w Polity> {
        self.map.polities.iter().filter(|polity| !self.is_us(polity))
    }

    pub fn polity(&self, name: &str) -> Option<&'w Polity> {
        self.polities.get(&names::key(name)).copied()
    }

    pub fn region(&self, name: &str) -> Option<Region<'w>> {
        self.regions.get(&names::key(name)).copied()
    }

    /// The region's own spelling, or a sentence that suggests near names.
    pub fn require_region(&self, name: &str) -> Result<&'w str, String> {
        self.region(name).map(|region| region.name).ok_or_else(|| match self.polity(name) {
            Some(polity) => {
                format!("“{name}” is a polity, not a region. It owns {}.", names::list(&polity.regions, 200))
            }
            None => format!("The map has no region “{name}”.{}", names::did_you_mean(name, self.region_names())),
        })
    }

    pub fn require_polity(&self, name: &str) -> Result<&'w Polity, String> {
        let hint = || names::did_you_mean(name, self.polity_names());
        self.polity(name).ok_or_else(|| format!("The map has no polity “{name}”.{}", hint()))
    }

    pub fn polity_names(&self) -> impl Iterator<Item = &'w str> {
        self.map.polities.iter().map(|polity| polity.name.as_str())
    }

    /// In the map's own order.
    pub fn regions(&self) -> impl Iterator<Item = Region<'w>> + use<'w> {
        let land = |polity: &'w Polity| polity.regions.iter().map(move |name| Region { name, owner: Some(polity) });
        self.map.polities.iter().flat_map(land).chain(self.map.unowned.iter().map(|name| Region { name, owner: None }))
    }

    pub fn region_names(&self) -> impl Iterator<Item = &'w str> {
        self.regions().map(|region| region.name)
    }

    pub fn we_own(&self, region: &str) -> bool {
        self.region(region).and_then(|region| region.owner).is_some_and(|owner| self.is_us(owner))
    }

    /// The land that a name stands for, where that is not ours: one region, or else all of a polity.
    pub fn foreign_land(&self, mention: &Mention<'w>) -> Vec<&'w str> {
        match (mention.region, mention.polity) {
            (Some(region), _) if !self.we_own(region.name) => vec![region.name],
            (_, Some(polity)) if !self.is_us(polity) => polity.regions.iter().map(String::as_str).collect(),
            _ => Vec::new(),
        }
    }

    pub fn is_foreign(&self, mention: &Mention<'w>) -> bool {
        !self.foreign_land(mention).is_empty()
    }

    pub fn neighbours(&self, region: &str) -> impl Iterator<Item = Region<'w>> {
        let listed = self.region(region).and_then(|region| self.map.neighbours.get(region.name));
        listed.into_iter().flatten().filter_map(|name| self.region(name))
    }

    /// Each region that touches ours and is not ours, once, with a region of ours that it touches.
    pub fn frontier(&self) -> Vec<(Region<'w>, &'w str)> {
        let mut seen = HashSet::new();
        (self.our_regions().iter())
            .flat_map(|ours| self.neighbours(ours).map(move |theirs| (theirs, ours.as_str())))
            .filter(|(theirs, _)| theirs.owner.is_none_or(|owner| !self.is_us(owner)) && seen.insert(theirs.name))
            .collect()
    }

    /// The polities and regions that `text` names, once each, in its order.
    pub fn mentions(&self, text: &str) -> Vec<Mention<'w>> {
        let finder = self.finder.get_or_init(|| {
            // Two Latin letters, as in an alias `US`, are too easily an ordinary word.
            let keys = self.polities.keys().chain(self.regions.keys()).filter(|key| key.len() > 2);
            Finder::new(keys.cloned().collect())
        });
        let mut seen = HashSet::new();
        (finder.find(text).into_iter())
            .filter(|key| seen.insert(*key))
            .map(|key| Mention { polity: self.polities.get(key).copied(), region: self.regions.get(key).copied() })
            .collect()
    }
}
