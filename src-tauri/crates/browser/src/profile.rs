//! A profile folder, held by one Chrome at a time.

use std::{
    fs::{self, File, TryLockError},
    io::{self, Write},
    path::{Path, PathBuf},
    time::Duration,
};

use tempfile::TempDir;
use tokio::time::sleep;

use crate::{Error, Result, clock::Instant};

const LOCK: &str = "regent.lock";
const THROWAWAY: &str = "regent-chrome-";
/// A Chrome whose Regent was killed takes a moment to notice and leave.
const HANDOVER: Duration = Duration::from_secs(5);

pub(crate) struct Profile {
    pub path: PathBuf,
    _lock: File,
    _throwaway: Option<TempDir>,
}

impl Profile {
    pub async fn claim(path: &Path) -> Result<Self> {
        let unusable = |cause: io::Error| Error::ProfileUnusable(path.into(), cause.to_string());
        let path = std::path::absolute(path).map_err(unusable)?;
        let mut folder = fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut folder, 0o700);
        folder.recursive(true).create(&path).map_err(unusable)?;

        let deadline = Instant::now() + HANDOVER;
        loop {
            let holder = match lock(&path).map_err(unusable)? {
                Some(lock) if !chrome_runs_in(&path) => return Ok(Self { path, _lock: lock, _throwaway: None }),
                Some(_) => "a Chrome window that is still open".into(),
                None => match fs::read_to_string(path.join(LOCK)) {
                    Ok(process) => format!("another Regent campaign or sign-in window (process {process})"),
                    Err(_) => "another Regent campaign or sign-in window".into(),
                },
            };
            if Instant::now() > deadline {
                return Err(Error::ProfileInUse { profile: path, holder });
            }
            sleep(Duration::from_millis(50)).await;
        }
    }

    pub async fn throwaway() -> Result<Self> {
        tokio::task::spawn_blocking(sweep);
        let folder = (tempfile::Builder::new().prefix(THROWAWAY).tempdir())
            .map_err(|cause| Error::ProfileUnusable(std::env::temp_dir(), cause.to_string()))?;
        #[cfg(unix)]
        fs::set_permissions(&folder, std::os::unix::fs::PermissionsExt::from_mode(0o700))
            .map_err(|cause| Error::ProfileUnusable(folder.path().into(), cause.to_string()))?;
        let claimed = Self::claim(folder.path()).await?;
        Ok(Self { _throwaway: Some(folder), ..claimed })
    }
}

/// `None` while somebody else holds it. The system releases it however its holder ends.
fn lock(profile: &Path) -> io::Result<Option<File>> {
    let mut file = File::options().create(true).write(true).truncate(false).open(profile.join(LOCK))?;
    match file.try_lock() {
        Ok(()) => {
            file.set_len(0)?;
            write!(file, "{}", std::process::id())?;
            Ok(Some(file))
        }
        Err(TryLockError::WouldBlock) => Ok(None),
        Err(TryLockError::Error(cause)) => Err(cause),
    }
}

/// Chrome listens on this socket while it holds a profile. Unlike the process id in its lock, that cannot be stale.
#[cfg(unix)]
fn chrome_runs_in(profile: &Path) -> bool {
    fs::read_link(profile.join("SingletonSocket")).and_then(std::os::unix::net::UnixStream::connect).is_ok()
}

/// Chrome keeps this file open, and the system deletes it when Chrome ends.
#[cfg(windows)]
fn chrome_runs_in(profile: &Path) -> bool {
    profile.join("lockfile").exists()
}

/// Removes the throwaway profiles of Regents that were killed.
fn sweep() {
    for entry in fs::read_dir(std::env::temp_dir()).into_iter().flatten().flatten() {
        let is_folder = entry.file_type().is_ok_and(|kind| kind.is_dir());
        if is_folder && entry.file_name().to_string_lossy().starts_with(THROWAWAY) && abandoned(&entry.path()) {
            fs::remove_dir_all(entry.path()).ok();
        }
    }
}

fn abandoned(profile: &Path) -> bool {
    let unowned = match File::open(profile.join(LOCK)) {
        // An empty lock is one that its owner is about to take.
        Ok(lock) => lock.metadata().is_ok_and(|lock| lock.len() > 0) && lock.try_lock().is_ok(),
        Err(_) => (profile.metadata().and_then(|folder| folder.modified()))
            .is_ok_and(|time| time.elapsed().is_ok_and(|age| age > Duration::from_secs(60))),
    };
    unowned && !chrome_runs_in(profile)
}
