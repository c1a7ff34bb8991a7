//! Turn after turn, within limits, recovering from what is transient.

use std::time::Duration;

use brain::{Dossier, Failure, Mind};
use serde::Deserialize;
use war_room::journal::Turn;
use world::{Date, World};

use super::{Footing, Mandate, Reign, back_off};
use crate::{Ending, Remedy, Result, Trouble};

const TURNS_WITHOUT_PROGRESS: usize = 25;

#[derive(Debug, Clone, Copy, PartialEq, Deserialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum Until {
    /// This many more jumps. It overrides the daily turn limit and the pause for lack of progress.
    Turns(u32),
    Date(Date),
    ObjectivesMet,
    Stopped,
}

pub(super) struct Run {
    until: Until,
    /// The last record before the run. A jump attempted earlier is not one of its own.
    began: u32,
}

impl Run {
    /// Newest first.
    fn turns<'a>(&self, turns: &'a [Turn]) -> impl Iterator<Item = &'a Turn> {
        turns.iter().rev().filter(|turn| turn.jumped).take_while(|turn| turn.trail.jump > Some(self.began))
    }
}

impl Reign {
    pub(crate) fn last_record(&self) -> u32 {
        self.journal.last_record()
    }

    /// A number of turns is counted from the record `asked_at`, which is older than this run if it takes up one that failed.
    pub(crate) async fn play(&mut self, mut mandate: Mandate, until: Until, asked_at: u32) -> Result<Ending> {
        let run = Run { until, began: if matches!(until, Until::Turns(_)) { asked_at } else { self.last_record() } };
        // A key may have been saved since the last run.
        self.mind = None;
        let mut failures = 0;
        loop {
            if matches!(mandate, Mandate::Approved(_))
                && self.journal.turns().last().is_some_and(|now| now.trail.approval > Some(run.began))
            {
                mandate = Mandate::Approved(None);
            }
            let trouble = match self.step(&mandate, &run).await {
                Ok(Some(ending)) => return Ok(ending),
                Ok(None) => {
                    failures = 0;
                    self.count_turn();
                    self.journal.outline_older_turns(brain::ROUNDS_REMEMBERED.max(TURNS_WITHOUT_PROGRESS) + 1);
                    continue;
                }
                Err(trouble) => trouble,
            };
            // What went wrong with the Brain or the files says nothing about the page.
            use Remedy::{Attention, Limits, ModelSettings, RetryModel, Shorten};
            if !matches!(trouble.remedy, ModelSettings | RetryModel | Shorten | Limits | Attention) {
                self.footing = Footing::Shaken;
            }
            let has_jumped = self.journal.turns().iter().any(|turn| turn.jumped);
            let Some(seconds) = back_off::seconds(&trouble.remedy, until, has_jumped, failures) else {
                return Err(trouble);
            };
            failures += 1;
            self.board.waiting(seconds, trouble.message);
            self.board.sleep(Duration::from_secs(seconds.into()), |_| true).await?;
        }
    }

    /// One turn, or how the run ends.
    async fn step(&mut self, mandate: &Mandate, run: &Run) -> Result<Option<Ending>> {
        if let Some(ending) = self.ending(run)? {
            return Ok(Some(ending));
        }
        self.board.clone().unless_stopped(self.get_ready(run)).await?;
        // Resuming may have found that the last jump was made after all.
        if let Some(ending) = self.ending(run)? {
            return Ok(Some(ending));
        }
        Ok(Some(self.turn(mandate, run).await?).filter(|ending| *ending != Ending::Done))
    }

