//! A condition as one flat form. The models' schemas, their instructions and the app's form are all made from `Kind`.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{Comparison, Condition};
use crate::{Tie, names};

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Serialize, specta::Type, VariantArray, strum::IntoStaticStr, strum::Display,
)]
#[serde(rename_all = "snake_case", rename = "ConditionKind")]
#[strum(serialize_all = "snake_case")]
pub enum Kind {
    Event,
    OwnRegions,
    HoldRegions,
    OwnCount,
    UnitIn,
    PolityGone,
    Alliance,
    Trade,
    Embargo,
    Peace,
    AtLeast,
    AtMost,
    Above,
    Below,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, specta::Type, strum::Display)]
#[serde(rename_all = "snake_case", rename = "ConditionField")]
#[strum(serialize_all = "snake_case")]
pub enum Field {
    Regions,
    Polity,
    Count,
    Figure,
    Value,
}

#[derive(Debug, Clone, Copy, Serialize, specta::Type)]
#[serde(rename = "ConditionForm")]
pub struct Form {
    pub kind: Kind,
    pub label: &'static str,
    pub fields: &'static [Field],
    pub hint: &'static str,
}

impl Kind {
    pub fn forms() -> impl Iterator<Item = Form> {
        Self::VARIANTS.iter().map(|kind| kind.form())
    }

    fn form(self) -> Form {
        use Field::*;
        let (label, fields, hint): (_, &[_], _) = match self {
            Self::Event => ("The news reports it", &[], "For anything that the other kinds cannot show."),
            Self::OwnRegions => (
                "We own land",
                &[Regions, Polity],
                "Name regions, or a nation for all its land. Any conquest needs this.",
            ),
            Self::HoldRegions => ("We keep land", &[Regions], "Name none to keep all that we own now."),
            Self::OwnCount => ("We own a number of regions", &[Count], ""),
            Self::UnitIn => ("Our own units stand in a region", &[Regions, Count], "Name one region."),
            Self::PolityGone => ("A nation owns nothing", &[Polity], ""),
            Self::Alliance => ("We have an alliance", &[Polity, Count], "Name a nation, or a count of any."),
            Self::Trade => ("We have a trade agreement", &[Polity, Count], "Name a nation, or a count of any."),
            Self::Embargo => ("We embargo a nation", &[Polity], ""),
            Self::Peace => ("We are not at war", &[Polity], "Name a nation, or none for all."),
            Self::AtLeast => ("A figure is at least", &[Figure, Value], ""),
            Self::AtMost => ("A figure is at most", &[Figure, Value], ""),
            Self::Above => ("A figure is above", &[Figure, Value], ""),
            Self::Below => ("A figure is under", &[Figure, Value], ""),
        };
        Form { kind: self, label, fields, hint }
    }
}

/// Only the fields of its kind count. With no kind it is a statement.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, specta::Type)]
#[serde(default, rename = "ConditionDraft")]
pub struct Draft {
    pub kind: String,
    pub regions: Vec<String>,
    pub polity: String,
    pub count: u32,
    pub figure: String,
    pub value: f64,
}

impl Draft {
    pub fn of(kind: Kind) -> Self {
        Self { kind: kind.to_string(), ..Self::default() }
    }

