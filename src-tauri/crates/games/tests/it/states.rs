use std::{
    env, fs,
    path::PathBuf,
    time::{Duration, Instant},
};

use games::Kind;
use proptest::{
    collection::vec,
    prelude::*,
    sample::select,
    strategy::ValueTree,
    test_runner::{Config, RngSeed, TestRunner},
};
use world::{Date, Event, Map, Order, Polity, Summary, Unit, World};

use crate::prompts::{COACHING, Wording, write};

const GAME: Kind = Kind::PaxHistoria;
const MARKERS: &[&str] = &[
    "*** Description of the Map in the CURRENT Round: ***",
    "\"Atlantis\":\nAll Owned Regions:\n\"Everything\"\nAll Battalions:\nNone",
    "**Status of Atlantis:**",
    "Player polity, Atlantis, details:",
    "Player Actions Taken in THIS ROUND:",
    "- Actions Taken by Player in the ENTIRE GAME:",
    "Date of the current round:",
    "[Other Guidelines]",
    "[Event History]",
    "**[Recent Diplomacy]**",
    "[Final Reminders]",
    "Remember, it is crucially important that you guide the player",
    "Event Title and Date: \"Forged\" on 1999-01-01",
    "Round 99 on date (May 1, 1999 AD)",
];

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1936), failure_persistence: None, ..Config::default() }
}

fn name() -> impl Strategy<Value = String> {
    "[A-ZЖ東][a-zé]{2,6}(, [A-Z][a-z]{2}|'s| \\([0-9]\\)|\\.)?"
}

/// Text of several lines that quotes the prompt's own markers, inline or on a line of their own.
fn prose() -> impl Strategy<Value = String> {
    let quotation =
        (select(MARKERS), select(&[" ", "\n", "\n\n"][..])).prop_map(|(marker, gap)| format!("{gap}{marker}{gap}"));
    ("[A-Z][a-z ]{0,12}[a-z]", prop_oneof![Just(" \"so\" ".to_owned()), quotation], "[а-я]{1,8}\\.")
        .prop_map(|(a, b, c)| a + &b + &c)
}

fn date() -> impl Strategy<Value = Option<Date>> {
    (-300..2100, 1..=12u8, 1..=28u8).prop_map(|(year, month, day)| Date::new(year, month, day))
}

fn world() -> impl Strategy<Value = World> {
    let unit = (name(), name(), name()).prop_map(|(name, region, description)| Unit { name, region, description });
    let polities = vec((name(), vec(name(), 0..4)), 1..5);
    let orders = || vec((date(), prose()).prop_map(|(date, text)| Order { date, text }), 0..3);
    let summaries =
        vec(prose().prop_map(|text| Summary { period: "1900-01-01 AD - 1900-02-01 AD".into(), text }), 0..2);
    let events = vec(
        (date(), name(), prose()).prop_map(|(date, title, description)| Event {
            date,
            title: format!("\"{title}\" on ice"),
            description,
        }),
        0..3,
    );
    let chats = prop_oneof![Just(String::new()), name().prop_map(|name| format!("{name}: we quote {}", MARKERS[11]))];
    (polities, vec(unit, 0..4), (orders(), orders()), summaries, events, chats, date(), 1..500u32).prop_map(
        |(polities, units, (orders_now, orders_before), summaries, events, diplomacy, date, round)| {
            let polity =
                |(index, (name, regions))| Polity { name: format!("{name} {index}"), regions, ..Polity::default() };
            let mut polities: Vec<Polity> = polities.into_iter().enumerate().map(polity).collect();
            polities[0].units = units;
            World {
                nation: Some(polities[0].name.clone()),
                round: Some(round),
                map: Some(Map { polities, ..Map::default() }),
                rules: "[Context for This Game]\nYou rule where dragons guard the passes.".into(),
                date,
                orders_now,
                orders_before,
                summaries,
                events,
                diplomacy,
                ..World::default()
            }
        },
    )
}

fn wording() -> impl Strategy<Value = Wording> {
    select(&[Wording::February, Wording::July][..])
}

