//! What differs between two maps. It goes by ids, so whatever was only renamed has not changed hands.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use serde::{Deserialize, Serialize};

use crate::{Atlas, Map, Region, identity, names};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, specta::Type)]
pub struct Changes {
    /// Ours first.
    pub transfers: Vec<Transfer>,
    /// Of polities.
    pub renames: Vec<Rename>,
    #[serde(default)]
    pub region_renames: Vec<Rename>,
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
        if before.repeats_a_name() || after.repeats_a_name() {
            let (mut earlier, mut later) = (before.map.clone(), after.map.clone());
            identity::identify(&mut earlier, before.nation(), &Atlas::new(&Map::default(), None));
            let before = Atlas::new(&earlier, before.nation());
            identity::identify(&mut later, after.nation(), &before);
            return Self::of_distinct(&before, &Atlas::new(&later, after.nation()));
        }
        Self::of_distinct(before, after)
    }

    fn of_distinct<'w>(before: &Atlas<'w>, after: &Atlas<'w>) -> Self {
        let ids = identity::ids(before, after);
        let heirs: HashMap<&str, &str> =
            ids.iter().zip(&after.map.polities).map(|(id, polity)| (id.as_str(), polity.name.as_str())).collect();
        let rename =
            |from: &str, to: &str| (!names::same(from, to)).then(|| Rename { from: from.into(), to: to.into() });
        let renames = before.map.polities.iter().filter_map(|old| rename(&old.name, heirs.get(old.id())?)).collect();

        let us = after.nation().or(before.nation());
        let mut moved: BTreeMap<_, Vec<String>> = BTreeMap::new();
        let mut note = |region: &str, from: Option<&str>, to: Option<&str>| {
            let side = match us {
                _ if from == to => return,
                Some(_) if from == us => Side::Lost,
                Some(_) if to == us => Side::Gained,
                _ => Side::Foreign,
            };
            moved.entry((side, from.map(String::from), to.map(String::from))).or_default().push(region.into());
        };
        let by_id: HashMap<&str, Region> = before.regions().map(|it| (before.map.region_id(it.name), it)).collect();
        // A name is the id only where the game gave none, and then it may be spelt another way.
        let both_have_ids = !before.map.region_ids.is_empty() && !after.map.region_ids.is_empty();
        let earlier = |name: &str| match after.map.region_ids.get(name) {
            Some(id) if both_have_ids => by_id.get(id.as_str()).copied(),
            _ => before.region(name),
        };
        let (mut region_renames, mut remaining) = (Vec::new(), HashSet::new());
        for region in after.regions() {
            let was = earlier(region.name);
            remaining.extend(was.map(|was| was.name));
            region_renames.extend(was.and_then(|was| rename(was.name, region.name)));
            let from = was.and_then(|was| was.owner).map(|old| heirs.get(old.id()).copied().unwrap_or(&old.name));
            note(region.name, from, region.owner.map(|owner| owner.name.as_str()));
        }
        // Ours can also go to nobody, whom most wordings do not list.
        before.our_regions().iter().filter(|name| !remaining.contains(name.as_str())).for_each(|it| note(it, us, None));

        let transfers = moved.into_iter().map(|((side, from, to), regions)| Transfer { side, from, to, regions });
        let posted: HashSet<_> = postings(before).collect();
        let is_new =
            |(unit, region): &(&str, &str)| !posted.contains(&(*unit, earlier(region).map_or(*region, |it| it.name)));
        let arrivals: BTreeSet<_> = postings(after).filter(is_new).map(|(_, region)| region).collect();
        let reinforced = arrivals.into_iter().map(String::from).collect();
        Self { transfers: transfers.collect(), renames, region_renames, reinforced }
    }

    pub fn regions(&self, side: Side) -> impl Iterator<Item = &String> {
        self.transfers.iter().filter(move |transfer| transfer.side == side).flat_map(|transfer| &transfer.regions)
    }
}

