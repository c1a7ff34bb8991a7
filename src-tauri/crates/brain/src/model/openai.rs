//! Chat completions, as spoken by OpenAI, OpenRouter and the servers that imitate them.

use serde_json::{Value, json};
use war_room::Provider;

use super::dialect::Format;
use super::failure::{self, Failure, SHORTEN};
use super::server::Server;
use super::wire::{Answer, Question, Stop, Tokens, Traits, answer_tokens, items, message_text, number, string, sum};
use super::{Error, ErrorKind, Listed, ollama};

/// OpenAI's list does not say what a model is for.
const NOT_FOR_CHAT: [&str; 10] =
    ["embed", "tts", "whisper", "transcribe", "audio", "realtime", "image", "dall-e", "sora", "moderation"];
/// How the servers that run models themselves sign their lists. LM Studio's is `organization_owner`.
const MODEL_RUNNERS: [&str; 7] =
    ["llamacpp", "llama-swap", "koboldcpp", "organization_owner", "vllm", "sglang", "tabbyAPI"];

pub(super) async fn ask(server: &Server, question: &Question<'_>) -> Result<Answer, Failure> {
    // LM Studio may cut the middle out of a long prompt instead of refusing it.
    if let Some(window) = question.traits.window.filter(|window| question.estimated_tokens() > *window) {
        let (name, tokens) = (&server.name, question.estimated_tokens());
        let message = format!("{name} has a window of {window} tokens, and the prompt is about {tokens}. {SHORTEN}");
        return Err(Error::new(ErrorKind::PromptTooLong, message).into());
    }
    let body = server.post(&["chat", "completions"], &request(server.provider, question)).await?;

    let usage = &body["usage"];
    let tokens = number(&usage["prompt_tokens"]).map(|input| Tokens {
        input,
        cached: sum(&usage["prompt_tokens_details"], &["cached_tokens"]),
        cache_written: sum(&usage["prompt_tokens_details"], &["cache_write_tokens"]),
        // Some imitators count thinking in the total only.
        output: sum(usage, &["completion_tokens"]).max(sum(usage, &["total_tokens"]).saturating_sub(input)),
    });
    Ok(Answer {
        text: message_text(&body["choices"][0]["message"]),
        stop: stop(server, question, &body)?,
        model: string(&body["model"]),
        tokens,
        dollars: usage["cost"].as_f64().filter(|_| server.provider == Provider::Openrouter),
    })
}

fn request(provider: Provider, question: &Question<'_>) -> Value {
    let (system, cap) = (question.system, json!(answer_tokens(question.traits.window)));
    let mut request = json!({
        "model": question.model,
        "messages": [{ "role": "system", "content": system }, { "role": "user", "content": question.user }],
        // Some gateways stream unless they are told not to.
        "stream": false,
    });
    if let Some(schema) = &question.schema {
        request["response_format"] =
            json!({ "type": "json_schema", "json_schema": { "name": "answer", "strict": true, "schema": schema } });
    } else if question.dialect.format == Format::Object {
        request["response_format"] = json!({ "type": "json_object" });
    }
    if let Some(temperature) = question.temperature() {
        request["temperature"] = json!(temperature);
    }
    match provider {
        Provider::Openai => {
            request["max_completion_tokens"] = cap;
            request["store"] = json!(false);
            if question.dialect.tuned {
                request["reasoning_effort"] = json!("medium");
                // Left implicit, the whole prompt is written to the cache at a surcharge and never read again.
                request["prompt_cache_options"] = json!({ "mode": "explicit" });
                request["messages"][0]["content"] =
                    json!([{ "type": "text", "text": system, "prompt_cache_breakpoint": { "mode": "explicit" } }]);
            }
            return request;
        }
        Provider::Openrouter => {
            // Otherwise a route may ignore the schema, or shorten the prompt to fit.
            request["provider"] = json!({ "require_parameters": true });
            request["plugins"] = json!([{ "id": "context-compression", "enabled": false }]);
            if question.model.starts_with("anthropic/") {
                request["messages"][0]["content"] =
                    json!([{ "type": "text", "text": system, "cache_control": { "type": "ephemeral" } }]);
            }
        }
        _ => {}
    }
    if question.dialect.tuned {
        request["max_tokens"] = cap;
    }
    request
}

