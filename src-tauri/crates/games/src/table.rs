//! A launched Chrome with one tab on one game's site.

use std::path::{Path, PathBuf};

use base64::{Engine, prelude::BASE64_STANDARD};
use browser::{Chrome, Options, Probe, Tab};
use futures::{Stream, StreamExt, stream};
use serde_json::json;
use url::Url;

use crate::{Error, ErrorKind, Game, Kind, Result, hand::Hand, open_historia::OpenHistoria, pax_historia::PaxHistoria};

#[derive(Debug, Clone)]
pub struct Launch {
    /// `None` is a throwaway profile.
    pub profile: Option<PathBuf>,
    pub headless: bool,
    /// Chrome resolves no other host, and does no background networking.
    pub loopback_only: bool,
    /// The file of taught locators, which need not exist.
    pub taught: PathBuf,
}

/// Chrome ends when this is closed or dropped.
pub struct Table {
    game: Box<dyn Game + Sync>,
    chrome: Chrome,
}

impl Table {
    pub async fn launch(kind: Kind, site: Url, launch: Launch) -> Result<Self> {
        let Launch { profile, headless, loopback_only, taught } = launch;
        let chrome = Chrome::launch(&Options { profile, headless, loopback_only }).await?;
        let hand = Hand { tab: chrome.tab().clone(), book: kind.book(), taught };
        hand.equip().await?;
        let game: Box<dyn Game + Sync> = match kind {
            Kind::OpenHistoria => Box::new(OpenHistoria::new(hand, site)),
            Kind::PaxHistoria => Box::new(PaxHistoria::new(hand, site)),
        };
        Ok(Self { game, chrome })
    }

    pub fn game(&mut self) -> &mut dyn Game {
        self.game.as_mut()
    }

    pub fn screen(&self) -> Screen {
        Screen { tab: self.chrome.tab().clone() }
    }

    pub async fn close(self) {
        self.chrome.close().await;
    }
}

/// The game as it looks, also while it is being played. It never shows another page or a sign-in prompt: it may be on air.
#[derive(Clone)]
pub struct Screen {
    tab: Tab,
}

impl Screen {
    /// Base64 JPEGs, for as long as the stream is held. The first is at full size, and the rest at most `width` wide.
    pub fn watch(&self, width: u32) -> impl Stream<Item = String> + Send + use<> {
        let start = (self.clone(), self.tab.watch(width).boxed(), false);
        let frames = stream::unfold(start, async |(screen, mut frames, mut was_showable)| {
            loop {
                let frame = frames.next().await?;
                let frame = if was_showable {
                    screen.is_showable().await.then_some(frame)
                } else {
                    // The frame may be older than the closing of what had to be hidden.
                    screen.fresh_frame().await
                };
                match frame {
                    Some(frame) => return Some((frame, (screen, frames, true))),
                    None => was_showable = false,
                }
            }
        });
        frames.boxed()
    }

    /// One JPEG.
    pub async fn picture(&self) -> Result<Vec<u8>> {
        if self.is_showable().await
            && let picture = self.tab.picture().await?
            && self.is_showable().await
        {
            return Ok(picture);
        }
        Err(Error::new(ErrorKind::Transient, "Chrome is not showing a game, so no picture was taken."))
    }

    /// The tab itself, for a test that plays the person's part.
    pub fn tab(&self) -> &Tab {
        &self.tab
    }

    async fn fresh_frame(&self) -> Option<String> {
        while self.is_showable().await {
            match self.picture().await {
                Ok(jpeg) => return Some(BASE64_STANDARD.encode(jpeg)),
                Err(_) => tokio::time::sleep(crate::hand::MOMENT).await,
            }
        }
        None
    }

    async fn is_showable(&self) -> bool {
        self.tab.ask(&Probe::new("showable", json!([]))).await.unwrap_or(false)
    }
}

/// Opens the site in an ordinary Chrome on this profile, and returns when the person closes it.
pub async fn sign_in(profile: &Path, site: &Url) -> Result<()> {
    Ok(browser::open_by_hand(profile, site).await?)
}

pub fn find_browser() -> Result<PathBuf> {
    Ok(browser::find()?)
}
