//! Success tests, which objectives and steps share, and how the map answers them.

use serde::{Deserialize, Serialize};

use crate::{Atlas, names};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, specta::Type)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Test {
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
    /// For what the map cannot show: an event has to be cited.
    Event,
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

impl Test {
    /// `None` when the map cannot tell.
    pub fn progress(&self, atlas: &Atlas) -> Option<Progress> {
        let (done, of) = match self {
            Self::OwnRegions { regions } => {
                (regions.iter().filter(|region| atlas.we_own(region)).count(), regions.len())
            }
            // A foreign namesake hides a region of ours from `we_own`, which must not look like losing it.
            Self::HoldRegions { regions } => {
                let held = |region: &&String| atlas.we_own(region) || atlas.our_regions().contains(region);
                (regions.iter().filter(held).count(), regions.len())
            }
            Self::OwnCount { count } => (atlas.our_regions().len(), *count as usize),
            Self::UnitIn { region, unit, count } => {
                let wanted = unit.as_deref().map(names::key).unwrap_or_default();
                let there = atlas.us()?.units.iter().filter(|ours| names::same(&ours.region, region));
                (there.filter(|ours| names::key(&ours.name).contains(&wanted)).count(), *count as usize)
            }
            Self::PolityGone { polity } => (atlas.polity(polity).is_none_or(|it| it.regions.is_empty()).into(), 1),
            Self::Event => return None,
        };
        Some(Progress { done: done as u32, of: of as u32 })
    }

    pub fn is_met(&self, atlas: &Atlas) -> bool {
        self.progress(atlas).is_some_and(Progress::is_met)
    }

    /// Whether passing it shows that territory changed hands.
    pub fn proves_territory(&self) -> bool {
        matches!(self, Self::OwnRegions { .. } | Self::OwnCount { .. } | Self::PolityGone { .. })
    }

    /// The test in a few words, such as `own Kanto, Chubu`.
    pub fn describe(&self) -> String {
        match self {
            Self::OwnRegions { regions } => format!("own {}", names::list(regions, 160)),
            Self::HoldRegions { regions } => format!("keep {}", names::list(regions, 80)),
            Self::OwnCount { count } => format!("own {count} regions"),
            Self::UnitIn { region, unit: Some(unit), count } => format!("{count} × “{unit}” in {region}"),
            Self::UnitIn { region, unit: None, count } => format!("{count} of our units in {region}"),
            Self::PolityGone { polity } => format!("{polity} owns nothing"),
            Self::Event => "a cited event".into(),
        }
    }

    /// The test with the map's own spellings, or a sentence about each name that the map lacks.
    pub fn resolve(mut self, atlas: &Atlas) -> Result<Self, String> {
        let mut unknown = Vec::new();
        let mut respell = |name: &mut String, found: Result<&str, String>| match found {
            Ok(found) => *name = found.to_owned(),
            Err(why) => unknown.push(why),
        };
        match &mut self {
            Self::OwnRegions { regions } | Self::HoldRegions { regions } => {
                regions.iter_mut().for_each(|name| respell(name, atlas.require_region(name)));
            }
            Self::UnitIn { region, .. } => respell(region, atlas.require_region(region)),
            Self::PolityGone { polity } => respell(polity, atlas.require_polity(polity).map(|it| it.name.as_str())),
            Self::OwnCount { .. } | Self::Event => {}
        }
        unknown.truncate(5);
        if unknown.is_empty() { Ok(self) } else { Err(unknown.join(" ")) }
    }
}
