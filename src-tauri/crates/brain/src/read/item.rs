//! One goal or red line as a model, a strict form or the ruler gives it, and its place in a sentence's reading.

use serde::{Deserialize, Serialize};
use war_room::ledger::{Ban, Goal, RedLine, Seen, Sentence};
use world::{
    Condition, Facts,
    condition::{Draft, Prefer},
    names,
};

use crate::briefing::clip;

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
    strum::VariantArray,
    strum::EnumString,
)]
#[serde(rename_all = "snake_case", rename = "ItemRole")]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub enum Role {
    #[default]
    Goal,
    /// Its test must stay true.
    Bound,
    /// Of its test, only the polity and the regions count.
    NeverAttack,
    NeverMessage,
    Never,
    /// Its text is a question to the ruler.
    Ask,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, specta::Type)]
#[serde(rename = "ReadingItem")]
pub struct Item {
    pub role: Role,
    pub text: String,
    pub test: Draft,
}

impl Item {
    pub fn goal(text: impl Into<String>, test: &Condition) -> Self {
        Self { role: Role::Goal, text: text.into(), test: test.into() }
    }

    pub fn naming(role: Role, text: impl Into<String>, name: &str) -> Self {
        Self { role, text: text.into(), test: Draft { polity: name.into(), ..Draft::default() } }
    }

    /// A sentence's goals and red lines, as they would be filled in.
    pub fn all_of(sentence: &Sentence) -> Vec<Self> {
        let goals = sentence.goals.iter().map(|goal| Self::goal(&goal.text, &goal.test));
        let red_lines = sentence.red_lines.iter().map(|RedLine { text, ban, .. }| match ban {
            Ban::Attack { polity, regions } => {
                let test =
                    Draft { polity: polity.clone().unwrap_or_default(), regions: regions.clone(), ..Draft::default() };
                Self { role: Role::NeverAttack, text: text.clone(), test }
            }
            Ban::Message { polity } => Self::naming(Role::NeverMessage, text, polity.as_deref().unwrap_or_default()),
            Ban::Bound { test } => Self { role: Role::Bound, ..Self::goal(text, test) },
            Ban::Other => Self::naming(Role::Never, text, ""),
        });
        goals.chain(red_lines).collect()
    }

    fn condition(&self, facts: &Facts) -> Result<Condition, String> {
        let test = self.test.condition()?.place(facts, Prefer::Polity)?;
        // To keep land that is not ours would be to take it first.
        if let (Condition::HoldRegions { regions }, Some(atlas)) = (&test, &facts.atlas)
            && let Some(foreign) = regions.iter().find(|region| !atlas.we_own(region))
        {
            return Err(format!("{foreign} is not ours to keep."));
        }
        Ok(test)
    }

    fn ban(&self, facts: &Facts) -> Result<Ban, String> {
        let ((regions, polity), atlas) = (self.test.names(), facts.atlas.as_ref());
        Ok(match (self.role, atlas) {
            (Role::Bound, _) => match self.condition(facts)? {
                Condition::Event => Ban::Other,
                test => Ban::Bound { test },
            },
            (Role::NeverAttack, None) => Ban::Attack { polity, regions },
            (Role::NeverAttack, Some(atlas)) => {
                let (mut spared, mut land) = (None, Vec::new());
                for name in polity.iter().chain(&regions) {
                    match atlas.polity(name) {
                        Some(_) if spared.is_none() => spared = Some(atlas.require_rival(name)?),
                        _ => land.extend(atlas.land_called(name, Prefer::Polity)?.into_iter().map(String::from)),
                    }
                }
                Ban::Attack { polity: spared, regions: land }
            }
            (Role::NeverMessage, _) => {
                let named = polity.or(regions.into_iter().next());
                let placed = named.map(|name| atlas.map_or(Ok(name.clone()), |atlas| atlas.require_rival(&name)));
                Ban::Message { polity: placed.transpose()? }
            }
            _ => Ban::Other,
        })
    }
}

pub(super) fn seen(facts: &Facts) -> Seen {
    match facts.atlas {
        None => Seen::Nothing,
        Some(_) if facts.world.figures.is_empty() => Seen::Map,
        Some(_) => Seen::Figures,
    }
}

/// Makes `items` the sentence's reading. One that cannot be placed stays in the ruler's words, with a question.
pub(super) fn fill(sentence: &mut Sentence, items: &[Item], facts: &Facts) {
    let (before, was_placed) = (std::mem::take(&mut sentence.goals), sentence.seen > Seen::Nothing);
    (sentence.red_lines, sentence.questions, sentence.seen) = (Vec::new(), Vec::new(), seen(facts));
    for item in items {
        let text = clip(&names::filled(&item.text).unwrap_or_else(|| sentence.text.clone()), 300);
        match item.role {
            Role::Ask => sentence.questions.push(text),
            Role::Goal => {
                // An item that was not touched keeps its state, and may name a polity that has since left the map.
                let untouched = before.iter().find(|old| was_placed && Item::goal(&old.text, &old.test) == *item);
                let goal = untouched.cloned().unwrap_or_else(|| {
                    let test = item.condition(facts).map_err(|question| sentence.questions.push(question));
                    Goal { text, test: test.unwrap_or_default(), ..Goal::default() }
                });
                if !sentence.goals.contains(&goal) {
                    sentence.goals.push(goal);
                }
            }
            _ => {
                let ban = item.ban(facts).map_err(|question| sentence.questions.push(question));
                let line = RedLine { text, ban: ban.unwrap_or(Ban::Other), broken: None };
                if !sentence.red_lines.contains(&line) {
                    sentence.red_lines.push(line);
                }
            }
        }
    }
}
