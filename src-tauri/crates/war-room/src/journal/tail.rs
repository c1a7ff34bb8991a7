//! The growing end of an append-only file.

use std::{
    cmp::Ordering,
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

/// Writes and syncs `bytes` at `end`, the end of the last whole record. Whatever lies past there may be more than a
/// crash's leavings, so it is first moved to a file of the same name with `.torn` added.
pub(super) fn append(path: &Path, end: u64, bytes: &[u8]) -> io::Result<()> {
    if bytes.is_empty() {
        return Ok(());
    }
    let mut file = File::options().create(true).write(true).truncate(false).open(path)?;
    match file.metadata()?.len().cmp(&end) {
        Ordering::Less => return Err(io::Error::other("it was shortened while Regent was using it")),
        Ordering::Equal => {}
        Ordering::Greater => {
            set_aside(path, end)?;
            file.set_len(end)?;
        }
    }
    file.seek(SeekFrom::Start(end))?;
    file.write_all(bytes)?;
    file.sync_data()
}

fn set_aside(path: &Path, end: u64) -> io::Result<()> {
    let Some((mut torn, _)) = open_at(path, end)? else { return Ok(()) };
    let mut name = path.as_os_str().to_owned();
    name.push(".torn");
    let mut aside = File::options().create(true).append(true).open(name)?;
    io::copy(&mut torn, &mut aside)?;
    aside.write_all(b"\n")?;
    aside.sync_data()
}
