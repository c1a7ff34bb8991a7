//! Pax Historia's Classic engine. The spy reads its prompts, responses and cache; the hand works its panels.

mod advisor;
mod cache;
mod chart;
mod chats;
mod checkup;
mod create;
mod jump;
mod opening;
mod orders;
mod reply;
mod rooms;
pub mod site;
mod standing;
pub mod state;
mod wiretap;

use std::time::Duration;

use async_trait::async_trait;
use url::Url;
use world::{ChatMessage, World};

use crate::{
    Audience, Consultation, Finding, Game, Jump, Nation, Outcome, Position, Result, Scenario, Setup,
    book::{Book, option},
    hand::Hand,
};

const JUMPS_PER_COLLECTION: u32 = 25;
const SCRIPTS: [&str; 3] =
    [include_str!("../outlines.js"), include_str!("page/reading.js"), include_str!("page/cache.js")];

pub(crate) fn book() -> Book {
    Book::read(include_str!("locators.json"), &SCRIPTS)
}

pub(crate) struct PaxHistoria {
    hand: Hand,
    site: Url,
    game: opening::Loaded,
    witness: cache::Witness,
    last_question: Option<String>,
    awaited: Option<chats::Awaited>,
    jumps: u32,
}

impl PaxHistoria {
    pub fn new(hand: Hand, site: Url) -> Self {
        Self {
            hand,
            site,
            game: Default::default(),
            witness: Default::default(),
            last_question: None,
            awaited: None,
            jumps: 0,
        }
    }
}

#[async_trait]
impl Game for PaxHistoria {
    async fn scenarios(&mut self) -> Result<Vec<Scenario>> {
        self.list_presets().await
    }

    async fn nations(&mut self, scenario: &str) -> Result<Vec<Nation>> {
        self.list_nations(scenario).await
    }

    async fn create(&mut self, setup: &Setup) -> Result<String> {
        let id = self.start_game(setup).await?;
        self.game = opening::Loaded::Starting(id.clone());
        Ok(id)
    }

    async fn open(&mut self, game_id: &str) -> Result<()> {
        self.load(game_id).await
    }

    async fn await_game(&mut self) -> Result<String> {
        self.let_person_choose().await
    }

    async fn position(&mut self) -> Result<Position> {
        Ok(self.standing().await?.position())
    }

    async fn consult(&mut self, question: &str) -> Result<Consultation> {
        self.ask_advisor(question).await
    }

    async fn glance(&mut self) -> Result<Option<World>> {
        self.cached_world().await
    }

    async fn orders(&mut self) -> Result<Vec<String>> {
        self.saved_orders().await
    }

    async fn enter_order(&mut self, text: &str) -> Result<Outcome> {
        self.submit_order(text).await
    }

    async fn send_message(&mut self, to: &[String], text: &str) -> Result<Outcome> {
        self.write_to(to, text).await
    }

    async fn replies(&mut self, patience: Duration) -> Result<Vec<ChatMessage>> {
        self.await_replies(patience).await
    }

    async fn find_message(&mut self, to: &[String], text: &str) -> Result<Option<Vec<ChatMessage>>> {
        self.look_in_room(to, text).await
    }

    async fn prepare_jump(&mut self, length: &str) -> Result<()> {
        self.offer_jump(length).await.map(drop)
    }

    async fn jump(&mut self, length: &str, audience: &dyn Audience) -> Result<Jump> {
        let jump = self.take_jump(length, audience).await?;
        self.jumps += 1;
        if self.jumps.is_multiple_of(JUMPS_PER_COLLECTION) {
            self.hand.tab.collect_garbage();
        }
        Ok(jump)
    }

    async fn examine(&mut self) -> Result<Vec<Finding>> {
        self.check_up().await
    }

    async fn teach(&mut self, control: &str) -> Result<()> {
        self.hand.teach(control).await
    }
}
