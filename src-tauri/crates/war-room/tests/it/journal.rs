use std::fs;

use war_room::{
    Digest, Error, Journal, Room,
    journal::{Entry, Observation, Spend, Tab, Turn},
};

use crate::room;

fn observation(round: u32, world: Digest) -> Entry {
    let (game_id, nation, standings) = ("g".into(), Some("Éire".into()), Vec::new());
    Entry::Observation(Observation {
        game_id,
        round,
        date: None,
        nation,
        world,
        consulted: None,
        standings,
        tab: Tab::default(),
    })
}

fn record(room: &Room, rounds: impl IntoIterator<Item = u32>) {
    let (lease, mut journal) = (room.lease().unwrap(), Journal::open(room).unwrap());
    for round in rounds {
        let world = journal.keep(&lease, &format!("the world of round {round}")).unwrap();
        journal.write(&lease, None, observation(round, world)).unwrap();
    }
}

fn worlds(room: &Room) -> Vec<String> {
    let mut journal = Journal::open(room).unwrap();
    let stored: Vec<_> = journal.turns().iter().map(|turn| turn.observation().unwrap().world).collect();
    stored.into_iter().map(|digest| journal.recall(digest).unwrap()).collect()
}

#[test]
fn a_write_torn_at_any_byte_loses_nothing_before_it() {
    let (_dir, room) = room();
    let read = || ["journal.jsonl", "journal.inputs"].map(|file| fs::read(room.path(file)).unwrap());
    record(&room, [1]);
    let [lines, inputs] = read();
    record(&room, [2]);
    let [more_lines, more_inputs] = read();

    let torn_inputs = (inputs.len()..more_inputs.len()).map(|cut| (lines.len(), cut));
    for (line_cut, input_cut) in torn_inputs.chain((lines.len()..more_lines.len()).map(|cut| (cut, more_inputs.len())))
    {
        fs::write(room.path("journal.jsonl"), &more_lines[..line_cut]).unwrap();
        fs::write(room.path("journal.inputs"), &more_inputs[..input_cut]).unwrap();
        record(&room, [3]);
        // A record that lacks only its line end is whole.
        let rounds: &[u32] = if line_cut + 1 == more_lines.len() { &[1, 2, 3] } else { &[1, 3] };
        assert_eq!(worlds(&room), rounds.iter().map(|round| format!("the world of round {round}")).collect::<Vec<_>>());
    }
}

