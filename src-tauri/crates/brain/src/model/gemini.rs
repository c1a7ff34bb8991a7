//! Google's generateContent, which stores nothing between calls.

use serde_json::json;

use super::Listed;
use super::dialect::Format;
use super::failure::Failure;
use super::server::Server;
use super::wire::{ANSWER_TOKENS, Answer, Question, Stop, Tokens, items, number, string, sum};

const MOST_PAGES: usize = 10;

pub(super) fn bare_id(name: &str) -> &str {
    name.strip_prefix("models/").unwrap_or(name)
}

pub(super) async fn ask(server: &Server, question: &Question<'_>) -> Result<Answer, Failure> {
    let mut request = json!({
        "systemInstruction": { "parts": [{ "text": question.system }] },
        "contents": [{ "role": "user", "parts": [{ "text": question.user }] }],
        "generationConfig": { "maxOutputTokens": ANSWER_TOKENS },
    });
    if question.dialect.format != Format::Text {
        request["generationConfig"]["responseMimeType"] = json!("application/json");
    }
    if let Some(schema) = &question.schema {
        request["generationConfig"]["responseJsonSchema"] = schema.clone();
    }
    if question.dialect.tuned {
        request["generationConfig"]["thinkingConfig"] = json!({ "thinkingLevel": "MEDIUM" });
    }
    let body = server.post(&["models", &format!("{}:generateContent", question.model)], &request).await?;

    let (candidate, usage) = (&body["candidates"][0], &body["usageMetadata"]);
    let stop = match (string(&body["promptFeedback"]["blockReason"]), candidate["finishReason"].as_str()) {
        (Some(reason), _) => Stop::Refused(format!("prompt blocked: {reason}")),
        (_, Some("STOP")) => Stop::Finished,
        (_, Some("MAX_TOKENS")) => Stop::CutOff,
        (_, Some(reason @ ("SAFETY" | "PROHIBITED_CONTENT" | "BLOCKLIST" | "SPII" | "RECITATION"))) => {
            Stop::Refused(format!("answer blocked: {reason}"))
        }
        _ if candidate.is_null() && usage.is_null() => return Err(server.strange_reply(&body)),
        (_, reason) => Stop::unknown(reason),
    };
    let spoken = items(&candidate["content"]["parts"]).filter(|part| part["thought"] != true);
    Ok(Answer {
        text: spoken.filter_map(|part| part["text"].as_str()).collect(),
        stop,
        model: string(&body["modelVersion"]),
        tokens: number(&usage["promptTokenCount"]).map(|input| Tokens {
            input,
            cached: sum(usage, &["cachedContentTokenCount"]),
            cache_written: 0,
            output: sum(usage, &["candidatesTokenCount", "thoughtsTokenCount"]),
        }),
        dollars: None,
    })
}

pub(super) async fn list(server: &Server) -> Result<Vec<Listed>, Failure> {
    let mut listed = Vec::new();
    let mut token: Option<String> = None;
    for _ in 0..MOST_PAGES {
        let mut query = vec![("pageSize", "1000")];
        query.extend(token.as_deref().map(|token| ("pageToken", token)));
        let page = server.get(&["models"], &query).await?;
        let models = page["models"].as_array().ok_or_else(|| server.strange_reply(&page))?;
        let conversing = models.iter().filter(|model| {
            let methods = &model["supportedGenerationMethods"];
            methods.is_null() || items(methods).any(|method| method == "generateContent")
        });
        listed.extend(conversing.filter_map(|model| {
            Some(Listed { id: bare_id(model["name"].as_str()?).to_owned(), window: number(&model["inputTokenLimit"]) })
        }));
        token = string(&page["nextPageToken"]);
        if token.is_none() {
            break;
        }
    }
    Ok(listed)
}
