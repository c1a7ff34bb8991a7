//! What a request costs: estimated before it is sent, and corrected by its answer.

use war_room::Usage;

use super::failure::{Failure, Remedy};
use super::prices::{CAUTIOUS, Prices};
use super::wire::{Answer, BYTES_PER_TOKEN, Question, Tokens};
use super::{Error, ErrorKind};

/// An answer and the thinking before it.
pub const USUAL_OUTPUT_TOKENS: u32 = 3_000;

/// Hears of every request before it is sent, so that one whose answer is never read stays counted.
pub trait Meter: Send + Sync {
    /// Counts the request at its estimate, or refuses it.
    fn admit(&self, estimate: &Usage) -> Result<(), Error>;
    /// `billed` replaces the estimate, and is `None` for a request that cost nothing.
    fn settle(&self, estimate: &Usage, billed: Option<&Usage>);
}

impl std::fmt::Debug for dyn Meter {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Meter")
    }
}

pub(super) struct Bill<'a> {
    pub prices: &'a Prices,
    pub question: &'a Question<'a>,
}

impl Bill<'_> {
    pub fn estimate(&self) -> Usage {
        self.guess(self.question.model, USUAL_OUTPUT_TOKENS)
    }

    /// `None` when the request was turned away.
    pub fn of(&self, outcome: &Result<Answer, Failure>) -> Option<Usage> {
        let answer = match outcome {
            Ok(answer) => answer,
            Err(failure) if failure.remedy == Remedy::SendOnceMore => return Some(self.estimate()),
            Err(failure) if failure.error.kind == ErrorKind::Garbled => {
                return Some(self.guess(self.question.model, 0));
            }
            Err(_) => return None,
        };
        let model = answer.model.as_deref().unwrap_or(self.question.model);
        let usage = match answer.tokens {
            Some(tokens) => self.priced(model, tokens),
            None => self.guess(model, u32::try_from(answer.text.len() / BYTES_PER_TOKEN).unwrap_or(u32::MAX)),
        };
        Some(match answer.dollars {
            Some(dollars) => Usage { dollars: Some(dollars), estimated: false, ..usage },
            None => usage,
        })
    }

    fn guess(&self, model: &str, output: u32) -> Usage {
        let usage = self.priced(model, Tokens { input: self.question.estimated_tokens(), output, ..Tokens::default() });
        Usage { estimated: usage.dollars > Some(0.0), ..usage }
    }

    fn priced(&self, model: &str, tokens: Tokens) -> Usage {
        let price = self.prices.find(&[model, self.question.model], self.question.traits.self_hosted);
        Usage {
            model: model.to_owned(),
            input_tokens: tokens.input,
            cached_tokens: tokens.cached,
            output_tokens: tokens.output,
            dollars: Some(price.unwrap_or(&CAUTIOUS).charge(tokens)),
            estimated: price.is_none(),
        }
    }
}
