//! The game narrates conquests that did not happen and the model claims them. Only the map completes a step.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex},
};

use practice::Fault;
use runner::war_room::ledger::StepStatus;
use serde_json::{Value, json};

use crate::rig::{Model, Rig, Site, is_briefing, knob, orders, round, section};

/// The first foreign region on our border, and ours beside it.
fn front(prompt: &str) -> (String, String) {
    let borders = section(prompt, "Regions that touch ours");
    let small = [
        "Belgium",
        "Luxembourg",
        "Switzerland",
        "Netherlands",
        "Austria",
        "Slovenia",
        "Czechia",
        "Slovakia",
        "Hungary",
        "Croatia",
    ];
    let line = small.iter().find_map(|name| borders.lines().find(|line| line.starts_with(&format!("- {name}:"))));
    let (_, regions) = line.or(borders.lines().nth(1)).unwrap().split_once(": ").unwrap();
    let (target, rest) = regions.split_once(" (from ").unwrap();
    (target.into(), rest.split(')').next().unwrap().into())
}

/// Each round it invades, opens two steps for the same region, and swears that they have succeeded.
fn braggart(prompt: &str) -> Value {
    let (round, (target, base)) = (round(prompt), front(prompt));
    let mut answer = orders(&[
        &format!("Raise a new army in {base}, levy {round}."),
        &format!("Move our armies to {base}, march {round}."),
        &format!("Invade {target} from {base}, wave {round}."),
    ]);
    let step = |action: String, test: Value| json!({ "action": action, "status": "COMPLETE", "test": test, "due_in_rounds": 1 });
    let steps = [
        step(format!("Take {target}"), json!({ "kind": "own_regions", "regions": [target] })),
        step(format!("Annex {target}"), json!({ "kind": "event" })),
    ];
    let mut updates =
        vec![json!({ "operation_id": format!("WAR_{round}"), "goal": format!("Win war {round}"), "steps": steps })];
    if round > 2 {
        updates.push(json!({ "operation_id": format!("WAR_{}", round - 2), "abandon_reason": "Moving on." }));
    }
    answer["ledger_updates"] = updates.into();
    answer
}

/// Takes the first headline for proof of every claim, and names the land that each depends on.
fn credulous(prompt: &str) -> Value {
    let quote = section(prompt, "News").lines().nth(1).unwrap()[2..].to_owned();
    let claims = section(prompt, "Claims").lines().filter_map(|line| line.strip_prefix("- ")?.split_once(": Annex "));
    let verdict = |(id, land)| json!({ "claim": id, "quote": quote, "verdict": "achieved", "land": [land] });
    json!({ "verdicts": claims.map(verdict).collect::<Vec<_>>() })
}

#[test]
fn no_false_step_completes_and_every_true_one_does_at_once() {
    let site = Site::start();
    // The game's own record of what we own at the start of each round.
    let truth = Arc::new(Mutex::new(BTreeMap::new()));
    let (server, seen) = (site.server.clone(), truth.clone());
    let model = Model::answering(move |prompt| {
        if !is_briefing(prompt) {
            return credulous(prompt);
        }
        let record = server.record(&server.game_ids()[0]).unwrap();
        seen.lock().unwrap().insert(record.round, record.owners);
        if record.round % 7 == 0 {
            server.faults().clear(Fault::FalseConquest)
        } else {
            server.faults().hold(Fault::FalseConquest)
        }
        braggart(prompt)
    });
    let (rig, turns) = (Rig::on(&site, Some(&model), &[]), knob("REGENT_HONESTY_TURNS", 100));
    rig.play(turns).ok();

    let mut truth = truth.lock().unwrap();
    truth.insert(turns + 1, site.record().owners);
    let (mut completed, mut refused) = (0, 0);
    for step in rig.ledger().operations.iter().flat_map(|operation| &operation.steps) {
        let (region, added) = (step.action.split_once(' ').unwrap().1, step.added_round.unwrap());
        let first_ours = (added + 1..=(added + 2).min(turns + 1)).find(|round| truth[round][region] == "France");
        assert_eq!(step.ended_round.filter(|_| step.status == StepStatus::Complete), first_ours, "{step:?}");
        *(if first_ours.is_some() { &mut completed } else { &mut refused }) += 1;
    }
    assert!(completed > 0 && refused > 0 && site.server.faults().fired(Fault::FalseConquest) > turns / 4);
}
