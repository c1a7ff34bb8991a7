//! From the game's stored files to a world, and a world as text.

use world::{Chat, ChatMessage, Event, Map, Order, Summary, World};

use super::{
    chart::Chart,
    figures, land,
    polities::Polities,
    stored::{self, Role, Save, date},
};

/// The `source` of a jump or an event that the game made from a template because its AI failed.
pub const CANNED: &str = "fallback";

/// Without the neighbours and the ids, which never change and would be most of the text.
pub fn write(world: &World) -> String {
    let mut world = world.clone();
    world.map = world.map.map(|Map { polities, unowned, .. }| Map { polities, unowned, ..Map::default() });
    serde_json::to_string(&world).unwrap_or_default()
}

pub fn read(text: &str) -> World {
    let world = serde_json::from_str(text).ok().filter(|world| *world != World::default());
    world.unwrap_or_else(|| World { unparsed: Some(text.into()), ..World::default() })
}

pub fn world(save: &Save, chart: &Chart) -> World {
    let (realm, who) = (&save.world, Polities::of(save, chart));
    let today = date(&save.game.game_date);
    let orders_before = realm.simulation_history.iter().rev().flat_map(|jump| {
        jump.planned_actions.iter().map(|action| Order { date: date(&jump.from_date), text: action.text.clone() })
    });
    let summary = |it: &stored::Digest| Summary { period: format!("to {}", it.through_date), text: it.summary.clone() };
    let (figures, figures_in_words) = figures::ours(save, &who);
    let mut world = World {
        nation: Some(who.us().to_owned()).filter(|nation| !nation.is_empty()),
        round: Some(save.round()),
        date: today,
        map: land::map(save, chart, &who),
        rules: format!("{}\n\n{}", realm.starting_timeline_text, realm.simulation_rules).trim().into(),
        orders_now: save.newly_planned().map(|action| Order { date: today, text: action.text.clone() }).collect(),
        orders_before: orders_before.collect(),
        summaries: realm.consolidated_history.iter().map(summary).collect(),
        events: save.events.iter().map(event).collect(),
        chats: chats(save, &who),
        figures,
        figures_in_words,
        damage: land::damage(save, chart, &who).into_iter().collect(),
        outlines: chart.outlines.clone(),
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

/// A chat with its other participants, by their present names, and nothing said yet.
pub fn room(who: &Polities, chat: &stored::Chat) -> Chat {
    let others = chat.countries.iter().filter(|country| !who.is_us(&country.name));
    Chat { with: others.map(|country| who.name(&country.name).into()).collect(), messages: Vec::new() }
}

/// The game opens a new chat each time that a nation writes first, so those with the same nations are joined.
fn chats(save: &Save, who: &Polities) -> Vec<Chat> {
    let mut chats: Vec<Chat> = Vec::new();
    for stored in save.chat.iter().rev() {
        let mut chat = room(who, stored);
        if let Some(earlier) = chats.iter().position(|earlier| earlier.is_with(&chat.with)) {
            chat = chats.remove(earlier);
        }
        chat.messages.extend(said(save, who, &stored.messages));
        chats.push(chat);
    }
    chats.retain(|chat| !chat.with.is_empty() && !chat.messages.is_empty());
    chats
}

pub fn said(save: &Save, who: &Polities, messages: &[stored::Message]) -> Vec<ChatMessage> {
    let past = save.world.simulation_history.iter().rev().map(|jump| (&jump.from_date, jump.round.saturating_sub(1)));
    let rounds: std::collections::HashMap<_, _> = past.chain([(&save.game.game_date, save.round())]).collect();
    let spoken = messages.iter().filter(|message| message.role != Role::Error).map(|message| {
        let speaker = if message.role == Role::User { &save.game.country } else { &message.speaker };
        ChatMessage {
            round: rounds.get(&message.time).copied(),
            speaker: who.name(speaker).into(),
            text: message.text.clone(),
        }
    });
    spoken.collect()
}
