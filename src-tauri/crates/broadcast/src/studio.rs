//! The switches that a host works: which campaign is on air, the overlay, the chat and the owner's rulings.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use runner::{Desk, Result, Trouble};
use serde::Serialize;
use tokio::sync::watch;
use tokio_util::task::AbortOnDropHandle;

use crate::{
    chat::{self, Ballot, Rule, Ruling, Suggestion},
    overlay,
};

/// What the owner sees. It holds suggestions that nobody has approved, so it is not for viewers.
#[derive(Debug, Clone, Default, PartialEq, Serialize, specta::Type)]
pub struct OnAir {
    /// The overlay's address, while it is served.
    pub overlay: Option<String>,
    pub channel: Option<Channel>,
    pub rule: Rule,
    /// Most votes first.
    pub suggestions: Vec<Suggestion>,
    /// The last suggestion that became a directive.
    pub enacted: Option<Suggestion>,
    /// Why the last vote's winner could not be enacted.
    pub problem: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, specta::Type)]
// The app's bindings already have a `Channel`.
#[serde(rename = "TwitchChannel")]
pub struct Channel {
    pub name: String,
    /// `false` while connecting, and while reconnecting.
    pub joined: bool,
}

/// Everything is off until it is asked for, and ends with the last clone.
#[derive(Clone, Default)]
pub struct Broadcast {
    studio: Arc<Studio>,
    overlay: Task,
    chat: Task,
}

type Task = Arc<tokio::sync::Mutex<Option<AbortOnDropHandle<()>>>>;

#[derive(Default)]
pub(crate) struct Studio {
    pub desk: watch::Sender<Option<Desk>>,
    pub on_air: watch::Sender<OnAir>,
    ballot: Mutex<Ballot>,
}

impl Broadcast {
    pub fn on_air(&self) -> watch::Receiver<OnAir> {
        self.studio.on_air.subscribe()
    }

    /// Suggestions made for one campaign do not carry over to another.
    pub fn follow(&self, desk: Option<Desk>) {
        let folder = |desk: &Option<Desk>| desk.as_ref().map(|desk| desk.room().dir().to_owned());
        if folder(&desk) != folder(&self.studio.desk.send_replace(desk)) {
            self.studio.start_afresh();
        }
    }

    /// Returns the page's address. Port 0 is any free port.
    pub async fn show_overlay(&self, port: u16) -> Result<String> {
        let mut task = self.overlay.lock().await;
        end(&mut task).await;
        self.studio.post(|on_air| on_air.overlay = None);
        let (address, serving) = overlay::open(self.studio.clone(), port).await?;
        *task = Some(AbortOnDropHandle::new(tokio::spawn(serving)));
        self.studio.post(|on_air| on_air.overlay = Some(address.clone()));
        Ok(address)
    }

    pub async fn hide_overlay(&self) {
        let mut task = self.overlay.lock().await;
        end(&mut task).await;
        self.studio.post(|on_air| on_air.overlay = None);
    }

    /// Takes a channel's name or address. It returns before the channel is joined, and reconnects by itself.
    pub async fn join_chat(&self, channel: &str) -> Result<()> {
        let (name, listening) = chat::join(self.studio.clone(), channel)?;
        let mut task = self.chat.lock().await;
        end(&mut task).await;
        self.studio.start_afresh();
        self.studio.post(|on_air| on_air.channel = Some(Channel { name, joined: false }));
        *task = Some(AbortOnDropHandle::new(tokio::spawn(listening)));
        Ok(())
    }

    pub async fn leave_chat(&self) {
        let mut task = self.chat.lock().await;
        end(&mut task).await;
        self.studio.start_afresh();
        self.studio.post(|on_air| on_air.channel = None);
    }

    pub fn set_rule(&self, rule: Rule) {
        self.studio.ballot().rule = rule;
        self.studio.publish_ballot();
    }

    pub fn decide(&self, number: u32, ruling: Ruling) -> Result<()> {
        let suggestion = self.studio.ballot().suggestion(number).cloned();
        let suggestion = suggestion.ok_or_else(|| Trouble::input(format!("Suggestion {number} is not open.")))?;
        match ruling {
            Ruling::Approve => self.studio.ballot().approve(number),
            Ruling::Reject => self.studio.ballot().reject(number),
            Ruling::Enact => {
                self.studio.enact(suggestion)?;
                self.studio.ballot().remove(number);
            }
        }
        self.studio.publish_ballot();
        Ok(())
    }
}

impl Studio {
    pub fn ballot(&self) -> MutexGuard<'_, Ballot> {
        self.ballot.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Wakes the watchers only if something changed.
    pub fn post(&self, change: impl FnOnce(&mut OnAir)) {
        self.on_air.send_if_modified(|on_air| {
            let before = on_air.clone();
            change(on_air);
            *on_air != before
        });
    }

    pub fn publish_ballot(&self) {
        let ballot = self.ballot();
        self.post(|on_air| (on_air.rule, on_air.suggestions) = (ballot.rule, ballot.ranking()));
    }

    pub fn enact(&self, suggestion: Suggestion) -> Result<()> {
        let desk = self.desk.borrow().clone().ok_or_else(|| Trouble::input("Open a campaign first."))?;
        chat::direct(&desk, &suggestion.text)?;
        self.post(|on_air| (on_air.enacted, on_air.problem) = (Some(suggestion), None));
        Ok(())
    }

    fn start_afresh(&self) {
        self.ballot().clear();
        self.publish_ballot();
        self.post(|on_air| (on_air.enacted, on_air.problem) = (None, None));
    }
}

/// Returns once the task has let go of its socket.
async fn end(task: &mut Option<AbortOnDropHandle<()>>) {
    if let Some(task) = task.take() {
        task.abort();
        task.await.ok();
    }
}
