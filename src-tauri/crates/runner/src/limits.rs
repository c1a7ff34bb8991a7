//! Limits on spending. Dollars are the person's, across campaigns; turns and the balance are one campaign's.

use std::path::Path;

use brain::model::{self, ErrorKind};
use jiff::{ZonedDateTime, tz::TimeZone};
use war_room::{
    Limits, Usage,
    journal::{Spend, Turn},
};

use crate::{Home, Remedy, Result, Trouble};

const USUAL_DOLLARS: f64 = 2.0;
/// What holds in paid play unless the ruler says otherwise.
pub const USUAL_LIMITS: Limits =
    Limits { dollars_per_day: Some(USUAL_DOLLARS), turns_per_day: Some(100), balance_floor: Some(0.10) };
/// How many turns in a row an open-ended run plays while the balance cannot be read.
pub(crate) const TURNS_WITHOUT_BALANCE: usize = 20;

/// Which parts of a campaign cost money.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Paid {
    pub game: bool,
    /// The game is paid from a balance that it shows.
    pub balance: bool,
    /// A model that every turn needs.
    pub model: bool,
    pub fallback: bool,
}

/// The limits that can stop a turn from starting: the ruler's own, and the defaults where play is paid.
pub(crate) fn in_force(own: &Limits, paid: Paid) -> Limits {
    let any = paid.game || paid.model || paid.fallback;
    Limits {
        dollars_per_day: own.dollars_per_day.or(USUAL_LIMITS.dollars_per_day).filter(|_| paid.model),
        turns_per_day: own.turns_per_day.or(USUAL_LIMITS.turns_per_day.filter(|_| any)),
        balance_floor: own.balance_floor.or(USUAL_LIMITS.balance_floor.filter(|_| paid.balance)),
    }
}

/// What models have cost this person today, and how many jumps this campaign has made.
pub(crate) fn today(home: &Home, campaign: &Path, turns: &[Turn]) -> Result<(Spend, u32)> {
    let (totals, zone, date) = (home.spending()?.totals()?, TimeZone::system(), ZonedDateTime::now().date());
    // The log knows what the clock did, and the journal knows of a jump that was cut short or made in another folder.
    let dates = turns.iter().rev().filter_map(|turn| turn.trail.jumped_at).map(|at| zone.to_datetime(at).date());
    let journalled = dates.take_while(|it| *it == date).count() as u32;
    Ok((totals.spend(), totals.turns(campaign).max(journalled)))
}

fn dollars_reached(Spend { dollars, unpriced_calls, .. }: Spend, limit: f64) -> Option<String> {
    let estimate = match unpriced_calls {
        0 => "",
        _ => " Part of that is an estimate, which is high for a model whose price has not been given.",
    };
    (dollars >= limit).then(|| {
        format!(
            "Models have cost ${dollars:.2} today in all your campaigns, and the limit is ${limit:.2} a day.{estimate} \
             Raise the limit, or carry on tomorrow."
        )
    })
}

pub(crate) fn check_day(limits: &Limits, (spend, jumps): (Spend, u32)) -> Result<()> {
    let turns_reached = limits.turns_per_day.filter(|limit| jumps >= *limit).map(|limit| {
        format!("Today's limit of {limit} turns has been reached. Raise the limit, or carry on tomorrow.")
    });
    let reached = limits.dollars_per_day.and_then(|limit| dollars_reached(spend, limit)).or(turns_reached);
    reached.map_or(Ok(()), |message| Err(Trouble::new(Remedy::Limits, message)))
}

/// `unread` counts the turns that an open-ended run has just played without seeing the balance.
pub(crate) fn check_balance(floor: f64, balance: Option<f64>, unread: usize) -> Result<()> {
    let message = match balance {
        Some(balance) if balance < floor => format!(
            "The game's balance is ${balance:.3}, under the floor of ${floor:.2}. Add credits, or lower the floor."
        ),
        None if unread >= TURNS_WITHOUT_BALANCE => format!(
            "The game's balance could not be read for {unread} turns, so it may be under the floor of ${floor:.2}. \
             Look at it, then carry on."
        ),
        _ => return Ok(()),
    };
    Err(Trouble::new(Remedy::Limits, message))
}

/// Writes a model's requests to the person's log, and holds them to the daily limit.
pub(crate) struct Meter {
    home: Home,
    limit: f64,
}

impl Meter {
    pub fn new(home: &Home, own: &Limits) -> Self {
        Self { home: home.clone(), limit: own.dollars_per_day.unwrap_or(USUAL_DOLLARS) }
    }
}

impl model::Meter for Meter {
    fn admit(&self, estimate: &Usage) -> Result<(), model::Error> {
        let paid = estimate.dollars > Some(0.0);
        let refusal = self.home.spending().and_then(|log| {
            log.request(estimate, |totals| dollars_reached(totals.spend(), self.limit).filter(|_| paid))
        });
        let (kind, message) = match refusal {
            Ok(Some(reached)) => (ErrorKind::Limit, reached),
            Err(trouble) if paid => (ErrorKind::Setup, format!("{trouble} No request is sent that cannot be counted.")),
            _ => return Ok(()),
        };
        Err(model::Error { kind, message, usage: None })
    }

    fn settle(&self, estimate: &Usage, billed: Option<&Usage>) {
        if let Err(trouble) = self.home.spending().and_then(|log| log.answer(estimate, billed)) {
            tracing::warn!(%trouble, "a request stays counted at its estimate");
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_defaults_hold_for_whatever_is_paid_and_nothing_else() {
        let free = Paid::default();
        let force = |paid| {
            let Limits { dollars_per_day, turns_per_day, balance_floor } = in_force(&Limits::default(), paid);
            (dollars_per_day, turns_per_day, balance_floor)
        };
        assert_eq!(force(free), (None, None, None));
        assert_eq!(force(Paid { model: true, ..free }), (Some(2.0), Some(100), None));
        assert_eq!(force(Paid { fallback: true, ..free }), (None, Some(100), None));
        assert_eq!(force(Paid { game: true, ..free }), (None, Some(100), None));
        assert_eq!(force(Paid { game: true, balance: true, ..free }), (None, Some(100), Some(0.10)));
    }

    #[test]
    fn a_balance_that_cannot_be_read_bounds_the_run_by_turns() {
        assert!(check_balance(0.10, None, 19).is_ok() && check_balance(0.10, Some(0.10), 20).is_ok());
        let pause = check_balance(0.10, None, 20).unwrap_err();
        assert!(pause.remedy == Remedy::Limits && pause.message.contains("could not be read for 20 turns"));
    }
}
