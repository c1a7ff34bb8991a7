use std::{io, time::Duration};

use axum::{
    Router,
    body::Body,
    extract::DefaultBodyLimit,
    http::header,
    response::Html,
    routing::{get, post},
};
use browser::{End, Exchange, Response};
use futures::{StreamExt, stream};

use crate::site::{open, run};

const REPLY: &str = "Привет, 東京 👩‍🚀 é";
const PAGE: &str = r#"<!doctype html><meta charset="utf-8"><body><script>
const text = "Ж😀é".repeat(100000);
const send = async (url, body) => {
  const reader = (await fetch(url, { method: "POST", body })).body.getReader();
  while (!(await reader.read()).done);
};
const api = `${origin}/api`;
const framed = (frame) => new Promise((onload) => document.body.append(Object.assign(document.createElement("iframe"), frame, { onload })));
const working = (code) => new Worker(URL.createObjectURL(new Blob([`const send = ${send}; ${code}`])));
const waiting = working(`onmessage = ({ data }) => send("${api}", data)`);
</script>"#;
const FRAME: &str = r#"<meta charset="utf-8"><script>
fetch(location.hash.slice(1), { method: "POST", body: "Ж😀é".repeat(100000) }).then((response) => response.text());
</script>"#;

/// Without a charset, never stored, and in pieces that split its letters: all that spoils Chrome's own copy of a body.
fn streamed(pieces: Vec<io::Result<Vec<u8>>>) -> impl axum::response::IntoResponse {
    let slowly = stream::iter(pieces).then(async |piece| {
        tokio::time::sleep(Duration::from_millis(30)).await;
        piece
    });
    let headers = [
        (header::CONTENT_TYPE, "text/event-stream"),
        (header::CACHE_CONTROL, "no-store"),
        (header::ACCESS_CONTROL_ALLOW_ORIGIN, "*"),
    ];
    (headers, Body::from_stream(slowly))
}

async fn ended(mut exchange: Exchange) -> Response {
    exchange.response.wait_for(|response| response.end.is_some()).await.unwrap().clone()
}

#[tokio::test]
async fn a_request_is_heard_exactly_whoever_sends_it() {
    let routes = Router::new()
        .route(
            "/api",
            post(async |_: String| streamed(REPLY.as_bytes().chunks(7).map(|piece| Ok(piece.into())).collect())),
        )
        .route("/cut/api", post(async || streamed(vec![Ok("half".into()), Err(io::Error::other("cut"))])))
        .route(
            "/quick/api",
            post(async |kind: String| {
                ([(header::CONTENT_TYPE, kind), (header::CACHE_CONTROL, "no-store".into())], REPLY)
            }),
        )
        .route("/frame", get(async || Html(FRAME)))
        .layer(DefaultBodyLimit::disable());
    let chrome = open(routes, PAGE).await;
    let tab = chrome.tab();
    for sender in [
        "send('/other', 'unwanted').then(() => send(api, text))",
        "send(api, new Blob([text]))",
        "waiting.postMessage(text)",
        "void working(`send('${api}', '${text}')`)",
        "framed({ src: `/frame#${api}` })",
        "framed({ src: `/frame#${api}`, sandbox: 'allow-scripts' })",
        "framed({ src: `http://localhost:${location.port}/frame#${api}` })",
    ] {
        let mut capture = tab.capture(|url| url.path().ends_with("/api")).await.unwrap();
        run(tab, sender).await;
        let exchange = tokio::time::timeout(Duration::from_secs(30), capture.next()).await.expect(sender).unwrap();
        assert!(exchange.request == "Ж😀é".repeat(100_000).as_bytes(), "{sender}");
        let response = ended(exchange).await;
        assert_eq!((response.status, String::from_utf8_lossy(&response.body)), (Some(200), REPLY.into()), "{sender}");
    }

    let mut capture = tab.capture(|url| url.path().ends_with("/api")).await.unwrap();
    run(tab, "send('/cut/api', 'x').catch(() => {})").await;
    assert!(matches!(ended(capture.next().await.unwrap()).await.end, Some(End::Failed(_))));
    // These end before Chrome can be asked to stream them.
    for kind in
        ["application/json", "text/plain", "text/plain; charset=utf-8", "text/event-stream", "application/x-ndjson"]
            .repeat(4)
    {
        run(tab, &format!("send('/quick/api', '{kind}')")).await;
        assert_eq!(String::from_utf8_lossy(&ended(capture.next().await.unwrap()).await.body), REPLY, "{kind}");
    }
}
