//! Overhearing the page's POST requests and their responses, while they stream to the page untouched.

use std::collections::HashMap;

use base64::{Engine, prelude::BASE64_STANDARD};
use chromiumoxide::cdp::browser_protocol::network::{
    EventDataReceived, EventLoadingFailed, EventLoadingFinished, EventRequestWillBeSent, EventResponseReceived,
    GetRequestPostDataParams, GetResponseBodyParams, StreamResourceContentParams,
};
use serde::Deserialize;
use tokio::sync::{mpsc, watch};
use url::Url;

use crate::{
    Error, Result,
    connection::{Connection, DEADLINE, Event, Session},
    frames::{BODY_LIMIT, Frames, Listening},
};

const TRAFFIC: [&str; 5] = [
    EventRequestWillBeSent::IDENTIFIER,
    EventResponseReceived::IDENTIFIER,
    EventDataReceived::IDENTIFIER,
    EventLoadingFinished::IDENTIFIER,
    EventLoadingFailed::IDENTIFIER,
];
/// Requests past this many unread ones wait their turn.
const BACKLOG: usize = 16;

/// Hears the requests that start after it was made, until it is dropped.
pub struct Capture {
    exchanges: mpsc::Receiver<Exchange>,
    _listening: Listening,
}

/// Not `Debug`: a request may name the person's account, and must not reach a log.
pub struct Exchange {
    pub request: Vec<u8>,
    pub response: watch::Receiver<Response>,
}

/// What has arrived so far.
#[derive(Debug, Clone, Default)]
pub struct Response {
    pub status: Option<u16>,
    pub body: Vec<u8>,
    pub end: Option<End>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum End {
    Finished,
    /// The body may be whole all the same: a page can abort after the last chunk.
    Failed(String),
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Traffic {
    request_id: String,
    request: Option<Request>,
    response: Option<Head>,
    data: Option<String>,
    error_text: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Request {
    url: String,
    method: String,
    #[serde(default)]
    post_data_entries: Vec<Entry>,
}

#[derive(Deserialize)]
struct Entry {
    bytes: Option<String>,
}

#[derive(Deserialize)]
struct Head {
    status: u16,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Body {
    #[serde(alias = "postData")]
    body: String,
    #[serde(default)]
    base64_encoded: bool,
}

impl Capture {
    pub(crate) async fn start(
        connection: &Connection,
        page: &Session,
        frames: &Frames,
        wanted: fn(&Url) -> bool,
    ) -> Result<Self> {
        let (found, exchanges) = mpsc::channel(BACKLOG);
        tokio::spawn(sort(connection.clone(), connection.listen(page, &TRAFFIC), wanted, found));
        Ok(Self { exchanges, _listening: frames.listen().await? })
    }

    pub async fn next(&mut self) -> Result<Exchange> {
        self.exchanges.recv().await.ok_or(Error::Lost)
    }
}

/// Gives each wanted request a task, and passes its later events to that task.
async fn sort(
    connection: Connection,
    mut events: mpsc::UnboundedReceiver<Event>,
    wanted: fn(&Url) -> bool,
    found: mpsc::Sender<Exchange>,
) {
    let mut open = HashMap::<String, mpsc::UnboundedSender<(&'static str, Traffic)>>::new();
    loop {
        let event = tokio::select! {
            event = events.recv() => event,
            () = found.closed() => None,
        };
        let Some(event) = event else { return };
        let (Some(mut traffic), Some(session)) = (event.read::<Traffic>(), event.session) else { continue };
        if let Some(task) = open.get(&traffic.request_id) {
            task.send((event.method, traffic)).ok();
        } else if let Some(request) = traffic.request.take()
            && request.method == "POST"
            && Url::parse(&request.url).is_ok_and(|url| wanted(&url))
        {
            let (task, events) = mpsc::unbounded_channel();
            open.retain(|_, task| !task.is_closed());
            open.insert(traffic.request_id.clone(), task);
            let call = Call { connection: connection.clone(), session, id: traffic.request_id };
            tokio::spawn(call.follow(request, events, found.clone()));
        }
    }
}

struct Call {
    connection: Connection,
    session: Session,
    id: String,
}

impl Call {
    async fn follow(
        self,
        request: Request,
        mut events: mpsc::UnboundedReceiver<(&'static str, Traffic)>,
        found: mpsc::Sender<Exchange>,
    ) {
        // Asked first: it is refused once the response has ended.
        let streaming = self.connection.send(Some(&self.session), StreamResourceContentParams::new(self.id.clone()));
        let (response, watched) = watch::channel(Response::default());
        if found.send(Exchange { request: self.request_body(request).await, response: watched }).await.is_err() {
            return;
        }
        let head = streaming.await.ok().map(|answer| decode(answer.buffered_data.as_ref()));
        let streamed = head.is_some();
        response.send_modify(|response| response.body = head.unwrap_or_default());

        while let Some((method, traffic)) = events.recv().await {
            let end = match method {
                EventLoadingFinished::IDENTIFIER => Some(End::Finished),
                EventLoadingFailed::IDENTIFIER => Some(End::Failed(traffic.error_text.unwrap_or_default())),
                _ if response.borrow().body.len() > BODY_LIMIT => Some(End::Failed("the response is too large".into())),
                _ => None,
            };
            let missed = end.is_some() && (!streamed || response.borrow().body.is_empty());
            let data = match traffic.data {
                _ if missed => self.body(GetResponseBodyParams::new(self.id.clone())).await,
                data => data.as_deref().map(decode).unwrap_or_default(),
            };
            response.send_modify(|response| {
                response.status = traffic.response.map(|head| head.status).or(response.status);
                response.body.extend(data);
                response.end.clone_from(&end);
            });
            if end.is_some() {
                return;
            }
        }
    }

    /// The event leaves out the body of a Blob or of a cloned request.
    async fn request_body(&self, request: Request) -> Vec<u8> {
        let parts: Option<Vec<_>> =
            request.post_data_entries.iter().map(|entry| entry.bytes.as_deref().map(decode)).collect();
        match parts.filter(|parts| !parts.is_empty()) {
            Some(parts) => parts.concat(),
            None => self.body(GetRequestPostDataParams::new(self.id.clone())).await,
        }
    }

    async fn body(&self, command: impl chromiumoxide::Command) -> Vec<u8> {
        match self.connection.send_for(Some(&self.session), command, DEADLINE).await {
            Ok(Body { body, base64_encoded: true }) => decode(&body),
            Ok(Body { body, .. }) => body.into_bytes(),
            Err(_) => Vec::new(),
        }
    }
}

fn decode(base64: &str) -> Vec<u8> {
    BASE64_STANDARD.decode(base64).unwrap_or_default()
}
