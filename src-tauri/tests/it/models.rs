use std::{fs, path::Path};

use axum::{
    Json, Router,
    http::{HeaderMap, StatusCode},
    routing::{get, post},
};
use runner::war_room::{ModelChoice, Provider, Settings};
use serde_json::{Value, json};

use crate::rig::Rig;

const KEY: &str = "a-key-that-no-file-may-hold";
const HOSTILE: &str = "<img src=x onerror=alert(1)><b id=struck>bold</b>";

async fn answer(headers: HeaderMap) -> Result<Json<Value>, StatusCode> {
    if headers.get("authorization").is_none_or(|given| *given != format!("Bearer {KEY}")) {
        return Err(StatusCode::UNAUTHORIZED);
    }
    let summary = format!("Look: {HOSTILE} [a link](http://127.0.0.1:1/) ![a picture](http://127.0.0.1:1/a.png)");
    let content = json!({ "summary": summary, "actions": [{ "text": format!("Fortify France {HOSTILE}") }] });
    Ok(Json(json!({
        "model": "imp",
        "choices": [{ "finish_reason": "stop", "message": { "role": "assistant", "content": content.to_string() } }],
        "usage": { "prompt_tokens": 9000, "completion_tokens": 100 },
    })))
}

async fn serve_a_model() -> String {
    let models = get(async || Json(json!({ "data": [{ "id": "imp" }] })));
    serve(Router::new().route("/v1/models", models).route("/v1/chat/completions", post(answer))).await
}

/// Returns the address to give Regent.
pub async fn serve(routes: Router) -> String {
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = format!("http://{}/v1", listener.local_addr().unwrap());
    tokio::spawn(async { axum::serve(listener, routes).await });
    address
}

fn holds(path: &Path, text: &str) -> bool {
    match fs::read_dir(path) {
        Ok(entries) => entries.flatten().any(|entry| holds(&entry.path(), text)),
        Err(_) => path.is_file() && String::from_utf8_lossy(&fs::read(path).unwrap_or_default()).contains(text),
    }
}

#[tokio::test]
async fn a_model_is_connected_and_its_hostile_words_stay_text() {
    let mut rig = Rig::new();
    rig.found("realm", HOSTILE, Settings::default()).direct(HOSTILE).unwrap();
    let app = rig.launch().await;
    app.press(HOSTILE).await;
    app.press("Settings").await;
    app.select("Provider", "OpenAI-compatible").await;
    app.fill("Server address", &serve_a_model().await).await;
    app.press("List models").await;
    app.select("Models on offer", "imp").await;
    app.sees("Everything is saved").await;
    app.press("Give the real price").await;
    app.fill("$ a million read", "10").await;
    app.fill("$ a million written", "100").await;
    app.press("Save the price").await;
    app.sees("Your price: $10.00").await;
    app.is_accessible().await;

    app.press("War room").await;
    app.press("Advance week").await;
    app.press("Model settings").await;
    app.press("Doctor").await;
    app.press("Check for free").await;
    app.find(r#"//li[h3="Play is paused"]/*[@aria-label="Broken"]"#).await;
    app.find(r#"//li[h3="Model"]/*[@aria-label="Good"]"#).await;
    app.press("Brain").await;
    app.fill("Model", "unheard-of").await;
    app.press("Doctor").await;
    app.sees("The settings have changed since").await;
    app.press("Check for free").await;
    app.find(r#"//li[h3="Model"]/*[@aria-label="Not checked"]"#).await;
    app.press("Brain").await;
    app.fill("Model", "imp").await;
    app.fill("API key, if the server wants one", KEY).await;
    app.press("Test connection").await;
    app.sees("kept in memory until Regent closes").await;
    app.sees("offers imp").await;
    app.fill("API key, if the server wants one", KEY).await;
    let text = app.text().await;
    assert!(!text.contains("offers imp"), "a test outlived its key");
    app.press("Try again").await;
    app.reaches(2).await;

    for (tab, words) in [
        ("War room", "K tokens"),
        ("Inspector", "9,000 tokens in (0 cached) · 100 out · $0.10"),
        ("All campaigns", "Open"),
    ] {
        app.press(tab).await;
        app.sees(words).await;
        app.sees(HOSTILE).await;
        let marked_up = "return document.querySelectorAll('#struck, a, img:not([src^=\"/assets/\"])').length";
        assert_eq!(app.run(marked_up, None).await, 0, "in {tab}");
    }
    assert!(holds(rig.home().root(), "imp") && !holds(rig.home().root(), KEY));
}

#[tokio::test]
async fn a_key_goes_to_an_address_from_a_file_only_once_it_is_trusted() {
    let mut rig = Rig::new();
    rig.exported.push(("REGENT_API_KEY", KEY));
    let base_url = Some(serve_a_model().await);
    let model = ModelChoice { provider: Provider::OpenaiCompatible, model: Some("imp".into()), base_url };
    rig.found("realm", "Realm", Settings { model, ..Settings::default() });
    let app = rig.launch().await;
    app.press("Realm").await;
    app.press("Advance week").await;
    app.press("Trust the address…").await;
    app.find(r#"//dialog[contains(., "the key in REGENT_API_KEY")]"#).await;
    app.is_accessible().await;
    app.press("Trust it").await;
    app.reaches(2).await;
    app.sees("(estimate)").await;

    app.press("Plan").await;
    app.press("Re-roll").await;
    app.sees("the same plan again").await;
}
