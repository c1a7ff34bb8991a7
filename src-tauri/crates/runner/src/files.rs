//! The doctor's check of a campaign's files.

use war_room::{Document, Journal, Room};

use crate::{Remedy, Result, Trouble};

/// Reads every file that play reads, and every value that the journal names.
pub(crate) fn check(room: &Room) -> Result<String> {
    room.ledger()?;
    room.directives()?;
    room.document(Document::Constitution)?;
    room.document(Document::Handbook)?;
    room.state()?;
    room.advice()?;
    room.question()?;
    match Journal::open(room)?.damage()? {
        Some(damage) => Err(Trouble::new(Remedy::FixFiles, damage)),
        None => Ok("They can be read, and the history is whole.".into()),
    }
}
