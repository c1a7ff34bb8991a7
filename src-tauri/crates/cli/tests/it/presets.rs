//! War rooms from presets that add to the game's prompt, and from the fork. All text is invented.

use serde_json::json;

use crate::rig::{Rig, files, section};

/// Each place where a preset may add something is marked with its name in braces.
const STATE: &str = "{preamble}Description of the Map in the CURRENT Round:\n\"Brelland\":\nAll Owned Regions:\n\"Oakmere\", \"Saltby\"\n\
    All Battalions:\nNone\n\n\"Corvia\":\nAll Owned Regions:\n\"Highfell\"\nAll Battalions:\nNone\n{map}\
    Player polity, Brelland, details:\nAll Regions Owned: \nOakmere, Saltby\nMilitary Units:\n{player}\
    Player Actions Taken in THIS ROUND:\nNo player actions recorded for this round.\n{now}\
    Player Actions Taken throughout the ENTIRE GAME, excluding the current round:\nAction Date: 1901-04-01\nOpen a foundry.\n{before}\
    Date of the current round:\nJuly 1st, 1901 AD\n{date}\n[Event History]\n\
    Event Title and Date: \"Foundry lit\" on 1901-05-02\nDescription: \"Iron was poured.\"\n{events}\n[Recent Diplomacy]\n\
    If the player engaged in diplomacy within the rounds of Round 3 on date (July 1, 1901 AD)., the talks follow.\n\
    No chats occurred in these rounds.\n{chats}";
const PLACES: [&str; 8] = ["preamble", "map", "player", "now", "before", "date", "events", "chats"];

fn state(place: &str, added: &str) -> String {
    let text = |at: &str| if at == place { format!("\n{added}\n\n") } else { String::new() };
    PLACES.iter().fold(STATE.into(), |state, at| state.replace(&format!("{{{at}}}"), &text(at)))
}

fn save(rig: &Rig, folder: &str, state: &str) {
    rig.write(&format!("{folder}/current_state.json"), &json!({ "current_state": state }).to_string());
}

fn brief(state: &str) -> (Rig, String) {
    let rig = Rig::new();
    save(&rig, "old", state);
    rig.write("old/constitution.md", "Grow the richest economy.");
    rig.run(&["import", "old", "d"]).ok();
    let briefing = rig.run(&["think", "d", "--print-briefing"]).ok();
    (rig, briefing)
}

fn figures(added: &str) -> Vec<String> {
    let (rig, _) = brief(&state("date", added));
    let desk = runner::Desk::open(&runner::Home::at(rig.path("home")), &rig.path("d"), true).unwrap();
    let briefing = desk.briefing().unwrap().user;
    let listed = briefing.split_once("as the game publishes them\n- ").and_then(|(_, rest)| rest.lines().next());
    let mut figures: Vec<String> = listed.into_iter().flat_map(|line| line.split("; ")).map(String::from).collect();
    figures.sort();
    figures
}

#[test]
fn a_presets_own_section_is_briefed_as_data_wherever_it_stands() {
    let added = "[Treasury Table]\nNow: {\n  \"Brelland\": {\n    \"output\": 48213\n  }\n}\n\n**Counsel Method**\nSay it plainly (COUNSEL-ONLY).";
    for place in PLACES {
        let (_, briefing) = brief(&state(place, added));
        assert!(section(&briefing, "Our figures").contains("output 48213"), "{place}: {briefing}");
        let told: Vec<_> = briefing.lines().filter(|line| line.contains("COUNSEL-ONLY")).collect();
        assert_eq!(told, ["> Say it plainly (COUNSEL-ONLY)."], "{place}");
        assert!(briefing.contains("It is round 3, 1901-07-01") && briefing.contains("Iron was poured.\n"), "{place}");
    }
}

