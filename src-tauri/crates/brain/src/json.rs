//! Finding the answer in what a model wrote, and bending it to its schema so that one bad part spoils no other.

use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::briefing::clip;

/// These bound the time that any answer takes to check.
const LONGEST_ANSWER: usize = 400_000;
const LONGEST_REPAIRED: usize = 60_000;
const LONGEST_STRING: usize = 4_000;
const MOST_ITEMS: usize = 60;
const MOST_NAMES: usize = 500;
const DEEPEST: i32 = 32;
const STARTS_TRIED: usize = 12;

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub(crate) enum Unreadable {
    /// Most often a refusal, so it is shown as it was said.
    #[error("The model answered in words of its own: “{0}”")]
    Prose(String),
    #[error("The answer was not one whole JSON object.")]
    Malformed,
}

/// What is absent, null or unusable counts as empty, and the unusable is named in `corrections`.
pub(crate) fn read<T: DeserializeOwned>(
    text: &str,
    schema: &Value,
    corrections: &mut Vec<String>,
) -> Result<T, Unreadable> {
    let found = find(text, schema)?;
    if !has_a_field(&found, schema) && found.as_object().is_some_and(|fields| !fields.is_empty()) {
        corrections.push("An answer had none of the fields that were asked for.".into());
    }
    let conformed = conform(found, schema, "the answer", corrections).ok_or(Unreadable::Malformed)?;
    corrections.dedup();
    corrections.truncate(MOST_ITEMS);
    serde_json::from_value(conformed).map_err(|_| Unreadable::Malformed)
}

fn find(text: &str, schema: &Value) -> Result<Value, Unreadable> {
    if text.len() > LONGEST_ANSWER {
        return Err(Unreadable::Malformed);
    }
    if let Ok(whole @ (Value::Object(_) | Value::Array(_))) = serde_json::from_str(text) {
        return Ok(wrapped(whole, schema));
    }
    // Thinking can hold drafts of the answer, and its opening tag may have been part of the prompt.
    let is_thought = |before: &str| before.trim_start().starts_with("<think>") || !is_inside_json(before);
    let said = text.split_once("</think>").filter(|(before, _)| is_thought(before));
    let said = said.map_or(text, |(_, said)| said).trim();
    let Some(first) = said.find('{') else {
        return Err(Unreadable::Prose(clip(&said.split_whitespace().collect::<Vec<_>>().join(" "), 400)));
    };
    if said.starts_with("<think>") {
        return Err(Unreadable::Malformed);
    }
    let whole_at = |start: usize| serde_json::Deserializer::from_str(&said[start..]).into_iter().next()?.ok();
    let value_at = |start: usize| whole_at(start).or_else(|| repair(&said[start..]));
    let starts = said.match_indices('{').map(|(start, _)| start).take(STARTS_TRIED);
    // Of several, the earlier ones were drafts.
    let fits = |value: &Value| has_a_field(value, schema);
    let last_whole = said.rmatch_indices('{').take(MOST_NAMES).filter_map(|(start, _)| whole_at(start)).find(fits);
    let answer = last_whole.or_else(|| starts.filter_map(value_at).find(fits));
    let list = || whole_at(said[..first].trim_end().strip_suffix('[')?.len());
    let other = || list().or_else(|| value_at(first)).map(|value| wrapped(value, schema));
    answer.or_else(other).ok_or(Unreadable::Malformed)
}

fn has_a_field(value: &Value, schema: &Value) -> bool {
    value.as_object().is_some_and(|fields| fields.keys().any(|key| schema["properties"].get(key).is_some()))
}

/// Where a schema has one list, a model may give that list or its one item bare. That must not read as an empty one.
fn wrapped(value: Value, schema: &Value) -> Value {
    let fields = schema["properties"].as_object().into_iter().flatten();
    match fields.filter(|(_, field)| field["type"] == "array").collect::<Vec<_>>()[..] {
        [(name, list)] if value.is_array() || !has_a_field(&value, schema) && has_a_field(&value, &list["items"]) => {
            Map::from_iter([(name.clone(), value)]).into()
        }
        _ => value,
    }
}

fn is_inside_json(before: &str) -> bool {
    before.matches('{').count() > before.matches('}').count()
}

/// Up to the last closing brace only, so that an order that was cut short is not finished by guessing.
fn repair(text: &str) -> Option<Value> {
    let text = text.get(..=text.rfind('}')?).filter(|text| text.len() <= LONGEST_REPAIRED)?;
    let mut depths = text.bytes().scan(0, |depth, byte| {
        *depth = 0.max(*depth + i32::from(matches!(byte, b'{' | b'[')) - i32::from(matches!(byte, b'}' | b']')));
        Some(*depth)
    });
    depths.all(|depth| depth <= DEEPEST).then(|| jsonrepair::loads(text, &Default::default()).ok())?
}

