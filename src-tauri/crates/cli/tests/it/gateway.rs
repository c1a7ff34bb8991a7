//! A paid gateway on loopback: what it costs, which keys it is sent, and its bad moments.

use std::sync::{Arc, Mutex};

use axum::{
    Json, Router,
    http::{HeaderMap, StatusCode},
    response::{IntoResponse, Response},
};
use serde_json::{Value, json};

use crate::{
    importing::war_room,
    rig::{Rig, SERVERS, orders},
};

/// A request's key, and whether it was a question.
type Seen = (Option<String>, bool);

pub struct Gateway {
    pub url: String,
    seen: Arc<Mutex<Vec<Seen>>>,
}

impl Gateway {
    /// Each answer is 100,000 tokens in and 20,000 out: a dollar at the cautious price.
    pub fn start() -> Self {
        Self::unless(|_| None)
    }

    /// `instead` may replace the answer to the question with this number, counted from 0.
    pub fn unless(instead: impl Fn(usize) -> Option<Response> + Send + Sync + 'static) -> Self {
        let (seen, instead) = (Arc::new(Mutex::new(Vec::<Seen>::new())), Arc::new(instead));
        let log = seen.clone();
        let answer = async move |headers: HeaderMap, body: String| {
            let key = headers.get("authorization").map(|it| it.to_str().unwrap().replace("Bearer ", ""));
            let number = {
                let mut log = log.lock().unwrap();
                log.push((key, !body.is_empty()));
                log.iter().filter(|(_, question)| *question).count()
            };
            if body.is_empty() {
                return StatusCode::NOT_FOUND.into_response();
            }
            let content = orders(&[&format!("Build lighthouse {number} on the coast.")]).to_string();
            let whole: Value = json!({
                "choices": [{ "finish_reason": "stop", "message": { "content": content } }],
                "usage": { "prompt_tokens": 100_000, "completion_tokens": 20_000 },
            });
            let instead = tokio::task::spawn_blocking(move || instead(number - 1)).await.unwrap();
            instead.unwrap_or_else(|| Json(whole).into_response())
        };
        let listener = SERVERS.block_on(tokio::net::TcpListener::bind("127.0.0.1:0")).unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        SERVERS.spawn(axum::serve(listener, Router::new().fallback(answer)).into_future());
        Self { url, seen }
    }

    pub fn args<'a>(&'a self, provider: &'a str) -> [&'a str; 6] {
        ["--provider", provider, "--model", "resold", "--base-url", &self.url]
    }

    /// A campaign that can think at once.
    pub fn campaign(&self, rig: &Rig, dir: &str, provider: &str) {
        war_room(rig);
        rig.run(&[&["import", "old", dir], &self.args(provider)[..]].concat()).ok();
    }

    pub fn questions(&self) -> usize {
        self.seen.lock().unwrap().iter().filter(|(_, question)| *question).count()
    }

    /// Those sent since this was last asked.
    pub fn keys(&self) -> Vec<String> {
        let mut keys: Vec<_> = self.seen.lock().unwrap().iter_mut().filter_map(|(key, _)| key.take()).collect();
        keys.dedup();
        keys
    }
}
