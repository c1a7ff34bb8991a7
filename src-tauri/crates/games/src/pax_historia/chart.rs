//! The map as the page's cache has it: regions by the game's ids, which tell apart those that share a name.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    sync::Arc,
};

use world::{Map, Polity, names};

/// What changes only if someone edits the map.
#[derive(Default)]
pub struct Chart {
    /// The game's name for each id.
    pub spellings: BTreeMap<String, String>,
    /// A name for each id that no other has. A suffix lasts until `World::identify` gives a better one.
    names: HashMap<String, String>,
    /// The ids of the regions of each spelling, by its key.
    ids: HashMap<String, Vec<String>>,
    blank: Map,
}

impl Chart {
    pub fn new(spellings: BTreeMap<String, String>, neighbours: BTreeMap<String, Vec<String>>) -> Self {
        let mut chart = Self::default();
        for (id, spelling) in &spellings {
            chart.ids.entry(names::key(spelling)).or_default().push(id.clone());
        }
        for ids in chart.ids.values() {
            for id in ids {
                let mut name = spellings[id].clone();
                if ids.len() > 1 {
                    name = format!("{name} (#{id})");
                    chart.blank.namesakes.insert(name.clone(), spellings[id].clone());
                }
                chart.names.insert(id.clone(), name);
            }
        }
        chart.blank.region_ids = Arc::new(chart.names.iter().map(|(id, name)| (name.clone(), id.clone())).collect());
        let named = neighbours.iter().filter_map(|(id, around)| Some((chart.name(id)?, chart.named(around))));
        chart.blank.neighbours = Arc::new(named.collect());
        Self { spellings, ..chart }
    }

    pub fn has_neighbours(&self) -> bool {
        !self.blank.neighbours.is_empty()
    }

    fn name(&self, id: &str) -> Option<String> {
        self.names.get(id).cloned()
    }

    pub fn named(&self, ids: &[String]) -> Vec<String> {
        ids.iter().filter_map(|id| self.name(id)).collect()
    }

    /// From the cache's lists, which hold ids in place of the regions' names.
    pub fn map(&self, mut polities: Vec<Polity>, unowned: &[String]) -> Map {
        for polity in &mut polities {
            polity.regions = self.named(&polity.regions);
            polity.units.iter_mut().for_each(|unit| unit.region = self.name(&unit.region).unwrap_or_default());
        }
        Map { polities, unowned: self.named(unowned), ..self.blank.clone() }
    }

    /// Calls a prompt's regions as the cache's are called, and adds what the prompt lacks. The prompt still says who
    /// owns what: the cache's lists only choose among namesakes.
    pub fn complete(&self, told: Map, cached: &[Polity]) -> Map {
        let twins: HashMap<_, _> = cached.iter().map(|polity| (names::key(&polity.name), polity)).collect();
        let Map { mut polities, mut unowned, .. } = told;
        let namesakes = |name: &str| self.ids.get(&names::key(name)).map_or(&[][..], Vec::as_slice);
        let (mut used, mut doubtful) = (HashSet::new(), Vec::new());
        for polity in &mut polities {
            let twin = twins.get(&names::key(&polity.name));
            let (land, units) = twin.map_or((&[][..], &[][..]), |twin| (&twin.regions, &twin.units));
            polity.aliases = twin.map(|twin| twin.aliases.clone()).unwrap_or_default();
            for unit in &mut polity.units {
                let ids = namesakes(&unit.region);
                let cached = |id: &&String| units.iter().any(|it| it.name == unit.name && it.region == **id);
                let sure = ids.iter().find(|id| ids.len() == 1 || cached(id));
                if let Some(id) = sure.or_else(|| ids.iter().find(|id| land.contains(id))).or(ids.first()) {
                    unit.region.clone_from(&self.names[id]);
                }
            }
            for region in &mut polity.regions {
                let ids = namesakes(region);
                match ids.iter().find(|id| (ids.len() == 1 || land.contains(id)) && used.insert(*id)) {
                    Some(id) => region.clone_from(&self.names[id]),
                    None => doubtful.push(region),
                }
            }
        }
        for region in doubtful.into_iter().chain(&mut unowned) {
            if let Some(id) = namesakes(region).iter().find(|id| used.insert(*id)) {
                region.clone_from(&self.names[id]);
            }
        }
        Map { polities, unowned, ..self.blank.clone() }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{from_value, json};
    use world::World;

    use super::*;

    #[test]
    fn namesakes_are_called_the_same_from_the_prompt_and_from_the_cache() {
        let spellings = from_value(json!({ "1": "Seine", "2": "Galicia", "3": "Galicia", "4": "Galicia" })).unwrap();
        let chart = Chart::new(spellings, from_value(json!({ "1": ["2"], "2": ["1"] })).unwrap());
        let polities = |[gaul, iberia, poland]: [&[&str]; 3], post: &str| -> Vec<Polity> {
            let gaul = json!({ "name": "Gaul", "regions": gaul, "units": [{ "name": "Guard", "region": post }] });
            let rivals = [("Iberia", iberia), ("Poland", poland)].map(|it| json!({ "name": it.0, "regions": it.1 }));
            from_value(json!([gaul, rivals[0], rivals[1]])).unwrap()
        };
        let seen = |map: Map, earlier: &World| {
            let mut world = World { nation: Some("Gaul".into()), map: Some(map), ..World::default() };
            world.identify(earlier);
            world
        };
        let first = seen(chart.map(polities([&["1"], &["2"], &["3"]], "1"), &["4".into()]), &World::default());

        let cached = polities([&["1", "2"], &[], &["3"]], "3");
        let told = Map { polities: polities([&["SEINE", "Galicia"], &[], &["Galicia"]], "Galicia"), ..Map::default() };
        let told = seen(chart.complete(told, &cached), &first);
        assert_eq!(told, seen(chart.map(cached, &[]), &first));
        let atlas = told.atlas().unwrap();
        assert_eq!(atlas.our_regions(), ["Seine", "Galicia (Iberia)"]);
        assert_eq!(atlas.us().unwrap().units[0].region, "Galicia");
        assert_eq!(atlas.map.neighbours["Seine"], ["Galicia (Iberia)"]);
        assert_eq!(["Galicia (Iberia)", "Galicia", "Galicia (2)"].map(|it| atlas.map.region_id(it)), ["2", "3", "4"]);
    }
}
