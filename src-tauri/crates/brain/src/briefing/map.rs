//! The sections that state what the map shows.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashSet},
};

use world::{Atlas, Condition, Facts, Mention, Polity, Side, Tie, Transfer, Unit, names};

use super::layout::{Section, clip, length};
use crate::{Dossier, dossier::Situation};

const WHOLE: usize = usize::MAX / 2;
/// Past this many, units are counted by region and not listed.
const UNITS_LISTED: usize = 40;

pub(super) fn our_regions(Situation { facts: Facts { atlas, .. }, .. }: &Situation) -> Section {
    let Some(atlas) = atlas.as_ref().filter(|atlas| atlas.us().is_some()) else {
        return Section::new("Our regions", 200, ["Unknown: the game's map could not be read.".to_owned()]);
    };
    let title = format!("Our regions: {}", atlas.our_regions().len());
    if atlas.our_regions().len() <= 300 {
        return Section::new(title, 100, [names::list(atlas.our_regions(), WHOLE)]);
    }
    let border: HashSet<&str> = atlas.frontier().into_iter().map(|(_, ours)| ours).collect();
    let manned: HashSet<&str> = our_unit_list(atlas).iter().map(|unit| unit.region.as_str()).collect();
    let (front, rest): (Vec<_>, Vec<_>) =
        atlas.our_regions().iter().partition(|it| border.contains(it.as_str()) || manned.contains(it.as_str()));
    let groups = [("on a border or garrisoned", front), ("others", rest)];
    let groups = groups.iter().filter(|(_, regions)| !regions.is_empty());
    Section::new(
        title,
        100,
        groups.map(|(kind, regions)| format!("{} {kind}: {}", regions.len(), names::list(regions, WHOLE))),
    )
}

fn our_unit_list<'w>(atlas: &Atlas<'w>) -> &'w [Unit] {
    atlas.us().map_or(&[], |us| &us.units)
}

pub(super) fn our_units(Situation { facts: Facts { atlas, .. }, .. }: &Situation, lean: bool) -> Section {
    let units = atlas.as_ref().map(our_unit_list).unwrap_or_default();
    let title = format!("Our units: {}", units.len());
    if lean {
        let counts = by_region(units).into_iter().map(|(region, names)| format!("{} in {region}", names.len()));
        return Section::new(
            title,
            100,
            [counts.collect::<Vec<_>>().join(", ")].into_iter().filter(|it| !it.is_empty()),
        );
    }
    if units.len() <= UNITS_LISTED {
        let line = |unit: &Unit| format!("{} | in {} | {}", unit.name, unit.region, unit.description);
        return Section::new(title, 90, units.iter().map(|unit| line(unit).trim_end_matches([' ', '|']).into()));
    }
    let line = |(region, names): (&str, Vec<&str>)| format!("{region}: {}: {}", names.len(), names.join("; "));
    Section::new(title, 40, by_region(units).into_iter().map(line))
}

/// The strongest region first.
fn by_region(units: &[Unit]) -> Vec<(&str, Vec<&str>)> {
    let mut regions: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    units.iter().for_each(|unit| regions.entry(&unit.region).or_default().push(&unit.name));
    let mut regions: Vec<_> = regions.into_iter().collect();
    regions.sort_by_key(|(_, names)| Reverse(names.len()));
    regions
}

/// Those that a goal or a bound names come first.
pub(super) fn figures(dossier: &Dossier) -> Section {
    let mut figures: Vec<_> = dossier.world.figures.iter().collect();
    figures.sort_by_cached_key(|figure| !dossier.ledger.names_figure(&figure.name));
    let figures: Vec<_> = figures.iter().map(|it| format!("{} {}{}", it.name, it.value, it.unit)).collect();
    let ties = [Tie::War, Tie::Alliance, Tie::Trade, Tie::Embargo].into_iter().filter_map(|tie| {
        let nations = dossier.world.tied(tie).filter(|nations| !nations.is_empty())?;
        Some(format!("We have {} {}", tie.words(), names::list(&nations, WHOLE)))
    });
    let figures = (!figures.is_empty()).then(|| figures.join("; "));
    let in_words = dossier.world.figures_in_words.iter().cloned();
    Section::new("Our figures, wars and treaties, as the game publishes them", 100, ties.chain(figures).chain(in_words))
}

pub(super) fn transfer(Transfer { side, from, to, regions }: &Transfer) -> String {
    let [from, to] = [from, to].map(|polity| polity.as_deref().unwrap_or("nobody"));
    let regions = names::list(regions, WHOLE);
    match side {
        Side::Gained => format!("We gained from {from}: {regions}"),
        Side::Lost => format!("WE LOST to {to}: {regions}"),
        Side::Foreign => format!("{to} took from {from}: {regions}"),
    }
}

pub(super) fn changes(dossier: &Dossier) -> Section {
    let changes = dossier.past.last().filter(|_| dossier.world.map.is_some()).map(|past| &past.changes);
    let lines = changes.into_iter().flat_map(|changes| {
        let nothing = changes.transfers.is_empty().then(|| "No region changed hands.".to_owned());
        let renames = changes.renames.iter().map(|it| format!("{} is now called {}.", it.from, it.to));
        nothing.into_iter().chain(changes.transfers.iter().map(transfer)).chain(renames)
    });
    Section::new("Changed hands last round", 120, lines)
}

