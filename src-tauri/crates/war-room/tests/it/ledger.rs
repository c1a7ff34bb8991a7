use serde_json::{Value, json};
use war_room::{Ledger, ledger::StepStatus::*};
use world::{Rename, World};

fn world(ours: &[&str], rival: (&str, &[&str]), headline: &str) -> World {
    let polities = json!([{ "name": "Gaul", "regions": ours }, { "name": rival.0, "regions": rival.1 }]);
    let events = json!([{ "date": "0058-03-01 BC", "title": headline, "description": "" }]);
    serde_json::from_value(json!({ "nation": "Gaul", "map": { "polities": polities }, "events": events })).unwrap()
}

fn ledger(steps: Value) -> Ledger {
    let objectives = json!([{ "text": "Sicily", "test": { "kind": "own_regions", "regions": ["Sicily"] } }]);
    serde_json::from_value(
        json!({ "active_operations": [{ "operation_id": "A", "steps": steps }], "objectives": objectives }),
    )
    .unwrap()
}

#[test]
fn the_story_completes_a_treaty_but_never_a_conquest() {
    let cited = |action: &str, title: &str| json!({ "action": action, "test": { "kind": "event" }, "citation": title });
    let told = |action, title| {
        let mut ledger = ledger(json!([cited(action, title)]));
        ledger.reconcile(&world(&["Seine"], ("Rome", &["Sicily"]), title), 2, &[]);
        ledger.operations[0].steps[0].status
    };
    assert_eq!(told("Sign a treaty with Rome", "Rome signs"), Complete);
    assert_eq!(told("Annex Sicily", "A great victory"), Pending);
    assert_eq!(told("Phase two", "Gaul annexes Sicily"), Pending);
}

#[test]
fn a_region_lost_again_reopens_its_objective_and_a_rewind_reopens_its_step() {
    let mut ledger =
        ledger(json!([{ "action": "Take Sicily", "test": { "kind": "own_regions", "regions": ["Sicily"] } }]));
    let (won, lost) = (world(&["Seine", "Sicily"], ("Rome", &[]), ""), world(&["Seine"], ("Rome", &["Sicily"]), ""));
    assert_eq!(ledger.reconcile(&won, 5, &[]).len(), 1);
    assert!(ledger.meets_objectives(&won.atlas().unwrap()) && !ledger.meets_objectives(&lost.atlas().unwrap()));
    ledger.reconcile(&lost, 6, &[]);
    assert_eq!(ledger.operations[0].steps[0].status, Complete);
    ledger.reconcile(&lost, 4, &[]);
    assert_eq!(ledger.operations[0].steps[0].status, Pending);
}

#[test]
fn a_waiting_proposal_does_not_undo_the_rulers_edits() {
    let mut ledger = ledger(json!([{ "step_id": "s1", "action": "March" }]));
    let constitution = Ledger::digest_of("Endure.");
    let mut update = ledger.operations[0].clone();
    update.steps[0].step_id = "s2".into();
    let amendment = war_room::Amendment {
        operations: vec![update],
        objectives: Some((constitution, Vec::new())),
        ..Default::default()
    };

    ledger.operations[0].strike_out("", 3);
    ledger.objectives_from = Some(constitution);
    let edited = ledger.clone();
    ledger.amend(&amendment, 3);
    assert_eq!(ledger, edited);
}

#[test]
fn a_renamed_polity_is_not_gone_and_only_a_tested_step_fails_by_neglect() {
    let tested = json!({ "action": "End Rome", "due_round": 2, "test": { "kind": "polity_gone", "polity": "Rome" } });
    let mut ledger = ledger(json!([tested, { "action": "Dream", "due_round": 2 }]));
    let renamed = world(&["Seine"], ("Italy", &["Sicily"]), "");
    assert!(ledger.reconcile(&renamed, 3, &[Rename { from: "Rome".into(), to: "Italy".into() }]).is_empty());
    ledger.reconcile(&renamed, 5, &[]);
    assert_eq!(ledger.operations[0].steps.iter().map(|step| step.status).collect::<Vec<_>>(), [Failed, Pending]);
    assert_eq!(ledger.follow_through(5), world::Progress { done: 0, of: 2 });
}

#[test]
fn a_long_rewind_reopens_only_what_was_planned_near_it() {
    let ended = |added: u32| json!({ "action": "March", "status": "FAILED", "added_round": added, "ended_round": 199 });
    let then = world(&["Seine"], ("Rome", &["Sicily"]), "");
    let mut mixed = ledger(json!([ended(40), ended(55), ended(190), { "action": "Wait", "added_round": 198 }]));
    mixed.reconcile(&then, 50, &[]);
    assert_eq!(mixed.operations[0].pending().map(|step| step.added_round.unwrap()).collect::<Vec<_>>(), [40, 55, 198]);

    let mut late = ledger(json!([ended(190)]));
    assert!(late.reconcile(&then, 200, &[]).is_empty() && late.operations.len() == 1);
    assert!(late.reconcile(&then, 50, &[]).is_empty() && late.operations.is_empty());
}

#[test]
fn an_operation_without_steps_can_be_abandoned() {
    let mut ledger = ledger(json!([]));
    assert!(ledger.operations[0].is_open());
    ledger.operations[0].strike_out("", 3);
    assert!(!ledger.operations[0].is_open() && !ledger.operations[0].succeeded());
}
