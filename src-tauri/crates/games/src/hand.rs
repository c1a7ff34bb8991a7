//! Pressing, typing and waiting on any game's page, with its book's obstacles dealt with on the way.

use std::{path::PathBuf, time::Duration};

use browser::{Point, Probe, Sighting, Tab, Target, clock::Instant};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::{
    Error, ErrorKind, Result,
    book::{Book, POPUP, Panel},
    taught,
};

/// For what the page does by itself, without a server.
pub const PATIENCE: Duration = Duration::from_secs(8);
pub const MOMENT: Duration = Duration::from_secs(1);
/// Most waits end sooner, and so never pay for a search for obstacles.
const OBSTACLES_AFTER: Duration = Duration::from_millis(40);
/// Well above the ten slides that an introduction may have.
const MOST_DISMISSALS: usize = 25;
const MOST_MISSES: u32 = 20;

pub struct Hand {
    pub tab: Tab,
    pub book: Book,
    pub taught: PathBuf,
}

/// The index of the probe that held, and its answer.
pub type Seen = Option<(usize, Value)>;

impl Hand {
    /// Gives the page the book, with whatever has been taught or imported since the last time.
    pub async fn equip(&self) -> Result<()> {
        Ok(self.tab.equip(self.book.scripts, &taught::apply(&self.taught, &self.book)?).await?)
    }

    pub async fn ask<T: DeserializeOwned>(&self, name: &'static str, args: Value) -> Result<T> {
        Ok(self.tab.ask(&Probe::new(name, args)).await?)
    }

    pub async fn sees(&self, control: &str) -> Result<bool> {
        Ok(self.tab.ask(&Probe::shown(control)).await?)
    }

    pub async fn sighting(&self, target: Target<'_>) -> Result<Sighting> {
        self.ask("sighting", json!([target])).await
    }

    pub async fn until(&self, probe: Probe, patience: Duration) -> Result<bool> {
        Ok(self.wait(&[probe], &[], patience).await?.is_some())
    }

