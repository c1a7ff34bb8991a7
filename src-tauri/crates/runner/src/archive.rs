//! Campaigns as a whole: exported to a zip, imported from one, and moved to the trash.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::Path,
};

use atomic_write_file::AtomicWriteFile;
use war_room::Room;
use zip::{ZipArchive, ZipWriter, result::ZipResult, write::SimpleFileOptions};

use crate::{Home, Remedy, Result, Trouble};

const MOST_GIGABYTES: u128 = 4;

/// Writes a zip that appears whole or not at all.
pub(crate) fn write_zip(to: &Path, fill: impl FnOnce(&mut ZipWriter<AtomicWriteFile>) -> ZipResult<()>) -> Result<()> {
    let write = || {
        let mut zip = ZipWriter::new(AtomicWriteFile::open(to)?);
        fill(&mut zip)?;
        ZipResult::Ok(zip.finish()?.commit()?)
    };
    write().map_err(|error| Trouble::new(Remedy::FixFiles, format!("Could not write {}: {error}.", to.display())))
}

pub(crate) fn add_text(zip: &mut ZipWriter<AtomicWriteFile>, name: &str, text: &str) -> ZipResult<()> {
    zip.start_file(name, SimpleFileOptions::default())?;
    Ok(zip.write_all(text.as_bytes())?)
}

fn add_folder(zip: &mut ZipWriter<AtomicWriteFile>, folder: &Path, prefix: &str) -> ZipResult<()> {
    let mut entries = fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>()?;
    // The journal goes before its inputs, so that an export made during play names no input that it lacks.
    entries.sort_by_key(|entry| std::cmp::Reverse(entry.file_name()));
    for entry in entries.iter().filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b".")) {
        let name = format!("{prefix}{}", entry.file_name().to_string_lossy());
        if entry.file_type()?.is_dir() {
            add_folder(zip, &entry.path(), &format!("{name}/"))?;
        } else {
            let packed = name.ends_with(".jpg") || name.ends_with(".inputs");
            let method = if packed { zip::CompressionMethod::Stored } else { zip::CompressionMethod::Deflated };
            zip.start_file(name, SimpleFileOptions::default().compression_method(method))?;
            io::copy(&mut File::open(entry.path())?, zip)?;
        }
    }
    Ok(())
}

fn unpack(from: &Path, into: &Path) -> ZipResult<()> {
    let mut zip = ZipArchive::new(File::open(from)?)?;
    if zip.decompressed_size().is_none_or(|size| size > MOST_GIGABYTES << 30) {
        return Err(io::Error::other(format!("it unpacks to more than the limit of {MOST_GIGABYTES} GB")).into());
    }
    if (0..zip.len()).any(|index| zip.by_index_raw(index).is_ok_and(|entry| entry.is_symlink())) {
        return Err(io::Error::other("it holds a link, which no campaign does").into());
    }
    zip.extract_unwrapped_root_dir(into, zip::read::root_dir_common_filter)
}

impl Home {
    pub fn export_campaign(&self, id: &str, to: &Path) -> Result<()> {
        let room = Room::open(&self.campaign_dir(id)?)?;
        write_zip(to, |zip| add_folder(zip, room.dir(), ""))
    }

    /// Returns the new campaign's id.
    pub fn import_campaign(&self, from: &Path) -> Result<String> {
        let refuse = |why: &dyn std::fmt::Display| {
            Trouble::input(format!("{} is not an exported campaign: {why}", from.display()))
        };
        let scratch = tempfile::tempdir_in(self.folder("importing")?).map_err(|error| refuse(&error))?;
        unpack(from, scratch.path()).map_err(|error| refuse(&error))?;
        let room = Room::open(scratch.path()).map_err(|error| refuse(&error))?;
        let campaign = room.edit_campaign(|campaign| self.disown(campaign))?;
        let id = self.unused_id(&campaign.name)?;
        let dir = self.campaign_dir(&id)?;
        fs::rename(scratch.path(), &dir).map_err(|source| war_room::Error::Write { path: dir, source })?;
        Ok(id)
    }

    /// Its desk must be closed first.
    pub fn trash_campaign(&self, id: &str) -> Result<()> {
        let dir = self.campaign_dir(id)?;
        if let Err(playing @ war_room::Error::InUse(_)) = Room::open(&dir).and_then(|room| room.lease()) {
            return Err(playing.into());
        }
        trash::delete(&dir).map_err(|error| {
            Trouble::new(
                Remedy::FixFiles,
                format!("Could not move {} to the trash, so it was kept: {error}", dir.display()),
            )
        })
    }
}
