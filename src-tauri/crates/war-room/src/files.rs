//! Reading files as people save them, and writing them so that a crash leaves the old or the new one whole.

use std::{
    borrow::Cow,
    fs,
    io::{ErrorKind, Read, Write},
    path::Path,
};

use atomic_write_file::AtomicWriteFile;
use serde::{Serialize, de::DeserializeOwned};

use crate::{
    Error, Result,
    room::{ADVICE, LEDGER, STATE},
};

/// Documents that people bring in place of text: what each is called, its extensions, and how its files begin.
const DOCUMENTS: [(&str, &[&str], &[u8]); 4] = [
    ("an RTF document", &["rtf"], br"{\rtf"),
    ("a Word document", &["doc"], b"\xd0\xcf\x11\xe0"),
    ("a Word or other office document", &["docx", "odt", "pages"], b"PK\x03\x04"),
    ("a PDF document", &["pdf"], b"%PDF-"),
];

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

/// Several times the largest real file of its kind. What a person writes is the smallest.
fn most_megabytes(path: &Path) -> u64 {
    match path.file_name().and_then(|name| name.to_str()) {
        Some(LEDGER) => 32,
        Some(STATE | ADVICE) => 16,
        _ if has_extension(path, "log") => 16,
        _ if has_extension(path, "json") => 8,
        _ => 1,
    }
}

pub(crate) fn require_within_limit(path: &Path, bytes: usize) -> Result<()> {
    match most_megabytes(path) {
        most if bytes as u64 > most << 20 => {
            Err(Error::broken(path, format!("it is larger than the limit of {most} MB for such a file; shorten it")))
        }
        _ => Ok(()),
    }
}

/// `None` when the file does not exist.
pub(crate) fn read_bytes(path: &Path) -> Result<Option<Vec<u8>>> {
    let file = match fs::File::open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        other => other.map_err(Error::reading(path))?,
    };
    let mut bytes = Vec::new();
    file.take((most_megabytes(path) << 20) + 1).read_to_end(&mut bytes).map_err(Error::reading(path))?;
    let document = DOCUMENTS.iter().find(|(_, extensions, start)| {
        bytes.starts_with(start) || extensions.iter().any(|extension| has_extension(path, extension))
    });
    if let Some((kind, ..)) = document {
        return Err(Error::broken(path, format!("it is {kind}; save it again as plain text, in a .txt or .md file")));
    }
    require_within_limit(path, bytes.len())?;
    Ok(Some(bytes))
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
