use serde_json::{Value, json};
use war_room::ledger::{Step, StepStatus};
use world::Test;

use super::{Checked, check};
use crate::{dossier::Situation, sample};

/// Checks an answer against a ledger with one step, `s1` of `OP_ROME`, which was due in round `due`.
fn checked(due: u32, mut answer: Value) -> Checked {
    let mut dossier = sample::dossier("Endure.");
    let test = json!({ "kind": "own_regions", "regions": ["Sicily"] });
    let step = json!({ "step_id": "s1", "action": "Take Sicily", "test": test, "due_round": due });
    let operations = json!([{ "operation_id": "OP_ROME", "goal": "Humble Rome", "steps": [step] }]);
    dossier.ledger = serde_json::from_value(json!({ "active_operations": operations })).unwrap();
    answer.as_object_mut().unwrap().entry("actions").or_insert(json!([{ "text": "Hold fast." }]));
    check(&Situation::of(&dossier), &answer.to_string())
}

fn revised(due: u32, step: Value) -> (Vec<Step>, Checked) {
    let checked = checked(due, json!({ "ledger_updates": [{ "operation_id": "op_rome", "steps": [step] }] }));
    (checked.proposal.clone().unwrap().amendment.operations.remove(0).steps, checked)
}

#[test]
fn each_fault_is_refused_with_its_cause() {
    let tested = |test| json!({ "objectives": [{ "text": "Win", "test": test }] });
    let refused = [
        (json!({ "actions": [] }), "no orders"),
        (json!({ "actions": [{ "text": " " }] }), "says nothing"),
        (json!({ "actions": [{ "text": "March ".repeat(400) }] }), "limit is 2000"),
        (
            json!({ "actions": (0..13).map(|n| json!({ "text": format!("March {n}") })).collect::<Vec<_>>() }),
            "limit is 12",
        ),
        (json!({ "actions": [{ "text": "March on." }, { "text": "march ON" }] }), "repeats order 1"),
        (json!({ "actions": [{ "text": "March on.", "operation_id": "OP_ROMA" }] }), "Did you mean OP_ROME?"),
        (json!({ "actions": "March on." }), "does not fit the schema"),
        (
            json!({ "messages": [{ "to": ["Nigerria"], "text": "Hello there." }] }),
            "no polity “Nigerria”. Did you mean Nigeria",
        ),
        (json!({ "messages": [{ "to": ["Gaul"], "text": "Hello there." }] }), "our own nation"),
        (tested(json!({ "kind": "own_regions", "regions": ["Sicilly"] })), "Did you mean Sicily?"),
        (tested(json!({ "kind": "own_regions", "regions": ["Rome"] })), "It owns Latium, Sicily"),
        (tested(json!({ "kind": "polity_gone", "polity": "Carthage" })), "no polity “Carthage”"),
    ];
    for (answer, cause) in refused {
        let Checked { proposal, problems, .. } = checked(20, answer);
        assert!(proposal.is_none() && problems.concat().contains(cause), "{cause}: {problems:?}");
    }
}

#[test]
fn a_polity_stands_for_the_regions_that_it_owns_now() {
    let objectives = json!([{ "text": "Win", "test": { "kind": "OWN_REGIONS", "polity": "rome", "regions": null } }]);
    let (_, objectives) =
        checked(20, json!({ "objectives": objectives })).proposal.unwrap().amendment.objectives.unwrap();
    assert_eq!(objectives[0].test, Some(Test::OwnRegions { regions: vec!["Latium".into(), "Sicily".into()] }));
}

#[test]
fn a_step_cannot_be_completed_weakened_or_put_off_by_restating_it() {
    let restated =
        json!({ "action": "Take Sicily", "status": "COMPLETE", "test": { "kind": "event" }, "due_in_rounds": 30 });
    let (changed, checked) = revised(20, restated);
    assert!(changed.is_empty() && checked.corrections.concat().contains("stays pending"));
}

