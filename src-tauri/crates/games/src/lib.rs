//! The games that Regent plays. Each has a spy that perceives, a hand that acts, and locators, which are data.

mod book;
mod cards;
mod doctor;
mod game;
mod hand;
mod kind;
mod open_historia;
mod pax_historia;
mod table;
pub mod taught;

pub use game::*;
pub use kind::{Choices, Kind};
pub use table::{Launch, Screen, Table, find_browser, sign_in};

/// Whether the game shows the text that was sent. Pages trim text and change its line endings.
pub fn same_order(sent: &str, shown: &str) -> bool {
    sent.split_whitespace().eq(shown.split_whitespace())
}
