//! One open campaign: jobs that play it, and views of it that can be read meanwhile.

mod edit;
mod history;
mod inspect;
mod report;
mod rule;
mod view;

use std::{
    path::Path,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use futures::{Stream, StreamExt, stream};
use games::{Finding, Screen};
pub use history::{FigureLine, Holding, Report, Week, holdings};
pub use inspect::{Inspection, Replay, Thought, Version, WhatIf};
use serde::Deserialize;
use tokio::sync::watch;
pub use view::{DirectiveView, DocumentView, LedgerView, Overview, Standing, StepNote};
use war_room::{Journal, PlanEdits, PlannedMessage, Room};

use crate::{
    Activity, Ending, Halt, Home, Remedy, Result, Status, Trouble, Until, doctor,
    reign::{Mandate, Reign},
    status::Board,
};

#[derive(Debug, Clone, Deserialize, specta::Type)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Job {
    /// Open the game, creating it if need be, and spend nothing.
    Show,
    Advance,
    /// Stop at a proposal. Nothing is entered.
    Plan,
    /// Without a question it costs no game credits.
    Reroll {
        question: Option<String>,
    },
    Approve {
        edits: PlanEdits,
    },
    /// Send a message of the ruler's own now, and wait for the reply.
    Write {
        message: PlannedMessage,
    },
    Autopilot {
        until: Until,
    },
    SignIn,
    Teach {
        control: String,
    },
}

#[derive(Clone)]
pub struct Desk(Arc<Drawers>);

struct Drawers {
    home: Home,
    room: Room,
    headless: bool,
    board: Board,
    screen: watch::Sender<Option<Screen>>,
    /// The last doctor's, for a bug report.
    findings: watch::Sender<Vec<Finding>>,
    /// Begun by the first job, so that a campaign can be looked at while another process plays it.
    reign: tokio::sync::Mutex<Option<Reign>>,
    /// The journal's last record when the latest job was first asked for.
    asked_at: Mutex<Option<u32>>,
    /// A reader of its own, because a job holds the writer for minutes.
    journal: Mutex<Option<Journal>>,
}

impl Desk {
    /// `headless` hides the browser of a real game. The practice game's is always hidden.
    pub fn open(home: &Home, dir: &Path, headless: bool) -> Result<Self> {
        let (home, room, (board, screen, findings, reign, asked_at, journal)) =
            (home.clone(), Room::open(dir)?, Default::default());
        Ok(Self(Arc::new(Drawers { home, room, headless, board, screen, findings, reign, asked_at, journal })))
    }

    pub fn room(&self) -> &Room {
        &self.0.room
    }

    pub fn status(&self) -> watch::Receiver<Status> {
        self.0.board.watch()
    }

    /// Reads the journal ahead of the first view, which is the one to report any fault in it.
    pub fn preload(&self) {
        self.read(|_| Ok(())).ok();
    }

    pub fn is_busy(&self) -> bool {
        self.0.reign.try_lock().is_err()
    }

    /// The live view, as base64 JPEG frames about `width` pixels wide. Chrome makes them only while the stream is held.
    pub fn frames(&self, width: u32) -> impl Stream<Item = String> + Send + use<> {
        let mut screens = self.0.screen.subscribe();
        screens.mark_changed();
        stream::unfold((screens, stream::empty().boxed()), move |(mut screens, mut frames)| async move {
            loop {
                tokio::select! {
                    Some(frame) = frames.next() => return Some((frame, (screens, frames))),
                    changed = screens.changed() => changed.ok()?,
                }
                let screen = screens.borrow_and_update().clone();
                frames = screen.map_or(stream::empty().boxed(), |screen| screen.watch(width).fuse().boxed());
            }
        })
    }

    /// Runs one job to its end, which the status shows too. Refuses while another is running.
    pub async fn run(&self, job: Job) -> Result<Ending> {
        self.work(job, false).await
    }

    /// Does what is left of a job that failed, so that no more weeks are played than were first asked for.
    pub async fn run_again(&self, job: Job) -> Result<Ending> {
        self.work(job, true).await
    }

