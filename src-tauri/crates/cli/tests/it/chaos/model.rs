//! A model that gives orders which no other round has, and that misbehaves on request.

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering},
};

use axum::{
    Json, Router,
    http::StatusCode,
    response::{Html, IntoResponse, Response},
    routing::post,
};
use serde_json::{Value, json};

use crate::rig::{SERVERS, orders, round, section};

#[derive(Debug, Clone, Copy, PartialEq, strum::EnumIter)]
pub enum ModelFault {
    CutOff,
    Refusal,
    Empty,
    Html,
    Unavailable,
}

pub const ROUNDS_PER_LETTER: u32 = 3;
pub static REQUESTS: AtomicUsize = AtomicUsize::new(0);

/// It also gives again what never reached the game, and writes a letter now and then.
fn decide(prompt: &str) -> Value {
    let round = round(prompt);
    let missing = section(prompt, "Last round's orders").lines().filter(|line| line.contains("NEVER REACHED"));
    let mut texts: Vec<String> = missing.map(|line| line.split_once("] ").unwrap().1.to_owned()).collect();
    // A conquest can only be false in a round with an invasion.
    let third = if round % 20 == 2 { "Invade Belgium" } else { "Raise a new army in France" };
    texts.extend(["Fortify France", "Build factories in France", third].map(|it| format!("{it}, week {round}.")));
    let mut answer = orders(&texts.iter().map(String::as_str).collect::<Vec<_>>());
    if round.is_multiple_of(ROUNDS_PER_LETTER) && !prompt.contains("No more messages") {
        let to = ["Japan", "Brazil"][round as usize % 2];
        answer["messages"] = json!([{ "to": [to], "text": format!("Greetings in week {round}.") }]);
    }
    answer
}

fn respond(answer: &str, fault: Option<ModelFault>) -> Response {
    let choice = |finish: &str, message: Value| {
        let usage = json!({ "prompt_tokens": 900, "completion_tokens": 90 });
        Json(json!({ "choices": [{ "finish_reason": finish, "message": message }], "usage": usage })).into_response()
    };
    match fault {
        None => choice("stop", json!({ "content": answer })),
        Some(ModelFault::CutOff) => choice("length", json!({ "content": answer[..answer.len() / 2] })),
        Some(ModelFault::Refusal) => choice("stop", json!({ "content": null, "refusal": "I cannot help with that." })),
        Some(ModelFault::Empty) => StatusCode::OK.into_response(),
        Some(ModelFault::Html) => Html("<!doctype html><title>One moment</title>").into_response(),
        Some(ModelFault::Unavailable) => StatusCode::SERVICE_UNAVAILABLE.into_response(),
    }
}

/// Gives its address. `deciding` is told the round of each request for orders, and says how that one is to fail.
pub fn serve(deciding: impl Fn(u32) -> Option<ModelFault> + Send + Sync + 'static) -> String {
    let deciding = Arc::new(deciding);
    let answer = async move |Json(request): Json<Value>| {
        REQUESTS.fetch_add(1, Ordering::SeqCst);
        let messages = request["messages"].as_array().unwrap().iter();
        let prompt: String = messages.map(|message| message["content"].as_str().unwrap()).collect();
        if !prompt.contains("It is round ") {
            return respond("{}", None);
        }
        respond(&decide(&prompt).to_string(), deciding(round(&prompt)))
    };
    let listener = SERVERS.block_on(tokio::net::TcpListener::bind("127.0.0.1:0")).unwrap();
    let url = format!("http://{}/v1", listener.local_addr().unwrap());
    SERVERS.spawn(axum::serve(listener, Router::new().route("/v1/chat/completions", post(answer))).into_future());
    url
}
