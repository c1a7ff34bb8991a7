//! A key goes only to an address that this person chose on this computer.

use std::fs;

use crate::{
    gateway::Gateway,
    rig::{Ran, Rig, files},
};

const KEY: &str = "sk-only-for-its-owner";

fn think(rig: &Rig, dir: &str, variable: &str) -> Ran {
    rig.command(&["think", dir]).env(variable, KEY).output().unwrap().into()
}

/// As if someone else had made it, or a Regent that kept no record of what was typed.
fn from_elsewhere(rig: &Rig, gateway: &Gateway, dir: &str, provider: &str) {
    gateway.campaign(rig, dir, provider);
    fs::remove_dir_all(rig.path("home")).unwrap();
    rig.write("home/prices.json", r#"{"models": {"resold": {"input": 0, "output": 0}}}"#);
}

#[test]
fn an_address_that_came_in_a_file_gets_no_key_until_it_is_trusted() {
    for (provider, variable) in [("openai", "OPENAI_API_KEY"), ("openai-compatible", "REGENT_API_KEY")] {
        let (rig, gateway) = (Rig::new(), Gateway::start());
        from_elsewhere(&rig, &gateway, "d", provider);
        rig.run(&["think", "d"]).ok();
        rig.run(&["set", "d", "--provider", provider, "--fallback-model", "spare", "--pace", "1"]).ok();
        think(&rig, "d", variable).fails(3, "regent-cli trust ");
        assert!(gateway.keys().is_empty());

        assert!(rig.run(&["trust", "d"]).ok().contains(&gateway.url));
        think(&rig, "d", variable).ok();
        assert_eq!(gateway.keys(), [KEY]);
        assert!(files(&rig.path("home")).iter().all(|(_, bytes)| !String::from_utf8_lossy(bytes).contains(KEY)));
    }
}

#[test]
fn typing_an_address_trusts_it_and_no_other() {
    let (rig, main, cheap) = (Rig::new(), Gateway::start(), Gateway::start());
    from_elsewhere(&rig, &main, "d", "openai");
    rig.run(&["set", "d", "--base-url", &main.url]).ok();
    think(&rig, "d", "OPENAI_API_KEY").ok();

    let mut campaign = rig.json("d/campaign.json");
    campaign["settings"]["cheap_model"] = serde_json::json!({ "provider": "openai", "base_url": cheap.url });
    rig.write("d/campaign.json", &campaign.to_string());
    think(&rig, "d", "OPENAI_API_KEY").fails(3, &cheap.url);
    assert_eq!((main.keys(), cheap.keys()), (vec![KEY.to_owned()], vec![]));
}
