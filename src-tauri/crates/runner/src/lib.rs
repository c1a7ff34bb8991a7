//! The turn, the autopilot and recovery: the one API that the desktop app and the command line call.

mod archive;
mod awake;
mod desk;
mod doctor;
mod files;
mod first_reading;
mod founding;
mod home;
mod keys;
mod limits;
mod menus;
mod models;
mod pictures;
mod reign;
mod review;
mod roster;
mod seat;
mod signals;
mod spending;
mod status;
mod text;
mod trouble;
mod trust;
mod words;

pub use brain::{
    model::{About, Listed, PriceSource, Rate, about, origin},
    read::{FORMS, Item, Role, SentenceForm},
};
pub use desk::*;
pub use first_reading::{FirstReading, FirstWords, ReadBy};
pub use founding::{Constitution, Founding};
pub use games::{Choices, Finding, Nation, Scenario, Verdict, find_browser};
pub use home::{Home, Listing, Terms};
pub use keys::{KeyPlace, Untrusted};
pub use limits::USUAL_LIMITS;
pub use menus::{GameInfo, WeekCost, setup_note};
pub use models::OwnPrice;
pub use reign::Until;
pub use review::{Review, Suggestion};
pub use roster::{PlayState, RosterEntry};
pub use signals::Signals;
pub use status::{Activity, Ending, Halt, Stage, Status};
pub use text::plain;
pub use trouble::{Remedy, Result, Trouble};
pub use war_room;
pub use words::{GoalView, ReadingView, RedLineView, SentenceView};
pub use world;
