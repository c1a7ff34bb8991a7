//! Reading files as people save them, and writing them so that a crash leaves the old or the new one whole.

use std::{
    borrow::Cow,
    fs,
    io::{ErrorKind, Write},
    path::Path,
};

use atomic_write_file::AtomicWriteFile;
use serde::{Serialize, de::DeserializeOwned};

use crate::{Error, Result};

const MOST_MEGABYTES: u64 = 64;

/// `None` when the file does not exist.
pub(crate) fn read_bytes(path: &Path) -> Result<Option<Vec<u8>>> {
    let size = match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        other => other.map_err(Error::reading(path))?.len(),
    };
    if size > MOST_MEGABYTES << 20 {
        return Err(Error::broken(path, format!("it is larger than the limit of {MOST_MEGABYTES} MB")));
    }
    fs::read(path).map(Some).map_err(Error::reading(path))
}

/// Line ends come back as `\n`.
fn decode<'b>(path: &Path, bytes: &'b [u8]) -> Result<Cow<'b, str>> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    if malformed || text.contains('\0') {
        return Err(Error::broken(path, "it is not UTF-8 text; save it again as plain text with the encoding UTF-8"));
    }
    Ok(if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text })
}

/// `None` when the file does not exist.
pub fn read_text(path: &Path) -> Result<Option<String>> {
    read_bytes(path)?.map(|bytes| decode(path, &bytes).map(Cow::into_owned)).transpose()
}

pub(crate) fn parse_json<T: DeserializeOwned>(path: &Path, bytes: &[u8]) -> Result<T> {
    serde_json::from_str(&decode(path, bytes)?).map_err(|error| Error::broken(path, error))
}

pub(crate) fn read_json<T: DeserializeOwned>(path: &Path) -> Result<Option<T>> {
    read_bytes(path)?.map(|bytes| parse_json(path, &bytes)).transpose()
}

/// Leaves a file alone that already holds these bytes.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    if fs::metadata(path).is_ok_and(|old| old.len() == bytes.len() as u64)
        && fs::read(path).is_ok_and(|old| old == bytes)
    {
        return Ok(());
    }
    let write = || {
        let mut file = AtomicWriteFile::open(path)?;
        file.write_all(bytes)?;
        file.commit()
    };
    write().map_err(Error::writing(path))
}

pub(crate) fn to_json(path: &Path, value: &impl Serialize) -> Result<Vec<u8>> {
    let mut bytes = serde_json::to_vec_pretty(value).map_err(|error| Error::broken(path, error))?;
    bytes.push(b'\n');
    Ok(bytes)
}

pub(crate) fn write_json(path: &Path, value: &impl Serialize) -> Result<()> {
    write_atomically(path, &to_json(path, value)?)
}
