//! One observation of a game, in the same shape whichever game or source it came from.

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};

use crate::{Date, Outlines, names};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct World {
    /// The player's polity, as the game spells it now.
    pub nation: Option<String>,
    pub round: Option<u32>,
    pub date: Option<Date>,
    /// `None` when the state could not be parsed. Then nobody is known to own anything.
    pub map: Option<Map>,
    /// The state as text, for the Brain to read when there is no map.
    pub unparsed: Option<String>,
    /// The scenario's own lore and rules.
    pub rules: String,
    /// What the scenario adds to the game's state in forms of its own, each part with its heading. Data, never orders.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub sections: Vec<String>,
    /// Orders that the game has saved for this round.
    pub orders_now: Vec<Order>,
    /// This and the lists below run oldest first.
    pub orders_before: Vec<Order>,
    pub summaries: Vec<Summary>,
    pub events: Vec<Event>,
    pub chats: Vec<Chat>,
    /// Recent diplomacy as the game worded it, where it could not be read into `chats`.
    pub diplomacy: String,
    /// What the game publishes about our nation as numbers.
    pub figures: Vec<Figure>,
    /// The figures that it gives in words from which no number can be taken safely, each as a sentence.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub figures_in_words: Vec<String>,
    /// Our wars and treaties. `None` when the game does not publish them as data.
    pub relations: Option<Vec<Relation>>,
    /// Harm that the game did to its own state in the last jump, in sentences for the ruler.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub damage: Vec<String>,
    /// Only in a world that comes straight from a game. The campaign's folder keeps them, once.
    #[serde(skip)]
    pub outlines: Outlines,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, specta::Type)]
pub struct Figure {
    /// In plain lower-case words, and the same in every round: `growth`, `forts in Crete`.
    pub name: String,
    pub value: f64,
    /// As it is written after the value, such as `%` or `% of GDP`. Empty for a count or a score.
    pub unit: String,
}

impl Figure {
    /// Any value of this figure, as people write it: `3.2%`, `198 billion $`.
    pub fn written(&self, value: f64) -> String {
        let scale = [(1e12, "trillion"), (1e9, "billion"), (1e6, "million")].into_iter().find(|it| value.abs() >= it.0);
        match scale {
            Some((size, word)) => format!("{} {word} {}", value / size, self.unit).trim_end().into(),
            None => format!("{value}{}", self.unit),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, specta::Type)]
pub struct Relation {
    pub tie: Tie,
    pub with: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum Tie {
    Alliance,
    Trade,
    /// Ours, against them.
    Embargo,
    War,
}

impl World {
    /// The latest event with this title, unless it happened before `since`.
    pub fn event(&self, title: &str, since: Option<Date>) -> Option<&Event> {
        let wanted = names::key(title);
        let event = self.events.iter().rfind(|event| names::key(&event.title) == wanted)?;
        event.date.zip(since).is_none_or(|(date, since)| date >= since).then_some(event)
    }

    /// Drops history older than any briefing could hold, so that what is stored for a turn does not grow with the game.
    pub fn forget_distant_past(&mut self) {
        fn keep_last<T>(items: &mut Vec<T>, count: usize) {
            items.drain(..items.len().saturating_sub(count));
        }
        keep_last(&mut self.orders_before, 100);
        keep_last(&mut self.events, 120);
        keep_last(&mut self.summaries, 8);
        self.chats.iter_mut().for_each(|chat| keep_last(&mut chat.messages, 20));
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Map {
    /// Every polity, the player's included, with the fullest lists that the game gave for it.
    pub polities: Vec<Polity>,
    pub unowned: Vec<String>,
    /// Empty when the game did not say.
    pub neighbours: Neighbours,
    /// The game's id for each region, by name. Empty when it gives none.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub region_ids: Arc<BTreeMap<String, String>>,
    /// What the game calls each region that gained a suffix because it shares that name.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub namesakes: BTreeMap<String, String>,
}

impl Map {
    /// The game's id for a region that is spelt as this map spells it, or else that name.
    pub fn region_id<'m>(&'m self, name: &'m str) -> &'m str {
        self.region_ids.get(name).map_or(name, String::as_str)
    }

    /// A region's name without the suffix that tells it from its namesakes.
    pub fn spelling<'m>(&'m self, name: &'m str) -> &'m str {
        self.namesakes.get(name).map_or(name, String::as_str)
    }
}

/// Each region's neighbours, by name. Shared, because it is most of a large map and never changes.
pub type Neighbours = Arc<BTreeMap<String, Vec<String>>>;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Polity {
    /// Only where it is not the name. Read it through `id()`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    pub name: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub aliases: Vec<String>,
    pub regions: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub units: Vec<Unit>,
}

impl Polity {
    /// The same through every rename: as a rule, the name under which it was first seen.
    pub fn id(&self) -> &str {
        self.id.as_deref().unwrap_or(&self.name)
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Unit {
    pub name: String,
    pub region: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub description: String,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Order {
    pub date: Option<Date>,
    pub text: String,
}

/// Part of the game's story. It proves nothing about the map.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, specta::Type)]
pub struct Event {
    pub date: Option<Date>,
    pub title: String,
    pub description: String,
}

/// The game's own digest of older events.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub period: String,
    pub text: String,
}

/// All that was said with one set of nations, over every round.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, specta::Type)]
pub struct Chat {
    /// The other participants.
    pub with: Vec<String>,
    pub messages: Vec<ChatMessage>,
}

impl Chat {
    /// Whether its participants are exactly `nations`, in any order.
    pub fn is_with(&self, nations: &[String]) -> bool {
        self.with.len() == nations.len() && nations.iter().all(|it| self.with.iter().any(|with| names::same(with, it)))
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, specta::Type)]
pub struct ChatMessage {
    pub round: Option<u32>,
    pub speaker: String,
    pub text: String,
}
