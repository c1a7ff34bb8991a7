mod play;
mod reading;

use super::board::Board;
use super::scenario::{Difficulty, Quality, Setup};

fn board(scenario: &str, nation: &str) -> Board {
    let setup = Setup {
        title: String::new(),
        scenario: scenario.into(),
        nation: nation.into(),
        difficulty: Difficulty::Normal,
        quality: Quality::Light,
    };
    let mut board = Board::new(&setup).unwrap();
    board.changes.clear();
    board
}

fn france() -> Board {
    board("world_today", "France")
}
