//! The game itself. Nothing here does I/O or reads a clock, so the same inputs always give the same game.

pub mod accounts;
pub mod advisor;
pub mod atlas;
pub mod board;
pub mod change;
mod dice;
pub mod diplomacy;
mod news;
mod orders;
mod places;
mod rivals;
pub mod scenario;
#[cfg(test)]
mod tests;
mod vocabulary;
mod war;
pub mod week;
