//! What the game publishes about the player's nation as data.

use serde_json::{Value, json};

use super::atlas;
use super::board::{Board, Tie};

pub fn publish(board: &Board) -> Value {
    let us = board.player;
    let counts =
        [("industry", board.nations[us].industry), ("armies", board.strength(us)), ("army limit", board.army_limit())];
    let forts = board.regions(us).map(|region| (format!("forts in {}", atlas::name(region)), board.forts[region]));
    let figures = counts.into_iter().map(|(name, count)| (name.to_owned(), count)).chain(forts);
    let word = |tie| match tie {
        Tie::Alliance => "alliance",
        Tie::Trade => "trade",
        Tie::Embargo => "embargo",
    };
    let ties = board.ties.iter().map(|&(tie, nation)| (word(tie), nation));
    let relations = ties.chain(board.wars.keys().map(|&nation| ("war", nation)));
    json!({
        "figures": figures.map(|(name, value)| json!({"name": name, "value": value, "unit": ""})).collect::<Value>(),
        "relations": relations.map(|(tie, nation)| json!({"tie": tie, "with": board.name(nation)})).collect::<Value>(),
    })
}