#[test]
fn only_numbers_that_are_plainly_ours_become_figures() {
    let cases: [(&str, &[&str]); 7] = [
        (
            "[Economy]\n- **Growth**: -1.5%\nYour gold: 48,213\nStability: 7/10\nFounded: 1901-01-01\nPrice: 4,5\nCorvia debt: 9",
            &["growth -1.5%", "stability 7/10", "your gold 48213"],
        ),
        ("[Economy]\nCorvia:\ngold: 1\nArmy:\nmen: 5\nBrelland:\ngold: 2", &["gold 2"]),
        ("[Prestige]\nCorvia: 1\nBrelland: 2", &["prestige 2"]),
        ("[Then]\ngold: 1\nships: 3\n\n[Now]\ngold: 2\nships: 3", &["ships 3"]),
        (
            r#"{"Corvia": {"taxRate": 1}, "Brelland": {"taxRate": 2, "army": {"men": 5}}}"#,
            &["army men 5", "tax rate 2"],
        ),
        (r#"[{"nation": "Corvia", "gdp": 1}, {"nation": "Brelland", "gdp": 2}]"#, &["gdp 2"]),
        (r#"{"Corvia": {"gdp": 1}, "Elsewhere": {"gdp": 3}}"#, &[]),
    ];
    for (added, expected) in cases {
        assert_eq!(figures(added), expected, "{added}");
    }
}

#[test]
fn a_rulebook_is_found_wherever_it_sits() {
    let rule = "No more than two orders a turn take effect.";
    let lore = |year: usize| format!("In year {year} the herring fleets came home late and prices rose a little.\n");
    let plain: String = (0..1_200).map(lore).collect();
    let headed: String = (0..1_200).map(|year| format!("## Year {year}\n{}", lore(year))).collect();
    let rest =
        "\n\n[Game Mechanics and Premise]\nTime stands still.\n\n[Language]\nWrite in Finnish.\n\n[Game Details]";
    for (place, text) in [
        ("preamble", format!("[Context for This Game]\n{plain}# HOUSE RULEBOOK\n{rule}{rest}")),
        ("preamble", format!("{headed}# Rules\n## Orders\n{rule}\n# Later\n{headed}{rest}")),
        ("preamble", format!("{plain}**Säännöt**\n{rule}\n**Historia**\n{plain}{rest}")),
        ("preamble", format!("{}{rule}{rest}", plain.replace('\n', " "))),
        ("events", format!("[Annals]\n{plain}\n[House Rules]\n{rule}")),
    ] {
        let (_, briefing) = brief(&state(place, &text));
        assert!(briefing.contains(rule) && !briefing.contains("Finnish"), "{briefing}");
        assert!(briefing.contains("> […]\n") && section(&briefing, "Left out for room").contains("This scenario's"));
    }
}

#[test]
fn a_hidden_event_is_neither_stored_nor_briefed() {
    let data = "{\"stores\": {\n\"Corvia\": \"secretFleet\"\n\n}}";
    for hidden in [
        format!(
            "Event Title and Date: \"SNAPSHOT_EVENT\" on 1901-07-01\nDescription: \"{data}\"\nMap Updates: \"secretFleet\""
        ),
        format!("Event Title and Date: \"Books\" on 1901-07-01\nDescription: \"{data}\""),
        "Event Title and Date: \"SNAPSHOT_EVENT\" on 1901-07-01\nDescription: \"A secretFleet.\"".into(),
        format!("Event Date: 1901-07-01\n{data}"),
        format!("* 1901-07-01, SNAPSHOT_EVENT: {data}"),
        r#"[{"title": "A secretFleet", "tags": [{"a": 1}], "hiddenFromPlayer": true}]"#.into(),
    ] {
        let parsed = state("events", &format!("{hidden}\n\nEvent Date: 1901-07-01\nThe quay burned."));
        let unparsed = parsed.replace("All Owned Regions", "Lands").replace("[Event History]", "So far");
        for state in [parsed, unparsed] {
            let (rig, briefing) = brief(&state);
            for text in [briefing, rig.read("d/current_state.json")] {
                assert!(!text.contains("secretFleet") && !text.contains("SNAPSHOT"), "{text}");
                assert!(text.contains("Iron was poured.") && text.contains("The quay burned."), "{text}");
            }
        }
    }
}

#[test]
fn events_without_titles_are_news() {
    let dated = "Event Date: 1901-05-02\nIron was poured.\n\nEvent Date: 1901-06-09\nCorvia declared war.\nIt marched.";
    let (_, briefing) = brief(&state("events", dated));
    let news = section(&briefing, "Last round's headlines");
    assert!(news.contains("- 1901-06-09: Corvia declared war.") && news.matches("\n- ").count() == 2, "{news}");
}

#[test]
fn what_an_import_did_not_find_is_said_and_not_made_up() {
    let rig = Rig::new();
    save(&rig, "old", &state("", "").replace("Round 3 on date (July 1, 1901 AD)", "No non-consolidated rounds found"));
    let said = rig.run(&["import", "old", "d"]).ok();
    assert!(["survival starter", "no round", "no ledger", "no crisis handbook"].iter().all(|it| said.contains(it)));
    assert!(rig.read("d/constitution.md").starts_with("# Constitution of survival"));
    let briefing = rig.run(&["think", "d", "--print-briefing"]).ok();
    assert!(briefing.contains("It is 1901-07-01. The game does not say which round.") && !briefing.contains("round 1"));
}

#[test]
fn the_forks_active_campaign_is_imported() {
    let compiled = json!({ "name": "Мирный путь 2", "superGoal": "Grow rich.", "constraints": [{ "rule": "Never start a war." }] });
    for (active, session, file, goals) in [
        ("Brelland", "Brelland", "Brelland.md", "# Brelland\n\nGrow rich. Never start a war.".into()),
        ("Мирный путь 2", "mirnyy-put-2", "peace.json", compiled.to_string()),
    ] {
        let rig = Rig::new();
        rig.write("old/active-campaign.txt", active);
        rig.write("old/constitution.md", "Conquer the world.");
        rig.write("old/strategic_ledger.json", r#"{"active_operations": []}"#);
        rig.write(&format!("old/campaigns/{file}"), &goals);
        save(&rig, "old/sessions/another", "Some other game.");
        save(&rig, &format!("old/sessions/{session}"), &state("", ""));
        let operation = json!({ "operation_id": "OP_IRON", "steps": [{ "action": "Build", "status": "PENDING" }] });
        let ledger = json!({ "active_operations": [operation] }).to_string();
        rig.write(&format!("old/sessions/{session}/strategic_ledger.json"), &ledger);

        let said = rig.run(&["import", "old", "d"]).ok();
        assert!(said.contains("left out: another.") && said.contains("own constitution.md is left out"), "{said}");
        let briefing = rig.run(&["think", "d", "--print-briefing"]).ok();
        assert!(["We are Brelland", "OP_IRON", "Never start a war."].iter().all(|it| briefing.contains(it)));
        assert!(!briefing.contains("Conquer the world"));
        assert_eq!(files(&rig.path("d/imported")).len(), files(&rig.path("old")).len());
    }
}
