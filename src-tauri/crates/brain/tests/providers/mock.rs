//! A scripted model server that remembers what it was sent.

use std::sync::{Arc, Mutex};

use axum::body::Bytes;
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::{AppendHeaders, IntoResponse};
use brain::model::{Error, Model, Prices, Prompt, Reply, Wait};
use serde_json::{Value, json};
use tokio::net::TcpListener;
use war_room::{ModelChoice, Provider};

pub const KEY: &str = "test-key-0123456789";
pub const MODEL: &str = "strategist";
pub const SYSTEM: &str = "You rule Portugal in a game.";
pub const USER: &str = "Round 3. 日本 offers a pact.";

#[derive(Clone)]
pub struct Canned {
    pub status: u16,
    pub headers: Vec<(&'static str, String)>,
    /// A string is sent as it is.
    pub body: Value,
}

pub fn status(status: u16, body: Value) -> Canned {
    Canned { status, headers: Vec::new(), body }
}

pub fn ok(body: Value) -> Canned {
    status(200, body)
}

impl Canned {
    pub fn header(mut self, name: &'static str, value: &str) -> Canned {
        self.headers.push((name, value.to_owned()));
        self
    }

    pub fn retry_now(self) -> Canned {
        self.header("retry-after", "0")
    }
}

#[derive(Clone)]
pub struct Seen {
    pub uri: String,
    pub headers: HeaderMap,
    pub body: Value,
}

impl Seen {
    fn is_question(&self) -> bool {
        self.body.get("messages").or(self.body.get("contents")).is_some()
    }
}

pub struct Mock {
    pub url: String,
    provider: Provider,
    seen: Arc<Mutex<Vec<Seen>>>,
}

impl Mock {
    /// Gives these answers in turn, and the last one for ever.
    pub async fn answering(provider: Provider, answers: Vec<Canned>) -> Mock {
        Mock::start(provider, answers, Vec::new()).await
    }

    /// A page is served for any URI that starts with its path, the first that matches.
    pub async fn start(provider: Provider, answers: Vec<Canned>, pages: Vec<(&'static str, Canned)>) -> Mock {
        let seen = Arc::new(Mutex::new(Vec::<Seen>::new()));
        let log = seen.clone();
        let respond = move |uri: Uri, headers: HeaderMap, body: Bytes| async move {
            let request =
                Seen { uri: uri.to_string(), headers, body: serde_json::from_slice(&body).unwrap_or_default() };
            let mut log = log.lock().unwrap();
            let canned = if request.is_question() {
                answers.get(log.iter().filter(|seen| seen.is_question()).count()).or(answers.last())
            } else {
                pages.iter().find(|(path, _)| request.uri.starts_with(path)).map(|(_, page)| page)
            };
            log.push(request);
            let Canned { status, headers, body } = canned.cloned().unwrap_or(status(404, json!("not found")));
            let body = body.as_str().map_or(body.to_string(), str::to_owned);
            (StatusCode::from_u16(status).unwrap(), AppendHeaders(headers), body).into_response()
        };
        let (listener, url) = listen().await;
        tokio::spawn(axum::serve(listener, axum::Router::new().fallback(respond)).into_future());
        Mock { url, provider, seen }
    }

    pub fn model(&self) -> Model {
        model_at(self.provider, &self.url)
    }

    pub fn seen(&self) -> Vec<Seen> {
        self.seen.lock().unwrap().clone()
    }

    pub fn questions(&self) -> Vec<Seen> {
        self.seen().into_iter().filter(Seen::is_question).collect()
    }

    pub async fn ask(&self) -> Result<Reply, Error> {
        ask(&self.model(), USER).await.0
    }
}

pub async fn listen() -> (TcpListener, String) {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    (listener, url)
}

pub fn choice(provider: Provider, base_url: &str) -> ModelChoice {
    ModelChoice { provider, model: Some(MODEL.into()), base_url: Some(base_url.into()) }
}

pub fn model_at(provider: Provider, base_url: &str) -> Model {
    Model::new(&choice(provider, base_url), Some(KEY.into()), Prices::default()).unwrap()
}

/// It has bounds, and a field that is only named like one.
pub fn schema() -> Value {
    let orders = json!({ "type": "array", "items": { "type": "string", "maxLength": 300 }, "maxItems": 5 });
    json!({
        "type": "object",
        "properties": { "orders": orders, "maxLength": { "type": "integer" } },
        "required": ["orders", "maxLength"],
        "additionalProperties": false,
    })
}

pub async fn ask(model: &Model, user: &str) -> (Result<Reply, Error>, Vec<Wait>) {
    let waits = Mutex::new(Vec::new());
    let prompt = Prompt { system: SYSTEM, user, schema: &schema() };
    let outcome = model.ask(&prompt, &|wait| waits.lock().unwrap().push(wait)).await;
    (outcome, waits.into_inner().unwrap())
}
