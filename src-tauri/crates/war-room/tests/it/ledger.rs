use serde_json::{Value, json};
use war_room::{
    Ledger,
    ledger::{Cause, FollowThrough, Grade, Report, Ruling, StepStatus::*, Subject},
};
use world::{Changes, Rename, World};

fn world(ours: &[&str], rival: (&str, &[&str])) -> World {
    let polities = json!([{ "name": "Gaul", "regions": ours }, { "name": rival.0, "regions": rival.1 }]);
    let figures = json!([{ "name": "debt", "value": 40 + 10 * ours.len(), "unit": "%" }]);
    serde_json::from_value(json!({ "nation": "Gaul", "map": { "polities": polities }, "figures": figures })).unwrap()
}

fn won() -> World {
    world(&["Seine", "Sicily"], ("Rome", &[]))
}

fn unwon() -> World {
    world(&["Seine"], ("Rome", &["Sicily"]))
}

fn sicily() -> Value {
    json!({ "kind": "own_regions", "regions": ["Sicily"] })
}

/// Goal 1 is Sicily, goal 2 a treaty, and debt must stay under 55.
fn ledger(steps: Value) -> Ledger {
    let goals = json!([{ "id": 1, "text": "Sicily", "test": sicily() }, { "id": 2, "text": "A treaty" }]);
    let debt = json!({ "kind": "figure", "figure": "debt", "comparison": "below", "value": 55 });
    let sentence =
        json!({ "goals": goals, "red_lines": [{ "text": "Debt", "ban": { "kind": "bound", "test": debt } }] });
    let operations = json!([{ "operation_id": "A", "serves": 1, "steps": steps }]);
    serde_json::from_value(json!({ "active_operations": operations, "readings": [{ "sentences": [sentence] }] }))
        .unwrap()
}

fn reconcile(ledger: &mut Ledger, world: &World, round: u32) -> usize {
    ledger.reconcile(&world.facts(), round, &Changes::default()).len()
}

fn step(id: &str) -> Subject {
    Subject::Step { operation_id: "A".into(), step_id: id.into() }
}

fn report(subject: Subject) -> Report {
    Report { subject, achieved: true, quote: "It is signed".into() }
}

#[test]
fn every_objective_means_every_one_and_each_has_its_grade() {
    let mut ledger = ledger(json!([{ "action": "Take Sicily", "test": sicily() }]));
    assert_eq!(reconcile(&mut ledger, &won(), 5), 1);
    assert!(!ledger.meets_objectives() && ledger.red_lines().all(|line| line.broken.is_some()));
    ledger.hear(&[report(Subject::Goal { id: 2 })], &won().facts(), 5);
    let grades: Vec<_> = ledger.goals().map(|(_, goal)| goal.evidence.as_ref().unwrap().grade).collect();
    assert!(ledger.meets_objectives() && grades == [Grade::Proved, Grade::Reported]);

    reconcile(&mut ledger, &unwon(), 6);
    assert!(!ledger.meets_objectives() && ledger.red_lines().all(|line| line.broken.is_none()));
    assert_eq!(ledger.operations[0].steps[0].status, Complete);
}

#[test]
fn an_operation_whose_steps_have_run_out_stays_open_until_its_goal_is_met() {
    let mut ledger = ledger(json!([{ "step_id": "s1", "action": "Build a fleet" }]));
    ledger.hear(&[report(step("s1"))], &unwon().facts(), 2);
    assert!(ledger.operations[0].is_out_of_steps());
    reconcile(&mut ledger, &won(), 3);
    assert!(ledger.operations[0].succeeded());
}

#[test]
fn a_ruling_stands_against_the_map_and_the_news_until_it_is_reopened() {
    let (mut ledger, world) = (ledger(json!([{ "step_id": "s1", "action": "March", "due_round": 2 }])), won());
    let met = |ledger: &Ledger| ledger.goals().map(|(_, goal)| goal.met).collect::<Vec<_>>();
    for id in [1, 2] {
        ledger.rule(&Subject::Goal { id }, Ruling::NotDone, &world.facts(), 4).unwrap();
    }
    reconcile(&mut ledger, &world, 5);
    ledger.hear(&[report(Subject::Goal { id: 2 })], &world.facts(), 5);
    assert_eq!((met(&ledger), ledger.operations[0].steps[0].status), (vec![false, false], Failed));

    ledger.rule(&Subject::Goal { id: 1 }, Ruling::Reopen, &world.facts(), 5).unwrap();
    ledger.rule(&step("s1"), Ruling::Reopen, &world.facts(), 5).unwrap();
    ledger.hear(&[], &world.facts(), 6);
    assert_eq!((met(&ledger), ledger.operations[0].steps[0].status), (vec![true, false], Pending));
}

