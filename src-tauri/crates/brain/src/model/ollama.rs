//! Ollama's own API. Its OpenAI-shaped one cannot set the window, and cuts a long prompt without saying so.

use serde_json::{Value, json};

use super::Listed;
use super::failure::Failure;
use super::server::Server;
use super::wire::{Answer, Question, Stop, Tokens, answer_tokens, number, string, sum};

/// A window takes memory, and changing it reloads the model, so it grows with the prompt in steps.
const WINDOW_STEP: u32 = 8192;
const MOST_ITEMS: u32 = 8;
const MOST_REGIONS: u32 = 40;

pub(super) async fn ask(server: &Server, question: &Question<'_>) -> Result<Answer, Failure> {
    let wanted = (question.estimated_tokens().div_ceil(WINDOW_STEP) + 1).saturating_mul(WINDOW_STEP);
    let request = json!({
        "model": question.model,
        "messages": [
            { "role": "system", "content": question.prompt.system },
            { "role": "user", "content": question.prompt.user },
        ],
        "format": with_short_lists(question.prompt.schema.clone(), ""),
        "stream": false,
        // Without these two, whatever overflows the window is dropped, starting with the system prompt.
        "truncate": false,
        "shift": false,
        "options": {
            "num_ctx": wanted.min(question.window.unwrap_or(wanted)),
            "num_predict": answer_tokens(question.window),
        },
    });
    let body = server.post(&["chat"], &request).await?;

    let text = body["message"]["content"].as_str().ok_or_else(|| server.strange_reply())?;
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
    Ok(Answer { text: text.to_owned(), stop, model: string(&body["model"]), tokens, dollars: None })
}

/// A small model can go on adding to one list until its window is full. Ollama holds it to `maxItems`.
fn with_short_lists(mut schema: Value, field: &str) -> Value {
    if let Some(item) = schema.get_mut("items") {
        *item = with_short_lists(item.take(), "");
        schema["maxItems"] = json!(if field == "regions" { MOST_REGIONS } else { MOST_ITEMS });
    }
    for (name, property) in schema.get_mut("properties").and_then(Value::as_object_mut).into_iter().flatten() {
        *property = with_short_lists(property.take(), name);
    }
    schema
}

pub(super) async fn list(server: &Server) -> Result<Vec<Listed>, Failure> {
    let tags = server.get(&["tags"], &[]).await?;
    let models = tags["models"].as_array().ok_or_else(|| server.strange_reply())?;
    let listed = models.iter().filter_map(|model| {
        Some(Listed {
            id: string(&model["name"]).or(string(&model["model"]))?,
            window: number(&model["details"]["context_length"]),
        })
    });
    Ok(listed.collect())
}

/// The longest window that the model was trained for.
pub(super) async fn window(server: &Server, model: &str) -> Option<u32> {
    let shown = server.post(&["show"], &json!({ "model": model })).await.ok()?;
    let (_, length) = shown["model_info"]
        .as_object()?
        .iter()
        .find(|(key, _)| key.split_once('.').is_some_and(|(_, field)| field == "context_length"))?;
    number(length)
}
