use serde_json::json;

use crate::rig::{Rig, files};

const STATE: &str = "*** Description of the Map in the CURRENT Round: ***\n\"Ruritania\":\nAll Owned Regions:\n\"Strelsau\", \"Zenda\"\n\
    All Battalions:\nNone\n\n\"Borduria\":\nAll Owned Regions:\n\"Szohod\"\nAll Battalions:\nNone\n\n**Status of Ruritania:**\n\
    - All Regions Owned: \nStrelsau, Zenda\n- Military Units:\n- Actions Taken by Player THIS ROUND:\nNo player actions recorded for this round.\n";

pub fn war_room(rig: &Rig) {
    rig.write("old/current_state.json", &json!({ "current_state": STATE }).to_string());
    rig.write("old/constitution.md", "\u{feff}# Ruritania\r\nConquer Borduria.\r\n");
}

#[test]
fn a_war_room_is_imported_with_nothing_lost() {
    let rig = Rig::new();
    war_room(&rig);
    let step = json!({ "phase": 2.5, "action": "Bribe the guards", "status": "complete", "cost": 7 });
    let operation =
        json!({ "operation_id": "OP_001", "goal": "Win", "current_phase": 3, "steps": [step], "note": "mine" });
    rig.write("old/strategic_ledger.json", &json!({ "active_operations": [operation], "author": "me" }).to_string());
    rig.write("old/ownership_snapshot.json", r#"{"our_nation": "Stale", "regions_we_own": []}"#);
    rig.write("old/advisor_response.txt", &format!("{}The last word.", "Old advice. ".repeat(5_000)));
    rig.write("old/notes.txt", "Not a file that Regent knows.");
    let before = files(&rig.path("old"));
    rig.run(&["import", "old", "d"]).ok();

    assert_eq!(files(&rig.path("old")), before);
    assert!(before.iter().map(|(_, bytes)| bytes).eq(files(&rig.path("d/imported")).iter().map(|(_, bytes)| bytes)));
    assert_eq!(
        rig.json("d/ownership_snapshot.json"),
        json!({ "our_nation": "Ruritania", "regions_we_own": ["Strelsau", "Zenda"] })
    );
    let ledger = rig.json("d/strategic_ledger.json");
    let (operation, step) = (&ledger["active_operations"][0], &ledger["active_operations"][0]["steps"][0]);
    assert_eq!(
        json!([ledger["author"], operation["note"], step["cost"], step["phase"], step["status"]]),
        json!(["me", "mine", 7, 2.5, "COMPLETE"])
    );
    assert!(rig.read("d/crisis_handbook.txt").starts_with("CRISIS HANDBOOK"));

    let imported = files(&rig.path("d"));
    assert!(rig.run(&["think", "d"]).ok().contains("Take Szohod"));
    assert!(rig.run(&["think", "d", "--print-briefing"]).ok().contains("The last word."));
    assert_eq!(files(&rig.path("d")), imported);
    rig.play(1).fails(1, "no game");
}

#[test]
fn a_broken_or_empty_war_room_leaves_no_campaign() {
    let rig = Rig::new();
    rig.write("old/readme", "");
    rig.run(&["import", "old", "d"]).fails(1, "not a war room");
    rig.write(
        "old/strategic_ledger.json",
        r#"{"active_operations": [{"operation_id": "A", "steps": [{"action": "x", "status": 4}]}]}"#,
    );
    rig.run(&["import", "old", "d"]).fails(1, "strategic_ledger.json");
    assert!(!rig.path("d").exists());
}

#[test]
fn a_failed_capture_imports_and_says_that_there_is_no_state() {
    let rig = Rig::new();
    rig.write("old/current_state.json", r#"{"current_state": null}"#);
    rig.run(&["import", "old", "d"]).ok();
    rig.run(&["think", "d"]).fails(1, "no saved state");
}
