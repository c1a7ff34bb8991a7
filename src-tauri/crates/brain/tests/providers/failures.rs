//! Which failures stop at once, and which are waited out.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use brain::model::ErrorKind::{self, Key, PromptTooLong, Quota, Refused, Setup, Unavailable};
use serde_json::{Value, json};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use war_room::Provider::{self, Anthropic, Gemini, Ollama, Openai, OpenaiCompatible, Openrouter};

use crate::mock::{KEY, Mock, USER, ask, listen, model_at, ok, status};
use crate::samples::{
    PROVIDERS, anthropic_error, finished, google_error, google_quota, openai_error, openrouter_error, stopped,
};

pub fn lasting() -> Vec<(Provider, u16, Value, ErrorKind)> {
    let invalid = |message| anthropic_error("invalid_request_error", message);
    let none = || json!({});
    vec![
        (Gemini, 400, google_error(400, "Pass a valid key.", json!([{ "reason": "API_KEY_INVALID" }])), Key),
        (Gemini, 403, google_error(403, "The caller has no permission.", json!([])), Key),
        (Gemini, 429, google_quota("GenerateRequestsPerDayPerProjectPerModel-FreeTier", "36s"), Quota),
        (Gemini, 429, google_error(429, "Quota exceeded for metric: requests, limit: 0", json!([])), Quota),
        (Gemini, 402, google_error(402, "Top up.", json!([])), Quota),
        (Gemini, 404, google_error(404, "models/strategist is not found", json!([])), Setup),
        (Gemini, 400, google_error(400, "The input exceeds the maximum number of tokens", json!([])), PromptTooLong),
        (Openai, 401, openai_error("invalid_request_error", "invalid_api_key", "Incorrect key."), Key),
        (Openai, 429, openai_error("insufficient_quota", "project_spend_limit_exceeded", "Over budget."), Quota),
        (Openai, 429, openai_error("requests", "rate_limit_exceeded", "Limit reached on requests per day"), Quota),
        (
            Openai,
            429,
            openai_error("tokens", "rate_limit_exceeded", "Request too large on tokens per min"),
            PromptTooLong,
        ),
        (Openai, 400, openai_error("invalid_request_error", "context_length_exceeded", "Too much."), PromptTooLong),
        (Anthropic, 401, anthropic_error("authentication_error", "invalid x-api-key"), Key),
        (Anthropic, 429, anthropic_error("rate_limit_error", "enforced_spend_limit_reached"), Quota),
        (Anthropic, 400, invalid("You have reached your specified API usage limits."), Quota),
        (Anthropic, 400, invalid("Your credit balance is too low."), Quota),
        (Anthropic, 400, invalid("prompt is too long: 300000 tokens"), PromptTooLong),
        (Openrouter, 402, openrouter_error(402, "Insufficient credits", none()), Quota),
        (Openrouter, 200, openrouter_error(402, "Insufficient credits", none()), Quota),
        (Openrouter, 429, openrouter_error(429, "Rate limit exceeded: free-models-per-day", none()), Quota),
        (Anthropic, 400, invalid("The anthropic-workspace-id header is required."), Key),
        (Ollama, 404, json!({ "error": "model 'strategist' not found" }), Setup),
        (Ollama, 400, json!({ "error": "the input length exceeds the context length" }), PromptTooLong),
        (Ollama, 500, json!({ "error": "model requires more system memory than is available" }), Setup),
        (
            OpenaiCompatible,
            400,
            json!({ "error": { "type": "exceed_context_size_error", "n_ctx": 256 } }),
            PromptTooLong,
        ),
        (OpenaiCompatible, 400, json!([google_error(400, "API key not valid.", json!([]))]), Key),
        (OpenaiCompatible, 429, openai_error("error", "1113", "Insufficient balance. Top the account up."), Quota),
        (OpenaiCompatible, 429, openai_error("error", "0", "Your account balance is not enough"), Quota),
        (OpenaiCompatible, 429, openai_error("error", "0", "Invalid API key"), Key),
        (OpenaiCompatible, 403, json!({ "error": "Your team has used all available credits" }), Quota),
        (OpenaiCompatible, 200, openai_error("error", "402", "Pay first."), Quota),
        (OpenaiCompatible, 200, json!({ "error": "You are out of credits" }), Quota),
        (OpenaiCompatible, 200, json!({ "base_resp": { "status_msg": "insufficient balance" } }), Quota),
    ]
}

