//! `make bench`. Name parts to run only those: `cargo bench --workspace --bench speed -- turn briefing large soak`.

mod briefing;
mod commands;
mod empire;
#[path = "../../tests/it/rig/mod.rs"]
#[expect(dead_code, reason = "the tests use the rest of it")]
mod rig;
mod script;
mod soak;
mod turn;

use std::time::Instant;

use rig::{Rig, files, scripted};

fn main() {
    let named: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with("--")).collect();
    let parts: [(&str, fn()); 4] =
        [("turn", turn::run), ("briefing", briefing::run), ("large", commands::on_a_large_map), ("soak", soak::run)];
    for (name, run) in parts {
        if named.is_empty() || named.iter().any(|wanted| wanted == name) {
            println!("\n== {name}");
            run();
        }
    }
}

fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// The median of `runs`, in milliseconds.
fn time<T>(runs: usize, mut work: impl FnMut() -> T) -> f64 {
    median((0..runs).map(|_| {
        let started = Instant::now();
        std::hint::black_box(work());
        started.elapsed().as_secs_f64() * 1e3
    }))
}

/// Of the campaign `d`, pictures aside.
fn stored_kilobytes(rig: &Rig) -> f64 {
    let stored = files(&rig.path("d")).into_iter().filter(|(path, _)| path.extension().is_none_or(|it| it != "jpg"));
    stored.map(|(_, bytes)| bytes.len() as f64).sum::<f64>() / 1024.0
}
