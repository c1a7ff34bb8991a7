//! The end of a journal, read without the rest.

use std::{
    fs,
    io::{self, Read},
    path::Path,
};

use bstr::ByteSlice;

use super::{Journal, Record, Turn, history, tail};
use crate::{Error, Result, Room};

/// Several ordinary turns.
const FIRST_LOOK: u64 = 32 * 1024;

impl Journal {
    /// Where the latest turn stands, at a cost that does not grow with the campaign. Its totals may be incomplete.
    pub fn glance(room: &Room) -> Result<Option<Turn>> {
        let path = room.path("journal.jsonl");
        last_turn(&path).map_err(Error::reading(&path))
    }
}

fn last_turn(path: &Path) -> io::Result<Option<Turn>> {
    let (size, mut look) = (fs::metadata(path).map_or(0, |file| file.len()), FIRST_LOOK);
    loop {
        let (mut end, mut turns) = (Vec::new(), Vec::new());
        if let Some((mut file, _)) = tail::open_at(path, size.saturating_sub(look))? {
            file.read_to_end(&mut end)?;
        }
        // The first line is cut and the last may be torn. Damage is reported when the campaign is opened.
        for record in end.lines().filter_map(|line| Record::parse(line).ok()) {
            history::fold(&mut turns, record, 0);
        }
        if !turns.is_empty() || look >= size {
            return Ok(turns.pop());
        }
        look *= 4;
    }
}
