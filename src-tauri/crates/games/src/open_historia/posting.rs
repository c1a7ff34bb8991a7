//! Sending text from a panel's box: orders, and questions to the advisor.

use std::time::Duration;

use browser::Probe;
use serde_json::json;

use super::{
    OpenHistoria,
    spy::SAVING,
    stored::{Role, Save},
};
use crate::{Error, ErrorKind, Outcome, Result, same_order};

/// The game stores a question only together with its answer.
const ADVISING: Duration = Duration::from_secs(10 * 60);

fn transient(what: &str) -> Error {
    Error::new(ErrorKind::Transient, format!("{what}. Loading the game again may help."))
}

impl OpenHistoria {
    /// Waits until a panel's list is the stored one.
    pub(super) async fn caught_up(&self, listed: Probe) -> Result<()> {
        let agrees = self.hand.until(listed, SAVING).await?;
        agrees.then_some(()).ok_or_else(|| transient("The game's page lists something other than what it has stored"))
    }

    /// Sends `text`, and waits until the store's `files` hold one more of what `count` counts.
    pub(super) async fn post(
        &self,
        panel: &str,
        text: &str,
        files: &[&str],
        patience: Duration,
        count: impl Fn(&Save) -> usize,
    ) -> Result<Outcome> {
        if text.trim().is_empty() || !self.hand.fill(&format!("{panel}.box"), text).await? {
            let refusal = Error::new(ErrorKind::BadInput, "The game's box would not take the text. Write another.");
            return Ok(Outcome::Rejected(refusal));
        }
        let before = count(&self.ours(files).await?);
        let pressed = self.hand.commit(format!("{panel}.send").as_str().into()).await?;
        let stored = async {
            pressed?;
            let more = self.stores(files, patience, |save| (count(&save) > before).then_some(())).await?;
            more.ok_or_else(|| transient("The game did not store what Regent sent"))
        };
        Ok(stored.await.map_or_else(Outcome::Unknown, |()| Outcome::Accepted))
    }

    pub(super) async fn add_order(&self, text: &str) -> Result<Outcome> {
        let planned = self.ours(&["actions"]).await?.planned();
        self.hand.open_panel("actions").await?;
        self.caught_up(Probe::new("ordersListed", json!([planned]))).await?;
        let copies = |save: &Save| save.planned().iter().filter(|order| same_order(text, order)).count();
        self.post("actions", text, &["actions"], SAVING, copies).await
    }

    /// A failure here is the cheap sign of a dead AI, on which a jump would still advance the game.
    pub(super) async fn advice(&self, question: &str) -> Result<String> {
        self.hand.open_panel("advisor").await?;
        let asked = self.post("advisor", question, &["advisor"], ADVISING, |save| save.advisor.len()).await?;
        if let Outcome::Rejected(error) | Outcome::Unknown(error) = asked {
            return Err(error);
        }
        let answer = self.ours(&["advisor"]).await?.advisor.pop().unwrap_or_default();
        self.hand.close_panel("advisor").await?;
        match answer.role {
            Role::Error => Err(self.ai_failure("the advisor did not answer and no jump was made", &answer.text)),
            Role::User => Ok(String::new()),
            Role::Other => Ok(answer.text),
        }
    }
}
