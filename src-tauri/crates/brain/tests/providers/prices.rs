use brain::model::{Prices, about};
use war_room::{ModelChoice, Provider};

use crate::samples::PROVIDERS;

fn named(model: &str) -> ModelChoice {
    ModelChoice {
        provider: Provider::OpenaiCompatible,
        model: Some(model.into()),
        base_url: Some("localhost:1".into()),
    }
}

#[test]
fn every_default_model_has_a_price() {
    for provider in PROVIDERS.into_iter().filter(|provider| about(*provider).default_model.is_some()) {
        let choice = ModelChoice { provider, ..ModelChoice::default() };
        assert!(Prices::default().dollars(&choice, 1, 1) > Some(0.0), "{provider}");
    }
}

#[test]
fn the_models_of_other_hosts_have_prices_under_those_hosts_names() {
    for model in ["deepseek-chat", "grok-4.7", "GLM-5.4", "openai/gpt-oss-120b", "accounts/fireworks/models/kimi-k3"] {
        assert!(Prices::default().dollars(&named(model), 1, 1) > Some(0.0), "{model}");
    }
}

#[test]
fn a_snapshot_costs_what_its_model_does_and_a_relative_is_unknown() {
    let dollars = |model| Prices::default().dollars(&named(model), 20_000, 3_000);
    for model in ["gemini-helium", "models/gemini-helium-001", "google/Gemini-Helium", "gemini-helium-2026-12-18"] {
        assert_eq!(dollars(model), Some(0.0525), "{model}");
    }
    assert_eq!([dollars("gemini-helium-ultra"), dollars("")], [None, None]);
}

#[test]
fn a_long_prompt_pays_the_surcharge() {
    assert_eq!(Prices::default().dollars(&named("claude-haiku-5-5"), 200_000, 3_000), Some(0.1075));
}

#[test]
fn overrides_are_laid_over_the_table() {
    let json = r#"{"models": {"Mine": {"input": 1, "output": 2}, "gemini-helium": {"input": 0, "output": 0}}}"#;
    let prices = Prices::load(Some(json)).unwrap();
    let dollars =
        ["mine", "gemini-helium", "gpt-6.1-terra"].map(|model| prices.dollars(&named(model), 100_000, 100_000));
    assert_eq!(dollars, [Some(0.3), Some(0.0), Some(0.6)]);
}

#[test]
fn a_broken_override_names_the_file_and_the_fault() {
    for (price, fault) in
        [(r#"{"input": 1}"#, "`output`"), (r#"{"input": -1, "output": 1}"#, "negative"), (r#"{"inptu": 1}"#, "inptu")]
    {
        let error = Prices::load(Some(&format!(r#"{{"models": {{"m": {price}}}}}"#))).unwrap_err();
        assert!(error.message.contains("prices.json") && error.message.contains(fault), "{error}");
    }
}
