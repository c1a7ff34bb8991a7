//! What is known of each game without opening it.

use serde::Serialize;
use url::Url;
use world::World;

use crate::{Address, Result, book::Book, open_historia, pax_historia};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    PaxHistoria,
    OpenHistoria,
}

/// What a game's menus offer, in their English wording.
#[derive(Debug, Clone, PartialEq, Serialize, specta::Type)]
pub struct Choices {
    pub difficulties: Vec<String>,
    /// Empty for a game that has no such choice.
    pub qualities: Vec<String>,
    pub jump_lengths: Vec<String>,
    pub default_difficulty: String,
    pub default_quality: String,
}

impl Kind {
    pub(crate) const ALL: [Self; 2] = [Self::PaxHistoria, Self::OpenHistoria];

    pub(crate) fn book(self) -> Book {
        match self {
            Self::PaxHistoria => pax_historia::book(),
            Self::OpenHistoria => open_historia::book(),
        }
    }

    pub fn default_site(self) -> Url {
        match self {
            Self::PaxHistoria => pax_historia::site::home(),
            Self::OpenHistoria => open_historia::site::home(),
        }
    }

    pub fn is_real_site(self, site: &Url) -> bool {
        match self {
            Self::PaxHistoria => pax_historia::site::is_real(site),
            Self::OpenHistoria => open_historia::site::is_real(site),
        }
    }

    pub fn terms_url(self) -> Option<Url> {
        match self {
            Self::PaxHistoria => pax_historia::site::home().join("/legal/terms-of-service.pdf").ok(),
            Self::OpenHistoria => None,
        }
    }

    /// What the person does once in Regent's Chrome, for a game where that is not signing in.
    pub fn setup_note(self) -> Option<&'static str> {
        match self {
            Self::PaxHistoria => None,
            Self::OpenHistoria => Some(open_historia::site::SETUP),
        }
    }

    /// Whether it runs on the player's own AI key, and so may cost money even when it is served from this computer.
    pub fn spends_own_key(self) -> bool {
        self == Self::OpenHistoria
    }

    /// Reads a game's address as a person pastes it.
    pub fn address(self, pasted: &str) -> Result<Address> {
        match self {
            Self::PaxHistoria => pax_historia::site::address(pasted),
            Self::OpenHistoria => open_historia::site::address(pasted),
        }
    }

    /// Reads a stripped state, a Pax-Automata slice or a whole prompt.
    pub fn read_state(self, text: &str) -> World {
        match self {
            Self::PaxHistoria => pax_historia::state::read(&pax_historia::state::strip(text, &[]), None),
            Self::OpenHistoria => open_historia::state::read(text),
        }
    }

    /// What may be stored and shown to a model: the state without the advisor's own instructions, or hidden events.
    pub fn strip_state(self, text: &str) -> String {
        match self {
            Self::PaxHistoria => pax_historia::state::strip(text, &[]),
            Self::OpenHistoria => text.into(),
        }
    }

    /// What an early turn costs in the game's credits, in dollars: one question and a one-week jump.
    pub fn week_cost(self, quality: Option<&str>) -> Option<f64> {
        match self {
            Self::PaxHistoria => pax_historia::site::week_cost(quality),
            Self::OpenHistoria => None,
        }
    }

    pub fn choices(self) -> Choices {
        match self {
            Self::PaxHistoria => pax_historia::site::choices(),
            Self::OpenHistoria => open_historia::site::choices(),
        }
    }
}
