//! A save is one file of JSON lines: the setup, then every input in order. Opening it plays them again.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::Error;
use crate::game::{Game, Input, Outcome};
use crate::rules::scenario::Setup;

pub const EXTENSION: &str = "jsonl";

pub struct Save {
    pub game: Game,
    /// The inputs that still count. A rewind takes back play, but never a payment or a pressed button.
    pub inputs: Vec<Input>,
    log: Option<Log>,
}

impl Save {
    pub fn create(setup: &Setup, path: Option<PathBuf>) -> Result<Self, Error> {
        let game = replay(setup, &[])?;
        let mut log = path.map(|path| Log::open(path, 0)).transpose()?;
        log.iter_mut().try_for_each(|log| log.append(setup))?;
        Ok(Self { game, inputs: Vec::new(), log })
    }

    /// `None` when the process died before the setup was written.
    pub fn open(path: &Path) -> Result<Option<Self>, Error> {
        let bytes = fs::read(path).map_err(|source| Error::Save { path: path.to_owned(), source })?;
        let lines: Vec<_> = bytes.split_inclusive(|&byte| byte == b'\n').filter(|line| line.ends_with(b"\n")).collect();
        let Some((first, rest)) = lines.split_first() else { return Ok(None) };
        let damaged = |line| move |source| Error::Damaged { path: path.to_owned(), line, source };
        let setup = serde_json::from_slice(first).map_err(damaged(1))?;
        let mut inputs = Vec::new();
        for (line, number) in rest.iter().zip(2..) {
            remember(&mut inputs, serde_json::from_slice(line).map_err(damaged(number))?);
        }
        let log = Log::open(path.to_owned(), lines.iter().map(|line| line.len() as u64).sum())?;
        Ok(Some(Self { game: replay(&setup, &inputs)?, inputs, log: Some(log) }))
    }

    /// Writes the input down before playing it, so that nothing is ever shown that a restart would lose.
    pub fn play(&mut self, input: Input) -> Result<Outcome, Error> {
        self.log.iter_mut().try_for_each(|log| log.append(&input))?;
        let outcome = self.game.apply(&input);
        let rewound = matches!(input, Input::Rewind(_));
        remember(&mut self.inputs, input);
        if rewound {
            self.game = replay(&self.game.setup, &self.inputs)?;
        }
        Ok(outcome)
    }
}

fn replay(setup: &Setup, inputs: &[Input]) -> Result<Game, Error> {
    let (mut game, _) = Game::begin(setup)?;
    // Advice changes nothing, and only a page needs its words.
    for input in inputs.iter().filter(|input| !matches!(input, Input::Ask(_))) {
        game.apply(input);
    }
    Ok(game)
}

fn remember(inputs: &mut Vec<Input>, input: Input) {
    let Input::Rewind(rounds) = input else { return inputs.push(input) };
    let mut jumps = (0..inputs.len()).rev().filter(|&at| matches!(inputs[at], Input::Jump { .. }));
    let round_start = jumps.nth(rounds as usize).map_or(0, |jump| jump + 1);
    let undone = inputs.split_off(round_start);
    inputs.extend(undone.into_iter().filter(|input| matches!(input, Input::Paid { .. } | Input::Forbidden(_))));
}

struct Log {
    path: PathBuf,
    file: File,
    /// Where the last whole line ends.
    length: u64,
}

impl Log {
    fn open(path: PathBuf, length: u64) -> Result<Self, Error> {
        match OpenOptions::new().create(true).append(true).open(&path) {
            Ok(file) => Ok(Self { path, file, length }),
            Err(source) => Err(Error::Save { path, source }),
        }
    }

    fn append(&mut self, entry: &impl Serialize) -> Result<(), Error> {
        let mut write = || -> io::Result<()> {
            // A kill or a full disk may have left half a line, which must not run into this one.
            if self.file.metadata()?.len() > self.length {
                OpenOptions::new().write(true).open(&self.path)?.set_len(self.length)?;
            }
            let line = serde_json::to_string(entry)? + "\n";
            self.file.write_all(line.as_bytes())?;
            self.length += line.len() as u64;
            Ok(())
        };
        write().map_err(|source| Error::Save { path: self.path.clone(), source })
    }
}
