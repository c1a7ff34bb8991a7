use serde_json::{Value, json};
use war_room::{
    Proposal,
    ledger::{Cause, Step, StepStatus},
};
use world::Condition;

use super::{MOST_OPEN_OPERATIONS, check};
use crate::{Dossier, ask::Checked, dossier::Situation, sample, schema};

/// With one step, `s1` of `OP_ROME`, which is due in round `due`.
fn dossier(constitution: &str, due: u32) -> Dossier {
    let mut dossier = sample::dossier(constitution);
    let test = json!({ "kind": "own_regions", "regions": ["Sicily"] });
    let step = json!({ "step_id": "s1", "action": "Take Sicily", "test": test, "added_round": 1, "due_round": due });
    let operation = json!({ "operation_id": "OP_ROME", "goal": "Humble Rome", "steps": [step] });
    dossier.ledger.operations.push(serde_json::from_value(operation).unwrap());
    dossier
}

fn checked(dossier: &Dossier, mut answer: Value) -> (Proposal, String) {
    answer.as_object_mut().unwrap().entry("actions").or_insert(json!([{ "text": "Hold fast." }]));
    let Checked { value, corrections } = check(&Situation::of(dossier), &answer.to_string(), schema());
    (value.unwrap(), corrections.join(" "))
}

fn revised(due: u32, step: Value) -> (Vec<Step>, String) {
    let answer = json!({ "ledger_updates": [{ "operation_id": "op_rome", "steps": [step] }] });
    let (mut proposal, corrections) = checked(&dossier("Endure.", due), answer);
    (proposal.amendment.operations.remove(0).steps, corrections)
}

