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
    /// `None` in an old record of a model without a price.
    pub dollars: Option<f64>,
    /// The price or the tokens were not known, so `dollars` is a cautious guess.
    #[serde(default)]
    pub estimated: bool,
}

impl Usage {
    /// Two requests as one, under the later one's model.
    pub fn and(self, later: Usage) -> Usage {
        Usage {
            model: later.model,
            input_tokens: self.input_tokens.saturating_add(later.input_tokens),
            cached_tokens: self.cached_tokens.saturating_add(later.cached_tokens),
            output_tokens: self.output_tokens.saturating_add(later.output_tokens),
            dollars: self.dollars.zip(later.dollars).map(|(earlier, later)| earlier + later),
            estimated: self.estimated || later.estimated,
        }
    }
}
