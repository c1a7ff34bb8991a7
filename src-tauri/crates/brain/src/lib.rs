//! Turns a war room into a checked proposal. It cannot reach the game.

pub mod model;
