//! Opt-in: `REGENT_CAPTURES` names a folder of real Pax-Automata files, which may not be copied into this repository.

use std::{fs, path::PathBuf};

use crate::rig::{Rig, section};

fn import(name: &str) -> Rig {
    let (folder, rig) = (PathBuf::from(std::env::var_os("REGENT_CAPTURES").expect("REGENT_CAPTURES")), Rig::new());
    rig.write("old/constitution.md", "Conquer Japan.");
    for file in ["current_state.json", "strategic_ledger.json"] {
        fs::read_to_string(folder.join(format!("{name}.{file}")))
            .into_iter()
            .for_each(|text| rig.write(&format!("old/{file}"), &text));
    }
    rig.run(&["import", "old", "d"]).ok();
    assert!(rig.run(&["think", "d"]).ok().contains("Orders:\n  1. "));
    rig
}

#[test]
#[ignore = "needs the real captures"]
fn both_real_states_import_brief_and_think() {
    let [first, later] = ["ww2-usa-round1", "ww2-usa-round19"].map(import);
    let [before, after] =
        [&first, &later].map(|rig| rig.json("d/ownership_snapshot.json")["regions_we_own"].as_array().unwrap().clone());
    let mut gained: Vec<_> = after.iter().filter(|it| !before.contains(it)).map(|it| it.as_str().unwrap()).collect();
    gained.sort();
    assert_eq!((before.len(), gained), (56, vec!["Iwo Jima", "Kyushu", "Okinawa", "Taiwan"]));
    assert!(first.run(&["think", "d", "--print-briefing"]).ok().contains("round 1, 1935-12-01"));

    let briefing = later.run(&["think", "d", "--print-briefing"]).ok();
    assert!(briefing.chars().count() <= 36_000 && briefing.contains("We are USA. It is round 19, 1936-08-02"));
    assert!(after.iter().all(|region| section(&briefing, "Our regions: 60").contains(region.as_str().unwrap())));
    assert_eq!(section(&briefing, "Our units: 16").matches("\n- ").count(), 16);
    assert!(section(&briefing, "Named in our goals").contains("Japan (owns 15"));
    assert!(section(&briefing, "Open operations").contains("OP_PACIFIC_DOMINANCE s6"));
    assert_eq!(section(&briefing, "Last round's headlines").matches("\n- ").count(), 23);
    assert!(section(&briefing, "Last round's orders").matches("\n- ").count() >= 5);
}
