//! A small world for tests.

use serde_json::json;

use crate::Dossier;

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
    });
    let events = json!([{ "date": "1900-03-02", "title": "Rome signs a treaty", "description": "With Gaul." }]);
    let map = json!({ "polities": polities, "neighbours": neighbours });
    let world = json!({ "nation": "Gaul", "round": 10, "date": "1900-03-08", "map": map, "events": events });
    let dossier = json!({ "constitution": constitution, "world": world, "characters": 36_000, "may_write": true });
    serde_json::from_value(dossier).unwrap()
}
