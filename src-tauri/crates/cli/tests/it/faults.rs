//! What the runner does about each way in which a site goes wrong, judged by the game's own record.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

use practice::Fault;
use runner::war_room::journal::Fate;

use crate::rig::{Model, Rig, Site, orders, round, section, signal};

fn after_one_turn(model: &Model) -> (Site, Rig) {
    let site = Site::start();
    let rig = Rig::on(&site, Some(model), &[]);
    rig.play(1).ok();
    (site, rig)
}

#[test]
fn a_cut_jump_is_not_repeated_if_it_was_saved_and_is_retried_once_if_it_was_not() {
    let (site, rig) = after_one_turn(&Model::steady());
    for (fault, charged) in [(Fault::JumpSavedButCut, 2), (Fault::JumpLost, 4), (Fault::EmptyJump, 6)] {
        site.server.faults().arm(fault);
        rig.play(1).ok();
        assert_eq!(site.record().jumps_charged, charged, "{fault}");
    }
    site.server.faults().hold(Fault::EmptyJump);
    rig.play(1).fails(3, "Two jumps in a row");
    site.server.faults().clear_all();
    rig.play(1).ok();
    let record = site.record();
    assert_eq!((record.jumps_charged, record.round, record.orders.len()), (9, 6, 10));
}

#[test]
fn what_needs_a_person_pauses_before_anything_is_spent() {
    let (site, rig) = after_one_turn(&Model::steady());
    let before = site.record();
    let causes = [
        (Fault::SignInPrompt, "sign in"),
        (Fault::Captcha, "CAPTCHA"),
        (Fault::LiveEngine, "Live"),
        (Fault::UnknownPopup, "--teach popup"),
        (Fault::EmptyBalance, "credits"),
    ];
    for (fault, cause) in causes {
        site.server.faults().hold(fault);
        rig.play(1).fails(3, cause);
        site.server.faults().clear_all();
    }
    let after = site.record();
    assert_eq!((after.paid, after.round, after.forbidden.len()), (before.paid, 2, 0));
    rig.play(1).ok();
}

#[test]
fn an_unparseable_state_goes_to_the_brain_as_text_and_claims_nothing() {
    let model = Model::steady();
    let (site, rig) = after_one_turn(&model);
    [Fault::UnparseablePrompt, Fault::NoCache].into_iter().for_each(|fault| site.server.faults().hold(fault));
    assert!(rig.play(1).ok().contains("could not be parsed"));
    assert!(section(&model.prompts()[1], "The game's state").contains("France"));
    assert_eq!(rig.json("d/ownership_snapshot.json")["regions_we_own"], serde_json::json!([]));
}

#[test]
fn an_order_that_the_game_did_not_save_is_reported_to_the_brain() {
    let model = Model::steady();
    let (site, rig) = after_one_turn(&model);
    site.server.faults().arm(Fault::OrderNotSaved);
    rig.play(1).ok();
    rig.play(1).ok();
    assert_eq!(
        rig.turns()[1].orders.iter().map(|order| order.fate).collect::<Vec<_>>(),
        [Fate::Missing, Fate::Confirmed]
    );
    assert!(
        section(&model.prompts()[2], "Last round's orders")
            .contains("NEVER REACHED THE GAME: give it again if still wanted] Build factory 2")
    );
}

#[test]
fn a_person_a_rename_a_rewind_and_another_game_are_noticed() {
    let (site, rig) = after_one_turn(&Model::steady());
    site.server.person_jumps(&site.id()).unwrap();
    site.server.person_orders(&site.id(), "Fortify France, says a person.").unwrap();
    site.server.faults().arm(Fault::RenameNation);
    let out = rig.play(2).ok();
    for said in ["played the game on from round 2 to round 3", "Someone else has given orders", "is now called"] {
        assert!(out.contains(said), "{said}: {out}");
    }
    assert!(!out.contains("map: lost"), "{out}");

    site.server.rewind(&site.id(), 2).unwrap();
    rig.play(1).fails(3, "rewound from round 5 to round 3");
    rig.play(1).ok();
    assert_eq!(site.record().round, 4);

    rig.write(
        "d/campaign.json",
        &rig.read("d/campaign.json").replace(&site.id(), "00000000-0000-4000-8000-000000000000"),
    );
    rig.play(1).fails(3, "names another");
}

#[test]
fn a_plan_that_went_stale_while_the_model_thought_is_not_entered() {
    let site = Site::start();
    let server = site.server.clone();
    let model = Model::start(move |prompt| {
        if round(prompt) == 1 {
            server.person_jumps(&server.game_ids()[0]).unwrap();
            // A model takes longer to answer than the page takes to hear of the jump.
            std::thread::sleep(std::time::Duration::from_secs(6));
        }
        orders(&[&format!("Build factory {} in France.", round(prompt))])
    });
    Rig::on(&site, Some(&model), &[]).play(1).ok();
    assert_eq!(site.record().orders, [(2, "Build factory 2 in France.".to_owned())]);
}

#[test]
fn a_browser_that_dies_mid_turn_is_replaced() {
    let killed = Arc::new(AtomicBool::new(false));
    let seen = killed.clone();
    let model = Model::start(move |prompt| {
        crate::rig::until(|| round(prompt) < 2 || seen.load(Ordering::SeqCst));
        orders(&[&format!("Build factory {} in France.", round(prompt)), &format!("Fortify line {}.", round(prompt))])
    });
    let site = Site::start();
    let rig = Rig::on(&site, Some(&model), &[]);
    let player = rig.start(&["play", "d", "--headless", "--turns", "4"]);
    crate::rig::until(|| model.prompts().len() >= 2);
    rig.processes().into_iter().for_each(|pid| signal("-KILL", pid));
    killed.store(true, Ordering::SeqCst);
    crate::rig::Ran::from(player.wait_with_output().unwrap()).ok();
    assert_eq!((site.record().round, site.record().orders.len()), (5, 8));
}
