//! Everything that is done with a campaign besides playing it, each the median of five runs.

use std::fs;

use runner::{Desk, Home};

use crate::{empire, rig::Rig, time};

pub fn on_a_large_map() {
    let rig = Rig::new();
    empire::found(&rig.path("d"));
    measure(&rig, &[]);
}

/// On the rig's campaign `d`.
pub fn measure(rig: &Rig, more: &[&[&str]]) {
    let home = Home::at(rig.path("home"));
    println!("open: {:.0} ms", time(5, || Desk::open(&home, &rig.path("d"), true).unwrap().standing().unwrap()));
    let commands = [
        &["play", "d", "--headless", "--turns", "0"][..],
        &["think", "d"],
        &["direct", "d", "Hold"],
        &["chronicle", "d", "c.html"],
    ];
    for command in commands.iter().chain(more) {
        println!("{}: {:.0} ms", command.join(" "), time(5, || rig.run(command).ok()));
    }
    let (listed, zip) = (home.campaign_dir("d").unwrap(), rig.path("d.zip"));
    fs::rename(rig.path("d"), &listed).unwrap();
    println!("export: {:.0} ms", time(5, || home.export_campaign("d", &zip).unwrap()));
    println!("import: {:.0} ms", time(5, || home.import_campaign(&zip).unwrap()));
    fs::rename(listed, rig.path("d")).unwrap();
}
