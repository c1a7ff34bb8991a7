//! A small world for tests.

use serde_json::json;

use crate::{Dossier, read};

/// We are Gaul, in round 10. The regions run in a line: Seine, Flanders, Rhine, Latium, Sicily; Niger also touches Seine.
pub fn dossier(constitution: &str) -> Dossier {
    let polities = json!([
        { "name": "Gaul", "regions": ["Seine"], "units": [{ "name": "First Army", "region": "Seine" }] },
        { "name": "Belgica", "regions": ["Flanders", "Rhine"], "units": [{ "name": "Guard", "region": "Flanders" }] },
        { "name": "Rome", "regions": ["Latium", "Sicily"] },
        { "name": "Niger", "regions": ["Niger"] },
        { "name": "Nigeria", "regions": ["Nigeria"] },
    ]);
    let neighbours = json!({
        "Seine": ["Flanders", "Niger"], "Flanders": ["Seine", "Rhine"], "Rhine": ["Flanders", "Latium"], "Latium": ["Sicily"],
        "Sicily": ["Latium"],
    });
    let events = json!([{ "date": "1900-03-02", "title": "Rome signs a treaty", "description": "With Gaul." }]);
    let map = json!({ "polities": polities, "neighbours": neighbours });
    let figures = [("industry", 2), ("debt", 40), ("forts in Seine", 0)]
        .map(|(name, value)| json!({ "name": name, "value": value, "unit": "" }));
    let world = json!({
        "nation": "Gaul", "round": 10, "date": "1900-03-08", "map": map, "events": events, "figures": figures, "relations": [],
    });
    let dossier = json!({ "constitution": constitution, "world": world, "characters": 36_000, "may_write": true });
    let mut dossier = serde_json::from_value(dossier).unwrap();
    adopt(&mut dossier, None, constitution);
    dossier
}

/// As far as the strict forms read it.
pub fn adopt(dossier: &mut Dossier, directive: Option<u32>, text: &str) {
    let (words, facts) = (read::Words { directive, text, constitution: text }, dossier.world.facts());
    let reading = read::without_a_model(words, dossier.ledger.reading(directive), &facts);
    dossier.ledger.adopt(reading, &facts, 10);
}
