//! Every input of one decision. The Brain reads nothing else, so a stored dossier can be decided again.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};
use war_room::{
    BriefingStyle, Digest, Directive, DirectiveStatus, Document, Ledger, Plan, Planned, PlannedOrder, Room,
    journal::{Fate, Turn},
    ledger::{FollowThrough, Operation, Settled},
};
use world::{Changes, Chat, ChatMessage, Date, Event, Facts, Side, World, names};

pub const ROUNDS_REMEMBERED: usize = 40;
const ENDED_OPERATIONS_REMEMBERED: usize = 40;
/// For this many rounds, orders and headlines are remembered too.
const ROUNDS_IN_DETAIL: usize = 3;
const WITHDRAWALS_REMEMBERED: usize = 3;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Dossier {
    pub constitution: String,
    pub handbook: String,
    /// Those that stand, and the last few that were withdrawn.
    pub directives: Vec<Directive>,
    /// Without the operations that ended long ago, so that a turn's inputs do not grow with the campaign.
    pub ledger: Ledger,
    /// The ids of those.
    pub long_ended: Vec<String>,
    pub follow_through: FollowThrough,
    pub world: World,
    pub advice: String,
    /// Oldest first.
    pub past: Vec<Past>,
    /// Orders that were approved this round and are not yet entered.
    pub draft: Vec<PlannedOrder>,
    /// The ruler approved those.
    pub approved: bool,
    /// Proposals that the ruler sent back this round.
    pub declined: Vec<Plan>,
    /// What the ruler took out of a plan this round.
    pub dropped: Vec<Planned>,
    /// What became of the last answer: the checks' corrections, what was held back, and messages that failed.
    pub feedback: Vec<String>,
    /// Replies have come since the draft.
    pub replied: bool,
    pub may_write: bool,
    pub language: Option<String>,
    pub jump: String,
    pub characters: u32,
    pub style: BriefingStyle,
}

/// An earlier round, and what its jump brought.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Past {
    pub round: u32,
    pub date: Option<Date>,
    pub orders: Vec<(PlannedOrder, Fate)>,
    pub headlines: Vec<String>,
    pub changes: Changes,
    pub settled: Vec<Settled>,
}

impl Dossier {
    /// `turns` ends with the one being decided, or is empty when `world` is not from the journal.
    pub fn gather(room: &Room, turns: &[Turn], mut world: World, declined: Vec<Plan>) -> war_room::Result<Self> {
        let settings = room.campaign()?.settings;
        let constitution = room.document(Document::Constitution)?.trim().to_owned();
        if constitution.is_empty() {
            let path = room.path(Document::Constitution.file());
            return Err(war_room::Error::Broken {
                path,
                why: "it is empty or missing, so write your goals in it".into(),
            });
        }
        let now = turns.last();
        let mut recent: Vec<&Turn> = turns.iter().rev().filter(|it| !it.undone).take(ROUNDS_REMEMBERED + 1).collect();
        recent.reverse();
        complete_chats(&mut world, &recent);
        let past =
            recent.windows(2).enumerate().map(|(index, pair)| Past::of(pair[0], pair[1], recent.len() - index - 1));
        let (entered, draft): (Vec<_>, _) =
            now.iter().flat_map(|it| &it.orders).partition(|it| it.fate != Fate::Planned);
        for order in entered {
            if !world.orders_now.iter().any(|saved| names::same(&saved.text, &order.planned.text)) {
                world.orders_now.push(world::Order { date: world.date, text: order.planned.text.clone() });
            }
        }
        let ledger = room.ledger()?;
        let follow_through = ledger.follow_through(world.round.unwrap_or(1));
        let (ledger, long_ended) = set_aside_long_ended(&ledger);
        let (standing, ended): (Vec<_>, Vec<_>) =
            room.directives()?.into_iter().partition(|it| it.status == DirectiveStatus::Standing);
        let withdrawn = ended.into_iter().rev().filter(|it| it.status == DirectiveStatus::Withdrawn);
        Ok(Self {
            constitution,
            handbook: room.document(Document::Handbook)?.trim().into(),
            directives: standing.into_iter().chain(withdrawn.take(WITHDRAWALS_REMEMBERED)).collect(),
            ledger,
            long_ended,
            follow_through,
            advice: if now.is_none_or(|turn| turn.trail.state.is_some()) { room.advice()? } else { String::new() },
            past: past.collect(),
            draft: draft.into_iter().map(|order| order.planned.clone()).collect(),
            approved: now.is_some_and(|turn| turn.trail.by_ruler),
            declined,
            dropped: now.map(|turn| turn.trail.dropped.clone()).unwrap_or_default(),
            feedback: recent.iter().rev().take(2).rev().flat_map(|turn| feedback(turn)).collect(),
            replied: now.is_some_and(|turn| turn.trail.unheard_reply),
            may_write: now.map_or(0, |turn| turn.exchanges()) < settings.exchanges,
            language: settings.language.filter(|language| !language.trim().is_empty()),
            jump: settings.jump,
            characters: settings.briefing_characters,
            style: settings.briefing,
            world,
        })
    }

