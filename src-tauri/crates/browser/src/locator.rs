//! Locators as data, and the questions that can be put to the page. `page/locate.js` interprets them.

use std::{collections::BTreeMap, time::Duration};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// All that can be recognised on one site.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Controls {
    pub controls: BTreeMap<String, Control>,
    /// Controls that are always on screen and in no panel. They mark where a panel ends.
    pub landmarks: Vec<String>,
    /// A selector for text that a model or a player wrote, which is never taken for a control or a sign.
    pub prose: String,
    /// A pattern for what is never pressed, whichever rung finds it.
    pub forbidden: String,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Control {
    /// As it reads in a sentence: "the Actions button".
    pub name: String,
    pub role: Role,
    /// Its matches all do the same, so that any one may be pressed.
    pub any: bool,
    pub ladder: Vec<Rung>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    #[default]
    Button,
    Box,
    /// Cards, of which one is chosen by name.
    List,
    /// Only looked at.
    Sign,
}

/// One way to find a control. Every condition that is given must hold.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rung {
    /// Anything pressable when absent; `*` is anything with words of its own; `pointer`, anything with that cursor
    /// or a click handler.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub css: Option<String>,
    /// A pattern for its text, first line, label or placeholder, without case, dates or ornaments.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    /// As `text`, but literal.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    /// A pattern that neither its words nor its icon's class may match.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub not: Option<String>,
    /// A selector for what it is not within.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outside: Option<String>,
    /// A control whose panel it is in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub inside: Option<String>,
    /// A control to which it is the closest match.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub near: Option<String>,
    /// Controls that it is not.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub except: Vec<String>,
    /// For a box: the control whose press made it appear.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opened_by: Option<String>,
    /// The control that was pressed just before.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after: Option<String>,
    /// The words with which its panel begins.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub heading: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub corner: Option<Corner>,
    /// It is the last of exactly this many matches that follow `near`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_of: Option<u8>,
    /// It is the first match in the page's order.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub first: bool,
    /// Who saw it on the site.
    pub source: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Corner {
    TopLeft,
    TopRight,
    BottomLeft,
    BottomRight,
}

#[derive(Debug, Clone, Copy, Serialize)]
pub struct Target<'a> {
    pub control: &'a str,
    /// The whole text of one card of a list.
    pub card: Option<&'a str>,
}

impl<'a> From<&'a str> for Target<'a> {
    fn from(control: &'a str) -> Self {
        Self { control, card: None }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

/// Only a control that is `Ready` is acted on: the one visible, enabled and uncovered match.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sighting {
    Ready,
    Disabled,
    Covered,
    Ambiguous,
    Absent,
}

/// A function of the page scripts, with its arguments. As a condition it holds unless it gives `null` or `false`.
#[derive(Debug, Clone, Serialize)]
pub struct Probe {
    name: &'static str,
    args: Value,
    after: u64,
    steady: u64,
}

impl Probe {
    pub fn new(name: &'static str, args: Value) -> Self {
        Self { name, args, after: 0, steady: 0 }
    }

    pub(crate) fn must_be_steady(&self) -> bool {
        self.steady > 0
    }

    pub fn shown(control: &str) -> Self {
        Self::new("shown", json!([control]))
    }

    pub fn gone(control: &str) -> Self {
        Self::new("gone", json!([control]))
    }

    /// Gives the `Point` to strike once the target is ready.
    pub fn aim(target: Target) -> Self {
        Self::new("aim", json!([target]))
    }

    /// Not asked until the wait has lasted this long, which keeps a costly question off the quick path.
    pub fn after(self, time: Duration) -> Self {
        Self { after: time.as_millis() as u64, ..self }
    }

    /// Holds only once it has given the same answer for this long.
    pub fn steady(self, time: Duration) -> Self {
        Self { steady: time.as_millis() as u64, ..self }
    }
}
