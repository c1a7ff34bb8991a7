//! For an audience: the overlay page, chat votes and the chronicle.

mod chat;
mod chronicle;
mod following;
mod overlay;
mod studio;

pub use chat::{Rule, Ruling, Suggestion, VOTE_SECONDS};
pub use chronicle::chronicle;
pub use overlay::DEFAULT_PORT;
pub use studio::{Broadcast, Channel, OnAir};