    pub fn round(&self) -> u32 {
        // Far above any game, and low enough for deadlines to be added to it.
        self.world.round.unwrap_or(1).min(u32::MAX / 2)
    }

    pub(crate) fn nation(&self) -> String {
        crate::briefing::clip(&self.world.nation.as_deref().unwrap_or("the player's nation").replace('\n', " "), 120)
    }

    pub fn standing_directives(&self) -> impl Iterator<Item = &Directive> {
        self.directives.iter().filter(|directive| directive.status == DirectiveStatus::Standing)
    }

    /// Splits the events into older ones and those of the last jump.
    pub(crate) fn events_by_age(&self) -> (Vec<&Event>, Vec<&Event>) {
        let events = &self.world.events;
        let last_order = self.world.orders_before.last().and_then(|order| order.date);
        let began = self.past.last().and_then(|past| past.date).or(last_order);
        let first = events.iter().position(|event| began.is_some() && event.date >= began);
        let first = first.unwrap_or(if began.is_some() { events.len() } else { events.len().saturating_sub(15) });
        let before = self.past.iter().rev().nth(1).map(|past| &past.headlines[..]).unwrap_or_default();
        let last = self.past.last().map(|past| &past.headlines[..]).unwrap_or_default();
        // Two jumps share the day between them, so its events are told apart by their headlines.
        let looks_older = |event: &Event| {
            event.date.is_some() && event.date < began || event.date == began && before.contains(&event.title)
        };
        let is_new =
            |index: usize, event: &Event| index >= first && (last.contains(&event.title) || !looks_older(event));
        let pick =
            |new| events.iter().enumerate().filter(move |(index, it)| is_new(*index, it) == new).map(|(_, it)| it);
        (pick(false).collect(), pick(true).collect())
    }

    pub(crate) fn rounds_running(&self, order: &str) -> usize {
        let was_given = |past: &&Past| past.orders.iter().any(|(given, _)| names::same(&given.text, order));
        self.past.iter().rev().take_while(was_given).count()
    }
}

fn feedback(turn: &Turn) -> Vec<String> {
    let corrections = turn.calls().filter(|call| call.problems.is_empty()).flat_map(|call| call.corrections.clone());
    let held = turn.held.iter().map(ToString::to_string);
    let dropped = turn.trail.dropped.iter().map(|planned| format!("The ruler took out {planned}."));
    let failed = turn.messages.iter().filter_map(|message| {
        let unsent = (turn.jumped && message.fate == Fate::Planned).then_some("The round ended first.");
        let why = message.refusal.as_deref().or(unsent)?;
        Some(format!("The message to {} was not sent. {why}", message.planned.to.join(" and ")))
    });
    let mut said = HashSet::new();
    let lines = held.chain(dropped).chain(failed).chain(corrections).filter(|line| said.insert(line.clone()));
    lines.map(|line| format!("Round {}: {line}", turn.round)).collect()
}

/// What the ruler abandoned is never set aside.
fn set_aside_long_ended(ledger: &Ledger) -> (Ledger, Vec<String>) {
    let ended = |operation: &Operation| operation.steps.iter().map(|step| step.ended_round).max().flatten();
    let mut closed: Vec<_> = ledger
        .operations
        .iter()
        .enumerate()
        .filter(|(_, it)| !it.is_open() && !it.is_vetoed())
        .map(|(place, it)| (ended(it), place))
        .collect();
    closed.sort_unstable();
    let old: HashSet<usize> =
        closed.into_iter().rev().skip(ENDED_OPERATIONS_REMEMBERED).map(|(_, place)| place).collect();
    let (aside, kept): (Vec<_>, Vec<_>) = ledger.operations.iter().enumerate().partition(|(at, _)| old.contains(at));
    (
        ledger.with_operations(kept.into_iter().map(|(_, it)| it.clone()).collect()),
        aside.into_iter().map(|(_, it)| it.operation_id.clone()).collect(),
    )
}

