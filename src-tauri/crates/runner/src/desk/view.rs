//! A campaign as people see it.

use std::sync::Arc;

use base64::{Engine, prelude::BASE64_STANDARD};
use serde::Serialize;
use war_room::{
    Campaign, Digest, Directive, Document, Journal, Ledger, Proposal,
    journal::{Spend, Turn},
    ledger::{Objective, Step},
};
use world::{Chat, Date, Progress, Test, World};

use super::{Desk, Report, Week, history::turn_at};
use crate::{Result, limits, pictures};

/// All that the war room shows of the present, so that it is drawn once.
#[derive(Debug, Clone, Serialize, specta::Type)]
#[serde(rename = "CampaignStanding")]
pub struct Standing {
    pub overview: Overview,
    pub weeks: Vec<Week>,
    /// Of the last turn that was decided.
    pub latest: Option<Report>,
    pub ledger: LedgerView,
}

#[derive(Debug, Clone, Serialize, specta::Type)]
pub struct LedgerView {
    pub ledger: Arc<Ledger>,
    /// For each operation, for each of its steps.
    pub notes: Vec<Vec<StepNote>>,
}

#[derive(Debug, Clone, Serialize, specta::Type)]
pub struct StepNote {
    pub overdue: bool,
    /// Its test, in words.
    pub measure: Option<String>,
}

#[derive(Debug, Clone, Serialize, specta::Type)]
pub struct Overview {
    pub campaign: Campaign,
    pub nation: Option<String>,
    /// The round that the game is in, and its date.
    pub round: Option<u32>,
    pub date: Option<Date>,
    /// How many we own. `None` before the first observation, and when the state could not be parsed.
    pub regions: Option<u32>,
    /// The Brain is reading the state as text, and no ownership is claimed.
    pub unparsed: bool,
    pub balance: Option<f64>,
    /// How many turns the journal holds.
    pub turns: u32,
    pub objectives: Vec<ObjectiveView>,
    /// The constitution has changed, and the next plan will draw them up again.
    pub objectives_outdated: bool,
    pub objectives_met: bool,
    pub fallen: bool,
    pub directives: Vec<DirectiveView>,
    pub follow_through: Progress,
    pub spend: Spend,
    pub spend_today: Spend,
    pub turns_today: u32,
    pub awaiting: Option<Proposal>,
}

#[derive(Debug, Clone, Serialize, specta::Type)]
pub struct ObjectiveView {
    pub objective: Objective,
    /// The test in words.
    pub measure: Option<String>,
    pub progress: Option<Progress>,
}

#[derive(Debug, Clone, Serialize, specta::Type)]
pub struct DirectiveView {
    pub directive: Directive,
    pub progress: Option<Progress>,
    pub conflict: Option<String>,
    /// The ids of the operations that serve it.
    pub operations: Vec<String>,
}

#[derive(Debug, Clone, Serialize, specta::Type)]
pub struct DocumentView {
    pub text: String,
    /// To be given back when saving, so that a stale editor overwrites nothing.
    pub digest: Digest,
}

impl Desk {
    pub fn standing(&self) -> Result<Standing> {
        let (overview, weeks) = (self.overview()?, self.weeks()?);
        let latest = weeks.iter().rfind(|week| week.decided && !week.undone);
        let latest = latest.map(|week| self.report(week.place)).transpose()?;
        Ok(Standing { overview, weeks, latest, ledger: self.ledger(None)? })
    }

