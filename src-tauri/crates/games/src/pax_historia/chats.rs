//! Diplomacy: writing in a room, and hearing the replies.

use std::time::Duration;

use browser::{
    Probe,
    clock::{self, Instant},
};
use serde::Serialize;
use serde_json::{Value, json};
use world::{ChatMessage, names};

use super::{
    PaxHistoria,
    reply::Reply,
    state,
    wiretap::{Heard, Request, Stage, Wiretap},
};
use crate::{ErrorKind, Outcome, Result, hand::MOMENT};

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

impl PaxHistoria {
    pub(super) async fn write_to(&mut self, to: &[String], text: &str) -> Result<Outcome> {
        self.awaited = None;
        let position = self.solvent().await?.position();
        let mut entered = self.enter_room(to).await;
        // With no way back from another room, a fresh page starts at the list.
        if let (Err(error), Some(id)) = (&entered, &position.game_id)
            && error.kind == ErrorKind::Teach("chats.back".into())
        {
            self.load(id).await?;
            entered = self.enter_room(to).await;
        }
        match entered {
            Err(error) if error.kind == ErrorKind::BadInput => return Ok(Outcome::Rejected(error)),
            entered => entered?,
        }
        let tap = Wiretap::start(&self.hand, &self.standing().await?).await?;
        let outcome = match self.post("chats", "message", text).await? {
            Outcome::Unknown(_) if self.hand.sees("sign.credits").await.unwrap_or(false) => {
                Outcome::Unknown(super::standing::no_credits())
            }
            outcome => outcome,
        };
        if !matches!(outcome, Outcome::Rejected(_)) {
            self.awaited =
                Some(Awaited { sent: Sent { to: to.into(), text: text.into() }, round: position.round, tap });
        }
        Ok(outcome)
    }

    pub(super) async fn await_replies(&mut self, patience: Duration) -> Result<Vec<ChatMessage>> {
        let Some(Awaited { sent, round, mut tap }) = self.awaited.take() else { return Ok(Vec::new()) };
        let mut heard = Vec::new();
        let deadline = Instant::now() + patience;
        match clock::timeout(patience, self.listen(&mut tap, &sent, deadline, &mut heard)).await {
            Some(Err(error)) if error.kind != ErrorKind::Transient && heard.is_empty() => return Err(error),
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

    pub(super) async fn look_in_room(&self, to: &[String], text: &str) -> Result<Option<Vec<ChatMessage>>> {
        if !self.find_room(to).await? || !self.hand.until(Probe::new("said", json!([text])), 2 * MOMENT).await? {
            return Ok(None);
        }
        self.shown_replies(&Sent { to: to.into(), text: text.into() }).await.map(Some)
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
            let reply = tap.reply(&self.hand, &mut call.response, deadline.left()).await?;
            let named = speaker(&reply, &sent.to);
            match reply.message().filter(|text| {
                stage == Stage::Diplomacy
                    && text.contains(char::is_alphanumeric)
                    && !sent.to.iter().any(|name| names::same(name, text))
            }) {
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
