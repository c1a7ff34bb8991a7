//! What the agent is doing now, for whoever watches.

use std::{sync::Arc, time::Duration};

use serde::{Deserialize, Serialize};
use tokio::sync::watch;
use world::Event;

use crate::Trouble;

#[derive(Debug, Clone, Default, PartialEq, Serialize, specta::Type)]
pub struct Status {
    pub activity: Activity,
    pub autopilot: bool,
    /// Asked for, and not yet reached.
    pub halt: Option<Halt>,
    /// The events of the jump in progress, as they are revealed.
    pub events: Vec<Event>,
    /// Rises whenever the campaign's files may have changed.
    pub revision: u32,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, specta::Type)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Activity {
    #[default]
    Idle,
    Working {
        stage: Stage,
        detail: String,
    },
    /// Backing off before another try. `until` is an RFC 3339 time, for a countdown.
    Waiting {
        seconds: u32,
        until: String,
        reason: String,
    },
    Finished {
        ending: Ending,
    },
    Paused {
        trouble: Trouble,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, specta::Type, strum::Display)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    Connecting,
    Observing,
    Thinking,
    Negotiating,
    Acting,
    Jumping,
    /// Waiting for the person to sign in, or to click a control.
    Learning,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum Halt {
    AfterTurn,
    /// At once, except that a started jump is let finish.
    Now,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    Done,
    /// A plan awaits the ruler's approval.
    Planned,
    /// The ruler's own message has gone out.
    Sent,
    ObjectivesMet,
    Stopped,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Board(Arc<watch::Sender<Status>>);

impl Board {
    pub fn watch(&self) -> watch::Receiver<Status> {
        self.0.subscribe()
    }

    pub fn post(&self, change: impl FnOnce(&mut Status)) {
        self.0.send_modify(change);
    }

    pub fn stage(&self, stage: Stage, detail: impl Into<String>) {
        let detail = detail.into();
        tracing::debug!(%stage, detail);
        self.post(|status| status.activity = Activity::Working { stage, detail });
    }

    pub fn waiting(&self, seconds: u32, reason: String) {
        tracing::warn!(seconds, reason, "backing off");
        let until = (jiff::Timestamp::now() + Duration::from_secs(seconds.into())).to_string();
        self.post(|status| status.activity = Activity::Waiting { seconds, until, reason });
    }

    pub fn changed(&self) {
        self.post(|status| status.revision += 1);
    }

    pub fn halt(&self) -> Option<Halt> {
        self.0.borrow().halt
    }

    /// Runs `work` unless Stop is pressed first, in which case it is dropped where it stands.
    pub async fn unless_stopped<T>(&self, work: impl Future<Output = crate::Result<T>>) -> crate::Result<T> {
        self.unless(|halt| halt == Halt::Now, work).await
    }

    pub async fn sleep(&self, time: Duration, halts: fn(Halt) -> bool) -> crate::Result<()> {
        self.unless(halts, futures::FutureExt::map(tokio::time::sleep(time), Ok)).await
    }

    async fn unless<T>(
        &self,
        halts: fn(Halt) -> bool,
        work: impl Future<Output = crate::Result<T>>,
    ) -> crate::Result<T> {
        let mut status = self.watch();
        tokio::select! {
            biased;
            _ = async { status.wait_for(|status| status.halt.is_some_and(halts)).await.is_ok() } => {
                Err(Trouble::new(crate::Remedy::Stopped, "Stopped."))
            }
            result = work => result,
        }
    }
}
