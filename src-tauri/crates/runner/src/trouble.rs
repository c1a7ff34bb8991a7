//! Every failure as a plain sentence, with what would mend it.

use brain::{Failure, model};
use serde::Serialize;

pub type Result<T, E = Trouble> = std::result::Result<T, E>;

#[derive(Debug, Clone, PartialEq, Serialize, specta::Type, thiserror::Error)]
#[error("{message}")]
pub struct Trouble {
    pub message: String,
    pub remedy: Remedy,
}

#[derive(Debug, Clone, PartialEq, Serialize, specta::Type)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Remedy {
    /// Something that was typed or chosen is wrong.
    FixInput,
    /// A file is broken, or cannot be read or written.
    FixFiles,
    /// A file changed outside the editor: load it again.
    Reload,
    GetBrowser,
    Consent,
    SignIn,
    Teach {
        control: String,
    },
    /// Something in the game's own window needs the person.
    LookAtGame,
    ModelSettings,
    /// The constitution, the handbook or the ledger does not fit the briefing.
    Shorten,
    /// A limit on spending was reached.
    Limits,
    /// The campaign is going nowhere, or has been lost.
    Rethink,
    /// Something has happened that the ruler asked to be called for.
    Attention,
    /// It may pass by itself.
    Retry,
    /// The model's provider is down or busy or gave an odd reply, and was already retried.
    RetryModel,
    /// The person pressed Stop.
    Stopped,
}

impl Trouble {
    pub fn new(remedy: Remedy, message: impl ToString) -> Self {
        Self { message: message.to_string(), remedy }
    }

    pub fn input(message: impl ToString) -> Self {
        Self::new(Remedy::FixInput, message)
    }

    /// Play has paused for a person, as opposed to having been set up wrongly.
    pub fn is_pause(&self) -> bool {
        !matches!(self.remedy, Remedy::FixInput | Remedy::FixFiles | Remedy::Reload | Remedy::GetBrowser)
    }
}

impl From<war_room::Error> for Trouble {
    fn from(error: war_room::Error) -> Self {
        use war_room::Error::*;
        let remedy = match error {
            Read { .. } | Write { .. } | Broken { .. } | NotACampaign(_) => Remedy::FixFiles,
            Occupied(_) | InUse(_) | Refused(_) => Remedy::FixInput,
            Stale(_) => Remedy::Reload,
        };
        Self::new(remedy, error)
    }
}

impl From<games::Error> for Trouble {
    fn from(error: games::Error) -> Self {
        use games::ErrorKind::*;
        let remedy = match error.kind {
            BadInput => Remedy::FixInput,
            NoBrowser => Remedy::GetBrowser,
            BrowserLost | Transient => Remedy::Retry,
            SignIn => Remedy::SignIn,
            NoCredits | NeedsPerson => Remedy::LookAtGame,
            Teach(control) => Remedy::Teach { control },
        };
        Self::new(remedy, error.message)
    }
}

impl From<model::Error> for Trouble {
    fn from(error: model::Error) -> Self {
        let remedy = match error.kind {
            model::ErrorKind::Limit => Remedy::Limits,
            _ if error.allows_fallback() => Remedy::RetryModel,
            _ => Remedy::ModelSettings,
        };
        Self::new(remedy, error.message)
    }
}

impl From<Failure> for Trouble {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::TooLong(error) => Self::new(Remedy::Shorten, error),
            Failure::Model(error) => error.into(),
            Failure::Refused(_) => Self::new(Remedy::RetryModel, failure),
        }
    }
}
