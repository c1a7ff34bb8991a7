//! Thinking without acting: about the saved state, about a past turn, or about every turn again. None of it writes a file.

use brain::{Briefing, Dossier, Exchange, Failure, model::Wait};
use serde::{Deserialize, Serialize};
use war_room::{
    Digest, Journal, Ledger, ModelChoice, Proposal, Settings,
    journal::{Call, Deliberation, Record, Spend, Turn},
};

use super::{Desk, history::turn_at};
use crate::{Result, Trouble};

#[derive(Debug, Clone, Serialize, specta::Type)]
pub struct Inspection {
    /// Every request of the turn, in order.
    pub calls: Vec<CallView>,
    /// The turn's lines of the journal, as JSON.
    pub records: Vec<String>,
}

#[derive(Debug, Clone, Serialize, specta::Type)]
pub struct CallView {
    pub call: Call,
    /// Computed again from the stored inputs.
    pub briefing: Option<Briefing>,
    /// Whether that is, to the character, what was sent. It is not after the briefing's version has changed.
    pub exact: bool,
    pub answer: Option<String>,
}

#[derive(Debug, Clone, Default, Deserialize, specta::Type)]
pub struct WhatIf {
    pub constitution: Option<String>,
    pub model: Option<ModelChoice>,
}

#[derive(Debug, Clone, Default)]
pub struct Replay {
    pub decisions: u32,
    /// Each with its round.
    pub differences: Vec<(u32, String)>,
}

/// A constitution, and the rounds that it ruled.
#[derive(Debug, Clone, Serialize, specta::Type)]
pub struct Version {
    pub text: String,
    pub from_round: u32,
    pub to_round: u32,
}

fn recall(journal: &mut Journal, deliberation: &Deliberation) -> Result<(Dossier, Vec<Exchange>)> {
    let exchange = |call: &Call| {
        Ok(Exchange { answer: call.answer.map(|it| journal.recall(it)).transpose()?, call: call.clone() })
    };
    let log = deliberation.calls.iter().map(exchange).collect::<Result<_>>()?;
    Ok((journal.recall(deliberation.dossier)?, log))
}

impl Desk {
    fn saved_dossier(&self) -> Result<Dossier> {
        self.read(|journal| {
            let (world, recorded) = self.saved_world(journal)?;
            if world.map.is_none() && world.unparsed.is_none() {
                return Err(Trouble::input(
                    "This campaign has no saved state to think about. Play a turn first, or import one.",
                ));
            }
            let recent = journal.turns().iter().rev().take(if recorded { 100 } else { 0 }).rev();
            let mut turns: Vec<Turn> = recent.cloned().collect();
            // The state was saved before this turn's own orders, so it is thought about as it was then.
            if let Some(turn) = turns.last_mut() {
                (turn.orders, turn.messages, turn.trail.unheard_reply) = Default::default();
            }
            Ok(Dossier::gather(self.room(), &turns, world, Vec::new())?)
        })
    }

    /// The prompt for the saved state. Calls no model.
    pub fn briefing(&self) -> Result<Briefing> {
        let dossier = self.saved_dossier()?;
        Ok(Briefing::of(&dossier, dossier.characters as usize, None).map_err(Failure::from)?)
    }

    /// The Brain's proposal for the saved state, and what it cost.
    pub async fn think(&self) -> Result<(Proposal, Spend)> {
        self.deliberate(&self.saved_dossier()?, self.room().campaign()?.settings).await
    }

    /// Decides a past turn again under another constitution or model.
    pub async fn what_if(&self, turn: u32, change: WhatIf) -> Result<(Proposal, Spend)> {
        let mut dossier: Dossier = self.read(|journal| {
            let first = turn_at(journal, turn)?.deliberations().next().map(|it| it.dossier);
            Ok(journal.recall(first.ok_or_else(|| Trouble::input("Nothing was decided in that turn."))?)?)
        })?;
        dossier.constitution = change.constitution.map_or(dossier.constitution, |text| text.trim().into());
        let settings = self.room().campaign()?.settings;
        change.model.iter().try_for_each(|choice| self.0.home.trust_if_typed(choice, [&settings]))?;
        self.deliberate(
            &dossier,
            Settings { model: change.model.unwrap_or(settings.model), fallback: None, ..settings },
        )
        .await
    }

