//! The jump. The page simulates it, so only the store can say whether it counts.

use std::time::Duration;

use browser::Probe;

use super::{
    OpenHistoria, site,
    state::{self, CANNED},
    stored::Save,
};
use crate::{
    Audience, Error, ErrorKind, Jump, Outcome, Result,
    book::option,
    hand::{MOMENT, PATIENCE},
};

/// The game sets no limit, and its AI may be a slow model on the player's own computer.
const SIMULATING: Duration = Duration::from_secs(30 * 60);

/// What the store says of the jump that led to its round.
#[derive(Debug, PartialEq)]
pub enum Ending<'s> {
    Simulated,
    /// The round advanced on canned events, for this reason.
    Canned(&'s str),
    /// The round advanced, but the world was not stored with it.
    HalfSaved,
}

impl<'s> Ending<'s> {
    pub fn of(save: &'s Save) -> Self {
        match save.last_jump() {
            None => Self::HalfSaved,
            Some(jump) if jump.source == CANNED => Self::Canned(&jump.fallback_reason),
            Some(_) => Self::Simulated,
        }
    }
}

fn lost(what: &str) -> Error {
    let advice = "Check that it can write its saves, or use a newer build: some hosted ones lose turns";
    Error::new(ErrorKind::NeedsPerson, format!("Open Historia showed the jump but {what}. {advice}."))
}

impl OpenHistoria {
    /// Gives the control to press.
    pub(super) async fn open_timeline(&self, length: &str) -> Result<String> {
        let control = option("jump", &site::JUMP_LENGTHS, length)?;
        self.hand.open_panel("jump").await?;
        // An earlier jump's events, still fading, must not be taken for this one's.
        self.hand.until(Probe::gone("sign.events"), PATIENCE).await?;
        self.hand.ready(control.as_str().into()).await?;
        Ok(control)
    }

    pub(super) async fn simulate(&self, length: &str, audience: &dyn Audience) -> Result<Jump> {
        let control = self.open_timeline(length).await?;
        let from_round = self.ours(&["game"]).await?.round();
        let pressed = self.hand.commit(control.as_str().into()).await?;
        let ended = async {
            pressed?;
            // The page opens the events only after it has tried to store them.
            let ends = [Probe::shown("sign.events"), Probe::shown("sign.idle").steady(PATIENCE)];
            let shown = matches!(self.hand.wait(&ends, &[], SIMULATING).await?, Some((0, _)));
            Ok((shown, self.ours(&["game", "world", "events"]).await?))
        };
        let (shown, save) = match ended.await {
            Ok(ended) => ended,
            Err(error) => return Ok(Jump::unknown(error)),
        };
        if save.round() <= from_round {
            let message = "Open Historia did not finish the jump. Loading the game again will tell where it is.";
            return Ok(Jump::unknown(if shown {
                lost("did not save it")
            } else {
                Error::new(ErrorKind::Transient, message)
            }));
        }

        let ids = save.last_jump().map_or(&[][..], |jump| &jump.event_ids);
        let events: Vec<_> = save.events.iter().filter(|event| ids.contains(&event.id)).map(state::event).collect();
        // The round is safe, and the rest is for show.
        for event in &events {
            audience.show(event).await;
            self.press_if_shown("events.next").await;
        }
        self.press_if_shown("events.close").await;
        self.hand.until(Probe::gone("sign.events"), MOMENT).await.ok();
        Ok(Jump { outcome: Outcome::Accepted, events, position: self.standing().await.unwrap_or_default() })
    }

    pub(super) async fn judge_round(&self) -> Result<()> {
        match Ending::of(&self.ours(&["game", "world"]).await?) {
            Ending::Simulated => Ok(()),
            Ending::HalfSaved => Err(lost("saved only a part of it")),
            Ending::Canned(cause) => {
                Err(self.ai_failure("it advanced a round on canned events (its timeline can undo that)", cause))
            }
        }
    }

    async fn press_if_shown(&self, control: &str) {
        if self.hand.sees(control).await == Ok(true)
            && let Err(error) = self.hand.press(control).await
        {
            tracing::debug!(%error, control, "not pressed");
        }
    }
}