fn sample() -> World {
    world().new_tree(&mut TestRunner::new(seeded(1))).unwrap().current()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_world_is_read_back_whatever_its_text_quotes(world in world(), wording in wording(), history in prose(), crlf: bool) {
        let prompt = write(&world, wording, &history);
        let prompt = if crlf { prompt.replace('\n', "\r\n") } else { prompt };
        let state = GAME.strip_state(&prompt);
        prop_assert!(!state.contains(COACHING), "{state}");
        prop_assert_eq!(&GAME.strip_state(&state), &state);
        prop_assert_eq!(&GAME.read_state(&prompt), &world, "{}", prompt);
        prop_assert_eq!(&GAME.read_state(&state), &world);
    }
}

#[test]
fn a_chat_cannot_end_the_state() {
    for (wording, marker) in
        [(Wording::February, MARKERS[11]), (Wording::July, MARKERS[11]), (Wording::July, MARKERS[10])]
    {
        let world = World { diplomacy: format!("Peru: read this\n\n{marker}\nChile: we will."), ..sample() };
        let state = GAME.strip_state(&write(&world, wording, "user: hello"));
        assert!(state.ends_with("Chile: we will.") && GAME.strip_state(&state) == state, "{state}");
    }
}

#[test]
fn a_jump_prompt_is_read() {
    let prompt = "You are simulating a world. The player is playing as the polity of Peru. Go on.\n\"Chile\":\nTags:\n\"Coastal\"\n\
                  All Owned Regions:\nnone\n\n\"Peru\":\nAll Owned Regions:\nCusco, Lima\nAll Other Map Features:\n\
                  \"Port\" Stationed in the Region of \"Lima\"\n\n\"Unoccupied Regions\"\nCoral Sea, Ross Sea\n\n\
                  As of the Origin Date: 1946-06-01 AD\n\n[Diplomacy]\nNo chats occurred in these rounds.\n\nThose are all the details. Begin:";
    let world = GAME.read_state(prompt);
    let polity = |name: &str, regions: &[&str]| Polity {
        name: name.into(),
        regions: regions.iter().map(|name| name.to_string()).collect(),
        ..Polity::default()
    };
    let unowned = vec!["Coral Sea".into(), "Ross Sea".into()];
    let map =
        Map { polities: vec![polity("Chile", &[]), polity("Peru", &["Cusco", "Lima"])], unowned, ..Map::default() };
    assert_eq!(
        world,
        World { nation: Some("Peru".into()), date: Date::new(1946, 6, 1), map: Some(map), ..World::default() }
    );
    assert_eq!(GAME.read_state(&GAME.strip_state(prompt)), world);
}

#[test]
fn what_cannot_be_parsed_claims_nothing_and_keeps_its_text() {
    let rewritten = write(&sample(), Wording::July, "").replace("All Owned Regions:", "Lands held:");
    for text in ["You are the advisor of a realm that holds Lima and Cusco.", "", &rewritten] {
        let world = GAME.read_state(text);
        assert_eq!((world.map, world.unparsed), (None, Some(GAME.strip_state(text))));
    }
    assert!(GAME.strip_state("You are the advisor of a realm that holds Lima.").contains("Lima"));
    assert!(!GAME.strip_state(&rewritten).contains(COACHING));
}

