//! Thinking without acting: about the saved state, about a past turn, or about every turn again. None of it writes a file.

use brain::{Dossier, Failure, Session};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use war_room::{
    Digest, Journal, Ledger, ModelChoice, Proposal, Settings,
    journal::{Exchange, Record, Request, Spend, Turn},
    ledger::{Reading, Settled},
};
use world::World;

use super::{Desk, history::turn_at};
use crate::{Result, Trouble, models::log_wait, words::RulersWords};

#[derive(Debug, Clone, Serialize, specta::Type)]
pub struct Inspection {
    /// Every request of the turn, in order, as it was sent and answered.
    pub calls: Vec<Exchange>,
    /// The turn's lines of the journal, as JSON.
    pub records: Vec<String>,
}

#[derive(Debug, Clone, Serialize, specta::Type)]
pub struct Thought {
    pub proposal: Proposal,
    /// How the ruler's words were read for it.
    pub readings: Vec<Reading>,
    pub spend: Spend,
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
    /// The rounds that were decided by another version of the Brain, and so cannot be decided again.
    pub undecidable: Vec<u32>,
}

/// A constitution, and the rounds that it ruled.
#[derive(Debug, Clone, Serialize, specta::Type)]
pub struct Version {
    pub text: String,
    pub from_round: u32,
    pub to_round: u32,
}

/// Of any format.
fn recall_dossier(journal: &mut Journal, digest: Digest) -> Result<Dossier> {
    let mut stored: Value = journal.recall(digest)?;
    if stored["ledger"].get("ledger_format").is_none() {
        war_room::ledger::upgrade(&mut stored["ledger"]);
        stored["long_ended"] = Value::Array(Vec::new());
    }
    serde_json::from_value(stored).map_err(|_| Trouble::input("What that turn was decided on cannot be read."))
}

fn words_of(dossier: &Dossier) -> RulersWords {
    RulersWords {
        constitution: dossier.constitution.clone(),
        directives: dossier.standing_directives().cloned().collect(),
    }
}

impl Desk {
    /// With `recorded`, `world` is the journal's latest, and what led to it is remembered.
    pub(super) fn dossier(&self, world: World, recorded: bool) -> Result<Dossier> {
        self.read(|journal| {
            let recent = journal.turns().iter().rev().take(if recorded { 100 } else { 0 }).rev();
            let mut turns: Vec<Turn> = recent.cloned().collect();
            // The state was saved before this turn's own orders, so it is thought about as it was then.
            if let Some(turn) = turns.last_mut() {
                (turn.orders, turn.messages, turn.trail.unheard_reply) = Default::default();
            }
            Ok(Dossier::gather(self.room(), &turns, world, Vec::new())?)
        })
    }

    fn saved_dossier(&self) -> Result<Dossier> {
        let (world, recorded) = self.read(|journal| self.saved_world(journal))?;
        if world.map.is_none() && world.unparsed.is_none() {
            return Err(Trouble::input(
                "This campaign has no saved state to think about. Play a turn first, or import one.",
            ));
        }
        self.dossier(world, recorded)
    }

    /// The prompt for the saved state. Calls no model.
    pub fn briefing(&self) -> Result<Request> {
        let mut dossier = self.saved_dossier()?;
        words_of(&dossier).read_forms_into(&mut dossier.ledger, &dossier.world.facts());
        Ok(brain::briefing(&dossier).map_err(Failure::from)?)
    }

    /// The Brain's proposal for the saved state, and what it cost.
    pub async fn think(&self) -> Result<Thought> {
        self.deliberate(self.saved_dossier()?, self.room().campaign()?.settings).await
    }

    /// Decides a past turn again under another constitution or model.
    pub async fn what_if(&self, turn: u32, change: WhatIf) -> Result<Thought> {
        let mut dossier = self.read(|journal| {
            let first = turn_at(journal, turn)?.deliberations().next().map(|it| it.dossier);
            recall_dossier(journal, first.ok_or_else(|| Trouble::input("Nothing was decided in that turn."))?)
        })?;
        dossier.constitution = change.constitution.map_or(dossier.constitution, |text| text.trim().into());
        let settings = self.room().campaign()?.settings;
        change.model.iter().try_for_each(|choice| self.0.home.trust_if_typed(choice, [&settings]))?;
        self.deliberate(dossier, Settings { model: change.model.unwrap_or(settings.model), fallback: None, ..settings })
            .await
    }

    async fn deliberate(&self, mut dossier: Dossier, settings: Settings) -> Result<Thought> {
        let (mind, mut log) = (self.0.home.mind(&settings, &self.room().campaign()?.settings.model).await?, Vec::new());
        let mut session = Session::new(&mind, &settings, &mut log, &log_wait);
        words_of(&dossier).read_into(&mut session, &mut dossier.ledger, &dossier.world.facts()).await?;
        let proposal = session.decide(&dossier).await?;
        Ok(Thought {
            proposal,
            readings: dossier.ledger.readings,
            spend: Spend::of_calls(log.iter().map(|it| &it.call)),
        })
    }

    pub fn inspect(&self, turn: u32) -> Result<Inspection> {
        self.read(|journal| {
            let calls: Vec<_> = turn_at(journal, turn)?.calls().cloned().collect();
            let calls = calls.iter().map(|call| journal.recall_call(call)).collect::<Result<_, _>>()?;
            let line = |record: Record| serde_json::to_string(&record).unwrap_or_default();
            Ok(Inspection { calls, records: journal.records(turn as usize)?.into_iter().map(line).collect() })
        })
    }

    /// Decides every recorded turn again with its recorded answers.
    pub fn replay(&self) -> Result<Replay> {
        self.read(|journal| {
            let mut replay = Replay::default();
            for index in 0..journal.turns().len() {
                let Turn { round, changes, trail, .. } = journal.turns()[index].clone();
                for (.., deliberation) in trail.deliberations {
                    if deliberation.briefing_version != brain::BRIEFING_VERSION {
                        replay.undecidable.push(round);
                        continue;
                    }
                    let dossier: Dossier = journal.recall(deliberation.dossier)?;
                    let log = deliberation
                        .calls
                        .iter()
                        .map(|call| journal.recall_call(call))
                        .collect::<Result<Vec<_>, _>>()?;
                    let proposal: Option<Proposal> = deliberation.proposal.map(|it| journal.recall(it)).transpose()?;
                    let differences = brain::replay(&dossier, &log, proposal.as_ref().zip(deliberation.amended_ledger));
                    replay.differences.extend(differences.into_iter().map(|difference| (round, difference)));
                    replay.decisions += 1;
                }
                for (world, open, settled) in trail.reconciliations {
                    // One of format 1 was reconciled by other rules.
                    let open = journal.recall::<Value>(open)?;
                    let open = serde_json::from_value::<Ledger>(open).ok().filter(|it| it.ledger_format > 0);
                    let Some(mut open) = open.filter(|open| !open.operations.is_empty()) else { continue };
                    let ends =
                        |settled: Vec<Settled>| settled.into_iter().map(|it| (it.operation_id, it.step_id, it.status));
                    if !ends(open.reconcile(&journal.world(world)?.facts(), round, &changes)).eq(ends(settled)) {
                        replay.differences.push((round, "reconciliation ends other steps in the ledger".into()));
                    }
                }
            }
            replay.undecidable.dedup();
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
