//! The sections of prose: what the game says, what happened earlier, and what the Brain thinks.

use war_room::ledger::{Settled, StepStatus};
use world::{Event, Side, names};

use super::{layout::Section, map::transfer};
use crate::{Dossier, dossier::Situation};

/// Advice longer than this is a log of many replies, as Pax-Automata kept, and the latest is at its end.
const LONGEST_REPLY: usize = 12_000;
/// An unparsed state is kept or left out in pieces of at most this many characters.
const PIECE: usize = 1_000;
const OLDER_HEADLINES: usize = 30;

/// The map is near a state's start and the news at its end, so it is the middle that goes.
pub(super) fn unparsed(dossier: &Dossier) -> [Section; 2] {
    let lines = dossier.world.unparsed.iter().flat_map(|text| text.lines());
    let mut start: Vec<String> = Vec::new();
    for line in lines {
        start.extend(line.chars().collect::<Vec<_>>().chunks(PIECE).map(String::from_iter));
    }
    let end = start.split_off(start.len().div_ceil(2)).into_iter().rev();
    let lead = "Regent could not parse this text, so it claims no ownership and checks no map test. Read it yourself.";
    [
        Section::quoting("The game's state, from its start", PIECE + 2, start).lead(lead),
        Section::quoting("The game's state, up to its end", PIECE + 2, end).newest_first(),
    ]
}

fn headline(event: &Event) -> String {
    event.date.map_or(event.title.clone(), |date| format!("{date}: {}", event.title))
}

pub(super) fn headlines(dossier: &Dossier) -> Section {
    let (_, new) = dossier.events_by_age();
    let seen = dossier.past.last().into_iter().flat_map(|past| &past.headlines);
    let only_seen = seen.filter(|title| !new.iter().any(|event| names::same(&event.title, title)));
    let lines = only_seen.cloned().chain(new.iter().map(|event| headline(event)));
    Section::new("Last round's headlines", 160, lines)
}

/// Those that name us come first, since a lean briefing has room for few.
pub(super) fn news_of_ours(situation: &Situation) -> Section {
    let (_, mut news) = situation.dossier.events_by_age();
    let nation = situation.dossier.world.nation.as_deref().unwrap_or_default();
    news.sort_by_cached_key(|it| !names::occurs(nation, &it.title) && !names::occurs(nation, &it.description));
    Section::new("Last round's news", 130, news.into_iter().map(|it| format!("{}. {}", it.title, it.description)))
}

pub(super) fn event_text(dossier: &Dossier) -> Section {
    let (_, new) = dossier.events_by_age();
    let told = new.into_iter().rev().filter(|event| !event.description.is_empty());
    let lines =
        told.map(|event| format!("({}) {}", super::clip(&event.title, 40), event.description.replace("**", "")));
    Section::new("Last round's events (story, not proof)", 250, lines).newest_first()
}

pub(super) fn older(dossier: &Dossier) -> Section {
    let (older, _) = dossier.events_by_age();
    let unlisted = older.len().checked_sub(OLDER_HEADLINES).filter(|count| *count > 0);
    let unlisted = unlisted.map(|count| format!("Left out: {count} older events."));
    let events = older.into_iter().rev().take(OLDER_HEADLINES).map(headline);
    let summaries =
        dossier.world.summaries.iter().rev().map(|it| format!("{}: {}", it.period, it.text.replace("**", "")));
    Section::new("Older story (not proof)", 300, unlisted.into_iter().chain(events).chain(summaries)).newest_first()
}

pub(super) fn remembered_facts(dossier: &Dossier) -> Section {
    let completed = |step: &Settled| match step.grade {
        Some(grade) => format!("Completed ({grade}): {}", step.action),
        None => format!("Completed: {}", step.action),
    };
    let lines = dossier.past.iter().rev().skip(1).filter_map(|past| {
        let ours = past.changes.transfers.iter().filter(|it| it.side != Side::Foreign).map(transfer);
        let done = past.settled.iter().filter(|step| step.status == StepStatus::Complete);
        let facts: Vec<String> = ours.chain(done.map(completed)).collect();
        (!facts.is_empty()).then(|| format!("Round {}: {}", past.round, facts.join("; ")))
    });
    Section::new("Earlier rounds", 140, lines).newest_first()
}

pub(super) fn beliefs(dossier: &Dossier) -> Section {
    let lines = dossier.ledger.beliefs.iter().rev().map(|belief| format!("Round {}: {}", belief.round, belief.text));
    Section::new("Your own beliefs (never verified)", 200, lines).newest_first()
}

pub(super) fn advice(dossier: &Dossier) -> Section {
    let start =
        dossier.advice.char_indices().rev().nth(LONGEST_REPLY).and(dossier.advice.char_indices().rev().nth(4_000));
    let advice = start.map_or(dossier.advice.clone(), |(start, _)| format!("…{}", &dossier.advice[start..]));
    Section::quoting("The advisor (story, not proof)", 200, [advice])
}
