//! Holding a turn against the limits before anything is paid for.

use brain::Mind;
use war_room::Limits;

use super::Reign;
use crate::{
    Result,
    limits::{self, Paid, TURNS_WITHOUT_BALANCE},
    seat,
};

impl Reign {
    /// Returns the limits in force. A run of a stated length goes past the daily turns.
    pub(super) async fn check_day(&mut self, stated_length: bool) -> Result<Limits> {
        let mut limits = limits::in_force(&self.settings()?.limits, self.paid().await?);
        limits.turns_per_day.take_if(|_| stated_length);
        if limits.dollars_per_day.is_some() || limits.turns_per_day.is_some() {
            limits::check_day(&limits, limits::today(&self.home, self.room.dir(), self.journal.turns())?)?;
        }
        Ok(limits)
    }

    /// `open_ended` is how many turns the run has played, unless a number of turns bounds it already.
    pub(super) async fn check_balance(&mut self, limits: &Limits, open_ended: usize) -> Result<()> {
        let Some(floor) = limits.balance_floor.filter(|floor| *floor > 0.0) else { return Ok(()) };
        let balance = self.game()?.position().await?.balance;
        let played = self.journal.turns().iter().rev().filter(|turn| turn.jumped).take(open_ended);
        limits::check_balance(floor, balance, played.take_while(|turn| turn.balance.is_none()).count())?;
        if balance.is_none() {
            self.notice(format!(
                "The game's balance cannot be read, so the floor of ${floor:.2} cannot be kept. \
                 A run with no set number of turns pauses after {TURNS_WITHOUT_BALANCE} such turns."
            ))?;
        }
        Ok(())
    }

    /// The journal holds the turn too, so play goes on if this fails.
    pub(super) fn count_turn(&self) {
        if let Err(trouble) = self.home.spending().and_then(|log| log.turn(self.room.dir())) {
            tracing::warn!(%trouble, "a turn is missing from the log of spending");
        }
    }

    async fn paid(&mut self) -> Result<Paid> {
        let choice = self.room.campaign()?.game;
        let game = seat::is_paid(&choice)?;
        let mut paid = Paid { game, balance: game && !seat::engine(choice.kind).spends_own_key(), ..Paid::default() };
        if let Mind::Model { first, fallback, cheap } = &*self.prepare_mind().await? {
            paid.model = !first.is_free().await;
            if let Some(cheap) = cheap {
                paid.model |= !cheap.is_free().await;
            }
            if let Some(fallback) = fallback {
                paid.fallback = !fallback.is_free().await;
            }
        }
        Ok(paid)
    }
}
