//! Writing to other nations, and hearing their replies.

use std::time::Duration;

use browser::Probe;
use serde_json::{Value, json};
use world::ChatMessage;

use super::{
    OpenHistoria,
    chart::Chart,
    polities::Polities,
    spy::{SAVING, Vigil},
    state,
    stored::{Chat, Message, Role, Save},
};
use crate::{Error, ErrorKind, Outcome, Result, hand::MOMENT, same_order};

const FILES: [&str; 4] = ["game", "world", "events", "chat"];

pub struct Letter {
    pub to: Vec<String>,
    pub text: String,
}

impl Letter {
    /// Newest first.
    fn rooms<'s>(&self, save: &'s Save, chart: &'s Chart) -> impl Iterator<Item = &'s Chat> {
        let who = Polities::of(save, chart);
        let to: Vec<String> = self.to.iter().map(|nation| who.name(nation).into()).collect();
        save.open_chats().filter(move |chat| state::room(&who, chat).is_with(&to))
    }

    fn is(&self, message: &Message) -> bool {
        message.role == Role::User && same_order(&self.text, &message.text)
    }

    fn answers<'s>(&self, save: &'s Save, chart: &'s Chart) -> &'s [Message] {
        let after = |chat: &'s Chat| Some(&chat.messages[chat.messages.iter().rposition(|it| self.is(it))? + 1..]);
        self.rooms(save, chart).find_map(after).unwrap_or_default()
    }
}

/// What tells a chat's card in the list.
fn card(chat: &Chat) -> Value {
    let names: Vec<&str> = chat.countries.iter().map(|country| country.name.as_str()).collect();
    json!({ "names": names.join(", "), "last": chat.messages.last().map_or("", |last| &last.text) })
}

/// A country's tile cuts a long name short. Tiles are in order, so the name itself comes before those that it begins.
fn tile(name: &str) -> String {
    if name.chars().count() > 12 { name.chars().take(11).chain(['…']).collect() } else { name.into() }
}

fn unreachable(nations: &str) -> Error {
    Error::new(ErrorKind::BadInput, format!("The game does not offer a chat with {nations}."))
}

impl OpenHistoria {
    /// The panel reopens wherever it was left.
    pub(super) async fn list_chats(&self) -> Result<()> {
        self.hand.open_panel("chats").await?;
        for way_out in ["chats.cancel", "chats.back"] {
            if self.hand.sees(way_out).await? {
                self.hand.press(way_out).await?;
            }
        }
        self.hand.ready("chats.new".into()).await
    }

    async fn list_rooms(&self, save: &Save) -> Result<()> {
        self.list_chats().await?;
        self.caught_up(Probe::new("roomsListed", json!([save.open_chats().map(card).collect::<Vec<_>>()]))).await
    }

    pub(super) async fn send_letter(&self, letter: &Letter) -> Result<Outcome> {
        let save = self.ours(&FILES).await?;
        self.list_rooms(&save).await?;
        let room = letter.rooms(&save, &self.chart).next().map(card);
        match room {
            Some(room) => self.choose(Probe::new("markRoom", json!([room])), "chats.room").await?,
            None => self.start_chat(letter, &save).await?,
        }
        let copies = |save: &Save| {
            letter.rooms(save, &self.chart).flat_map(|chat| &chat.messages).filter(|it| letter.is(it)).count()
        };
        self.post("chats", &letter.text, &FILES, SAVING, copies).await
    }

    /// The picker is filled once for each load of the page, from the map's first names and those given up to then.
    async fn pick(&self, names: &[&str]) -> Result<bool> {
        for name in names {
            let offered = Probe::new("markSaying", json!(["chats.country", tile(name)]));
            if self.hand.fill("chats.search", name).await? && self.hand.until(offered, 2 * MOMENT).await? {
                return self.hand.press("chosen").await.map(|()| true);
            }
        }
        Ok(false)
    }

    /// Gives the first nation that the picker lacks, and then leaves it closed.
    async fn pick_all<'l>(&self, letter: &'l Letter, who: &Polities<'_>) -> Result<Option<&'l String>> {
        self.hand.press("chats.new").await?;
        self.hand.until(Probe::shown("chats.country"), 5 * MOMENT).await?;
        for nation in &letter.to {
            let names = who.history(nation).into_iter().rev().filter(|name| who.name(name) == who.name(nation));
            if !self.pick(&names.collect::<Vec<_>>()).await? {
                return self.list_chats().await.map(|()| Some(nation));
            }
        }
        Ok(None)
    }

    async fn start_chat(&self, letter: &Letter, save: &Save) -> Result<()> {
        let who = Polities::of(save, &self.chart);
        let mut missing = self.pick_all(letter, &who).await?;
        // A polity that was founded since the page loaded is offered after a reload.
        if missing.is_some_and(|nation| save.world.polity_overrides.contains_key(nation)) {
            self.enter_game(&save.id).await?;
            self.list_rooms(save).await?;
            missing = self.pick_all(letter, &who).await?;
        }
        if let Some(nation) = missing {
            return Err(unreachable(nation));
        }
        self.hand.press("chats.start").await?;
        let started = self.stores(&FILES, SAVING, |save| letter.rooms(&save, &self.chart).next().map(drop)).await?;
        started.ok_or_else(|| unreachable(&letter.to.join(" and ")))
    }

    pub(super) async fn hear_out(&self, letter: &Letter, patience: Duration) -> Result<Vec<ChatMessage>> {
        let vigil = Vigil::of(patience);
        loop {
            let save = self.ours(&FILES).await?;
            let answers = letter.answers(&save, &self.chart);
            if let Some(failure) = answers.iter().find(|answer| answer.role == Role::Error) {
                return Err(self.ai_failure("a message got no reply and no jump was made", &failure.text));
            }
            // In a group, each nation waits to be given the floor.
            if answers.len() < letter.to.len() && self.hand.sees("chats.let_speak").await? {
                self.hand.press("chats.let_speak").await?;
            }
            if answers.len() >= letter.to.len() || !vigil.goes_on(self).await? {
                return Ok(state::said(&save, &Polities::of(&save, &self.chart), answers));
            }
        }
    }
}
