//! The Brain's three questions: Read the ruler's words, Decide a turn, Judge the news. It cannot reach the game.

mod answer;
mod ask;
mod briefing;
mod checks;
mod decide;
mod dossier;
mod json;
mod judge;
pub mod model;
mod planner;
pub mod read;
mod replay;
#[cfg(test)]
mod sample;
mod schema;

pub use answer::schema;
pub use ask::{Failure, Mind, Session};
pub use briefing::{TooLong, VERSION as BRIEFING_VERSION, briefing};
pub use checks::check_edited_plan;
pub use decide::amended_ledger;
pub use dossier::{Dossier, Past, ROUNDS_REMEMBERED, awaits_answer, complete_chats, date_chats};
pub use replay::replay;
