//! The games that Regent plays. Each has a spy that perceives, a hand that acts, and locators, which are data.

mod game;

pub use game::*;
