//! The append-only record of a campaign: observation, proposal, attempt, result, reconciliation.

mod attempts;
mod call;
mod damage;
mod digest;
mod glance;
mod history;
mod inputs;
mod record;
mod tail;

use std::{
    collections::VecDeque,
    io::{BufRead, BufReader, Read},
    path::PathBuf,
};

pub use attempts::Attempts;
use bstr::ByteSlice;
pub use call::{Call, Exchange, Purpose, Request};
pub use damage::Damage;
pub use digest::Digest;
pub use history::{Spend, Tracked, Trail, Turn};
use inputs::Inputs;
use jiff::Timestamp;
use rayon::prelude::*;
pub use record::*;
use serde::{Serialize, de::DeserializeOwned};
use world::World;

use crate::{Error, Lease, Result, Room};

const LINES_WORTH_A_THREAD: usize = 500;
/// A turn keeps going back to its two observations and the one before them, and a large map is slow to parse.
const WORLDS_AT_HAND: usize = 3;

/// Any number of these may read a campaign while one, which has the lease, writes.
#[derive(Debug)]
pub struct Journal {
    path: PathBuf,
    inputs: Inputs,
    turns: Vec<Turn>,
    attempts: Attempts,
    damaged_lines: Vec<u32>,
    /// `new_damage` has looked, and nothing has been found to be lost since.
    checked: bool,
    /// Newest first.
    worlds: VecDeque<(Digest, World)>,
    last_id: u32,
    lines: usize,
    /// The end of the last whole record, and whether a line end follows it.
    end: u64,
    line_ended: bool,
}

impl Journal {
    pub fn open(room: &Room) -> Result<Self> {
        let (path, inputs) = (room.path("journal.jsonl"), Inputs::at(room.path("journal.inputs")));
        let mut journal = Self {
            path,
            inputs,
            turns: Vec::new(),
            attempts: Attempts::default(),
            damaged_lines: Vec::new(),
            checked: false,
            worlds: VecDeque::new(),
            last_id: 0,
            lines: 0,
            end: 0,
            line_ended: true,
        };
        journal.catch_up()?;
        Ok(journal)
    }

    /// Reads what has been written since the last look. A torn last line is not a record, and is passed over.
    /// So is a damaged line of a turn that is over. In the turn in progress it could hide what was already done.
    pub fn catch_up(&mut self) -> Result<()> {
        let mut tail = Vec::new();
        if let Some((mut file, _)) = tail::open_at(&self.path, self.end).map_err(Error::reading(&self.path))? {
            file.read_to_end(&mut tail).map_err(Error::reading(&self.path))?;
        }
        let lines: Vec<&[u8]> = tail.lines_with_terminator().collect();
        let parse = |line: &&[u8]| {
            let json = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii();
            (!json.is_empty()).then(|| Record::parse(json))
        };
        let records: Vec<_> = lines.par_iter().with_min_len(LINES_WORTH_A_THREAD).map(parse).collect();
        let mut records = records.into_iter();
        for line in &lines {
            match records.next().flatten() {
                Some(Ok(record)) => self.absorb(record),
                Some(Err(error)) if !error.is_data() && records.as_slice().is_empty() => break,
                Some(Err(_)) if records.as_slice().iter().flatten().flatten().any(|it| self.is_past_this_turn(it)) => {
                    self.damaged_lines.push(self.lines as u32 + 1);
                }
                Some(Err(_)) => {
                    let why =
                        format!("line {} is damaged, in the turn being played; mend or remove it", self.lines + 1);
                    return Err(Error::broken(&self.path, why));
                }
                None => {}
            }
            self.line_ended = line.ends_with(b"\n");
            self.lines += usize::from(self.line_ended);
            self.end += line.len() as u64;
        }
        self.forget_lost_proposals()
    }

    fn is_past_this_turn(&self, record: &Record) -> bool {
        let reached = self.turns.last().map_or(1, Turn::round_reached);
        matches!(&record.entry, Entry::Observation(seen) if seen.round > reached)
    }

    pub fn attempts(&self) -> &Attempts {
        &self.attempts
    }

