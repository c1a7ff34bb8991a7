//! The advisor's answer, worked out from the board.

use super::atlas::{self, RegionId};
use super::board::{Board, Tie};
use super::news::armies;
use super::places;
use super::war::{self, ARMY};

pub fn advise(board: &Board, question: &str) -> String {
    let player = board.player;
    let us = board.name(player);
    if board.seat(player).is_none() {
        return format!(
            "**{us} has fallen.** We hold no land and no armies, and I have no counsel left that could help."
        );
    }
    let mut lines = vec![format!(
        "**{us}** fields {} of the {} it can supply. Regions held: {}.",
        armies(board.strength(player)),
        board.army_limit(),
        board.regions(player).count(),
    )];
    let frontier = board.frontier(player);
    let needed = |region: RegionId| war::defence(board, region, player) * 10 / 9 / ARMY + 1;
    let asked =
        places::words(question, board).iter().filter_map(|word| word.place()).find(|&at| board.owners[at] != player);
    let open = frontier.iter().copied().filter(|&region| !board.tied(Tie::Alliance, board.owners[region]));
    if let Some(region) = asked.or(open.min_by_key(|&region| needed(region))) {
        let lead = if asked.is_some() { "You ask about" } else { "The weakest region on our borders is" };
        let means = if frontier.contains(&region) { "massed beside it" } else { "and a border with it, which we lack" };
        lines.push(format!("{lead} **{}**. Taking it needs {} {means}.", atlas::name(region), armies(needed(region))));
    }
    let enemies: Vec<_> = board.wars.keys().map(|&enemy| board.name(enemy)).collect();
    if !enemies.is_empty() {
        lines.push(format!("We are at war with {}. Fortify the border, or offer peace.", enemies.join(", ")));
    } else if let Some(rival) = frontier.iter().map(|&region| board.owners[region]).max_by_key(|&id| board.strength(id))
    {
        let (name, strength) = (board.name(rival), armies(board.strength(rival)));
        lines.push(format!("We are at peace. Our strongest neighbour is {name}, with {strength}."));
    }
    lines.join("\n\n")
}
