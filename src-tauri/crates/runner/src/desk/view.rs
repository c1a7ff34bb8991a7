//! A campaign as people see it.

use std::sync::Arc;

use base64::{Engine, prelude::BASE64_STANDARD};
use brain::read::Words;
use serde::Serialize;
use war_room::{
    Campaign, Digest, Directive, DirectiveStatus, Document, Journal, Ledger,
    journal::{Spend, Turn},
    ledger::{FollowThrough, Operation, Step},
};
use world::{Chat, Condition, Date, Facts, World};

use super::{Desk, Report, Week, history::turn_at};
use crate::{ReadingView, Result, Review, first_reading::world_before_play, limits, pictures};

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
    /// One for each operation.
    pub notes: Vec<OperationNote>,
    /// The constitution's goals and red lines as they stood.
    pub constitution: ReadingView,
    pub follow_through: FollowThrough,
}

#[derive(Debug, Clone, Serialize, specta::Type)]
pub struct OperationNote {
    pub open: bool,
    /// How its own test stands, in words.
    pub measure: Option<String>,
    pub steps: Vec<StepNote>,
}

#[derive(Debug, Clone, Serialize, specta::Type)]
pub struct StepNote {
    pub overdue: bool,
    /// Its test in words or, while it is pending, how that stands.
    pub measure: String,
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
    pub constitution: ReadingView,
    pub objectives_met: bool,
    pub fallen: bool,
    pub directives: Vec<DirectiveView>,
    pub follow_through: FollowThrough,
    pub spend: Spend,
    pub spend_today: Spend,
    pub turns_today: u32,
    pub awaiting: Option<Review>,
}

#[derive(Debug, Clone, Serialize, specta::Type)]
pub struct DirectiveView {
    pub directive: Directive,
    /// Empty once it is withdrawn.
    pub reading: ReadingView,
    /// The ids of the operations that serve it.
    pub operations: Vec<String>,
}

#[derive(Debug, Clone, Serialize, specta::Type)]
pub struct DocumentView {
    pub text: String,
    /// To be given back when saving, so that a stale editor overwrites nothing.
    pub digest: Digest,
}

impl OperationNote {
    fn of(operation: &Operation, facts: &Facts, round: u32) -> Self {
        let measure = |test: &Condition, open: bool| {
            open.then(|| test.measure(facts)).flatten().map_or_else(|| test.describe(), |measure| measure.line)
        };
        let step = |step: &Step| StepNote {
            overdue: step.is_overdue(round),
            measure: measure(step.condition(), step.is_pending()),
        };
        let open = operation.is_open();
        Self {
            open,
            measure: operation.test.as_ref().map(|it| measure(it, open)),
            steps: operation.steps.iter().map(step).collect(),
        }
    }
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
            let awaiting = Review::of(journal, self.room()).unwrap_or_default();
            let (turns, atlas) = (journal.turns(), world.atlas());
            let (last, (spend_today, turns_today)) =
                (turns.last(), limits::today(&self.0.home, self.room().dir(), turns).unwrap_or_default());
            let round = last.map(Turn::round_reached).or(world.round);

            let before_play =
                turns.is_empty().then(|| world_before_play(&campaign.game, &[])).filter(|_| atlas.is_none());
            let facts = before_play.as_ref().unwrap_or(&world).facts();
            let view = |directive, text| {
                ReadingView::of_words(Words { directive, text, constitution: &constitution }, &ledger, &facts)
            };
            let directives = directives.iter().map(|directive| DirectiveView {
                reading: match (directive.status, ledger.reading(Some(directive.id))) {
                    (DirectiveStatus::Standing, _) => view(Some(directive.id), &directive.text),
                    (_, reading) => reading.map(|it| ReadingView::of(it, &ledger, &facts)).unwrap_or_default(),
                },
                operations: ledger.serving(directive.id).map(|it| it.operation_id.clone()).collect(),
                directive: directive.clone(),
            });
            let constitution = view(None, &constitution);
            Ok(Overview {
                nation: world.nation.clone().or(campaign.game.nation.clone()),
                campaign,
                round,
                date: last.and_then(Turn::date_reached).or(world.date),
                regions: atlas.as_ref().map(|atlas| atlas.our_regions().len() as u32),
                unparsed: world.unparsed.is_some(),
                balance: last.and_then(|turn| turn.balance),
                turns: turns.len() as u32,
                objectives_met: ledger.meets_objectives() && constitution.goals().all(|view| view.goal.met),
                constitution,
                fallen: crate::reign::has_fallen(turns),
                directives: directives.collect(),
                follow_through: ledger.follow_through(round.unwrap_or(0)),
                spend: Spend::of_calls(turns.iter().flat_map(Turn::calls)),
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
        Ok((crate::seat::engine(self.room().campaign()?.game.kind).read_state(&state).with_distinct_regions(), false))
    }

    /// As it stood in that turn, or as it is now.
    pub fn ledger(&self, turn: Option<u32>) -> Result<LedgerView> {
        let (ledger, world) = self.read(|journal| match turn {
            None => Ok((self.room().ledger()?, self.saved_world(journal)?.0)),
            Some(turn) => {
                let (ledger, world) =
                    turn_at(journal, turn).map(|it| (it.trail.ledger, it.observation().map(|it| it.world)))?;
                let ledger = journal.ledger(ledger)?;
                Ok((Arc::new(ledger), world.and_then(|it| journal.world(it).ok()).unwrap_or_default()))
            }
        })?;
        let (facts, round) = (world.facts(), world.round.unwrap_or(0));
        Ok(LedgerView {
            notes: ledger.operations.iter().map(|operation| OperationNote::of(operation, &facts, round)).collect(),
            constitution: ledger.reading(None).map(|it| ReadingView::of(it, &ledger, &facts)).unwrap_or_default(),
            follow_through: ledger.follow_through(round),
            ledger,
        })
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
        let world = self.known_world()?.0;
        let names = world
            .atlas()
            .map(|it| (it.polity_names().map(String::from).collect(), it.region_names().map(String::from).collect()));
        Ok(names.unwrap_or_default())
    }

    /// Those that the game publishes now.
    pub fn figure_names(&self) -> Result<Vec<String>> {
        Ok(self.known_world()?.0.figures.into_iter().map(|figure| figure.name).collect())
    }

    pub fn document(&self, document: Document) -> Result<DocumentView> {
        let text = self.room().document(document)?;
        Ok(DocumentView { digest: Digest::of(&text), text })
    }
}
