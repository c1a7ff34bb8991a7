//! The campaign that is on air, which the host may swap at any moment.

use runner::{Activity, Desk, Stage, Status};
use tokio::sync::watch;

pub struct Following {
    desks: watch::Receiver<Option<Desk>>,
    status: Option<watch::Receiver<Status>>,
}

#[derive(PartialEq)]
pub enum Change {
    Desk,
    Status,
}

impl Following {
    /// Its first change is the desk that is on air already.
    pub fn new(mut desks: watch::Receiver<Option<Desk>>) -> Self {
        desks.mark_changed();
        Self { desks, status: None }
    }

    pub async fn changed(&mut self) -> Change {
        let status = async { self.status.as_mut()?.changed().await.ok() };
        tokio::select! {
            biased;
            Ok(()) = self.desks.changed() => {
                self.status = self.desks.borrow_and_update().as_ref().map(Desk::status);
                Change::Desk
            }
            Some(()) = status => Change::Status,
            else => std::future::pending().await,
        }
    }

    pub fn desk(&self) -> Option<Desk> {
        self.desks.borrow().clone()
    }

    pub fn status(&self) -> Status {
        self.status.as_ref().map(|status| status.borrow().clone()).unwrap_or_default()
    }
}

pub fn is_jumping(status: &Status) -> bool {
    matches!(status.activity, Activity::Working { stage: Stage::Jumping, .. })
}
