//! Models as this person may use them: with their key, their prices and their meter.

use brain::{
    Mind,
    model::{self, Listed, Model, Prices, Rate},
};
use serde::Deserialize;
use serde_json::{Value, json};
use war_room::{Limits, ModelChoice, Provider, Settings};

use crate::{Home, Result, Trouble, limits::Meter};

const PRICES: &str = "prices.json";

/// In dollars per million tokens.
#[derive(Debug, Clone, Copy, Deserialize, specta::Type)]
pub struct OwnPrice {
    pub input: f64,
    pub output: f64,
}

/// For work that no status line shows.
pub(crate) fn log_wait(wait: model::Wait) {
    tracing::warn!(wait.seconds, wait.reason, "backing off");
}

impl Home {
    async fn model(&self, choice: &ModelChoice, main: &ModelChoice, limits: &Limits) -> Result<Box<Model>> {
        let model = Model::new(choice, self.key_to_send(choice, main).await?, self.prices()?)?;
        Ok(model.metered(Meter::new(self, limits)).into())
    }

    /// `main` is the campaign's first model, as it is saved.
    pub async fn mind(&self, settings: &Settings, main: &ModelChoice) -> Result<Mind> {
        let Settings { model, fallback, cheap_model, limits, .. } = settings;
        if model.provider == Provider::BuiltIn {
            return Ok(Mind::BuiltIn);
        }
        let optional = async |choice: &Option<ModelChoice>| match choice {
            Some(choice) => self.model(choice, main, limits).await.map(Some),
            None => Ok(None),
        };
        let first = self.model(model, main, limits).await?;
        Ok(Mind::Model { first, fallback: optional(fallback).await?, cheap: optional(cheap_model).await? })
    }

    pub async fn list_models(&self, choice: &ModelChoice, main: &ModelChoice) -> Result<Vec<Listed>> {
        Ok(Model::for_listing(choice, self.key_to_send(choice, main).await?)?.list().await?)
    }

    /// Spends nothing, and says what it verified.
    pub async fn test_model(&self, choice: &ModelChoice, main: &ModelChoice) -> Result<String> {
        match choice.provider {
            Provider::BuiltIn => Ok("The built-in planner is a simple rule-based player, and needs no model.".into()),
            _ => Ok(self.model(choice, main, &Limits::default()).await?.test().await?),
        }
    }

    /// What the model is counted at. It asks the server whether it runs the model itself.
    pub async fn model_price(&self, choice: &ModelChoice, main: &ModelChoice) -> Result<Rate> {
        Ok(self.model(choice, main, &Limits::default()).await?.rate().await)
    }

    /// For every campaign that uses a model of this id. `None` takes the person's own price away.
    pub fn set_model_price(&self, choice: &ModelChoice, price: Option<OwnPrice>) -> Result<()> {
        let id = model::model_id(choice).ok_or_else(|| Trouble::input("Choose a model before giving its price."))?;
        if price.iter().flat_map(|it| [it.input, it.output]).any(|dollars| !dollars.is_finite() || dollars < 0.0) {
            return Err(Trouble::input("A price must be zero or more."));
        }
        let text = self.own_prices()?;
        // A file that is broken is reported, not written over.
        Prices::load(text.as_deref())?;
        let file = text.and_then(|text| serde_json::from_str(&text).ok()).filter(Value::is_object);
        let mut file = file.unwrap_or(json!({ "models": {} }));
        if let Some(models) = file["models"].as_object_mut() {
            models.retain(|name, _| name.to_lowercase() != id.to_lowercase());
            models.extend(price.map(|OwnPrice { input, output }| (id, json!({ "input": input, "output": output }))));
        }
        Ok(war_room::write_atomically(&self.folder("")?.join(PRICES), format!("{file:#}\n").as_bytes())?)
    }

    pub fn prices(&self) -> Result<Prices> {
        Ok(Prices::load(self.own_prices()?.as_deref())?)
    }

    fn own_prices(&self) -> Result<Option<String>> {
        Ok(war_room::read_text(&self.root().join(PRICES))?)
    }
}
