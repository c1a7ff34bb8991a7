//! The shapes in which the game stores its state. Models and scenario authors write much of it, so an entry of
//! another shape is skipped and does not spoil the rest.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, de::DeserializeOwned};
use serde_json::Value;
use world::{Date, Outline};

/// A new game has `{}` where it will later have a list.
fn list<'de, D: Deserializer<'de>, T: DeserializeOwned>(stored: D) -> Result<Vec<T>, D::Error> {
    let Value::Array(entries) = Value::deserialize(stored)? else { return Ok(Vec::new()) };
    Ok(entries.into_iter().filter_map(|entry| T::deserialize(entry).ok()).collect())
}

pub fn date(text: &str) -> Option<Date> {
    text.strip_prefix('-').map_or_else(|| text.parse(), |year| format!("{year} BC").parse()).ok()
}

/// The active game. Only the files that were asked for are filled in.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Save {
    pub id: String,
    pub game: Clock,
    pub world: Realm,
    #[serde(deserialize_with = "list")]
    pub events: Vec<Event>,
    #[serde(deserialize_with = "list")]
    pub actions: Vec<Action>,
    /// Newest first.
    #[serde(deserialize_with = "list")]
    pub chat: Vec<Chat>,
    #[serde(deserialize_with = "list")]
    pub advisor: Vec<Message>,
}

impl Save {
    pub fn round(&self) -> u32 {
        self.game.round.unwrap_or(1)
    }

    pub fn planned(&self) -> Vec<String> {
        self.actions.iter().filter(|action| action.status == "planned").map(|action| action.text.clone()).collect()
    }

    /// Those that were given this round. The game's AI may leave a jump's orders planned.
    pub fn newly_planned(&self) -> impl Iterator<Item = &Action> {
        let carried = self.last_jump().map_or(&[][..], |jump| &jump.planned_actions);
        let is_new = |action: &&Action| carried.iter().all(|it| (&it.id, &it.text) != (&action.id, &action.text));
        self.actions.iter().filter(|action| action.status == "planned").filter(is_new)
    }

    /// Oldest first.
    pub fn polity_changes(&self) -> impl DoubleEndedIterator<Item = &PolityChange> {
        self.events.iter().flat_map(|event| &event.impacts.polity_changes)
    }

    /// Those that the chats panel lists.
    pub fn open_chats(&self) -> impl Iterator<Item = &Chat> {
        self.chat.iter().filter(|chat| chat.status != "closed" && !chat.countries.is_empty())
    }

    /// The record of the jump that led to the stored round.
    pub fn last_jump(&self) -> Option<&Jump> {
        self.world.simulation_history.first().filter(|jump| jump.round == self.round())
    }
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Clock {
    pub country: String,
    pub game_date: String,
    round: Option<u32>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Realm {
    pub region_ownership_overrides: BTreeMap<String, String>,
    pub polity_overrides: BTreeMap<String, Polity>,
    #[serde(deserialize_with = "list")]
    pub owner_codes: Vec<String>,
    #[serde(deserialize_with = "list")]
    pub units: Vec<Unit>,
    /// Newest first.
    #[serde(deserialize_with = "list")]
    pub simulation_history: Vec<Jump>,
    #[serde(deserialize_with = "list")]
    pub consolidated_history: Vec<Digest>,
    pub country_stats: BTreeMap<String, Value>,
    pub international_reputation: BTreeMap<String, Value>,
    pub simulation_rules: String,
    pub starting_timeline_text: String,
}

impl Realm {
    /// An older scenario stores a polity under a code, and its name apart.
    pub fn name<'a>(&'a self, code: &'a str) -> &'a str {
        self.polity_overrides.get(code).map(|polity| polity.name.trim()).filter(|name| !name.is_empty()).unwrap_or(code)
    }
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Polity {
    name: String,
    #[serde(deserialize_with = "list")]
    pub aliases: Vec<String>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Unit {
    pub name: String,
    pub r#type: String,
    pub owner_code: String,
    pub region_id: String,
    pub strength: f64,
    pub status: String,
    pub lat: f32,
    pub lng: f32,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Jump {
    /// The round that it led to.
    pub round: u32,
    pub from_date: String,
    #[serde(deserialize_with = "list")]
    pub event_ids: Vec<String>,
    #[serde(deserialize_with = "list")]
    pub planned_actions: Vec<Action>,
    pub source: String,
    pub fallback_reason: String,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Digest {
    pub summary: String,
    pub through_date: String,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Event {
    pub id: String,
    pub date: String,
    pub title: String,
    pub description: String,
    pub source: String,
    pub impacts: Impacts,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Impacts {
    #[serde(deserialize_with = "list")]
    pub polity_changes: Vec<PolityChange>,
    #[serde(deserialize_with = "list")]
    pub region_transfers: Vec<Transfer>,
    /// Only those that raise a unit.
    #[serde(deserialize_with = "list")]
    pub unit_ops: Vec<Muster>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct PolityChange {
    /// The name by which the game's AI knew the polity.
    pub code: String,
    /// Empty when it stays.
    pub name: String,
    pub reputation: Option<f64>,
    pub stats: Value,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Transfer {
    pub region_id: String,
    pub to_code: String,
}

#[derive(Debug, Deserialize)]
pub struct Muster {
    pub unit: Unit,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Action {
    id: String,
    pub text: String,
    status: String,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Chat {
    #[serde(deserialize_with = "list")]
    pub countries: Vec<Country>,
    #[serde(deserialize_with = "list")]
    pub messages: Vec<Message>,
    status: String,
}

#[derive(Debug, Deserialize)]
pub struct Country {
    pub name: String,
}

#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Message {
    pub role: Role,
    pub speaker: String,
    pub text: String,
    /// The game's date.
    pub time: String,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    User,
    /// What the game's AI provider said in place of an answer.
    Error,
    #[default]
    #[serde(other)]
    Other,
}

/// One region of the scenario's map.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Region {
    pub id: String,
    pub name: String,
    /// Where it lies today, whoever owns it.
    pub country: String,
    /// At the scenario's start.
    pub owner: String,
    /// By their place in the list of regions.
    pub touches: Vec<usize>,
    pub outline: Outline,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Library {
    pub active_game_id: String,
    #[serde(deserialize_with = "list")]
    pub games: Vec<Listing>,
    #[serde(deserialize_with = "list")]
    pub scenarios: Vec<Listing>,
    pub country_names: BTreeMap<String, String>,
}

/// A game or a scenario.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Listing {
    pub id: String,
    pub name: String,
    pub description: String,
    pub scenario_id: String,
    pub last_played_at: String,
    pub play_count: u32,
    pub game_count: u32,
    pub country_name_overrides: BTreeMap<String, String>,
}
