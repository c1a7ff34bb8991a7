//! `outlines.json`: the shape of each region, by its id. It is written once, since a game's map never changes shape.

use world::Outlines;

use crate::{Error, Result, Room, files};

const OUTLINES: &str = "outlines.json";

impl Room {
    /// Empty when the game has given none.
    pub fn outlines(&self) -> Result<Outlines> {
        Ok(files::read_json(&self.path(OUTLINES))?.unwrap_or_default())
    }

    /// Does nothing if the campaign has its outlines, or these are none.
    pub fn keep_outlines(&self, outlines: &Outlines) -> Result<()> {
        let path = self.path(OUTLINES);
        if outlines.is_empty() || path.exists() {
            return Ok(());
        }
        files::write_atomically(&path, &serde_json::to_vec(outlines).map_err(|error| Error::broken(&path, error))?)
    }
}