#[test]
fn only_the_faulty_part_is_dropped_and_each_is_named() {
    let with = |order: Value| json!({ "actions": [{ "text": "Hold fast." }, order] });
    let to = |to: Value| json!({ "messages": [{ "to": to, "text": "Hello there." }] });
    let tested = |test| json!({ "ledger_updates": [{ "goal": "Win", "steps": [{ "action": "Go", "test": test }] }] });
    let faults = [
        (with(json!({ "text": " " })), (1, 0), "says nothing"),
        (with(json!({ "text": "March ".repeat(400) })), (1, 0), "limit is 2000"),
        (with(json!({ "text": "hold FAST" })), (1, 0), "repeats an earlier"),
        (with(json!({ "text": "March on.", "operation_id": "OP_ROMA" })), (2, 0), "no operation “OP_ROMA”"),
        (json!({ "actions": (0..30).map(|n| format!("March {n}")).collect::<Vec<_>>() }), (12, 0), "limit is 12"),
        (to(json!(["Nigerria"])), (1, 0), "no polity “Nigerria”. Did you mean Nigeria"),
        (to(json!(["NATO", "rome"])), (1, 1), "went only to Rome"),
        (to(json!("Gaul")), (1, 0), "our own nation"),
        (tested(json!({ "kind": "own_regions", "regions": ["Sicilly"] })), (1, 0), "Did you mean Sicily?"),
        (tested(json!({ "kind": "polity_gone", "polity": "Carthage" })), (1, 0), "no polity “Carthage”"),
        (tested(json!({ "kind": "own_count", "count": 1 })), (1, 0), "would prove nothing"),
    ];
    for (answer, kept, cause) in faults {
        let (Proposal { plan, .. }, corrections) = checked(&dossier("Endure.", 20), answer);
        assert!(
            (plan.orders.len(), plan.messages.len()) == kept && corrections.contains(cause),
            "{cause}: {corrections}"
        );
    }
    let nothing = check(&Situation::of(&dossier("Endure.", 20)), r#"{"actions": ["?"]}"#, schema());
    assert!(nothing.value.unwrap_err().concat().contains("No usable order"));
}

#[test]
fn a_steps_words_never_change_its_test() {
    for action in ["Help Rome survive the invasion", "Capture the voters of Latium"] {
        assert_eq!(revised(20, json!({ "action": action, "test": { "kind": "event" } })).0[0].test, None);
    }
    let (steps, _) = revised(20, json!({ "action": "Win", "test": { "kind": "OWN_REGIONS", "polity": "rome" } }));
    assert_eq!(steps[0].test, Some(Condition::OwnRegions { regions: vec!["Latium".into(), "Sicily".into()] }));
}

#[test]
fn a_step_cannot_be_completed_weakened_or_put_off_by_restating_it() {
    let restated =
        json!({ "action": "Take Sicily", "status": "COMPLETE", "test": { "kind": "event" }, "due_in_rounds": 30 });
    let (changed, corrections) = revised(20, restated);
    assert!(changed.is_empty() && corrections.contains("stays pending"));
}

#[test]
fn an_overdue_step_is_retried_rescheduled_or_dropped() {
    assert!(revised(9, json!({ "step_id": "s1", "due_in_rounds": 3 })).0.is_empty());
    for (field, words) in [("action", "Take Sicily by sea"), ("reason", "Storms.")] {
        let (steps, _) = revised(9, json!({ "step_id": "s1", "due_in_rounds": 3, field: words }));
        assert_eq!(
            (steps[0].due_round, steps[0].first_due_round, steps[0].reason.is_some()),
            (Some(13), Some(9), true)
        );
    }
    let (steps, _) = revised(9, json!({ "step_id": "s1", "status": "failed", "reason": "Too far." }));
    assert_eq!((steps[0].status, steps[0].reason.as_deref()), (StepStatus::Failed, Some("Too far.")));
}

#[test]
fn an_overdue_step_that_only_the_news_can_show_is_replaced_and_never_reworded() {
    let mut dossier = dossier("Endure.", 9);
    dossier.ledger.operations[0].steps[0].test = None;
    let id = &dossier.ledger.operations[0].operation_id;
    let update = json!({ "operation_id": id, "steps": [{ "step_id": "s1", "action": "Talk about Sicily" }] });
    let (proposal, _) = checked(&dossier, json!({ "ledger_updates": [update], "actions": ["Send an envoy to Rome."] }));
    let steps = proposal.amendment.operations[0].steps.iter().map(|it| (&*it.action, it.status));
    assert_eq!(
        steps.collect::<Vec<_>>(),
        [("Take Sicily", StepStatus::Failed), ("Talk about Sicily", StepStatus::Pending)]
    );
}

#[test]
fn a_model_cannot_fill_the_ledger() {
    let mut dossier = dossier("Endure.", 20);
    for round in 0..30 {
        let steps: Vec<_> = (0..40).map(|n| format!("Deed {round} {n}: {}", "long ".repeat(200))).collect();
        let update = |n| json!({ "operation_id": format!("OP_{round}_{n}"), "goal": format!("Aim {round} {n}"), "steps": steps });
        let (proposal, _) = checked(&dossier, json!({ "ledger_updates": [update(0), update(1)] }));
        dossier.ledger.amend(&proposal.amendment, 10);
    }
    assert_eq!(dossier.ledger.open_operations().count(), MOST_OPEN_OPERATIONS);
    crate::briefing(&dossier).unwrap();
}

#[test]
fn what_code_can_tell_crosses_a_red_line_or_a_veto_is_held_back() {
    let mut dossier = dossier("Never attack Belgica. Never message Niger.", 20);
    dossier.ledger.operations[0].abandon(Cause::Ruler, "No.", 9);
    let war = |id, land| json!({ "operation_id": id, "goal": id, "steps": [{ "action": "Go", "test": { "kind": "own_regions", "regions": [land] } }] });
    let actions =
        ["NORTH", "SOUTH", "OP_ROME", ""].map(|id| json!({ "text": format!("March for {id}."), "operation_id": id }));
    let messages = json!([{ "to": ["Rome", "Niger"], "text": "Greetings." }]);
    let updates = [war("NORTH", "Rhine"), war("SOUTH", "Sicily")];
    let (proposal, _) =
        checked(&dossier, json!({ "ledger_updates": updates, "actions": actions, "messages": messages }));
    assert_eq!((proposal.plan.items().count(), proposal.amendment.operations.len()), (1, 0));
    let reasons: Vec<_> = proposal.held.iter().map(|held| &held.because).collect();
    let causes = ["Never attack Belgica", "abandoned “Humble Rome”", "which is over", "Never message Niger"];
    assert!(reasons.len() == 4 && reasons.iter().zip(causes).all(|(why, cause)| why.contains(cause)), "{reasons:?}");
}

#[test]
fn an_order_that_names_a_goal_gets_an_operation_and_the_rulers_step_gets_an_order() {
    let mut dossier = dossier("Conquer Niger.", 20);
    let own = Step {
        step_id: "r1".into(),
        action: "Bribe the consul".into(),
        rulers: true,
        added_round: Some(10),
        ..Step::default()
    };
    dossier.ledger.operations[0].steps.push(own);
    let abandon = json!([{ "operation_id": "OP_ROME", "abandon_reason": "Bored." }]);
    let actions = json!([{ "text": "Invade Niger.", "operation_id": "g1" }]);
    let (proposal, _) = checked(&dossier, json!({ "actions": actions, "ledger_updates": abandon }));
    let links: Vec<_> = proposal.plan.orders.iter().map(|it| (&*it.text, it.step_id.as_deref())).collect();
    assert_eq!(links, [("Bribe the consul", Some("r1")), ("Invade Niger.", Some("s1"))]);
    dossier.ledger.amend(&proposal.amendment, 10);
    assert_eq!(dossier.ledger.open_operations().map(|it| it.serves).collect::<Vec<_>>(), [None, Some(1)]);
}
