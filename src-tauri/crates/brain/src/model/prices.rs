//! Dollars per million tokens: a dated table, and the user's corrections to it.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::Regex;
use serde::{Deserialize, Serialize};
use war_room::ModelChoice;

use super::wire::Tokens;
use super::{Error, ErrorKind, address, ollama};

/// For a model without a price: dearer than nearly all that have one.
pub(super) const CAUTIOUS: Price = Price::flat(5.0, 25.0);
const FREE: Price = Price::flat(0.0, 0.0);

static BUNDLED: LazyLock<Table> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../prices.json")).expect("the bundled price table is valid")
});

#[derive(Debug, Clone, Default)]
pub struct Prices {
    own: Table,
}

#[derive(Debug, Clone, Default, Deserialize)]
struct Table {
    models: BTreeMap<String, Price>,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Price {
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

/// What a model is counted at, in dollars per million tokens.
#[derive(Debug, Clone, PartialEq, Serialize, specta::Type)]
pub struct Rate {
    pub input: f64,
    pub output: f64,
    pub source: PriceSource,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum PriceSource {
    /// The person gave it.
    Own,
    /// The person's server runs the model itself.
    SelfHosted,
    Table,
    /// The price is unknown, so a cautious one stands in.
    Estimate,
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
        let overrides: Table = serde_json::from_str(json).map_err(|error| unusable(error.to_string()))?;
        for (model, price) in overrides.models {
            if price.has_negative() {
                return Err(unusable(format!("{model} has a negative price")));
            }
            prices.own.models.insert(model.to_lowercase(), price);
        }
        Ok(prices)
    }

    /// As far as it can be told without asking the server. `None` for a model without a price.
    pub fn dollars(&self, choice: &ModelChoice, input_tokens: u32, output_tokens: u32) -> Option<f64> {
        let model = address::model_id(choice).unwrap_or_default();
        let self_hosted =
            address::base_url(choice).is_ok_and(|base| ollama::presumed_to_run(choice.provider, &base, &model));
        let tokens = Tokens { input: input_tokens, output: output_tokens, ..Tokens::default() };
        Some(self.find(&[&model], self_hosted)?.charge(tokens))
    }

    pub(super) fn rate(&self, model: &str, self_hosted: bool) -> Rate {
        let (price, source) = self.sourced(&[model], self_hosted).unwrap_or((&CAUTIOUS, PriceSource::Estimate));
        Rate { input: price.input, output: price.output, source }
    }

    /// `names` are those that one model goes by, the most exact first.
    pub(super) fn find(&self, names: &[&str], self_hosted: bool) -> Option<&Price> {
        Some(self.sourced(names, self_hosted)?.0)
    }

    fn sourced(&self, names: &[&str], self_hosted: bool) -> Option<(&Price, PriceSource)> {
        let own = self.own.find(names).map(|price| (price, PriceSource::Own));
        own.or(self_hosted.then_some((&FREE, PriceSource::SelfHosted)))
            .or_else(|| Some((BUNDLED.find(names)?, PriceSource::Table)))
    }
}

impl Table {
    fn find(&self, names: &[&str]) -> Option<&Price> {
        names.iter().find_map(|name| {
            let name = name.to_lowercase();
            let without_maker = name.rsplit('/').next().unwrap_or(&name);
            [&name, without_maker, undated(without_maker)].into_iter().find_map(|id| self.models.get(id))
        })
    }
}

impl Price {
    const fn flat(input: f64, output: f64) -> Price {
        Price { input, output, cached: None, cache_write: None, long: None }
    }

    pub fn charge(&self, tokens: Tokens) -> f64 {
        let fresh = tokens.input.saturating_sub(tokens.cached).saturating_sub(tokens.cache_written);
        let input = f64::from(fresh) * self.input
            + f64::from(tokens.cached) * self.cached.unwrap_or(self.input)
            + f64::from(tokens.cache_written) * self.cache_write.unwrap_or(self.input);
        let output = f64::from(tokens.output) * self.output;
        let long = self.long.as_ref().filter(|long| tokens.input > long.above);
        long.map_or(input + output, |long| input * long.input_times + output * long.output_times) / 1e6
    }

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
