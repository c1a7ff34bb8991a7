//! The answer's JSON schema, in the subset that every provider accepts: inlined, closed, all fields required, no bounds.
//!
//! The fields are explained once, in the instructions, because local servers do not show the schema to the model.

use std::sync::LazyLock;

use serde_json::{Map, Value, json};

pub fn schema() -> &'static Value {
    static SCHEMA: LazyLock<Value> = LazyLock::new(build);
    &SCHEMA
}

fn build() -> Value {
    let text = || json!({ "type": "string" });
    let number = || json!({ "type": "integer" });
    let list = |item: Value| json!({ "type": "array", "items": item });
    let one_of = |words: &[&str]| json!({ "type": "string", "enum": words });
    // A test's own fields are left empty instead of null: Anthropic limits how many unions one schema may hold.
    let test = || {
        nullable(object([
            ("kind", one_of(&["own_regions", "hold_regions", "own_count", "unit_in", "polity_gone", "event"])),
            ("regions", list(text())),
            ("polity", text()),
            ("unit", text()),
            ("count", number()),
        ]))
    };
    let step = object([
        ("step_id", nullable(text())),
        ("phase", number()),
        ("action", text()),
        ("status", one_of(&["PENDING", "COMPLETE", "FAILED"])),
        ("test", test()),
        ("due_in_rounds", nullable(number())),
        ("cited_event", nullable(text())),
        ("reason", nullable(text())),
    ]);
    let operation = object([
        ("operation_id", text()),
        ("goal", text()),
        ("current_phase", number()),
        ("directive", nullable(number())),
        ("abandon_reason", nullable(text())),
        ("steps", list(step)),
    ]);
    let stance = one_of(&["allied", "friendly", "neutral", "wary", "hostile", "at war"]);
    object([
        ("summary", text()),
        ("objectives", list(object([("text", text()), ("test", test())]))),
        ("directives", list(object([("id", number()), ("test", test()), ("conflict", nullable(text()))]))),
        ("ledger_updates", list(operation)),
        (
            "actions",
            list(object([("text", text()), ("operation_id", nullable(text())), ("step_id", nullable(text()))])),
        ),
        ("messages", list(object([("to", list(text())), ("text", text()), ("operation_id", nullable(text()))]))),
        ("stances", list(object([("nation", text()), ("stance", stance), ("note", text())]))),
        ("promises", list(object([("message_id", text()), ("text", text())]))),
        ("belief", nullable(text())),
        ("next_advisor_query", nullable(text())),
    ])
}

fn object<const N: usize>(fields: [(&str, Value); N]) -> Value {
    let required: Vec<_> = fields.iter().map(|(name, _)| *name).collect();
    let properties: Map<_, _> = fields.into_iter().map(|(name, field)| (name.into(), field)).collect();
    json!({ "type": "object", "properties": properties, "required": required, "additionalProperties": false })
}

fn nullable(mut field: Value) -> Value {
    field["type"] = json!([field["type"], "null"]);
    field
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::answer::Answer;

    /// An instance with every field filled, checking on the way that each node is portable.
    fn example(node: &Value, unions: &mut u32) -> Value {
        let allowed = ["type", "properties", "required", "additionalProperties", "items", "enum"];
        assert!(node.as_object().unwrap().keys().all(|key| allowed.contains(&key.as_str())), "{node}");
        if node["type"].is_array() {
            assert!(node["type"][1] == "null" && node.get("enum").is_none(), "{node}");
            *unions += 1;
        }
        match node["type"].as_str().or(node["type"][0].as_str()).unwrap() {
            "object" => {
                let fields = node["properties"].as_object().unwrap();
                assert_eq!(node["required"], json!(fields.keys().collect::<Vec<_>>()));
                assert_eq!(node["additionalProperties"], false);
                fields.iter().map(|(name, field)| (name.clone(), example(field, unions))).collect()
            }
            "array" => json!([example(&node["items"], unions)]),
            "string" => json!("words"),
            "integer" => json!(7),
            other => panic!("{other} is not portable"),
        }
    }

    #[test]
    fn the_schema_is_portable_and_matches_the_answer() {
        let mut unions = 0;
        let full = example(schema(), &mut unions).to_string();
        assert!(unions <= 16, "{unions} unions");
        let read_back = serde_json::to_string(&Answer::parse(&full).unwrap()).unwrap();
        assert_eq!(read_back.replace("7.0", "7"), full);
    }
}
