//! Anthropic's Messages API.

use serde_json::json;

use super::Listed;
use super::failure::Failure;
use super::server::Server;
use super::wire::{ANSWER_TOKENS, Answer, Question, Stop, Tokens, number, string, sum, text_blocks};

pub(super) async fn ask(server: &Server, question: &Question<'_>) -> Result<Answer, Failure> {
    let mut request = json!({
        "model": question.model,
        "max_tokens": ANSWER_TOKENS,
        // Writing to the cache costs extra, so only the part that the next turn repeats is marked.
        "system": [{ "type": "text", "text": question.system, "cache_control": { "type": "ephemeral" } }],
        "messages": [{ "role": "user", "content": question.user }],
    });
    if let Some(schema) = &question.schema {
        request["output_config"]["format"] = json!({ "type": "json_schema", "schema": schema });
    }
    if question.dialect.tuned {
        request["output_config"]["effort"] = json!("medium");
    }
    let body = server.post(&["messages"], &request).await?;

    let stop = match body["stop_reason"].as_str() {
        Some("end_turn") => Stop::Finished,
        Some("max_tokens" | "model_context_window_exceeded") => Stop::CutOff,
        Some("refusal") => {
            let details = ["category", "explanation"].map(|field| body["stop_details"][field].as_str());
            Stop::Refused([Some("refusal")].into_iter().chain(details).flatten().collect::<Vec<_>>().join(": "))
        }
        None if body["content"].is_null() => return Err(server.strange_reply(&body)),
        reason => Stop::unknown(reason),
    };
    let usage = &body["usage"];
    Ok(Answer {
        text: text_blocks(&body["content"]),
        stop,
        model: string(&body["model"]),
        tokens: usage.is_object().then(|| Tokens {
            input: sum(usage, &["input_tokens", "cache_read_input_tokens", "cache_creation_input_tokens"]),
            cached: sum(usage, &["cache_read_input_tokens"]),
            cache_written: sum(usage, &["cache_creation_input_tokens"]),
            output: sum(usage, &["output_tokens"]),
        }),
        dollars: None,
    })
}

pub(super) async fn list(server: &Server) -> Result<Vec<Listed>, Failure> {
    let page = server.get(&["models"], &[("limit", "1000")]).await?;
    let models = page["data"].as_array().ok_or_else(|| server.strange_reply(&page))?;
    let usable = models.iter().filter(|model| {
        model["lifecycle"] != "retired" && model["capabilities"]["structured_outputs"]["supported"] != false
    });
    Ok(usable
        .filter_map(|model| Some(Listed { id: string(&model["id"])?, window: number(&model["max_input_tokens"]) }))
        .collect())
}