    async fn deliberate(&self, dossier: &Dossier, settings: Settings) -> Result<(Proposal, Spend)> {
        let mut log = Vec::new();
        let waiting = |wait: Wait| tracing::warn!(wait.seconds, wait.reason, "backing off");
        let mind = self.0.home.mind(&settings, &self.room().campaign()?.settings.model).await?;
        let proposal = mind.deliberate(dossier, &mut log, &waiting).await?;
        Ok((proposal, Spend::of_calls(log.iter().map(|exchange| &exchange.call))))
    }

    pub fn inspect(&self, turn: u32) -> Result<Inspection> {
        self.read(|journal| {
            let mut calls = Vec::new();
            for deliberation in turn_at(journal, turn)?.deliberations().cloned().collect::<Vec<_>>() {
                let (dossier, log) = recall(journal, &deliberation)?;
                for (index, Exchange { call, answer }) in log.iter().cloned().enumerate() {
                    let briefing =
                        Briefing::of(&dossier, call.room as usize, log[..index].last().and_then(Exchange::repair)).ok();
                    let exact = briefing.as_ref().is_some_and(|briefing| briefing.digest() == call.briefing);
                    calls.push(CallView { call, briefing, exact, answer });
                }
            }
            let line = |record: Record| serde_json::to_string(&record).unwrap_or_default();
            Ok(Inspection { calls, records: journal.records(turn as usize)?.into_iter().map(line).collect() })
        })
    }

    /// Decides every recorded turn again with its recorded answers.
    pub fn replay(&self) -> Result<Replay> {
        self.read(|journal| {
            let turns = journal.turns().iter();
            let recorded: Vec<_> =
                turns.flat_map(|turn| turn.deliberations().map(|it| (turn.round, it.clone()))).collect();
            let mut replay = Replay { decisions: recorded.len() as u32, ..Replay::default() };
            for (round, deliberation) in recorded {
                let (dossier, log) = recall(journal, &deliberation)?;
                let proposal: Option<Proposal> = deliberation.proposal.map(|it| journal.recall(it)).transpose()?;
                let version = match deliberation.briefing_version {
                    brain::BRIEFING_VERSION => String::new(),
                    old => {
                        format!(" (recorded with briefing version {old}; this is version {})", brain::BRIEFING_VERSION)
                    }
                };
                let differences = brain::replay(&dossier, &log, proposal.as_ref().zip(deliberation.amended_ledger));
                replay.differences.extend(differences.into_iter().map(|difference| (round, difference + &version)));
            }
            for index in 0..journal.turns().len() {
                let Turn { round, changes, trail, .. } = journal.turns()[index].clone();
                for (world, open, settled) in trail.reconciliations {
                    let mut open: Ledger = journal.recall(open)?;
                    if !open.operations.is_empty()
                        && open.reconcile(&journal.recall(world)?, round, &changes.renames) != settled
                    {
                        replay.differences.push((round, "reconciliation ends other steps in the ledger".into()));
                    }
                }
            }
            Ok(replay)
        })
    }

    /// Oldest first.
    pub fn constitutions(&self) -> Result<Vec<Version>> {
        self.read(|journal| {
            let ruled = |turn: &Turn| Some((turn.deliberations().next_back()?.constitution, turn.round));
            let rounds: Vec<(Digest, u32)> = journal.turns().iter().filter_map(ruled).collect();
            let version = |rounds: &[(Digest, u32)]| {
                let ((text, from_round), (_, to_round)) = (rounds[0], rounds[rounds.len() - 1]);
                Ok(Version { text: journal.recall(text)?, from_round, to_round })
            };
            rounds.chunk_by(|a, b| a.0 == b.0).map(version).collect()
        })
    }
}
