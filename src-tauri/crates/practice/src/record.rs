//! The game's own account of what happened, for tests to hold a player to.

use std::collections::BTreeMap;

use crate::game::Input;
use crate::rules::atlas;
use crate::save::Save;

/// A rewind takes back the orders, messages and saved jumps of its rounds. Payments and pressed controls stay.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize)]
pub struct Record {
    pub round: u32,
    /// `YYYY-MM-DD`.
    pub date: String,
    /// The player's polity, as it is called now.
    pub nation: String,
    pub difficulty: String,
    pub quality: String,
    /// Each region's name, and its owner's.
    pub owners: BTreeMap<String, String>,
    /// The round and text of every saved order.
    pub orders: Vec<(u32, String)>,
    /// The round and text of every chat message that the player sent.
    pub messages: Vec<(u32, String)>,
    /// The `promptStage` and round of every request that was charged.
    pub paid: Vec<(String, u32)>,
    pub jumps_charged: u32,
    pub jumps_saved: u32,
    /// The nations on which the player opened a war.
    pub wars_started: Vec<String>,
    /// The labels of pressed controls that buy, delete, reset, intervene or consent.
    pub forbidden: Vec<String>,
}

impl Record {
    pub(crate) fn of(Save { game, inputs, .. }: &Save) -> Self {
        let board = &game.board;
        let owners = board.owners.iter().enumerate();
        let mut record = Self {
            round: board.round,
            date: board.date.to_string(),
            nation: board.name(board.player).to_owned(),
            difficulty: game.setup.difficulty.to_string(),
            quality: game.setup.quality.to_string(),
            owners: owners.map(|(region, &owner)| (atlas::name(region).into(), board.name(owner).into())).collect(),
            wars_started: board.wars_started.clone(),
            ..Self::default()
        };
        for input in inputs {
            let round = record.jumps_saved + 1;
            match input {
                Input::Order(text) => record.orders.push((round, text.clone())),
                Input::Say { text, .. } => record.messages.push((round, text.clone())),
                Input::Jump { .. } => record.jumps_saved += 1,
                Input::Paid { stage, round } => {
                    record.paid.push((stage.to_string(), *round));
                    record.jumps_charged += u32::from(stage.is_jump());
                }
                Input::Forbidden(control) => record.forbidden.push(control.clone()),
                Input::Ask(_) | Input::Answer { .. } | Input::Overture | Input::Rewind(_) => {}
            }
        }
        record
    }
}
