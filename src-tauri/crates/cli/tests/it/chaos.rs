//! Every fault of the site and of the model, kills and suspensions, judged by the game's own record.
//!
//! The shortest run in which each fires: `REGENT_CHAOS_TURNS=0 REGENT_CHAOS_KILLS=0 cargo test -p regent-cli chaos`.
//! The long form: `REGENT_CHAOS_TURNS=500 REGENT_CHAOS_KILLS=100 REGENT_CHAOS_SLEEP=70`, with `-- --nocapture`.

mod model;
mod storm;

use std::{
    collections::{BTreeMap, BTreeSet},
    process::Child,
    sync::{Arc, Mutex, atomic::Ordering},
    thread::sleep,
    time::{Duration, Instant},
};

use practice::{Fault, Record};
use runner::war_room::journal::Fate;
use serde_json::Value;
use storm::{Blow, Mishap, SCHEDULED_ROUNDS, Storm};

use crate::rig::{Ran, Rig, Site, knob, signal, until};

/// Empty until there is a game.
fn record(site: &Site) -> Record {
    if site.server.game_ids().is_empty() { Record::default() } else { site.record() }
}

fn suspend(rig: &Rig, player: &Child) {
    let processes = [vec![player.id()], rig.processes()].concat();
    processes.iter().for_each(|pid| signal("-STOP", *pid));
    sleep(Duration::from_secs(knob("REGENT_CHAOS_SLEEP", 2).into()));
    processes.iter().rev().for_each(|pid| signal("-CONT", *pid));
}

/// Returns when the player has ended or is to be killed. `doom` is a size of the journal, and a delay after it.
fn watch(player: &mut Child, rig: &Rig, site: &Site, storm: &Mutex<Storm>, doom: Option<(u64, Duration)>) {
    let unanswered = || site.server.faults().fired(Fault::ChatNeverAnswers);
    let (mut charged, unanswered_before, mut reached) = (record(site).jumps_charged, unanswered(), None);
    while player.try_wait().unwrap().is_none() {
        let before = std::mem::replace(&mut charged, record(site).jumps_charged);
        let blow = storm.lock().unwrap().blow.take_if(|_| charged > before);
        storm.lock().unwrap().struck.extend(blow.map(Mishap::Player));
        if blow == Some(Blow::Suspension) {
            suspend(rig, player);
        }
        reached = reached.or(doom.filter(|(size, _)| written(rig) >= *size).map(|(_, delay)| Instant::now() + delay));
        // Waiting out a reply that never comes would take most of the run.
        if blow == Some(Blow::Kill)
            || unanswered() > unanswered_before
            || reached.is_some_and(|at| Instant::now() >= at)
        {
            return;
        }
        sleep(Duration::from_millis(if reached.is_some() { 1 } else { 20 }));
    }
}

fn written(rig: &Rig) -> u64 {
    rig.path("d/journal.jsonl").metadata().map_or(0, |journal| journal.len())
}

/// Each charge has an attempt of its own in the journal, and a jump or a message is only tried again once the journal
/// says that the last try came to nothing.
fn assert_charges_are_journalled(rig: &Rig, record: &Record) {
    let (mut round, mut attempts, mut unrefuted) = (0, BTreeMap::new(), BTreeMap::new());
    for line in rig.read("d/journal.jsonl").lines() {
        let line: Value = serde_json::from_str(line).unwrap();
        let (id, act) = (line["id"].as_u64(), line["act"]["type"].as_str());
        match (line["kind"].as_str().unwrap(), act) {
            ("observation", _) => round = line["round"].as_u64().unwrap() as u32,
            ("attempt", Some("question")) => *attempts.entry(("chatWithAdvisor", None)).or_insert(0) += 1,
            ("attempt", Some(act @ ("jump" | "message"))) => {
                let paid_as = (if act == "jump" { "jumpForward" } else { "chatWithUser" }, Some(round));
                assert_eq!(unrefuted.insert(paid_as, id), None, "{paid_as:?} was repeated without cause");
                *attempts.entry(paid_as).or_insert(0) += 1;
            }
            ("result", _) if line["verdict"] == "rejected" => unrefuted.retain(|_, id| *id != line["parent"].as_u64()),
            _ => {}
        }
    }
    // The page asks for these two by itself.
    for (stage, round) in record.paid.iter().filter(|(it, _)| it != "eventConsolidator" && it != "descriptionToAction")
    {
        let paid_as = (stage.as_str(), Some(*round).filter(|_| stage != "chatWithAdvisor"));
        let left = attempts.iter_mut().find(|(attempt, left)| **attempt == paid_as && **left > 0);
        *left.unwrap_or_else(|| panic!("{paid_as:?} was charged with no attempt in the journal")).1 -= 1;
    }
}

