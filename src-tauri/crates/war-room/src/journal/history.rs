//! The journal folded into turns. Resuming, the Brain's memory and the app all read this one fold.

use jiff::Timestamp;
use serde::Serialize;
use world::{Changes, ChatMessage, Date, Side};

use super::{Act, Approval, Call, Deliberation, Entry, Fate, Observation, Outcome, Record, Standing, Verdict};
use crate::{
    Digest, Held, Plan, Planned, PlannedMessage, PlannedOrder,
    ledger::{Settled, StepStatus},
};

/// One round of the game, from its first observation to its jump.
#[derive(Debug, Clone, Default, Serialize, specta::Type)]
pub struct Turn {
    pub round: u32,
    pub date: Option<Date>,
    pub nation: Option<String>,
    pub standings: Vec<Standing>,
    pub balance: Option<f64>,
    /// What the previous jump changed, and the steps that ended with it.
    pub changes: Changes,
    pub settled: Vec<Settled>,
    pub figures: Vec<(String, f64)>,
    pub summary: Option<String>,
    pub held: Vec<Held>,
    pub orders: Vec<Tracked<PlannedOrder>>,
    pub messages: Vec<Tracked<PlannedMessage>>,
    /// Of this turn's own jump.
    pub headlines: Vec<String>,
    pub arrived: Option<Date>,
    pub jumped: bool,
    /// The game was later rewound to before this turn's jump.
    pub undone: bool,
    pub spend: Spend,
    pub notices: Vec<String>,
    #[serde(skip)]
    pub trail: Trail,
}

/// Where a turn stands, and where its larger parts are stored.
#[derive(Debug, Clone, Default)]
pub struct Trail {
    /// Where its first record starts in the journal.
    pub offset: u64,
    /// The latest one, with its record.
    pub observation: Option<(u32, Observation)>,
    pub reconciled: bool,
    pub judged: bool,
    /// Those of Read and Judge, each with its record.
    pub calls: Vec<(u32, Call)>,
    /// The digest of the state text, once the advisor has been asked in this turn.
    pub state: Option<Digest>,
    pub deliberations: Vec<(u32, Timestamp, Deliberation)>,
    /// A proposal that has not been approved, with its record.
    pub awaiting: Option<(u32, Digest)>,
    /// The record of the latest approval.
    pub approval: Option<u32>,
    /// The ruler has approved a plan in this turn.
    pub by_ruler: bool,
    pub dropped: Vec<Planned>,
    /// The place of the turn whose rewind undid this one.
    undone_by: Option<usize>,
    /// What each reconciliation started from and concluded: the world, the open operations, and the steps that ended.
    pub reconciliations: Vec<(Digest, Digest, Vec<Settled>)>,
    /// A reply has come that no approved plan has taken into account.
    pub unheard_reply: bool,
    /// The last attempt to jump, unless it was rejected.
    pub jump: Option<u32>,
    /// Since a person last had the chance to look.
    pub jump_attempts: u32,
    pub jumped_at: Option<Timestamp>,
    pub events: Option<Digest>,
    pub ledger: Option<Digest>,
}

#[derive(Debug, Clone, Serialize, specta::Type)]
pub struct Tracked<T> {
    pub planned: T,
    pub fate: Fate,
    pub replies: Vec<ChatMessage>,
    /// The record of the latest attempt.
    pub attempt: Option<u32>,
    /// Why the game did not take it.
    pub refusal: Option<String>,
    /// `None` for a letter of the ruler's.
    #[serde(skip)]
    approval: Option<u32>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, specta::Type)]
pub struct Spend {
    #[specta(type = u32)]
    pub input_tokens: u64,
    #[specta(type = u32)]
    pub output_tokens: u64,
    pub dollars: f64,
    /// Those that are counted at an estimate.
    pub unpriced_calls: u32,
}

impl Spend {
    pub fn of_calls<'a>(calls: impl Iterator<Item = &'a Call>) -> Self {
        let usages = calls.filter_map(|call| call.usage.as_ref());
        usages.fold(Self::default(), |sum, usage| Self {
            input_tokens: sum.input_tokens + u64::from(usage.input_tokens),
            output_tokens: sum.output_tokens + u64::from(usage.output_tokens),
            dollars: sum.dollars + usage.dollars.unwrap_or(0.0),
            unpriced_calls: sum.unpriced_calls + u32::from(usage.estimated || usage.dollars.is_none()),
        })
    }
}

impl Turn {
    /// `None` when the map could not be read.
    pub fn regions(&self) -> Option<u32> {
        self.standings.first().map(|ours| ours.regions)
    }

    /// The previous jump gained a region or completed a step.
    pub fn shows_progress(&self) -> bool {
        self.changes.regions(Side::Gained).next().is_some()
            || self.settled.iter().any(|step| step.status == StepStatus::Complete && !step.repeat)
    }

    /// The attempt to jump, while nobody knows how it ended.
    pub fn doubtful_jump(&self) -> Option<u32> {
        self.trail.jump.filter(|_| !self.jumped)
    }

