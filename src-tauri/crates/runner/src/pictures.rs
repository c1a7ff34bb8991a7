//! `pictures/`: the game's map as it was at the start of a turn, named by the turn's place in the journal.

use std::{fs, path::PathBuf};

use war_room::Room;

/// Past this many, every other picture in the older half goes.
const MOST: usize = 600;

fn path(room: &Room, turn: u32) -> PathBuf {
    room.path("pictures").join(format!("{turn:05}.jpg"))
}

fn taken(room: &Room) -> Vec<u32> {
    let entries = fs::read_dir(room.path("pictures")).into_iter().flatten().flatten();
    let mut turns: Vec<u32> =
        entries.filter_map(|it| it.file_name().to_str()?.strip_suffix(".jpg")?.parse().ok()).collect();
    turns.sort_unstable();
    turns
}

pub(crate) fn save(room: &Room, turn: u32, jpeg: &[u8]) -> std::io::Result<()> {
    fs::create_dir_all(room.path("pictures"))?;
    war_room::write_atomically(&path(room, turn), jpeg).map_err(std::io::Error::other)?;
    let taken = taken(room);
    if taken.len() > MOST {
        taken[1..MOST / 2].iter().step_by(2).try_for_each(|turn| fs::remove_file(path(room, *turn)))?;
    }
    Ok(())
}

/// The latest picture up to `turn`, since one is taken only when the map has changed.
pub(crate) fn as_of(room: &Room, turn: u32) -> Option<Vec<u8>> {
    fs::read(path(room, taken(room).into_iter().rfind(|taken| *taken <= turn)?)).ok()
}
