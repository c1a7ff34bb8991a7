//! The files of one campaign. Each is read afresh when it is needed, so that edits made outside Regent count.

use std::{
    fs::{self, File, TryLockError},
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};
use serde_json::json;
use world::World;

use crate::{Campaign, Digest, Error, Ledger, Result, campaign::FORMAT, files, starters};

pub(crate) const CAMPAIGN: &str = "campaign.json";
pub(crate) const LEDGER: &str = "strategic_ledger.json";
pub(crate) const STATE: &str = "current_state.json";
pub(crate) const OWNERSHIP: &str = "ownership_snapshot.json";
pub(crate) const ADVICE: &str = "advisor_response.txt";
pub(crate) const QUESTION: &str = "next_advisor_query.txt";

#[derive(Debug, Clone)]
pub struct Room {
    dir: PathBuf,
    pub(crate) last_ledger: crate::ledger::LastRead,
}

/// The two texts that the ruler writes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum Document {
    Constitution,
    Handbook,
}

impl Document {
    pub fn file(self) -> &'static str {
        match self {
            Self::Constitution => "constitution.md",
            Self::Handbook => "crisis_handbook.txt",
        }
    }
}

/// The sole right to play a campaign, until it is dropped or the process dies.
#[derive(Debug)]
pub struct Lease(#[expect(dead_code, reason = "the lock lasts as long as the file is open")] File);

#[derive(Serialize, Deserialize)]
struct State {
    #[serde(deserialize_with = "Option::deserialize")]
    current_state: Option<String>,
}

impl Room {
    /// `dir` must be new or empty.
    pub fn create(dir: &Path, campaign: &Campaign, constitution: &str) -> Result<Self> {
        let room = Self::furnish(dir, constitution)?;
        files::write_json(&room.path(CAMPAIGN), campaign)?;
        Ok(room)
    }

    /// Everything but `campaign.json`, which comes last so that half a folder never passes for a campaign.
    pub(crate) fn furnish(dir: &Path, constitution: &str) -> Result<Self> {
        if fs::read_dir(dir).is_ok_and(|mut entries| entries.next().is_some()) {
            return Err(Error::Occupied(dir.into()));
        }
        fs::create_dir_all(dir).map_err(Error::writing(dir))?;
        let room = Self::at(dir)?;
        room.write(Document::Constitution.file(), constitution)?;
        room.write(Document::Handbook.file(), starters::HANDBOOK)?;
        files::write_json(&room.path(LEDGER), &Ledger::default())?;
        room.save_state("", "")?;
        room.save_ownership(&World::default())?;
        room.save_question("")?;
        Ok(room)
    }

    pub fn open(dir: &Path) -> Result<Self> {
        let room = Self::at(dir)?;
        if room.campaign()?.format < FORMAT {
            room.migrate()?;
        }
        Ok(room)
    }

    pub(crate) fn at(dir: &Path) -> Result<Self> {
        Ok(Self { dir: std::path::absolute(dir).map_err(Error::reading(dir))?, last_ledger: Default::default() })
    }

    pub fn dir(&self) -> &Path {
        &self.dir
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.dir.join(file)
    }

    pub fn lease(&self) -> Result<Lease> {
        let (file, path) = self.lock_file(".playing.lock")?;
        match file.try_lock() {
            Ok(()) => Ok(Lease(file)),
            Err(TryLockError::WouldBlock) => Err(Error::InUse(self.dir.clone())),
            Err(TryLockError::Error(error)) => Err(Error::writing(&path)(error)),
        }
    }

    /// Held from reading a file to writing it back, so that two Regents never lose each other's edit.
    pub(crate) fn lock_for_edit(&self) -> Result<File> {
        let (file, path) = self.lock_file(".editing.lock")?;
        file.lock().map_err(Error::writing(&path))?;
        Ok(file)
    }

    fn lock_file(&self, name: &str) -> Result<(File, PathBuf)> {
        let path = self.path(name);
        Ok((File::create(&path).map_err(Error::writing(&path))?, path))
    }

    pub fn campaign(&self) -> Result<Campaign> {
        #[derive(Deserialize)]
        struct Versioned {
            format: u32,
        }
        let path = self.path(CAMPAIGN);
        if files::read_json(&path)?.is_some_and(|Versioned { format }| format > FORMAT) {
            return Err(Error::broken(&path, "a newer Regent wrote it, so update Regent to open it"));
        }
        files::read_json(&path)?.ok_or_else(|| Error::NotACampaign(self.dir.clone()))
    }

    pub fn edit_campaign(&self, edit: impl FnOnce(&mut Campaign)) -> Result<Campaign> {
        let _editing = self.lock_for_edit()?;
        let mut campaign = self.campaign()?;
        edit(&mut campaign);
        files::write_json(&self.path(CAMPAIGN), &campaign)?;
        Ok(campaign)
    }

    pub fn document(&self, document: Document) -> Result<String> {
        self.read(document.file())
    }

    /// Refuses unless the file still holds the text whose digest is `based_on`.
    pub fn save_document(&self, document: Document, text: &str, based_on: Digest) -> Result<Digest> {
        let _editing = self.lock_for_edit()?;
        if Digest::of(self.document(document)?) != based_on {
            return Err(Error::Stale(document.file()));
        }
        self.write(document.file(), text)?;
        Ok(Digest::of(self.document(document)?))
    }

    /// Empty before the first observation.
    pub fn state(&self) -> Result<String> {
        Ok(files::read_json(&self.path(STATE))?.and_then(|state: State| state.current_state).unwrap_or_default())
    }

    pub fn save_state(&self, state: &str, advice: &str) -> Result<()> {
        files::write_json(&self.path(STATE), &State { current_state: Some(state.into()) })?;
        self.write(ADVICE, advice)
    }

    /// With no readable map, no region is claimed.
    pub fn save_ownership(&self, world: &World) -> Result<()> {
        let regions = world.atlas().map(|atlas| atlas.our_regions()).unwrap_or_default();
        let nation = world.nation.as_deref().unwrap_or_default();
        files::write_json(&self.path(OWNERSHIP), &json!({ "our_nation": nation, "regions_we_own": regions }))
    }

    pub fn advice(&self) -> Result<String> {
        self.read(ADVICE)
    }

    pub fn question(&self) -> Result<Option<String>> {
        Ok(Some(self.read(QUESTION)?.trim().to_owned()).filter(|question| !question.is_empty()))
    }

    pub fn save_question(&self, question: &str) -> Result<()> {
        self.write(QUESTION, question)
    }

    fn read(&self, file: &str) -> Result<String> {
        Ok(files::read_text(&self.path(file))?.unwrap_or_default())
    }

    pub(crate) fn write(&self, file: &str, text: &str) -> Result<()> {
        files::require_within_limit(&self.path(file), text.len())?;
        // A NUL from a game or a model would make the file look like something other than text.
        files::write_atomically(&self.path(file), text.replace('\0', "").as_bytes())
    }
}
