//! Locators that the person has taught. They go first in each ladder, and can be shared as a file.

use std::{
    collections::BTreeMap,
    fs::{self, File},
    io::{self, Read, Write},
    path::Path,
};

use atomic_write_file::AtomicWriteFile;
use browser::Rung;
use serde::{Deserialize, Serialize};

use crate::{
    Error, ErrorKind, Kind, Result,
    book::{Book, POPUP},
};

const FORMAT: u32 = 1;
const LARGEST_FILE: u64 = 1 << 20;
/// A site may go back and forth between two designs, so a control keeps a few lessons.
const LESSONS_PER_CONTROL: usize = 3;
const POPUPS: usize = 50;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Taught {
    format: u32,
    /// By game, then by control, newest first.
    games: BTreeMap<String, BTreeMap<String, Vec<Rung>>>,
}

pub fn export(file: &Path, to: &Path) -> Result<()> {
    Taught::load(file)?.save(to)
}

/// Adds the lessons in `from` to those in `file`. Nothing changes unless all of them are sound.
pub fn import(file: &Path, from: &Path) -> Result<()> {
    let shared = Taught::read(from)?;
    let mut taught = Taught::load(file)?;
    for (game, controls) in shared.games {
        for (control, rungs) in controls {
            rungs.into_iter().rev().for_each(|rung| taught.add(&game, &control, rung));
        }
    }
    taught.save(file)
}

pub fn reset(file: &Path) -> Result<()> {
    match fs::remove_file(file) {
        Err(cause) if cause.kind() != io::ErrorKind::NotFound => Err(unwritable(file, cause)),
        _ => Ok(()),
    }
}

/// The controls that have been taught.
pub fn list(file: &Path) -> Result<Vec<String>> {
    Ok(Taught::load(file)?.games.into_values().flat_map(BTreeMap::into_keys).collect())
}

pub(crate) fn remember(file: &Path, book: &Book, control: &str, rung: Rung) -> Result<()> {
    let mut taught = Taught::load(file)?;
    taught.add(&book.game, control, rung);
    taught.save(file)
}

pub(crate) fn apply(file: &Path, book: &Book) -> Result<browser::Controls> {
    let mut page = book.page.clone();
    for (control, rungs) in Taught::load(file)?.games.remove(&book.game).unwrap_or_default() {
        page.controls.entry(control).or_default().ladder.splice(0..0, rungs);
    }
    Ok(page)
}

impl Taught {
    fn load(file: &Path) -> Result<Self> {
        if file.exists() { Self::read(file) } else { Ok(Self { format: FORMAT, games: BTreeMap::new() }) }
    }

    fn read(file: &Path) -> Result<Self> {
        let read = || -> Result<Self, Box<dyn std::error::Error>> {
            let mut text = String::new();
            if File::open(file)?.take(LARGEST_FILE + 1).read_to_string(&mut text)? as u64 > LARGEST_FILE {
                return Err("it is larger than 1 MB".into());
            }
            let taught: Self = serde_json::from_str(text.trim_start_matches('\u{feff}'))?;
            taught.check()?;
            Ok(taught)
        };
        read().map_err(|cause| {
            let advice = "Use a file that Regent exported, or reset the taught controls";
            Error::new(
                ErrorKind::BadInput,
                format!("{} is not a file of taught controls: {cause}. {advice}.", file.display()),
            )
        })
    }

    fn check(&self) -> Result<(), String> {
        if self.format != FORMAT {
            return Err(format!("its format is {}, and this Regent reads format {FORMAT}", self.format));
        }
        let books = Kind::ALL.map(Kind::book);
        for (game, controls) in &self.games {
            let book =
                books.iter().find(|book| book.game == *game).ok_or_else(|| format!("there is no game “{game}”"))?;
            for (control, rungs) in controls {
                if !book.is_teachable(control) {
                    return Err(format!("“{control}” is not a control that can be taught"));
                }
                if !rungs.iter().all(|rung| is_lesson(rung, book)) {
                    return Err(format!("a locator for “{control}” is not one that Teach writes"));
                }
            }
        }
        Ok(())
    }

    fn add(&mut self, game: &str, control: &str, rung: Rung) {
        let ladder = self.games.entry(game.into()).or_default().entry(control.into()).or_default();
        ladder.retain(|known| *known != rung);
        ladder.insert(0, rung);
        ladder.truncate(if control == POPUP { POPUPS } else { LESSONS_PER_CONTROL });
    }

    fn save(&self, file: &Path) -> Result<()> {
        let save = || -> io::Result<()> {
            file.parent().map_or(Ok(()), fs::create_dir_all)?;
            let mut output = AtomicWriteFile::open(file)?;
            writeln!(output, "{}", serde_json::to_string_pretty(self)?)?;
            output.commit()
        };
        save().map_err(|cause| unwritable(file, cause))
    }
}

/// A lesson is a selector and literal words. A pattern from a stranger could stall the page.
fn is_lesson(rung: &Rung, book: &Book) -> bool {
    let Rung { css, label, inside, heading, source, .. } = rung.clone();
    css.as_ref().is_some_and(|css| (2..=1000).contains(&css.len()))
        && inside.as_ref().is_none_or(|control| book.page.controls.contains_key(control))
        && *rung == Rung { css, label, inside, heading, source, ..Rung::default() }
}

fn unwritable(file: &Path, cause: io::Error) -> Error {
    let message =
        format!("{} could not be written: {cause}. Check the folder and the free disk space.", file.display());
    Error::new(ErrorKind::NeedsPerson, message)
}
