use crate::rig::{Model, Rig, Site, files};

#[test]
fn wrong_options_name_their_cause_and_write_nothing() {
    let rig = Rig::new();
    let real = ["new", "d", "--game", "pax-historia"];
    rig.run(&[&real[..], &["--scenario", "A", "--nation", "B"]].concat()).fails(2, "--provider");
    rig.run(&[&real[..], &["--provider", "gemini"]].concat()).fails(2, "--url");
    rig.run(&[&real[..], &["--provider", "gemini", "--url", "paxhistoria.co/presets/x"]].concat()).fails(1, "presets");
    rig.run(&["new", "d", "--constitution", "tyranny"]).fails(1, "conquest, survival");
    rig.run(&["new", "d", "--jump", "2 days"]).fails(1, "1 week");
    rig.run(&["new", "d", "--provider", "openai-compatible"]).fails(1, "base URL");
    rig.run(&["play", "d"]).fails(1, "not a campaign");
    assert!(!rig.path("d").exists());
}

#[test]
fn a_folder_with_files_is_never_overwritten() {
    let rig = Rig::new();
    rig.write("d/constitution.md", "Mine.");
    rig.run(&["new", "d"]).fails(1, "already holds files");
    assert_eq!(files(&rig.path("d")), [(rig.path("d/constitution.md"), b"Mine.".to_vec())]);
}

#[test]
fn an_unknown_nation_gets_near_names_and_can_be_mended() {
    let rig = Rig::new();
    rig.run(&["new", "d", "--nation", "Frnace"]).ok();
    rig.play(1).fails(1, "France");
    rig.run(&["set", "d", "--nation", "niger"]).ok();
    rig.play(1).ok();
    assert_eq!(rig.json("d/ownership_snapshot.json")["our_nation"], "Niger");
    rig.run(&["set", "d", "--nation", "Chad"]).fails(1, "keeps its game");
}

#[test]
fn a_broken_ledger_or_no_key_stops_play_before_the_game_is_touched() {
    let (site, model) = (Site::start(), Model::steady());
    let rig = Rig::on(&site, Some(&model), &[]);
    let broken = "{\"active_operations\": [\n{\"operation_id\": \"A\",}]}";
    rig.write("d/strategic_ledger.json", broken);
    rig.play(1).fails(1, "strategic_ledger.json cannot be used: trailing comma at line 2");
    assert_eq!(rig.read("d/strategic_ledger.json"), broken);

    rig.write("d/strategic_ledger.json", "{\"active_operations\": []}");
    rig.write("d/constitution.md", &"Conquer everything. ".repeat(2_000));
    rig.play(1).fails(3, "constitution.md");
    rig.run(&["set", "d", "--provider", "gemini"]).ok();
    rig.play(1).fails(3, "GEMINI_API_KEY");
    assert!(site.server.game_ids().is_empty());
}

#[test]
fn the_real_site_is_not_opened_without_consent_or_a_browser() {
    let rig = Rig::new();
    rig.run(&["new", "d", "--scenario", "A", "--nation", "B", "--game", "pax-historia", "--provider", "built-in"]).ok();
    rig.play(1).fails(3, "--accept-terms");
    rig.run(&["sign-in"]).fails(3, "terms-of-service");
    assert!(!rig.path("home/chrome").exists());

    std::fs::remove_file(rig.path("chrome")).unwrap();
    rig.run(&["play", "d", "--accept-terms"]).fails(1, "REGENT_CHROME");
}