    /// Oldest first. A rewound game has several turns with one round.
    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    /// Frees what was said and done in all but the `latest` turns, for a player that runs for days. Where each turn
    /// stands, our regions and what was spent remain.
    pub fn outline_older_turns(&mut self, latest: usize) {
        self.turns.iter_mut().rev().filter(|turn| !turn.undone).skip(latest).for_each(Turn::outline);
    }

    /// Hands over the turns that are over, for a reader that only follows the end.
    pub fn take_ended_turns(&mut self) -> Vec<Turn> {
        let open = self.turns.pop_if(|turn| !turn.jumped);
        std::mem::replace(&mut self.turns, Vec::from_iter(open))
    }

    /// The turn before the latest, in the game as it now stands.
    pub fn previous_turn(&self) -> Option<&Turn> {
        self.turns.iter().rev().skip(1).find(|turn| !turn.undone)
    }

    /// Empty before the first observation, and when the latest was lost.
    pub fn latest_world(&mut self) -> Result<World> {
        let stored = self.turns.last().and_then(Turn::observation).map(|seen| seen.world);
        let Some(digest) = stored else { return Ok(World::default()) };
        self.world(digest).or_else(|error| if self.holds(digest)? { Err(error) } else { Ok(World::default()) })
    }

    pub fn world(&mut self, digest: Digest) -> Result<World> {
        if let Some((_, world)) = self.worlds.iter().find(|(held, _)| *held == digest) {
            return Ok(world.clone());
        }
        self.recall(digest).map(World::with_distinct_regions).inspect(|world| self.hold(digest, world))
    }

    pub fn keep_world(&mut self, lease: &Lease, world: &World) -> Result<Digest> {
        self.keep(lease, world).inspect(|digest| self.hold(*digest, world))
    }

    fn hold(&mut self, digest: Digest, world: &World) {
        self.worlds.truncate(WORLDS_AT_HAND - 1);
        self.worlds.push_front((digest, world.clone()));
    }

    pub fn last_record(&self) -> u32 {
        self.last_id
    }

    /// The records of one turn, read again from the file.
    pub fn records(&self, turn: usize) -> Result<Vec<Record>> {
        let [start, end] = [turn, turn + 1].map(|turn| self.turns.get(turn).map_or(self.end, |turn| turn.trail.offset));
        let file = tail::open_at(&self.path, start).map_err(Error::reading(&self.path))?;
        let lines = file.into_iter().flat_map(|(file, _)| BufReader::new(file.take(end - start)).split(b'\n'));
        Ok(lines.map_while(Result::ok).filter_map(|line| Record::parse(&line).ok()).collect())
    }

    /// Returns the record's id once it is on disk.
    pub fn write(&mut self, _: &Lease, parent: Option<u32>, entry: Entry) -> Result<u32> {
        let record = Record { id: self.last_id + 1, parent, at: Timestamp::now(), entry };
        let mut line = if self.line_ended { Vec::new() } else { vec![b'\n'] };
        serde_json::to_writer(&mut line, &record).map_err(|error| Error::broken(&self.path, error))?;
        line.push(b'\n');
        tail::append(&self.path, self.end, &line).map_err(Error::writing(&self.path))?;
        self.absorb(record);
        (self.end, self.line_ended) = (self.end + line.len() as u64, true);
        Ok(self.last_id)
    }

    /// Stores a value beside the journal, for a record to name.
    pub fn keep(&mut self, _: &Lease, value: &impl Serialize) -> Result<Digest> {
        self.inputs.keep(&serde_json::to_vec(value).map_err(|error| Error::broken(&self.path, error))?)
    }

    pub fn recall<T: DeserializeOwned>(&mut self, digest: Digest) -> Result<T> {
        serde_json::from_slice(&self.inputs.recall(digest)?).map_err(|error| Error::broken(&self.path, error))
    }

    fn absorb(&mut self, record: Record) {
        self.last_id = record.id;
        self.attempts.fold(&record);
        history::fold(&mut self.turns, record, self.end);
    }
}
