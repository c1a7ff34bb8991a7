//! A ledger of format 1, or of Pax-Automata's, as one of format 2.

use serde_json::{Map, Value, json};

use super::StepStatus::{Complete, Failed};
use crate::campaign::FORMAT;

type Object = Map<String, Value>;

/// How format 1 marked the steps of an operation that the ruler abandoned.
const STRUCK_OUT: &str = "The ruler abandoned it.";

/// Leaves a newer ledger alone, and whatever is malformed for the parser to name.
pub fn upgrade(ledger: &mut Value) {
    let Some(ledger) = ledger.as_object_mut().filter(|it| !it.contains_key("ledger_format")) else { return };
    keep_own(ledger, &["set_aside", "last_id"]);
    objects(ledger.get_mut("active_operations")).for_each(operation);

    let mut last_id = 0;
    let mut next_id = || {
        last_id += 1;
        last_id
    };
    objects(ledger.get_mut("promises")).for_each(|promise| drop(promise.insert("id".into(), next_id().into())));
    let mut objectives = ledger.shift_remove("objectives");
    let goal = |old: &mut Object| {
        let test = old.get("test").filter(|test| !test.is_null()).cloned().unwrap_or(json!({ "kind": "event" }));
        json!({ "id": next_id(), "text": old.get("text"), "test": test })
    };
    let goals: Vec<Value> = objects(objectives.as_mut()).map(goal).collect();
    let from = ledger.shift_remove("objectives_from");
    let sentence = json!({ "reader": "model", "seen": "map", "goals": goals });
    let carried = (!goals.is_empty()).then(|| json!({ "sentences": [sentence], "carried_from": from }));
    // Directives are read again, since format 1 knew no red lines.
    ledger.insert("readings".into(), Value::from_iter(carried));
    ledger.insert("last_id".into(), last_id.into());
    ledger.insert("ledger_format".into(), FORMAT.into());
}

fn objects(list: Option<&mut Value>) -> impl Iterator<Item = &mut Object> {
    list.and_then(Value::as_array_mut).into_iter().flatten().filter_map(Value::as_object_mut)
}

/// A field of the user's own, whose name format 2 has taken, gains `own_` before it.
fn keep_own(object: &mut Object, taken: &[&str]) {
    for name in taken {
        let free = (1..).map(|times| "own_".repeat(times) + name).find(|it| !object.contains_key(it));
        if let Some((value, free)) = object.shift_remove(*name).zip(free) {
            object.insert(free, value);
        }
    }
}

fn operation(operation: &mut Object) {
    keep_own(operation, &["serves", "test", "evidence", "abandoned"]);
    objects(operation.get_mut("steps")).for_each(step);

    let steps = operation.get("steps").and_then(Value::as_array).cloned().unwrap_or_default();
    let is = |step: &Value, status| {
        step["status"].as_str().and_then(|it| world::names::key(it).parse().ok()) == Some(status)
    };
    let Some(last) = steps.last().filter(|_| steps.iter().all(|it| is(it, Complete) || is(it, Failed))) else { return };
    let Some(round) = steps.iter().filter_map(|step| step["ended_round"].as_u64()).max() else {
        let reason = "Its steps were all ended outside Regent. Nothing has verified its goal.";
        operation.insert("abandoned".into(), json!({ "cause": "words", "round": 0, "reason": reason }));
        return;
    };
    let struck_out = steps.iter().filter_map(|step| step["reason"].as_str()).find(|it| it.starts_with(STRUCK_OUT));
    if is(last, Complete) && struck_out.is_none() {
        let by_hand = json!({ "grade": "ruled", "round": round, "text": "Its last step was marked complete by hand." });
        let evidence = Some(last["evidence"].clone()).filter(Value::is_object).unwrap_or(by_hand);
        operation.insert("evidence".into(), evidence);
    } else {
        let cause = if struck_out.is_some() { "ruler" } else { "brain" };
        let reason = struck_out.or(last["reason"].as_str()).unwrap_or_default();
        operation.insert("abandoned".into(), json!({ "cause": cause, "round": round, "reason": reason }));
    }
}

fn step(step: &mut Object) {
    keep_own(step, &["first_due_round", "rulers"]);
    let field = |step: &Object, name: &str| step.get(name).cloned().unwrap_or_default();
    let citation = step.shift_remove("citation").filter(Value::is_string);
    let (added, ended) = (field(step, "added_round"), field(step, "ended_round"));
    let is_rulers = |id: &str| id.strip_prefix('r').is_some_and(|number| number.parse::<u32>().is_ok());
    step.insert("rulers".into(), (added.is_u64() && field(step, "step_id").as_str().is_some_and(is_rulers)).into());
    match (field(step, "evidence"), citation) {
        (Value::String(text), _) if ended.is_u64() => {
            let grade = if field(step, "test")["kind"] == "event" { "reported" } else { "proved" };
            step.insert("evidence".into(), json!({ "grade": grade, "round": ended, "text": text }));
        }
        // Format 1 would have completed it at the next observation.
        (Value::Null, Some(Value::String(title))) if field(step, "status") == "PENDING" && added.is_u64() => {
            let text = format!("The game reported “{title}”.");
            step.insert("evidence".into(), json!({ "grade": "reported", "round": added, "text": text }));
            step.extend([("status".into(), "COMPLETE".into()), ("ended_round".into(), added)]);
        }
        (Value::Null, _) => {}
        _ => keep_own(step, &["evidence"]),
    }
}
