//! From a campaign's files to the whole prompt: reading, parsing and briefing.

use runner::{Desk, Home};
use serde_json::json;

use crate::{rig::Rig, time};

/// A state of about 132,000 characters for each unit of `scale`, with a real late game's proportions.
fn state(scale: usize) -> String {
    let regions = |polity: usize| (0..6).map(move |number| format!("Province {polity}-{number}"));
    let block = |polity: usize| {
        let regions: Vec<_> = regions(polity).map(|region| format!("\"{region}\"")).collect();
        format!("\"Realm {polity}\":\nAll Owned Regions:\n{}\nAll Battalions:\nNone\n\n", regions.join(", "))
    };
    let prose = |words: usize| "The armies of the realm march on. ".repeat(words / 7);
    let order = |number: usize| {
        format!("Action Date: 1936-07-{:02}\nOrder {number}. {}\n\n", 1 + number * 28 / (96 * scale), prose(45))
    };
    let event = |number: usize| {
        format!(
            "Event Title and Date: \"Event {number}\" on 1936-07-{:02}\nDescription: \"{}\"\n\n",
            1 + number * 28 / (23 * scale),
            prose(440)
        )
    };
    let summary = |_| format!("Summary of Events from 1935-12-01 AD - 1935-12-29 AD: \"{}\"\n\n", prose(2_200));
    let repeat = |count: usize, part: &dyn Fn(usize) -> String| (0..count * scale).map(part).collect::<String>();
    format!(
        "*** Description of the Map in the CURRENT Round: ***\n{}**Status of Realm 0:**\n- All Regions Owned: \n{}\n- Military Units:\n\
         - Actions Taken by Player THIS ROUND:\nNo player actions recorded for this round.\n\n\
         - Actions Taken by Player in the ENTIRE GAME:\n{}**[Event history of this specific Game]**\n\n**\n{}{}**\n",
        repeat(95, &block),
        regions(0).collect::<Vec<_>>().join(", "),
        repeat(96, &order),
        repeat(4, &summary),
        repeat(23, &event),
    )
}

fn measure(name: &str, state: &str) {
    let rig = Rig::new();
    rig.write("old/current_state.json", &json!({ "current_state": state }).to_string());
    rig.write("old/constitution.md", "Conquer Realm 7 and Japan.");
    rig.run(&["import", "old", "d"]).ok();
    let desk = Desk::open(&Home::at(rig.path("home")), &rig.path("d"), true).unwrap();
    let briefing = desk.briefing().unwrap();
    let sizes = [state.chars().count(), briefing.system.chars().count() + briefing.user.chars().count()];
    println!("{name}: {} characters to {} in {:.1} ms", sizes[0], sizes[1], time(21, || desk.briefing().unwrap()));
}

pub fn run() {
    measure("generated", &state(1));
    measure("ten times larger", &state(10));
    if let Some(folder) = std::env::var_os("REGENT_CAPTURES") {
        let file = std::fs::read(std::path::Path::new(&folder).join("ww2-usa-round19.current_state.json")).unwrap();
        measure(
            "real round 19",
            serde_json::from_slice::<serde_json::Value>(&file).unwrap()["current_state"].as_str().unwrap(),
        );
    }
}
