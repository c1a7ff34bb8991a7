//! A scripted model on loopback, and reading the briefings that it is sent.

use std::sync::{Arc, LazyLock, Mutex};

use axum::{
    Json, Router,
    http::StatusCode,
    routing::{get, post},
};
use serde_json::{Value, json};

pub static SERVERS: LazyLock<tokio::runtime::Runtime> = LazyLock::new(|| tokio::runtime::Runtime::new().unwrap());

/// An OpenAI-compatible server that answers each prompt by a script.
pub struct Model {
    pub url: String,
    requests: Arc<Mutex<Vec<Value>>>,
}

fn prompt(request: &Value) -> String {
    request["messages"].as_array().unwrap().iter().map(|message| message["content"].as_str().unwrap()).collect()
}

impl Model {
    /// It decides by `script`, and has nothing to report when it is asked to read or to judge.
    pub fn start(script: impl Fn(&str) -> Value + Send + Sync + 'static) -> Self {
        Self::answering(move |prompt| if is_briefing(prompt) { script(prompt) } else { json!({}) })
    }

    /// An answer with an `error` is sent as a 401, and a string as it is.
    pub fn answering(script: impl Fn(&str) -> Value + Send + Sync + 'static) -> Self {
        let (requests, script) = (Arc::new(Mutex::new(Vec::new())), Arc::new(script));
        let log = requests.clone();
        let answer = async move |Json(request): Json<Value>| {
            let prompt = prompt(&request);
            log.lock().unwrap().push(request);
            let answer = tokio::task::spawn_blocking(move || script(&prompt)).await.unwrap();
            if answer.get("error").is_some() {
                return (StatusCode::UNAUTHORIZED, Json(answer));
            }
            let content = answer.as_str().map_or(answer.to_string(), String::from);
            let choice = json!({ "finish_reason": "stop", "message": { "content": content } });
            (
                StatusCode::OK,
                Json(json!({ "choices": [choice], "usage": { "prompt_tokens": 900, "completion_tokens": 90 } })),
            )
        };
        let listener = SERVERS.block_on(tokio::net::TcpListener::bind("127.0.0.1:0")).unwrap();
        let url = format!("http://{}/v1", listener.local_addr().unwrap());
        // It signs as a server that runs the model itself, and so is free.
        let models = get(async || Json(json!({ "data": [{ "id": "scripted", "owned_by": "llamacpp" }] })));
        let routes = Router::new().route("/v1/chat/completions", post(answer)).route("/v1/models", models);
        SERVERS.spawn(axum::serve(listener, routes).into_future());
        Self { url, requests }
    }

    /// Gives two new orders every round.
    pub fn steady() -> Self {
        Self::start(|prompt| {
            orders(&[
                &format!("Build factory {} in France.", round(prompt)),
                &format!("Fortify line {} in France.", round(prompt)),
            ])
        })
    }

    pub fn args(&self) -> Vec<&str> {
        vec!["--provider", "openai-compatible", "--model", "scripted", "--base-url", &self.url]
    }

    /// Those of Decide.
    pub fn prompts(&self) -> Vec<String> {
        self.all_prompts().into_iter().filter(|prompt| is_briefing(prompt)).collect()
    }

    pub fn all_prompts(&self) -> Vec<String> {
        self.requests.lock().unwrap().iter().map(prompt).collect()
    }

    pub fn models_asked(&self) -> Vec<String> {
        self.requests.lock().unwrap().iter().map(|request| request["model"].as_str().unwrap().into()).collect()
    }
}

pub fn is_briefing(prompt: &str) -> bool {
    prompt.contains("# BRIEFING\n")
}

/// The least that a valid answer holds.
pub fn orders(texts: &[&str]) -> Value {
    json!({ "summary": "All is well.", "actions": texts.iter().map(|text| json!({ "text": text })).collect::<Vec<_>>() })
}

pub fn round(prompt: &str) -> u32 {
    let (_, rest) = prompt.split_once("It is round ").unwrap();
    rest.split([',', '.']).next().unwrap().parse().unwrap()
}

/// The lines under a heading of the briefing.
pub fn section<'a>(prompt: &'a str, title: &str) -> &'a str {
    prompt.split("\n## ").find(|section| section.starts_with(title)).unwrap_or_default()
}
