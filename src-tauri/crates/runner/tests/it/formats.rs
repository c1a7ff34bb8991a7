//! What a released Regent stored must open, whole, in every later one. The folders beside this file are never regenerated.

use std::{fs, path::Path};

use runner::{Desk, Home, Job};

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

#[tokio::test(flavor = "multi_thread")]
async fn a_campaign_of_format_1_opens_and_plays_on() {
    let scratch = tempfile::tempdir().unwrap();
    let dir = scratch.path().join("campaign");
    copy(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/it/format-1"), &dir);
    let desk = Desk::open(&Home::at(scratch.path().join("home")), &dir, true).unwrap();

    let before = desk.overview().unwrap();
    assert_eq!((before.round, before.directives.len()), (Some(4), 1));
    assert_eq!(before.regions, Some(2));
    assert_eq!(
        runner::war_room::Journal::open(desk.room()).unwrap().latest_world().unwrap().atlas().unwrap().our_regions(),
        ["France", "Belgium"]
    );
    assert!(!desk.chats().unwrap().is_empty() && !desk.report(0).unwrap().events.is_empty());
    assert!(desk.inspect(0).unwrap().calls[0].answer.is_some() && desk.replay().unwrap().decisions >= 3);

    desk.run(Job::Advance).await.unwrap();
    desk.close().await;
    let turns = desk.turns(3).unwrap();
    assert_eq!((turns[0].round, turns[0].regions(), turns[0].jumped), (4, Some(2), true));
}
