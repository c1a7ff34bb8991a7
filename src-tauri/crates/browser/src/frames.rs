//! The tab's out-of-process frames and its workers, which each report their own traffic.

use std::{
    collections::HashSet,
    sync::{Arc, Mutex},
    time::Duration,
};

use chromiumoxide::cdp::{
    browser_protocol::{
        network,
        target::{EventAttachedToTarget, EventDetachedFromTarget, SetAutoAttachParams},
    },
    js_protocol::runtime::RunIfWaitingForDebuggerParams,
};
use futures::future::join_all;
use serde::{Deserialize, de::IgnoredAny};

use crate::{
    Result,
    connection::{Connection, Session},
};

/// The most that Chrome keeps of one body, and of all together.
pub(crate) const BODY_LIMIT: usize = 32 << 20;

#[derive(Clone)]
pub(crate) struct Frames {
    connection: Connection,
    page: Session,
    state: Arc<Mutex<State>>,
}

#[derive(Default)]
struct State {
    children: HashSet<Session>,
    /// Traffic is reported only while somebody listens, so that Chrome keeps none of it between turns.
    listeners: usize,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Change {
    session_id: Session,
    target_info: Option<Child>,
}

#[derive(Deserialize)]
struct Child {
    r#type: String,
}

/// Keeps the network reported until it is dropped.
pub(crate) struct Listening(Frames);

impl Frames {
    pub async fn follow(connection: &Connection, page: &Session) -> Result<Self> {
        let frames = Self { connection: connection.clone(), page: page.clone(), state: Arc::default() };
        let mut events =
            connection.listen(page, &[EventAttachedToTarget::IDENTIFIER, EventDetachedFromTarget::IDENTIFIER]);
        let follower = frames.clone();
        tokio::spawn(async move {
            while let Some(event) = events.recv().await {
                if let (Some(_), Some(change)) = (&event.session, event.read()) {
                    follower.note(change);
                }
            }
        });
        connection.send(Some(page), attach_children()).await?;
        Ok(frames)
    }

    fn note(&self, Change { session_id: session, target_info }: Change) {
        let mut state = self.state.lock().unwrap();
        let Some(child) = target_info else {
            state.children.remove(&session);
            return;
        };
        // A service worker only repeats requests that the page has reported.
        if child.r#type != "service_worker" {
            if state.listeners > 0 {
                self.connection.tell(Some(&session), report_traffic());
            }
            self.connection.tell(Some(&session), attach_children());
            state.children.insert(session.clone());
        }
        self.connection.tell(Some(&session), RunIfWaitingForDebuggerParams::default());
    }

    pub async fn listen(&self) -> Result<Listening> {
        let children: Vec<_> = {
            let mut state = self.state.lock().unwrap();
            state.listeners += 1;
            // A busy worker must not hold up the turn.
            let enable = |child| {
                self.connection.send_for::<_, IgnoredAny>(Some(child), report_traffic(), Duration::from_secs(2))
            };
            state.children.iter().map(enable).collect()
        };
        let listening = Listening(self.clone());
        self.connection.send(Some(&self.page), report_traffic()).await?;
        join_all(children).await;
        Ok(listening)
    }
}

impl Drop for Listening {
    fn drop(&mut self) {
        let Frames { connection, page, state } = &self.0;
        let mut state = state.lock().unwrap();
        state.listeners -= 1;
        if state.listeners == 0 {
            for session in state.children.iter().chain([page]) {
                connection.tell(Some(session), network::DisableParams::default());
            }
        }
    }
}

/// A child starts paused, so that its first request is not missed.
fn attach_children() -> SetAutoAttachParams {
    SetAutoAttachParams { flatten: Some(true), ..SetAutoAttachParams::new(true, true) }
}

/// A response can end before we ask for it to be streamed. Only Chrome's durable copy then has its exact bytes.
fn report_traffic() -> network::EnableParams {
    let limit = Some(BODY_LIMIT as i64);
    network::EnableParams {
        max_total_buffer_size: limit,
        max_resource_buffer_size: limit,
        enable_durable_messages: Some(true),
        ..Default::default()
    }
}
