//! What differs between two maps. A polity that was only renamed has lost nothing.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use serde::{Deserialize, Serialize};

use crate::{Atlas, Polity, names};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, specta::Type)]
pub struct Changes {
    /// Ours first.
    pub transfers: Vec<Transfer>,
    pub renames: Vec<Rename>,
    /// Where a unit of ours appeared or arrived.
    pub reinforced: Vec<String>,
}

/// `None` on either side is nobody.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, specta::Type)]
pub struct Transfer {
    pub side: Side,
    pub from: Option<String>,
    pub to: Option<String>,
    pub regions: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    Lost,
    Gained,
    Foreign,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, specta::Type)]
pub struct Rename {
    pub from: String,
    pub to: String,
}

impl Changes {
    pub fn between(before: &Atlas, after: &Atlas) -> Self {
        let mut renames = Vec::new();
        let mut heirs: HashMap<&str, &Polity> = HashMap::new();
        for old in &before.map.polities {
            let Some(heir) = heir(old, before, after) else { continue };
            heirs.insert(&old.name, heir);
            if !names::same(&old.name, &heir.name) {
                renames.push(Rename { from: old.name.clone(), to: heir.name.clone() });
            }
        }

        let mut moved: BTreeMap<_, Vec<String>> = BTreeMap::new();
        for name in after.region_names() {
            let from = before.region(name).and_then(|region| region.owner);
            let to = after.region(name).and_then(|region| region.owner);
            let heir = from.and_then(|from| heirs.get(from.name.as_str()).copied()).or(from);
            if heir.map(|polity| &polity.name) == to.map(|polity| &polity.name) {
                continue;
            }
            let side = match (from, to) {
                (Some(from), _) if before.is_us(from) => Side::Lost,
                (_, Some(to)) if after.is_us(to) => Side::Gained,
                _ => Side::Foreign,
            };
            let [from, to] = [heir, to].map(|polity| polity.map(|polity| polity.name.clone()));
            moved.entry((side, from, to)).or_default().push(name.to_owned());
        }
        // Most wordings do not list unowned regions, so one that was given up is simply gone.
        for name in before.our_regions().iter().filter(|name| after.region(name).is_none()) {
            moved.entry((Side::Lost, after.us().map(|us| us.name.clone()), None)).or_default().push(name.clone());
        }
        let transfers = moved.into_iter().map(|((side, from, to), regions)| Transfer { side, from, to, regions });
        let arrivals: BTreeSet<_> = postings(after).difference(&postings(before)).map(|(_, region)| *region).collect();
        Self { transfers: transfers.collect(), renames, reinforced: arrivals.into_iter().map(String::from).collect() }
    }

    pub fn regions(&self, side: Side) -> impl Iterator<Item = &String> {
        self.transfers.iter().filter(move |transfer| transfer.side == side).flat_map(|transfer| &transfer.regions)
    }
}

/// Who `old` is now: itself, or a newcomer that holds most of its land.
fn heir<'w>(old: &Polity, before: &Atlas, after: &Atlas<'w>) -> Option<&'w Polity> {
    if before.is_us(old) && after.us().is_some() {
        return after.us();
    }
    after.polity(&old.name).or_else(|| {
        let mut held: HashMap<&str, usize> = HashMap::new();
        for owner in old.regions.iter().filter_map(|region| after.region(region)?.owner) {
            *held.entry(&owner.name).or_default() += 1;
        }
        let (name, _) = held.into_iter().find(|(_, count)| count * 2 > old.regions.len())?;
        after.polity(name).filter(|polity| before.polity(name).is_none() && !after.is_us(polity))
    })
}

fn postings<'w>(atlas: &Atlas<'w>) -> HashSet<(&'w str, &'w str)> {
    atlas.us().iter().flat_map(|us| &us.units).map(|unit| (unit.name.as_str(), unit.region.as_str())).collect()
}

#[cfg(test)]
mod tests {
    use crate::*;

    fn world(nation: &str, polities: &[(&str, &[&str])]) -> World {
        let polities = polities.iter().map(|(name, regions)| Polity {
            name: name.to_string(),
            regions: regions.iter().map(|region| region.to_string()).collect(),
            ..Polity::default()
        });
        let map = Map { polities: polities.collect(), ..Map::default() };
        World { nation: Some(nation.into()), map: Some(map), ..World::default() }
    }

    #[test]
    fn a_rename_is_not_a_conquest() {
        let before =
            world("Gaul", &[("Gaul", &["Seine"]), ("Rome", &["Latium", "Sicily", "Po"]), ("Crete", &["Crete"])]);
        let after = world("FRANCIA", &[("Francia", &["Seine", "Po", "Crete"]), ("Italy", &["Latium", "Sicily"])]);
        let changes = Changes::between(&before.atlas().unwrap(), &after.atlas().unwrap());
        let renames: Vec<_> = changes.renames.iter().map(|it| (it.from.as_str(), it.to.as_str())).collect();
        assert_eq!(renames, [("Gaul", "Francia"), ("Rome", "Italy")]);
        assert_eq!(changes.regions(Side::Gained).collect::<Vec<_>>(), ["Crete", "Po"]);
        assert_eq!(changes.transfers.len(), 2);
    }

    #[test]
    fn a_region_that_leaves_the_map_is_lost() {
        let before = world("Gaul", &[("Gaul", &["Seine", "Loire"])]);
        let after = world("Gaul", &[("Gaul", &["Seine"])]);
        let changes = Changes::between(&before.atlas().unwrap(), &after.atlas().unwrap());
        assert_eq!(changes.regions(Side::Lost).collect::<Vec<_>>(), ["Loire"]);
    }

    #[test]
    fn a_namesake_of_ours_does_not_pass_for_a_conquest() {
        let world = world("Gaul", &[("Iberia", &["Galicia"]), ("Gaul", &["Galicia"])]);
        assert!(!Test::OwnRegions { regions: vec!["galicia".into()] }.is_met(&world.atlas().unwrap()));
    }
}
