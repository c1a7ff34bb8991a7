//! Diplomacy: finding or opening the room, writing in it, and hearing the replies.

use std::time::Duration;

use browser::Probe;
use serde::Serialize;
use serde_json::{Value, json};
use tokio::time::Instant;
use world::{ChatMessage, names};

use super::{
    PaxHistoria,
    cache::keys,
    reply::Reply,
    state,
    wiretap::{Heard, Request, Stage, Wiretap},
};
use crate::{
    Error, ErrorKind, Outcome, Result,
    cards::{Card, pick},
    hand::{MOMENT, PATIENCE},
};

const TITLES: [&str; 4] = ["chat with ", "discussion avec ", "discuter avec ", "чат с "];
/// A group has finished when nobody has been preparing a response for this long.
const LULL: Duration = Duration::from_millis(1500);

/// The message whose replies are still to be read.
pub struct Awaited {
    sent: Sent,
    round: Option<u32>,
    tap: Wiretap,
}

#[derive(Serialize)]
struct Sent {
    to: Vec<String>,
    text: String,
}

/// Whether a title such as "Chat with Peru and Chile" names exactly these nations.
fn names_exactly(title: &str, to: &[String]) -> bool {
    let title = names::key(title);
    let Some(listed) = TITLES.iter().find_map(|start| title.strip_prefix(start)) else { return false };
    let mut wanted = Vec::from_iter(keys(to));
    wanted.sort_by_key(|name| std::cmp::Reverse(name.len()));
    let rest = wanted.iter().try_fold(format!(" {listed} "), |rest, name| {
        rest.split_once(&format!(" {name} ")).map(|(before, after)| format!("{before} {after}"))
    });
    rest.is_some_and(|rest| rest.split_whitespace().all(|word| ["and", "et", "и"].contains(&word)))
}

impl PaxHistoria {
    pub(super) async fn write_to(&mut self, to: &[String], text: &str) -> Result<Outcome> {
        self.awaited = None;
        let standing = self.solvent().await?;
        match self.enter_room(to).await {
            Err(error) if error.kind == ErrorKind::BadInput => return Ok(Outcome::Rejected(error)),
            entered => entered?,
        }
        let tap = Wiretap::start(&self.hand, &standing).await?;
        let outcome = match self.post("chats", "message", text).await? {
            Outcome::Unknown(_) if self.hand.sees("sign.credits").await.unwrap_or(false) => {
                Outcome::Unknown(super::standing::no_credits())
            }
            outcome => outcome,
        };
        if !matches!(outcome, Outcome::Rejected(_)) {
            self.awaited = Some(Awaited {
                sent: Sent { to: to.into(), text: text.into() },
                round: standing.position().round,
                tap,
            });
        }
        Ok(outcome)
    }

    async fn enter_room(&self, to: &[String]) -> Result<()> {
        let hand = &self.hand;
        if to.is_empty() {
            return Err(Error::new(
                ErrorKind::BadInput,
                "This message is addressed to nobody. Name at least one nation.",
            ));
        }
        // The cache knows who is in a room whose title does not say, and when two rooms share a title.
        let rooms = self.rooms().await?;
        let is_theirs = |title: &String| {
            let mut known = rooms.iter().filter(|room| room.title == *title).peekable();
            if known.peek().is_some() {
                known.all(|room| keys(&room.with) == keys(to))
            } else {
                names_exactly(title, to)
            }
        };
        let theirs = |card: &Card| {
            card.pieces.iter().find(|piece| piece.contains(char::is_alphabetic)).is_some_and(is_theirs)
                || is_theirs(&card.text)
        };

        hand.close_panels(Some("chats")).await?;
        hand.open_panel("chats").await?;
        if hand.cards("chats.title").await?.iter().any(theirs) {
            return Ok(());
        }
        self.list_rooms().await?;
        match hand.cards("chats.room").await?.into_iter().find(theirs) {
            Some(room) => hand.press(room.target("chats.room")).await?,
            None => self.open_room(to).await?,
        }
        hand.until(Probe::new("inRoom", json!([])), PATIENCE).await?;
        hand.ready("chats.box".into()).await
    }

    /// The way back from a room is unknown, so the surest way comes last.
    async fn list_rooms(&self) -> Result<()> {
        let hand = &self.hand;
        for way_back in ["chats.cancel", "chats.back"] {
            if !hand.sees("chats.new").await? && hand.sees(way_back).await? {
                hand.press(way_back).await?;
                hand.until(Probe::shown("chats.new"), 2 * MOMENT).await?;
            }
        }
        if !hand.sees("chats.new").await? {
            hand.close_panel("chats").await?;
            hand.open_panel("chats").await?;
        }
        if !hand.sees("chats.new").await? && hand.sees("chats.box").await? {
            return Err(hand.why_not("chats.back".into()).await);
        }
        hand.ready("chats.new".into()).await
    }

