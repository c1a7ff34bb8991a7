//! Lists of models, their windows, and the connection test.

use brain::model::{ErrorKind, Listed, Model};
use serde_json::json;
use war_room::ModelChoice;
use war_room::Provider::{self, Anthropic, Gemini, Ollama, Openai, OpenaiCompatible, Openrouter};

use crate::mock::{KEY, MODEL, Mock, ask, choice, ok, status};
use crate::samples::{PROVIDERS, finished, listing};

async fn listing_mock(provider: Provider) -> Mock {
    let (path, page) = listing(provider);
    let shown = ok(json!({ "model_info": { "llama.context_length": 8192 } }));
    let pages = vec![(path, ok(page)), ("/api/show", shown), ("/api/v1/key", ok(json!({ "data": {} })))];
    Mock::start(provider, vec![ok(finished(provider))], pages).await
}

fn naming(provider: Provider, mock: &Mock, model: Option<&str>) -> Model {
    let choice = ModelChoice { model: model.map(Into::into), ..choice(provider, &mock.url) };
    Model::for_listing(&choice, Some(KEY.into())).unwrap()
}

#[tokio::test]
async fn usable_models_are_listed_before_one_is_chosen() {
    for provider in PROVIDERS {
        let listed = naming(provider, &listing_mock(provider).await, None).list().await.unwrap();
        let window = (![Openai, Ollama].contains(&provider)).then_some(8192);
        assert_eq!(listed, [Listed { id: MODEL.into(), window }], "{provider}");
    }
}

#[tokio::test]
async fn geminis_list_is_read_to_its_last_page() {
    let pages = vec![
        ("/v1beta/models?pageSize=1000&pageToken=a%2Bb", ok(json!({ "models": [{ "name": "models/second" }] }))),
        ("/v1beta/models", ok(json!({ "models": [{ "name": "models/first" }], "nextPageToken": "a+b" }))),
    ];
    let listed = Mock::start(Gemini, Vec::new(), pages).await.model().list().await.unwrap();
    assert_eq!(listed.iter().map(|model| &model.id).collect::<Vec<_>>(), ["first", "second"]);
}

#[tokio::test]
async fn a_small_window_is_asked_for_once_and_leaves_room_for_the_answer() {
    for provider in [Ollama, OpenaiCompatible, Openrouter] {
        let mock = listing_mock(provider).await;
        let model = mock.model();
        assert_eq!([model.prompt_room().await, model.prompt_room().await], [Some(18_048); 2], "{provider}");
        assert_eq!(mock.seen().len(), 1);
        ask(&model, &"x".repeat(18_000)).await.0.unwrap();
        let body = mock.questions().remove(0).body;
        assert_eq!(body.get("max_tokens").unwrap_or(&body["options"]["num_predict"]), 2048);
    }
}

#[tokio::test]
async fn huge_windows_are_not_asked_for_and_a_failing_list_is_not_retried() {
    for (provider, lookups) in [(Gemini, 0), (Openai, 0), (Anthropic, 0), (Ollama, 1), (OpenaiCompatible, 1)] {
        let mock = Mock::start(provider, Vec::new(), vec![("/", status(503, json!({})).retry_now())]).await;
        assert_eq!((mock.model().prompt_room().await, mock.seen().len()), (None, lookups), "{provider}");
    }
}

#[tokio::test]
async fn lm_studio_is_not_sent_more_than_its_loaded_window() {
    let instance = json!({ "id": MODEL, "config": { "context_length": 4096 } });
    let pages = vec![
        ("/v1/models", ok(json!({ "data": [{ "id": "other" }, { "id": MODEL }] }))),
        ("/api/v1/models", ok(json!({ "models": [{ "max_context_length": 131072, "loaded_instances": [instance] }] }))),
    ];
    let mock = Mock::start(OpenaiCompatible, vec![ok(finished(OpenaiCompatible))], pages).await;
    let error = ask(&mock.model(), &"x".repeat(20_000)).await.0.unwrap_err();
    assert!(error.kind == ErrorKind::PromptTooLong && error.message.contains("4096"), "{error}");
    assert!(mock.questions().is_empty());
}

#[tokio::test]
async fn the_connection_test_finds_the_model_and_asks_it_nothing() {
    for provider in PROVIDERS {
        let mock = listing_mock(provider).await;
        assert!(mock.model().test().await.unwrap().contains("offers strategist"), "{provider}");
        let misspelt = naming(provider, &mock, Some("strategis")).test().await;
        assert_eq!(misspelt.is_ok(), provider == OpenaiCompatible);
        let said = misspelt.unwrap_or_else(|error| error.message);
        assert!(said.contains("does not list strategis.") && said.contains(MODEL), "{said}");
        assert!(mock.questions().is_empty());
    }
}

#[tokio::test]
async fn openrouters_public_list_does_not_vouch_for_a_key() {
    let (path, page) = listing(Openrouter);
    let mock =
        Mock::start(Openrouter, Vec::new(), vec![(path, ok(page)), ("/api/v1/key", status(401, json!({})))]).await;
    assert_eq!(mock.model().test().await.unwrap_err().kind, ErrorKind::Key);
}
