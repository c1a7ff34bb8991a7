//! `campaign.json`: which game this folder belongs to, and how to play it.

use serde::{Deserialize, Serialize};

use crate::ModelChoice;

/// The version of the whole folder's format.
pub(crate) const FORMAT: u32 = 2;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, specta::Type)]
#[serde(deny_unknown_fields)]
pub struct Campaign {
    pub format: u32,
    pub name: String,
    pub game: GameChoice,
    pub settings: Settings,
}

impl Campaign {
    pub fn new(name: String, game: GameChoice, settings: Settings) -> Self {
        Self { format: FORMAT, name, game, settings }
    }
}

#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    specta::Type,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
    strum::VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum GameKind {
    #[default]
    Practice,
    PaxHistoria,
    OpenHistoria,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, specta::Type)]
#[serde(deny_unknown_fields)]
pub struct GameChoice {
    pub kind: GameKind,
    /// The game's own site when `None`.
    pub site: Option<String>,
    /// The game's identity. `None` until the first play has created it.
    pub id: Option<String>,
    pub scenario: Option<String>,
    pub nation: Option<String>,
    /// The cheapest ordinary choice when `None`, like `quality`.
    pub difficulty: Option<String>,
    pub quality: Option<String>,
}

/// What may change between turns.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, specta::Type)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub model: ModelChoice,
    /// Asked when the model's answer fails its checks twice.
    pub fallback: Option<ModelChoice>,
    /// Reads the ruler's words and judges the news. The main model does when `None`.
    pub cheap_model: Option<ModelChoice>,
    /// The language that the Brain writes in; the constitution's when `None`.
    pub language: Option<String>,
    pub briefing_characters: u32,
    pub briefing: BriefingStyle,
    /// As the game's menu words it.
    pub jump: String,
    pub advisor: Advisor,
    /// How many times in one turn the Brain may write to other nations and wait for replies.
    pub exchanges: u32,
    /// How long each event stays on screen for viewers.
    pub seconds_per_event: u32,
    pub limits: Limits,
    /// What the autopilot stops for.
    pub call_me: Vec<Occasion>,
}

impl Settings {
    /// The main model first.
    pub fn models(&self) -> impl Iterator<Item = &ModelChoice> {
        [&self.model].into_iter().chain(&self.fallback).chain(&self.cheap_model)
    }

    pub fn models_mut(&mut self) -> impl Iterator<Item = &mut ModelChoice> {
        [&mut self.model].into_iter().chain(&mut self.fallback).chain(&mut self.cheap_model)
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            model: ModelChoice::default(),
            fallback: None,
            cheap_model: None,
            language: None,
            briefing_characters: 36_000,
            briefing: BriefingStyle::default(),
            jump: "1 week".into(),
            advisor: Advisor::default(),
            exchanges: 1,
            seconds_per_event: 0,
            limits: Limits::default(),
            call_me: Vec::new(),
        }
    }
}

#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    specta::Type,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Advisor {
    #[default]
    EveryTurn,
    /// Only when the Brain has a question, or the world cannot be read for free.
    OnQuestion,
}

#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    specta::Type,
    strum::EnumString,
    strum::VariantNames,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum BriefingStyle {
    /// Lean when the model's window is small.
    #[default]
    Auto,
    /// A short briefing and simple questions, for a small model.
    Lean,
    Full,
}

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, specta::Type, strum::EnumString, strum::VariantNames,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Occasion {
    RegionLost,
    /// An order is held back, or a bound is broken.
    RedLine,
    AnswerAwaited,
    GoalMet,
}

/// A limit left at `None` has its default in paid play, and does not apply to free play.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, specta::Type)]
#[serde(default, deny_unknown_fields)]
pub struct Limits {
    pub dollars_per_day: Option<f64>,
    pub turns_per_day: Option<u32>,
    pub balance_floor: Option<f64>,
}
