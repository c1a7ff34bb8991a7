//! A Pax-Automata war room becomes a campaign. The source folder is only read.

use std::{fs, path::Path};

use world::World;

use crate::{
    Campaign, Document, Error, Result, Room, files,
    room::{ADVICE, CAMPAIGN, LEDGER, OWNERSHIP, QUESTION, STATE},
};

/// Keeps every original byte for byte, since play rewrites the working files.
const ORIGINALS: &str = "imported";

impl Room {
    /// `constitution` replaces the war room's own; `read_state` gives the state as it is to be stored, and its world.
    pub fn import(
        folder: &Path,
        dir: &Path,
        campaign: &Campaign,
        constitution: Option<&str>,
        read_state: impl FnOnce(&str) -> (String, World),
    ) -> Result<Self> {
        let known =
            [Document::Constitution.file(), Document::Handbook.file(), LEDGER, STATE, OWNERSHIP, ADVICE, QUESTION];
        let is_war_room = |folder: &Path| known.iter().any(|file| folder.join(file).is_file());
        let Some(folder) = [folder.into(), folder.join("war-room")].into_iter().find(|it| is_war_room(it)) else {
            let (folder, known) = (folder.display(), known.join(", "));
            return Err(Error::Refused(format!("{folder} is not a war room: it holds none of {known}.")));
        };

        // Everything is read before anything is written, so that a broken file leaves no half-made campaign.
        let source = Self::at(&folder)?;
        let own_constitution = source.document(Document::Constitution)?;
        let handbook = source.document(Document::Handbook)?;
        let (ledger, advice, question) = (source.ledger()?, source.advice()?, source.question()?);
        let (state, world) = read_state(&source.state()?);
        let entries = fs::read_dir(&folder).and_then(Iterator::collect::<Result<Vec<_>, _>>);
        let originals = entries.map_err(Error::reading(&folder))?.into_iter().filter(|entry| {
            // A hidden file, such as `.env`, may hold a key.
            entry.path().is_file() && !entry.file_name().as_encoded_bytes().starts_with(b".")
        });

        let written = Some(own_constitution.as_str()).filter(|text| !text.trim().is_empty());
        let room = Self::furnish(dir, constitution.or(written).unwrap_or(crate::starters::CONSTITUTIONS[0].text))?;
        let kept = room.path(ORIGINALS);
        fs::create_dir(&kept).map_err(Error::writing(&kept))?;
        for original in originals {
            fs::copy(original.path(), kept.join(original.file_name())).map_err(Error::writing(&kept))?;
        }
        if !handbook.trim().is_empty() {
            room.write(Document::Handbook.file(), &handbook)?;
        }
        files::write_json(&room.path(LEDGER), &ledger)?;
        room.save_state(&state, &advice)?;
        room.save_ownership(&world)?;
        room.save_question(question.as_deref().unwrap_or_default())?;
        files::write_json(&room.path(CAMPAIGN), campaign)?;
        Ok(room)
    }
}
