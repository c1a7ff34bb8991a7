//! Who owns what, and where each unit stands.
//!
//! A change to a polity that does not repeat its name, such as one of reputation, makes the game store that polity's
//! land and units under the owner "". At the next jump it forgets them, and each region returns to its first owner.

use std::collections::{BTreeMap, HashMap};

use world::{Map, Polity, Unit, names};

use super::{
    chart::Chart,
    polities::Polities,
    stored::{self, Save},
};

/// The stored name of each region's owner, or "" for nobody.
fn owners<'s>(save: &'s Save, chart: &'s Chart) -> BTreeMap<&'s str, &'s str> {
    let mut owners: BTreeMap<_, _> = chart.first_owners.iter().map(|(id, owner)| (&**id, &**owner)).collect();
    let transfers = save.events.iter().flat_map(|event| &event.impacts.region_transfers);
    let conquerors: HashMap<_, _> = transfers.map(|it| (&it.region_id, it.to_code.as_str())).collect();
    for (id, owner) in &save.world.region_ownership_overrides {
        let entry = owners.entry(id).or_default();
        *entry = Some(owner.trim()).filter(|owner| !owner.is_empty()).or(conquerors.get(id).copied()).unwrap_or(entry);
    }
    owners
}

fn unit_owner<'s>(save: &'s Save, unit: &'s stored::Unit) -> Option<&'s str> {
    let raised = save.events.iter().rev().flat_map(|event| &event.impacts.unit_ops).map(|op| &op.unit);
    let records = [unit].into_iter().chain(raised.filter(|raised| raised.name == unit.name));
    records.map(|record| record.owner_code.trim()).find(|owner| !owner.is_empty())
}

/// The game draws a unit by its coordinates. Its region is optional, and a move leaves the old one in place.
fn post(unit: &stored::Unit, chart: &Chart) -> String {
    let is_stale = unit.status == "moving" && chart.outlines.contains_key(&unit.region_id);
    let named = Some(unit.region_id.as_str()).filter(|id| !id.is_empty() && !is_stale);
    let region = chart.locate([unit.lng, unit.lat]).or(named);
    region.map_or_else(|| format!("latitude {:.1}, longitude {:.1}", unit.lat, unit.lng), |id| chart.name(id))
}

fn entry<'p>(polities: &'p mut BTreeMap<String, Polity>, name: &str) -> &'p mut Polity {
    polities.entry(names::key(name)).or_insert_with(|| Polity { name: name.into(), ..Polity::default() })
}

pub fn map(save: &Save, chart: &Chart, who: &Polities) -> Option<Map> {
    let (realm, owners) = (&save.world, owners(save, chart));
    if owners.is_empty() {
        return None;
    }
    let (mut polities, mut unowned) = (BTreeMap::new(), Vec::new());
    for (id, owner) in owners {
        match owner {
            "" => unowned.push(chart.name(id)),
            owner => entry(&mut polities, who.name(owner)).regions.push(chart.name(id)),
        }
    }
    for (unit, owner) in realm.units.iter().filter_map(|unit| Some((unit, unit_owner(save, unit)?))) {
        entry(&mut polities, who.name(owner)).units.push(Unit {
            name: unit.name.clone(),
            region: post(unit, chart),
            description: format!("{}, strength {}", unit.r#type, unit.strength),
        });
    }
    // A nation may be played without any land.
    if !who.us().is_empty() {
        entry(&mut polities, who.us());
    }
    for (code, described) in &realm.polity_overrides {
        if let Some(polity) = polities.get_mut(&names::key(who.name(code))) {
            polity.aliases.extend([code].into_iter().chain(&described.aliases).cloned());
        }
    }
    for Polity { id, name, aliases, .. } in polities.values_mut() {
        let history = who.history(name);
        *id = history.first().filter(|first| *first != name).map(|first| first.to_string());
        aliases.extend(history.into_iter().map(String::from));
        aliases.retain(|alias| alias != name);
        aliases.sort();
        aliases.dedup();
    }
    Some(Map { polities: polities.into_values().collect(), unowned, ..chart.blank.clone() })
}

/// What we stand to lose because the game has stored it under no name.
pub fn damage(save: &Save, chart: &Chart, who: &Polities) -> Option<String> {
    let owners = owners(save, chart);
    let nameless = save.world.region_ownership_overrides.iter().filter(|(_, owner)| owner.trim().is_empty());
    let was_ours = |id: &str| chart.first_owners.get(id).is_some_and(|first| who.is_us(first));
    let conquests = nameless.filter(|(id, _)| who.is_us(owners[id.as_str()]) && !was_ours(id));
    let units = save.world.units.iter().filter(|unit| unit.owner_code.trim().is_empty());
    let units = units.filter(|unit| unit_owner(save, unit).is_some_and(|owner| who.is_us(owner)));
    let at_risk: Vec<_> = conquests.map(|(id, _)| chart.name(id)).chain(units.map(|unit| unit.name.clone())).collect();
    (!at_risk.is_empty()).then(|| {
        format!(
            "A fault in Open Historia stored land or units of ours under no name. We keep our first regions, but at the \
             next jump the game will take away {}. Its timeline can undo the last jump.",
            names::list(&at_risk, 200)
        )
    })
}
