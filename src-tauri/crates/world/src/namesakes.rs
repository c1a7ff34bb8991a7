//! Regions that the game calls by one name. All but one gain a suffix when first seen, and keep it whoever owns them.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    sync::Arc,
};

use crate::{Map, names};

/// A region that a map lists, or knows of without listing it.
struct Plot<'m> {
    name: &'m str,
    spelling: &'m str,
    game_id: Option<&'m String>,
    /// Its owner's place among the polities, and that owner's id.
    owner: Option<(usize, &'m str)>,
}

/// The listed ones come first, in the map's order.
fn plots<'m>(map: &'m Map) -> Vec<Plot<'m>> {
    let owned = (map.polities.iter().enumerate())
        .flat_map(|(at, polity)| polity.regions.iter().map(move |name| (name, Some((at, polity.id())))));
    let mut all: Vec<_> = owned.chain(map.unowned.iter().map(|name| (name, None))).collect();
    let listed: HashSet<_> = all.iter().map(|(name, _)| *name).collect();
    let known = map.region_ids.keys().chain(map.namesakes.keys().filter(|name| !map.region_ids.contains_key(*name)));
    all.extend(known.filter(|name| !listed.contains(name)).map(|name| (name, None)));

    let plot = |(name, owner): (&'m String, _)| Plot {
        name,
        spelling: map.spelling(name),
        game_id: map.region_ids.get(name),
        owner,
    };
    all.into_iter().map(plot).collect()
}

fn by_spelling(plots: &[Plot]) -> BTreeMap<String, Vec<usize>> {
    let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
    plots.iter().enumerate().for_each(|(at, plot)| groups.entry(names::key(plot.spelling)).or_default().push(at));
    groups
}

/// The name of each plot of `map`, where that is to change.
fn renames(map: &Map, now: &[Plot], us: Option<usize>, before: &Map) -> BTreeMap<usize, String> {
    let earlier = plots(before);
    let (groups, earlier_groups) = (by_spelling(now), by_spelling(&earlier));
    let mut taken: HashSet<String> = groups.keys().chain(earlier_groups.keys()).cloned().collect();
    taken.extend(before.namesakes.keys().map(|name| names::key(name)));
    let clues: [fn(&Plot, &Plot) -> bool; 4] = [
        |a, b| a.game_id.is_some() && a.game_id == b.game_id,
        |a, b| a.game_id.and(b.game_id).is_none() && a.owner.map(|it| it.1) == b.owner.map(|it| it.1),
        |a, b| a.game_id.and(b.game_id).is_none() && b.owner.is_some(),
        |a, b| a.game_id.and(b.game_id).is_none(),
    ];

    let mut chosen = BTreeMap::new();
    for (key, mut strangers) in groups {
        let mut known: Vec<&Plot> = earlier_groups.get(&key).into_iter().flatten().map(|at| &earlier[*at]).collect();
        let is_plain = |plot: &Plot| plot.name == plot.spelling;
        if strangers.len() == 1 && is_plain(&now[strangers[0]]) && known.iter().all(|plot| is_plain(plot)) {
            continue;
        }
        let plain_is_free = !known.iter().any(|plot| is_plain(plot));
        for same in clues {
            strangers.retain(|at| {
                let twin = known.iter().position(|plot| same(&now[*at], plot));
                twin.map(|twin| chosen.insert(*at, known.remove(twin).name.to_owned())).is_none()
            });
        }
        // The plain name goes to a foreign region, since that is the one that a goal most likely means.
        let rank = |at: &usize| now[*at].owner.map(|(owner, _)| Some(owner) != us);
        let plain = strangers.iter().copied().max_by_key(rank).filter(|_| plain_is_free);
        for at in strangers {
            let Plot { spelling, owner, .. } = now[at];
            let owner = owner.map(|(owner, _)| map.polities[owner].name.clone());
            let suffixes = owner.into_iter().chain((2..).map(|number: u32| number.to_string()));
            let mut suffixed = suffixes.map(|suffix| format!("{spelling} ({suffix})"));
            let name = match plain == Some(at) {
                true => spelling.to_owned(),
                false => suffixed.find(|name| taken.insert(names::key(name))).unwrap_or_default(),
            };
            chosen.insert(at, name);
        }
    }
    chosen
}

/// `before` repeats no name, and its polities' ids have been carried into `map`.
pub(crate) fn tell_apart(map: &mut Map, us: Option<usize>, before: &Map) {
    let now = plots(map);
    let chosen = renames(map, &now, us, before);
    let mut namesakes = before.namesakes.clone();
    // For each name that goes, who holds each region that had it, and what that region is called now.
    let mut heirs: HashMap<String, Vec<(Option<usize>, &String)>> = HashMap::new();
    for (at, name) in &chosen {
        let plot = &now[*at];
        heirs.entry(plot.name.into()).or_default().push((plot.owner.map(|it| it.0), name));
        if !names::same(name, plot.spelling) {
            namesakes.insert(name.clone(), plot.spelling.into());
        }
    }
    map.namesakes = namesakes;

    let listed = map.polities.iter_mut().flat_map(|polity| &mut polity.regions).chain(&mut map.unowned);
    for (at, region) in listed.enumerate() {
        chosen.get(&at).into_iter().for_each(|name| region.clone_from(name));
    }
    // Where only a shared name is given, a unit is taken to stand at home, and else in the region of that plain name.
    let heir = |name: &String, holder: Option<usize>| {
        let Some(heirs) = heirs.get(name) else { return name.clone() };
        let at_home = heirs.iter().find(|(owner, _)| holder.is_some() && *owner == holder);
        at_home.or(heirs.iter().find(|(_, heir)| *heir == name)).unwrap_or(&heirs[0]).1.clone()
    };
    for (at, polity) in map.polities.iter_mut().enumerate() {
        polity.units.iter_mut().for_each(|unit| unit.region = heir(&unit.region, Some(at)));
    }
    let all = |names: &[String]| names.iter().map(|name| heir(name, None)).collect();
    map.neighbours = Arc::new(map.neighbours.iter().map(|(name, around)| (heir(name, None), all(around))).collect());
    map.region_ids = Arc::new(map.region_ids.iter().map(|(name, id)| (heir(name, None), id.clone())).collect());
}
