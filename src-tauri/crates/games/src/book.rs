//! A game's page as data: its controls, its panels, and what can stand in the way.

use std::collections::BTreeMap;

use browser::Controls;
use serde::{Deserialize, Serialize};

use crate::{Error, ErrorKind, Result};

/// The control that stands for every popup that the person has taught Regent to dismiss.
pub const POPUP: &str = "popup";

#[derive(Debug, Clone, Deserialize)]
pub struct Book {
    /// Its key in the file of taught locators.
    pub game: String,
    #[serde(flatten)]
    pub page: Controls,
    pub panels: BTreeMap<String, Panel>,
    /// The first that applies is dealt with.
    pub obstacles: Vec<Obstacle>,
    #[serde(skip)]
    pub scripts: &'static [&'static str],
}

#[derive(Debug, Clone, Deserialize)]
pub struct Panel {
    pub open: String,
    pub close: String,
    /// It is open when any of these is shown.
    pub shows: Vec<String>,
    /// What opening it is enough to reveal.
    pub holds: Vec<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Obstacle {
    pub control: String,
    pub when: When,
    /// Without one, the control is pressed.
    #[serde(skip_serializing)]
    pub stop: Option<Stop>,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum When {
    Always,
    /// Only while something covers the control that we want.
    Covered,
    /// Only while its own panel does.
    Covering,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stop {
    SignIn(String),
    NeedsPerson(String),
    Transient(String),
}

impl From<&Stop> for Error {
    fn from(stop: &Stop) -> Self {
        match stop {
            Stop::SignIn(message) => Self::new(ErrorKind::SignIn, message),
            Stop::NeedsPerson(message) => Self::new(ErrorKind::NeedsPerson, message),
            Stop::Transient(message) => Self::new(ErrorKind::Transient, message),
        }
    }
}

/// The name of the control for one of a menu's choices, such as `jump.1_week`.
pub fn option(menu: &str, choices: &[&str], wanted: &str) -> Result<String> {
    match choices.iter().find(|choice| world::names::same(choice, wanted)) {
        Some(choice) => Ok(format!("{menu}.{}", choice.to_lowercase().replace(' ', "_"))),
        None => {
            let message =
                format!("“{wanted}” is not a {menu} that the game offers. Choose one of: {}.", choices.join(", "));
            Err(Error::new(ErrorKind::BadInput, message))
        }
    }
}

impl Book {
    pub fn read(locators: &str, scripts: &'static [&'static str]) -> Self {
        Self { scripts, ..serde_json::from_str(locators).expect("the locators are tested") }
    }

    pub fn name<'a>(&'a self, control: &'a str) -> &'a str {
        self.page.controls.get(control).map_or(control, |control| &control.name)
    }

    pub fn is_teachable(&self, control: &str) -> bool {
        let role = self.page.controls.get(control).map(|control| control.role);
        matches!(role, Some(browser::Role::Button | browser::Role::Box))
    }
}

#[cfg(test)]
mod tests {
    use crate::Kind;

    #[test]
    fn every_control_that_a_book_mentions_exists_and_every_rung_has_a_source() {
        for book in Kind::ALL.map(Kind::book) {
            let rungs = || book.page.controls.values().flat_map(|control| &control.ladder);
            let anchors = rungs().flat_map(|rung| {
                [&rung.inside, &rung.near, &rung.opened_by, &rung.after].into_iter().flatten().chain(&rung.except)
            });
            let panels = book
                .panels
                .values()
                .flat_map(|panel| panel.shows.iter().chain(&panel.holds).chain([&panel.open, &panel.close]));
            let obstacles = book.obstacles.iter().map(|obstacle| &obstacle.control);
            for control in anchors.chain(panels).chain(obstacles).chain(&book.page.landmarks) {
                assert!(book.page.controls.contains_key(control), "{control}");
            }
            assert!(rungs().all(|rung| !rung.source.is_empty()));
        }
    }
}
