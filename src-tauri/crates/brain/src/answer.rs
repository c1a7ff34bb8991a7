//! Decide's answer as a model writes it, before any check, and its schemas.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use war_room::ledger;
use world::condition::Draft;

use crate::schema::{condition, integer, list, object, one_of, short_text, text};

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Answer {
    pub summary: String,
    pub ledger_updates: Vec<Operation>,
    pub actions: Vec<Action>,
    pub messages: Vec<Message>,
    pub stances: Vec<Stance>,
    pub promises: Vec<Promise>,
    pub belief: String,
    pub next_advisor_query: String,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Operation {
    pub operation_id: String,
    pub goal: String,
    /// A goal of the ruler's, such as `g3`.
    pub serves: String,
    pub test: Option<Draft>,
    pub abandon_reason: String,
    pub steps: Vec<Step>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Step {
    pub step_id: String,
    pub action: String,
    pub test: Option<Draft>,
    /// Zero leaves the deadline as it is.
    pub due_in_rounds: u32,
    pub status: String,
    pub reason: String,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Action {
    pub text: String,
    /// Naming a goal is enough: code then opens an operation for it. The lean schema asks for nothing else.
    #[serde(alias = "goal")]
    pub operation_id: String,
    pub step_id: String,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Message {
    pub to: Vec<String>,
    pub text: String,
    pub operation_id: String,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Stance {
    pub nation: String,
    pub stance: String,
    pub note: String,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Promise {
    pub message_id: String,
    pub text: String,
    pub due_in_rounds: u32,
}

/// How a goal is named to a model.
pub(crate) fn label(goal: &ledger::Goal) -> String {
    format!("g{}", goal.id)
}

pub fn schema() -> &'static Value {
    static SCHEMA: LazyLock<Value> = LazyLock::new(|| {
        let step = object([
            ("step_id", text()),
            ("action", text()),
            ("test", condition()),
            ("due_in_rounds", integer()),
            ("status", one_of(["PENDING", "FAILED"])),
            ("reason", text()),
        ]);
        let operation = object([
            ("operation_id", text()),
            ("goal", text()),
            ("serves", text()),
            ("test", condition()),
            ("abandon_reason", text()),
            ("steps", list(6, step)),
        ]);
        let stance = object([("nation", text()), ("stance", one_of(ledger::Stance::ALL)), ("note", text())]);
        object([
            ("summary", text()),
            ("ledger_updates", list(8, operation)),
            ("actions", list(8, object([("text", text()), ("operation_id", text()), ("step_id", text())]))),
            ("messages", list(4, object([("to", list(6, text())), ("text", text()), ("operation_id", text())]))),
            ("stances", list(6, stance)),
            ("promises", list(6, object([("message_id", text()), ("text", text()), ("due_in_rounds", integer())]))),
            ("belief", text()),
            ("next_advisor_query", text()),
        ])
    });
    &SCHEMA
}

/// Orders, each for one of these goals, and perhaps one message.
pub(crate) fn lean_schema(goals: Vec<String>, may_write: bool) -> Value {
    let goal = one_of(goals.into_iter().chain(["none".into()]));
    let actions = ("actions", list(3, object([("goal", goal), ("text", short_text(160))])));
    let messages = ("messages", list(1, object([("to", list(1, short_text(60))), ("text", short_text(240))])));
    object([actions].into_iter().chain(may_write.then_some(messages)).chain([("summary", short_text(200))]))
}

#[cfg(test)]
#[test]
fn the_schemas_are_portable_and_match_the_answer() {
    let read = |schema| {
        let answer: Answer =
            crate::json::read(&crate::schema::example(schema).to_string(), schema, &mut vec![]).unwrap();
        serde_json::to_value(answer).unwrap()
    };
    assert_eq!(read(schema()), crate::schema::example(schema()));
    assert_eq!(read(&lean_schema(Vec::new(), true))["actions"][0]["operation_id"], "words");
}
