//! Building blocks for the answers' schemas, in the subset that every provider accepts: inlined, closed, all required.
//!
//! Bounds are for servers that hold a small model to them, and are taken out for the others. Fields are explained in the
//! instructions, because local servers do not show the schema to the model.

use serde_json::{Map, Value, json};
use world::condition::Kind;

pub fn text() -> Value {
    json!({ "type": "string" })
}

pub fn short_text(most: usize) -> Value {
    json!({ "type": "string", "maxLength": most })
}

pub fn integer() -> Value {
    json!({ "type": "integer" })
}

pub fn number() -> Value {
    json!({ "type": "number" })
}

pub fn one_of<T: serde::Serialize>(words: impl IntoIterator<Item = T>) -> Value {
    json!({ "type": "string", "enum": words.into_iter().collect::<Vec<_>>() })
}

pub fn list(most: usize, item: Value) -> Value {
    json!({ "type": "array", "items": item, "maxItems": most })
}

pub fn object<'a>(fields: impl IntoIterator<Item = (&'a str, Value)>) -> Value {
    let properties: Map<_, _> = fields.into_iter().map(|(name, field)| (name.into(), field)).collect();
    let required: Vec<_> = properties.keys().collect();
    json!({ "type": "object", "properties": properties, "required": required, "additionalProperties": false })
}

/// Of a `world::condition::Draft`.
pub fn condition() -> Value {
    let mut draft = object([
        ("kind", one_of(Kind::forms().map(|form| form.kind))),
        ("regions", list(40, text())),
        ("polity", text()),
        ("count", integer()),
        ("figure", text()),
        ("value", number()),
    ]);
    draft["type"] = json!(["object", "null"]);
    draft
}

/// What `condition` means, for the instructions.
pub fn explain_conditions() -> String {
    let line = |form: world::condition::Form| {
        let fields: Vec<String> = form.fields.iter().map(ToString::to_string).collect();
        format!("- {}({}): {}. {}", form.kind, fields.join(", "), form.label, form.hint).trim_end().to_owned() + "\n"
    };
    let kinds: String = Kind::forms().map(line).collect();
    format!("\nA test has a kind, and fills only the fields in its brackets. A null test is an event.\n{kinds}")
}

/// An instance with every field filled, checking on the way that each node is portable.
#[cfg(test)]
pub fn example(node: &Value) -> Value {
    let allowed = ["type", "properties", "required", "additionalProperties", "items", "enum", "maxItems", "maxLength"];
    assert!(node.as_object().unwrap().keys().all(|key| allowed.contains(&key.as_str())), "{node}");
    assert!(!node["type"].is_array() || node["type"][1] == "null" && node.get("enum").is_none(), "{node}");
    match node["type"].as_str().or(node["type"][0].as_str()).unwrap() {
        "object" => {
            node["properties"].as_object().unwrap().iter().map(|(name, it)| (name.clone(), example(it))).collect()
        }
        "array" => json!([example(&node["items"])]),
        "string" => json!("words"),
        "integer" => json!(7),
        "number" => json!(0.5),
        other => panic!("{other} is not portable"),
    }
}
