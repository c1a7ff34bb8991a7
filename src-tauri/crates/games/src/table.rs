//! A launched Chrome with one tab on one game's site.

use std::path::{Path, PathBuf};

use futures::Stream;
use url::Url;

use crate::{Error, ErrorKind, Game, Kind, Result};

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

pub struct Table {
    game: Box<dyn Game>,
}
#[derive(Clone)]
pub struct Screen;
pub(crate) fn unwritten<T>() -> Result<T> {
    Err(Error::new(ErrorKind::NoBrowser, "The browser is not written yet."))
}
impl Table {
    pub async fn launch(_kind: Kind, _site: Url, _launch: Launch) -> Result<Table> {
        unwritten()
    }
    pub fn game(&mut self) -> &mut dyn Game {
        self.game.as_mut()
    }
    pub fn screen(&self) -> Screen {
        Screen
    }
    pub async fn close(self) {}
}
impl Screen {
    pub fn watch(&self) -> impl Stream<Item = String> + Send + 'static + use<> {
        futures::stream::empty()
    }
    pub async fn picture(&self) -> Result<Vec<u8>> {
        unwritten()
    }
}
pub async fn sign_in(_profile: &Path, _site: &Url) -> Result<()> {
    unwritten()
}
pub fn find_browser() -> Result<PathBuf> {
    unwritten()
}
