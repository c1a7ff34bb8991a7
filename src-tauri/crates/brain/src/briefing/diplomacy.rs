//! The sections on other nations: what was said, promised and concluded.

use std::cmp::Reverse;

use world::Chat;

use super::layout::Section;
use crate::{Dossier, dossier::message_id};

/// A chat that has been silent for longer is remembered only through its promises.
const QUIET_ROUNDS: u32 = 5;
const MESSAGES_A_CHAT: usize = 6;

pub(super) fn stances(dossier: &Dossier) -> Section {
    let lines = dossier.ledger.stances.iter().rev().map(|it| format!("{}: {}. {}", it.nation, it.stance, it.note));
    Section::new("Your stances", 60, lines)
}

pub(super) fn promises(dossier: &Dossier) -> Section {
    let mut promises: Vec<_> =
        dossier.ledger.promises.iter().rev().filter(|it| it.test.is_none() || !it.is_open()).collect();
    promises.sort_by_key(|promise| !promise.is_open());
    let lines = promises.into_iter().map(|it| {
        let state = match (&it.evidence, it.due_round) {
            (Some(evidence), _) => format!("{}, {}", it.status, evidence.grade),
            (None, Some(due)) if it.is_due(dossier.round()) => format!("DUE since round {due}"),
            (None, Some(due)) => format!("due in round {due}"),
            (None, None) => it.status.to_string(),
        };
        format!("[{state}] Round {}, by {} (chat with {}): {}", it.round, it.by, it.with.join(", "), it.text)
    });
    Section::new("Promises already logged", 180, lines).newest_first()
}

pub(super) fn chats(dossier: &Dossier) -> Section {
    let round = dossier.round();
    let last_round = |chat: &Chat| chat.messages.last().map(|message| message.round.unwrap_or(round));
    let mut chats: Vec<&Chat> = dossier.world.chats.iter().rev().collect();
    chats.retain(|chat| last_round(chat).is_some_and(|last| last + QUIET_ROUNDS >= round));
    chats.sort_by_key(|chat| Reverse(last_round(chat)));

    let lines = chats.into_iter().flat_map(|chat| {
        chat.messages.iter().enumerate().rev().take(MESSAGES_A_CHAT).map(move |(index, message)| {
            let awaits =
                if index + 1 == chat.messages.len() && dossier.owes_answer(chat) { ", AWAITS OUR ANSWER" } else { "" };
            let (id, when) = (message_id(message), message.round.unwrap_or(round));
            format!(
                "{id} (chat with {}, round {when}{awaits}) {}: {}",
                chat.with.join(" + "),
                message.speaker,
                message.text
            )
        })
    });
    let worded = dossier.world.diplomacy.lines().rev().filter(|line| !line.trim().is_empty()).map(String::from);
    let unread = worded.filter(|line| {
        !dossier.world.chats.iter().flat_map(|chat| &chat.messages).any(|message| line.contains(message.text.trim()))
    });
    Section::new("Chats", 400, lines.chain(unread)).newest_first()
}
