//! Entering orders, and reading those that the game holds.

use browser::Probe;
use serde_json::json;

use super::PaxHistoria;
use crate::{
    Error, ErrorKind, Outcome, Result,
    hand::{MOMENT, PATIENCE},
};

impl PaxHistoria {
    pub(super) async fn saved_orders(&self) -> Result<Vec<String>> {
        let standing = self.standing().await?;
        self.check_address(&standing.address)?;
        if standing.current_cache().is_some()
            && let Some(orders) = self.cached("cachedOrders", json!([])).await?
        {
            return Ok(orders);
        }
        self.hand.open_panel("actions").await?;
        // Taking a list that has yet to load for an empty one would have every order entered twice.
        self.hand.until(Probe::new("ordersListed", json!([])), MOMENT / 2).await?;
        self.hand.ask("orderCards", json!([])).await
    }

    pub(super) async fn submit_order(&self, text: &str) -> Result<Outcome> {
        self.check_address(&self.address().await?)?;
        self.hand.open_panel("actions").await?;
        self.post("actions", "order", text).await
    }

    /// Sends `text` from a panel's box, and waits to see it once more than it was shown before.
    pub(super) async fn post(&self, panel: &str, what: &str, text: &str) -> Result<Outcome> {
        let hand = &self.hand;
        let (input, send) = (format!("{panel}.box"), format!("{panel}.send"));
        if text.trim().is_empty() || !hand.fill(&input, text).await? {
            let message =
                format!("The game's box would not take this {what} whole, so it was not sent. Write a shorter one.");
            return Ok(Outcome::Rejected(Error::new(ErrorKind::BadInput, message)));
        }
        let before: [usize; 2] = hand.ask("tally", json!([input, text])).await?;
        let pressed = hand.commit((*send).into()).await?;
        let confirmed = async {
            pressed?;
            let posted = Probe::new("posted", json!([input, text, before]));
            let shown =
                match hand.wait(&[posted.clone(), Probe::gone(&input).steady(MOMENT / 2)], &[], PATIENCE).await? {
                    // Sending has closed the panel.
                    Some((1, _)) => hand.open_panel(panel).await.is_ok() && hand.until(posted, PATIENCE).await?,
                    seen => seen.is_some(),
                };
            if shown {
                return Ok(());
            }
            Err(Error::new(
                ErrorKind::Transient,
                format!("The game did not show the {what} after it was sent. Loading the game again will tell."),
            ))
        };
        Ok(confirmed.await.map_or_else(Outcome::Unknown, |()| Outcome::Accepted))
    }
}
