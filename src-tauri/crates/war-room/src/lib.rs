//! The campaign folder: plain files that a person can open, edit and diff.

mod campaign;
mod directives;
mod error;
mod files;
mod fork;
mod import;
pub mod journal;
pub mod ledger;
mod migrate;
mod model;
mod outlines;
mod proposal;
mod room;
pub mod starters;

pub use campaign::{Advisor, BriefingStyle, Campaign, GameChoice, GameKind, Limits, Occasion, Settings};
pub use directives::{Directive, DirectiveStatus};
pub use error::{Error, Result};
pub use files::{read_text, write_atomically};
pub use import::{Gap, Imported};
pub use journal::{Digest, Journal};
pub use ledger::Ledger;
pub use model::{ModelChoice, Provider, Usage};
pub use proposal::{Amendment, Held, Plan, PlanEdits, Planned, PlannedMessage, PlannedOrder, Proposal};
pub use room::{Document, Lease, Room};