fn postings<'w>(atlas: &Atlas<'w>) -> impl Iterator<Item = (&'w str, &'w str)> {
    atlas.us().into_iter().flat_map(|us| &us.units).map(|unit| (unit.name.as_str(), unit.region.as_str()))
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

    fn after(earlier: &World, nation: &str, polities: &[(&str, &[&str])]) -> World {
        let mut world = world(nation, polities);
        world.identify(earlier);
        world
    }

    fn told(before: &World, after: &World) -> Vec<String> {
        let changes = Changes::between(&before.atlas().unwrap(), &after.atlas().unwrap());
        let renames =
            changes.renames.iter().chain(&changes.region_renames).map(|it| format!("{} = {}", it.from, it.to));
        renames.chain(changes.transfers.iter().map(|it| format!("{:?} {}", it.side, it.regions.join(", ")))).collect()
    }

    #[test]
    fn a_polity_keeps_its_id_through_renames_and_an_annexed_one_is_not_renamed() {
        let first = world("Gaul", &[("Gaul", &["Seine"]), ("Rome", &["Po", "Latium"]), ("Crete", &["Crete"])]);
        let second = after(&first, "Francia", &[("Francia", &["Seine"]), ("Italy", &["Po", "Latium", "Crete"])]);
        assert_eq!(told(&first, &second), ["Gaul = Francia", "Rome = Italy", "Foreign Crete"]);
        let third =
            after(&second, "Francia", &[("Francia", &["Seine"]), ("Italy", &["Po", "Crete"]), ("Rome", &["Latium"])]);
        let ids: Vec<_> = third.map.as_ref().unwrap().polities.iter().map(Polity::id).collect();
        assert_eq!(ids, ["Gaul", "Rome", "Rome 2"]);
        assert_eq!(told(&second, &third), ["Foreign Latium"]);
    }

    #[test]
    fn a_namesake_keeps_its_suffix_whoever_holds_it() {
        let [iberia, poland] = ["Iberia", "Poland"].map(|name| (name, &["Galicia"][..]));
        let unidentified = world("Gaul", &[iberia, poland, ("Gaul", &["Seine", "Galicia"])]);
        assert!(!unidentified.clone().with_distinct_regions().atlas().unwrap().we_own("Galicia"));
        let first = after(&unidentified, "Gaul", &[("Gaul", &["Seine", "Galicia"]), poland, iberia]);
        assert_eq!(first.atlas().unwrap().our_regions(), ["Seine", "Galicia (Gaul)"]);
        assert!(!first.atlas().unwrap().we_own("galicia") && told(&unidentified, &first).is_empty());

        let second = after(&first, "Gaul", &[("Gaul", &["Seine", "Galicia", "Galicia"]), poland]);
        assert_eq!(told(&first, &second), ["Gained Galicia (Iberia)"]);
        assert_eq!(told(&unidentified, &second), ["Gained Galicia (Iberia)"]);
        let third = after(&second, "Gaul", &[("Gaul", &["Seine", "Galicia"]), poland]);
        assert_eq!(told(&second, &third), ["Lost Galicia (Iberia)"]);
        let fourth = after(&third, "Gaul", &[("Gaul", &["Seine", "Galicia"]), poland, ("Rome", &["Galicia"])]);
        assert_eq!(told(&third, &fourth), ["Foreign Galicia (Iberia)"]);
    }

    #[test]
    fn a_region_with_an_id_can_be_renamed_and_compares_with_one_that_has_none() {
        let with_id = |name: &str| {
            let mut world = world("Gaul", &[("Gaul", &[name])]);
            world.map.as_mut().unwrap().region_ids = std::sync::Arc::new([(name.into(), "7".into())].into());
            world
        };
        assert_eq!(told(&with_id("Lutetia"), &with_id("Paris")), ["Lutetia = Paris"]);
        assert!(told(&world("Gaul", &[("Gaul", &["PARIS"])]), &with_id("Paris")).is_empty());
        assert_eq!(after(&with_id("Paris"), "Gaul", &[("Gaul", &["Paris"])]), with_id("Paris"));
    }
}