fn stop(server: &Server, question: &Question<'_>, body: &Value) -> Result<Stop, Failure> {
    let choice = &body["choices"][0];
    let error = [&body["error"], &choice["error"]].into_iter().find(|error| !error.is_null());
    if error.is_some() || choice["finish_reason"] == "error" {
        return Ok(Stop::Failed(failure::inside_success(server, error.unwrap_or(&Value::Null), None)));
    }
    if !choice["message"].is_object() && choice["finish_reason"].is_null() {
        let failure = server.strange_reply(body);
        return if body["usage"].is_object() { Ok(Stop::Failed(failure)) } else { Err(failure) };
    }
    if ollama_cut_the_prompt(question, body) {
        let message = "Ollama cut the prompt to fit its default window, so the answer was discarded. \
                       Choose the provider Ollama, through which Regent can set the window.";
        return Ok(Stop::Failed(Error::new(ErrorKind::PromptTooLong, message).into()));
    }
    let imitator = server.provider == Provider::OpenaiCompatible;
    Ok(match (string(&choice["message"]["refusal"]), choice["finish_reason"].as_str()) {
        (Some(refusal), _) => Stop::Refused(refusal),
        (_, Some("stop")) => Stop::Finished,
        (_, None | Some("" | "eos")) if imitator => Stop::Finished,
        (_, Some("length")) => Stop::CutOff,
        (_, Some(reason @ "content_filter")) => Stop::Refused(reason.to_owned()),
        (_, reason) => Stop::unknown(reason),
    })
}

/// The only sign is a count that fills a window exactly, or that is far too small for what was sent.
fn ollama_cut_the_prompt(question: &Question<'_>, body: &Value) -> bool {
    body["system_fingerprint"] == "fp_ollama"
        && number(&body["usage"]["prompt_tokens"])
            .is_some_and(|read| read % 2048 == 0 || read % 2048 == 2047 || read < question.estimated_tokens() / 2)
}

pub(super) async fn list(server: &Server) -> Result<Vec<Listed>, Failure> {
    Ok(catalogue(server).await?.into_iter().map(|(id, traits)| Listed { id, window: traits.window }).collect())
}

async fn catalogue(server: &Server) -> Result<Vec<(String, Traits)>, Failure> {
    let page = server.get(&["models"], &[]).await?;
    let models = page.get("data").unwrap_or(&page).as_array().ok_or_else(|| server.strange_reply(&page))?;
    let mut listed: Vec<_> = models.iter().filter_map(|model| usable(server, model)).collect();
    let may_be_lm_studio = server.provider == Provider::OpenaiCompatible && server.is_private();
    if may_be_lm_studio
        && listed.iter().any(|(_, traits)| traits.window.is_none())
        && let Ok(studio) = server.get_from_root("/api/v1/models").await
    {
        // The window is the one that the model was loaded with, which is often far below its maximum.
        for instance in items(&studio["models"]).flat_map(|model| items(&model["loaded_instances"])) {
            if let Some((_, traits)) = listed.iter_mut().find(|(id, _)| instance["id"] == *id) {
                *traits = Traits { window: number(&instance["config"]["context_length"]), self_hosted: true };
            }
        }
    }
    Ok(listed)
}

fn usable(server: &Server, model: &Value) -> Option<(String, Traits)> {
    let id = string(&model["id"])?;
    let parameters = &model["supported_parameters"];
    let usable = match server.provider {
        Provider::Openai => !NOT_FOR_CHAT.iter().any(|word| id.contains(word)),
        Provider::Openrouter => parameters.is_null() || items(parameters).any(|name| name == "structured_outputs"),
        _ => true,
    };
    // In the words of llama.cpp, vLLM, OpenRouter and Groq.
    let windows =
        [&model["meta"]["n_ctx"], &model["max_model_len"], &model["context_length"], &model["context_window"]];
    let self_hosted = match model["owned_by"].as_str().unwrap_or_default() {
        "library" => ollama::runs(&server.base, &id),
        owner => server.is_private() && (MODEL_RUNNERS.contains(&owner) || number(&model["meta"]["n_ctx"]).is_some()),
    };
    usable.then(|| (id, Traits { window: windows.into_iter().find_map(number), self_hosted }))
}

pub(super) async fn traits(server: &Server, model: &str) -> Result<Traits, Failure> {
    let is_ours = |id: &str| id.strip_suffix(":latest").unwrap_or(id) == model || id == model;
    Ok(match catalogue(server).await?.as_slice() {
        // llama.cpp serves its one model under any name.
        [(_, only)] => *only,
        listed => listed.iter().find(|(id, _)| is_ours(id)).map(|(_, traits)| *traits).unwrap_or_default(),
    })
}
