//! What is true in a game: its state, what changed, and the facts that follow. Pure, with no I/O.

mod atlas;
mod changes;
pub mod condition;
mod date;
mod heading;
mod identity;
pub mod names;
mod namesakes;
mod outline;
mod state;
pub mod web;

pub use atlas::{Atlas, Mention, Region};
pub use changes::{Changes, Rename, Side, Transfer};
pub use condition::{Comparison, Condition, Facts, Measure, Progress};
pub use date::Date;
pub use heading::Heading;
pub use outline::{Outline, Outlines, Point};
pub use state::{
    Chat, ChatMessage, Event, Figure, Map, Neighbours, Order, Polity, Relation, Summary, Tie, Unit, World,
};