#[test]
fn chaos_repeats_nothing_and_loses_nothing() {
    let (turns, kills_wanted) = (knob("REGENT_CHAOS_TURNS", 10).max(SCHEDULED_ROUNDS), knob("REGENT_CHAOS_KILLS", 4));
    let (site, mut dice) = (Site::start(), fastrand::Rng::with_seed(knob("REGENT_CHAOS_SEED", 1).into()));
    let storm = Arc::new(Mutex::new(Storm::new(site.server.faults(), dice.fork())));
    let stormy = storm.clone();
    let model = model::serve(move |round| stormy.lock().unwrap().deciding(round));
    let rig = Rig::on(&site, None, &["--dollars-per-day", "1000", "--turns-per-day", "100000"]);
    rig.run(&["set", "d", "--provider", "openai-compatible", "--model", "scripted", "--base-url", &model]).ok();

    let (mut kills, mut random_kills, mut pauses, mut idle_pauses) = (0, 0, 0, 0);
    while record(&site).round <= turns || random_kills < kills_wanted {
        let before = record(&site).round.max(1);
        // A random kill comes a random time after the journal has grown by a random amount, so it can land anywhere,
        // start-up included.
        let doom = (before > SCHEDULED_ROUNDS).then(|| {
            (written(&rig) + dice.u64(..36_000).saturating_sub(4_000), Duration::from_millis(dice.u64(..400)))
        });
        let length = if doom.is_some() { 8 } else { SCHEDULED_ROUNDS + 1 - before };
        let mut player = rig.start(&["play", "d", "--headless", "--turns", &length.to_string()]);
        watch(&mut player, &rig, &site, &storm, doom);
        player.kill().unwrap();
        let ran = Ran::from(player.wait_with_output().unwrap());
        assert!(!ran.err.contains("Chrome stopped answering"), "a healthy Chrome was replaced: {}", ran.err);
        match ran.code {
            0 => {}
            -1 => (kills, random_kills) = (kills + 1, random_kills + u32::from(doom.is_some())),
            3 => {
                (pauses, idle_pauses) = (pauses + 1, if record(&site).round > before { 0 } else { idle_pauses + 1 });
                assert!(idle_pauses < 5, "stuck: {}", ran.err);
                assert!(!ran.err.contains("Settings are changed with"), "one odd reply ended the run: {}", ran.err);
                print!("In round {}: {}", record(&site).round, ran.err);
            }
            _ => ran.fails(0, ""),
        }
        until(|| rig.processes().is_empty());
    }
    // Calm turns, in which whatever was cut short is finished, and an order that was lost is given again.
    storm.lock().unwrap().calm = true;
    site.server.faults().clear_all();
    rig.play(if turns > SCHEDULED_ROUNDS || kills_wanted > 0 { 2 } else { 1 }).ok();

    let (record, journal) = (site.record(), rig.turns());
    let played = record.round - 1;
    let late = journal.iter().flat_map(|turn| &turn.orders).filter(|order| order.fate == Fate::Missing).count();
    println!(
        "{played} turns, {kills} kills, {pauses} pauses, {} jumps charged, {} orders ({late} a round late)",
        record.jumps_charged,
        record.orders.len()
    );
    assert_eq!(storm.lock().unwrap().unfired(), []);
    let wasted = [Fault::EmptyJump, Fault::JumpLost].map(|fault| site.server.faults().fired(fault));
    assert_eq!(record.jumps_charged, played + wasted.iter().sum::<u32>());
    assert_charges_are_journalled(&rig, &record);
    let counted = rig.read("home/spending.jsonl").matches(r#""event":{"request""#).count();
    assert!(counted >= model::REQUESTS.load(Ordering::SeqCst), "only {counted} requests to the model were counted");

    let rounds: Vec<u32> = journal.iter().filter(|turn| turn.jumped).map(|turn| turn.round).collect();
    assert_eq!((rounds, record.jumps_saved), ((1..=played).collect(), played));
    let mut saved: Vec<&str> = record.orders.iter().map(|(_, text)| text.as_str()).collect();
    saved.sort();
    let planned: BTreeSet<&str> =
        journal.iter().flat_map(|turn| &turn.orders).map(|it| it.planned.text.as_str()).collect();
    assert_eq!((saved.len(), &saved), (played as usize * 3, &planned.into_iter().collect()));
    let letters = (1..=played).filter(|round| round.is_multiple_of(model::ROUNDS_PER_LETTER));
    assert_eq!(record.messages, Vec::from_iter(letters.map(|round| (round, format!("Greetings in week {round}.")))));
    assert_eq!(record.forbidden, Vec::<String>::new());
}
