//! Loading a game, and making sure that the tab is still on it.

use std::time::Duration;

use browser::{Probe, Target};
use serde_json::json;
use url::Url;

use super::{
    PaxHistoria,
    jump::{MOST_STEPS, NEXT, PROCEED},
    site,
};
use crate::{
    Error, ErrorKind, Result,
    hand::{MOMENT, PATIENCE, Seen},
};

/// A heavy preset's map takes long to build.
pub const LOADING: Duration = Duration::from_secs(90);
const MOST_SLIDES: usize = 25;
const STEPS: [&str; 2] = [NEXT, PROCEED];

#[derive(Debug, Default, PartialEq)]
pub enum Loaded {
    #[default]
    Nothing,
    /// Just created. Reloading now could cut short the page's setting up of the game.
    Starting(String),
    Open(String),
}

pub fn in_a_game() -> Probe {
    Probe::new("at", json!([r"^/(live/.|game/[\w-]{1,128}/?$)"]))
}

pub fn signed_out() -> Error {
    Error::new(
        ErrorKind::SignIn,
        "You are not signed in to the game. Sign in with Regent's sign-in window (regent-cli sign-in), then play on.",
    )
}

impl PaxHistoria {
    pub(super) async fn visit(&self, path: &str) -> Result<()> {
        let unusable = |_| {
            Error::new(
                ErrorKind::BadInput,
                format!("{} is not a site's address. Give one that starts with https://.", self.site),
            )
        };
        self.hand.equip().await?;
        Ok(self.hand.tab.go(&self.site.join(path).map_err(unusable)?).await?)
    }

    pub(super) async fn load(&mut self, id: &str) -> Result<()> {
        if !site::is_game_id(id) {
            return Err(Error::new(
                ErrorKind::BadInput,
                format!("“{id}” is not a game's id. Paste the game's address instead."),
            ));
        }
        let before = std::mem::replace(&mut self.game, Loaded::Open(id.into()));
        self.awaited = None;
        self.witness.reloaded();
        if before != Loaded::Starting(id.into()) || site::game_id(&self.address().await?) != Some(id) {
            // The fresh page will meet whatever stands in the way of this.
            self.rescue_timeline(id).await.ok();
            self.visit(&format!("/game/{id}")).await?;
        }
        let signs = [&self.hand.book.page.landmarks[..], &STEPS.map(String::from)].concat();
        let probes = [
            Probe::new("arrived", json!([signs])),
            Probe::new("at", json!(["^/live/"])),
            Probe::new("refused", json!([])).steady(MOMENT),
            Probe::shown("sign.no_game").steady(MOMENT),
            // Signing in again by itself, the site may pass through another page.
            Probe::new("at", json!(["^(?!/game/)"])).steady(3 * MOMENT),
        ];
        let seen = self.through_intro(&probes).await?;
        if !matches!(seen, Some((0, _))) {
            return Err(self.why_no_game(seen.is_some()).await?);
        }
        self.check_address(&self.address().await?)?;
        self.finish_timeline().await?;
        self.hand.wait(&[], &[], Duration::ZERO).await.map(drop)
    }

    pub(super) async fn let_person_choose(&self) -> Result<String> {
        self.visit("/games").await?;
        self.hand.tab.raise().await?;
        loop {
            // The tab is the person's meanwhile: nothing is dismissed for them.
            self.hand.tab.first(&[in_a_game()], LOADING).await?;
            if let Some(id) = self.shown_game().await? {
                return Ok(id);
            }
        }
    }

    pub(super) async fn shown_game(&self) -> Result<Option<String>> {
        match self.address().await? {
            address if site::is_live(&address) => Err(site::live_engine()),
            address => Ok(site::game_id(&address).map(String::from)),
        }
    }

    /// Waits for a game to start. Its slides may come before anything else is drawn.
    pub(super) async fn through_intro(&self, probes: &[Probe]) -> Result<Seen> {
        let all = [probes, &[Probe::aim("intro.next".into()).steady(MOMENT / 4)]].concat();
        for _ in 0..MOST_SLIDES {
            match self.hand.wait(&all, &[], LOADING).await? {
                Some((index, point)) if index == probes.len() => self.hand.strike(point).await?,
                seen => return Ok(seen),
            };
        }
        Ok(None)
    }

    /// Reloading over an open timeline may discard a round that was paid for.
    async fn rescue_timeline(&self, id: &str) -> Result<()> {
        self.hand.equip().await?;
        let before = self.standing().await?;
        if site::game_id(&before.address) == Some(id) && self.hand.ask("anyEnabled", json!([STEPS])).await? {
            self.finish_timeline().await?;
            self.hand.until(Probe::new("advanced", json!([before, false])), 2 * MOMENT).await?;
        }
        Ok(())
    }

    /// A jump that was interrupted may be waiting to be read to its end, which is free.
    async fn finish_timeline(&self) -> Result<()> {
        let probes = [
            Probe::aim(STEPS[0].into()),
            Probe::new("proceed", json!([false, null])).steady(MOMENT),
            Probe::new("allGone", json!([STEPS])),
        ];
        for _ in 0..MOST_STEPS {
            let Some((step @ (0 | 1), point)) = self.hand.wait(&probes, &STEPS.map(Target::from), PATIENCE).await?
            else {
                break;
            };
            let struck = self.hand.strike(point).await?;
            self.hand.answered(MOMENT).await?;
            if struck && step == 1 {
                break;
            }
        }
        Ok(())
    }

    async fn why_no_game(&self, settled: bool) -> Result<Error> {
        let status: u16 = self.hand.ask("status", json!([])).await?;
        Ok(if site::is_live(&self.address().await?) {
            site::live_engine()
        } else if status == 401 || self.hand.sees("sign.signed_out").await? {
            signed_out()
        } else if status >= 500 || status == 429 {
            Error::new(ErrorKind::Transient, format!("The game's site answered with error {status}. Try again later."))
        } else if settled {
            Error::new(
                ErrorKind::BadInput,
                "The site has no such game for this account. Check the game's address, and who is signed in.",
            )
        } else {
            Error::new(
                ErrorKind::Transient,
                "The game did not finish loading. Try again, or run the doctor if it looks ready in Chrome.",
            )
        })
    }

    pub(super) async fn address(&self) -> Result<Url> {
        self.hand.ask("address", json!([])).await
    }

    /// Nothing is typed or paid for in another game than the one that was opened.
    pub(super) fn check_address(&self, address: &Url) -> Result<()> {
        match (&self.game, site::game_id(address)) {
            _ if site::is_live(address) => Err(site::live_engine()),
            (Loaded::Starting(ours) | Loaded::Open(ours), Some(shown)) if ours == shown => Ok(()),
            (Loaded::Nothing, Some(_)) => Ok(()),
            _ => Err(Error::new(
                ErrorKind::Transient,
                "Chrome has left this campaign's game. Try again, and Regent will go back to it.",
            )),
        }
    }
}
