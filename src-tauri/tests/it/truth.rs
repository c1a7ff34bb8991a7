//! The window says what is so.

use axum::{Router, routing::post};
use runner::war_room::{ModelChoice, Provider, Settings};

use crate::{
    models::serve,
    rig::{Rig, eventually},
};

#[tokio::test]
async fn settings_turns_and_the_list_are_shown_as_they_are() {
    let mut rig = Rig::new();
    rig.found("twin", "Realm", Settings::default());
    let room = rig.found("realm", "Realm", Settings::default());
    let settings = || room.campaign().unwrap().settings.clone();
    let app = rig.launch().await;
    app.press("New campaign").await;
    app.press("Your own").await;
    app.fill("Your constitution", "Keep the peace.").await;
    app.press("All campaigns").await;
    app.press("New campaign").await;
    assert_eq!(app.field("Your constitution").await.prop("value").await.unwrap().unwrap(), "Keep the peace.");
    app.press("All campaigns").await;
    app.click(r#"//button[contains(., "Folder realm")]"#).await;
    app.find(r#"//h1[.="Realm · France"]"#).await;

    app.press("Settings").await;
    app.select("Provider", "Ollama").await;
    app.sees("The model is not complete").await;
    app.press("Advance week").await;
    app.sees("Nothing was played").await;
    app.is_accessible().await;
    app.press("Discard the change").await;
    app.press("Game").await;
    app.select("Each turn lasts", "1 year").await;
    app.sees("Advance year").await;
    app.fill("Exchanges of messages a turn", "0").await;
    room.edit_campaign(|campaign| campaign.settings.language = Some("Welsh".into())).unwrap();
    app.press("Limits").await;
    eventually("the field that was left", async || (settings().exchanges == 0).then_some(())).await;
    assert_eq!((settings().language.as_deref(), settings().model.provider), (Some("Welsh"), Provider::BuiltIn));

    app.fill("Model dollars a day", "1").await;
    app.press("Autopilot").await;
    app.fill("Years", "1").await;
    app.fill("Model dollars a day", "50").await;
    app.press("Start").await;
    app.reaches(2).await;
    assert_eq!(app.field("Model dollars a day").await.prop("value").await.unwrap().unwrap(), "50");
    assert_eq!(settings().limits.dollars_per_day, Some(50.0));

    app.press("Autopilot").await;
    app.press("To a date").await;
    app.fill("The game’s date", "1066-10-14").await;
    app.find(r#"//dialog[contains(., "Choose a later date")]//button[.="Start"][@disabled]"#).await;
    app.fill("The game’s date", "2100-06-17").await;
    app.sees("after that date").await;
    app.press("Close").await;
    app.press("All campaigns").await;
    app.find(r#"//li[contains(., "Folder realm")][contains(., "Round 2")]"#).await;
    app.find(r#"//li[contains(., "Folder twin")][contains(., "Not played yet")]"#).await;
}

#[tokio::test]
async fn a_model_that_hangs_is_timed_and_can_be_stopped() {
    let mut rig = Rig::new();
    let room = rig.found("realm", "Realm", Settings::default());
    let app = rig.launch().await;
    app.press("Realm").await;
    app.advance_to(2).await;
    let base_url = Some(serve(Router::new().route("/v1/chat/completions", post(std::future::pending::<()>))).await);
    let silent = ModelChoice { provider: Provider::OpenaiCompatible, model: Some("imp".into()), base_url };
    room.edit_campaign(|campaign| campaign.settings.model = silent).unwrap();
    let two_minutes_pass = "const { now } = Date; Date.now = () => now() + 120000";

    app.press("Advance week").await;
    app.sees("is thinking").await;
    app.run(two_minutes_pass, None).await;
    app.find(r#"//*[@role="status"][contains(., "has not answered")]/button[.="Model settings"]"#).await;
    app.click(r#"//*[@role="status"]/button[.="Stop"]"#).await;
    app.sees("Stopped").await;

    app.press("Inspector").await;
    app.click(r#"//nav[@aria-label="Turns"]//button[span="Round 1"]"#).await;
    app.press("What if").await;
    app.press("Decide this turn again").await;
    app.press("Charts").await;
    app.run(two_minutes_pass, None).await;
    app.press("Inspector").await;
    app.sees("has not answered").await;
    app.press("Stop").await;
    app.sees("Decide this turn again").await;
}
