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
fn an_order_repeated_without_effect_is_sent_back() {
    let model = Model::start(|prompt| {
        orders(&[if prompt.contains("without effect. Try") { "Fortify France." } else { "Ponder the stars." }])
    });
    let site = Site::start();
    Rig::on(&site, Some(&model), &[]).play(4).ok();
    let entered: Vec<_> = site.record().orders.into_iter().map(|(_, text)| text).collect();
    assert_eq!(entered, ["Ponder the stars.", "Ponder the stars.", "Ponder the stars.", "Fortify France."]);
}
