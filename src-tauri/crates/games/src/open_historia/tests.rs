//! The spy, on small saves of our own in the game's shapes.

use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::{
    chart::Chart,
    jump::Ending,
    menus, state,
    stored::{self, Save},
};

fn shaped<T: DeserializeOwned>(value: Value) -> T {
    serde_json::from_value(value).unwrap()
}

fn regions() -> Chart {
    let square = |x: u8| json!([[[[x, 0], [x, 2], [x + 2, 2], [x + 2, 0], [x, 0]]]]);
    Chart::new(shaped(json!([
        { "id": "AVA.1_1", "name": "North", "country": "Avalon", "owner": "Avalon", "touches": [1], "outline": square(10) },
        { "id": "BRI.1_1", "name": "north", "country": "Brill", "owner": "Brill", "touches": [0, 2], "outline": square(12) },
        { "id": "BRI.2_1", "name": "Fen", "country": "Brill", "owner": "Brill", "touches": [1] },
        { "id": "BRI.3_1", "name": "Fen", "country": "Brill", "owner": "Brill" },
        { "id": "BRI.4_1", "name": "NA", "country": "Brill", "owner": "Brill" },
        { "id": "reg_7", "name": "Far Rock" },
    ])))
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
        "actions": [order("Muster.", "resolved"), order("March.", "planned"), order("Rest.", "planned")],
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
    let world = state::world(&save, &Chart::default());
    assert_eq!((world.round, world.date), (Some(1), "0218-03-01 BC".parse().ok()));
    let atlas = world.atlas().unwrap();
    assert_eq!(atlas.polity("Avalon").unwrap().regions, ["AVA.1_1"]);
    assert!(atlas.us().unwrap().regions.is_empty());
    assert_eq!(state::world(&Save::default(), &Chart::default()).map, None);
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
    let world = state::world(&third_round("ai"), &Chart::default());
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
    assert!(!state::world(&canned, &Chart::default()).events[0].description.contains("conquered"));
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

/// Round 2, after a jump whose one event had these impacts and left this world.
fn after(impacts: Value, world: Value) -> world::World {
    let chat = json!([{ "countries": [{ "name": "Brill" }], "messages": [{ "speaker": "Brill", "text": "Hail." }] }]);
    let game = json!({ "country": "Avalon", "round": 2 });
    let save = json!({ "game": game, "world": world, "events": [{ "impacts": impacts }], "chat": chat });
    state::world(&shaped(save), &regions())
}

fn changes(world: &world::World) -> world::Changes {
    world::Changes::between(&after(json!({}), json!({})).atlas().unwrap(), &world.atlas().unwrap())
}

#[test]
fn renames_are_followed_although_the_store_keeps_no_former_name() {
    let rename = |from: &str, to: &str| json!({ "code": from, "name": to });
    let world = after(
        json!({ "polityChanges": [rename("Avalon", "Albion"), rename("Brill", "Brilland")] }),
        json!({ "regionOwnershipOverrides": { "AVA.1_1": "Albion", "BRI.1_1": "Avalon", "BRI.2_1": "Brilland" } }),
    );
    let atlas = world.atlas().unwrap();
    assert_eq!((world.nation.as_deref(), atlas.us().unwrap().id()), (Some("Albion"), "Avalon"));
    assert_eq!((atlas.our_regions().len(), atlas.polity("Brill").unwrap().regions.len()), (2, 3));
    assert_eq!((changes(&world).renames.len(), changes(&world).transfers.len()), (2, 1));
    assert_eq!(world.chats[0].with, ["Brilland"]);

    let all = ["AVA.1_1", "BRI.1_1", "BRI.2_1", "BRI.3_1", "BRI.4_1"].map(|id| (id, "Union"));
    for order in [["Avalon", "Brill"], ["Brill", "Avalon"]] {
        let owners = json!({ "regionOwnershipOverrides": all.into_iter().collect::<Value>() });
        let union = changes(&after(json!({ "polityChanges": order.map(|from| rename(from, "Union")) }), owners));
        assert_eq!(union.renames, [world::Rename { from: "Avalon".into(), to: "Union".into() }]);
        assert_eq!(union.regions(world::Side::Gained).count(), 4);
    }
}

#[test]
fn what_the_game_stored_under_no_name_is_recognised_and_the_harm_is_named() {
    let world = after(
        json!({
            "polityChanges": [{ "code": "Avalon", "name": "", "reputation": 35 }, { "code": "Brill", "reputation": 60 }],
            "regionTransfers": [{ "regionId": "BRI.1_1", "toCode": "Avalon" }],
            "unitOps": [{ "op": "spawn", "unit": { "name": "Guard", "ownerCode": "Avalon" } }, { "op": "remove" }],
        }),
        json!({
            "regionOwnershipOverrides": { "AVA.1_1": "", "BRI.1_1": "", "BRI.2_1": "" },
            "polityOverrides": { "": { "name": "" } },
            "internationalReputation": { "": 60 },
            "units": [{ "name": "Guard", "ownerCode": "", "lng": 11, "lat": 1 }],
        }),
    );
    assert_eq!(world.atlas().unwrap().our_regions(), ["North (Avalon)", "north (Brill)"]);
    assert_eq!((changes(&world).transfers.len(), changes(&world).reinforced), (1, vec!["North (Avalon)".into()]));
    assert_eq!(world.figures, [world::Figure { name: "reputation".into(), value: 35.0, unit: String::new() }]);
    assert!(world.damage[0].contains("take away north (Brill), Guard."), "{:?}", world.damage);
}

#[test]
fn a_unit_stands_where_its_coordinates_are() {
    let unit = |lng: f32, region: &str, status: &str| json!({ "ownerCode": "Avalon", "lng": lng, "lat": 1, "regionId": region, "status": status });
    let units =
        [unit(13.0, "", ""), unit(13.0, "AVA.1_1", "moving"), unit(9.9, "", ""), unit(5.0, "AVA.1_1", "moving")];
    let world = after(json!({}), json!({ "units": units }));
    let posts: Vec<_> = world.atlas().unwrap().us().unwrap().units.iter().map(|unit| &unit.region).collect();
    assert_eq!(posts, ["north (Brill)", "north (Brill)", "North (Avalon)", "latitude 1.0, longitude 5.0"]);
}

#[test]
fn figures_come_from_the_sheet_that_was_last_written_under_any_name_of_ours() {
    assert_eq!(after(json!({}), json!({})).figures, []);
    let [old, new] = [
        json!({ "stability": 70, "economy": { "gdpGrowth": "1%", "publicDebt": "48% of GDP", "inflation": "high" } }),
        json!({ "economy": { "gdpGrowth": "3.2% (est.)" } }),
    ];
    let world = after(
        json!({ "polityChanges": [{ "code": "Avalon", "name": "Zion", "stats": old }, { "code": "Zion", "stats": new }] }),
        json!({ "countryStats": { "Avalon": old, "Zion": new, "Brill": { "stability": 5 } }, "internationalReputation": { "Zion": 61 } }),
    );
    let figures: Vec<_> = world.figures.iter().map(|it| format!("{} {}{}", it.name, it.value, it.unit)).collect();
    assert_eq!(figures, ["growth 3.2%", "debt 48% of GDP", "stability 70", "reputation 61"]);
    assert_eq!(world.figures_in_words, ["Our inflation: high"]);
    assert_eq!(world.relations, None);
}
