//! A made-up campaign that is large in every way but length: 4,000 regions, 500 operations and 6,000 messages.

use std::path::Path;

use runner::{
    Constitution, Founding,
    war_room::{
        GameChoice, GameKind, Journal, Ledger, Plan, PlannedMessage,
        journal::{Act, Approval, Deliberation, Entry, Observation, Outcome, Reconciliation, Standing, Tab, Verdict},
    },
    world::{Changes, ChatMessage, Map, Neighbours, Polity, Unit, World},
};
use serde_json::json;

pub const REGIONS: usize = 4_000;
const OURS: usize = 1_000;
const ROUNDS: u32 = 100;
const LETTERS_A_ROUND: usize = 30;

fn region(number: usize) -> String {
    format!("Province {}", number % REGIONS)
}

/// We hold a quarter of the map, and 300 others share the rest. Every other region has an army.
fn map() -> Map {
    let polity = |name: String, numbers: std::ops::Range<usize>| {
        let army = |number| Unit { name: format!("Army {number}"), region: region(number), ..Unit::default() };
        let units = numbers.clone().step_by(2).map(army).collect();
        Polity { name, regions: numbers.map(region).collect(), units, ..Polity::default() }
    };
    let rivals = (OURS..REGIONS).step_by(10).map(|first| polity(format!("Realm {}", first / 10), first..first + 10));
    let around = |number| [1, 63, 64, REGIONS - 1, REGIONS - 63, REGIONS - 64].map(|step| region(number + step));
    Map {
        polities: [polity("France".into(), 0..OURS)].into_iter().chain(rivals).collect(),
        neighbours: Neighbours::new((0..REGIONS).map(|number| (region(number), around(number).into())).collect()),
        ..Map::default()
    }
}

/// The last ten operations are open.
fn ledger() -> Ledger {
    let operation = |number: usize| {
        let (round, open) = (number / 5 + 1, number >= 490);
        let step = |phase: usize| {
            let target = region(OURS + number * 4 + phase);
            json!({
                "step_id": format!("s{phase}"), "phase": phase, "action": format!("Take {target}"),
                "test": { "kind": "own_regions", "regions": [target] }, "added_round": round, "due_round": round + 4,
                "status": if open { "PENDING" } else { "FAILED" }, "ended_round": (!open).then_some(round),
            })
        };
        let abandoned = (!open).then(|| json!({ "cause": "brain", "round": round, "reason": "It failed." }));
        json!({ "operation_id": format!("OP_{number}"), "goal": format!("Front {number}"), "abandoned": abandoned, "steps": ([1, 2, 3, 4].map(step)) })
    };
    serde_json::from_value(json!({ "active_operations": (0..500).map(operation).collect::<Vec<_>>() })).unwrap()
}

pub fn found(dir: &Path) {
    let game = GameChoice { kind: GameKind::PaxHistoria, id: Some("empire".into()), ..GameChoice::default() };
    let constitution = Some(Constitution::Text("Conquer Realm 250, and ally with Realm 101.".into()));
    let room = Founding { game, constitution, ..Founding::default() }.create(dir).unwrap();
    let (lease, mut journal) = (room.lease().unwrap(), Journal::open(&room).unwrap());
    let ledger = journal.keep(&lease, &room.edit_ledger(|old| *old = ledger()).unwrap().0).unwrap();
    let (nothing, nation) = (journal.keep(&lease, &json!({})).unwrap(), Some("France".to_owned()));
    let world = World { nation: nation.clone(), round: Some(ROUNDS), map: Some(map()), ..World::default() };
    let world = journal.keep(&lease, &world).unwrap();
    let mut write = |parent, entry| journal.write(&lease, parent, entry).ok();
    let accepted = Outcome { verdict: Verdict::Accepted, ..Outcome::default() };

    for round in 1..=ROUNDS {
        let standings = vec![Standing { polity: "France".into(), regions: OURS as u32 }];
        let (game_id, nation, tab) = ("empire".into(), nation.clone(), Tab::default());
        write(
            None,
            Entry::Observation(Observation {
                game_id,
                round,
                date: None,
                nation,
                world,
                consulted: None,
                standings,
                tab,
            }),
        );
        let (changes, settled, fates) = (Changes::default(), Vec::new(), Vec::new());
        write(
            None,
            Entry::Reconciliation(Reconciliation {
                changes,
                settled,
                fates,
                figures: Vec::new(),
                open: ledger,
                ledger,
            }),
        );
        let deliberation = Deliberation {
            briefing_version: 1,
            dossier: nothing,
            constitution: nothing,
            basis: None,
            calls: Vec::new(),
            proposal: Some(nothing),
            summary: Some("We write many letters.".into()),
            amended_ledger: None,
        };
        write(None, Entry::Proposal(deliberation));
        let words = |number| format!("Letter {number} of round {round}. {}", "Let **us** be friends. ".repeat(15));
        let letter = |number| PlannedMessage {
            to: vec![format!("Realm {}", 101 + number % 2)],
            text: words(number),
            operation_id: None,
        };
        let messages: Vec<_> = (0..LETTERS_A_ROUND).map(letter).collect();
        let plan = Plan { orders: Vec::new(), messages: messages.clone() };
        write(None, Entry::Approval(Approval { plan, ledger, by_ruler: false, dropped: Vec::new(), held: Vec::new() }));
        for PlannedMessage { to, text, .. } in messages {
            let reply = ChatMessage { round: Some(round), speaker: to[0].clone(), text: format!("We agree. {text}") };
            let attempt = write(None, Entry::Attempt { act: Act::Message { to, text } });
            write(attempt, Entry::Result(Outcome { replies: vec![reply], ..accepted.clone() }));
        }
        let attempt = write(None, Entry::Attempt { act: Act::Jump { length: "1 week".into() } });
        write(attempt, Entry::Result(accepted.clone()));
    }
}
