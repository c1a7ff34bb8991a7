//! What damage to the journal's files has cost, and playing on without it.

use std::{collections::HashSet, fmt};

use serde::de::DeserializeOwned;

use super::{Digest, Journal, Turn};
use crate::Result;

const MOST_LISTED: usize = 12;

/// The history that can no longer be read.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Damage {
    /// The lines of `journal.jsonl` that were passed over.
    pub lines: Vec<u32>,
    /// The rounds of which something is missing from `journal.inputs`.
    pub rounds: Vec<u32>,
}

impl fmt::Display for Damage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.lines.is_empty() {
            write!(
                f,
                "journal.jsonl is damaged in {}, so that much is left out of the history. ",
                spans("line", &self.lines)
            )?;
        }
        if !self.rounds.is_empty() {
            let rounds = spans("round", &self.rounds);
            write!(f, "journal.inputs is damaged or missing, so {rounds} cannot be inspected or replayed in full. ")?;
        }
        write!(f, "Play can go on. A backup of the file would bring that history back.")
    }
}

/// Such as `rounds 1 to 4, 9`.
fn spans(noun: &str, numbers: &[u32]) -> String {
    let mut spans = numbers.chunk_by(|a, b| a.checked_add(1) == Some(*b)).map(|span| match span {
        [first, .., last] => format!("{first} to {last}"),
        _ => span[0].to_string(),
    });
    let listed = Vec::from_iter(spans.by_ref().take(MOST_LISTED)).join(", ");
    let (plural, more) = (if numbers.len() > 1 { "s" } else { "" }, spans.next().map_or("", |_| " and later ones"));
    format!("{noun}{plural} {listed}{more}")
}

/// The values that a turn's records name.
fn stored(turn: &Turn) -> impl Iterator<Item = Digest> {
    let decided = turn.deliberations().flat_map(|it| [it.dossier, it.constitution].into_iter().chain(it.proposal));
    let decided = decided.chain(turn.calls().flat_map(|call| call.request.into_iter().chain(call.answer)));
    let reconciled = turn.trail.reconciliations.iter().flat_map(|(world, open, _)| [*world, *open]);
    let seen = turn.observation().map(|seen| seen.world);
    decided.chain(reconciled).chain(seen).chain(turn.trail.events).chain(turn.trail.ledger)
}

impl Journal {
    /// Checks every value of every turn. `None` when all is whole.
    pub fn damage(&mut self) -> Result<Option<Damage>> {
        let names: HashSet<Digest> = self.turns.iter().flat_map(stored).collect();
        let lost: HashSet<Digest> = self.inputs.lost(Vec::from_iter(names))?.into_iter().collect();
        let affected = self.turns.iter().filter(|turn| stored(turn).any(|name| lost.contains(&name)));
        let mut rounds: Vec<u32> = affected.map(|turn| turn.round).collect();
        rounds.sort_unstable();
        rounds.dedup();
        Ok(Some(Damage { lines: self.damaged_lines.clone(), rounds }).filter(|damage| *damage != Damage::default()))
    }

    /// As `damage`, but it checks only the first time, and after something has proved to be lost.
    pub fn new_damage(&mut self) -> Result<Option<Damage>> {
        if std::mem::replace(&mut self.checked, true) { Ok(None) } else { self.damage() }
    }

    pub fn holds(&mut self, value: Digest) -> Result<bool> {
        let held = self.inputs.lost(vec![value])?.is_empty();
        self.checked &= held;
        Ok(held)
    }

    /// For a view, which shows what is left. Empty when there is no such value, or when it was lost.
    pub fn recall_if_held<T: DeserializeOwned + Default>(&mut self, value: Option<Digest>) -> Result<T> {
        match value {
            Some(value) if self.holds(value)? => self.recall(value),
            _ => Ok(T::default()),
        }
    }

    /// A proposal of the turn in progress that cannot be read counts as never made, so that another is.
    pub fn forget_lost_proposals(&mut self) -> Result<()> {
        let Some(turn) = self.turns.last_mut().filter(|turn| !turn.jumped) else { return Ok(()) };
        for (record, _, deliberation) in &mut turn.trail.deliberations {
            if let Some(proposal) = deliberation.proposal
                && !self.inputs.lost(vec![proposal, deliberation.dossier])?.is_empty()
            {
                (deliberation.proposal, self.checked) = (None, false);
                turn.trail.awaiting.take_if(|(awaiting, _)| awaiting == record);
            }
        }
        Ok(())
    }
}
