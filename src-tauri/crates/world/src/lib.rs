//! What is true in a game: its state, what changed, and the facts that follow. Pure, with no I/O.

mod atlas;
mod date;
pub mod names;
mod state;

pub use atlas::{Atlas, Mention, Region};
pub use date::Date;
pub use state::{Chat, ChatMessage, Event, Map, Order, Polity, Summary, Unit, World};
