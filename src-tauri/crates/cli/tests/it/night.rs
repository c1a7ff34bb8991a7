//! Interruptions and damage: nothing is created or paid for twice, and play goes on.

use std::{
    fs,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use practice::Fault;
use runner::war_room::Journal;
use serde_json::{Value, json};

use crate::rig::{Model, Ran, Rig, Site, orders, signal, until};

#[test]
fn a_game_that_was_created_unseen_is_found_in_the_library_and_no_other_is_taken_for_it() {
    let site = Site::start();
    let faults = site.server.faults();
    let [stopped, prompted] = [(); 2].map(|()| Rig::on(&site, None, &[]));
    faults.arm(Fault::StartStalls);
    let player = stopped.start(&["play", "d", "--headless", "--turns", "1"]);
    until(|| faults.fired(Fault::StartStalls) == 1);
    signal("-TERM", player.id());
    Ran::from(player.wait_with_output().unwrap()).ok();
    let first = site.id();

    // The first game is unplayed and has the same nation, but it was there before.
    faults.arm(Fault::SignInAtStart);
    prompted.play(1).fails(3, "sign in");
    prompted.play(1).ok();
    assert_eq!(site.server.record(&first).unwrap().round, 1);

    // The second game is new since the first attempt, but it has been played.
    stopped.play(1).ok();
    let rounds = site.server.game_ids().into_iter().map(|id| site.server.record(&id).unwrap().round);
    assert_eq!((Vec::from_iter(rounds), stopped.room().campaign().unwrap().game.id), (vec![2, 2], Some(first)));
}

/// A campaign that has played one round, and has paused in the next after asking the advisor.
fn paused_mid_turn(site: &Site) -> Rig {
    let refusing = Arc::new(AtomicBool::new(false));
    let refuses = refusing.clone();
    let model = Model::start(move |_| match refuses.load(Ordering::SeqCst) {
        true => json!({ "error": { "message": "Bad key." } }),
        false => orders(&["Build a factory in France."]),
    });
    let rig = Rig::on(site, Some(&model), &[]);
    rig.play(1).ok();
    refusing.store(true, Ordering::SeqCst);
    assert_eq!(rig.play(1).code, 3);
    refusing.store(false, Ordering::SeqCst);
    rig
}

#[test]
fn a_campaign_whose_inputs_were_lost_mid_turn_is_observed_again_and_the_doctor_says_what_is_gone() {
    let site = Site::start();
    let rig = paused_mid_turn(&site);
    fs::remove_file(rig.path("d/journal.inputs")).unwrap();
    rig.run(&["doctor", "d", "--headless"]).fails(3, "rounds 1 to 2 cannot be inspected");
    let out = rig.play(1).ok();
    assert!(out.contains("notice: journal.inputs is damaged or missing"), "{out}");
    let record = site.record();
    assert_eq!((record.round, record.orders.len(), site.paid("chatWithAdvisor")), (3, 2, 2));
    assert!(out.contains("questions to the advisor, whole campaign: 2"), "{out}");
}

#[test]
fn carrying_on_looks_again_at_a_nation_that_was_seen_to_have_fallen() {
    let site = Site::start();
    let rig = paused_mid_turn(&site);
    let landless = |line: &str| {
        let mut record: Value = serde_json::from_str(line).unwrap();
        if record["kind"] == "observation" && record["round"] == 2 {
            record["standings"][0]["regions"] = 0.into();
        }
        format!("{record}\n")
    };
    rig.write("d/journal.jsonl", &rig.read("d/journal.jsonl").lines().map(landless).collect::<String>());
    assert_eq!(rig.turns()[1].regions(), Some(0));
    rig.play(1).ok();
    assert_eq!(site.record().round, 3);
}

#[test]
fn a_kill_during_the_jump_is_said_and_its_events_are_recovered() {
    let (site, model) = (Site::start(), Model::steady());
    let rig = Rig::on(&site, Some(&model), &["--pace", "30"]);
    for (round, cached) in [(1, true), (2, false)] {
        let mut player = rig.start(&["play", "d", "--headless", "--turns", "1"]);
        until(|| !site.server.game_ids().is_empty() && site.record().jumps_saved == round);
        player.kill().unwrap();
        player.wait().unwrap();
        until(|| rig.processes().is_empty());
        if !cached {
            site.server.faults().hold(Fault::NoCache);
        }
    }
    rig.run(&["set", "d", "--pace", "0"]).ok();
    assert!(rig.play(1).ok().contains("notice: Round 2 was interrupted during its jump."));

    let mut journal = Journal::open(&rig.room()).unwrap();
    for turn in &rig.turns()[..2] {
        let events: Vec<runner::world::Event> = journal.recall(turn.trail.events.unwrap()).unwrap();
        assert!(!events.is_empty() && events.iter().map(|event| &event.title).eq(&turn.headlines));
        assert!(events.iter().all(|event| event.date >= turn.date && event.date <= turn.arrived), "{events:?}");
        assert!(turn.notices.iter().any(|notice| notice.contains("interrupted")), "{:?}", turn.notices);
    }
    assert_eq!(site.record().jumps_charged, 3);
}
