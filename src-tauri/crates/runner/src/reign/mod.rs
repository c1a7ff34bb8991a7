//! A campaign being played: the only code that acts in a game.

mod act;
mod announce;
mod approve;
mod autopilot;
mod back_off;
mod budget;
mod connect;
mod create;
mod observe;
mod passed;
mod propose;
mod reconcile;
mod resume;
mod understand;

use std::{sync::Arc, time::Instant};

use autopilot::Run;
pub use autopilot::Until;
use brain::Mind;
use games::{Game, Screen};
pub(crate) use observe::{RIVALS_CHARTED, has_fallen};
use tokio::sync::watch;
use war_room::{
    Digest, Journal, Lease, Ledger, PlanEdits, PlannedMessage, Room, Settings,
    journal::{Entry, Turn},
};

use crate::{Ending, Home, Remedy, Result, Trouble, seat::Seat, status::Board};

pub(crate) struct Reign {
    home: Home,
    room: Room,
    lease: Lease,
    journal: Journal,
    board: Board,
    screen: watch::Sender<Option<Screen>>,
    headless: bool,
    seat: Option<Seat>,
    footing: Footing,
    /// With the settings that it was made for.
    mind: Option<(Settings, Arc<Mind>)>,
    /// The digests of the documents and the directives as they were last read.
    words_read: Option<(Digest, Digest)>,
    last_picture: Option<Instant>,
    /// The ledger that was last stored, and its name in the journal.
    kept_ledger: Option<(Arc<Ledger>, Digest)>,
}

/// How far the tab can be trusted.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Footing {
    /// It is new, or something has gone wrong in it.
    Shaken,
    /// It has just loaded our game, so it shows what was saved.
    Loaded,
    /// And every attempt in the journal has been held against it.
    Settled,
}

/// How far a turn may go without the ruler.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Mandate {
    /// To the end.
    Full,
    /// The same, but the ruler is there to look at anything that is held back.
    Advance,
    /// Up to a proposal.
    Plan,
    /// Up to another proposal: on the same observation, or after a new question to the advisor.
    Reroll(Option<String>),
    /// With this plan, to the end, unless replies bring suggestions. `None` once the approval is in the journal.
    Approved(Option<PlanEdits>),
    /// Up to sending the ruler's own message.
    Write(PlannedMessage),
}

impl Reign {
    pub fn begin(
        home: Home,
        room: Room,
        board: Board,
        screen: watch::Sender<Option<Screen>>,
        headless: bool,
    ) -> Result<Self> {
        let (lease, journal) = (room.lease()?, Journal::open(&room)?);
        Ok(Self {
            home,
            room,
            lease,
            journal,
            board,
            screen,
            headless,
            seat: None,
            footing: Footing::Shaken,
            mind: None,
            words_read: None,
            last_picture: None,
            kept_ledger: None,
        })
    }

    /// One turn. It starts from wherever the journal says that the last try ended, and any failure ends it short of the jump.
    async fn turn(&mut self, mandate: &Mandate, run: &Run) -> Result<Ending> {
        let board = self.board.clone();
        let cut_short = board.unless_stopped(async {
            self.observe(mandate).await?;
            self.reconcile()?;
            self.require_a_nation()?;
            if let Mandate::Write(message) = mandate {
                return self.send_letter(message).await.map(|()| Some(Ending::Sent));
            }
            self.read_words().await?;
            self.judge().await?;
            if self.has_met_its_end(run)? {
                return Ok(Some(Ending::ObjectivesMet));
            }
            if !self.decide(mandate).await? {
                return Ok(Some(Ending::Planned));
            }
            while self.negotiate().await? || !self.confirm()? {
                if !self.reconsider(mandate).await? {
                    return Ok(Some(Ending::Planned));
                }
            }
            self.act().await?;
            self.prepare_jump().await?;
            Ok(None)
        });
        if let Some(ending) = cut_short.await? {
            return Ok(ending);
        }
        // Stop does not reach in here: leaving now could lose a round that was paid for.
        self.jump().await?;
        self.look_around().await?;
        // Where that showed the new round, the ruler sees at once what its news means. If not, the next turn judges it.
        if !self.now()?.jumped
            && let Err(trouble) = board.unless_stopped(self.judge()).await
        {
            tracing::warn!(%trouble, "the news is left for the next turn");
        }
        Ok(Ending::Done)
    }

    fn game(&mut self) -> Result<&mut dyn Game> {
        self.seat.as_mut().map(Seat::game).ok_or_else(|| Trouble::new(Remedy::Retry, "The browser is not open."))
    }

    /// The turn in progress.
    fn now(&self) -> Result<&Turn> {
        self.journal.turns().last().ok_or_else(|| Trouble::input("The game has not been observed yet."))
    }

    fn settings(&self) -> Result<Settings> {
        let campaign = self.room.campaign()?;
        crate::founding::checked_settings(campaign.settings, campaign.game.kind)
    }

    fn record(&mut self, parent: Option<u32>, entry: Entry) -> Result<u32> {
        let id = self.journal.write(&self.lease, parent, entry)?;
        self.board.changed();
        Ok(id)
    }

    fn keep_ledger(&mut self, ledger: Arc<Ledger>) -> Result<Digest> {
        if let Some((_, digest)) = self.kept_ledger.as_ref().filter(|(kept, _)| Arc::ptr_eq(kept, &ledger)) {
            return Ok(*digest);
        }
        let digest = self.journal.keep(&self.lease, &ledger)?;
        self.kept_ledger = Some((ledger, digest));
        Ok(digest)
    }

    /// Tells the ruler something, once a turn.
    fn notice(&mut self, text: String) -> Result<()> {
        if self.journal.turns().last().is_none_or(|turn| !turn.notices.contains(&text)) {
            tracing::info!(text);
            self.record(None, Entry::Notice { text })?;
        }
        Ok(())
    }
}
