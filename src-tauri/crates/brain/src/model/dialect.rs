//! How much of a request a model takes. Its name would not tell, so Regent asks for the most and gives up what is rejected.

use std::borrow::Cow;

use serde_json::{Value, json};
use war_room::Provider;

use super::Prompt;

/// How the answer's shape is asked for, strictest first.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Format {
    /// The schema with its bounds, which stop a small model from running on.
    Bounded,
    Schema,
    /// Any JSON object. From here on the schema is shown in the prompt.
    Object,
    Text,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Dialect {
    /// Whether to send the optional settings, such as thinking effort.
    pub tuned: bool,
    pub format: Format,
}

/// The parts of a request that a rejection names.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) struct Rejected {
    pub tuning: bool,
    pub bounds: bool,
    pub format: bool,
}

impl Dialect {
    /// Anthropic rejects bounds, the other makers take only some, and OpenRouter may route to any of them.
    pub fn of(provider: Provider) -> Dialect {
        let bounded = matches!(provider, Provider::Ollama | Provider::OpenaiCompatible);
        Dialect { tuned: true, format: if bounded { Format::Bounded } else { Format::Schema } }
    }

    /// `None` when there is nothing left to give up.
    pub fn without(self, rejected: Rejected) -> Option<Dialect> {
        let format = match self.format {
            _ if rejected.tuning && self.tuned => return Some(Dialect { tuned: false, ..self }),
            Format::Bounded if rejected.bounds => Format::Schema,
            Format::Bounded | Format::Schema if rejected.format => Format::Object,
            Format::Object if rejected.format => Format::Text,
            _ => return None,
        };
        Some(Dialect { format, ..self })
    }

    /// The schema for the server to enforce.
    pub fn schema(self, prompt: &Prompt<'_>) -> Option<Value> {
        let mut schema = prompt.schema.clone();
        match self.format {
            Format::Bounded => {}
            Format::Schema => describe_bounds(&mut schema),
            Format::Object | Format::Text => return None,
        }
        Some(schema)
    }

    pub fn system<'a>(self, prompt: &Prompt<'a>) -> Cow<'a, str> {
        let Prompt { system, schema, .. } = *prompt;
        match self.format {
            Format::Bounded | Format::Schema => system.into(),
            Format::Object | Format::Text => {
                format!("{system}\n\nAnswer with one JSON object and nothing else. Its JSON schema:\n{schema}").into()
            }
        }
    }
}

/// Moves each bound into its field's description.
fn describe_bounds(node: &mut Value) {
    let Some(node) = node.as_object_mut() else { return };
    for (bound, unit) in [("maxItems", "items"), ("maxLength", "characters")] {
        if let Some(most) = node.shift_remove(bound) {
            let before = node.get("description").and_then(Value::as_str).unwrap_or_default();
            node.insert("description".into(), json!(format!("{before} At most {most} {unit}.").trim_start()));
        }
    }
    for (keyword, inner) in node {
        match (keyword.as_str(), inner) {
            ("properties" | "$defs", Value::Object(fields)) => fields.values_mut().for_each(describe_bounds),
            ("anyOf", Value::Array(choices)) => choices.iter_mut().for_each(describe_bounds),
            ("items", item) => describe_bounds(item),
            _ => {}
        }
    }
}
