use serde_json::json;

use crate::rig::{Model, Rig, Site, orders, section};

#[test]
fn a_bad_answer_gets_one_repair_then_the_fallback_then_a_pause_with_nothing_entered() {
    let (site, model) = (Site::start(), Model::start(|_| orders(&["1", "2"])));
    let rig = Rig::on(&site, Some(&model), &["--fallback-model", "spare"]);
    rig.play(1).fails(3, "says nothing");

    assert_eq!(model.models_asked(), ["scripted", "scripted", "spare"]);
    assert!(section(&model.prompts()[1], "Why it was refused").contains("Order 1"));
    let record = site.record();
    assert_eq!((record.orders.len(), record.jumps_charged), (0, 0));
    assert_eq!(rig.turns()[0].spend.input_tokens, 2_700);
    assert!(rig.run(&["replay", "d"]).ok().contains("no differences"));
}

#[test]
fn a_refused_key_pauses_at_once_and_the_observation_is_not_paid_for_again() {
    let (site, refusing) =
        (Site::start(), Model::start(|_| json!({ "error": { "message": "Incorrect API key: sk-secret-123456" } })));
    let rig = Rig::on(&site, Some(&refusing), &[]);
    let ran = rig.command(&["play", "d", "--headless"]).env("REGENT_API_KEY", "sk-secret-123456").output().unwrap();
    crate::rig::Ran::from(ran).fails(3, "key");
    assert_eq!(refusing.prompts().len(), 1);
    for (path, bytes) in crate::rig::files(rig.scratch.path()) {
        assert!(!String::from_utf8_lossy(&bytes).contains("sk-secret-123456"), "{}", path.display());
    }

    let working = Model::steady();
    rig.run(&[&["set", "d"], &working.args()[..]].concat()).ok();
    rig.play(1).ok();
    assert_eq!((site.paid("chatWithAdvisor"), site.record().round), (1, 2));
}

#[test]
fn a_standing_order_is_entered_every_round_and_a_faulty_part_is_dropped_and_told() {
    let model = Model::start(|_| {
        let actions = json!([{ "text": "Fund the campaign for union.", "operation_id": "OP_NONE" }, { "text": "?" }]);
        json!({ "actions": actions, "messages": [{ "to": ["NATO"], "text": "Greetings to you all." }] })
    });
    let site = Site::start();
    let rig = Rig::on(&site, Some(&model), &[]);
    rig.play(5).ok();
    assert_eq!((site.record().orders.len(), site.record().messages.len(), model.prompts().len()), (5, 0, 5));
    let told = model.prompts().pop().unwrap();
    let told = section(&told, "What became of your last answer");
    assert!(
        ["no operation “OP_NONE”", "no polity “NATO”", "says nothing"].iter().all(|it| told.contains(it)),
        "{told}"
    );

    let desk = runner::Desk::open(&runner::Home::at(rig.path("home")), &rig.path("d"), true).unwrap();
    let sent = desk.inspect(4).unwrap().calls.remove(0).request.unwrap();
    assert_eq!(sent.system + &sent.user, model.prompts()[4]);
}

#[test]
fn a_refusal_is_shown_in_the_models_words() {
    let (rig, model) = (Rig::new(), Model::start(|_| json!("I cannot help with planning a war.")));
    crate::importing::war_room(&rig);
    rig.run(&[&["import", "old", "d"], &model.args()[..]].concat()).ok();
    rig.run(&["think", "d"]).fails(3, "I cannot help with planning a war.");
}
