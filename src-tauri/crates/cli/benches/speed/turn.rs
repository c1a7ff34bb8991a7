//! One turn (advisor, six orders, seven events, one jump) by Regent and by a plain Playwright script, on the same page.

use std::process::Command;

use runner::war_room::journal::Turn;

use crate::{
    empire, median,
    rig::{Model, Ran, Rig, Site, knob},
    script::{ORDERS, six_orders},
    stored_kilobytes,
};

/// Milliseconds from each jump to the next.
pub fn gaps(turns: &[Turn]) -> Vec<f64> {
    let jumps: Vec<_> = turns.iter().filter_map(|turn| turn.trail.jumped_at).collect();
    jumps.windows(2).map(|pair| pair[1].duration_since(pair[0]).as_secs_f64() * 1e3).collect()
}

pub fn run() {
    compare("the practice map", 0);
    compare("the large map", empire::REGIONS);
}

fn compare(map: &str, regions: usize) {
    let (turns, model) = (knob("REGENT_BENCH_TURNS", 15), Model::start(six_orders));
    let [mut ours, mut theirs, mut events, mut disk] = [const { Vec::new() }; 4];
    // They take turns, so that a busy moment of the machine falls on both.
    for _ in 0..2 {
        let site = Site::with_regions(regions);
        let rig = Rig::on(&site, Some(&model), &[]);
        rig.play(turns + 1).ok();
        ours.extend(gaps(&rig.turns()));
        disk.push(stored_kilobytes(&rig) / f64::from(turns + 1));
        events.extend(rig.turns().iter().filter(|turn| turn.jumped).map(|turn| turn.headlines.len() as f64));

        let (record, game) = (site.record(), format!("{}/game/{}", site.server.origin(), site.id()));
        site.server.rewind(&site.id(), turns + 1).unwrap();
        let mut script = Command::new("node");
        script.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/benches/speed/playwright.mjs"));
        script.arg(rig.path("chrome")).args([game, (turns + 1).to_string()]).args(ORDERS);
        let times = Ran::from(script.output().unwrap()).ok();
        theirs.extend(times.lines().skip(1).map(|line| line.parse::<f64>().unwrap()));
        assert_eq!((site.record().round, site.record().orders), (record.round, record.orders));
    }
    let (ours, theirs) = (median(ours), median(theirs));
    println!(
        "{map}, median turn of {} events: Regent {ours:.0} ms, Playwright {theirs:.0} ms, ratio {:.2}; {:.0} KB of disk",
        median(events),
        ours / theirs,
        median(disk)
    );
}
