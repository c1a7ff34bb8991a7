//! Reading and writing the ledger. It grows with the campaign, so it is parsed only when its bytes have changed.

use std::{
    path::Path,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use super::Ledger;
use crate::{Digest, Error, Journal, Result, Room, files, room::LEDGER};

#[derive(Debug, Clone, Default)]
pub(crate) struct LastRead(Arc<Mutex<Option<Known>>>);

#[derive(Debug, Clone)]
struct Known {
    bytes: Digest,
    ledger: Arc<Ledger>,
    /// Regent wrote these bytes, so writing the same ledger again would change nothing.
    written: bool,
}

impl LastRead {
    fn slot(&self) -> MutexGuard<'_, Option<Known>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn parse(path: &Path, bytes: &[u8]) -> Result<Ledger> {
    let current = files::parse_json::<Ledger>(path, bytes);
    if current.as_ref().is_ok_and(|ledger| ledger.ledger_format != 0) {
        return current;
    }
    let mut value = files::parse_json(path, bytes)?;
    super::upgrade(&mut value);
    // The file's own error names a line, which that of the upgraded value cannot.
    serde_json::from_value(value).map_err(|error| match current {
        Err(placed) if placed.to_string().contains(&error.to_string()) => placed,
        _ => Error::broken(path, error),
    })
}

impl Journal {
    /// A stored ledger of any format, or an empty one where none is held.
    pub fn ledger(&mut self, digest: Option<Digest>) -> Result<Ledger> {
        let Some(mut stored) = self.recall_if_held(digest)? else { return Ok(Ledger::default()) };
        super::upgrade(&mut stored);
        serde_json::from_value(stored).map_err(|error| Error::broken(Path::new("journal.inputs"), error))
    }
}

impl Room {
    pub fn ledger(&self) -> Result<Arc<Ledger>> {
        Ok(self.known_ledger()?.map(|known| known.ledger).unwrap_or_default())
    }

    /// Returns the ledger as it was saved, and what `edit` returned.
    pub fn edit_ledger<T>(&self, edit: impl FnOnce(&mut Ledger) -> T) -> Result<(Arc<Ledger>, T)> {
        let _editing = self.lock_for_edit()?;
        let known = self.known_ledger()?;
        let mut ledger = known.as_ref().map(|known| Ledger::clone(&known.ledger)).unwrap_or_default();
        let returned = edit(&mut ledger);
        if let Some(unchanged) = known.filter(|known| known.written && *known.ledger == ledger) {
            return Ok((unchanged.ledger, returned));
        }
        let (path, ledger) = (self.path(LEDGER), Arc::new(ledger));
        let bytes = files::to_json(&path, &ledger)?;
        files::write_atomically(&path, &bytes)?;
        *self.last_ledger.slot() = Some(Known { bytes: Digest::of(&bytes), ledger: ledger.clone(), written: true });
        Ok((ledger, returned))
    }

    fn known_ledger(&self) -> Result<Option<Known>> {
        let path = self.path(LEDGER);
        let Some(file) = files::read_bytes(&path)? else { return Ok(None) };
        let (bytes, mut last) = (Digest::of(&file), self.last_ledger.slot());
        if last.as_ref().is_none_or(|last| last.bytes != bytes) {
            let mut ledger = parse(&path, &file)?;
            ledger.identify_steps().map_err(|why| Error::broken(&path, why))?;
            *last = Some(Known { bytes, ledger: Arc::new(ledger), written: false });
        }
        Ok(last.clone())
    }
}
