//! Ollama's own API. Its OpenAI-shaped one cannot set the window, and cuts a long prompt without saying so.

use serde_json::json;
use url::Url;
use war_room::Provider;

use super::Listed;
use super::dialect::Format;
use super::failure::Failure;
use super::server::Server;
use super::wire::{Answer, Question, Stop, Tokens, Traits, answer_tokens, message_text, number, string, sum};

/// A window takes memory, and changing it reloads the model, so it grows with the prompt in steps.
const WINDOW_STEP: u32 = 8192;

pub(super) async fn ask(server: &Server, question: &Question<'_>) -> Result<Answer, Failure> {
    let wanted = (question.estimated_tokens().div_ceil(WINDOW_STEP) + 1).saturating_mul(WINDOW_STEP);
    let mut request = json!({
        "model": question.model,
        "messages": [
            { "role": "system", "content": question.system },
            { "role": "user", "content": question.user },
        ],
        "stream": false,
        // Without these two, whatever overflows the window is dropped, starting with the system prompt.
        "truncate": false,
        "shift": false,
        "options": {
            "num_ctx": wanted.min(question.traits.window.unwrap_or(wanted)),
            "num_predict": answer_tokens(question.traits.window),
        },
    });
    if question.dialect.format != Format::Text {
        request["format"] = question.schema.clone().unwrap_or(json!("json"));
    }
    if let Some(temperature) = question.temperature() {
        request["options"]["temperature"] = json!(temperature);
    }
    let body = server.post(&["chat"], &request).await?;

    if !body["message"].is_object() {
        return Err(server.strange_reply(&body));
    }
    let stop = match body["done_reason"].as_str() {
        Some("stop") => Stop::Finished,
        Some("length") => Stop::CutOff,
        reason => Stop::unknown(reason),
    };
    let tokens = number(&body["eval_count"]).map(|output| Tokens {
        input: sum(&body, &["prompt_eval_count"]),
        output,
        ..Tokens::default()
    });
    Ok(Answer { text: message_text(&body["message"]), stop, model: string(&body["model"]), tokens, dollars: None })
}

pub(super) async fn list(server: &Server) -> Result<Vec<Listed>, Failure> {
    let tags = server.get(&["tags"], &[]).await?;
    let models = tags["models"].as_array().ok_or_else(|| server.strange_reply(&tags))?;
    let listed = models.iter().filter_map(|model| {
        Some(Listed {
            id: string(&model["name"]).or(string(&model["model"]))?,
            window: number(&model["details"]["context_length"]),
        })
    });
    Ok(listed.collect())
}

/// The window is the longest that the model was trained for.
pub(super) async fn traits(server: &Server, model: &str) -> Result<Traits, Failure> {
    let shown = server.post(&["show"], &json!({ "model": model })).await?;
    let mut facts = shown["model_info"].as_object().into_iter().flatten();
    let length = facts.find(|(key, _)| key.split_once('.').is_some_and(|(_, field)| field == "context_length"));
    Ok(Traits {
        window: length.and_then(|(_, length)| number(length)),
        self_hosted: runs(&server.base, model) && shown["remote_host"].is_null(),
    })
}

/// Until the server has been asked.
pub(super) fn presumed_to_run(provider: Provider, base: &Url, model: &str) -> bool {
    provider == Provider::Ollama && runs(base, model)
}

/// Ollama passes some models on to its makers' paid service, and tags them so.
pub(super) fn runs(base: &Url, model: &str) -> bool {
    world::web::is_private(base) && !model.ends_with(":cloud") && !model.ends_with("-cloud")
}