pub fn passing() -> Vec<(Provider, u16, Value)> {
    vec![
        (Gemini, 503, google_error(503, "The model is overloaded.", json!([]))),
        (Gemini, 408, google_error(408, "Timed out.", json!([]))),
        (Openai, 429, openai_error("requests", "rate_limit_exceeded", "Too many requests per min.")),
        (Openai, 503, openai_error("server_error", "server_is_overloaded", "Overloaded.")),
        (Anthropic, 429, anthropic_error("rate_limit_error", "Slow down.")),
        (Anthropic, 529, anthropic_error("overloaded_error", "Overloaded")),
        (Openrouter, 402, openrouter_error(402, "Wait.", json!({ "reason": "in_flight_budget_exhausted" }))),
        (Openrouter, 200, openrouter_error(502, "Provider returned error", json!({}))),
        (OpenaiCompatible, 503, json!({ "error": "No load balancer is free" })),
        (Ollama, 503, json!({ "error": "server busy" })),
        (OpenaiCompatible, 502, json!("<html>Bad Gateway</html>")),
    ]
}

#[tokio::test]
async fn a_lasting_failure_stops_at_once_with_its_cause() {
    for (provider, code, body, kind) in lasting() {
        let mock = Mock::answering(provider, vec![status(code, body.clone()).retry_now()]).await;
        let error = mock.ask().await.unwrap_err();
        assert_eq!((error.kind, mock.questions().len()), (kind, 1), "{provider} {body}");
        assert!(!error.allows_fallback());
        let said = body["error"]["message"].as_str().or(body["error"].as_str()).unwrap_or("HTTP");
        assert!(error.message.contains(said.trim_end_matches('.')), "{error}");
    }
}

#[tokio::test]
async fn text_that_a_moderator_flagged_is_not_read_as_the_providers_words() {
    let flagged = openrouter_error(403, "Input rejected", json!({ "flagged_input": "Raise the spend limit" }));
    assert_eq!(Mock::answering(Openrouter, vec![status(403, flagged)]).await.ask().await.unwrap_err().kind, Refused);
}

#[tokio::test]
async fn a_passing_failure_is_announced_and_waited_out() {
    for (provider, code, body) in passing() {
        let mock =
            Mock::answering(provider, vec![status(code, body.clone()).retry_now(), ok(finished(provider))]).await;
        let (outcome, waits) = ask(&mock.model(), USER).await;
        assert!(outcome.is_ok() && waits.len() == 1, "{provider} {body}");
        assert!(waits[0].reason.contains("HTTP") && !waits[0].reason.contains('<'), "{}", waits[0].reason);
    }
}

#[tokio::test]
async fn the_wait_is_the_one_that_the_server_asks_for() {
    let in_body = status(429, google_quota("GenerateRequestsPerMinutePerProjectPerModel", "0.05s"));
    let as_date = status(503, json!({})).header("retry-after", "Wed, 21 Oct 2015 07:28:00 GMT");
    let mock = Mock::answering(Gemini, vec![in_body, as_date, ok(finished(Gemini))]).await;
    let (outcome, waits) = ask(&mock.model(), USER).await;
    outcome.unwrap();
    assert_eq!(waits.iter().map(|wait| wait.seconds).collect::<Vec<_>>(), [1, 0]);
}

#[tokio::test]
async fn retries_are_bounded_in_number_and_in_length() {
    for (code, delay, kind, attempts) in
        [(503, "0", Unavailable, 5), (503, "900", Unavailable, 1), (429, "86400", Quota, 1)]
    {
        let mock = Mock::answering(Openai, vec![status(code, json!({})).header("retry-after", delay)]).await;
        assert_eq!((mock.ask().await.unwrap_err().kind, mock.questions().len()), (kind, attempts));
    }
}

