use std::fs;

use fantoccini::key::Key;
use runner::war_room::{Journal, Room, Settings, journal::Turn};

use crate::rig::{Rig, eventually};

fn played(room: &Room) -> Vec<Turn> {
    Journal::open(room).unwrap().turns().iter().filter(|turn| turn.jumped).cloned().collect()
}

#[tokio::test]
async fn a_newcomer_plays_three_weeks_restarts_and_plays_a_fourth() {
    let mut rig = Rig::new();
    let app = rig.launch().await;
    app.sees("You write the constitution").await;
    app.is_accessible().await;
    app.press("New campaign").await;
    app.sees("Crowns and Colonies").await;
    app.sees("a simple rule-based player").await;
    app.sees("One week costs nothing").await;
    app.fill("Search nations", "pol").await;
    app.press("Poland").await;
    app.is_accessible().await;
    app.press("Begin campaign").await;
    app.find(r#"//h1[.="Poland"]"#).await;

    let constitution = "# Our law\nConquer Lithuania, then rest.";
    app.press("Constitution").await;
    app.sees("rising power").await;
    app.fill("Constitution", &constitution.replace('\n', &Key::Enter)).await;
    app.find(
        r##"//*[@aria-label="Constitution"][count(*)=2][*[1]="# Our law"][*[2]="Conquer Lithuania, then rest."]"##,
    )
    .await;
    app.find(r#"//*[@class="unread"][.="Conquer Lithuania, then rest."]"#).await;
    let file = rig.file("poland-1", "constitution.md");
    eventually("the autosave", async || (fs::read_to_string(&file).ok()? == constitution).then_some(())).await;
    app.is_accessible().await;
    app.press("Pick a sentence").await;
    app.fill("Nation or region", "Lithuania").await;
    app.press("Add the sentence").await;
    app.find(r#"//li[.//p="Conquer Lithuania."][contains(., "Goal:")]"#).await;

    app.press("War room").await;
    for round in 2..=4 {
        app.advance_to(round).await;
    }
    app.find("//canvas[not(@hidden)]").await;
    app.find(r#"//section[@aria-label="Ledger"]//button[contains(., "Lithuania")]"#).await;
    app.sees("What happened").await;
    app.is_accessible().await;

    let room = Room::open(file.parent().unwrap()).unwrap();
    let app = rig.launch().await;
    app.reaches(4).await;
    assert_eq!(played(&room).len(), 3);
    app.advance_to(5).await;
    assert_eq!(played(&room).iter().map(|turn| turn.round).collect::<Vec<_>>(), [1, 2, 3, 4]);
}

#[tokio::test]
async fn the_autopilot_pauses_at_a_limit_and_stops_when_told() {
    let mut rig = Rig::new();
    let room = rig.found("realm", "Realm", Settings::default());
    let app = rig.launch().await;
    app.press("Realm").await;
    app.press("Autopilot").await;
    app.press("Without end").await;
    app.fill("Turns a day", "1").await;
    app.is_accessible().await;
    app.press("Start").await;
    app.sees("Raise the limit").await;
    assert_eq!(played(&room).len(), 1);
    app.is_accessible().await;

    app.press("Change the limits").await;
    app.fill("Turns a day", "50").await;
    app.press("Try again").await;
    eventually("a second week", async || (played(&room).len() > 1).then_some(())).await;
    app.press("Stop").await;
    app.sees("Stopped").await;
    assert!(played(&room).len() < 50);
}
