//! The ruler has the last word, by the game's own record.

use fantoccini::key::Key;
use runner::{
    Constitution, Founding,
    war_room::{GameChoice, GameKind},
};

use crate::rig::{Rig, eventually};

const OWN_ORDER: &str = "Fortify France, s’il vous plaît.";
const INVASION: &str = r#"//*[contains(@class, "draft")][.//textarea[starts-with(., "Invade")]]/button"#;

#[tokio::test]
async fn the_game_gets_the_plan_as_it_was_edited_before_a_restart() {
    let (mut rig, site) = (Rig::new(), practice::Server::start(practice::Options::default()).await.unwrap());
    let game = GameChoice {
        kind: GameKind::PaxHistoria,
        site: Some(site.origin()),
        scenario: Some(practice::DEFAULT_SCENARIO.into()),
        nation: Some(practice::DEFAULT_NATION.into()),
        ..GameChoice::default()
    };
    let constitution = Some(Constitution::Text("Conquer Belgium and Luxembourg. Ally with Spain.".into()));
    let founding = Founding { name: Some("Realm".into()), game, constitution, ..Founding::default() };
    let room = founding.create(&rig.file("realm", "")).unwrap();
    let app = rig.launch().await;
    app.press("Realm").await;
    app.advance_to(2).await;

    app.press("Plan").await;
    app.click(INVASION).await;
    app.press("Add an order").await;
    app.find(r#"//section[@aria-label="Orders"]//textarea"#).await.send_keys(OWN_ORDER).await.unwrap();
    app.is_accessible().await;
    let saved = async || room.plan_edits().ok()?.filter(|it| it.plan.orders.iter().any(|it| it.text == OWN_ORDER));
    let plan = eventually("the edits to be saved", saved).await.plan;
    assert!(!plan.messages.is_empty(), "a reply must have the chance to bring the invasion back");

    let app = rig.launch().await;
    app.sees(OWN_ORDER).await;
    app.field("Turn").await.send_keys(&Key::Home).await.unwrap();
    app.press("Review plan").await;
    app.press("Approve plan").await;
    app.reaches(3).await;

    let record = site.record(&site.game_ids()[0]).unwrap();
    let entered: Vec<_> = record.orders.iter().filter(|(round, _)| *round == 2).map(|(_, text)| text).collect();
    assert_eq!(entered, plan.orders.iter().map(|order| &order.text).collect::<Vec<_>>());
    assert_eq!((record.round, record.wars_started), (3, Vec::new()));

    app.press("Diplomacy").await;
    app.fill("To", "Italy").await;
    app.fill("Your message", "Greetings from Paris.").await;
    app.press("Send").await;
    app.sees("Your message has gone out").await;
    let record = site.record(&site.game_ids()[0]).unwrap();
    assert_eq!((record.round, record.messages.last()), (3, Some(&(3, "Greetings from Paris.".into()))));
}