    async fn work(&self, job: Job, again: bool) -> Result<Ending> {
        // Before the claim: a job that is refused as busy can be tried again too, and has played nothing.
        let remembered = || self.0.asked_at.lock().unwrap_or_else(PoisonError::into_inner);
        if !again {
            *remembered() = None;
        }
        let mut slot = self.claim()?;
        let board = &self.0.board;
        board.post(|status| (status.halt, status.autopilot) = (None, matches!(job, Job::Autopilot { .. })));
        let _awake = if matches!(job, Job::Autopilot { .. }) { Some(crate::awake::Awake::stay()) } else { None };
        let work = async {
            let reign = self.reign(&mut slot)?;
            let asked_at = *remembered().get_or_insert(reign.last_record());
            let one = Until::Turns(1);
            match job {
                Job::Advance => reign.play(Mandate::Advance, one, asked_at).await,
                Job::Plan => reign.play(Mandate::Plan, one, asked_at).await,
                Job::Reroll { question } => {
                    reign.play(Mandate::Reroll(question.filter(|it| !it.trim().is_empty())), one, asked_at).await
                }
                Job::Approve { edits } => reign.play(Mandate::Approved(Some(edits)), one, asked_at).await,
                Job::Write { message } => reign.play(Mandate::Write(message), one, asked_at).await,
                Job::Autopilot { until } => {
                    board.unless_stopped(reign.refuse_passed_date(until, asked_at)).await?;
                    reign.play(Mandate::Full, until, asked_at).await
                }
                Job::Show => board.unless_stopped(reign.show()).await.map(|()| Ending::Done),
                Job::SignIn => board.unless_stopped(reign.sign_in()).await.map(|()| Ending::Done),
                Job::Teach { control } => board.unless_stopped(reign.teach(&control)).await.map(|()| Ending::Done),
            }
        };
        let ended = match work.await {
            Err(trouble) if trouble.remedy == Remedy::Stopped => Ok(Ending::Stopped),
            ended => ended.inspect_err(|trouble| tracing::warn!(%trouble, "paused")),
        };
        drop(slot);
        let activity =
            ended.clone().map_or_else(|trouble| Activity::Paused { trouble }, |ending| Activity::Finished { ending });
        board.post(|status| *status = Status { activity, revision: status.revision + 1, ..Status::default() });
        ended
    }

    /// Checks everything for free. With `spend`, also sends one question and one order.
    pub async fn doctor(&self, spend: bool) -> Result<Vec<Finding>> {
        let mut slot = self.claim()?;
        let Drawers { home, room, board, .. } = &*self.0;
        board.post(|status| status.halt = None);
        let findings = board.unless_stopped(doctor::examine(home, room, self.reign(&mut slot)?, spend)).await;
        board.post(|status| (status.activity, status.halt) = (Activity::Idle, None));
        findings.inspect(|findings| drop(self.0.findings.send_replace(findings.clone())))
    }

    pub fn halt(&self, halt: Halt) {
        if self.is_busy() {
            self.0.board.post(|status| status.halt = status.halt.filter(|asked| *asked == Halt::Now).or(Some(halt)));
        }
    }

    /// Stops, lets a started jump finish, closes the browser and gives up the campaign.
    pub async fn close(&self) {
        self.halt(Halt::Now);
        if let Some(mut reign) = self.0.reign.lock().await.take() {
            reign.leave_seat().await;
        }
    }

    fn claim(&self) -> Result<tokio::sync::MutexGuard<'_, Option<Reign>>> {
        self.0.reign.try_lock().map_err(|_| Trouble::input("Regent is busy with this campaign. Stop it first."))
    }

    fn reign<'a>(&self, slot: &'a mut Option<Reign>) -> Result<&'a mut Reign> {
        let Drawers { home, room, board, screen, headless, .. } = &*self.0;
        match slot {
            Some(reign) => Ok(reign),
            None => {
                Ok(slot.insert(Reign::begin(home.clone(), room.clone(), board.clone(), screen.clone(), *headless)?))
            }
        }
    }

    /// Reads the journal as it stands now.
    fn read<T>(&self, read: impl FnOnce(&mut Journal) -> Result<T>) -> Result<T> {
        let mut slot: MutexGuard<_> = self.0.journal.lock().unwrap_or_else(PoisonError::into_inner);
        let journal = match &mut *slot {
            Some(journal) => journal,
            None => slot.insert(Journal::open(&self.0.room)?),
        };
        journal.catch_up()?;
        read(journal)
    }
}
