//! The way to a real game, with the practice site on loopback standing in for it.

use practice::{Fault, Options, Server};
use runner::{
    Desk, Founding, Job,
    war_room::{GameChoice, GameKind},
};

use crate::rig::Rig;

/// A server with one game on it, and that game's id.
async fn a_game_in_progress(rig: &Rig) -> (Server, String) {
    let room = rig.found("seed", "Seed", Default::default());
    let desk = Desk::open(&rig.home(), room.dir(), true).unwrap();
    desk.run(Job::Show).await.unwrap();
    desk.close().await;
    let server = Server::start(Options { save_dir: Some(room.path("practice")), ..Options::default() }).await.unwrap();
    (server, room.campaign().unwrap().game.id.unwrap())
}

#[tokio::test]
async fn a_pasted_game_is_played_after_consent_and_says_what_goes_wrong() {
    let mut rig = Rig::new();
    let (site, game) = a_game_in_progress(&rig).await;
    let app = rig.launch().await;
    app.press("New campaign").await;
    app.press("Pax Historia").await;
    app.sees("forbid automated play").await;
    app.is_accessible().await;
    app.press("Not now").await;
    assert!(rig.home().pending_terms(GameKind::PaxHistoria).is_some());
    app.press("Pax Historia").await;
    app.press("I understand, and consent").await;
    app.sees("Sign in once").await;

    std::fs::remove_file(rig.home().root().join("consent/pax-historia")).unwrap();
    app.run("dispatchEvent(new Event('focus'))", None).await;
    app.press("Practice game").await;
    app.sees("Crowns and Colonies").await;
    app.press("Pax Historia").await;
    app.find(r#"//dialog[contains(., "forbid automated play")]"#).await;
    app.press("I understand, and consent").await;

    app.press("Continue one of mine").await;
    app.fill("The game’s address", "not an address").await;
    app.press("Begin campaign").await;
    app.find(r#"//*[@role="alert"]"#).await;
    app.is_accessible().await;
    app.fill("The game’s address", &format!("{}/game/mistyped", site.origin())).await;
    app.press("Begin campaign").await;
    app.press("Settings").await;
    app.press("Game").await;
    app.press("Continue one of mine").await;
    app.fill("The game’s address", &format!(" {}/game/{game}?round=1 ", site.origin())).await;
    app.press("Play this game").await;
    app.sees("The game is not on view").await;
    assert!(!rig.home().root().join("chrome").exists(), "Chrome opened unasked");

    site.faults().hold(Fault::SignInPrompt);
    app.press("Advance week").await;
    app.find(r#"//*[@role="alert"]/button[.="Sign in"]"#).await;
    site.faults().clear_all();
    site.faults().hold(Fault::NoCache);
    site.faults().hold(Fault::UnparseablePrompt);
    app.press("Plan").await;
    app.sees("could not be parsed").await;
    assert_eq!(site.record(&game).unwrap().jumps_charged, 0);
}

#[tokio::test]
async fn trying_again_after_a_jump_in_doubt_plays_no_second_week() {
    let mut rig = Rig::new();
    let (site, game) = a_game_in_progress(&rig).await;
    let founding = Founding {
        game: GameChoice { kind: GameKind::PaxHistoria, ..GameChoice::default() },
        url: Some(format!("{}/game/{game}", site.origin())),
        ..Founding::default()
    };
    founding.create(&rig.home().campaign_dir("doubt").unwrap()).unwrap();
    let app = rig.launch().await;
    app.press("doubt").await;
    app.press("Plan").await;
    app.sees("Awaits your approval").await;

    // The reply is cut, and the fresh load that would settle the jump fails.
    site.faults().arm(Fault::JumpSavedButCut);
    site.faults().arm(Fault::LiveEngine);
    app.press("Approve plan").await;
    app.sees("Live engine").await;
    app.press("Try again").await;
    app.reaches(2).await;
    let record = site.record(&game).unwrap();
    assert_eq!((record.round, record.jumps_charged), (2, 1));
}
