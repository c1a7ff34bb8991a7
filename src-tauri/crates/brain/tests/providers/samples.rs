//! What each provider sends. `sdk.rs` checks these against the providers' own types.

use serde_json::{Value, json};
use war_room::Provider::{self, Anthropic, Gemini, Ollama, Openai, OpenaiCompatible, Openrouter};

use crate::mock::MODEL;

pub const PROVIDERS: [Provider; 6] = [Gemini, Openai, Anthropic, Openrouter, Ollama, OpenaiCompatible];
pub const ANSWER: &str = r#"{"summary":"All quiet.","actions":[{"text":"Fortify Lisbon."}]}"#;
pub const SNAPSHOT: &str = "strategist-20270101";

/// Billed as 1,000 tokens in, 600 of them cached, and 250 out, 200 of them thinking.
pub fn stopped(provider: Provider, reason: &str) -> Value {
    match provider {
        Gemini => json!({
            "candidates": [{
                "content": { "role": "model", "parts": [{ "text": "Hmm.", "thought": true }, { "text": &ANSWER[..9] }, { "text": &ANSWER[9..] }] },
                "finishReason": reason,
            }],
            "modelVersion": SNAPSHOT,
            "usageMetadata": { "promptTokenCount": 1000, "cachedContentTokenCount": 600, "candidatesTokenCount": 50, "thoughtsTokenCount": 200 },
        }),
        Anthropic => json!({
            "id": "msg_1", "type": "message", "role": "assistant", "model": SNAPSHOT, "stop_reason": reason,
            "content": [{ "type": "thinking", "thinking": "Hmm.", "signature": "s" }, { "type": "text", "text": ANSWER }],
            "usage": { "input_tokens": 300, "cache_read_input_tokens": 600, "cache_creation_input_tokens": 100, "output_tokens": 250 },
        }),
        Ollama => json!({
            "model": SNAPSHOT, "message": { "role": "assistant", "content": ANSWER, "thinking": "Hmm." },
            "done": true, "done_reason": reason, "prompt_eval_count": 1000, "eval_count": 250,
        }),
        _ => {
            let mut completion = json!({
                "id": "chat-1", "object": "chat.completion", "created": 1, "model": SNAPSHOT, "system_fingerprint": "fp_1",
                "choices": [{ "index": 0, "message": { "role": "assistant", "content": ANSWER }, "finish_reason": reason }],
                "usage": {
                    "prompt_tokens": 1000, "completion_tokens": 250, "total_tokens": 1250,
                    "prompt_tokens_details": { "cached_tokens": 600, "cache_write_tokens": 100 },
                    "completion_tokens_details": { "reasoning_tokens": 200 },
                },
            });
            if provider == Openrouter {
                completion["usage"]["cost"] = json!(0.25);
            }
            completion
        }
    }
}

pub fn finished(provider: Provider) -> Value {
    match provider {
        Gemini => stopped(provider, "STOP"),
        Anthropic => stopped(provider, "end_turn"),
        _ => stopped(provider, "stop"),
    }
}

pub fn cut_off() -> Vec<(Provider, Value)> {
    let mut all_thinking = stopped(Gemini, "MAX_TOKENS");
    all_thinking["candidates"][0]["content"] = json!({ "role": "model" });
    let by_reason = [
        (Gemini, "MAX_TOKENS"),
        (Anthropic, "max_tokens"),
        (Anthropic, "model_context_window_exceeded"),
        (Openai, "length"),
        (Openrouter, "length"),
        (Ollama, "length"),
        (OpenaiCompatible, "length"),
    ];
    let by_reason = by_reason.map(|(provider, reason)| (provider, stopped(provider, reason)));
    by_reason.into_iter().chain([(Gemini, all_thinking)]).collect()
}