    /// Its names are still as they were given: see `Condition::place`.
    pub fn condition(&self) -> Result<Condition, String> {
        let kind = Kind::VARIANTS.iter().find(|kind| names::same((*kind).into(), &self.kind));
        let (mut regions, polity) = self.names();
        let figure = |comparison| match names::filled(&self.figure) {
            Some(figure) if self.value.is_finite() => Ok(Condition::Figure { figure, comparison, value: self.value }),
            _ => Err("It needs the name of a figure, and a value.".to_owned()),
        };
        let relation = |tie| Condition::Relation {
            tie,
            count: if polity.is_some() { 1 } else { self.count.max(1) },
            polity: polity.clone(),
        };
        Ok(match kind {
            None if self.kind.trim().is_empty() => Condition::Event,
            None => return Err(format!("There is no kind of test called “{}”.", names::short(&self.kind))),
            Some(Kind::Event) => Condition::Event,
            Some(Kind::OwnRegions) => {
                regions.extend(polity.clone().filter(|_| regions.is_empty()));
                if regions.is_empty() {
                    return Err("It needs regions, or a nation that owns some.".into());
                }
                Condition::OwnRegions { regions }
            }
            Some(Kind::HoldRegions) => Condition::HoldRegions { regions },
            Some(Kind::OwnCount) if self.count == 0 => return Err("It needs a count of regions.".into()),
            Some(Kind::OwnCount) => Condition::OwnCount { count: self.count },
            Some(Kind::UnitIn) => match <[String; 1]>::try_from(regions) {
                Ok([region]) => Condition::UnitIn { region, unit: None, count: self.count.max(1) },
                Err(_) => return Err("It needs exactly one region.".into()),
            },
            Some(Kind::PolityGone) => Condition::PolityGone { polity: polity.clone().ok_or("It needs a nation.")? },
            Some(Kind::Alliance) => relation(Tie::Alliance),
            Some(Kind::Trade) => relation(Tie::Trade),
            Some(Kind::Embargo) => relation(Tie::Embargo),
            Some(Kind::Peace) => Condition::Peace { polity },
            Some(Kind::AtLeast) => figure(Comparison::AtLeast)?,
            Some(Kind::AtMost) => figure(Comparison::AtMost)?,
            Some(Kind::Above) => figure(Comparison::Above)?,
            Some(Kind::Below) => figure(Comparison::Below)?,
        })
    }

    /// The regions and the polity that are not blank.
    pub fn names(&self) -> (Vec<String>, Option<String>) {
        (self.regions.iter().filter_map(|region| names::filled(region)).collect(), names::filled(&self.polity))
    }
}

impl From<&Condition> for Draft {
    fn from(condition: &Condition) -> Self {
        match condition.clone() {
            Condition::OwnRegions { regions } => Self { regions, ..Self::of(Kind::OwnRegions) },
            Condition::HoldRegions { regions } => Self { regions, ..Self::of(Kind::HoldRegions) },
            Condition::OwnCount { count } => Self { count, ..Self::of(Kind::OwnCount) },
            Condition::UnitIn { region, count, .. } => Self { regions: vec![region], count, ..Self::of(Kind::UnitIn) },
            Condition::PolityGone { polity } => Self { polity, ..Self::of(Kind::PolityGone) },
            Condition::Figure { figure, comparison, value } => {
                let kind = match comparison {
                    Comparison::AtLeast => Kind::AtLeast,
                    Comparison::AtMost => Kind::AtMost,
                    Comparison::Above => Kind::Above,
                    Comparison::Below => Kind::Below,
                };
                Self { figure, value, ..Self::of(kind) }
            }
            Condition::Relation { tie, polity, count } => {
                let kind = match tie {
                    Tie::Alliance => Kind::Alliance,
                    Tie::Trade => Kind::Trade,
                    Tie::Embargo => Kind::Embargo,
                    Tie::War => Kind::Event,
                };
                Self { polity: polity.unwrap_or_default(), count, ..Self::of(kind) }
            }
            Condition::Peace { polity } => Self { polity: polity.unwrap_or_default(), ..Self::of(Kind::Peace) },
            Condition::Event => Self::of(Kind::Event),
        }
    }
}

#[cfg(test)]
#[test]
fn every_kind_of_form_comes_back_as_it_was_filled_in() {
    for Form { kind, fields, .. } in Kind::forms() {
        let mut draft = Draft::of(kind);
        for field in fields.iter().take(if matches!(kind, Kind::OwnRegions) { 1 } else { 2 }) {
            match field {
                Field::Regions => draft.regions = vec!["Crete".into()],
                Field::Polity => draft.polity = "Rome".into(),
                Field::Count => draft.count = 1,
                Field::Figure => draft.figure = "debt".into(),
                Field::Value => draft.value = 2.5,
            }
        }
        let condition = draft.condition().unwrap();
        let back = Draft::from(&condition);
        assert_eq!((&back.kind, back.names(), back.condition()), (&draft.kind, draft.names(), Ok(condition)));
    }
}
