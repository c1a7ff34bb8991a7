//! Turns a war room into a checked proposal. It cannot reach the game.

mod answer;
mod briefing;
mod checks;
mod deliberate;
mod dossier;
pub mod model;
mod planner;
mod replay;
#[cfg(test)]
mod sample;
mod schema;

pub use briefing::{Briefing, Repair, TooLong, VERSION as BRIEFING_VERSION};
pub use checks::check_edited_plan;
pub use deliberate::{Exchange, Failure, Mind, amended_ledger};
pub use dossier::{Dossier, Past, ROUNDS_REMEMBERED, complete_chats};
pub use replay::replay;
pub use schema::schema;