#[test]
fn damage_in_the_middle_is_named_and_left_alone() {
    let (_dir, room) = room();
    record(&room, 1..=3);
    let journal = fs::read_to_string(room.path("journal.jsonl")).unwrap();
    fs::write(room.path("journal.jsonl"), format!("\u{feff}{}\r\n", journal.replace('\n', "\r\n"))).unwrap();
    assert_eq!(worlds(&room).len(), 3);
    fs::write(room.path("journal.jsonl"), journal.replace(r#""round":2"#, "oops")).unwrap();
    record(&room, [4]);
    assert_eq!(worlds(&room), [1, 3, 4].map(|round| format!("the world of round {round}")));
    assert!(Journal::open(&room).unwrap().damage().unwrap().unwrap().to_string().contains("damaged in line 2"));

    // In the turn being played, the line could have been an attempt.
    let last = journal.lines().last().unwrap();
    fs::write(room.path("journal.jsonl"), format!("{journal}oops\n{last}\n")).unwrap();
    assert!(Journal::open(&room).unwrap_err().to_string().contains("line 4 is damaged"));

    let unreadable = last.replace('}', "|");
    fs::write(room.path("journal.jsonl"), format!("{journal}{unreadable}")).unwrap();
    record(&room, [4]);
    assert_eq!(fs::read_to_string(room.path("journal.jsonl.torn")).unwrap().trim_end(), unreadable);
}

#[test]
fn a_flipped_bit_anywhere_erases_nothing_and_costs_one_value_at_most() {
    let (_dir, room) = room();
    let path = room.path("journal.inputs");
    record(&room, [1]);
    let first = fs::read(&path).unwrap().len();
    record(&room, [2, 3]);
    let (whole, lease) = (fs::read(&path).unwrap(), room.lease().unwrap());
    for at in 0..first {
        let mut flipped = whole.clone();
        flipped[at] ^= 1 << (at % 8);
        fs::write(&path, &flipped).unwrap();
        let mut journal = Journal::open(&room).unwrap();
        let lost = journal.damage().unwrap().map(|damage| damage.rounds);
        let in_a_length = (16..20).contains(&at);
        assert!(lost.is_none() || lost == Some(vec![1]) && !in_a_length, "byte {at}: {lost:?}");

        // A new value must not lean on a damaged chunk.
        journal.keep(&lease, &"the world of round 1").unwrap();
        assert!(fs::read(&path).unwrap().starts_with(&flipped));
        assert_eq!(worlds(&room), [1, 2, 3].map(|round| format!("the world of round {round}")));
    }
}

#[test]
fn inputs_that_vanish_in_use_are_named_by_round_and_stored_afresh() {
    let (_dir, room) = room();
    record(&room, [1, 2, 3, 5]);
    let (lease, mut journal) = (room.lease().unwrap(), Journal::open(&room).unwrap());
    assert_eq!(journal.damage().unwrap(), None);
    fs::remove_file(room.path("journal.inputs")).unwrap();
    assert!(journal.damage().unwrap().unwrap().to_string().contains("rounds 1 to 3, 5 cannot"));
    assert_eq!(journal.latest_world().unwrap().round, None);
    journal.keep(&lease, &"the world of round 5").unwrap();
    assert_eq!(journal.damage().unwrap().unwrap().rounds, [1, 2, 3]);
}

#[test]
fn a_growing_history_is_stored_once() {
    let (_dir, room) = room();
    let (lease, mut journal) = (room.lease().unwrap(), Journal::open(&room).unwrap());
    let mut history: Vec<String> = (0..20_000_u32).map(|number| Digest::of(number.to_le_bytes()).to_string()).collect();
    journal.keep(&lease, &history).unwrap();
    let size = || fs::metadata(room.path("journal.inputs")).unwrap().len();
    let before = size();
    history.insert(10_000, "something new".into());
    let digest = journal.keep(&lease, &history).unwrap();
    assert!(size() - before < before / 20);
    assert_eq!(journal.recall::<Vec<String>>(digest).unwrap(), history);
}

#[test]
fn a_rewind_undoes_turns_and_one_writer_has_the_lease() {
    let (_dir, room) = room();
    let undone = || Journal::open(&room).unwrap().turns().iter().map(|turn| turn.undone).collect::<Vec<_>>();
    record(&room, [1, 2, 3, 2]);
    assert_eq!(undone(), [false, true, true, false]);
    // The game comes forward again by itself, so round 2 stands as it was first played.
    record(&room, [3]);
    assert_eq!(undone(), [false, false, true, true, false]);
    let _lease = room.lease().unwrap();
    assert!(matches!(room.lease(), Err(Error::InUse(_))));
}

#[test]
fn an_outlined_turn_still_counts_towards_the_limits() {
    let (_dir, room) = room();
    let (lease, mut journal) = (room.lease().unwrap(), Journal::open(&room).unwrap());
    let digest = Digest::of("");
    let call = serde_json::json!({
        "usage": war_room::Usage { dollars: Some(0.5), ..Default::default() },
        "room": 1, "briefing": digest, "problems": [], "corrections": [], "milliseconds": 1,
    });
    let proposal = serde_json::json!({
        "kind": "proposal", "briefing_version": 1, "dossier": digest, "constitution": digest, "calls": [call],
        "proposal": digest, "summary": "We wait.",
    });
    for round in 1..=3 {
        journal.write(&lease, None, observation(round, digest)).unwrap();
        journal.write(&lease, None, serde_json::from_value(proposal.clone()).unwrap()).unwrap();
    }
    journal.outline_older_turns(2);
    assert_eq!(journal.turns().iter().map(|turn| turn.summary.is_some()).collect::<Vec<_>>(), [false, true, true]);
    assert_eq!(Spend::of_calls(journal.turns().iter().flat_map(Turn::calls)).dollars, 1.5);
}
