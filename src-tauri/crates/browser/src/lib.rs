//! Chrome over CDP: launch, locate, wait, type, capture. Knows no game.

mod capture;
mod chrome;
pub mod clock;
mod connection;
mod error;
mod executable;
mod frames;
mod locator;
mod process;
mod profile;
mod screencast;
mod tab;

pub use capture::{Capture, End, Exchange, Response};
pub use chrome::{Chrome, Options, open_by_hand};
pub use error::{Error, Result};
pub use executable::find;
pub use locator::{Control, Controls, Corner, Point, Probe, Role, Rung, Sighting, Target};
pub use tab::Tab;