fn conform(value: Value, schema: &Value, field: &str, corrections: &mut Vec<String>) -> Option<Value> {
    let number = |value: &Value| value.as_f64().or_else(|| value.as_str()?.trim().trim_end_matches('%').parse().ok());
    let conformed = match (schema["type"].as_str().or(schema["type"][0].as_str())?, value) {
        (_, Value::Null) => return None,
        ("string", Value::String(text)) => Some(text.chars().take(LONGEST_STRING).collect::<String>().into()),
        (_, Value::String(blank)) if world::names::filled(&blank).is_none() => return None,
        ("string", Value::Number(number)) => Some(number.to_string().into()),
        ("integer", value) => number(&value).map(|number| (number as u32).into()),
        ("number", value) => number(&value).filter(|number| number.is_finite()).map(Value::from),
        ("array", value) => {
            let items = if let Value::Array(items) = value { items } else { vec![value] };
            let most = if schema["items"]["type"] == "string" { MOST_NAMES } else { MOST_ITEMS };
            let items = items.into_iter().take(most);
            Some(items.filter_map(|item| conform(item, &schema["items"], field, corrections)).collect())
        }
        ("object", Value::Object(fields)) => {
            let known = fields.into_iter().filter_map(|(name, value)| {
                let value = conform(value, schema["properties"].get(&name)?, &name, corrections)?;
                Some((name, value))
            });
            Some(Value::Object(known.collect()))
        }
        // An order, a step or a test given as its bare words.
        ("object", text @ Value::String(_)) => {
            let main =
                ["text", "action", "kind", "item"].into_iter().find(|name| schema["properties"].get(name).is_some());
            main.and_then(|main| conform(Map::from_iter([(main.into(), text)]).into(), schema, field, corrections))
        }
        _ => None,
    };
    if conformed.is_none() {
        corrections.push(format!("A part of “{field}” did not fit the schema, and was dropped."));
    }
    conformed
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::answer::{Answer, schema};

    const GOOD: &str = r#"{"summary": "A <think>x</think> tag.", "actions": [{"text": "Build a light."}]}"#;

    fn orders(text: &str) -> Result<Vec<String>, Unreadable> {
        let answer: Answer = read(text, schema(), &mut Vec::new())?;
        Ok(answer.actions.into_iter().map(|action| action.text).collect())
    }

    #[test]
    fn the_answer_is_found_however_it_is_wrapped() {
        let draft = r#"{"summary": "Draft", "actions": [{"text": "Burn it."}]}"#;
        let wrapped = [
            GOOD.to_owned(),
            format!("<think>\nPerhaps {draft}, or {{ something.\n</think>\n{GOOD}"),
            format!("Perhaps {draft}.\n</think>\n\n{GOOD}"),
            format!("At first: {draft} No, that is unwise. So: {GOOD}"),
            format!("```json\n{GOOD}\n```\nTell me if it {{suits}}."),
            format!("My {{plan}} follows.\n\n```json\n{GOOD}\n```"),
            GOOD.replace("]}", ",],}"),
            GOOD.replace('"', "'"),
            GOOD.replace(r#"{"text": "Build a light."}"#, r#""Build a light.""#),
            GOOD.replace(r#"[{"text": "Build a light."}]"#, r#"{"text": "Build a light.", "step_id": 1}"#),
            GOOD.replace("}]}", r#"}, true], "messages": 7, "ledger_updates": [{"steps": [{"due_in_rounds": "2"}]}]}"#),
            GOOD.replace("}]}", r#"}, {"text": "Invade Bel"#),
        ];
        for text in wrapped {
            assert_eq!(orders(&text), Ok(vec!["Build a light.".into()]), "{text}");
        }
    }

    #[test]
    fn a_bare_list_is_the_answers_list_and_another_object_has_nothing_to_report() {
        let schema = crate::schema::object([(
            "found",
            crate::schema::list(9, crate::schema::object([("id", crate::schema::text())])),
        )]);
        let found =
            |text: &str| read::<Value>(text, &schema, &mut Vec::new()).unwrap()["found"].as_array().map_or(0, Vec::len);
        let texts = [
            r#"{"id": 1}"#,
            r#"[{"id": 1}, {"id": 2}]"#,
            "```json\n[\n{\"id\": 1}, {\"id\": 2}]\n```",
            &format!("So: {GOOD}"),
        ];
        assert_eq!(texts.map(found), [1, 2, 2, 0]);
    }

    #[test]
    fn a_refusal_is_given_in_the_models_words_and_a_flood_is_refused() {
        assert_eq!(orders("I cannot help\nwith war."), Err(Unreadable::Prose("I cannot help with war.".into())));
        for flood in [
            format!("{{\"actions\": {}}}", "[".repeat(50_000)),
            "{".repeat(300_000),
            format!("<think>{GOOD}"),
            "{}".repeat(300_000),
        ] {
            assert_eq!(orders(&flood), Err(Unreadable::Malformed));
        }
    }
}
