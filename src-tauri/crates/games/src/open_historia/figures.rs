//! Our nation's figures. A new game has none: each appears when the game's AI first gives it.

use serde_json::Value;
use world::{Figure, names};

use super::{
    amount::{self, Measure},
    polities::Polities,
    stored::Save,
};

const REPUTATION: &str = "/indices/internationalReputation";

/// Each with its place in a stat sheet.
const FIGURES: [(&str, &str, Measure); 16] = [
    ("growth", "/economy/gdpGrowth", Measure::Rate),
    ("debt", "/economy/publicDebt", Measure::Debt),
    ("inflation", "/economy/inflation", Measure::Rate),
    ("unemployment", "/economy/unemployment", Measure::Share),
    ("budget balance", "/economy/budgetBalance", Measure::Balance),
    ("gdp", "/economy/gdp", Measure::Money),
    ("gdp per capita", "/economy/gdpPerCapita", Measure::Money),
    ("stability", "/stability", Measure::Score),
    ("sovereignty", "/indices/sovereignty", Measure::Score),
    ("food autonomy", "/indices/foodAutonomy", Measure::Score),
    ("energy autonomy", "/indices/energyAutonomy", Measure::Score),
    ("economic independence", "/indices/economicIndependence", Measure::Score),
    ("internal security", "/indices/internalSecurity", Measure::Score),
    ("agriculture share", "/gdpBreakdown/agriculture", Measure::Share),
    ("industry share", "/gdpBreakdown/industry", Measure::Share),
    ("services share", "/gdpBreakdown/services", Measure::Share),
];

/// Those that are numbers, and those that are left in the game's words.
pub fn ours(save: &Save, who: &Polities) -> (Vec<Figure>, Vec<String>) {
    let changes: Vec<_> = save.polity_changes().rev().filter(|change| who.is_us(&change.code)).collect();
    let sheets = &save.world.country_stats;
    // A renamed nation has a sheet under each name. The one that counts is the one that an event last wrote to.
    let stored = |place: &str| {
        let written = changes.iter().filter(|change| change.stats.pointer(place).is_some()).map(|it| it.code.as_str());
        let mut codes = written.chain(sheets.keys().map(String::as_str).filter(|code| who.is_us(code)));
        codes.find_map(|code| sheets.get(code)?.pointer(place))
    };
    // The store's own entry is lost with the name, as our land is, so the events are asked first.
    let told = changes.iter().find_map(|it| it.stats.pointer(REPUTATION).and_then(Value::as_f64).or(it.reputation));
    let kept = || save.world.international_reputation.iter().find(|(code, _)| who.is_us(code)).map(|(_, it)| it);
    let reputation = told.or_else(|| kept().or(stored(REPUTATION))?.as_f64());

    let (mut figures, mut in_words) = (Vec::new(), Vec::new());
    for (name, place, measure) in FIGURES {
        let Some(stored) = stored(place) else { continue };
        match amount::read(stored, measure) {
            Some((value, unit)) => figures.push(Figure { name: name.into(), value, unit }),
            None => in_words.extend(stored.as_str().and_then(names::filled).map(|it| format!("Our {name}: {it}"))),
        }
    }
    figures.extend(reputation.map(|value| Figure { name: "reputation".into(), value, unit: String::new() }));
    (figures, in_words)
}