#[test]
fn neither_rescheduling_nor_repeating_raises_follow_through() {
    let late = json!({ "step_id": "s1", "action": "March", "first_due_round": 2, "due_round": 30 });
    let again = |id| json!({ "step_id": id, "action": "Fortify Seine", "due_round": 30 });
    let mut ledger = ledger(json!([late, again("s2"), again("s3")]));
    assert_eq!(ledger.follow_through(5), FollowThrough { of: 1, ..FollowThrough::default() });
    let repeats = [("s1", 20), ("s2", 21), ("s3", 22)]
        .map(|(id, round)| ledger.hear(&[report(step(id))], &unwon().facts(), round)[0].repeat);
    assert_eq!(
        (repeats, ledger.follow_through(22).to_string()),
        ([false, false, true], "1 of 2 steps in time (1 reported)".into())
    );
}

#[test]
fn a_waiting_proposal_does_not_reopen_what_the_ruler_abandoned() {
    let mut ledger = ledger(json!([{ "step_id": "s1", "action": "March" }]));
    let mut update = ledger.operations[0].clone();
    update.steps[0].step_id = "s2".into();
    ledger.operations[0].abandon(Cause::Ruler, "", 3);
    let edited = ledger.clone();
    ledger.amend(&war_room::Amendment { operations: vec![update], ..Default::default() }, 9);
    assert_eq!(ledger, edited);
}

#[test]
fn a_renamed_polity_is_not_gone_and_a_renamed_region_is_still_wanted() {
    let mut ledger =
        ledger(json!([{ "action": "End Rome", "due_round": 2, "test": { "kind": "polity_gone", "polity": "Rome" } }]));
    let rename = |from: &str, to: &str| vec![Rename { from: from.into(), to: to.into() }];
    let changes = Changes {
        renames: rename("Rome", "Italy"),
        region_renames: rename("Sicily", "Trinacria"),
        ..Changes::default()
    };
    let renamed = world(&["Seine"], ("Italy", &["Trinacria"]));
    assert!(ledger.reconcile(&renamed.facts(), 3, &changes).is_empty());
    assert_eq!(ledger.goal(1).unwrap().1.test.describe(), "own Trinacria");
    reconcile(&mut ledger, &renamed, 5);
    assert_eq!(ledger.operations[0].steps[0].status, Failed);
}

#[test]
fn a_rewind_sets_aside_what_it_undid_and_coming_forward_restores_it() {
    let ended = |added: u32| json!({ "action": "March", "status": "FAILED", "added_round": added, "ended_round": 199 });
    let mut ledger = ledger(json!([ended(40), ended(55), ended(190), { "action": "Wait", "added_round": 198 }]));
    ledger.promises = serde_json::from_value(json!([{ "id": 3, "round": 20 }, { "id": 4, "round": 120 }])).unwrap();
    ledger.beliefs = serde_json::from_value(json!([{ "round": 199, "text": "Rome is weak." }])).unwrap();
    reconcile(&mut ledger, &won(), 200);
    let before = ledger.clone();

    ledger.rewind(200, 150);
    ledger.rewind(150, 50);
    assert_eq!(ledger.operations[0].pending().map(|step| step.added_round.unwrap()).collect::<Vec<_>>(), [40, 55, 198]);
    assert_eq!((ledger.promises.len(), ledger.beliefs.len(), ledger.goal(1).unwrap().1.met), (1, 0, false));
    ledger.come_forward(50, 200);
    assert_eq!(ledger, before);
}

#[test]
fn the_news_breaks_and_mends_a_bound_that_the_game_gives_no_number_for() {
    let (mut ledger, world) = (ledger(json!([])), World { figures: Vec::new(), ..unwon() });
    let mut broken_since = |achieved, round| {
        reconcile(&mut ledger, &world, round);
        ledger.hear(&[Report { achieved, ..report(Subject::Bound { text: "Debt".into() }) }], &world.facts(), round);
        ledger.red_lines().next().unwrap().broken.as_ref().map(|it| (it.grade, it.round))
    };
    let reported = Some((Grade::Reported, 2));
    assert_eq!([broken_since(false, 2), broken_since(false, 3), broken_since(true, 4)], [reported, reported, None]);
}

#[test]
fn an_operation_does_not_succeed_by_a_goal_that_the_same_round_undoes() {
    let (mut ledger, world) = (ledger(json!([])), unwon());
    let treaty = report(Subject::Goal { id: 2 });
    ledger.hear(std::slice::from_ref(&treaty), &world.facts(), 2);
    ledger.operations[0].serves = Some(2);
    reconcile(&mut ledger, &world, 4);
    assert!(ledger.operations[0].succeeded());
    ledger.hear(&[Report { achieved: false, ..treaty }], &world.facts(), 4);
    assert!(ledger.operations[0].is_out_of_steps());
}

#[test]
fn a_large_figure_is_written_as_people_say_it() {
    let gdp = world::Figure { name: "gdp".into(), value: 198e9, unit: "$".into() };
    assert_eq!([gdp.written(gdp.value), gdp.written(1.25e12)], ["198 billion $", "1.25 trillion $"]);
}
