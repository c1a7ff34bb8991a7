//! Open Historia. The spy reads its stored JSON and never its requests, which carry the player's key. The hand works
//! its panels, and each step is confirmed from what was stored.

mod amount;
mod chart;
mod chats;
mod checkup;
mod figures;
mod jump;
mod land;
mod menus;
mod polities;
mod posting;
pub mod site;
mod spy;
pub mod state;
mod stored;
#[cfg(test)]
mod tests;

use std::time::Duration;

use async_trait::async_trait;
use url::Url;
use world::{ChatMessage, World};

use crate::{
    Audience, Consultation, Finding, Game, Jump, Nation, Outcome, Position, Result, Scenario, Setup, book::Book,
    hand::Hand,
};

const SCRIPTS: [&str; 3] =
    [include_str!("../outlines.js"), include_str!("page/store.js"), include_str!("page/reading.js")];

pub(crate) fn book() -> Book {
    Book::read(include_str!("locators.json"), &SCRIPTS)
}

pub(crate) struct OpenHistoria {
    hand: Hand,
    site: Url,
    /// The game that was opened, and its scenario's map.
    id: Option<String>,
    chart: chart::Chart,
    last_letter: Option<chats::Letter>,
}

impl OpenHistoria {
    pub fn new(hand: Hand, site: Url) -> Self {
        Self { hand, site, id: None, chart: Default::default(), last_letter: None }
    }
}

#[async_trait]
impl Game for OpenHistoria {
    async fn scenarios(&mut self) -> Result<Vec<Scenario>> {
        let listed = self.show_menu().await?.scenarios.into_iter();
        Ok(listed.map(|it| Scenario { name: it.name, description: Some(it.description) }).collect())
    }

    async fn nations(&mut self, scenario: &str) -> Result<Vec<Nation>> {
        let library = self.show_menu().await?;
        Ok(self.playable(&library, scenario).await?.1.into_iter().map(|(_, nation)| nation).collect())
    }

    async fn create(&mut self, setup: &Setup) -> Result<String> {
        self.start_game(setup).await
    }

    async fn open(&mut self, game_id: &str) -> Result<()> {
        let id = self.enter_game(game_id).await?;
        if self.id.as_ref() != Some(&id) {
            self.chart = chart::Chart::new(self.hand.ask("regions", serde_json::json!([])).await?);
        }
        self.id = Some(id);
        Ok(())
    }

    async fn await_game(&mut self) -> Result<String> {
        self.watch_menu().await
    }

    async fn position(&mut self) -> Result<Position> {
        self.standing().await
    }

    async fn consult(&mut self, question: &str) -> Result<Consultation> {
        let advice = self.advice(question).await?;
        let world = self.world().await?;
        Ok(Consultation { state: state::write(&world), world, advice })
    }

    async fn glance(&mut self) -> Result<Option<World>> {
        self.world().await.map(Some)
    }

    async fn orders(&mut self) -> Result<Vec<String>> {
        Ok(self.ours(&["actions"]).await?.planned())
    }

    async fn enter_order(&mut self, text: &str) -> Result<Outcome> {
        self.add_order(text).await
    }

    async fn send_message(&mut self, to: &[String], text: &str) -> Result<Outcome> {
        let letter = chats::Letter { to: to.into(), text: text.into() };
        let sent = self.send_letter(&letter).await;
        self.last_letter = Some(letter);
        sent
    }

    async fn replies(&mut self, patience: Duration) -> Result<Vec<ChatMessage>> {
        let Some(letter) = self.last_letter.take() else { return Ok(Vec::new()) };
        self.hear_out(&letter, patience).await
    }

    async fn prepare_jump(&mut self, length: &str) -> Result<()> {
        self.open_timeline(length).await.map(drop)
    }

    async fn jump(&mut self, length: &str, audience: &dyn Audience) -> Result<Jump> {
        self.simulate(length, audience).await
    }

    async fn vet_jump(&mut self) -> Result<()> {
        self.judge_round().await
    }

    async fn examine(&mut self) -> Result<Vec<Finding>> {
        self.findings().await
    }

    async fn teach(&mut self, control: &str) -> Result<()> {
        self.hand.teach(control).await
    }
}
