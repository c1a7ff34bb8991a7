//! Dollars per million tokens: a dated table, and the user's corrections to it.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::Regex;
use serde::Deserialize;

use super::wire::Tokens;
use super::{Error, ErrorKind};

#[derive(Debug, Clone, Deserialize)]
pub struct Prices {
    models: BTreeMap<String, Price>,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
struct Price {
    input: f64,
    output: f64,
    cached: Option<f64>,
    cache_write: Option<f64>,
    long: Option<Surcharge>,
}

/// Applies to the whole request once its input is above a number of tokens.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
struct Surcharge {
    above: u32,
    input_times: f64,
    output_times: f64,
}

impl Default for Prices {
    fn default() -> Prices {
        serde_json::from_str(include_str!("../../prices.json")).expect("the bundled price table is valid")
    }
}

impl Prices {
    /// The bundled table, with the user's file of the same shape laid over it.
    pub fn load(overrides_json: Option<&str>) -> Result<Prices, Error> {
        let mut prices = Prices::default();
        let Some(json) = overrides_json else { return Ok(prices) };
        let unusable = |why: String| {
            let example = r#"{"models": {"my-model": {"input": 1.5, "output": 7.5}}}"#;
            Error::new(
                ErrorKind::Setup,
                format!("prices.json cannot be used: {why}. Write it like {example}, or delete it."),
            )
        };
        let overrides: Prices = serde_json::from_str(json).map_err(|error| unusable(error.to_string()))?;
        for (model, price) in overrides.models {
            if price.has_negative() {
                return Err(unusable(format!("{model} has a negative price")));
            }
            prices.models.insert(model.to_lowercase(), price);
        }
        Ok(prices)
    }

    /// `None` for a model that the table lacks.
    pub fn dollars(&self, model: &str, input_tokens: u32, output_tokens: u32) -> Option<f64> {
        self.charge(model, Tokens { input: input_tokens, output: output_tokens, ..Tokens::default() })
    }

    pub(super) fn charge(&self, model: &str, tokens: Tokens) -> Option<f64> {
        let model = model.to_lowercase();
        let without_maker = model.rsplit('/').next().unwrap_or(&model);
        let price = [&model, without_maker, undated(without_maker)].into_iter().find_map(|id| self.models.get(id))?;
        let fresh = tokens.input.saturating_sub(tokens.cached).saturating_sub(tokens.cache_written);
        let input = f64::from(fresh) * price.input
            + f64::from(tokens.cached) * price.cached.unwrap_or(price.input)
            + f64::from(tokens.cache_written) * price.cache_write.unwrap_or(price.input);
        let output = f64::from(tokens.output) * price.output;
        let long = price.long.as_ref().filter(|long| tokens.input > long.above);
        Some(long.map_or(input + output, |long| input * long.input_times + output * long.output_times) / 1e6)
    }
}

impl Price {
    fn has_negative(&self) -> bool {
        let surcharges = self.long.iter().flat_map(|long| [long.input_times, long.output_times]);
        let mut all =
            [self.input, self.output].into_iter().chain(self.cached).chain(self.cache_write).chain(surcharges);
        all.any(|price| price < 0.0)
    }
}

/// A snapshot's id without its date or revision. Any other ending, such as `-mini`, is another model.
pub(super) fn undated(id: &str) -> &str {
    static SNAPSHOT: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"-(\d{4}-\d\d-\d\d|\d{8}|\d{3})$").unwrap());
    SNAPSHOT.find(id).map_or(id, |snapshot| &id[..snapshot.start()])
}
