//! The growing end of an append-only file.

use std::{
    fs::File,
    io::{self, Seek, SeekFrom, Write},
    path::Path,
};

/// The file positioned at `offset`, with its size. `None` when it holds nothing past there.
pub(super) fn open_at(path: &Path, offset: u64) -> io::Result<Option<(File, u64)>> {
    let mut file = match File::open(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        other => other?,
    };
    let size = file.metadata()?.len();
    file.seek(SeekFrom::Start(offset))?;
    Ok((size > offset).then_some((file, size)))
}

/// Writes and syncs `bytes` at `end`, the end of the last whole record, over whatever a crash or a full disk left there.
pub(super) fn append(path: &Path, end: u64, bytes: &[u8]) -> io::Result<()> {
    if bytes.is_empty() {
        return Ok(());
    }
    let mut file = File::options().create(true).write(true).truncate(false).open(path)?;
    if file.metadata()?.len() < end {
        return Err(io::Error::other("it was shortened while Regent was using it"));
    }
    file.set_len(end)?;
    file.seek(SeekFrom::Start(end))?;
    file.write_all(bytes)?;
    file.sync_data()
}