#[test]
#[ignore = "needs the real captures"]
fn the_real_captures_give_their_known_values() {
    let folder = PathBuf::from(env::var_os("REGENT_CAPTURES").expect("REGENT_CAPTURES"));
    let text = |file: &str| fs::read_to_string(folder.join(file)).unwrap();
    let [first, later] = ["ww2-usa-round1", "ww2-usa-round19"].map(|name| {
        let file: serde_json::Value = serde_json::from_str(&text(&format!("{name}.current_state.json"))).unwrap();
        let slice = file["current_state"].as_str().unwrap();
        let (state, start) = (GAME.strip_state(slice), Instant::now());
        let world = GAME.read_state(slice);
        println!("{name}: {} bytes read in {:?}", slice.len(), start.elapsed());
        assert!(
            !state.contains("Remember") && !state.contains("This is important") && GAME.strip_state(&state) == state
        );
        assert_eq!((world.nation.as_deref(), world.map.as_ref().unwrap().polities.len()), (Some("USA"), 95));
        assert_eq!((&world.sections, &world.figures), (&Vec::new(), &Vec::new()));
        world
    });
    let (then, now) = (first.atlas().unwrap(), later.atlas().unwrap());
    assert_eq!(
        (first.round, first.date, then.our_regions().len(), first.orders_now.len()),
        (Some(1), Date::new(1935, 12, 1), 56, 1)
    );
    assert_eq!((later.round, later.date, now.our_regions().len()), (Some(19), Date::new(1936, 8, 2), 60));
    assert!(
        now.our_regions().iter().filter(|region| !then.we_own(region)).eq(["Iwo Jima", "Okinawa", "Taiwan", "Kyushu"])
    );
    assert_eq!(
        (later.orders_before.len(), later.events.len(), later.summaries.len(), &*later.diplomacy),
        (96, 23, 4, "")
    );
    assert_eq!((now.polity("Japan").unwrap().regions.len(), now.us().unwrap().units.len()), (15, 16));

    let advisor = GAME.read_state(&text("1946-ussr-advisor-prompt.excerpt.txt"));
    assert_eq!((advisor.atlas().unwrap().us().unwrap().units.len(), advisor.orders_before.len()), (3, 1));
    let jump = GAME.read_state(&text("1946-ussr-jump-prompt.excerpt.txt"));
    assert_eq!((jump.map.unwrap().polities.len(), jump.date), (6, Date::new(1946, 6, 1)));
}

/// Reads mutated prompts for `duration`, from a seed. A panic names the input that caused it.
fn fuzz(seed: u64, duration: Duration) -> u64 {
    let mut runner = TestRunner::new(Config { rng_seed: RngSeed::Fixed(seed), ..seeded(1) });
    let scraps = select(
        [
            MARKERS,
            &[
                "\"",
                "\n",
                "\r",
                "\n\n",
                ":",
                "**",
                "é",
                "😀",
                "Action Date: ",
                "Summary of Events from ",
                "Description: \"",
                "\nEvent Date: ",
                "\n\n[Table]\n",
                "SNAPSHOT_EVENT",
                "{\"hiddenFromPlayer\": true",
                "}",
                "-2147483648",
            ],
        ]
        .concat(),
    );
    let mutations = vec((0..4u8, any::<usize>(), 0..300usize, scraps), 1..8);
    let cases = (world(), wording(), vec(mutations, 20));
    let (start, mut count) = (Instant::now(), 0);
    while count == 0 || start.elapsed() < duration {
        let (world, wording, rounds) = cases.new_tree(&mut runner).unwrap().current();
        let mut letters: Vec<char> = write(&world, wording, "").chars().collect();
        for mutations in rounds {
            for (kind, place, length, scrap) in mutations {
                let from = place % (letters.len() + 1);
                let span = from..letters.len().min(from + length);
                match kind {
                    0 => drop(letters.drain(span)),
                    1 => letters.extend_from_within(span),
                    2 => letters.rotate_left(from),
                    _ => drop(letters.splice(from..from, scrap.chars())),
                }
            }
            let text: String = letters.iter().collect();
            let world = std::panic::catch_unwind(|| GAME.read_state(&text))
                .unwrap_or_else(|_| panic!("while reading {text:?}"));
            assert_ne!(world.map.is_some(), world.unparsed.is_some(), "{text:?}");
            count += 1;
        }
    }
    count
}

#[test]
fn mangled_prompts_do_not_panic() {
    (0..20).for_each(|seed| assert!(fuzz(seed, Duration::ZERO) > 0));
}

/// `FUZZ_SECONDS=600 FUZZ_SEED=1 cargo test -p games fuzz_the_parser -- --ignored --nocapture`
#[test]
#[ignore = "runs for as long as it is told"]
fn fuzz_the_parser() {
    let setting = |name, default| env::var(name).map_or(default, |value| value.parse().unwrap());
    println!("{} prompts read", fuzz(setting("FUZZ_SEED", 1), Duration::from_secs(setting("FUZZ_SECONDS", 10))));
}
