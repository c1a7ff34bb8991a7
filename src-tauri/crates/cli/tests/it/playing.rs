use runner::war_room::{Journal, journal::Fate, ledger::StepStatus};
use serde_json::json;

use crate::rig::{Model, Rig, Site, files, knob, orders, round, section};

#[test]
fn conquest_takes_territory_across_a_restart_and_replays_the_same() {
    let rig = Rig::new();
    rig.run(&["new", "d"]).ok();
    rig.play(12).ok();
    let out = rig.play(8).ok();

    let turns = rig.turns();
    assert_eq!(turns.iter().map(|turn| turn.round).collect::<Vec<_>>(), (1..=21).collect::<Vec<_>>());
    assert!(turns[..20].iter().flat_map(|turn| &turn.orders).all(|order| order.fate == Fate::Confirmed));
    let owned = rig.json("d/ownership_snapshot.json")["regions_we_own"].as_array().unwrap().len();
    assert!(owned >= 3, "{out}");
    let ledger = rig.ledger();
    let taken = ledger.operations.iter().flat_map(|it| &it.steps).filter(|it| it.action.starts_with("Take "));
    assert_eq!(taken.filter(|step| step.status == StepStatus::Complete && step.evidence.is_some()).count(), owned - 1);
    assert!(rig.run(&["replay", "d"]).ok().contains("no differences"));
    let world = Journal::open(&rig.room()).unwrap().latest_world().unwrap();
    assert!(ledger.stances.iter().all(|it| !world.atlas().unwrap().polity(&it.nation).unwrap().regions.is_empty()));
}

#[test]
fn diplomacy_keeps_the_peace_and_makes_allies() {
    let site = Site::start();
    let rig = Rig::on(&site, None, &["--constitution", "diplomacy"]);
    rig.play(20).ok();

    let record = site.record();
    assert_eq!((record.wars_started.len(), record.forbidden.len(), record.round), (0, 0, 21));
    assert_eq!((record.difficulty.as_str(), record.quality.as_str()), ("normal", "light"));
    assert_eq!(rig.json("d/ownership_snapshot.json"), json!({ "our_nation": "France", "regions_we_own": ["France"] }));
    assert!(rig.ledger().operations.iter().any(|it| it.operation_id.starts_with("ALLY_") && it.succeeded()));
    let ledger = rig.ledger();
    let allies: Vec<_> = ledger.stances.iter().filter(|it| it.stance == "allied").map(|it| &it.nation).collect();
    assert!(allies.len() == 3 && ledger.promises.iter().map(|promise| &promise.by).eq(allies), "{ledger:?}");
}

