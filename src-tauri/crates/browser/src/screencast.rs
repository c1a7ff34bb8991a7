//! Pictures of the tab. Each viewer has a session of its own, so none disturbs another or the player.

use std::time::Duration;

use base64::{Engine, prelude::BASE64_STANDARD};
use chromiumoxide::cdp::browser_protocol::{
    page::{
        CaptureScreenshotFormat, CaptureScreenshotParams, EventScreencastFrame, ScreencastFrameAckParams,
        StartScreencastFormat, StartScreencastParams, StopScreencastParams,
    },
    target::DetachFromTargetParams,
};
use futures::{Stream, StreamExt, stream};
use tokio::{
    sync::mpsc,
    time::{Instant, sleep_until, timeout},
};

use crate::{
    Error, Result, Tab,
    connection::{Connection, Event, Session},
};

const WIDTH: i64 = 1280;
const FRAME_TIME: Duration = Duration::from_millis(100);

struct Screencast {
    connection: Connection,
    session: Session,
    events: mpsc::UnboundedReceiver<Event>,
    shown: String,
    shown_at: Instant,
}

impl Tab {
    /// Base64 JPEGs, ten a second at most, while the stream is held. The last one shows the page as it came to rest.
    pub fn watch(&self) -> impl Stream<Item = String> + Send + use<> {
        let tab = self.clone();
        let started = stream::once(async move { Screencast::start(&tab).await.ok() });
        started.flat_map(|cast| {
            stream::unfold(cast, |cast| async move {
                let mut cast = cast?;
                Some((cast.next().await?, Some(cast)))
            })
        })
    }

    /// One JPEG of the page as it is now, which a screencast's first frame is not. It is not scaled, since that would
    /// resize the page under the player.
    pub async fn picture(&self) -> Result<Vec<u8>> {
        let request = CaptureScreenshotParams::builder().format(CaptureScreenshotFormat::Jpeg).quality(45).build();
        let shot = timeout(Duration::from_secs(3), self.send(request)).await;
        let shot = shot.map_err(|_| Error::Refused("the window is not being drawn".into()))??;
        BASE64_STANDARD.decode(shot.data).map_err(|cause| Error::Refused(cause.to_string()))
    }
}

impl Screencast {
    async fn start(tab: &Tab) -> Result<Self> {
        let (connection, session) = tab.second_session().await?;
        let events = connection.listen(&session, &[EventScreencastFrame::IDENTIFIER]);
        let cast = Self { connection, session, events, shown: String::new(), shown_at: Instant::now() };
        cast.connection.send(Some(&cast.session), cast.request()).await?;
        Ok(cast)
    }

    fn request(&self) -> StartScreencastParams {
        StartScreencastParams::builder().format(StartScreencastFormat::Jpeg).quality(60).max_width(WIDTH).build()
    }

    /// Chrome encodes no more than three frames ahead of our acknowledgements, so pausing here also spares its work.
    async fn next(&mut self) -> Option<String> {
        sleep_until(self.shown_at + FRAME_TIME).await;
        let mut refreshed = false;
        loop {
            match timeout(FRAME_TIME, self.frame()).await {
                Ok(None) => return None,
                Ok(Some(frame)) if frame != self.shown => {
                    (self.shown, self.shown_at) = (frame.clone(), Instant::now());
                    return Some(frame);
                }
                // The frames that Chrome skipped meanwhile may have included the last. Starting again repeats it.
                Err(_) if !refreshed => {
                    refreshed = true;
                    self.connection.tell(Some(&self.session), StopScreencastParams::default());
                    self.connection.tell(Some(&self.session), self.request());
                }
                _ => {}
            }
        }
    }

    /// The newest frame that has arrived, or else the next.
    async fn frame(&mut self) -> Option<String> {
        let mut newest = None;
        while newest.is_none() || !self.events.is_empty() {
            let event = self.events.recv().await?;
            if event.session.as_ref() == Some(&self.session)
                && let Some(frame) = event.typed::<EventScreencastFrame>()
            {
                self.connection.tell(Some(&self.session), ScreencastFrameAckParams::new(frame.session_id));
                newest = Some(frame.data.into());
            }
        }
        newest
    }
}

impl Drop for Screencast {
    fn drop(&mut self) {
        self.connection.tell(None, DetachFromTargetParams::builder().session_id(self.session.to_string()).build());
    }
}
