//! The page's own cache of the game, as a second witness. Without it only the extras are lost.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Value, json};
use world::{Chat, ChatMessage, Order, Outlines, Polity, World, names};

use super::{
    PaxHistoria,
    chart::Chart,
    reply::{self, Told},
    standing::{self, Standing},
    state::Accounts,
};
use crate::Result;

#[derive(Default)]
pub struct Witness {
    chart: Chart,
    /// With the id of the game that they were read in.
    outlines: Option<(Option<String>, Outlines)>,
    /// It disagreed with the last prompt about what we own.
    contradicted: bool,
}

impl Witness {
    pub fn reloaded(&mut self) {
        self.chart = Chart::default();
    }
}

#[derive(Deserialize)]
struct Cached {
    nation: String,
    /// The name of each id. Everything else here gives a region by its id.
    regions: BTreeMap<String, String>,
    polities: Vec<Polity>,
    accounts: Option<Accounts>,
    #[serde(default)]
    story: Story,
}

#[derive(Default, Deserialize)]
struct Story {
    rules: String,
    unowned: Vec<String>,
    orders_now: Vec<Action>,
    orders_before: Vec<Action>,
    events: Vec<Told>,
}

#[derive(Deserialize)]
struct Action {
    date: String,
    text: String,
}

/// One round's part of a chat.
#[derive(Deserialize)]
pub struct Room {
    pub title: String,
    pub with: Vec<String>,
    messages: Vec<ChatMessage>,
}

pub fn keys(names: &[String]) -> BTreeSet<String> {
    names.iter().map(|name| names::key(name)).collect()
}

fn merge(rooms: Vec<Room>) -> Vec<Chat> {
    let mut chats = Vec::<Chat>::new();
    let mut places = HashMap::new();
    for Room { with, messages, .. } in rooms.into_iter().filter(|room| !room.messages.is_empty()) {
        let place = *places.entry(keys(&with)).or_insert_with(|| {
            chats.push(Chat { with, messages: Vec::new() });
            chats.len() - 1
        });
        chats[place].messages.extend(messages);
    }
    chats
}

fn ours<'a>(polities: &'a [Polity], nation: &str) -> Option<&'a Polity> {
    polities.iter().find(|polity| names::same(&polity.name, nation))
}

impl PaxHistoria {
    pub(super) async fn cached<T: DeserializeOwned>(&self, question: &'static str, args: Value) -> Result<Option<T>> {
        Ok(serde_json::from_value(self.hand.ask(question, args).await?).ok())
    }

    pub(super) async fn rooms(&self) -> Result<Vec<Room>> {
        Ok(self.cached("cachedRooms", json!([])).await?.unwrap_or_default())
    }

    /// Reads the neighbours and the outlines, unless it has them. The page loads them later than the game.
    async fn survey(&mut self, regions: BTreeMap<String, String>, standing: &Standing) -> Result<Outlines> {
        if self.witness.chart.spellings != regions || !self.witness.chart.has_neighbours() {
            let neighbours = self.cached("cachedNeighbours", json!([])).await?.unwrap_or_default();
            self.witness.chart = Chart::new(regions, neighbours);
        }
        let game = standing.position().game_id;
        if self.witness.outlines.as_ref().is_none_or(|(read_in, _)| *read_in != game) {
            self.witness.outlines = self.cached("cachedOutlines", json!([])).await?.map(|outlines| (game, outlines));
        }
        Ok(self.witness.outlines.as_ref().map(|(_, outlines)| outlines.clone()).unwrap_or_default())
    }

    pub(super) async fn cached_world(&mut self) -> Result<Option<World>> {
        let standing = self.standing().await?;
        self.check_address(&standing.address)?;
        if self.witness.contradicted || standing.current_cache().is_none() {
            return Ok(None);
        }
        let Some(Cached { nation, regions, polities, accounts, story }) =
            self.cached("cachedWorld", json!([true])).await?
        else {
            return Ok(None);
        };
        if ours(&polities, &nation).is_none() || polities.iter().all(|polity| polity.regions.is_empty()) {
            return Ok(None);
        }
        let orders = |actions: Vec<Action>| {
            actions.into_iter().map(|Action { date, text }| Order { date: standing::date(&date), text }).collect()
        };
        let (position, outlines) = (standing.position(), self.survey(regions, &standing).await?);
        let Accounts { figures, relations } = accounts.unwrap_or_default();
        Ok(Some(World {
            nation: Some(nation),
            round: position.round,
            date: position.date,
            map: Some(self.witness.chart.map(polities, &story.unowned)),
            rules: story.rules,
            orders_now: orders(story.orders_now),
            orders_before: orders(story.orders_before),
            events: reply::visible(story.events),
            chats: merge(self.rooms().await?),
            figures,
            relations,
            outlines,
            ..World::default()
        }))
    }

    /// Adds what the prompt lacks to the world that was read from it, or stands in for a prompt that could not be read.
    pub(super) async fn corroborate(&mut self, world: &mut World, standing: &Standing) -> Result<()> {
        if standing.cached.is_none() {
            return Ok(());
        }
        let (Some(map), Some(nation)) = (&mut world.map, &world.nation) else {
            if let Some(cached) = self.cached_world().await? {
                *world = World { round: world.round, ..cached };
            }
            return Ok(());
        };
        if let Some(cached) = self.cached::<Cached>("cachedWorld", json!([false])).await? {
            world.outlines = self.survey(cached.regions, standing).await?;
            let chart = &self.witness.chart;
            *map = chart.complete(std::mem::take(map), &cached.polities);
            let owned = ours(&cached.polities, nation).map(|polity| keys(&chart.named(&polity.regions)));
            self.witness.contradicted = owned != ours(&map.polities, nation).map(|polity| keys(&polity.regions));
        }
        world.chats = merge(self.rooms().await?);
        if !world.chats.is_empty() {
            world.diplomacy.clear();
        }
        Ok(())
    }
}
