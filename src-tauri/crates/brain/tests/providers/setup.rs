//! What is settled before any request. Nothing here is contacted.

use brain::model::{ErrorKind, Model, Prices, about, origin};
use war_room::ModelChoice;
use war_room::Provider::{self, Anthropic, BuiltIn, Gemini, Ollama, Openai, OpenaiCompatible, Openrouter};

use crate::mock::{KEY, choice};

fn new(choice: &ModelChoice, key: Option<&str>) -> Result<Model, brain::model::Error> {
    Model::new(choice, key.map(Into::into), Prices::default())
}

fn defaults(provider: Provider) -> ModelChoice {
    ModelChoice { provider, ..ModelChoice::default() }
}

#[test]
fn a_missing_key_names_where_to_put_it() {
    for provider in [Gemini, Openai, Anthropic, Openrouter] {
        let error = new(&defaults(provider), Some(" \n")).unwrap_err();
        assert_eq!(error.kind, ErrorKind::Key);
        assert!(error.message.contains(&about(provider).key_variable.unwrap()) && error.message.contains("Settings"));
        assert!(new(&choice(provider, "localhost:1"), None).is_ok());
    }
}

#[test]
fn an_incomplete_choice_says_what_is_missing() {
    for (provider, missing) in [(BuiltIn, "provider"), (Ollama, "--model"), (OpenaiCompatible, "--base-url")] {
        let error = new(&defaults(provider), None).unwrap_err();
        assert!(error.kind == ErrorKind::Setup && error.message.contains(missing), "{error}");
    }
}

#[test]
fn a_bad_base_url_is_refused_without_being_repeated() {
    let with_key = [format!("https://models.example/v1?key={KEY}"), format!("https://me:{KEY}@models.example")];
    for typed in ["ftp://models.example", "http://", "not a url", &with_key[0], &with_key[1]] {
        let error = new(&choice(OpenaiCompatible, typed), None).unwrap_err();
        assert!(error.kind == ErrorKind::Setup && !error.message.contains(KEY), "{typed}: {error}");
    }
}

#[test]
fn a_key_goes_unencrypted_only_within_the_users_own_network() {
    for public in ["http://models.example", "http://203.0.113.7", "http://localhost.example", "http://[2001:db8::1]"] {
        assert!(new(&choice(OpenaiCompatible, public), Some(KEY)).unwrap_err().message.contains("https://"));
        assert!(new(&choice(OpenaiCompatible, public), None).is_ok());
    }
    for private in ["http://192.168.1.5:8080", "http://[::1]:8080", "http://tower:1234", "http://tower.local"] {
        assert!(new(&choice(OpenaiCompatible, private), Some(KEY)).is_ok(), "{private}");
    }
}

#[test]
fn the_origin_is_where_the_key_would_go() {
    for (choice, expected) in [
        (defaults(Gemini), Some("https://generativelanguage.googleapis.com")),
        (choice(Gemini, ""), Some("https://generativelanguage.googleapis.com")),
        (choice(Openai, "Models.Example/v1/"), Some("https://models.example")),
        (choice(Openai, "https://models.example:443"), Some("https://models.example")),
        (choice(OpenaiCompatible, "localhost:1234/v1"), Some("http://localhost:1234")),
        (choice(Ollama, "0.0.0.0"), Some("http://127.0.0.1:11434")),
        (defaults(OpenaiCompatible), None),
        (defaults(BuiltIn), None),
    ] {
        assert_eq!(origin(&choice).as_deref(), expected);
    }
}