#[test]
fn a_model_plays_with_exact_orders_a_merged_ledger_and_its_own_question() {
    let order = "Построить «завод» in Côte d'Azur\n第二行 <b>&amp;</b> \"quoted\" 👩‍🚀";
    let model = Model::start(move |prompt| {
        let mut answer = orders(&[order]);
        let step =
            json!({ "phase": round(prompt), "action": format!("Phase {}", round(prompt)), "status": "complete" });
        answer["ledger_updates"] =
            json!([{ "operation_id": "OP_ONE", "goal": "Grow", "current_phase": 1, "steps": [step] }]);
        answer["next_advisor_query"] = json!("Is Andorra a threat?");
        answer
    });
    let site = Site::start();
    let rig = Rig::on(&site, Some(&model), &[]);
    rig.play(2).ok();

    assert_eq!(site.record().orders, [(1, order.to_owned()), (2, order.to_owned())]);
    let ledger = rig.ledger();
    assert_eq!((ledger.operations.len(), ledger.operations[0].pending().count()), (1, 2));
    assert!(rig.read("d/journal.jsonl").contains(r#""question":"Is Andorra a threat?""#));
    assert!(section(&model.prompts()[1], "Last round's orders").contains("[saved"));
    assert!(!rig.read("d/advisor_response.txt").is_empty());
    assert!(files(&rig.path("d")).iter().all(|(_, bytes)| !String::from_utf8_lossy(bytes).contains("playerID")));
}

#[test]
fn the_advisor_can_be_paid_only_when_there_is_a_question() {
    let (site, model) = (Site::start(), Model::steady());
    let rig = Rig::on(&site, Some(&model), &["--advisor", "on-question"]);
    rig.play(3).ok();
    assert_eq!((site.paid("chatWithAdvisor"), site.record().round), (1, 4));
    rig.write("d/next_advisor_query.txt", "Who is strongest?");
    rig.play(1).ok();
    assert_eq!(site.paid("chatWithAdvisor"), 2);
}

#[test]
fn a_pasted_url_opens_that_game() {
    let site = Site::start();
    Rig::on(&site, None, &[]).play(2).ok();
    let (rig, url) = (Rig::new(), format!("  {}/game/{}?round=1 ", site.server.origin(), site.id()));
    rig.run(&["new", "d", "--url", &url, "--provider", "built-in"]).ok();
    rig.play(1).ok();
    assert_eq!((rig.turns()[0].round, site.record().round), (3, 4));
}

#[test]
fn the_doctor_spends_nothing_until_asked_and_its_report_names_no_game() {
    let site = Site::start();
    let rig = Rig::on(&site, None, &[]);
    assert!(rig.run(&["doctor", "d", "--headless"]).ok().contains("offers France"));
    assert!(site.server.game_ids().is_empty());

    rig.run(&["doctor", "d", "--headless", "--try"]).ok();
    let after_trial = site.record();
    assert_eq!((site.paid("chatWithAdvisor"), after_trial.orders.len(), after_trial.round), (1, 1, 1));
    let out = rig.run(&["doctor", "d", "--headless", "--report", "report.zip"]).ok();
    assert!(out.contains("not checked") && !out.contains("BROKEN"), "{out}");
    assert_eq!(site.record().paid, after_trial.paid);

    let mut report = zip::ZipArchive::new(std::fs::File::open(rig.path("report.zip")).unwrap()).unwrap();
    let about = std::io::read_to_string(report.by_name("about.json").unwrap()).unwrap();
    assert!(about.contains("The World Today") && !about.contains(&site.id()), "{about}");
}

#[test]
fn three_hundred_observations_replay_and_a_changed_record_is_reported() {
    let rig = Rig::new();
    rig.run(&["new", "d", "--scenario", "Crowns and Colonies", "--nation", "French Republic"]).ok();
    // Each turn is observed twice: through the advisor, and for free after its jump.
    let turns = knob("REGENT_REPLAY_TURNS", 150);
    rig.play(turns).ok();
    let journal = rig.read("d/journal.jsonl");
    assert!(journal.matches(r#""kind":"observation""#).count() >= 2 * turns as usize);
    assert!(rig.run(&["replay", "d"]).ok().contains("no differences"));

    let turns = rig.turns();
    let answer = |turn: usize| turns[turn].deliberations().next().unwrap().calls[0].answer.unwrap().to_string();
    rig.write("d/journal.jsonl", &journal.replacen(&answer(0), &answer(1), 1));
    let ran = rig.run(&["replay", "d"]);
    assert!(ran.out.contains("Round 1: call 1: the built-in planner answers differently"), "{}", ran.out);
    ran.fails(1, "differences in");
}

#[test]
fn a_map_of_4000_regions_is_played_within_the_same_briefing() {
    let (site, model) = (Site::with_regions(4_000), Model::steady());
    let rig = Rig::on(&site, Some(&model), &[]);
    rig.play(2).ok();
    let world = Journal::open(&rig.room()).unwrap().latest_world().unwrap();
    let atlas = world.atlas().unwrap();
    assert_eq!((atlas.regions().count(), atlas.map.neighbours.len(), site.record().round), (4_000, 4_000, 3));
    assert!(atlas.our_regions().len() > 900 && model.prompts().iter().all(|it| it.chars().count() <= 36_000));
}
