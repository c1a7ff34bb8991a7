//! The spy, on small saves of our own in the game's shapes.

use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::{
    jump::Ending,
    menus, state,
    stored::{self, Region, Save},
};

fn shaped<T: DeserializeOwned>(value: Value) -> T {
    serde_json::from_value(value).unwrap()
}

fn regions() -> Vec<Region> {
    shaped(json!([
        { "id": "AVA.1_1", "name": "North", "country": "Avalon", "owner": "Avalon", "touches": [1] },
        { "id": "BRI.1_1", "name": "north", "country": "Brill", "owner": "Brill", "touches": [0, 2] },
        { "id": "BRI.2_1", "name": "Fen", "country": "Brill", "owner": "Brill", "touches": [1] },
        { "id": "BRI.3_1", "name": "Fen", "country": "Brill", "owner": "Brill" },
        { "id": "BRI.4_1", "name": "NA", "country": "Brill", "owner": "Brill" },
        { "id": "reg_7", "name": "Far Rock" },
    ]))
}

fn third_round(source: &str) -> Save {
    let order = |text: &str, status: &str| json!({ "text": text, "status": status });
    let said =
        |role: &str, text: &str, time: &str| json!({ "role": role, "speaker": "Brill", "text": text, "time": time });
    shaped(json!({
        "game": { "country": "Avalon", "gameDate": "1900-01-15", "round": 3 },
        "world": {
            "regionOwnershipOverrides": { "BRI.1_1": "Avalon", "BRI.2_1": "Greater Avalon", "COR.1_1": "Corin" },
            "polityOverrides": { "Avalon": { "name": "Greater Avalon" }, "Brill": { "name": "" } },
            "units": [{ "name": "Guard", "type": "armor", "ownerCode": "Avalon", "regionId": "reg_7", "strength": 80 }, 7],
            "simulationHistory": [
                { "round": 3, "fromDate": "1900-01-08", "source": source, "fallbackReason": "No key", "plannedActions": [order("March.", "planned")] },
                { "round": 2, "fromDate": "1900-01-01", "plannedActions": [order("Muster.", "planned")] },
            ],
        },
        "events": [{ "date": "1900-01-09", "title": "A march", "description": "Corin is conquered.", "source": source }],
        "actions": [order("Muster.", "resolved"), order("March.", "resolved"), order("Rest.", "planned")],
        "chat": [
            { "id": "b", "countries": [{ "name": "Brill" }, { "name": "Avalon" }], "messages": [said("leader", "Peace?", "1900-01-15")] },
            { "id": 17, "countries": [{ "name": "Brill" }], "status": "closed",
              "messages": [said("user", "Yield.", "1900-01-01"), said("error", "Bad key", "1900-01-01")] },
        ],
    }))
}

#[test]
fn a_new_game_without_outlines_is_round_one_and_goes_by_ids() {
    let save = shaped(json!({
        "game": { "country": "Exiles", "gameDate": "-0218-03-01" },
        "world": { "regionOwnershipOverrides": { "AVA.1_1": "Avalon" } },
        "events": {},
    }));
    let world = state::world(&save, &[]);
    assert_eq!((world.round, world.date), (Some(1), "0218-03-01 BC".parse().ok()));
    let atlas = world.atlas().unwrap();
    assert_eq!(atlas.polity("Avalon").unwrap().regions, ["AVA.1_1"]);
    assert!(atlas.us().unwrap().regions.is_empty());
    assert_eq!(state::world(&Save::default(), &[]).map, None);
}

#[test]
fn regions_have_names_of_their_own_and_follow_a_renamed_owner() {
    let world = state::world(&third_round("ai"), &regions());
    let atlas = world.atlas().unwrap();
    assert_eq!(world.nation.as_deref(), Some("Greater Avalon"));
    assert_eq!(atlas.our_regions(), ["North (Avalon)", "north (Brill)", "Fen (BRI.2_1)"]);
    assert_eq!(atlas.polity("Avalon"), atlas.us());
    assert_eq!(atlas.polity("Brill").unwrap().regions, ["Fen (BRI.3_1)", "BRI.4_1"]);
    assert_eq!(atlas.polity("Corin").unwrap().regions, ["COR.1_1"]);
    assert_eq!(atlas.map.unowned, ["Far Rock"]);
    assert_eq!(atlas.map.neighbours["north (Brill)"], ["North (Avalon)", "Fen (BRI.2_1)"]);
    assert_eq!(atlas.us().unwrap().units[0].region, "Far Rock");
}

#[test]
fn orders_and_chats_are_dated_and_the_state_text_reads_back() {
    let world = state::world(&third_round("ai"), &[]);
    let before: Vec<_> = world.orders_before.iter().map(|order| (order.date, order.text.as_str())).collect();
    assert_eq!(before, [(stored::date("1900-01-01"), "Muster."), (stored::date("1900-01-08"), "March.")]);
    assert!(world.orders_now.iter().map(|order| &order.text).eq(["Rest."]));
    let [chat] = &world.chats[..] else { panic!("{:?}", world.chats) };
    let said: Vec<_> = chat.messages.iter().map(|it| (it.round, it.speaker.as_str(), it.text.as_str())).collect();
    assert_eq!(chat.with, ["Brill"]);
    assert_eq!(said, [(Some(1), "Greater Avalon", "Yield."), (Some(3), "Brill", "Peace?")]);
    assert_eq!(state::read(&state::write(&world)), world);
    assert_eq!(state::read("Some prose.").unparsed.as_deref(), Some("Some prose."));
}

#[test]
fn a_jump_counts_only_as_far_as_it_was_stored() {
    let mut save = third_round("ai");
    assert_eq!(Ending::of(&save), Ending::Simulated);
    save.world.simulation_history.remove(0);
    assert_eq!(Ending::of(&save), Ending::HalfSaved);
    let canned = third_round("fallback");
    assert_eq!(Ending::of(&canned), Ending::Canned("No key"));
    assert!(!state::world(&canned, &[]).events[0].description.contains("conquered"));
}

#[test]
fn nations_are_listed_as_the_picker_names_them() {
    let realm = shaped(json!({
        "ownerCodes": ["Avalon", "Brill", "Z01"],
        "polityOverrides": { "Exiles": { "name": "The Exiles" } },
        "regionOwnershipOverrides": { "AVA.1_1": "Avalon" },
    }));
    let scenario = shaped(json!({ "countryNameOverrides": { "Brill": "Old Brill" } }));
    let nations = menus::nations(&stored::Library::default(), &scenario, &realm);
    let listed: Vec<_> = nations.iter().map(|(code, it)| (code.as_str(), it.name.as_str(), it.regions)).collect();
    assert_eq!(listed, [("Avalon", "Avalon", Some(1)), ("Brill", "Old Brill", None), ("Exiles", "The Exiles", None)]);
}
