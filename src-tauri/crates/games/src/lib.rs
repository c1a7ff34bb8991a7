//! The games that Regent plays. Each has a spy that perceives, a hand that acts, and locators, which are data.

mod book;
mod cards;
mod doctor;
mod echo;
mod game;
mod hand;
mod kind;
mod lesson;
mod open_historia;
mod pax_historia;
mod table;
pub mod taught;

pub use echo::{same_order, shown_among};
pub use game::*;
pub use kind::{Choices, Kind};
pub use table::{Launch, Screen, Table, find_browser, sign_in};
