//! What goals, steps and bounds ask of the world, and how the game's own data answers.

mod draft;
mod place;

pub use draft::{Draft, Field, Form, Kind};
pub use place::Prefer;
use serde::{Deserialize, Serialize};

use crate::{Atlas, Figure, Tie, World, names};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, specta::Type)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Condition {
    OwnRegions {
        regions: Vec<String>,
    },
    /// Like `OwnRegions`, but a duty that never ends rather than something to achieve.
    HoldRegions {
        regions: Vec<String>,
    },
    OwnCount {
        count: u32,
    },
    /// At least `count` of our units stand in `region`, counting only those whose name contains `unit`.
    UnitIn {
        region: String,
        unit: Option<String>,
        count: u32,
    },
    /// The polity is off the map or owns nothing.
    PolityGone {
        polity: String,
    },
    Figure {
        figure: String,
        comparison: Comparison,
        value: f64,
    },
    /// With this polity or, where none is named, with `count` of them.
    Relation {
        tie: Tie,
        polity: Option<String>,
        count: u32,
    },
    /// With this polity, or with everyone.
    Peace {
        polity: Option<String>,
    },
    /// A statement that only the news can show. Its words are those of the goal or step that holds it.
    #[default]
    Event,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum Comparison {
    AtLeast,
    AtMost,
    Above,
    Below,
}

impl Comparison {
    pub fn holds(self, value: f64, bound: f64) -> bool {
        match self {
            Self::AtLeast => value >= bound,
            Self::AtMost => value <= bound,
            Self::Above => value > bound,
            Self::Below => value < bound,
        }
    }

    pub fn is_floor(self) -> bool {
        matches!(self, Self::AtLeast | Self::Above)
    }

    fn words(self) -> &'static str {
        match self {
            Self::AtLeast => "at least",
            Self::AtMost => "at most",
            Self::Above => "above",
            Self::Below => "under",
        }
    }
}

impl Tie {
    pub fn words(self) -> &'static str {
        match self {
            Self::Alliance => "an alliance with",
            Self::Trade => "a trade agreement with",
            Self::Embargo => "an embargo on",
            Self::War => "a war with",
        }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
pub struct Progress {
    pub done: u32,
    pub of: u32,
}

impl Progress {
    pub fn is_met(self) -> bool {
        self.of > 0 && self.done >= self.of
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, specta::Type)]
pub struct Measure {
    pub progress: Progress,
    /// How it stands, naming what is still missing.
    pub line: String,
}

/// A world with its map indexed once.
pub struct Facts<'w> {
    pub world: &'w World,
    pub atlas: Option<Atlas<'w>>,
}

impl World {
    pub fn facts(&self) -> Facts<'_> {
        Facts { world: self, atlas: self.atlas() }
    }

    pub fn figure(&self, name: &str) -> Option<&Figure> {
        self.figures.iter().find(|figure| figure.name == name).or_else(|| {
            let wanted = names::key(name);
            self.figures.iter().find(|figure| names::key(&figure.name) == wanted)
        })
    }

    /// The polities that we have this tie with. `None` when the game does not say.
    pub fn tied(&self, tie: Tie) -> Option<Vec<&str>> {
        Some(self.relations.as_ref()?.iter().filter(|it| it.tie == tie).map(|it| it.with.as_str()).collect())
    }

    pub fn is_tied(&self, tie: Tie, polity: &str) -> bool {
        self.relations.iter().flatten().any(|it| it.tie == tie && names::same(&it.with, polity))
    }
}