    /// The round that the game is in once this turn has got as far as it has.
    pub fn round_reached(&self) -> u32 {
        self.round.saturating_add(self.jumped.into())
    }

    pub fn date_reached(&self) -> Option<Date> {
        self.arrived.or(self.date)
    }

    /// How many approved plans have had a message sent.
    pub fn exchanges(&self) -> u32 {
        let sent: Vec<_> =
            self.messages.iter().filter(|it| it.fate != Fate::Planned && it.approval.is_some()).collect();
        sent.chunk_by(|a, b| a.approval == b.approval).count() as u32
    }

    pub fn observation_record(&self) -> Option<u32> {
        self.trail.observation.as_ref().map(|(record, _)| *record)
    }

    pub fn observation(&self) -> Option<&Observation> {
        self.trail.observation.as_ref().map(|(_, observation)| observation)
    }

    pub fn deliberations(&self) -> impl DoubleEndedIterator<Item = &Deliberation> {
        self.trail.deliberations.iter().map(|(_, _, deliberation)| deliberation)
    }

    /// In the order in which they were made.
    pub fn calls(&self) -> impl Iterator<Item = &Call> {
        let decisions =
            self.trail.deliberations.iter().flat_map(|(record, _, it)| it.calls.iter().map(move |call| (record, call)));
        let mut calls: Vec<_> = self.trail.calls.iter().map(|(record, call)| (record, call)).chain(decisions).collect();
        calls.sort_by_key(|(record, _)| **record);
        calls.into_iter().map(|(_, call)| call)
    }

    /// What has been approved and is not yet in the game.
    pub fn plan_left(&self) -> Plan {
        fn left<T: Clone>(tracked: &[Tracked<T>]) -> Vec<T> {
            tracked.iter().filter(|it| it.fate == Fate::Planned).map(|it| it.planned.clone()).collect()
        }
        let mut messages = self.messages.clone();
        // A letter that did not go out is not sent later unseen.
        messages.retain(|message| message.refusal.is_none() && message.approval.is_some());
        Plan { orders: left(&self.orders), messages: left(&messages) }
    }

    pub(super) fn outline(&mut self) {
        (self.figures, self.held, self.trail.calls, self.trail.dropped) = Default::default();
        (self.orders, self.messages, self.headlines, self.summary, self.notices) = Default::default();
        (self.changes, self.settled, self.trail.reconciliations) = Default::default();
        self.standings.truncate(1);
        self.standings.shrink_to_fit();
        self.trail.deliberations.shrink_to_fit();
        self.trail.deliberations.iter_mut().for_each(|(.., it)| {
            it.summary = None;
            it.calls.shrink_to_fit();
        });
        self.trail.observation.iter_mut().for_each(|(_, seen)| (seen.standings, seen.consulted) = Default::default());
    }

    fn approve(&mut self, id: u32, Approval { plan, ledger, by_ruler, dropped, held }: Approval) {
        self.trail.ledger = Some(ledger);
        self.trail.by_ruler |= by_ruler;
        self.trail.dropped.extend(dropped);
        for it in held {
            self.held.retain(|old| !old.planned.is(&it.planned));
            self.held.push(it);
        }
        self.held.retain(|held| !plan.has(&held.planned));
        self.trail.dropped.retain(|dropped| !plan.has(dropped));
        // What may already be in the game stays on the record, whatever the new plan says.
        self.orders.retain(|order| order.fate != Fate::Planned);
        self.messages.retain(|it| it.fate != Fate::Planned || it.refusal.is_some() || it.approval.is_none());
        track(&mut self.orders, plan.orders, Some(id), |a, b| a.text == b.text);
        track(&mut self.messages, plan.messages, Some(id), same_message);
        (self.trail.approval, self.trail.awaiting, self.trail.unheard_reply) = (Some(id), None, false);
    }

    fn attempt(&mut self, id: u32, act: &Act) {
        match act {
            Act::Order { text } => begin(&mut self.orders, id, |it| it.text == *text),
            Act::Message { to, text } => begin(&mut self.messages, id, |it| it.text == *text && it.to == *to),
            Act::Jump { .. } => {
                self.trail.jump = Some(id);
                self.trail.jump_attempts += 1;
            }
            Act::Question { .. } | Act::Creation { .. } => {}
        }
    }

    fn conclude(&mut self, attempt: Option<u32>, outcome: Outcome, at: Timestamp) {
        let fate = match outcome.verdict {
            Verdict::Accepted => Fate::Entered,
            Verdict::Rejected => Fate::Planned,
            Verdict::Unknown => Fate::Unknown,
        };
        if let Some(order) = self.orders.iter_mut().find(|order| order.attempt == attempt) {
            order.fate = fate;
        } else if let Some(message) = self.messages.iter_mut().find(|message| message.attempt == attempt) {
            self.trail.unheard_reply |= !outcome.replies.is_empty();
            message.refusal = outcome.detail.filter(|_| outcome.for_good);
            (message.fate, message.replies) = (fate, outcome.replies);
        } else if self.trail.jump == attempt {
            if outcome.events.is_some() {
                (self.headlines, self.trail.events) = (outcome.headlines, outcome.events);
            }
            match outcome.verdict {
                Verdict::Accepted => {
                    (self.jumped, self.arrived, self.trail.jumped_at) = (true, outcome.arrived, Some(at))
                }
                Verdict::Rejected => (self.headlines, self.trail.events, self.trail.jump) = (Vec::new(), None, None),
                Verdict::Unknown => {}
            }
        }
    }
}

