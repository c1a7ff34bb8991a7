//! A Chromium on a page of the test's own.

use axum::{Router, response::Html, routing::get};
use browser::{Chrome, Options, Tab};
use chromiumoxide::cdp::js_protocol::runtime::EvaluateParams;
use serde_json::Value;
use url::Url;

pub const THROWAWAY: Options = Options { profile: None, headless: true, loopback_only: true };

pub async fn serve(routes: Router, page: &'static str) -> Url {
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap()).parse().unwrap();
    tokio::spawn(async move { axum::serve(listener, routes.route("/", get(async move || Html(page)))).await });
    url
}

pub async fn open(routes: Router, page: &'static str) -> Chrome {
    let chrome = Chrome::launch(&THROWAWAY).await.unwrap();
    chrome.tab().go(&serve(routes, page).await).await.unwrap();
    run(
        chrome.tab(),
        "document.readyState === 'complete' || new Promise((done) => addEventListener('load', () => done(true)))",
    )
    .await;
    chrome
}

pub async fn run(tab: &Tab, script: &str) -> Value {
    let script =
        EvaluateParams { await_promise: Some(true), return_by_value: Some(true), ..EvaluateParams::new(script) };
    let answer = tab.send(script).await.unwrap();
    assert_eq!(answer.exception_details, None);
    answer.result.value.unwrap_or_default()
}
