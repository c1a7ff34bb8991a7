//! The figures, wars and treaties that the practice game publishes.

use serde::Deserialize;
use world::{Figure, Relation};

pub const LABEL: &str = "Published Accounts: ";

#[derive(Default, Deserialize)]
pub struct Accounts {
    pub figures: Vec<Figure>,
    pub relations: Option<Vec<Relation>>,
}

/// From the lines of the player's block.
pub fn read(player: &[&str]) -> Accounts {
    player.iter().find_map(|line| serde_json::from_str(line.strip_prefix(LABEL)?).ok()).unwrap_or_default()
}
