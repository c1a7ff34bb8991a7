//! Changes to the map, in the wire's words.

use serde_json::{Value, json};

pub fn create_polity(name: &str, color: &str) -> Value {
    json!({"type": "createPolity", "polity": {"name": name, "additionalNames": [], "color": color, "tags": []}})
}

pub fn transfer(regions: &[&str], to: &str) -> Value {
    json!({"type": "transferRegionOwnership", "transfers": [{"toPolity": to, "regionIDs": regions}]})
}

pub fn create_army(name: &str, owner: &str, color: &str, region: &str) -> Value {
    json!({"type": "createMapFeature", "feature": {
        "type": "centroid", "name": name, "displaySymbol": "square", "location": {"regionID": region},
        "placement": "center", "color": color, "ownerName": owner, "scale": 1,
        "description": format!("A field army raised in {region}"),
        "labelPlacement": "noLabel", "tags": ["battalion"],
    }})
}
