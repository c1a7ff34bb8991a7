//! Limits on spending. They are counted from the journal, so a restart does not reset them.

use jiff::{Timestamp, ZonedDateTime};
use war_room::{
    Limits,
    journal::{Spend, Turn},
};

use crate::{Remedy, Result, Trouble};

/// What holds in paid play unless the ruler says otherwise.
pub const USUAL_LIMITS: Limits =
    Limits { dollars_per_day: Some(2.0), turns_per_day: Some(100), balance_floor: Some(0.10) };

/// Which parts of a campaign cost money.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Paid {
    pub game: bool,
    pub model: bool,
}

/// The limits in force: the ruler's own, and the defaults where play is paid.
pub(crate) fn in_force(own: &Limits, paid: Paid) -> Limits {
    Limits {
        dollars_per_day: own.dollars_per_day.or(USUAL_LIMITS.dollars_per_day.filter(|_| paid.model)),
        turns_per_day: own.turns_per_day.or(USUAL_LIMITS.turns_per_day.filter(|_| paid.game || paid.model)),
        balance_floor: own.balance_floor.or(USUAL_LIMITS.balance_floor.filter(|_| paid.game)),
    }
}

/// What the model has cost, and how many jumps were made, since midnight on this computer.
pub(crate) fn today(turns: &[Turn]) -> (Spend, u32) {
    let midnight = ZonedDateTime::now().start_of_day().map_or(Timestamp::MIN, |day| day.timestamp());
    let recent = || turns.iter().rev().take_while(|turn| turn.trail.jumped_at.is_none_or(|at| at >= midnight));
    let deliberations = recent().flat_map(|turn| &turn.trail.deliberations).filter(|(_, at, _)| *at >= midnight);
    (Spend::of(deliberations.map(|(_, _, it)| it)), recent().filter(|turn| turn.jumped).count() as u32)
}

pub(crate) fn check_day(limits: &Limits, turns: &[Turn]) -> Result<()> {
    let (Spend { dollars, .. }, jumps) = today(turns);
    let reached = match (limits.dollars_per_day, limits.turns_per_day) {
        (Some(limit), _) if dollars >= limit => {
            format!("The model has cost ${dollars:.2} today, and the limit is ${limit:.2} a day.")
        }
        (_, Some(limit)) if jumps >= limit => format!("Today's limit of {limit} turns has been reached."),
        _ => return Ok(()),
    };
    Err(Trouble::new(Remedy::Limits, format!("{reached} Raise the limit, or carry on tomorrow.")))
}

pub(crate) fn check_balance(limits: &Limits, balance: Option<f64>) -> Result<()> {
    match balance.zip(limits.balance_floor).filter(|(balance, floor)| balance < floor) {
        Some((balance, floor)) => Err(Trouble::new(
            Remedy::Limits,
            format!(
                "The game's balance is ${balance:.3}, under the floor of ${floor:.2}. Add credits, or lower the floor."
            ),
        )),
        None => Ok(()),
    }
}