    pub fn overview(&self) -> Result<Overview> {
        let (campaign, ledger) = (self.room().campaign()?, self.room().ledger()?);
        let (constitution, directives) = (self.room().document(Document::Constitution)?, self.room().directives()?);
        self.read(|journal| {
            let world = self.saved_world(journal)?.0;
            let awaiting = journal.turns().last().filter(|turn| !turn.jumped).and_then(|turn| turn.trail.awaiting);
            let awaiting = awaiting.map(|(_, proposal)| journal.recall(proposal)).transpose()?;
            let (turns, atlas) = (journal.turns(), world.atlas());
            let (last, (spend_today, turns_today)) =
                (turns.last(), limits::today(&self.0.home, self.room().dir(), turns).unwrap_or_default());
            let round = last.map(Turn::round_reached).or(world.round);
            let objectives_outdated = !ledger.has_objectives_for(&constitution);

            let objectives = ledger.objectives.iter().map(|objective| ObjectiveView {
                measure: objective.test.as_ref().map(Test::describe),
                progress: atlas.as_ref().and_then(|atlas| objective.progress(atlas)),
                objective: objective.clone(),
            });
            let directives = directives.into_iter().map(|directive| {
                let reading = ledger.reading(directive.id);
                DirectiveView {
                    progress: reading.and_then(|it| it.test.as_ref()?.progress(atlas.as_ref()?)),
                    conflict: reading.and_then(|it| it.conflict.clone()),
                    operations: ledger.serving(directive.id).map(|it| it.operation_id.clone()).collect(),
                    directive,
                }
            });
            Ok(Overview {
                nation: world.nation.clone().or(campaign.game.nation.clone()),
                campaign,
                round,
                date: last.and_then(Turn::date_reached).or(world.date),
                regions: atlas.as_ref().map(|atlas| atlas.our_regions().len() as u32),
                unparsed: world.unparsed.is_some(),
                balance: last.and_then(|turn| turn.balance),
                turns: turns.len() as u32,
                objectives: objectives.collect(),
                objectives_outdated,
                objectives_met: ledger.fulfils(&constitution, atlas.as_ref()),
                fallen: crate::reign::has_fallen(turns),
                directives: directives.collect(),
                follow_through: ledger.follow_through(round.unwrap_or(0)),
                spend: Spend::of(turns.iter().flat_map(Turn::deliberations)),
                spend_today,
                turns_today,
                awaiting,
            })
        })
    }

    /// The journal's latest world, unless `current_state.json` was imported or edited. Says whether it is the journal's.
    pub(super) fn saved_world(&self, journal: &mut Journal) -> Result<(World, bool)> {
        let state = self.room().state()?;
        let recorded = journal.turns().iter().rev().find_map(|turn| turn.trail.state);
        if recorded == Some(Digest::of(&state)) || state.trim().is_empty() {
            return Ok((journal.latest_world()?, true));
        }
        Ok((crate::seat::engine(self.room().campaign()?.game.kind).read_state(&state), false))
    }

    /// As it stood in that turn, or as it is now.
    pub fn ledger(&self, turn: Option<u32>) -> Result<LedgerView> {
        let (ledger, round) = self.read(|journal| match turn {
            None => Ok((self.room().ledger()?, journal.turns().last().map_or(0, |turn| turn.round))),
            Some(turn) => {
                let (stored, round) = turn_at(journal, turn).map(|turn| (turn.trail.ledger, turn.round))?;
                Ok((journal.recall_if_held(stored)?, round))
            }
        })?;
        let note =
            |step: &Step| StepNote { overdue: step.is_overdue(round), measure: step.test.as_ref().map(Test::describe) };
        let notes = ledger.operations.iter().map(|operation| operation.steps.iter().map(note).collect()).collect();
        Ok(LedgerView { ledger, notes })
    }

    /// The map at the start of that turn, as a base64 JPEG.
    pub fn picture(&self, turn: u32) -> Option<String> {
        pictures::as_of(self.room(), turn).map(|jpeg| BASE64_STANDARD.encode(jpeg))
    }

    /// Every thread, from the game's latest messages and all that Regent sent and heard.
    pub fn chats(&self) -> Result<Vec<Chat>> {
        self.read(|journal| {
            let mut world = journal.latest_world()?;
            brain::complete_chats(&mut world, &journal.turns().iter().filter(|turn| !turn.undone).collect::<Vec<_>>());
            Ok(world.chats)
        })
    }

    /// The names on the latest map, polities then regions, for fields that must hold one.
    pub fn map_names(&self) -> Result<(Vec<String>, Vec<String>)> {
        let world = self.read(|journal| self.saved_world(journal))?.0;
        let names = world
            .atlas()
            .map(|it| (it.polity_names().map(String::from).collect(), it.region_names().map(String::from).collect()));
        Ok(names.unwrap_or_default())
    }

    pub fn document(&self, document: Document) -> Result<DocumentView> {
        let text = self.room().document(document)?;
        Ok(DocumentView { digest: Digest::of(&text), text })
    }
}
