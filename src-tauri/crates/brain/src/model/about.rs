//! What a person choosing a provider needs to know, and its defaults.

use serde::Serialize;
use war_room::Provider;

#[derive(Debug, Clone, PartialEq, Serialize, specta::Type)]
pub struct About {
    pub provider: Provider,
    pub label: String,
    pub default_model: Option<String>,
    pub default_base_url: Option<String>,
    /// The provider's usual environment variable.
    pub key_variable: Option<String>,
    pub needs_key: bool,
    pub note: String,
}

pub fn about(provider: Provider) -> About {
    let keyless = |label: &str, base_url: Option<&str>, note: &str| About {
        provider,
        label: label.into(),
        default_model: None,
        default_base_url: base_url.map(Into::into),
        key_variable: None,
        needs_key: false,
        note: note.into(),
    };
    let hosted = |label, model: &str, base_url, key_variable: &str, note| About {
        default_model: Some(model.into()),
        key_variable: Some(key_variable.into()),
        needs_key: true,
        ..keyless(label, Some(base_url), note)
    };
    match provider {
        Provider::BuiltIn => {
            keyless("Built-in planner", None, "A simple rule-based player. It needs no model and no key, and is free.")
        }
        Provider::Gemini => hosted(
            "Gemini",
            "gemini-helium",
            "https://generativelanguage.googleapis.com/v1beta",
            "GEMINI_API_KEY",
            "The free tier has allowed only about 20 turns a day, and Google may use the prompts sent on it. \
             gemini-3.5-flash-lite costs about a quarter as much as the default.",
        ),
        Provider::Openai => hosted(
            "OpenAI",
            "gpt-6.1-terra",
            "https://api.openai.com/v1",
            "OPENAI_API_KEY",
            "Needs API credit, which a ChatGPT plan does not include. gpt-6-luna costs a tenth as much as the default.",
        ),
        Provider::Anthropic => hosted(
            "Anthropic",
            "claude-sonnet-5-6",
            "https://api.anthropic.com/v1",
            "ANTHROPIC_API_KEY",
            "Needs API credit. claude-haiku-5-5 costs a twentieth as much as the default.",
        ),
        Provider::Openrouter => About {
            key_variable: Some("OPENROUTER_API_KEY".into()),
            needs_key: true,
            ..keyless(
                "OpenRouter",
                Some("https://openrouter.ai/api/v1"),
                "Many makers' models behind one key. The list shows those that can follow a schema.",
            )
        },
        Provider::Ollama => keyless(
            "Ollama",
            Some("http://127.0.0.1:11434"),
            "Runs on your own computer, for free. Pull a model first. Small models play badly.",
        ),
        Provider::OpenaiCompatible => keyless(
            "OpenAI-compatible server",
            None,
            "llama.cpp (http://127.0.0.1:8080), LM Studio (http://127.0.0.1:1234) or any other server that can follow \
             a JSON schema. Load the model with a context of 16,384 tokens or more.",
        ),
    }
}