    /// Whatever would stop the turn later stops it now, before the advisor is paid.
    async fn get_ready(&mut self, run: &Run) -> Result<()> {
        // Advancing one week is not asking for a number of them.
        let (counted, autopilot) = (matches!(run.until, Until::Turns(_)), self.board.watch().borrow().autopilot);
        let limits = self.check_day(counted && autopilot).await?;
        let files_alone = Dossier::gather(&self.room, &[], World::default(), Vec::new())?;
        brain::briefing(&files_alone).map_err(Failure::from)?;
        self.check_progress(run)?;

        self.connect().await?;
        self.check_balance(&limits, if counted { 0 } else { run.turns(self.journal.turns()).count() }).await?;
        // A settled tab was looked at when its last turn ended.
        let unseen = self.footing != Footing::Settled;
        self.resume().await?;
        if unseen { self.look_around().await } else { Ok(()) }
    }

    fn ending(&mut self, run: &Run) -> Result<Option<Ending>> {
        let last = self.journal.turns().last();
        let ending = match run.until {
            Until::Turns(turns) => (run.turns(self.journal.turns()).count() >= turns as usize).then_some(Ending::Done),
            Until::Date(date) => (last.and_then(Turn::date_reached) >= Some(date)).then_some(Ending::Done),
            Until::ObjectivesMet | Until::Stopped => None,
        };
        // The last jump has been judged already where a free look followed it.
        let judged = last.is_some_and(|turn| turn.trail.judged && !turn.jumped)
            && run.turns(self.journal.turns()).next().is_some();
        if ending.is_none() && judged && self.has_met_its_end(run)? {
            return Ok(Some(Ending::ObjectivesMet));
        }
        Ok(ending.or(self.board.halt().map(|_| Ending::Stopped)))
    }

    /// Once the news is judged: whether the objectives that the run plays to are met. It can also pause for the ruler.
    pub(super) fn has_met_its_end(&mut self, run: &Run) -> Result<bool> {
        if run.until == Until::ObjectivesMet {
            let (ledger, world) = (self.room.ledger()?, self.journal.latest_world()?);
            let (text, facts) = (self.room.document(war_room::Document::Constitution)?, world.facts());
            let words = brain::read::Words { directive: None, text: &text, constitution: &text };
            let reading = brain::read::without_a_model(words, ledger.reading(None), &facts);
            // Words that have changed since are read first.
            if ledger.reading(None) == Some(&reading) {
                if reading.goals_are_met() {
                    return Ok(true);
                }
                let has_judge = self.mind.as_ref().is_some_and(|(_, mind)| !matches!(**mind, Mind::BuiltIn));
                let hopeless = reading.goals().filter(|goal| !goal.met).find_map(|goal| {
                    let unseen = !has_judge && facts.atlas.is_some() && goal.test.measure(&facts).is_none();
                    let unseen = unseen.then(|| "Only a model can tell when it is met.".into());
                    Some(format!(
                        "“{}” is stuck. {}",
                        goal.text,
                        ledger.obstacle(&reading, goal, facts.atlas.as_ref()).or(unseen)?
                    ))
                });
                let mut questions = reading.sentences.iter().flat_map(|sentence| &sentence.questions);
                let unanswered = questions.next().filter(|_| reading.goals().all(|goal| goal.met)).cloned();
                if let Some(why) = hopeless
                    .or(unanswered)
                    .or((!reading.has_an_end()).then(|| "No objective is something to achieve.".into()))
                {
                    let message = format!(
                        "{why} Playing to the objectives would never end: edit them, or play a number of turns."
                    );
                    return Err(Trouble::new(Remedy::Rethink, message));
                }
            }
        }
        if self.board.watch().borrow().autopilot && run.turns(self.journal.turns()).next().is_some() {
            self.call_the_ruler()?;
        }
        Ok(false)
    }

    fn check_progress(&self, run: &Run) -> Result<()> {
        let turns = self.journal.turns();
        let barren = turns.iter().rev().take_while(|turn| !turn.shows_progress()).count().min(run.turns(turns).count());
        if barren < TURNS_WITHOUT_PROGRESS || matches!(run.until, Until::Turns(_)) {
            return Ok(());
        }
        let message = format!(
            "{barren} turns have passed with no region gained and no step completed. Look at the ledger, or give a directive."
        );
        Err(Trouble::new(Remedy::Rethink, message))
    }
}
