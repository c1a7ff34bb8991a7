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

/// Filming competes with the game for the processor, and the game's screens are still pictures anyway.
const FRAME_TIME: Duration = Duration::from_millis(500);

struct Screencast {
    connection: Connection,
    session: Session,
    events: mpsc::UnboundedReceiver<Event>,
    width: u32,
    shown: String,
    next_at: Instant,
}

impl Tab {
    /// Base64 JPEGs at most `width` pixels wide, two a second while the page changes and the stream is held. The last
    /// one shows the page as it came to rest.
    pub fn watch(&self, width: u32) -> impl Stream<Item = String> + Send + use<> {
        let tab = self.clone();
        let started = stream::once(async move { Screencast::attach(&tab, width).await.ok() });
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
    async fn attach(tab: &Tab, width: u32) -> Result<Self> {
        let (connection, session) = tab.second_session().await?;
        let events = connection.listen(&session, &[EventScreencastFrame::IDENTIFIER]);
        Ok(Self { connection, session, events, width, shown: String::new(), next_at: Instant::now() })
    }

    /// Chrome copies every frame while it films, so it films only until the picture has changed.
    async fn next(&mut self) -> Option<String> {
        self.start().await?;
        loop {
            let event = self.events.recv().await?;
            let ours = event.session.as_ref() == Some(&self.session);
            let Some(frame) = event.typed::<EventScreencastFrame>().filter(|_| ours) else { continue };
            self.connection.tell(Some(&self.session), ScreencastFrameAckParams::new(frame.session_id));
            let frame = String::from(frame.data);
            if frame != self.shown {
                self.connection.tell(Some(&self.session), StopScreencastParams::default());
                (self.shown, self.next_at) = (frame.clone(), Instant::now() + FRAME_TIME);
                return Some(frame);
            }
        }
    }

    /// Chrome sends the present picture at once, but refuses while the tab is between pages.
    async fn start(&mut self) -> Option<()> {
        let request = StartScreencastParams::builder().format(StartScreencastFormat::Jpeg).quality(70);
        let request = request.max_width(self.width).build();
        loop {
            sleep_until(self.next_at).await;
            while self.events.try_recv().is_ok() {}
            match self.connection.send(Some(&self.session), request.clone()).await {
                Err(Error::Refused(_) | Error::Frozen) => self.next_at = Instant::now() + FRAME_TIME,
                started => return started.ok().map(drop),
            }
        }
    }
}

impl Drop for Screencast {
    fn drop(&mut self) {
        self.connection.tell(None, DetachFromTargetParams::builder().session_id(self.session.to_string()).build());
    }
}
