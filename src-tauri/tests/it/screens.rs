use std::fs;

use fantoccini::key::Key;
use runner::war_room::{Advisor, Document, Room, Settings, ledger::StepStatus};

use crate::{
    rig::{Rig, eventually},
    window::Window,
};

#[tokio::test]
async fn every_screen_of_a_played_campaign() {
    let mut rig = Rig::new();
    let room = rig.found("realm", "Realm", Settings::default());
    let app = rig.launch().await;
    app.sees("Realm").await;
    app.is_accessible().await;
    app.press("Realm").await;
    app.fill("Directive", &format!("Conquer Belgium{}", Key::Enter)).await;
    app.sees("No operation serves it yet").await;
    app.press("Autopilot").await;
    app.fill("Weeks", "1").await;
    app.press("Start").await;
    app.reaches(2).await;
    app.sees("Served by").await;
    app.press("Withdraw").await;
    eventually("the withdrawal", async || room.standing_directives().ok()?.is_empty().then_some(())).await;

    objectives(&app, &room).await;
    ledger(&app, &room).await;
    inspector(&app).await;
    for (tab, words) in [("Charts", "Regions held"), ("Diplomacy", "Stances")] {
        app.press(tab).await;
        app.sees(words).await;
        app.is_accessible().await;
    }
    settings(&app, &room).await;

    app.press("Campaign actions").await;
    app.press("Rename…").await;
    app.fill("Name", &format!("Gaul{}", Key::Enter)).await;
    eventually("the new name", async || (room.campaign().ok()?.name == "Gaul").then_some(())).await;
    app.find(r#"//h1[starts-with(., "Gaul")]"#).await;
    app.press("Campaign actions").await;
    app.press("Start another from this constitution").await;
    let carried = app.field("Your constitution").await.prop("value").await.unwrap();
    assert_eq!(carried, room.document(Document::Constitution).ok());
}

async fn objectives(app: &Window, room: &Room) {
    app.press("Correct the objectives").await;
    app.press("Add a goal or red line beside the text").await;
    app.fill("In a few words", "Reach the Tagus").await;
    app.select("It is met when", "We own land").await;
    app.fill("Regions", "Atlantis").await;
    app.press("Save the reading").await;
    app.find(r#"//dialog//*[@role="alert"][contains(., "Atlantis")]"#).await;
    app.is_accessible().await;
    app.fill("Regions", "Portugal").await;
    app.press("Save the reading").await;
    app.sees("Your reading").await;

    app.press("War room").await;
    app.press("Rule on: Reach the Tagus").await;
    app.press("Mark done").await;
    app.find(r#"//section[@aria-label="Objectives"]//li[contains(., "Reach the Tagus")]//*[.="Ruled"]"#).await;
    assert!(room.ledger().unwrap().goals().any(|(_, goal)| goal.text == "Reach the Tagus" && goal.met));
}

async fn ledger(app: &Window, room: &Room) {
    app.field("Turn").await.send_keys(&Key::Home).await.unwrap();
    app.find(r#"//canvas[@aria-label="The map in round 1"][not(@hidden)]"#).await;
    let then = app.find(r#"//section[@aria-label="Objectives then"]"#).await;
    assert!(!then.text().await.unwrap().contains("Tagus"));
    app.press("Play the time-lapse").await;
    app.find(r#"//canvas[@aria-label="The game, live"]"#).await;

    app.fill("Search the ledger", "no such thing").await;
    app.sees("No operation matches").await;
    app.fill("Search the ledger", "belgium").await;
    app.click(r#"//*[@class="track"]/button"#).await;
    app.find(r#"//dialog//section[starts-with(@aria-label, "Round ")]"#).await;
    app.is_accessible().await;
    app.press("Add a step").await;
    app.fill("What must be done", "Hold a parade").await;
    app.press("Add the step").await;
    app.press("Hold a parade").await;
    app.press("Mark done").await;
    app.sees("The ruler marked it done").await;
    app.press("Reopen the step").await;
    app.press("Abandon").await;
    app.fill("Why", "Too dear").await;
    app.press("Abandon the operation").await;
    app.sees("The ruler abandoned it. Too dear").await;
    app.press("Close").await;
    let mut steps = room.ledger().unwrap().operations.clone().into_iter().flat_map(|operation| operation.steps);
    assert_eq!(steps.find(|step| step.action == "Hold a parade").unwrap().status, StepStatus::Failed);
}

async fn inspector(app: &Window) {
    app.press("Inspector").await;
    app.sees("The answer passed every check").await;
    app.is_accessible().await;
    app.press("As sent").await;
    app.sees("nothing was sent").await;
    app.press("Attempts and timings").await;
    app.sees("accepted").await;
    app.is_accessible().await;
    app.press("What if").await;
    app.select("Constitution", "Diplomacy").await;
    app.field("Its text").await;
    app.press("Decide this turn again").await;
    app.sees("What would have").await;
    app.fill("Its text", "Keep the peace.").await;
    app.press("Charts").await;
    app.press("Inspector").await;
    app.sees("is for another constitution").await;
    assert_eq!(app.field("Its text").await.prop("value").await.unwrap().unwrap(), "Keep the peace.");
    app.is_accessible().await;
}

async fn settings(app: &Window, room: &Room) {
    app.press("Settings").await;
    app.press("Appearance").await;
    app.press("Dark").await;
    app.find(r#"/html[@data-theme="dark"]"#).await;

    app.press("Game").await;
    app.select("Ask the advisor", "Only when").await;
    let chosen = async || (room.campaign().ok()?.settings.advisor == Advisor::OnQuestion).then_some(());
    eventually("the setting", chosen).await;
    app.is_accessible().await;

    app.press("Doctor").await;
    app.press("Check for free").await;
    app.sees(" 0 broken").await;
    app.is_accessible().await;

    app.press("Streaming").await;
    app.fill("Port", "0").await;
    app.press("Turn on").await;
    app.sees("http://127.0.0.1:").await;
    app.is_accessible().await;
    app.press("Turn off").await;
    app.press("Doctor").await;
    app.sees(" 0 broken").await;

    app.press("War room").await;
    app.sees("What happened").await;
    app.is_accessible().await;
}

#[tokio::test]
async fn an_edit_made_elsewhere_is_picked_up_and_never_overwritten() {
    let mut rig = Rig::new();
    rig.found("realm", "Realm", Settings::default());
    let file = rig.file("realm", "constitution.md");
    let app = rig.launch().await;
    app.press("Realm").await;
    app.press("Constitution").await;
    app.sees("rising power").await;

    fs::write(&file, "Written in Notepad.\r\nOn two lines.").unwrap();
    app.run("dispatchEvent(new Event('focus'))", None).await;
    app.sees("Written in Notepad.").await;

    app.field("Constitution").await.click().await.unwrap();
    app.sees("Saved").await;
    app.press("Templates").await;
    app.find(r#"//*[@role="menuitem"]"#).await;
    fs::write(&file, "Written there again.").unwrap();
    app.press("Survival").await;
    app.sees("was not overwritten").await;
    assert_eq!(fs::read_to_string(&file).unwrap(), "Written there again.");
    app.press("Advance week").await;
    app.sees("Nothing was played, because your last edit was not saved").await;
    app.press("Load that version").await;
    app.sees("Written there again.").await;

    app.press("Undo").await;
    eventually("the undone text", async || fs::read_to_string(&file).ok()?.contains("survival").then_some(())).await;
}
