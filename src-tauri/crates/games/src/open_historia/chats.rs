//! Writing to other nations, and hearing their replies.

use std::time::Duration;

use browser::Probe;
use serde_json::{Value, json};
use world::ChatMessage;

use super::{
    OpenHistoria,
    spy::{SAVING, Vigil},
    state,
    stored::{Chat, Message, Role, Save},
};
use crate::{Error, ErrorKind, Outcome, Result, hand::MOMENT, same_order};

const FILES: [&str; 3] = ["game", "world", "chat"];

pub struct Letter {
    pub to: Vec<String>,
    pub text: String,
}

impl Letter {
    /// Newest first.
    fn rooms<'s>(&self, save: &'s Save) -> impl Iterator<Item = &'s Chat> {
        save.open_chats().filter(move |chat| state::room(save, chat).is_with(&self.to))
    }

    fn is(&self, message: &Message) -> bool {
        message.role == Role::User && same_order(&self.text, &message.text)
    }

    fn answers<'s>(&self, save: &'s Save) -> &'s [Message] {
        let after = |chat: &'s Chat| Some(&chat.messages[chat.messages.iter().rposition(|it| self.is(it))? + 1..]);
        self.rooms(save).find_map(after).unwrap_or_default()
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

    pub(super) async fn send_letter(&self, letter: &Letter) -> Result<Outcome> {
        self.list_chats().await?;
        let save = self.ours(&FILES).await?;
        self.caught_up(Probe::new("roomsListed", json!([save.open_chats().map(card).collect::<Vec<_>>()]))).await?;
        let room = letter.rooms(&save).next().map(card);
        match room {
            Some(room) => self.choose(Probe::new("markRoom", json!([room])), "chats.room").await?,
            None => self.start_chat(letter).await?,
        }
        let copies =
            |save: &Save| letter.rooms(save).flat_map(|chat| &chat.messages).filter(|it| letter.is(it)).count();
        self.post("chats", &letter.text, &FILES, SAVING, copies).await
    }

    async fn start_chat(&self, letter: &Letter) -> Result<()> {
        self.hand.press("chats.new").await?;
        for nation in &letter.to {
            let offered = Probe::new("markSaying", json!(["chats.country", tile(nation)]));
            if !(self.hand.fill("chats.search", nation).await? && self.hand.until(offered, 5 * MOMENT).await?) {
                return Err(unreachable(nation));
            }
            self.hand.press("chosen").await?;
        }
        self.hand.press("chats.start").await?;
        let started = self.stores(&FILES, SAVING, |save| letter.rooms(&save).next().map(drop)).await?;
        started.ok_or_else(|| unreachable(&letter.to.join(" and ")))
    }

    pub(super) async fn hear_out(&self, letter: &Letter, patience: Duration) -> Result<Vec<ChatMessage>> {
        let vigil = Vigil::of(patience);
        loop {
            let save = self.ours(&FILES).await?;
            let answers = letter.answers(&save);
            if let Some(failure) = answers.iter().find(|answer| answer.role == Role::Error) {
                return Err(self.ai_failure("a message got no reply and no jump was made", &failure.text));
            }
            // In a group, each nation waits to be given the floor.
            if answers.len() < letter.to.len() && self.hand.sees("chats.let_speak").await? {
                self.hand.press("chats.let_speak").await?;
            }
            if answers.len() >= letter.to.len() || !vigil.goes_on(self).await? {
                return Ok(state::said(&save, answers));
            }
        }
    }
}
