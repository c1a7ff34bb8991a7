//! The doctor's check of the open game, which spends nothing.

use std::time::Duration;

use browser::Sighting;

use super::PaxHistoria;
use crate::{ErrorKind, Finding, Result, Verdict};

impl PaxHistoria {
    pub(super) async fn check_up(&self) -> Result<Vec<Finding>> {
        if let Err(error) = self.hand.wait(&[], &[], Duration::ZERO).await {
            let subject = if error.kind == ErrorKind::SignIn { "Sign-in" } else { "The game's page" };
            return Ok(vec![
                Finding::broken(subject, error)?,
                Finding::new("Controls", Verdict::Unchecked, "They are out of reach until then."),
            ]);
        }
        let standing = self.standing().await?;
        let position = standing.position();
        if position.game_id.is_none() {
            return Ok(vec![Finding::new(
                "Controls",
                Verdict::Unchecked,
                "No game is open in Chrome. Play a first turn, then check again.",
            )]);
        }
        let optional = |subject, found: Option<String>, lacking: &str| match found {
            Some(detail) => Finding::new(subject, Verdict::Good, detail),
            None => Finding::new(subject, Verdict::Unchecked, lacking),
        };
        let clock = position
            .date
            .map(|date| date.to_string())
            .into_iter()
            .chain(position.round.map(|round| format!("round {round}")));
        let mut findings = vec![
            Finding::new("Sign-in", Verdict::Good, "The game opens without asking for it."),
            optional(
                "Round and date",
                clock.reduce(|date, round| format!("{date}, {round}")),
                "Neither can be read, so only the next question to the advisor confirms a jump.",
            ),
            match standing.is_broke() || self.hand.sees("sign.credits").await? {
                true => Finding::broken("Balance", super::standing::no_credits())?,
                false => optional(
                    "Balance",
                    standing.balance.map(|dollars| format!("${dollars:.3}")),
                    "The page shows none that Regent can read.",
                ),
            },
            optional(
                "Page cache",
                standing.cached.map(|_| "Readable.".into()),
                "It cannot be read. Regent plays without neighbouring regions and free looks at the map.",
            ),
        ];
        // The chats panel may reopen on its last room. Any trouble here is met again, and reported, below.
        if self.hand.sighting("chats.open".into()).await? == Sighting::Ready
            && self.hand.open_panel("chats").await.is_ok()
        {
            self.list_rooms().await.ok();
        }
        findings.extend(self.hand.examine_panels().await?);
        findings.extend(
            ["jump.next", "jump.proceed"]
                .map(|control| self.hand.unchecked(control, "It appears only in a paid jump.")),
        );
        findings.extend(
            ["chats.box", "chats.send"].map(|control| self.hand.unchecked(control, "It appears only in a chat.")),
        );
        Ok(findings)
    }
}