impl Past {
    fn of(turn: &Turn, next: &Turn, age: usize) -> Self {
        let mut past = Self { round: turn.round, date: turn.date, changes: next.changes.clone(), ..Self::default() };
        past.settled.clone_from(&next.settled);
        if age <= ROUNDS_IN_DETAIL {
            past.orders = turn.orders.iter().map(|order| (order.planned.clone(), order.fate)).collect();
            past.headlines.clone_from(&turn.headlines);
        } else {
            past.changes.transfers.retain(|transfer| transfer.side != Side::Foreign);
        }
        past
    }
}

impl Dossier {
    pub(crate) fn owes_answer(&self, chat: &Chat) -> bool {
        let is_silenced = |nation: &String| self.ledger.red_lines().any(|line| line.ban.silences(nation));
        awaits_answer(chat) && !chat.with.iter().any(is_silenced)
    }
}

/// The other side spoke last, and not in reply to something of ours in the same round.
pub fn awaits_answer(chat: &Chat) -> bool {
    let theirs = |message: &ChatMessage| chat.with.iter().any(|with| names::same(with, &message.speaker));
    chat.messages.last().is_some_and(|last| {
        theirs(last) && chat.messages.iter().rfind(|it| !theirs(it)).is_none_or(|ours| ours.round < last.round)
    })
}

/// A message that the game does not date is of the round in which it was first heard, or it would be news for ever.
pub fn date_chats(world: &mut World, earlier: &World, turns: &[Turn]) {
    let earlier: Vec<&ChatMessage> = earlier.chats.iter().flat_map(|chat| &chat.messages).collect();
    for message in world.chats.iter_mut().flat_map(|chat| &mut chat.messages).filter(|it| it.round.is_none()) {
        let is_it = |text: &str| names::same(text, &message.text);
        let seen = earlier.iter().find(|it| it.speaker == message.speaker && it.text == message.text);
        let is_in = |turn: &&Turn| {
            turn.messages.iter().any(|sent| is_it(&sent.planned.text) || sent.replies.iter().any(|it| is_it(&it.text)))
        };
        let heard = || turns.iter().rfind(is_in).map(|turn| turn.round);
        message.round = seen.and_then(|it| it.round).or_else(heard).or(world.round);
    }
}

/// Adds what the journal heard and the observation lacks: older rounds, this round's replies, or everything on a game that shows no chats.
pub fn complete_chats(world: &mut World, turns: &[&Turn]) {
    let us = world.nation.clone().unwrap_or_else(|| "We".into());
    // Two nations can answer in the same words. Ours go by no name, since our nation may have been renamed.
    let words = |chat: &Chat, message: &ChatMessage| {
        let speaker = chat.with.iter().position(|with| chat.with.len() > 1 && names::same(with, &message.speaker));
        (speaker, names::key(&message.text))
    };
    let mut known = HashSet::new();
    for (index, chat) in world.chats.iter().enumerate() {
        known.extend(chat.messages.iter().map(|message| (index, message.round, words(chat, message))));
    }
    for turn in turns {
        let round = Some(turn.round);
        for sent in turn.messages.iter().filter(|message| message.fate != Fate::Planned) {
            let index = world.chats.iter().position(|chat| chat.is_with(&sent.planned.to)).unwrap_or_else(|| {
                world.chats.push(Chat { with: sent.planned.to.clone(), messages: Vec::new() });
                world.chats.len() - 1
            });
            let ours = ChatMessage { round, speaker: us.clone(), text: sent.planned.text.clone() };
            for message in [&ours].into_iter().chain(&sent.replies) {
                let undated = (index, None, words(&world.chats[index], message));
                let messages = &mut world.chats[index].messages;
                if !known.contains(&undated) && known.insert((index, round, undated.2)) {
                    let place = messages.iter().rposition(|it| it.round <= round).map_or(0, |last| last + 1);
                    messages.insert(place, ChatMessage { round, ..message.clone() });
                }
            }
        }
    }
}

/// A dossier with its map indexed once, for the briefing, the checks and the planner to share.
pub(crate) struct Situation<'d> {
    pub dossier: &'d Dossier,
    pub facts: Facts<'d>,
}

impl<'d> Situation<'d> {
    pub fn of(dossier: &'d Dossier) -> Self {
        Self { dossier, facts: dossier.world.facts() }
    }
}

/// A short name for a message that stays the same from one briefing to the next.
pub(crate) fn message_id(message: &ChatMessage) -> String {
    format!("m{}", &Digest::of(format!("{}{}", names::key(&message.speaker), message.text)).to_string()[..5])
}