    async fn open_room(&self, to: &[String]) -> Result<()> {
        const COUNTRIES: &str = "chats.country";
        let hand = &self.hand;
        hand.press("chats.new").await?;
        let mut chosen = std::collections::HashSet::new();
        for nation in to.iter().filter(|nation| chosen.insert(names::key(nation))) {
            hand.fill("chats.search", nation).await?;
            let mut cards = hand.browse(COUNTRIES, MOMENT, |cards| pick(cards, nation).is_some()).await?;
            if pick(&cards, nation).is_none() {
                // Only once the search has narrowed the list can a name that is cut short be trusted.
                cards = hand.cards(COUNTRIES).await?;
            }
            let shortened: Vec<&Card> = cards.iter().filter(|card| card.abbreviates(nation)).collect();
            let Some(card) = pick(&cards, nation).or(shortened.first().copied().filter(|_| shortened.len() == 1))
            else {
                if hand.sees("chats.cancel").await? {
                    hand.press("chats.cancel").await?;
                }
                return Err(Error::new(
                    ErrorKind::BadInput,
                    format!("The game offers no chat with “{nation}”. Use the name that is on the map."),
                ));
            };
            hand.press(card.target(COUNTRIES)).await?;
            hand.answered(MOMENT).await?;
        }
        let counted = |button: &Card| button.text.split(' ').find_map(|word| word.parse::<usize>().ok());
        if hand.cards("chats.start").await?.iter().filter_map(counted).any(|count| count != chosen.len()) {
            return Err(Error::new(
                ErrorKind::Transient,
                "The game selected other countries than those meant, so no chat was opened. Try again.",
            ));
        }
        hand.press("chats.start").await
    }

    pub(super) async fn await_replies(&mut self, patience: Duration) -> Result<Vec<ChatMessage>> {
        let Some(Awaited { sent, round, mut tap }) = self.awaited.take() else { return Ok(Vec::new()) };
        let mut heard = Vec::new();
        let deadline = Instant::now() + patience;
        match tokio::time::timeout_at(deadline, self.listen(&mut tap, &sent, deadline, &mut heard)).await {
            Ok(Err(error)) if error.kind != ErrorKind::Transient && heard.is_empty() => return Err(error),
            _ => {}
        }
        if !heard.is_empty() {
            // The page files a reply a moment after it arrives, and it is the page that knows who spoke.
            self.hand.until(Probe::new("chatCaughtUp", json!([sent, heard.len()])), MOMENT).await?;
        }
        let cached: Vec<ChatMessage> = self.cached("cachedAnswers", json!([sent])).await?.unwrap_or_default();
        let replies = match (cached.len(), heard.len()) {
            (0, 0) => self.shown_replies(&sent).await?,
            (filed, overheard) if filed >= overheard => cached,
            _ => heard,
        };
        Ok(replies.into_iter().map(|reply| ChatMessage { round, ..reply }).collect())
    }

    async fn listen(
        &self,
        tap: &mut Wiretap,
        sent: &Sent,
        deadline: Instant,
        heard: &mut Vec<ChatMessage>,
    ) -> Result<()> {
        let mut announced = None;
        while heard.len() < sent.to.len() {
            let over =
                if heard.is_empty() { Probe::new("chatAnswered", json!([sent])) } else { Probe::gone("chats.waiting") };
            let Heard::Call(mut call) = tap.next(&self.hand, &[over.steady(LULL)], &[], deadline).await? else { break };
            let stage = match call.request.stage {
                Stage::Unknown if state::is_advisor_prompt(&call.request.prompt) => continue,
                Stage::Unknown if call.request.prompt.contains(sent.text.lines().next().unwrap_or_default().trim()) => {
                    Stage::Diplomacy
                }
                stage @ (Stage::Diplomacy | Stage::NextSpeaker) => stage,
                _ => continue,
            };
            let reply =
                tap.reply(&self.hand, &mut call.response, deadline.saturating_duration_since(Instant::now())).await?;
            let named = speaker(&reply, &sent.to);
            match reply
                .message()
                .filter(|text| stage == Stage::Diplomacy && !sent.to.iter().any(|name| names::same(name, text)))
            {
                Some(text) => {
                    let speaker = named.or(announced.take()).or_else(|| addressee(&call.request, &sent.to));
                    heard.push(ChatMessage {
                        round: None,
                        speaker: speaker.unwrap_or_else(|| sent.to.join(", ")),
                        text: text.into(),
                    });
                }
                None => announced = named,
            }
        }
        Ok(())
    }

    /// The markup of a reply is unknown: a line that is a nation's name says who speaks next.
    async fn shown_replies(&self, sent: &Sent) -> Result<Vec<ChatMessage>> {
        let mut speaker = sent.to.join(", ");
        let mut replies = Vec::new();
        for text in self.hand.ask::<Vec<String>>("answers", json!([sent.text])).await? {
            match sent.to.iter().find(|name| names::same(name, &text)) {
                Some(name) => speaker.clone_from(name),
                None => replies.push(ChatMessage { round: None, speaker: speaker.clone(), text }),
            }
        }
        Ok(replies)
    }
}

fn speaker(reply: &Reply, to: &[String]) -> Option<String> {
    let fields = ["senderName", "speaker", "nextSpeaker", "name"]
        .into_iter()
        .filter_map(|field| reply.field(field).and_then(Value::as_str));
    fields.chain(reply.message()).find_map(|said| to.iter().find(|name| names::same(name, said))).cloned()
}

fn addressee(request: &Request, to: &[String]) -> Option<String> {
    to.iter().find(|name| request.country.as_ref().is_some_and(|country| names::same(country, name))).cloned()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_room_is_reused_only_for_exactly_its_nations() {
        let is = |title, to: &[&str]| {
            super::names_exactly(title, &to.iter().map(|name| name.to_string()).collect::<Vec<_>>())
        };
        assert!(is(
            "Chat with Sudan, South Sudan and Trinidad and Tobago",
            &["Trinidad and Tobago", "sudan", "South Sudan"]
        ));
        assert!(!is("Chat with Nigeria", &["Niger"]));
        assert!(!is("Chat with South Sudan", &["Sudan"]));
        assert!(!is("Chat with Peru, Chile", &["Peru"]));
        assert!(!is("Chat with Peru", &["Peru", "Chile"]));
    }
}
