//! The answer as a model writes it, before any check. Whatever is absent or null counts as empty.

use serde::{Deserialize, Serialize};
use serde_json::Value;

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Answer {
    pub summary: String,
    pub objectives: Vec<Objective>,
    pub directives: Vec<Reading>,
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
pub(crate) struct Objective {
    pub text: String,
    pub test: Option<Test>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Reading {
    pub id: u32,
    pub test: Option<Test>,
    pub conflict: String,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Operation {
    pub operation_id: String,
    pub goal: String,
    pub current_phase: Option<f64>,
    pub directive: Option<u32>,
    pub abandon_reason: String,
    pub steps: Vec<Step>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Step {
    pub step_id: String,
    pub phase: Option<f64>,
    pub action: String,
    pub status: String,
    pub test: Option<Test>,
    pub due_in_rounds: Option<u32>,
    pub cited_event: String,
    pub reason: String,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Test {
    pub kind: String,
    pub regions: Vec<String>,
    pub polity: String,
    pub unit: String,
    pub count: u32,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Action {
    pub text: String,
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
}

impl Answer {
    pub fn parse(text: &str) -> Result<Self, String> {
        // A server that ignores the schema lets the model think aloud first, and wrap its answer in a code fence.
        let text = text
            .trim()
            .strip_prefix("<think>")
            .and_then(|it| it.split_once("</think>"))
            .map_or(text, |(_, it)| it)
            .trim();
        let json = text
            .strip_prefix("```")
            .and_then(|it| it.strip_suffix("```"))
            .map_or(text, |it| it.trim_start_matches("json"));
        let mut value = serde_json::from_str(json).map_err(|error| format!("The answer is not JSON: {error}."))?;
        drop_nulls(&mut value);
        serde_json::from_value(value).map_err(|error| format!("The answer does not fit the schema: {error}."))
    }
}

fn drop_nulls(value: &mut Value) {
    match value {
        Value::Object(fields) => {
            fields.retain(|_, field| !field.is_null());
            fields.values_mut().for_each(drop_nulls);
        }
        Value::Array(items) => items.iter_mut().for_each(drop_nulls),
        _ => {}
    }
}

/// `None` for a field that was left blank.
pub(crate) fn filled(text: &str) -> Option<String> {
    Some(text.trim()).filter(|text| !text.is_empty() && *text != "null").map(String::from)
}
