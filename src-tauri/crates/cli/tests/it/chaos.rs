//! Every fault switch at random, and SIGKILL at random, judged by the game's own record.
//!
//! The long form: `REGENT_CHAOS_TURNS=500 REGENT_CHAOS_KILLS=100 cargo test -p regent-cli chaos -- --nocapture`.

use std::{
    collections::BTreeSet,
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, Instant},
};

use practice::Fault;
use runner::war_room::journal::Fate;
use serde_json::{Value, json};
use strum::IntoEnumIterator;

use crate::rig::{Model, Ran, Rig, Site, knob, orders, round, section, until};

/// Gives orders that no other round has, gives again what never reached the game, and writes a letter now and then.
fn answer(prompt: &str) -> Value {
    let round = round(prompt);
    let missing = section(prompt, "Last round's orders").lines().filter(|line| line.contains("NEVER REACHED"));
    let mut texts: Vec<String> = missing.map(|line| line.split_once("] ").unwrap().1.to_owned()).collect();
    texts.extend(
        ["Fortify France", "Build factories in France", "Raise a new army in France"]
            .map(|it| format!("{it}, week {round}.")),
    );
    let mut answer = orders(&texts.iter().map(String::as_str).collect::<Vec<_>>());
    if round.is_multiple_of(4) && !prompt.contains("No more messages") {
        let to = ["Japan", "Brazil", "Canada"][round as usize % 3];
        answer["messages"] = json!([{ "to": [to], "text": format!("Greetings in week {round}.") }]);
    }
    answer
}

#[test]
fn chaos_repeats_nothing_and_loses_nothing() {
    let (turns, kills_wanted) = (knob("REGENT_CHAOS_TURNS", 25), knob("REGENT_CHAOS_KILLS", 8));
    let seed = knob("REGENT_CHAOS_SEED", 1).into();
    let (site, mut dice) = (Site::start(), fastrand::Rng::with_seed(seed));

    // Dealt from a shuffled pack, so that every switch comes up equally often.
    let (faults, pack) = (site.server.faults(), Mutex::new((Vec::new(), dice.fork())));
    let storm = Arc::new(AtomicBool::new(false));
    let stormy = storm.clone();
    let model = Model::start(move |prompt| {
        let (pack, dice) = &mut *pack.lock().unwrap();
        if pack.is_empty() {
            pack.extend(Fault::iter());
            dice.shuffle(pack);
        }
        if stormy.load(Ordering::SeqCst) && dice.u32(..3) == 0 {
            faults.arm(pack.pop().unwrap());
        }
        answer(prompt)
    });
    let rig = Rig::on(&site, Some(&model), &[]);
    rig.play(1).ok();

    storm.store(true, Ordering::SeqCst);
    let (mut kills, mut pauses, mut idle_pauses) = (0, 0, 0);
    while site.record().round <= turns || kills < kills_wanted {
        let before = site.record().round;
        let mut player = rig.start(&["play", "d", "--headless", "--turns", "8"]);
        // The kill comes a random time after the journal has grown by a random amount, so it can land anywhere, start-up included.
        let written = || rig.path("d/journal.jsonl").metadata().unwrap().len();
        let (mark, delay) =
            (written() + dice.u64(..36_000).saturating_sub(4_000), Duration::from_millis(dice.u64(..400)));
        let mut reached = None;
        while player.try_wait().unwrap().is_none() && reached.is_none_or(|at: Instant| at.elapsed() < delay) {
            reached = reached.or((written() >= mark).then(Instant::now));
            std::thread::sleep(Duration::from_millis(if reached.is_some() { 1 } else { 25 }));
        }
        player.kill().unwrap();
        let ran = Ran::from(player.wait_with_output().unwrap());
        match ran.code {
            0 => {}
            -1 => kills += 1,
            3 => {
                (pauses, idle_pauses) = (pauses + 1, if site.record().round > before { 0 } else { idle_pauses + 1 });
                assert!(idle_pauses < 5, "stuck: {}", ran.err);
                site.server.faults().clear_all();
            }
            _ => ran.fails(0, ""),
        }
        until(|| rig.processes().is_empty());
    }
    // Calm turns, in which whatever was cut short is finished.
    storm.store(false, Ordering::SeqCst);
    site.server.faults().clear_all();
    rig.play(3).ok();

    let (record, journal) = (site.record(), rig.turns());
    let played = record.round - 1;
    let unfired: Vec<_> = Fault::iter().filter(|fault| site.server.faults().fired(*fault) == 0).collect();
    let late = journal.iter().flat_map(|turn| &turn.orders).filter(|order| order.fate == Fate::Missing).count();
    println!(
        "{played} turns, {kills} kills, {pauses} pauses, {} jumps charged, {} orders ({late} a round late); never fired: {unfired:?}",
        record.jumps_charged,
        record.orders.len()
    );

    let rounds: Vec<u32> = journal.iter().filter(|turn| turn.jumped).map(|turn| turn.round).collect();
    assert_eq!((rounds, record.jumps_saved), ((1..=played).collect(), played));
    let mut saved: Vec<&str> = record.orders.iter().map(|(_, text)| text.as_str()).collect();
    saved.sort();
    let planned: BTreeSet<&str> =
        journal.iter().flat_map(|turn| &turn.orders).map(|it| it.planned.text.as_str()).collect();
    assert_eq!((saved.len(), &saved), (played as usize * 3, &planned.into_iter().collect()));
    let letters: Vec<_> = (4..=played).step_by(4).map(|round| (round, format!("Greetings in week {round}."))).collect();
    assert_eq!(record.messages, letters);
    assert_eq!(record.forbidden, Vec::<String>::new());
}
