//! From the game's stored files to a world, and a world as text.

use std::collections::{BTreeMap, HashMap};

use world::{Chat, ChatMessage, Event, Map, Order, Polity, Summary, Unit, World, names};

use super::stored::{self, Realm, Region, Role, Save, date};

/// The `source` of a jump or an event that the game made from a template because its AI failed.
pub const CANNED: &str = "fallback";

/// Without the neighbours, which never change and would be most of the text.
pub fn write(world: &World) -> String {
    let mut world = world.clone();
    world.map.iter_mut().for_each(|map| map.neighbours = Default::default());
    serde_json::to_string(&world).unwrap_or_default()
}

pub fn read(text: &str) -> World {
    let world = serde_json::from_str(text).ok().filter(|world| *world != World::default());
    world.unwrap_or_else(|| World { unparsed: Some(text.into()), ..World::default() })
}

pub fn world(save: &Save, regions: &[Region]) -> World {
    let realm = &save.world;
    let today = date(&save.game.game_date);
    let orders_before = realm.simulation_history.iter().rev().flat_map(|jump| {
        jump.planned_actions.iter().map(|action| Order { date: date(&jump.from_date), text: action.text.clone() })
    });
    let summary = |it: &stored::Digest| Summary { period: format!("to {}", it.through_date), text: it.summary.clone() };
    let mut world = World {
        nation: Some(realm.name(&save.game.country).to_owned()).filter(|nation| !nation.is_empty()),
        round: Some(save.round()),
        date: today,
        map: map(save, regions),
        rules: format!("{}\n\n{}", realm.starting_timeline_text, realm.simulation_rules).trim().into(),
        orders_now: save.planned().into_iter().map(|text| Order { date: today, text }).collect(),
        orders_before: orders_before.collect(),
        summaries: realm.consolidated_history.iter().map(summary).collect(),
        events: save.events.iter().map(event).collect(),
        chats: chats(save),
        ..World::default()
    };
    world.forget_distant_past();
    world
}

pub fn event(event: &stored::Event) -> Event {
    let description = match event.source.as_str() {
        CANNED => "Filler written while the game's AI was down. No order was carried out by it.",
        _ => &event.description,
    };
    Event { date: date(&event.date), title: event.title.clone(), description: description.into() }
}

/// A name for each region's id that no other region has, and that does not change with its owner.
fn region_names(regions: &[Region]) -> HashMap<&str, String> {
    let is_named = |region: &&Region| !matches!(region.name.trim(), "" | "?" | "NA");
    let named: Vec<&Region> = regions.iter().filter(is_named).collect();
    let mut labels: Vec<String> = named.iter().map(|region| region.name.trim().into()).collect();
    let qualifiers: [fn(&Region) -> &str; 2] = [|region| &region.country, |region| &region.id];
    for qualifier in qualifiers {
        let mut uses: HashMap<String, u32> = HashMap::new();
        labels.iter().for_each(|label| *uses.entry(names::key(label)).or_default() += 1);
        for (label, region) in labels.iter_mut().zip(&named) {
            if uses[&names::key(label)] > 1 && !qualifier(region).is_empty() {
                *label = format!("{} ({})", region.name.trim(), qualifier(region));
            }
        }
    }
    named.iter().map(|region| region.id.as_str()).zip(labels).collect()
}

fn polity<'p>(polities: &'p mut BTreeMap<String, Polity>, realm: &Realm, code: &str) -> &'p mut Polity {
    let name = realm.name(code);
    polities.entry(names::key(name)).or_insert_with(|| Polity { name: name.into(), ..Polity::default() })
}

fn map(save: &Save, regions: &[Region]) -> Option<Map> {
    let realm = &save.world;
    let labels = region_names(regions);
    let label = |id: &str| labels.get(id).cloned().unwrap_or_else(|| id.into());
    let at_first = regions.iter().map(|region| (&region.id, &region.owner));
    let owners: BTreeMap<_, _> = at_first.chain(&realm.region_ownership_overrides).collect();
    if owners.is_empty() {
        return None;
    }

    let (mut polities, mut unowned) = (BTreeMap::new(), Vec::new());
    for (id, owner) in owners {
        match owner.trim() {
            "" => unowned.push(label(id)),
            owner => polity(&mut polities, realm, owner).regions.push(label(id)),
        }
    }
    for unit in &realm.units {
        let place = Some(label(&unit.region_id)).filter(|region| !region.is_empty());
        polity(&mut polities, realm, &unit.owner_code).units.push(Unit {
            name: unit.name.clone(),
            region: place.unwrap_or_else(|| format!("latitude {:.1}, longitude {:.1}", unit.lat, unit.lng)),
            description: format!("{}, strength {}", unit.r#type, unit.strength),
        });
    }
    // A nation may be played without any land.
    if !save.game.country.is_empty() {
        polity(&mut polities, realm, &save.game.country);
    }
    for (code, renamed) in &realm.polity_overrides {
        if let Some(polity) = polities.get_mut(&names::key(realm.name(code))) {
            let others = [code].into_iter().chain(&renamed.aliases).filter(|alias| **alias != polity.name);
            polity.aliases.extend(others.cloned());
        }
    }
    let around = |region: &Region| region.touches.iter().filter_map(|&at| Some(label(&regions.get(at)?.id))).collect();
    let bordered = regions.iter().filter(|region| !region.touches.is_empty());
    let neighbours = world::Neighbours::new(bordered.map(|region| (label(&region.id), around(region))).collect());
    Some(Map { polities: polities.into_values().collect(), unowned, neighbours })
}

/// A chat with its other participants, by their present names, and nothing said yet.
pub fn room(save: &Save, chat: &stored::Chat) -> Chat {
    let us = save.world.name(&save.game.country);
    let all = chat.countries.iter().map(|country| save.world.name(&country.name));
    Chat { with: all.filter(|name| !names::same(name, us)).map(String::from).collect(), messages: Vec::new() }
}

/// The game opens a new chat each time that a nation writes first, so those with the same nations are joined.
fn chats(save: &Save) -> Vec<Chat> {
    let mut chats: Vec<Chat> = Vec::new();
    for stored in save.chat.iter().rev() {
        let mut chat = room(save, stored);
        if let Some(earlier) = chats.iter().position(|earlier| earlier.is_with(&chat.with)) {
            chat = chats.remove(earlier);
        }
        chat.messages.extend(said(save, &stored.messages));
        chats.push(chat);
    }
    chats.retain(|chat| !chat.with.is_empty() && !chat.messages.is_empty());
    chats
}

pub fn said(save: &Save, messages: &[stored::Message]) -> Vec<ChatMessage> {
    let past = save.world.simulation_history.iter().rev().map(|jump| (&jump.from_date, jump.round.saturating_sub(1)));
    let rounds: std::collections::HashMap<_, _> = past.chain([(&save.game.game_date, save.round())]).collect();
    let spoken = messages.iter().filter(|message| message.role != Role::Error).map(|message| {
        let speaker = if message.role == Role::User { &save.game.country } else { &message.speaker };
        ChatMessage {
            round: rounds.get(&message.time).copied(),
            speaker: save.world.name(speaker).into(),
            text: message.text.clone(),
        }
    });
    spoken.collect()
}