#[tokio::test]
async fn an_attempt_that_failed_midway_is_still_counted() {
    let mut broken = stopped(Openrouter, "error");
    broken["choices"][0]["error"] = json!({ "code": 502, "message": "Upstream went away" });
    let mock = Mock::answering(Openrouter, vec![ok(broken), ok(finished(Openrouter))]).await;
    let usage = mock.ask().await.unwrap().usage;
    assert_eq!((usage.input_tokens, usage.output_tokens, usage.dollars), (2000, 500, Some(0.5)));
}

#[tokio::test]
async fn a_request_that_may_have_been_billed_is_sent_once_more_only() {
    let (listener, url) = listen().await;
    let taken = Arc::new(AtomicU32::new(0));
    let count = taken.clone();
    tokio::spawn(async move {
        while let Ok((mut connection, _)) = listener.accept().await {
            connection.read_u8().await.unwrap();
            count.fetch_add(1, Ordering::SeqCst);
        }
    });
    let error = ask(&model_at(Openai, &url), USER).await.0.unwrap_err();
    assert_eq!((error.kind, taken.load(Ordering::SeqCst)), (ErrorKind::Unanswered, 2), "{error}");
}

#[tokio::test]
async fn a_request_that_went_unanswered_is_counted_at_an_estimate() {
    let (listener, url) = listen().await;
    let mut missing_bytes = 1;
    let mut answer = move || {
        let whole = finished(Openrouter).to_string();
        let length = whole.len() + std::mem::take(&mut missing_bytes);
        format!("HTTP/1.1 200 OK\r\nconnection: close\r\ncontent-length: {length}\r\n\r\n{whole}")
    };
    tokio::spawn(async move {
        while let Ok((mut connection, _)) = listener.accept().await {
            if connection.read_u8().await.unwrap() == b'P' {
                connection.write_all(answer().as_bytes()).await.unwrap();
                connection.shutdown().await.unwrap();
                connection.read_to_end(&mut Vec::new()).await.ok();
            }
        }
    });
    let (reply, waits) = ask(&model_at(Openrouter, &url), USER).await;
    let usage = reply.unwrap().usage;
    assert_eq!((waits.len(), usage.output_tokens, usage.estimated), (1, 3250, true));
    assert!(usage.dollars > Some(0.3));
}

#[tokio::test]
async fn a_local_server_that_is_not_running_is_named_at_once() {
    // Bound and not listening, so that no other test can be given the port.
    let socket = tokio::net::TcpSocket::new_v4().unwrap();
    socket.bind("127.0.0.1:0".parse().unwrap()).unwrap();
    let url = format!("http://{}", socket.local_addr().unwrap());
    let (outcome, waits) = ask(&model_at(Ollama, &url), USER).await;
    assert!(outcome.unwrap_err().message.contains(&url) && waits.is_empty());
}

#[tokio::test]
async fn a_redirect_is_not_followed() {
    for provider in PROVIDERS {
        let elsewhere = Mock::answering(provider, vec![ok(finished(provider))]).await;
        let mock = Mock::answering(provider, vec![status(307, json!("")).header("location", &elsewhere.url)]).await;
        assert_eq!((mock.ask().await.unwrap_err().kind, elsewhere.seen().len()), (Setup, 0));
    }
}

#[tokio::test]
async fn an_echoed_key_is_shown_nowhere() {
    let echo = format!("Bad key {KEY}\n\u{1b}[31m");
    let answers = vec![
        status(503, json!(format!("{}{KEY}", "x".repeat(390)))).retry_now(),
        status(401, openai_error("invalid_request_error", "invalid_api_key", &echo)),
        ok(stopped(Openai, &echo)),
    ];
    let model = Mock::answering(Openai, answers).await.model();
    let shown = format!("{:?} {:?} {model:?}", ask(&model, USER).await, ask(&model, USER).await);
    assert_eq!(shown.matches("[key]").count(), 4, "{shown}");
    assert!(!shown.contains(&KEY[..8]) && !shown.contains("u{1b}"), "{shown}");
}
