//! The regions of the world and which of them touch, by land or by a short sea crossing.

use std::sync::LazyLock;

use serde::Deserialize;

pub const MAP: &str = include_str!("../../data/map.json");

pub type RegionId = usize;

#[derive(Deserialize)]
pub struct Region {
    pub name: String,
    pub neighbours: Vec<RegionId>,
}

pub static REGIONS: LazyLock<Vec<Region>> =
    LazyLock::new(|| serde_json::from_str(MAP).expect("the bundled map is valid"));

pub fn name(region: RegionId) -> &'static str {
    &REGIONS[region].name
}

pub fn neighbours(region: RegionId) -> impl Iterator<Item = RegionId> {
    REGIONS[region].neighbours.iter().copied()
}

/// For names in the bundled data only.
pub fn named(name: &str) -> RegionId {
    REGIONS.iter().position(|region| region.name == name).unwrap_or_else(|| panic!("{name} is not on the bundled map"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_region_can_be_reached_and_left_the_same_way() {
        let mut reached = vec![0];
        let mut next = 0;
        while let Some(&region) = reached.get(next) {
            for other in neighbours(region) {
                assert!(neighbours(other).any(|back| back == region), "{} is one-way", name(other));
                if !reached.contains(&other) {
                    reached.push(other);
                }
            }
            next += 1;
        }
        assert_eq!(reached.len(), REGIONS.len());
    }
}
