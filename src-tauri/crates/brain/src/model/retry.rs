//! How long to wait after a transient failure, and when to give up.

use std::time::Duration;

use reqwest::header::{HeaderMap, RETRY_AFTER};

use super::failure::{Failure, Remedy};
use super::{Error, ErrorKind};

const MOST_RETRIES: u32 = 4;
const LONGEST_WAIT: Duration = Duration::from_secs(5 * 60);

/// A pause before the next attempt, for a countdown.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Wait {
    pub seconds: u32,
    pub reason: String,
}

#[derive(Default)]
pub(super) struct Retries {
    made: u32,
    risked_double_billing: bool,
    asked_again: bool,
}

impl Retries {
    /// Returns when it is time to try again, or with the error when that would not help.
    pub async fn wait_after(&mut self, failure: Failure, waiting: &(dyn Fn(Wait) + Sync)) -> Result<(), Error> {
        let Failure { error, remedy } = failure;
        let give_up = |kind, why: &str| Err(Error::new(kind, format!("{} {why}", error.message)));
        let backoff = Duration::from_secs(2 << self.made);
        let delay = match remedy {
            Remedy::AskAgain if !std::mem::replace(&mut self.asked_again, true) => Duration::ZERO,
            Remedy::None | Remedy::Simplify(_) | Remedy::AskAgain => return Err(error),
            Remedy::SendOnceMore if std::mem::replace(&mut self.risked_double_billing, true) => {
                return give_up(ErrorKind::Unanswered, "That happened twice, and each request may be billed.");
            }
            Remedy::SendOnceMore => backoff,
            Remedy::Wait(asked) => asked.unwrap_or(backoff),
        };
        if delay > LONGEST_WAIT {
            return give_up(
                error.kind,
                &format!("It asks for a wait of {} minutes. Resume then.", delay.as_secs().div_ceil(60)),
            );
        }
        if self.made == MOST_RETRIES {
            return give_up(error.kind, &format!("Regent tried {} times. Resume later.", MOST_RETRIES + 1));
        }
        self.made += 1;
        let seconds = delay.as_secs_f64().ceil() as u32;
        tracing::warn!(seconds, reason = error.message, "waiting to ask the model again");
        waiting(Wait { seconds, reason: error.message });
        tokio::time::sleep(delay).await;
        Ok(())
    }
}

/// `Retry-After` holds seconds or a date.
pub(super) fn delay_in(headers: &HeaderMap) -> Option<Duration> {
    let asked = headers.get(RETRY_AFTER)?.to_str().ok()?;
    let seconds = asked.parse().ok().or_else(|| {
        let until = jiff::fmt::rfc2822::parse(asked).ok()?.timestamp();
        Some(until.duration_since(jiff::Timestamp::now()).as_secs_f64().max(0.0))
    })?;
    Duration::try_from_secs_f64(seconds).ok()
}
