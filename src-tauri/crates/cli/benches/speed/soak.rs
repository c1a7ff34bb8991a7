//! A thousand turns in one process, and then what is done with so long a campaign. Linux only: it reads `/proc`.

use std::{
    fs,
    process::Command,
    sync::{Arc, Mutex},
};

use serde_json::json;

use crate::{
    commands, median,
    rig::{Model, Ran, Rig, Site, knob, round, until},
    script::six_orders,
    stored_kilobytes,
    turn::gaps,
};

const WINDOW: usize = 50;

fn kilobytes(pid: u32, file: &str, field: &str) -> f64 {
    let text = fs::read_to_string(format!("/proc/{pid}/{file}")).unwrap_or_default();
    text.lines().find_map(|line| line.strip_prefix(field)?.split_whitespace().next()?.parse().ok()).unwrap_or(0.0)
}

struct Sample {
    cpu_ms: f64,
    own_mb: f64,
    chrome_mb: f64,
    disk_kb: f64,
}

fn chrome_megabytes(rig: &Rig) -> f64 {
    rig.processes().into_iter().map(|pid| kilobytes(pid, "smaps_rollup", "Pss:")).sum::<f64>() / 1024.0
}

fn sample(rig: &Rig, pid: u32, chrome_mb: f64) -> Sample {
    let stat = fs::read_to_string(format!("/proc/{pid}/stat")).unwrap();
    let ticks: f64 =
        stat.rsplit(')').next().unwrap().split(' ').skip(12).take(2).map(|it| it.parse::<f64>().unwrap()).sum();
    Sample {
        cpu_ms: ticks * 10.0,
        own_mb: kilobytes(pid, "status", "VmRSS:") / 1024.0,
        chrome_mb,
        disk_kb: stored_kilobytes(rig),
    }
}

/// The six orders, and every other round an operation, which makes 500 in all.
fn answer(prompt: &str) -> serde_json::Value {
    let (mut answer, round) = (six_orders(prompt), round(prompt));
    let step = |action| json!({ "action": action, "test": { "kind": "hold_regions" }, "due_in_rounds": 1 });
    if round % 2 == 1 {
        let steps = [step("Keep the homeland safe"), step("Keep it so for another week")];
        answer["ledger_updates"] =
            json!([{ "operation_id": format!("OP_{round}"), "goal": "Stay ready", "steps": steps }]);
    }
    answer
}

/// Plays `turns` from the game's present round, and prints a line for each window but the first.
fn play(rig: &Rig, turns: usize, first_round: usize, asked: &Mutex<usize>) {
    *asked.lock().unwrap() = 0;
    let player = rig.start(&["play", "d", "--headless", "--turns", &(turns + 5).to_string()]);
    let at = |turn: usize| {
        // Chrome's memory swings between collections.
        let readings = [40, 30, 20, 10, 0].map(|earlier| {
            until(|| *asked.lock().unwrap() >= first_round + turn - earlier);
            chrome_megabytes(rig)
        });
        sample(rig, player.id(), median(readings))
    };
    let samples: Vec<Sample> = (1..=turns / WINDOW).map(|window| at(window * WINDOW)).collect();
    Ran::from(player.wait_with_output().unwrap()).ok();

    let gaps = gaps(&rig.turns());
    println!("turns       wall ms/turn  own CPU ms/turn  own MB  Chrome MB  disk KB/turn");
    for (index, pair) in samples.windows(2).enumerate() {
        let (from, per_turn) =
            ((index + 1) * WINDOW, |read: fn(&Sample) -> f64| (read(&pair[1]) - read(&pair[0])) / WINDOW as f64);
        let (wall, Sample { own_mb, chrome_mb, .. }) = (median(gaps[from..from + WINDOW].to_vec()), &pair[1]);
        let (cpu, disk) = (per_turn(|it| it.cpu_ms), per_turn(|it| it.disk_kb));
        println!(
            "{from:>4}-{:<4} {wall:>14.0} {cpu:>16.1} {own_mb:>7.1} {chrome_mb:>10.0} {disk:>13.1}",
            from + WINDOW
        );
    }
    println!("the last state had {} characters", rig.read("d/current_state.json").chars().count());
}

pub fn run() {
    let turns = knob("REGENT_SOAK_TURNS", 1_000) as usize;
    let (site, asked) = (Site::start(), Arc::new(Mutex::new(0)));
    let latest = asked.clone();
    let model = Model::start(move |prompt| {
        *latest.lock().unwrap() = round(prompt) as usize;
        answer(prompt)
    });
    let rig = Rig::on(&site, Some(&model), &["--difficulty", "Very Easy"]);
    play(&rig, turns, 0, &asked);

    // It has the same state to read and no past of its own, so the difference is what our own growth costs.
    println!("a new campaign on the same game's last rounds:");
    site.server.rewind(&site.id(), 2 * WINDOW as u32 + 5).unwrap();
    let (young, game) = (Rig::new(), format!("{}/game/{}", site.server.origin(), site.id()));
    young.run(&[&["new", "d", "--url", &game][..], &model.args()].concat()).ok();
    play(&young, 2 * WINDOW, turns - 2 * WINDOW, &asked);

    commands::measure(&rig, &[&["replay", "d"]]);
    // For the window's benchmark, which needs a long campaign.
    if let Some(keep) = std::env::var_os("REGENT_LONG_CAMPAIGN") {
        assert!(Command::new("mv").arg("-T").arg(rig.path("d")).arg(keep).status().unwrap().success());
    }
}