    /// Waits for one of `probes`. Meanwhile it dismisses known popups and whatever known thing covers one of `targets`,
    /// and fails on what needs a person.
    pub async fn wait(&self, probes: &[Probe], targets: &[Target<'_>], patience: Duration) -> Result<Seen> {
        let deadline = Instant::now() + patience;
        let obstacle = Probe::new("obstacle", json!([self.book.obstacles, targets])).after(OBSTACLES_AFTER);
        let all = [probes, &[obstacle]].concat();
        for _ in 0..MOST_DISMISSALS {
            match self.tab.first(&all, deadline.left()).await? {
                Some((index, control)) if index == probes.len() => {
                    self.overcome(control.as_str().unwrap_or_default()).await?
                }
                seen => return Ok(seen),
            }
        }
        Err(Error::new(
            ErrorKind::Teach(POPUP.into()),
            "A popup keeps coming back. Close it in Chrome, or teach Regent how.",
        ))
    }

    async fn overcome(&self, control: &str) -> Result<()> {
        let obstacle = self.book.obstacles.iter().find(|obstacle| obstacle.control == control);
        if let Some(stop) = obstacle.and_then(|obstacle| obstacle.stop.as_ref()) {
            return Err(stop.into());
        }
        tracing::debug!(control, "clearing the way");
        if let Some(point) = self.tab.ask(&Probe::aim(control.into())).await?
            && self.tab.strike(point).await?
        {
            self.answered(MOMENT).await?;
        }
        Ok(())
    }

    /// Whether the last press had a visible effect in time.
    pub async fn answered(&self, patience: Duration) -> Result<bool> {
        Ok(self.tab.first(&[Probe::new("answered", json!([]))], patience).await?.is_some())
    }

    /// Waits until `probe` holds of a target that must be ready, or says why it is not.
    async fn attain(&self, probe: Probe, target: Target<'_>) -> Result<Value> {
        let barred = Probe::new("barred", json!([target])).steady(2 * MOMENT);
        match self.wait(&[probe, barred], &[target], PATIENCE).await? {
            Some((0, answer)) => Ok(answer),
            _ => Err(self.why_not(target).await),
        }
    }

    pub async fn ready(&self, target: Target<'_>) -> Result<()> {
        self.attain(Probe::new("is", json!([target, "ready"])), target).await.map(drop)
    }

    pub async fn why_not(&self, target: Target<'_>) -> Error {
        let name = self.book.name(target.control);
        let teach = |trouble: String| {
            if self.book.is_teachable(target.control) {
                let advice = "The site may have changed: use Teach to show Regent where it is.";
                Error::new(ErrorKind::Teach(target.control.into()), format!("{trouble} {advice}"))
            } else {
                Error::new(
                    ErrorKind::NeedsPerson,
                    format!("{trouble} The site may have changed: do this step in Chrome yourself."),
                )
            }
        };
        match self.sighting(target).await {
            Err(error) => error,
            Ok(Sighting::Absent) => teach(format!("Regent cannot find {name}.")),
            Ok(Sighting::Ambiguous) => teach(format!("Several things look like {name}, so Regent pressed none.")),
            Ok(Sighting::Covered) => Error::new(
                ErrorKind::Teach(POPUP.into()),
                format!("An unknown popup covers {name}. Close it in Chrome, or use Teach to show Regent how."),
            ),
            Ok(Sighting::Disabled | Sighting::Ready) => {
                Error::new(ErrorKind::Transient, format!("The game did not let Regent use {name}. Try again."))
            }
        }
    }

    /// Presses once. The outer `Err` means certainly not pressed; the inner, that it may have been.
    pub async fn commit(&self, target: Target<'_>) -> Result<Result<()>> {
        for misses in 0..MOST_MISSES {
            // What was missed is moving, and is given longer each time to come to rest.
            let aim = Probe::aim(target).steady(misses * MOMENT / 50);
            match self.strike(self.attain(aim, target).await?).await {
                Ok(false) => {}
                struck => return Ok(struck.map(drop)),
            }
        }
        Err(self.why_not(target).await)
    }

    /// Clicks where a `Probe::aim` said. `false` means that it missed, with no effect.
    pub async fn strike(&self, point: Value) -> Result<bool> {
        let point: Point = serde_json::from_value(point).map_err(|cause| browser::Error::Script(cause.to_string()))?;
        Ok(self.tab.strike(point).await?)
    }

    pub async fn press(&self, target: impl Into<Target<'_>>) -> Result<()> {
        self.commit(target.into()).await?
    }

    /// Replaces what the box holds. `false` means that the box would not hold exactly this text.
    pub async fn fill(&self, control: &str, text: &str) -> Result<bool> {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        // A popup can take the focus between two steps, and a page that has just loaded can reset its boxes.
        for _ in 0..3 {
            self.attain(Probe::new("focus", json!([Target::from(control)])), control.into()).await?;
            self.tab.insert(&text).await?;
            let draft: Option<String> = self.ask("draft", json!([control])).await?;
            if draft.is_some_and(|draft| crate::same_order(&text, &draft)) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    async fn is_open(&self, panel: &Panel) -> Result<bool> {
        self.ask("anyShown", json!([panel.shows])).await
    }

    pub async fn open_panel(&self, panel: &str) -> Result<()> {
        let panel = &self.book.panels[panel];
        // A page that is still starting ignores presses. The count is odd, so that a toggle is left open for Teach.
        for patience in [2, 2, 4].map(Duration::from_secs) {
            if self.is_open(panel).await? {
                return Ok(());
            }
            self.press(&*panel.open).await?;
            if self.until(Probe::new("anyShown", json!([panel.shows])), patience).await? {
                return Ok(());
            }
        }
        Err(self.why_not((*panel.shows[0]).into()).await)
    }

    /// A panel that will not close is no failure until it covers something.
    pub async fn close_panel(&self, panel: &str) -> Result<()> {
        let panel = &self.book.panels[panel];
        if !self.ask::<bool>("worthClosing", json!([panel.shows])).await? {
            return Ok(());
        }
        let closer = if self.sees(&panel.close).await? { &panel.close } else { &panel.open };
        let (target, gone) = (Target::from(&**closer), Probe::new("allGone", json!([panel.shows])));
        for _ in 0..MOST_MISSES {
            let Some((1, point)) = self.wait(&[gone.clone(), Probe::aim(target)], &[target], MOMENT).await? else {
                break;
            };
            if self.strike(point).await? {
                let closed = self.until(gone, MOMENT).await?;
                self.ask::<()>("noteClosing", json!([panel.shows, closed])).await?;
                break;
            }
        }
        Ok(())
    }

    pub async fn close_panels(&self, but: Option<&str>) -> Result<()> {
        for panel in self.book.panels.keys().filter(|panel| Some(panel.as_str()) != but) {
            self.close_panel(panel).await?;
        }
        Ok(())
    }
}