fn same_message(a: &PlannedMessage, b: &PlannedMessage) -> bool {
    a.text == b.text && a.to == b.to
}

fn track<T>(tracked: &mut Vec<Tracked<T>>, plan: Vec<T>, approval: Option<u32>, same: impl Fn(&T, &T) -> bool) {
    for planned in plan {
        if !tracked.iter().any(|it| same(&it.planned, &planned)) {
            tracked.push(Tracked {
                planned,
                fate: Fate::Planned,
                replies: Vec::new(),
                attempt: None,
                refusal: None,
                approval,
            });
        }
    }
}

fn begin<T>(tracked: &mut [Tracked<T>], attempt: u32, is_it: impl Fn(&T) -> bool) {
    if let Some(it) = tracked.iter_mut().find(|it| is_it(&it.planned)) {
        (it.fate, it.attempt) = (Fate::Unknown, Some(attempt));
    }
}

/// A new turn of an earlier round undoes those since. If the game comes forward again unplayed, they stand once more.
fn mark_undone(turns: &mut [Turn], round: u32) {
    if let Some((rewound, earlier)) = turns.split_last_mut().filter(|(last, _)| !last.jumped && last.round < round) {
        let place = Some(earlier.len());
        for turn in earlier.iter_mut().rev().take_while(|turn| turn.undone).filter(|it| it.trail.undone_by == place) {
            (turn.undone, rewound.undone) = (false, true);
        }
    }
    let place = turns.len();
    for turn in turns.iter_mut().rev().take_while(|turn| turn.undone || turn.round >= round).filter(|it| !it.undone) {
        (turn.undone, turn.trail.undone_by) = (true, Some(place));
    }
}

pub(super) fn fold(turns: &mut Vec<Turn>, Record { id, parent, at, entry }: Record, offset: u64) {
    if let Entry::Observation(seen) = &entry
        && turns.last().is_none_or(|turn| turn.jumped || turn.round != seen.round)
    {
        mark_undone(turns, seen.round);
        turns.push(Turn { round: seen.round, trail: Trail { offset, ..Trail::default() }, ..Turn::default() });
    }
    let Some((turn, earlier)) = turns.split_last_mut() else { return };
    match entry {
        Entry::Observation(seen) => {
            (turn.date, turn.nation, turn.balance) = (seen.date, seen.nation.clone(), seen.tab.balance);
            turn.standings.clone_from(&seen.standings);
            turn.trail.state = seen.consulted.as_ref().map(|it| it.state).or(turn.trail.state);
            (turn.trail.observation, turn.trail.reconciled) = (Some((id, seen)), false);
        }
        Entry::Reconciliation(found) => {
            let orders =
                earlier.iter_mut().rfind(|turn| !turn.undone).into_iter().flat_map(|previous| &mut previous.orders);
            orders.zip(found.fates).for_each(|(order, fate)| order.fate = fate);
            let seen = turn.observation().map(|seen| (seen.world, found.open, found.settled.clone()));
            turn.trail.reconciliations.extend(seen);
            turn.settled.extend(found.settled);
            turn.figures = found.figures;
            (turn.changes, turn.trail.ledger, turn.trail.reconciled) = (found.changes, Some(found.ledger), true);
        }
        Entry::Proposal(deliberation) => {
            if let Some(proposal) = deliberation.proposal {
                (turn.trail.awaiting, turn.summary) = (Some((id, proposal)), deliberation.summary.clone());
            }
            turn.trail.deliberations.push((id, at, deliberation));
            turn.spend = Spend::of_calls(turn.calls());
        }
        Entry::Calls { calls } => {
            turn.trail.calls.extend(calls.into_iter().map(|call| (id, call)));
            turn.spend = Spend::of_calls(turn.calls());
        }
        Entry::Reading { ledger } => turn.trail.ledger = Some(ledger),
        Entry::Judgement { settled, ledger } => {
            turn.settled.extend(settled);
            (turn.trail.ledger, turn.trail.judged) = (Some(ledger), true);
        }
        Entry::Approval(approval) => turn.approve(id, approval),
        Entry::Letter { message } => track(&mut turn.messages, vec![message], None, same_message),
        Entry::Attempt { act } => turn.attempt(id, &act),
        Entry::Result(outcome) => turn.conclude(parent, outcome, at),
        Entry::Notice { text } => turn.notices.push(text),
        Entry::Pause { .. } => turn.trail.jump_attempts = 0,
    }
}
