use practice::{Fault, Options};

use crate::Game;

#[tokio::test]
async fn each_broken_jump_charges_and_saves_as_documented() {
    for (fault, whole_reply, charged, saved) in [
        (Fault::EmptyJump, true, 1, 0),
        (Fault::EmptyBalance, true, 0, 0),
        (Fault::JumpLost, false, 1, 0),
        (Fault::JumpSavedButCut, false, 1, 1),
    ] {
        let game = Game::create(Options::default()).await;
        game.server.faults().arm(fault);
        assert_eq!(game.jump().await.text().await.is_ok(), whole_reply, "{fault}");
        assert_eq!((game.record().jumps_charged, game.record().jumps_saved), (charged, saved), "{fault}");

        game.jump().await;
        assert_eq!(game.record().jumps_saved, saved + 1, "{fault} fires only once");
    }
}

#[tokio::test]
async fn a_false_conquest_waits_for_an_invasion_and_leaves_the_map_alone() {
    let game = Game::create(Options::default()).await;
    game.server.faults().arm(Fault::FalseConquest);
    game.week("Raise an army.").await;
    let reply = game.week("Invade Belgium.").await;
    assert!(reply.contains(r#"{"toPolity":"France","regionIDs":["Belgium"]}"#), "{reply}");
    assert_ne!(game.record().owners["Belgium"], "France");
}

#[tokio::test]
async fn a_held_fault_fires_until_it_is_cleared() {
    let game = Game::create(Options::default()).await;
    let faults = game.server.faults();
    faults.hold(Fault::OrderNotSaved);
    game.week("Lost.").await;
    game.week("Lost too.").await;
    faults.clear_all();
    game.week("Kept.").await;
    assert_eq!(faults.fired(Fault::OrderNotSaved), 2);
    assert_eq!(game.record().orders, [(3, "Kept.".to_owned())]);
}
