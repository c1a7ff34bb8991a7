//! Read and Judge within a turn: the ruler's words where they are new, and the news of the last jump.

use std::sync::Arc;

use brain::{Dossier, Mind, Session, model::Wait};
use war_room::{
    journal::{Entry, Exchange},
    ledger::{Reader, Report},
};
use world::Event;

use super::Reign;
use crate::{Result, Stage, Trouble, review::words_digests, words::RulersWords};

/// Calls in progress. They are journalled even when Stop drops the work, because they were paid for.
struct Unjournalled<'a> {
    reign: &'a mut Reign,
    log: Vec<Exchange>,
}

impl Unjournalled<'_> {
    fn record(&mut self) -> Result<()> {
        if self.log.is_empty() {
            return Ok(());
        }
        let calls = self.reign.journal.keep_calls(&self.reign.lease, std::mem::take(&mut self.log))?;
        self.reign.record(self.reign.now()?.observation_record(), Entry::Calls { calls }).map(drop)
    }
}

impl Drop for Unjournalled<'_> {
    fn drop(&mut self) {
        if let Err(trouble) = self.record() {
            tracing::error!(%trouble, "stopped calls were not journalled");
        }
    }
}

impl Reign {
    /// Fails before the game is touched if the model has no key.
    pub(super) async fn prepare_mind(&mut self) -> Result<Arc<Mind>> {
        let settings = self.settings()?;
        let mind = match self.mind.take().filter(|(made_for, _)| *made_for == settings) {
            Some(mind) => mind,
            None => (settings.clone(), self.home.mind(&settings, &settings.model).await?.into()),
        };
        Ok(self.mind.insert(mind).1.clone())
    }

    pub(super) fn waiting(&self) -> impl Fn(Wait) + Sync + use<> {
        let board = self.board.clone();
        move |wait| board.waiting(wait.seconds, wait.reason)
    }

    pub(super) async fn read_words(&mut self) -> Result<()> {
        let (mind, settings, waiting, room) =
            (self.prepare_mind().await?, self.settings()?, self.waiting(), self.room.clone());
        let (world, round, directives) = (self.journal.latest_world()?, self.now()?.round, room.directives()?);
        let (before, ()) = room.edit_ledger(|ledger| ledger.follow_directives(&directives, round))?;
        self.board.stage(Stage::Thinking, "Reading your words");
        let words = words_digests(&room)?;
        let mut calls = Unjournalled { log: room.take_calls()?, reign: self };
        let mut session = Session::new(&mind, &settings, &mut calls.log, &waiting);
        RulersWords::of(&room)?.read(&mut session, &room, &world.facts()).await?;
        calls.record()?;
        drop(calls);
        self.words_read = Some(words);

        let after = room.ledger()?;
        if after.readings == before.readings {
            return Ok(());
        }
        let ledger = self.keep_ledger(after.clone())?;
        self.record(self.now()?.observation_record(), Entry::Reading { ledger })?;
        // Whatever a model has made of the ruler's words is said, and so is whatever nobody could.
        let known = |text: &str, reader| {
            before.readings.iter().flat_map(|it| &it.sentences).any(|it| it.text == text && it.reader == reader)
        };
        for sentence in after.in_force().flat_map(|reading| &reading.sentences).filter(|it| !known(&it.text, it.reader))
        {
            let has_items = !(sentence.goals.is_empty() && sentence.red_lines.is_empty());
            if !sentence.questions.is_empty()
                || sentence.reader == Reader::Nobody
                || sentence.reader == Reader::Model && has_items
            {
                let verb = if sentence.reader == Reader::Nobody && sentence.questions.is_empty() {
                    "is"
                } else {
                    "is read as:"
                };
                self.notice(format!("“{}” {verb} {}", sentence.text, sentence.describe()))?;
            }
        }
        self.announce(&before)
    }

    /// Once a turn. With no model, it only fails the steps that no news has shown in time.
    pub(super) async fn judge(&mut self) -> Result<()> {
        if self.now()?.trail.judged {
            return Ok(());
        }
        let (world, round) = (self.journal.latest_world()?, self.now()?.round);
        let reports = match &*self.prepare_mind().await? {
            Mind::BuiltIn => Vec::new(),
            mind => self.ask_judge(mind, world.clone()).await?,
        };
        let before = self.room.ledger()?;
        let (ledger, settled) = self.room.edit_ledger(|ledger| ledger.hear(&reports, &world.facts(), round))?;
        let ledger = self.keep_ledger(ledger)?;
        self.record(self.now()?.observation_record(), Entry::Judgement { settled, ledger })?;
        self.announce(&before)
    }

    async fn ask_judge(&mut self, mind: &Mind, world: world::World) -> Result<Vec<Report>> {
        self.board.stage(Stage::Thinking, "Judging the news");
        let stored = self.journal.previous_turn().and_then(|turn| turn.trail.events);
        let shown: Vec<Event> = self.journal.recall_if_held(stored)?;
        let mapless = self.journal.turns().iter().all(|turn| turn.regions().is_none());
        let dossier = Dossier::gather(&self.room, self.journal.turns(), world, Vec::new())?;
        let (settings, waiting) = (self.settings()?, self.waiting());
        let mut calls = Unjournalled { reign: self, log: Vec::new() };
        let reports = Session::new(mind, &settings, &mut calls.log, &waiting).judge(&dossier, &shown, mapless).await;
        calls.record()?;
        reports.map_err(Trouble::from)
    }
}
