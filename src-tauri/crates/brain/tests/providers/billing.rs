//! What an answer is counted at, and what the meter hears.

use std::sync::{Arc, Mutex};

use brain::model::{Error, ErrorKind, Meter, Model, PriceSource, Prices};
use serde_json::json;
use war_room::Provider::{Anthropic, Openai, OpenaiCompatible};
use war_room::{ModelChoice, Usage};

use crate::mock::{Mock, USER, ask, choice, listen, model_at, ok, status};
use crate::samples::{finished, stopped};

/// Admits this many requests, and keeps what each stands at.
#[derive(Clone)]
struct Tab(usize, Arc<Mutex<Vec<Option<Usage>>>>);

impl Meter for Tab {
    fn admit(&self, estimate: &Usage) -> Result<(), Error> {
        let mut requests = self.1.lock().unwrap();
        if requests.len() == self.0 {
            return Err(Error { kind: ErrorKind::Limit, message: "Enough.".into(), usage: None });
        }
        requests.push(Some(estimate.clone()));
        Ok(())
    }

    fn settle(&self, _: &Usage, billed: Option<&Usage>) {
        *self.1.lock().unwrap().last_mut().unwrap() = billed.cloned();
    }
}

#[tokio::test]
async fn only_a_server_that_runs_the_model_is_free_and_an_unknown_price_is_a_cautious_one() {
    let own = r#"{"models": {"mine": {"input": 10, "output": 40}}}"#;
    for (id, owner, source, dollars) in [
        ("gpt-oss-20b", "llamacpp", PriceSource::SelfHosted, 0.0),
        ("mine", "llamacpp", PriceSource::Own, 0.02),
        ("mine", "gateway", PriceSource::Own, 0.02),
        ("gpt-4o", "gateway", PriceSource::Table, 0.00425),
        ("unheard-of", "gateway", PriceSource::Estimate, 0.01125),
    ] {
        let listing = ok(json!({ "data": [{ "id": id, "owned_by": owner }] }));
        let mock = Mock::start(OpenaiCompatible, vec![ok(finished(Openai))], vec![("/v1/models", listing)]).await;
        let choice = ModelChoice { model: Some(id.into()), ..choice(OpenaiCompatible, &mock.url) };
        let model = Model::new(&choice, None, Prices::load(Some(own)).unwrap()).unwrap();
        let usage = ask(&model, USER).await.0.unwrap().usage;
        assert_eq!((usage.dollars, usage.estimated), (Some(dollars), source == PriceSource::Estimate), "{id}");
        assert_eq!((model.rate().await.source, model.is_free().await), (source, dollars == 0.0), "{id}");
    }
}

#[tokio::test]
async fn an_answer_is_priced_by_the_model_that_gave_it_and_its_use_of_the_cache() {
    let mut body = finished(Anthropic);
    body["model"] = json!("claude-sonnet-5-6");
    let mock = Mock::answering(Anthropic, vec![ok(body)]).await;
    let choice = ModelChoice { model: Some("claude-opus-5-6".into()), ..choice(Anthropic, &mock.url) };
    let reply = ask(&Model::new(&choice, None, Prices::default()).unwrap(), USER).await.0.unwrap();
    assert_eq!(reply.usage.dollars, Some(0.00341));
}

#[tokio::test]
async fn the_meter_hears_every_try_and_can_refuse_one() {
    let answers = vec![status(503, json!({})).retry_now(), ok(stopped(Openai, "length")), ok(finished(Openai))];
    let (mock, tab) = (Mock::answering(Openai, answers).await, Tab(2, Arc::default()));
    let error = ask(&mock.model().metered(tab.clone()), USER).await.0.unwrap_err();
    assert_eq!((error.kind, error.allows_fallback(), mock.questions().len()), (ErrorKind::Limit, false, 2));
    assert_eq!(*tab.1.lock().unwrap(), [None, Some(error.usage.unwrap())]);
}

#[tokio::test]
async fn a_request_that_is_stopped_stays_counted() {
    let ((listener, url), tab) = (listen().await, Tab(1, Arc::default()));
    let model = model_at(Openai, &url).metered(tab.clone());
    tokio::select! {
        _ = ask(&model, USER) => panic!("nothing answers"),
        _ = listener.accept() => {}
    }
    let counted = tab.1.lock().unwrap().remove(0).unwrap();
    assert!(counted.estimated && counted.dollars > Some(0.0));
}
