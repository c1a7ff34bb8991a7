//! What is sent, and where.

use brain::model::{Model, Prices};
use serde_json::{Value, json};
use war_room::ModelChoice;
use war_room::Provider::{self, Anthropic, Gemini, Ollama, Openai, OpenaiCompatible, Openrouter};

use crate::mock::{KEY, Mock, SYSTEM, Seen, USER, ask, choice, model_at, ok, status};
use crate::samples::{PROVIDERS, anthropic_error, finished, google_error, openai_error};

async fn sent_to(provider: Provider, id: &str) -> Seen {
    let mock = Mock::answering(provider, vec![ok(finished(provider))]).await;
    let choice = ModelChoice { model: Some(id.into()), ..choice(provider, &mock.url) };
    let pasted = format!(" {KEY}\r\n");
    ask(&Model::new(&choice, Some(pasted.into()), Prices::default()).unwrap(), USER).await.0.unwrap();
    mock.questions().remove(0)
}

/// Every shape of request that Regent can send: as first asked, and after the model rejects a setting.
pub async fn all() -> Vec<(Provider, Value)> {
    let mut requests = vec![(Openrouter, sent_to(Openrouter, "anthropic/claude").await.body)];
    for provider in PROVIDERS {
        let rejection = status(400, json!({ "error": { "message": "Unsupported: thinking effort" } }));
        let mock = Mock::answering(provider, vec![rejection, ok(finished(provider))]).await;
        mock.ask().await.unwrap();
        requests.extend(mock.questions().into_iter().map(|seen| (provider, seen.body)));
    }
    requests
}

#[tokio::test]
async fn each_provider_gets_the_prompt_the_schema_and_the_key_in_its_own_places() {
    let bearer = format!("Bearer {KEY}");
    let chat_schema = "/response_format/json_schema/schema";
    for (provider, uri, header, key, schema) in [
        (Gemini, "/v1beta/models/m:generateContent", "x-goog-api-key", KEY, "/generationConfig/responseJsonSchema"),
        (Anthropic, "/v1/messages", "x-api-key", KEY, "/output_config/format/schema"),
        (Openai, "/v1/chat/completions", "authorization", &bearer, chat_schema),
        (Openrouter, "/api/v1/chat/completions", "authorization", &bearer, chat_schema),
        (OpenaiCompatible, "/v1/chat/completions", "authorization", &bearer, chat_schema),
        (Ollama, "/api/chat", "authorization", &bearer, "/format"),
    ] {
        let seen = sent_to(provider, "m").await;
        assert_eq!((seen.uri.as_str(), seen.headers[header].to_str().unwrap()), (uri, key));
        let mut expected = crate::mock::schema();
        if ![Ollama, OpenaiCompatible].contains(&provider) {
            let order = json!({ "type": "string", "description": "At most 300 characters." });
            expected["properties"]["orders"] =
                json!({ "type": "array", "items": order, "description": "At most 5 items." });
        }
        assert_eq!(seen.body.pointer(schema), Some(&expected), "{provider}");
        assert!([Gemini, Anthropic].contains(&provider) || seen.body["stream"] == false, "{provider}");
        let body = seen.body.to_string();
        assert!(body.contains(SYSTEM) && body.contains(USER), "{provider}");
        assert!(!body.contains(KEY), "{provider}");
    }
}

#[tokio::test]
async fn only_the_stable_prompt_is_marked_for_caching() {
    let anthropic = sent_to(Anthropic, "m").await;
    assert_eq!(anthropic.headers["anthropic-version"], "2023-06-01");
    assert_eq!(anthropic.body["system"][0]["cache_control"]["type"], "ephemeral");
    assert_eq!(anthropic.body["messages"][0]["content"], USER);

    let openai = sent_to(Openai, "m").await.body;
    assert_eq!(openai["prompt_cache_options"]["mode"], "explicit");
    assert_eq!(openai["messages"][0]["content"][0]["prompt_cache_breakpoint"]["mode"], "explicit");
    assert_eq!(openai["messages"][1]["content"], USER);

    let routed = sent_to(Openrouter, "anthropic/claude").await.body;
    assert_eq!(routed["messages"][0]["content"][0]["cache_control"]["type"], "ephemeral");
    assert_eq!(sent_to(OpenaiCompatible, "m").await.body["messages"][0]["content"], SYSTEM);
}

