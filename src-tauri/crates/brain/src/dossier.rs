//! Every input of one decision. The Brain reads nothing else, so a stored dossier can be decided again.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};
use war_room::{
    Digest, Directive, Document, Ledger, Plan, PlannedOrder, Room,
    journal::{Fate, Turn},
    ledger::{Operation, Settled, StepStatus},
};
use world::{Atlas, Changes, Chat, ChatMessage, Date, Event, Progress, Side, World, names};

pub const ROUNDS_REMEMBERED: usize = 40;
const ENDED_OPERATIONS_REMEMBERED: usize = 40;
/// An order given this many rounds running without effect is refused the next time.
pub(crate) const FRUITLESS_ROUNDS: usize = 3;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Dossier {
    pub constitution: String,
    pub handbook: String,
    pub directives: Vec<Directive>,
    /// Without the operations that ended long ago, so that a turn's inputs do not grow with the campaign.
    pub ledger: Ledger,
    /// The ids of those, each with whether it succeeded.
    pub long_ended: Vec<(String, bool)>,
    pub follow_through: Progress,
    pub world: World,
    pub advice: String,
    /// Oldest first.
    pub past: Vec<Past>,
    /// Orders that were approved this round and are not yet entered.
    pub draft: Vec<PlannedOrder>,
    /// Proposals that the ruler sent back this round.
    pub declined: Vec<Plan>,
    /// Replies have come since the draft.
    pub replied: bool,
    pub may_write: bool,
    pub language: Option<String>,
    pub jump: String,
    pub characters: u32,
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
        Ok(Self {
            constitution,
            handbook: room.document(Document::Handbook)?.trim().into(),
            directives: room.standing_directives()?,
            ledger,
            long_ended,
            follow_through,
            advice: if now.is_none_or(|turn| turn.trail.state.is_some()) { room.advice()? } else { String::new() },
            past: past.collect(),
            draft: draft.into_iter().map(|order| order.planned.clone()).collect(),
            declined,
            replied: now.is_some_and(|turn| turn.trail.unheard_reply),
            may_write: now.map_or(0, |turn| turn.exchanges()) < settings.exchanges,
            language: settings.language.filter(|language| !language.trim().is_empty()),
            jump: settings.jump,
            characters: settings.briefing_characters,
            world,
        })
    }

    pub fn round(&self) -> u32 {
        // Far above any game, and low enough for deadlines to be added to it.
        self.world.round.unwrap_or(1).min(u32::MAX / 2)
    }

    pub(crate) fn needs_objectives(&self) -> bool {
        !self.ledger.has_objectives_for(&self.constitution)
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

    /// For how many rounds running this order has been given with nothing to show for it.
    pub(crate) fn fruitless_rounds(&self, text: &str) -> usize {
        let fruitless = |past: &&Past| {
            let given =
                past.orders.iter().find(|(order, fate)| *fate != Fate::Missing && names::same(&order.text, text));
            given.is_some_and(|(order, _)| !past.bore_fruit(order))
        };
        self.past.iter().rev().take_while(fruitless).count()
    }
}

fn set_aside_long_ended(ledger: &Ledger) -> (Ledger, Vec<(String, bool)>) {
    let ended = |operation: &Operation| operation.steps.iter().map(|step| step.ended_round).max().flatten();
    let mut closed: Vec<_> = ledger
        .operations
        .iter()
        .enumerate()
        .filter(|(_, it)| !it.is_open())
        .map(|(place, it)| (ended(it), place))
        .collect();
    closed.sort_unstable();
    let old: HashSet<usize> =
        closed.into_iter().rev().skip(ENDED_OPERATIONS_REMEMBERED).map(|(_, place)| place).collect();
    let (aside, kept): (Vec<_>, Vec<_>) = ledger.operations.iter().enumerate().partition(|(at, _)| old.contains(at));
    (
        ledger.with_operations(kept.into_iter().map(|(_, it)| it.clone()).collect()),
        aside.into_iter().map(|(_, it)| (it.operation_id.clone(), it.succeeded())).collect(),
    )
}

impl Past {
    fn of(turn: &Turn, next: &Turn, age: usize) -> Self {
        let mut past = Self { round: turn.round, date: turn.date, changes: next.changes.clone(), ..Self::default() };
        past.settled.clone_from(&next.settled);
        if age <= FRUITLESS_ROUNDS {
            past.orders = turn.orders.iter().map(|order| (order.planned.clone(), order.fate)).collect();
            past.headlines.clone_from(&turn.headlines);
        } else {
            past.changes.transfers.retain(|transfer| transfer.side != Side::Foreign);
        }
        past
    }

    /// Its step was completed, or the map changed in our favour somewhere that it names.
    pub(crate) fn bore_fruit(&self, order: &PlannedOrder) -> bool {
        let its_step = |step: &Settled| {
            order.operation_id.as_ref() == Some(&step.operation_id) && order.step_id.as_ref() == Some(&step.step_id)
        };
        let gains = self.changes.transfers.iter().filter(|transfer| transfer.side == Side::Gained);
        let mut places = gains.flat_map(|it| it.regions.iter().chain(&it.from)).chain(&self.changes.reinforced);
        self.settled.iter().any(|step| step.status == StepStatus::Complete && its_step(step))
            || places.any(|place| names::occurs(place, &order.text))
    }
}

/// Adds what the journal heard and the observation lacks: older rounds, this round's replies, or everything on a game that shows no chats.
pub fn complete_chats(world: &mut World, turns: &[&Turn]) {
    let us = world.nation.clone().unwrap_or_else(|| "We".into());
    let mut known: HashSet<(usize, Option<u32>, String)> = HashSet::new();
    for (index, chat) in world.chats.iter().enumerate() {
        known.extend(chat.messages.iter().map(|message| (index, message.round, names::key(&message.text))));
    }
    for turn in turns {
        let round = Some(turn.round);
        for sent in turn.messages.iter().filter(|message| message.fate != Fate::Planned) {
            let index = world.chats.iter().position(|chat| chat.is_with(&sent.planned.to)).unwrap_or_else(|| {
                world.chats.push(Chat { with: sent.planned.to.clone(), messages: Vec::new() });
                world.chats.len() - 1
            });
            let ours = ChatMessage { round, speaker: us.clone(), text: sent.planned.text.clone() };
            let messages = &mut world.chats[index].messages;
            for message in [&ours].into_iter().chain(&sent.replies) {
                let undated = (index, None, names::key(&message.text));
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
    pub atlas: Option<Atlas<'d>>,
}

impl<'d> Situation<'d> {
    pub fn of(dossier: &'d Dossier) -> Self {
        Self { dossier, atlas: dossier.world.atlas() }
    }
}

/// A short name for a message that stays the same from one briefing to the next.
pub(crate) fn message_id(message: &ChatMessage) -> String {
    format!("m{}", &Digest::of(format!("{}{}", names::key(&message.speaker), message.text)).to_string()[..5])
}
