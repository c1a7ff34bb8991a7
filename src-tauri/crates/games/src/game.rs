//! The one seam between the runner and a game.
//!
//! Every call has a deadline and may be cancelled by dropping it. A call that spends credits does so at most once:
//! retries belong to the runner, which journals them.

use std::time::Duration;

use async_trait::async_trait;
use serde::{Deserialize, Serialize};
use url::Url;
use world::{ChatMessage, Date, Event, World, names};

/// In place of an id, for a game whose address names none: whichever is current when it is first opened.
pub const CURRENT_GAME: &str = "(current)";

/// Creating a game in steps, so that the click can be journalled, and its game found again.
#[async_trait]
pub trait Lobby: Send {
    /// Does everything short of the click. Gives the ids of the account's games so far, if they can be read.
    async fn prepare_game(&mut self, setup: &Setup) -> Result<Option<Vec<String>>>;
    /// Clicks, and gives the game's id as soon as it has one. The outer `Err` means certainly not clicked; the inner,
    /// that a game may have been created.
    async fn begin_game(&mut self, setup: &Setup) -> Result<Result<String>>;
    /// The ids of the account's games other than these. `None` when its library cannot be read. Free.
    async fn games_besides(&mut self, known: &[String]) -> Result<Option<Vec<String>>>;
}

#[async_trait]
pub trait Game: Lobby {
    async fn scenarios(&mut self) -> Result<Vec<Scenario>>;
    async fn nations(&mut self, scenario: &str) -> Result<Vec<Nation>>;
    /// Creates a game in one go, for a caller that keeps no journal.
    async fn create(&mut self, setup: &Setup) -> Result<String>;
    /// Loads the game afresh at its latest round, so that what the page shows next is what was saved.
    async fn open(&mut self, game_id: &str) -> Result<()>;
    /// Shows the site's library, waits for as long as it takes the person to open a game there, and returns its id.
    async fn await_game(&mut self) -> Result<String>;
    /// Free.
    async fn position(&mut self) -> Result<Position>;
    /// Asks the advisor, which costs credits.
    async fn consult(&mut self, question: &str) -> Result<Consultation>;
    /// The world from a free source, if the game has one that can be read and has not contradicted the advisor's.
    async fn glance(&mut self) -> Result<Option<World>>;
    /// The orders that the page shows for this round. Free, and trustworthy only straight after `open`.
    async fn orders(&mut self) -> Result<Vec<String>>;
    /// An `Err` means that the order was certainly not sent.
    async fn enter_order(&mut self, text: &str) -> Result<Outcome>;
    /// Writes in the room with exactly these nations, opening one only if none exists. An `Err` means certainly not sent.
    async fn send_message(&mut self, to: &[String], text: &str) -> Result<Outcome>;
    /// The replies to the message just sent; none if they take longer than `patience`.
    async fn replies(&mut self, patience: Duration) -> Result<Vec<ChatMessage>>;
    /// For a game whose state lists no chats: what follows this message in its room, or `None` if the room lacks it. Free.
    async fn find_message(&mut self, _to: &[String], _text: &str) -> Result<Option<Vec<ChatMessage>>> {
        Ok(None)
    }
    /// Does everything short of the paid click.
    async fn prepare_jump(&mut self, length: &str) -> Result<()>;
    /// Clicks, reads the events and confirms that the round advanced. An `Err` means that nothing was clicked.
    async fn jump(&mut self, length: &str, audience: &dyn Audience) -> Result<Jump>;
    /// Fails if the jump that led to this round is no basis to play on, as when the game made up its events. Free.
    async fn vet_jump(&mut self) -> Result<()> {
        Ok(())
    }
    /// Checks sign-in and each control of the open game without spending anything.
    async fn examine(&mut self) -> Result<Vec<Finding>>;
    /// Waits for the person to click `control`, without triggering it, and saves what was learnt.
    async fn teach(&mut self, control: &str) -> Result<()>;
}

/// Told of each event as it is revealed. The hand waits for it, which sets the viewing pace.
#[async_trait]
pub trait Audience: Sync {
    async fn show(&self, event: &Event);
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, specta::Type)]
pub struct Scenario {
    pub name: String,
    pub description: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, specta::Type)]