#[tokio::test]
async fn openrouter_may_neither_ignore_the_schema_nor_shorten_the_prompt() {
    let body = sent_to(Openrouter, "m").await.body;
    assert_eq!(body["provider"]["require_parameters"], true);
    assert_eq!(body["plugins"], json!([{ "id": "context-compression", "enabled": false }]));
}

#[tokio::test]
async fn ollama_gets_a_window_that_fits_the_prompt_and_the_model_and_may_not_truncate() {
    let shown =
        json!({ "model_info": { "llama.rope.scaling.original_context_length": 4096, "llama.context_length": 32768 } });
    let mock = Mock::start(Ollama, vec![ok(finished(Ollama))], vec![("/api/show", ok(shown))]).await;
    let model = mock.model();
    for (characters, window) in [(100, 16_384), (36_000, 24_576), (90_000, 32_768)] {
        ask(&model, &"x".repeat(characters)).await.0.unwrap();
        let body = mock.questions().pop().unwrap().body;
        assert_eq!(body["options"]["num_ctx"], window);
        assert_eq!([&body["truncate"], &body["shift"], &body["stream"]], [false; 3]);
    }
}

#[tokio::test]
async fn a_gemini_model_id_is_one_path_segment() {
    assert_eq!(sent_to(Gemini, " models/m ").await.uri, "/v1beta/models/m:generateContent");
    assert_eq!(sent_to(Gemini, "../m?x").await.uri, "/v1beta/models/..%2Fm%3Fx:generateContent");
}

#[tokio::test]
async fn a_setting_that_the_model_rejects_is_dropped_for_good() {
    let openai = |message| openai_error("invalid_request_error", "unsupported_parameter", message);
    for (provider, rejection, setting) in [
        (Gemini, google_error(400, "Thinking level is not supported for this model.", json!([])), "thinkingConfig"),
        (Anthropic, anthropic_error("invalid_request_error", "This model does not support effort."), "effort"),
        (Openai, openai("Unsupported parameter: 'reasoning_effort'"), "reasoning_effort"),
        (Openai, openai("prompt_cache_breakpoint is not supported on this model"), "prompt_cache"),
        (OpenaiCompatible, openai("max_tokens must be at most 8192"), "max_tokens"),
        (OpenaiCompatible, openai("'max_tokens' is too large: the maximum context length is 9000"), "max_tokens"),
    ] {
        let mock = Mock::answering(provider, vec![status(400, rejection), ok(finished(provider))]).await;
        let model = mock.model();
        ask(&model, USER).await.0.unwrap();
        ask(&model, USER).await.0.unwrap();
        let sent: Vec<bool> =
            mock.questions().iter().map(|seen| seen.body.to_string().contains(&format!("\"{setting}"))).collect();
        assert_eq!(sent, [true, false, false], "{provider} {setting}");
    }
}

#[tokio::test]
async fn base_urls_work_as_people_type_them() {
    let cases: [(Provider, &str, &[&str]); 7] = [
        (OpenaiCompatible, "/v1/chat/completions", &["/", "/v1", "/v1/", "/v1/chat/completions/", "/v1/models"]),
        (OpenaiCompatible, "/v1beta/openai/chat/completions", &["/v1beta/openai/"]),
        (OpenaiCompatible, "/chat/completions", &["/chat/completions"]),
        (Openrouter, "/api/v1/chat/completions", &["/api", "/api/v1/"]),
        (Anthropic, "/proxy/v1/messages", &["/proxy", "/proxy/v1/", "/proxy/v1/messages"]),
        (Ollama, "/api/chat", &["/", "/api", "/api/chat", "/v1", "/v1/chat/completions"]),
        (
            Gemini,
            "/v1beta/models/strategist:generateContent",
            &["/", "/v1", "/v1beta/", "/v1beta/models/x:generateContent"],
        ),
    ];
    for (provider, expected, paths) in cases {
        let mock = Mock::answering(provider, vec![ok(finished(provider))]).await;
        for path in paths {
            let typed = format!(" {}{path} ", mock.url.replace("http://127.0.0.1", "localhost"));
            ask(&model_at(provider, &typed), USER).await.0.unwrap();
            assert_eq!(mock.questions().pop().unwrap().uri, expected, "{provider} {path}");
        }
    }
}