impl Condition {
    /// `None` when the game's data cannot tell.
    pub fn measure(&self, Facts { world, atlas }: &Facts) -> Option<Measure> {
        let (done, of, line) = match self {
            Self::OwnRegions { regions } | Self::HoldRegions { regions } => {
                let atlas = atlas.as_ref()?;
                let missing: Vec<_> = regions.iter().filter(|region| !atlas.we_own(region)).collect();
                let (done, of) = (regions.len() - missing.len(), regions.len());
                match missing[..] {
                    [] => (done, of, format!("we own {}", names::list(regions, 120))),
                    _ => (done, of, format!("{done} of {of} ours, missing {}", names::list(&missing, 160))),
                }
            }
            Self::OwnCount { count } => counted(atlas.as_ref()?.our_regions().len(), *count, "regions"),
            Self::UnitIn { region, unit, count } => {
                let wanted = unit.as_deref().map(names::key).unwrap_or_default();
                let there = atlas.as_ref()?.us()?.units.iter().filter(|ours| names::same(&ours.region, region));
                let there = there.filter(|ours| names::key(&ours.name).contains(&wanted)).count();
                counted(there, *count, &format!("units in {region}"))
            }
            Self::PolityGone { polity } => match atlas.as_ref()?.polity(polity).map_or(&[][..], |it| &it.regions) {
                [] => (1, 1, format!("{polity} owns nothing")),
                left => (0, 1, format!("{polity} still owns {}", names::list(left, 160))),
            },
            Self::Figure { figure, comparison, value: bound } => {
                let figure @ Figure { name, value, .. } = world.figure(figure)?;
                let holds = comparison.holds(*value, *bound);
                let wanted = if holds { "" } else { "must be " };
                let [value, bound] = [*value, *bound].map(|it| figure.written(it));
                (holds.into(), 1, format!("{name} is {value}, {wanted}{} {bound}", comparison.words()))
            }
            Self::Relation { tie, polity: Some(polity), .. } => {
                let has = world.relations.as_ref().map(|_| world.is_tied(*tie, polity))?;
                (has.into(), 1, format!("we {} {} {polity}", if has { "have" } else { "lack" }, tie.words()))
            }
            Self::Relation { tie, polity: None, count } => {
                let (done, of, line) = counted(world.tied(*tie)?.len(), *count, "nations");
                (done, of, format!("{} {line}", tie.words()))
            }
            Self::Peace { polity } => {
                let mut enemies = world.tied(Tie::War)?;
                enemies.retain(|enemy| polity.as_ref().is_none_or(|polity| names::same(polity, enemy)));
                match enemies[..] {
                    [] => (1, 1, format!("we are at peace with {}", polity.as_deref().unwrap_or("everyone"))),
                    _ => (0, 1, format!("we are at war with {}", names::list(&enemies, 160))),
                }
            }
            Self::Event => return None,
        };
        Some(Measure { progress: Progress { done: done as u32, of: of as u32 }, line })
    }

    pub fn is_met(&self, facts: &Facts) -> bool {
        self.measure(facts).is_some_and(|measure| measure.progress.is_met())
    }

    /// Something to keep up for ever, rather than to achieve.
    pub fn is_duty(&self) -> bool {
        matches!(self, Self::HoldRegions { .. } | Self::Peace { polity: None })
    }

    pub fn needs_a_map(&self) -> bool {
        self.takes_land() || matches!(self, Self::HoldRegions { .. } | Self::UnitIn { .. })
    }

    pub fn takes_land(&self) -> bool {
        matches!(self, Self::OwnRegions { .. } | Self::OwnCount { .. } | Self::PolityGone { .. })
    }

    /// The foreign regions that it names as to be taken.
    pub fn land_wanted<'w>(&self, atlas: &Atlas<'w>) -> Vec<crate::Region<'w>> {
        let regions = match self {
            Self::OwnRegions { regions } => &regions[..],
            Self::PolityGone { polity } => atlas.polity(polity).map_or(&[][..], |it| &it.regions),
            _ => &[],
        };
        regions.iter().filter(|name| !atlas.we_own(name)).filter_map(|name| atlas.region(name)).collect()
    }

    /// In a few words, such as `own Kanto, Chubu`.
    pub fn describe(&self) -> String {
        match self {
            Self::OwnRegions { regions } => format!("own {}", names::list(regions, 160)),
            Self::HoldRegions { regions } if regions.is_empty() => "keep all our regions".into(),
            Self::HoldRegions { regions } => format!("keep {}", names::list(regions, 80)),
            Self::OwnCount { count } => format!("own {count} regions"),
            Self::UnitIn { region, unit: Some(unit), count } => format!("{count} × “{unit}” in {region}"),
            Self::UnitIn { region, unit: None, count } => format!("{count} of our units in {region}"),
            Self::PolityGone { polity } => format!("{polity} owns nothing"),
            Self::Figure { figure, comparison, value } => format!("{figure} {} {value}", comparison.words()),
            Self::Relation { tie, polity: Some(polity), .. } => format!("{} {polity}", tie.words()),
            Self::Relation { tie, polity: None, count: 1 } => format!("{} any nation", tie.words()),
            Self::Relation { tie, polity: None, count } => format!("{} {count} nations", tie.words()),
            Self::Peace { polity } => format!("peace with {}", polity.as_deref().unwrap_or("everyone")),
            Self::Event => "shown by the news".into(),
        }
    }

    /// The polity and the regions that it names.
    pub fn names_mut(&mut self) -> (Option<&mut String>, &mut [String]) {
        match self {
            Self::OwnRegions { regions } | Self::HoldRegions { regions } => (None, regions),
            Self::UnitIn { region, .. } => (None, std::slice::from_mut(region)),
            Self::PolityGone { polity } => (Some(polity), &mut []),
            Self::Relation { polity, .. } | Self::Peace { polity } => (polity.as_mut(), &mut []),
            Self::OwnCount { .. } | Self::Figure { .. } | Self::Event => (None, &mut []),
        }
    }
}

fn counted(have: usize, want: u32, what: &str) -> (usize, usize, String) {
    let short = (want as usize).saturating_sub(have);
    let line = if short == 0 { format!("{have} {what}") } else { format!("{have} of {want} {what}, {short} to go") };
    (have, want as usize, line)
}
