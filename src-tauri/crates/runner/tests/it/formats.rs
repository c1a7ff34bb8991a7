//! What a released Regent stored must open, whole, in every later one. The folders beside this file are never regenerated.

use std::{fs, path::Path};

use runner::{
    Desk, Home, Job, WhatIf,
    war_room::{Journal, ledger::Grade},
};
use serde_json::{Value, json};

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let target = to.join(entry.file_name());
        if entry.path().is_dir() {
            copy(&entry.path(), &target);
        } else {
            fs::copy(entry.path(), target).unwrap();
        }
    }
}

fn frozen(name: &str) -> (tempfile::TempDir, std::path::PathBuf) {
    let scratch = tempfile::tempdir().unwrap();
    let dir = scratch.path().join("campaign");
    copy(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/it").join(name), &dir);
    (scratch, dir)
}

fn open(dir: &Path) -> Desk {
    Desk::open(&Home::at(dir.with_file_name("home")), dir, true).unwrap()
}

/// Both frozen campaigns have played three rounds as France, taken Belgium and allied with Spain by directive.
async fn opens_and_plays_on(desk: &Desk) {
    let before = desk.overview().unwrap();
    assert_eq!((before.round, before.directives.len(), before.regions), (Some(4), 1, Some(2)));
    assert_eq!(
        Journal::open(desk.room()).unwrap().latest_world().unwrap().atlas().unwrap().our_regions(),
        ["France", "Belgium"]
    );
    assert!(!desk.chats().unwrap().is_empty() && !desk.report(0).unwrap().events.is_empty());
    assert!(
        desk.inspect(0).unwrap().calls[0].answer.is_some() && desk.ledger(Some(1)).unwrap().follow_through.proved > 0
    );
    assert!(!desk.what_if(1, WhatIf::default()).await.unwrap().proposal.plan.orders.is_empty());

    desk.run(Job::Advance).await.unwrap();
    desk.close().await;
    let turns = desk.turns(3).unwrap();
    assert_eq!((turns[0].round, turns[0].regions(), turns[0].jumped, turns[1].regions()), (4, Some(2), true, Some(3)));
    assert_eq!(desk.replay().unwrap().differences, []);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_campaign_of_format_1_migrates_whole_and_plays_on() {
    let (_scratch, dir) = frozen("format-1");
    let file = |name: &str| fs::read(dir.join(name)).unwrap();
    let mut old: Value = serde_json::from_slice(&file("strategic_ledger.json")).unwrap();
    (old["author"], old["last_id"]) = (json!("me"), json!("mine"));
    old["active_operations"][0]["test"] = json!("my own test");
    old["active_operations"][0]["steps"][0]["cost"] = json!(7);
    fs::write(dir.join("strategic_ledger.json"), old.to_string()).unwrap();
    let stored = ["campaign.json", "strategic_ledger.json", "directives.json", "journal.jsonl", "journal.inputs"];
    let before = stored.map(file);

    let desk = open(&dir);
    assert_eq!(stored.map(|name| file(&format!("backup-format-1/{name}"))), before);
    assert_eq!((desk.room().campaign().unwrap().format, &stored.map(file)[2..]), (2, &before[2..]));
    let new: Value = serde_json::from_slice(&file("strategic_ledger.json")).unwrap();
    let first = &new["active_operations"][0];
    assert_eq!(
        json!([new["author"], new["own_last_id"], first["own_test"], first["steps"][0]["cost"]]),
        json!(["me", "mine", "my own test", 7])
    );
    let ledger = desk.room().ledger().unwrap();
    let grades = |at: usize| {
        ledger.operations[at].steps.iter().map(|it| it.evidence.as_ref().unwrap().grade).collect::<Vec<_>>()
    };
    assert_eq!(
        (grades(0), grades(1), ledger.open_operations().count()),
        (vec![Grade::Proved; 3], vec![Grade::Reported; 2], 2)
    );
    assert_eq!(desk.replay().unwrap().undecidable, [1, 2, 3]);

    opens_and_plays_on(&desk).await;
    let goals: Vec<_> = desk.overview().unwrap().constitution.goals().map(|view| view.goal.text.clone()).collect();
    assert_eq!(goals, ["Grow to 6 regions", "Lose no home region"]);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_campaign_of_format_2_opens_and_plays_on() {
    let (_scratch, dir) = frozen("format-2");
    opens_and_plays_on(&open(&dir)).await;
}
