//! Which polity is which, from one observation to the next.

use std::collections::{HashMap, HashSet};

use crate::{Atlas, Map, Polity, World, names, namesakes};

impl World {
    /// Gives each polity the id that it had in `earlier`, the last world with a map, and each region a name that no
    /// other has and that it had there too.
    pub fn identify(&mut self, earlier: &World) {
        if let Some(map) = &mut self.map {
            let nothing = Map::default();
            identify(
                map,
                self.nation.as_deref(),
                &Atlas::new(earlier.map.as_ref().unwrap_or(&nothing), earlier.nation.as_deref()),
            );
        }
    }

    /// For a world that may never have been identified, as in a campaign of format 1. It leaves any other as it is.
    pub fn with_distinct_regions(mut self) -> Self {
        if self.atlas().is_some_and(|atlas| atlas.repeats_a_name()) {
            self.identify(&World::default());
        }
        self
    }
}

pub(crate) fn identify(map: &mut Map, nation: Option<&str>, before: &Atlas) {
    if before.repeats_a_name() {
        let (mut earlier, us) = (before.map.clone(), before.nation());
        identify(&mut earlier, us, &Atlas::new(&Map::default(), None));
        return identify(map, nation, &Atlas::new(&earlier, us));
    }
    let now = Atlas::new(map, nation);
    let (ids, us) = (ids(before, &now), map.polities.iter().position(|polity| now.is_us(polity)));
    let shared = now.repeats_a_name() || !map.namesakes.is_empty() || !before.map.namesakes.is_empty();
    for (polity, id) in map.polities.iter_mut().zip(ids) {
        polity.id = Some(id).filter(|id| *id != polity.name);
    }
    if shared {
        namesakes::tell_apart(map, us, before.map);
    }
    if map.region_ids.is_empty() {
        map.region_ids = before.map.region_ids.clone();
    }
}

/// Who a polity may have been before.
type Clue<'c, 'b> = &'c dyn Fn(&Polity) -> Vec<&'b Polity>;

/// The id of each polity of `after`, in its order: the one that it had in `before`, or one that nobody had there.
pub(crate) fn ids<'b>(before: &Atlas<'b>, after: &Atlas) -> Vec<String> {
    let by_id: HashMap<&str, &Polity> = before.map.polities.iter().map(|polity| (polity.id(), polity)).collect();
    let named = |name: &str| before.polity(name).filter(|old| names::same(&old.name, name));
    // Surest first. A polity has one heir at most, and one forerunner, so an annexation is never also a rename.
    let clues: [Clue<'_, 'b>; 5] = [
        &|it| before.us().filter(|_| after.is_us(it)).into_iter().collect(),
        &|it| it.id.iter().filter_map(|id| by_id.get(id.as_str()).copied()).collect(),
        &|it| named(&it.name).into_iter().collect(),
        &|it| it.aliases.iter().filter_map(|alias| named(alias)).collect(),
        &|it| absorbed(it, before),
    ];
    let polities = &after.map.polities;
    let (mut ids, mut taken) = (vec![None; polities.len()], HashSet::new());
    for clue in clues {
        for (id, polity) in ids.iter_mut().zip(polities).filter(|(id, _)| id.is_none()) {
            *id = clue(polity).into_iter().map(Polity::id).find(|id| taken.insert(id.to_string()));
        }
    }
    taken.extend(by_id.keys().map(|id| id.to_string()));
    let mut fresh = |polity: &Polity| {
        let numbered = (2..).map(|number| format!("{} {number}", polity.id()));
        [polity.id().to_owned()].into_iter().chain(numbered).find(|id| taken.insert(id.clone())).unwrap_or_default()
    };
    ids.into_iter().zip(polities).map(|(id, polity)| id.map_or_else(|| fresh(polity), String::from)).collect()
}

/// The polities of `before` whose land is now mostly `polity`'s, the one that gave it most first.
fn absorbed<'b>(polity: &Polity, before: &Atlas<'b>) -> Vec<&'b Polity> {
    let mut shares: HashMap<&str, (&Polity, usize)> = HashMap::new();
    for owner in polity.regions.iter().filter_map(|region| before.region(region)?.owner) {
        shares.entry(owner.id()).or_insert((owner, 0)).1 += 1;
    }
    let mut shares: Vec<_> = shares.into_values().filter(|(owner, share)| share * 2 > owner.regions.len()).collect();
    shares.sort_by_key(|(owner, share)| (std::cmp::Reverse(*share), owner.id()));
    shares.into_iter().map(|(owner, _)| owner).collect()
}
