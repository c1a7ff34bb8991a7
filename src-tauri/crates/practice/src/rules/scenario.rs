//! The starting positions, and what a player chooses before the first round.

use std::sync::LazyLock;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::atlas::{self, REGIONS, RegionId};

/// Industry of countries that a scenario does not list. The rest have 1.
const INDUSTRY: [(usize, &str); 4] = [
    (6, "Germany, Japan, United Kingdom"),
    (5, "France, Brazil, India, Turkey, South Korea"),
    (4, "Italy, Indonesia, Iran, Pakistan, Poland, Canada, Egypt, Nigeria, Mexico, Australia, Saudi Arabia"),
    (3, "Spain, Ukraine, Israel, Vietnam, Thailand, Argentina, South Africa, Algeria, Ethiopia, Sweden, Colombia"),
];

#[derive(Deserialize)]
pub struct Scenario {
    pub id: String,
    pub title: String,
    pub description: String,
    pub start: Date,
    /// Which of the two known wordings the advisor's prompt uses.
    pub wording: String,
    pub picks: String,
    powers: Vec<Power>,
    #[serde(default)]
    blocs: Vec<String>,
}

#[derive(Deserialize)]
struct Power {
    name: String,
    industry: usize,
    regions: String,
}

pub struct Founding {
    pub name: &'static str,
    pub industry: usize,
    /// The homeland comes first.
    pub regions: Vec<RegionId>,
    pub bloc: Option<usize>,
}

pub static SCENARIOS: LazyLock<Vec<Scenario>> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../data/scenarios.json")).expect("the bundled scenarios are valid")
});

impl Scenario {
    pub fn nations(&'static self) -> Vec<Founding> {
        let found = |name, industry, regions: Vec<RegionId>| {
            let bloc = self.blocs.iter().position(|members| lists(members, regions[0]));
            Founding { name, industry, regions, bloc }
        };
        let mut nations: Vec<_> = (self.powers.iter())
            .map(|power| found(&power.name, power.industry, power.regions.split(", ").map(atlas::named).collect()))
            .collect();
        for region in 0..REGIONS.len() {
            if !nations.iter().any(|nation| nation.regions.contains(&region)) {
                let industry = INDUSTRY.iter().find(|(_, names)| lists(names, region)).map_or(1, |tier| tier.0);
                nations.push(found(atlas::name(region), industry, vec![region]));
            }
        }
        nations.sort_by_key(|nation| nation.name);
        nations
    }
}

fn lists(names: &str, region: RegionId) -> bool {
    names.split(", ").any(|name| name == atlas::name(region))
}

#[derive(Clone, Copy, PartialEq, PartialOrd, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Difficulty {
    #[serde(rename = "very easy")]
    #[strum(serialize = "very easy")]
    VeryEasy,
    Easy,
    Normal,
    Hard,
    Impossible,
}

#[derive(Clone, Copy, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Quality {
    Light,
    Pro,
    Max,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Setup {
    pub title: String,
    pub scenario: String,
    pub nation: String,
    pub difficulty: Difficulty,
    pub quality: Quality,
}
