//! Bringing a campaign of an earlier format up to date. The journal is never rewritten: its old records stay readable.

use std::{fs, io, path::Path};

use crate::{Error, Result, Room, campaign::FORMAT};

/// The campaign as it was, which the Regent that wrote it can still open. Pictures and imports never change, so stay out.
const BACKUP: &str = "backup-format-1";

impl Room {
    /// Each step can be repeated, so a crash half way is mended by opening the campaign again.
    pub(crate) fn migrate(&self) -> Result<()> {
        // An older Regent must not go on playing a campaign that has changed under it.
        let _lease = match self.lease() {
            Err(Error::InUse(_)) if self.await_migration()? => return Ok(()),
            lease => lease?,
        };
        let backup = self.path(BACKUP);
        if !backup.exists() {
            let partial = self.path(".backup");
            let copied = copy(self.dir(), &partial).and_then(|()| fs::rename(&partial, &backup));
            copied.map_err(Error::writing(&backup))?;
        }
        // A ledger that cannot be read is upgraded once it has been mended, and says meanwhile what is wrong with it.
        match self.edit_ledger(|_| ()) {
            Err(Error::Broken { .. }) => {}
            written => drop(written?),
        }
        self.edit_campaign(|campaign| campaign.format = FORMAT).map(drop)
    }

    /// Whether whoever holds the campaign was only migrating it.
    fn await_migration(&self) -> Result<bool> {
        for _ in 0..40 {
            if self.campaign()?.format == FORMAT {
                return Ok(true);
            }
            std::thread::sleep(std::time::Duration::from_millis(50));
        }
        Ok(false)
    }
}

fn copy(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let (path, name) = entry.map(|entry| (entry.path(), entry.file_name()))?;
        if name == "practice" {
            copy(&path, &to.join(name))?;
        } else if path.is_file() && !name.as_encoded_bytes().starts_with(b".") {
            fs::copy(path, to.join(name))?;
        }
    }
    Ok(())
}
