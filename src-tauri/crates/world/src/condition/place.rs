//! Finding a condition's names on the map. A name that is not there is never exchanged for a near one.

use std::collections::HashSet;

use super::{Condition, Facts};
use crate::{Atlas, names};

/// What a name stands for when it is both a polity and one of its regions, as `Germany` can be.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Prefer {
    Polity,
    Region,
}

impl<'w> Atlas<'w> {
    /// One region, or all the land of a polity. The error suggests near names.
    pub fn land_called(&self, name: &str, prefer: Prefer) -> Result<Vec<&'w str>, String> {
        match (self.region(name), self.polity(name).filter(|polity| !polity.regions.is_empty())) {
            (Some(region), polity) if polity.is_none() || prefer == Prefer::Region => Ok(vec![region.name]),
            (_, Some(polity)) => Ok(polity.regions.iter().map(String::as_str).collect()),
            _ => {
                let hint = names::did_you_mean(name, self.polity_names().chain(self.region_names()));
                Err(format!("The map has no land called “{}”.{hint}", names::short(name)))
            }
        }
    }
}

impl Condition {
    /// With the game's own spellings, or a sentence about the first name that the map lacks.
    pub fn place(mut self, Facts { world, atlas }: &Facts, prefer: Prefer) -> Result<Self, String> {
        if let Self::Figure { figure, .. } = &mut self
            && let Some(published) = world.figure(figure)
        {
            figure.clone_from(&published.name);
        }
        let Some(atlas) = atlas else { return Ok(self) };
        match &mut self {
            Self::HoldRegions { regions } if regions.is_empty() => *regions = atlas.our_regions().into(),
            Self::OwnRegions { regions } | Self::HoldRegions { regions } => {
                let (mut asked, mut seen, mut land) = (HashSet::new(), HashSet::new(), Vec::new());
                // In a list of a polity's regions, its namesake is one of them.
                let owner_is_listed = |name: &str| {
                    let theirs = atlas.polity(name).map_or(&[][..], |polity| &polity.regions);
                    regions.iter().any(|other| other != name && theirs.contains(other))
                };
                for name in regions.iter().filter(|name| asked.insert(*name)) {
                    let prefer =
                        if prefer == Prefer::Polity && owner_is_listed(name) { Prefer::Region } else { prefer };
                    land.extend(atlas.land_called(name, prefer)?.into_iter().filter(|it| seen.insert(*it)));
                }
                *regions = land.into_iter().map(String::from).collect();
            }
            Self::UnitIn { region, .. } => *region = atlas.require_region(region)?.into(),
            Self::PolityGone { polity }
            | Self::Relation { polity: Some(polity), .. }
            | Self::Peace { polity: Some(polity) } => *polity = atlas.require_rival(polity)?,
            Self::OwnCount { .. } | Self::Figure { .. } | Self::Relation { .. } | Self::Peace { .. } | Self::Event => {}
        }
        Ok(self)
    }
}

impl Atlas<'_> {
    /// Another polity's own spelling.
    pub fn require_rival(&self, name: &str) -> Result<String, String> {
        let polity = self.require_polity(&names::short(name))?;
        if self.is_us(polity) { Err(format!("{name} is our own nation.")) } else { Ok(polity.name.clone()) }
    }
}
