//! A game is the inputs it has been given. Each input yields a patch, and a page's copy is the sum of the patches.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::Error;
use crate::rules::board::{Board, NationId};
use crate::rules::scenario::{Quality, Setup};
use crate::rules::week::{self, Twists};
use crate::rules::{accounts, advisor, diplomacy};

/// In thousandths of a dollar, as are the prices.
const FIRST_BALANCE: u64 = 9_999_000;

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Input {
    Order(String),
    Ask(String),
    Say { chat: String, with: Vec<String>, text: String },
    Answer { chat: String, speaker: String },
    Overture,
    Jump { days: u16, twists: Twists },
    Paid { stage: Stage, round: u32 },
    Forbidden(String),
    Rewind(u32),
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "camelCase")]
#[strum(serialize_all = "camelCase")]
pub enum Stage {
    ChatWithAdvisor,
    ChatWithUser,
    NextSpeaker,
    DescriptionToAction,
    Actions,
    EventConsolidator,
    JumpForward,
    AutoJumpForward,
}

impl Stage {
    pub fn is_jump(self) -> bool {
        matches!(self, Self::JumpForward | Self::AutoJumpForward)
    }

    fn price(self, quality: Quality) -> u64 {
        let light = if self.is_jump() || matches!(self, Self::ChatWithAdvisor | Self::ChatWithUser) { 4 } else { 1 };
        match quality {
            Quality::Light => light,
            Quality::Pro => light * 6,
            Quality::Max => light * 20,
        }
    }
}

#[derive(Default)]
struct Chat {
    with: Vec<NationId>,
    last_said: String,
    yet_to_answer: Vec<NationId>,
}

pub struct Game {
    pub setup: Setup,
    pub board: Board,
    pub orders: Vec<String>,
    chats: BTreeMap<String, Chat>,
    balance: u64,
}

/// What an input did: the patch for every open page, and the reply for the one that asked.
#[derive(Default)]
pub struct Outcome {
    pub patch: Value,
    pub reply: Value,
}

impl Game {
    /// The game before its first input, and the patch that draws it.
    pub fn begin(setup: &Setup) -> Result<(Self, Value), Error> {
        let mut board =
            Board::new(setup).ok_or_else(|| Error::UnknownSetup(setup.scenario.clone(), setup.nation.clone()))?;
        let (changes, scenario) = (std::mem::take(&mut board.changes), board.scenario);
        let patch = json!({
            "kind": "begin", "setup": setup, "date": board.date, "changes": changes, "balance": FIRST_BALANCE,
            "wording": scenario.wording, "premise": scenario.description, "accounts": accounts::publish(&board),
        });
        Ok((
            Self { setup: setup.clone(), board, orders: Vec::new(), chats: BTreeMap::new(), balance: FIRST_BALANCE },
            patch,
        ))
    }

    pub fn apply(&mut self, input: &Input) -> Outcome {
        let patch = match input {
            Input::Order(text) => {
                self.orders.push(text.clone());
                json!({"kind": "order", "text": text})
            }
            Input::Ask(question) => {
                let message = advisor::advise(&self.board, question);
                let patch = json!({"kind": "advice", "question": question, "answer": message});
                return Outcome { patch, reply: json!({"message": message, "mapMode": {"legend": []}}) };
            }
            Input::Say { chat, with, text } => {
                let with: Vec<_> = with.iter().filter_map(|name| self.nation(name)).collect();
                self.chats.insert(chat.clone(), Chat { yet_to_answer: with.clone(), with, last_said: text.clone() });
                self.message(chat, self.board.player, text)
            }
            Input::Answer { chat, speaker } => return self.answer(chat, speaker).unwrap_or_default(),
            Input::Overture => diplomacy::overture(&self.board).map_or(Value::Null, |(sender, text)| {
                let chat = format!("overture-{}", self.board.round);
                self.chats.insert(chat.clone(), Chat { with: vec![sender], ..Chat::default() });
                self.message(&chat, sender, &text)
            }),
            Input::Jump { days, twists } => {
                let mut events = week::play(&mut self.board, &std::mem::take(&mut self.orders), *days, *twists);
                let accounts = accounts::publish(&self.board);
                let patch = json!({"kind": "jump", "events": events, "date": self.board.date, "accounts": accounts});
                events.iter_mut().for_each(|event| event.map_changes.append(&mut event.boasts));
                return Outcome { patch, reply: json!({"events": events}) };
            }
            Input::Paid { stage, .. } => {
                self.balance = self.balance.saturating_sub(stage.price(self.setup.quality));
                json!({"kind": "balance", "balance": self.balance})
            }
            Input::Forbidden(_) => Value::Null,
            Input::Rewind(_) => json!({"kind": "reload"}),
        };
        Outcome { patch, reply: Value::Null }
    }

    pub fn next_speaker(&self, chat: &str) -> Option<&str> {
        Some(self.board.name(*self.chats.get(chat)?.yet_to_answer.first()?))
    }

    fn nation(&self, name: &str) -> Option<NationId> {
        self.board.nations.iter().position(|nation| nation.name == name).filter(|&id| id != self.board.player)
    }

    fn answer(&mut self, id: &str, speaker: &str) -> Option<Outcome> {
        let speaker = self.nation(speaker)?;
        let chat = self.chats.get_mut(id)?;
        chat.yet_to_answer.retain(|&nation| nation != speaker);
        let message = diplomacy::answer(&mut self.board, speaker, &chat.last_said);
        let mut patch = self.message(id, speaker, &message);
        patch["accounts"] = accounts::publish(&self.board);
        Some(Outcome { patch, reply: json!({"message": message}) })
    }

    fn message(&self, chat: &str, sender: NationId, text: &str) -> Value {
        let with: Vec<_> = self.chats[chat].with.iter().map(|&nation| self.board.name(nation)).collect();
        json!({"kind": "message", "chat": chat, "with": with, "sender": self.board.name(sender), "text": text})
    }
}
