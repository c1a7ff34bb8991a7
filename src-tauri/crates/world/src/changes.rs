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
        let mut heirs: HashMap<&str, &str> = HashMap::new();
        for old in &before.map.polities {
            let Some(heir) = heir(old, before, after) else { continue };
            heirs.insert(&old.name, &heir.name);
            if !names::same(&old.name, &heir.name) {
                renames.push(Rename { from: old.name.clone(), to: heir.name.clone() });
            }
        }

        let (were, are) = (holders(before, &heirs), holders(after, &HashMap::new()));
        let us = after.us().or(before.us()).map(|us| us.name.as_str());
        let mut moved: BTreeMap<_, Vec<String>> = BTreeMap::new();
        let mut note = |region: &str, from: Option<&str>, to: Option<&str>| {
            let side = match us {
                Some(_) if from == us => Side::Lost,
                Some(_) if to == us => Side::Gained,
                _ => Side::Foreign,
            };
            moved.entry((side, from.map(String::from), to.map(String::from))).or_default().push(region.into());
        };
        for region in after.regions() {
            let (key, to) = (names::key(region.name), region.owner.map(|owner| owner.name.as_str()));
            let were = were.get(&key).map_or(&[None][..], Vec::as_slice);
            if !were.contains(&to) {
                let count = |holders: &[_], of| holders.iter().filter(|holder| **holder == of).count();
                let from = were.iter().find(|from| count(were, **from) > count(&are[&key], **from));
                note(region.name, from.copied().flatten(), to);
            }
        }
        // Ours can also go to nobody, whom most wordings do not list, or to the holder of a namesake.
        for name in before.our_regions() {
            let key = names::key(name);
            let are = are.get(&key).map_or(&[][..], Vec::as_slice);
            if !are.contains(&us) && are.iter().all(|holder| were[&key].contains(holder)) {
                note(name, us, are.first().copied().flatten());
            }
        }
        let transfers = moved.into_iter().map(|((side, from, to), regions)| Transfer { side, from, to, regions });
        let arrivals: BTreeSet<_> = postings(after).difference(&postings(before)).map(|(_, region)| *region).collect();
        Self { transfers: transfers.collect(), renames, reinforced: arrivals.into_iter().map(String::from).collect() }
    }

    pub fn regions(&self, side: Side) -> impl Iterator<Item = &String> {
        self.transfers.iter().filter(move |transfer| transfer.side == side).flat_map(|transfer| &transfer.regions)
    }
}

/// Who holds a region of each name, since two regions can share one. `None` is nobody.
fn holders<'w>(atlas: &Atlas<'w>, heirs: &HashMap<&str, &'w str>) -> HashMap<String, Vec<Option<&'w str>>> {
    let mut holders: HashMap<_, Vec<_>> = HashMap::new();
    for region in atlas.regions() {
        let holder = region.owner.map(|owner| heirs.get(owner.name.as_str()).copied().unwrap_or(&owner.name));
        holders.entry(names::key(region.name)).or_default().push(holder);
    }
    holders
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
    fn namesakes_change_hands_one_at_a_time() {
        let [iberia, poland] = ["Iberia", "Poland"].map(|name| (name, &["Galicia"][..]));
        let before = world("Gaul", &[("Gaul", &["Seine", "Galicia"]), iberia, poland]);
        let transfers = |polities: &[_]| {
            let changes = Changes::between(&before.atlas().unwrap(), &world("Gaul", polities).atlas().unwrap());
            changes.transfers.into_iter().map(|it| (it.side, it.regions)).collect::<Vec<_>>()
        };
        assert_eq!(transfers(&[poland, iberia, ("Gaul", &["Seine", "Galicia"])]), []);
        let lost = [(Side::Lost, vec!["Galicia".to_owned()])];
        assert_eq!(transfers(&[("Gaul", &["Seine"]), iberia, poland]), lost);
        assert_eq!(transfers(&[("Gaul", &["Seine"]), iberia, poland, ("Rome", &["Galicia"])]), lost);
    }

    #[test]
    fn a_namesake_of_ours_does_not_pass_for_a_conquest() {
        let world = world("Gaul", &[("Iberia", &["Galicia"]), ("Gaul", &["Galicia"])]);
        assert!(!Test::OwnRegions { regions: vec!["galicia".into()] }.is_met(&world.atlas().unwrap()));
    }
}