/// What the directives, the constitution, the objectives and the open operations name, in that order.
fn goal_mentions<'d>(dossier: &Dossier, atlas: &Atlas<'d>) -> Vec<Mention<'d>> {
    let mut texts: Vec<&str> = dossier.standing_directives().map(|directive| directive.text.as_str()).collect();
    texts.push(&dossier.constitution);
    let goals = dossier.ledger.goals().map(|(_, goal)| (&goal.text, &goal.test));
    let operations = dossier.ledger.open_operations().flat_map(|operation| {
        let steps = operation.pending().map(|step| (&step.action, step.condition()));
        [(&operation.goal, &Condition::Event)].into_iter().chain(steps)
    });
    for (text, test) in goals.chain(operations) {
        texts.push(text);
        match test {
            Condition::OwnRegions { regions } => texts.extend(regions.iter().take(10).map(String::as_str)),
            Condition::PolityGone { polity: name }
            | Condition::UnitIn { region: name, .. }
            | Condition::Relation { polity: Some(name), .. } => texts.push(name),
            _ => {}
        }
    }
    // The word between them keeps the end of one text and the start of the next from spelling a name.
    atlas.mentions(&texts.join(" and then "))
}

fn holdings(polity: &Polity) -> String {
    let units =
        by_region(&polity.units).into_iter().take(6).map(|(region, names)| format!("{} in {region}", names.len()));
    let units = match polity.units.len() {
        0 => String::new(),
        count => format!("; units {count}: {}", units.collect::<Vec<_>>().join(", ")),
    };
    format!("{} (owns {}{units}): {}", polity.name, polity.regions.len(), names::list(&polity.regions, WHOLE))
}

pub(super) fn named_in_goals(Situation { dossier, facts: Facts { atlas, .. } }: &Situation) -> Section {
    let mut lines = Vec::new();
    if let Some(atlas) = atlas {
        let mentions = goal_mentions(dossier, atlas);
        let mut listed = HashSet::new();
        let polities =
            mentions.iter().filter_map(|it| it.polity).filter(|it| !atlas.is_us(it) && listed.insert(&it.name));
        let polities: Vec<String> = polities.map(holdings).collect();
        let mut owners: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
        for region in mentions
            .iter()
            .filter(|it| it.polity.is_none_or(|polity| !polity.regions.contains(&polity.name)))
            .filter_map(|it| it.region)
        {
            owners.entry(region.owner.map_or("nobody", |owner| &owner.name)).or_default().push(region.name);
        }
        lines.extend(
            owners.into_iter().map(|(owner, regions)| format!("Held by {owner}: {}", names::list(&regions, WHOLE))),
        );
        lines.extend(polities);
    }
    Section::new("Named in our goals", 60, lines)
}

pub(super) fn borders(Situation { facts: Facts { atlas, .. }, .. }: &Situation) -> Section {
    let mut owners: BTreeMap<&str, Vec<String>> = BTreeMap::new();
    for (theirs, ours) in atlas.iter().flat_map(Atlas::frontier) {
        let owner = theirs.owner.map_or("Unowned, or sea", |owner| &owner.name);
        let defenders = theirs.owner.iter().flat_map(|it| &it.units).filter(|it| it.region == theirs.name).count();
        owners.entry(owner).or_default().push(match defenders {
            0 => format!("{} (from {ours})", theirs.name),
            _ => format!("{} (from {ours}) [units there: {defenders}]", theirs.name),
        });
    }
    let lines = owners.into_iter().map(|(owner, regions)| format!("{owner}: {}", regions.join(", ")));
    Section::new("Regions that touch ours", 80, lines)
}

pub(super) fn rest(Situation { dossier, facts: Facts { atlas, .. } }: &Situation) -> Section {
    let mut lines = Vec::new();
    if let Some(atlas) = atlas {
        let named: HashSet<_> = goal_mentions(dossier, atlas).iter().filter_map(|it| Some(&it.polity?.name)).collect();
        let bordering: HashSet<_> = atlas.frontier().iter().filter_map(|(it, _)| Some(&it.owner?.name)).collect();
        let mut rivals: Vec<&Polity> = atlas.rivals().filter(|polity| !named.contains(&polity.name)).collect();
        rivals.sort_by_key(|it| (!bordering.contains(&it.name), Reverse(it.regions.len()), Reverse(it.units.len())));
        // However much room is spare, distant lands are not worth paying for every turn.
        let mut room = dossier.characters as usize / 8;
        let mut rivals = rivals.into_iter().peekable();
        while let Some(polity) = rivals.next_if(|_| room > 0) {
            let line = clip(&holdings(polity), (room / 3).max(300));
            room = room.saturating_sub(length(&line));
            lines.push(line);
        }
        let others: Vec<_> = rivals.filter(|it| !it.regions.is_empty()).map(|it| &it.name).collect();
        lines.extend((!others.is_empty()).then(|| format!("Also on the map: {}", names::list(&others, WHOLE))));
    }
    Section::new("The rest of the map", 70, lines)
}