#[test]
fn an_overdue_step_is_retried_rescheduled_or_abandoned() {
    let ignored = checked(9, json!({}));
    assert!(ignored.proposal.is_some() && ignored.problems.concat().contains("overdue"));
    assert!(!revised(9, json!({ "step_id": "s1", "due_in_rounds": 3 })).1.problems.is_empty());

    for revision in [json!({ "action": "Take Sicily by sea" }), json!({ "reason": "Storms." })] {
        let mut step = json!({ "step_id": "s1", "due_in_rounds": 3 });
        step.as_object_mut().unwrap().extend(revision.as_object().unwrap().clone());
        let (steps, checked) = revised(9, step);
        assert!(checked.problems.is_empty() && steps[0].due_round == Some(13) && steps[0].reason.is_some());
    }
    let (steps, _) = revised(9, json!({ "step_id": "s1", "status": "failed", "reason": "Too far." }));
    assert_eq!((steps[0].status, steps[0].reason.as_deref()), (StepStatus::Failed, Some("Too far.")));
}

#[test]
fn a_conquest_is_given_a_map_test_whatever_the_model_chose() {
    let weak = [
        json!({ "kind": "event" }),
        json!({ "kind": "unit_in", "regions": ["Latium"] }),
        json!({ "kind": "own_count", "count": 1 }),
    ];
    for test in weak {
        let (steps, _) = revised(20, json!({ "action": "Capture Latium", "test": test }));
        assert_eq!(steps[0].test, Some(Test::OwnRegions { regions: vec!["Latium".into()] }));
    }
    let (steps, _) = revised(
        20,
        json!({ "action": "Mass in Seine to invade Flanders", "test": { "kind": "unit_in", "regions": ["Seine"], "count": 3 } }),
    );
    assert!(matches!(steps[0].test, Some(Test::UnitIn { .. })));
}

#[test]
fn a_test_that_proves_nothing_or_something_else_is_not_kept() {
    let new =
        |action: &str, test: Value| revised(20, json!({ "step_id": "s1", "action": action, "test": test })).0.remove(0);
    let elsewhere = new("Annex Latium", json!({ "kind": "own_regions", "regions": ["Niger"] }));
    assert_eq!(
        (elsewhere.step_id.as_str(), elsewhere.test),
        ("s2", Some(Test::OwnRegions { regions: vec!["Latium".into()] }))
    );
    assert_eq!(new("Sign a treaty", json!({ "kind": "own_count", "count": 1 })).test, None);
    assert_eq!(new("Annex the boot", json!({ "kind": "event" })).test, None);
}

#[test]
fn an_event_from_before_the_step_is_no_evidence() {
    let (steps, checked) =
        revised(20, json!({ "action": "Sign", "test": { "kind": "event" }, "cited_event": "Rome signs a treaty" }));
    assert!(steps[0].citation.is_none() && checked.corrections.concat().contains("did not happen since"));
}

#[test]
fn a_directive_to_keep_land_is_not_met_by_owning_it() {
    let read = |text: &str| {
        let mut dossier = sample::dossier("Endure.");
        dossier.directives = serde_json::from_value(json!([{ "id": 1, "text": text, "status": "standing" }])).unwrap();
        let reading = json!({ "id": 1, "test": { "kind": "own_regions", "regions": ["Seine"] } });
        let answer = json!({ "directives": [reading], "actions": [{ "text": "Hold fast." }] });
        check(&Situation::of(&dossier), &answer.to_string()).proposal.unwrap().amendment.readings.remove(0).test
    };
    for text in
        ["Hold Seine", "Hold occupied Seine", "Keep control of Seine", "Take care not to lose Seine", "Garde Seine"]
    {
        assert_eq!(read(text), Some(Test::HoldRegions { regions: vec!["Seine".into()] }), "{text}");
    }
    for text in ["Conquer Seine", "Take Seine", "We must take Seine", "Absorb Seine"] {
        assert_eq!(read(text), Some(Test::OwnRegions { regions: vec!["Seine".into()] }), "{text}");
    }
}