/// Each with the words that the user must be shown.
pub fn refused() -> Vec<(Provider, Value, &'static str)> {
    let blocked = json!({ "promptFeedback": { "blockReason": "PROHIBITED_CONTENT" }, "usageMetadata": { "promptTokenCount": 1000 } });
    let mut declined = finished(Openai);
    declined["choices"][0]["message"] = json!({ "role": "assistant", "content": null, "refusal": "No wars today." });
    let mut categorised = stopped(Anthropic, "refusal");
    categorised["stop_details"] = json!({ "type": "refusal", "category": "general_harms" });
    let by_reason = [
        (Gemini, "SAFETY"),
        (Gemini, "RECITATION"),
        (Gemini, "OTHER"),
        (Anthropic, "schema_enforcement_failed"),
        (Openai, "content_filter"),
        (Openrouter, "content_filter"),
    ];
    let by_reason = by_reason.map(|(provider, reason)| (provider, stopped(provider, reason), reason));
    let others = [
        (Gemini, blocked, "PROHIBITED_CONTENT"),
        (Openai, declined, "No wars today"),
        (Anthropic, categorised, "general_harms"),
    ];
    by_reason.into_iter().chain(others).collect()
}

/// The path and the page, with one model to offer, of 8,192 tokens, and one to leave out where the provider can tell.
pub fn listing(provider: Provider) -> (&'static str, Value) {
    let openai = |id| json!({ "id": id, "object": "model", "created": 1, "owned_by": "system" });
    let anthropic = |id, lifecycle| {
        json!({
            "id": id, "type": "model", "display_name": id, "created_at": "2026-01-01T00:00:00Z",
            "lifecycle": lifecycle, "max_input_tokens": 8192,
        })
    };
    let openrouter = |id, parameter| {
        json!({
            "id": id, "name": id, "canonical_slug": id, "created": 1, "context_length": 8192,
            "supported_parameters": [parameter], "pricing": { "prompt": "0", "completion": "0" },
            "architecture": { "input_modalities": ["text"], "output_modalities": ["text"], "modality": null },
            "top_provider": { "is_moderated": false }, "links": { "details": "/" }, "endpoints": [],
            "default_parameters": null, "per_request_limits": null, "supported_voices": null,
        })
    };
    match provider {
        Gemini => (
            "/v1beta/models",
            json!({ "models": [
                { "name": "models/strategist", "inputTokenLimit": 8192, "supportedGenerationMethods": ["generateContent"] },
                { "name": "models/embedder", "supportedGenerationMethods": ["embedContent"] },
            ] }),
        ),
        Anthropic => ("/v1/models", json!({ "data": [anthropic(MODEL, "active"), anthropic("elder", "retired")] })),
        Openai => ("/v1/models", json!({ "data": [openai(MODEL), openai("text-embedding-3-small")] })),
        Openrouter => (
            "/api/v1/models",
            json!({ "data": [openrouter(MODEL, "structured_outputs"), openrouter("rambler", "max_tokens")] }),
        ),
        Ollama => ("/api/tags", json!({ "models": [{ "name": MODEL, "model": MODEL }] })),
        _ => ("/v1/models", json!({ "data": [{ "id": MODEL, "meta": { "n_ctx": 8192, "n_ctx_train": 131072 } }] })),
    }
}

pub fn google_error(code: u16, message: &str, details: Value) -> Value {
    json!({ "error": { "code": code, "message": message, "details": details } })
}

pub fn google_quota(quota: &str, delay: &str) -> Value {
    let details = json!([{ "violations": [{ "quotaId": quota }] }, { "retryDelay": delay }]);
    google_error(429, "You exceeded your current quota, please check your plan and billing details.", details)
}

pub fn openai_error(kind: &str, code: &str, message: &str) -> Value {
    json!({ "error": { "type": kind, "code": code, "message": message, "param": null } })
}

pub fn anthropic_error(kind: &str, message: &str) -> Value {
    json!({ "type": "error", "error": { "type": kind, "message": message } })
}

pub fn openrouter_error(code: u16, message: &str, metadata: Value) -> Value {
    json!({ "error": { "code": code, "message": message, "metadata": metadata } })
}
