//! Reading a 200: only a whole answer is accepted, and every answer is counted.

use brain::model::ErrorKind;
use serde_json::{Value, json};
use war_room::Provider::{Ollama, Openai, OpenaiCompatible, Openrouter};
use war_room::Usage;

use crate::mock::{MODEL, Mock, ask, ok};
use crate::samples::{ANSWER, PROVIDERS, SNAPSHOT, cut_off, finished, refused, stopped};

#[tokio::test]
async fn thinking_is_counted_but_is_no_part_of_the_answer() {
    for provider in PROVIDERS {
        let reply = Mock::answering(provider, vec![ok(finished(provider))]).await.ask().await.unwrap();
        let usage = Usage {
            model: SNAPSHOT.into(),
            input_tokens: 1000,
            cached_tokens: if provider == Ollama { 0 } else { 600 },
            output_tokens: 250,
            dollars: Some(match provider {
                Openrouter => 0.25,
                Ollama => 0.0,
                _ => 0.01125,
            }),
            estimated: ![Openrouter, Ollama].contains(&provider),
        };
        assert_eq!((reply.text.as_str(), reply.usage), (ANSWER, usage), "{provider}");
    }
}

#[tokio::test]
async fn an_unfinished_answer_is_discarded_billed_and_asked_for_once_more() {
    let cut = cut_off().into_iter().map(|(provider, body)| (provider, body, ErrorKind::CutOff, "cut the answer off"));
    let refused = refused().into_iter().map(|(provider, body, words)| (provider, body, ErrorKind::Refused, words));
    let unknown = PROVIDERS.map(|provider| (provider, stopped(provider, "novelty"), ErrorKind::Refused, "novelty"));
    for (provider, body, kind, words) in cut.chain(refused).chain(unknown) {
        let mock = Mock::answering(provider, vec![ok(body)]).await;
        let error = mock.ask().await.unwrap_err();
        assert!(error.message.contains(words) && error.allows_fallback(), "{error}");
        assert_eq!(
            (error.kind, error.usage.unwrap().input_tokens, mock.questions().len()),
            (kind, 2000, 2),
            "{provider}"
        );
    }
}

#[tokio::test]
async fn only_an_imitator_may_leave_out_the_usage_and_the_stop_reason() {
    for content in [json!(ANSWER), json!([{ "type": "text", "text": ANSWER }])] {
        let bare = ok(json!({ "choices": [{ "message": { "content": content } }] }));
        let reply = Mock::answering(OpenaiCompatible, vec![bare.clone()]).await.ask().await.unwrap();
        assert_eq!((reply.text.as_str(), reply.usage.model.as_str(), reply.usage.estimated), (ANSWER, MODEL, true));
        assert_eq!(Mock::answering(Openai, vec![bare]).await.ask().await.unwrap_err().kind, ErrorKind::Refused);
    }
}

#[tokio::test]
async fn a_success_that_holds_no_answer_is_asked_for_once_more() {
    let pages = [json!("<html>Welcome</html>"), json!(""), json!({ "choices": [] }), json!([]), Value::Null];
    for provider in PROVIDERS {
        for page in pages.iter().chain([&json!({ "error": "Unexpected endpoint or method." })]) {
            let mock = Mock::answering(provider, vec![ok(page.clone())]).await;
            let error = mock.ask().await.unwrap_err();
            assert!(error.allows_fallback() && error.message.contains("base URL"), "{provider}: {error}");
            assert_eq!((error.kind, mock.questions().len()), (ErrorKind::Garbled, 2));
        }
    }
    let mut empty = finished(Openai);
    empty["choices"][0]["message"]["content"] = json!(" ");
    let mock = Mock::answering(Openai, vec![ok(empty), ok(finished(Openai))]).await;
    assert_eq!(mock.ask().await.unwrap().text, ANSWER);
}

#[tokio::test]
async fn an_answer_that_was_put_among_the_thoughts_is_found() {
    for message in [
        json!({ "content": "", "reasoning_content": ANSWER }),
        json!({ "content": null, "reasoning": ANSWER }),
        json!({ "content": "\n", "thinking": ANSWER }),
        json!({ "content": ANSWER, "reasoning_content": "{}" }),
    ] {
        let chat = json!({ "choices": [{ "message": message, "finish_reason": "stop" }] });
        for (provider, body) in
            [(OpenaiCompatible, chat), (Ollama, json!({ "message": message, "done_reason": "stop" }))]
        {
            assert_eq!(Mock::answering(provider, vec![ok(body)]).await.ask().await.unwrap().text, ANSWER);
        }
    }
}

#[tokio::test]
async fn a_prompt_that_ollama_cut_behind_its_openai_path_is_noticed() {
    for (characters, read, cut) in [(20_000, 4096, true), (36_000, 2050, true), (14_000, 3500, false)] {
        let mut body = finished(OpenaiCompatible);
        body["system_fingerprint"] = json!("fp_ollama");
        body["usage"]["prompt_tokens"] = json!(read);
        let mock = Mock::answering(OpenaiCompatible, vec![ok(body)]).await;
        let (outcome, _) = ask(&mock.model(), &"x".repeat(characters)).await;
        assert_eq!(outcome.err().map(|error| error.kind), cut.then_some(ErrorKind::PromptTooLong));
    }
}
