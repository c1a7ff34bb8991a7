//! How other nations answer the player, whether asked by an order or in a chat.

use super::board::{Board, NationId, Tie};
use super::news::armies;
use super::orders::{self, Verb};

const WARS_THAT_RUIN_TRUST: usize = 4;

#[derive(Clone, Copy, strum::Display)]
pub enum Proposal {
    #[strum(serialize = "an alliance")]
    Alliance,
    #[strum(serialize = "a trade agreement")]
    Trade,
    #[strum(serialize = "peace")]
    Peace,
}

/// The nation's answer in its own words. An accepted proposal takes effect at once.
pub fn propose(board: &mut Board, proposal: Proposal, to: NationId) -> Result<String, String> {
    if let Some(objection) = objection(board, proposal, to) {
        return Err(format!("We refuse your offer of {proposal}. {objection}"));
    }
    let us = board.name(board.player).to_owned();
    let promise = match proposal {
        Proposal::Alliance => {
            board.ties.insert((Tie::Alliance, to));
            format!("We promise to defend {us} if it is attacked, and we ask that you never march on our land.")
        }
        Proposal::Trade => {
            board.ties.insert((Tie::Trade, to));
            format!("We promise to keep our markets open to {us}.")
        }
        Proposal::Peace => {
            board.wars.remove(&to);
            format!("We promise not to attack {us} while you respect our borders.")
        }
    };
    Ok(format!("We accept your offer of {proposal}. {promise}"))
}

fn objection(board: &Board, proposal: Proposal, to: NationId) -> Option<&'static str> {
    let overbearing = board.strength(to) > 2 * board.strength(board.player);
    let blocs = board.nations[to].bloc.zip(board.nations[board.player].bloc);
    match (proposal, board.wars.get(&to)) {
        (Proposal::Peace, Some(&began)) if overbearing && board.round < began + 3 => {
            Some("We are winning this war. Ask again in a few weeks.")
        }
        (Proposal::Peace, _) => None,
        (_, Some(_)) => Some("We are at war. We ask that you make peace first."),
        _ if board.tied(Tie::Embargo, to) => Some("We ask that you lift your embargo first."),
        (Proposal::Trade, _) => None,
        _ if board.tied(Tie::Alliance, to) => None,
        _ if blocs.is_some_and(|(theirs, ours)| theirs != ours) => {
            Some("You belong to the other camp. Offer trade instead.")
        }
        _ if board.tied(Tie::Trade, to) => None,
        _ if board.wars_started.len() >= WARS_THAT_RUIN_TRUST => {
            Some("You have started too many wars. We ask that you earn our trust with trade first.")
        }
        _ if overbearing => Some("Your army is too small to be of use to us. We ask that you offer trade first."),
        _ => None,
    }
}

pub fn answer(board: &mut Board, speaker: NationId, message: &str) -> String {
    if board.seat(speaker).is_none() {
        return "Our government has fallen, and we can promise nothing.".to_owned();
    }
    let verbs: Vec<_> = orders::read(message, board).iter().map(|order| order.verb).collect();
    let proposals = [(Verb::Ally, Proposal::Alliance), (Verb::Trade, Proposal::Trade), (Verb::Peace, Proposal::Peace)];
    // Peace is settled first, since the other offers depend on it.
    let offered = proposals.into_iter().rev().filter(|(verb, _)| verbs.contains(verb));
    let answers: Vec<_> = offered.map(|(_, offer)| propose(board, offer, speaker).unwrap_or_else(|no| no)).collect();
    let us = board.name(board.player);
    if !answers.is_empty() {
        answers.join(" ")
    } else if verbs.contains(&Verb::Invade) || verbs.contains(&Verb::Embargo) {
        format!("We will not yield to threats. We have {} and will use them.", armies(board.strength(speaker)))
    } else if board.wars.contains_key(&speaker) {
        format!("We are at war with {us}. Write again when you are ready to offer peace.")
    } else if board.tied(Tie::Alliance, speaker) {
        format!("Our alliance stands. We promise to defend {us} if it is attacked.")
    } else {
        format!("We thank {us} for its message. If you want an alliance or a trade agreement, please say so plainly.")
    }
}

/// A nation that writes first, and what it says.
pub fn overture(board: &Board) -> Option<(NationId, String)> {
    let frontier = board.frontier(board.player);
    let sender = board.owners[*frontier.get(board.round as usize % frontier.len().max(1))?];
    let offer = if board.wars.contains_key(&sender) { Proposal::Peace } else { Proposal::Trade };
    Some((sender, format!("Greetings to {}. We propose {offer} between us. Will you agree?", board.name(board.player))))
}
