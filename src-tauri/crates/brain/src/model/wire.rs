//! What every wire format is given and gives back.

use serde_json::Value;

use super::dialect::Dialect;
use super::failure::Failure;

/// Prose takes about four and a list of place names a little under three. The answer's share absorbs the difference.
pub(super) const BYTES_PER_TOKEN: usize = 3;
/// Generous, because thinking comes out of it.
pub(super) const ANSWER_TOKENS: u32 = 16_384;

/// Small models are erratic at their servers' default of 0.8. Hosted ones are sent none, which several reject.
const LOCAL_TEMPERATURE: f64 = 0.2;

/// What a server says about a model.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Traits {
    /// In tokens.
    pub window: Option<u32>,
    /// The server is the person's own and runs the model itself, which a gateway on this computer does not.
    pub self_hosted: bool,
}

pub(super) struct Question<'a> {
    pub model: &'a str,
    pub system: &'a str,
    pub user: &'a str,
    pub schema: Option<Value>,
    pub traits: Traits,
    pub dialect: Dialect,
}

impl Question<'_> {
    pub fn estimated_tokens(&self) -> u32 {
        u32::try_from((self.system.len() + self.user.len()) / BYTES_PER_TOKEN).unwrap_or(u32::MAX)
    }

    pub fn temperature(&self) -> Option<f64> {
        self.traits.self_hosted.then_some(LOCAL_TEMPERATURE)
    }
}

pub(super) struct Answer {
    pub text: String,
    pub stop: Stop,
    pub model: Option<String>,
    /// `None` when the server did not count.
    pub tokens: Option<Tokens>,
    /// The provider's own figure.
    pub dollars: Option<f64>,
}

pub(super) enum Stop {
    Finished,
    CutOff,
    Refused(String),
    /// Providers keep adding stop reasons, and none that we do not know can be trusted to mean a whole answer.
    Unknown(String),
    Failed(Failure),
}

impl Stop {
    pub fn unknown(reason: Option<&str>) -> Stop {
        Stop::Unknown(reason.unwrap_or("no reason given").to_owned())
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Tokens {
    /// Those read from and written to the cache included.
    pub input: u32,
    pub cached: u32,
    pub cache_written: u32,
    pub output: u32,
}

/// The share of a window that is kept for the answer.
pub(super) fn answer_tokens(window: Option<u32>) -> u32 {
    window.map_or(ANSWER_TOKENS, |window| ANSWER_TOKENS.min(window / 4))
}

pub(super) fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

/// A count that the server gave. Zero is how several say that they do not know.
pub(super) fn number(value: &Value) -> Option<u32> {
    value.as_u64().and_then(|number| number.try_into().ok()).filter(|number| *number > 0)
}

/// The total of those of these fields that are present.
pub(super) fn sum(object: &Value, fields: &[&str]) -> u32 {
    fields.iter().filter_map(|field| number(&object[field])).fold(0, u32::saturating_add)
}

pub(super) fn string(value: &Value) -> Option<String> {
    value.as_str().filter(|text| !text.is_empty()).map(str::to_owned)
}

/// Held to a schema, a thinking model can put its whole answer among its thoughts.
pub(super) fn message_text(message: &Value) -> String {
    let text = |field| string(&message[field]).unwrap_or_else(|| text_blocks(&message[field]));
    let mut texts = ["content", "reasoning_content", "reasoning", "thinking"].into_iter().map(text);
    texts.find(|text| !text.trim().is_empty()).unwrap_or_default()
}

/// The text of a list of typed blocks, among which thinking may come first.
pub(super) fn text_blocks(blocks: &Value) -> String {
    items(blocks).filter(|block| block["type"] == "text").filter_map(|block| block["text"].as_str()).collect()
}
