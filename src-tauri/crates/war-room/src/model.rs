//! Which model a campaign thinks with, and what it has used. Never a key.

use serde::{Deserialize, Serialize};

#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    specta::Type,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
    strum::VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Provider {
    #[default]
    BuiltIn,
    Gemini,
    Openai,
    Anthropic,
    Openrouter,
    Ollama,
    OpenaiCompatible,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, specta::Type)]
pub struct ModelChoice {
    pub provider: Provider,
    /// The provider's default when `None`, like `base_url`.
    pub model: Option<String>,
    pub base_url: Option<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, specta::Type)]
pub struct Usage {
    /// The model that the response named.
    pub model: String,
    /// Cached tokens included.
    pub input_tokens: u32,
    pub cached_tokens: u32,
    /// Thinking included.
    pub output_tokens: u32,
    /// `None` when the price is unknown, which is not the same as free.
    pub dollars: Option<f64>,
}
