//! What is given up for a server that rejects it, and what only a server that runs the model is sent.

use brain::model::{ErrorKind, Model, Prices};
use serde_json::{Value, json};
use war_room::ModelChoice;
use war_room::Provider::{Anthropic, Gemini, Ollama, Openai, OpenaiCompatible, Openrouter};

use crate::mock::{Canned, MODEL, Mock, Seen, USER, ask, choice, ok, schema, status};
use crate::samples::{PROVIDERS, finished};

fn rejection(code: u16, message: &str) -> Canned {
    status(code, json!({ "error": { "message": message } }))
}

#[tokio::test]
async fn a_rejected_format_steps_down_for_good_and_the_schema_moves_into_the_prompt() {
    for (provider, code, words) in [
        (OpenaiCompatible, 400, "response_format of this type is not offered"),
        (Openai, 400, "'json_schema' is not supported with this model"),
        (Openrouter, 404, "No endpoints found that can handle the requested parameters"),
    ] {
        let answers = vec![rejection(code, words), rejection(code, words), ok(finished(provider))];
        let mock = Mock::answering(provider, answers).await;
        let model = mock.model();
        ask(&model, USER).await.0.unwrap();
        ask(&model, USER).await.0.unwrap();
        let asked = |Seen { body, .. }: Seen| {
            let shown = body["messages"][0]["content"].to_string().contains("additionalProperties");
            json!([body["response_format"]["type"], shown])
        };
        let sent: Value = mock.questions().into_iter().map(asked).collect();
        assert_eq!(sent, json!([["json_schema", false], ["json_object", true], [null, true], [null, true]]));
    }
}

#[tokio::test]
async fn stepping_down_has_an_end() {
    for provider in PROVIDERS {
        let mock = Mock::answering(provider, vec![rejection(400, "Bad schema")]).await;
        assert_eq!((mock.ask().await.unwrap_err().kind, mock.questions().len()), (ErrorKind::Setup, 3), "{provider}");
    }
}

#[tokio::test]
async fn a_server_that_rejects_only_the_bounds_keeps_the_schema() {
    let answers = vec![rejection(400, "maxLength is not supported in this schema"), ok(finished(OpenaiCompatible))];
    let mock = Mock::answering(OpenaiCompatible, answers).await;
    mock.ask().await.unwrap();
    let sent = |index: usize| mock.questions()[index].body["response_format"]["json_schema"]["schema"].clone();
    assert_eq!(sent(0), schema());
    assert!(sent(1)["properties"]["orders"].is_object() && !sent(1).to_string().contains("maxItems"));
}

#[tokio::test]
async fn only_a_server_that_runs_the_model_itself_is_sent_a_temperature() {
    for (provider, id, owner, expected) in [
        (OpenaiCompatible, MODEL, "llamacpp", Some(0.2)),
        (OpenaiCompatible, MODEL, "organization_owner", Some(0.2)),
        (OpenaiCompatible, MODEL, "a-gateway", None),
        (Ollama, MODEL, "", Some(0.2)),
        (Ollama, "giant:120b-cloud", "", None),
        (Openai, MODEL, "", None),
        (Anthropic, MODEL, "", None),
        (Gemini, MODEL, "", None),
    ] {
        let listing = ok(json!({ "data": [{ "id": id, "owned_by": owner }] }));
        let mock = Mock::start(provider, vec![ok(finished(provider))], vec![("/v1/models", listing)]).await;
        let choice = ModelChoice { model: Some(id.into()), ..choice(provider, &mock.url) };
        ask(&Model::new(&choice, None, Prices::default()).unwrap(), USER).await.0.unwrap();
        let body = mock.questions().remove(0).body;
        assert_eq!(body.get("options").unwrap_or(&body)["temperature"].as_f64(), expected, "{provider} {owner}");
    }
}