pub struct Nation {
    pub name: String,
    pub regions: Option<u32>,
}

/// Each is worded as in the game's English menus, in any case.
#[derive(Debug, Clone, PartialEq)]
pub struct Setup {
    pub scenario: String,
    pub nation: String,
    pub difficulty: String,
    pub quality: String,
}

/// Where a game lives.
#[derive(Debug, Clone, PartialEq)]
pub struct Address {
    pub site: Url,
    pub game_id: String,
}

/// What the tab shows now. Each part is `None` where it cannot be read.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Position {
    pub game_id: Option<String>,
    pub round: Option<u32>,
    pub date: Option<Date>,
    /// In dollars.
    pub balance: Option<f64>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Consultation {
    pub world: World,
    /// The state as text, without the advisor's own instructions.
    pub state: String,
    /// Empty when the state was captured but the reply failed.
    pub advice: String,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Outcome {
    Accepted,
    /// Certainly without effect.
    Rejected(Error),
    /// It may have taken effect. Only a fresh load can tell.
    Unknown(Error),
}

#[derive(Debug, Clone, PartialEq)]
pub struct Jump {
    pub outcome: Outcome,
    pub events: Vec<Event>,
    pub position: Position,
}

impl Jump {
    pub(crate) fn unknown(cause: Error) -> Self {
        Self { outcome: Outcome::Unknown(cause), events: Vec::new(), position: Position::default() }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, specta::Type)]
pub struct Finding {
    pub subject: String,
    pub verdict: Verdict,
    pub detail: String,
    /// The control to teach, where that would mend it.
    pub control: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Good,
    Broken,
    Unchecked,
}

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// `message` says what happened and what the person can do next.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    pub kind: ErrorKind,
    pub message: String,
}

#[derive(Debug, Clone, PartialEq)]
pub enum ErrorKind {
    /// An unknown scenario, nation, option, address or game.
    BadInput,
    /// No browser is installed, it will not start, or its profile is in use.
    NoBrowser,
    /// The browser or the tab died. A new one may do.
    BrowserLost,
    /// A slow page, a network fault or a server error. Loading the game again may do.
    Transient,
    /// A sign-in prompt or a CAPTCHA.
    SignIn,
    NoCredits,
    /// A control cannot be found, or an unknown popup covers it. Teaching this control mends it.
    Teach(String),
    /// A scene, a prompt or an engine that only a person can deal with.
    NeedsPerson,
}

impl Error {
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into() }
    }

    /// For a failure after the click that creates a game. It is never tried again unasked: a site whose library hides
    /// its new games would be filled with them.
    pub(crate) fn once_created(self) -> Self {
        let advice = "The game may have been created all the same, so trying again first looks for it in the library.";
        match self.kind {
            ErrorKind::Transient | ErrorKind::BrowserLost | ErrorKind::NeedsPerson => {
                Self::new(ErrorKind::BadInput, format!("{self} {advice}"))
            }
            _ => self,
        }
    }

    pub(crate) fn unknown(what: &str, wanted: &str, known: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let known: Vec<String> = known.into_iter().map(|name| name.as_ref().into()).collect();
        let hint = match names::did_you_mean(wanted, known.iter().map(String::as_str)) {
            near if near.is_empty() => format!(" It offers {}.", names::list(&known, 200)),
            near => near,
        };
        Self::new(ErrorKind::BadInput, format!("The game has no {what} called “{wanted}”.{hint}"))
    }
}

impl From<browser::Error> for Error {
    fn from(error: browser::Error) -> Self {
        use browser::Error::*;
        let kind = match error {
            NotInstalled | NotAProgram(_) | WouldNotStart(_) | ProfileInUse { .. } | ProfileUnusable(..) => {
                ErrorKind::NoBrowser
            }
            Lost | Frozen => ErrorKind::BrowserLost,
            Tls { .. } => ErrorKind::NeedsPerson,
            Unreachable { .. } | Refused(_) | Script(_) => ErrorKind::Transient,
        };
        Self::new(kind, error.to_string())
    }
}
