//! Model keys: in the OS keychain, the environment or this process's memory, and never in a file.

use std::{collections::HashMap, sync::Mutex};

use brain::{
    Mind,
    model::{self, Listed, Model},
};
use secrecy::{ExposeSecret, SecretString};
use serde::Serialize;
use war_room::{ModelChoice, Provider, Settings};

use crate::{Home, Result, Trouble};

#[derive(Default)]
pub(crate) struct Keys(Mutex<HashMap<String, (SecretString, KeyPlace)>>);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum KeyPlace {
    Keychain,
    /// There is no keychain, so it lasts until Regent closes.
    ThisRun,
    Environment,
}

/// A key is filed under its provider and address, so that changing either never sends it somewhere new.
fn account(choice: &ModelChoice) -> Option<String> {
    Some(format!("{} {}", choice.provider, model::origin(choice)?))
}

/// `REGENT_API_KEY` names no provider, so it goes only to the address of a campaign's `main` model.
fn variables(choice: &ModelChoice, main: &ModelChoice) -> impl Iterator<Item = String> + use<> {
    let general = (account(choice) == account(main)).then(|| "REGENT_API_KEY".to_owned());
    general.into_iter().chain(model::about(choice.provider).key_variable)
}

async fn keychain<T: Send + 'static>(
    account: String,
    call: impl FnOnce(keyring::Entry) -> keyring::Result<T> + Send + 'static,
) -> Option<T> {
    tokio::task::spawn_blocking(move || keyring::Entry::new("Regent", &account).and_then(call).ok()).await.ok()?
}

impl Home {
    /// An empty key forgets the saved one.
    pub async fn save_key(&self, choice: &ModelChoice, key: String) -> Result<()> {
        let account = account(choice).ok_or_else(|| Trouble::input("Give the model's address before its key."))?;
        let key = SecretString::from(key.trim());
        if key.expose_secret().is_empty() {
            self.remembered().remove(&account);
            keychain(account, |entry| entry.delete_credential()).await;
        } else {
            let copy = key.clone();
            let saved = keychain(account.clone(), move |entry| entry.set_password(copy.expose_secret())).await;
            self.remembered().insert(account, (key, saved.map_or(KeyPlace::ThisRun, |()| KeyPlace::Keychain)));
        }
        Ok(())
    }

    pub async fn key_place(&self, choice: &ModelChoice, main: &ModelChoice) -> Option<KeyPlace> {
        Some(self.key(choice, main).await?.1)
    }

    fn remembered(&self) -> std::sync::MutexGuard<'_, HashMap<String, (SecretString, KeyPlace)>> {
        self.keys.0.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
    }

    async fn key(&self, choice: &ModelChoice, main: &ModelChoice) -> Option<(SecretString, KeyPlace)> {
        let account = account(choice)?;
        let exported = variables(choice, main).filter_map(|it| std::env::var(it).ok()).find(|it| !it.trim().is_empty());
        let at_hand =
            self.remembered().get(&account).cloned().or(exported.map(|key| (key.into(), KeyPlace::Environment)));
        match at_hand {
            None => Some((keychain(account, |entry| entry.get_password()).await?.into(), KeyPlace::Keychain)),
            found => found,
        }
    }

    async fn model(&self, choice: &ModelChoice, main: &ModelChoice) -> Result<Box<Model>> {
        Ok(Model::new(choice, self.key(choice, main).await.map(|(key, _)| key), self.prices()?)?.into())
    }

    pub(crate) async fn mind(&self, settings: &Settings, main: &ModelChoice) -> Result<Mind> {
        let Settings { model, fallback, cheap_model, .. } = settings;
        if model.provider == Provider::BuiltIn {
            return Ok(Mind::BuiltIn);
        }
        let optional = async |choice: &Option<ModelChoice>| match choice {
            Some(choice) => self.model(choice, main).await.map(Some),
            None => Ok(None),
        };
        let (fallback, cheap) = (optional(fallback).await?, optional(cheap_model).await?);
        Ok(Mind::Model { first: self.model(model, main).await?, fallback, cheap })
    }

    pub async fn list_models(&self, choice: &ModelChoice, main: &ModelChoice) -> Result<Vec<Listed>> {
        Ok(Model::for_listing(choice, self.key(choice, main).await.map(|(key, _)| key))?.list().await?)
    }

    /// Spends nothing, and says what it verified.
    pub async fn test_model(&self, choice: &ModelChoice, main: &ModelChoice) -> Result<String> {
        match choice.provider {
            Provider::BuiltIn => Ok("The built-in planner is a simple rule-based player, and needs no model.".into()),
            _ => Ok(self.model(choice, main).await?.test().await?),
        }
    }
}

#[cfg(test)]
#[test]
fn the_general_key_goes_to_no_other_provider() {
    let [main, other] =
        [Provider::Gemini, Provider::Anthropic].map(|provider| ModelChoice { provider, ..Default::default() });
    let sibling = ModelChoice { model: Some("another".into()), ..main.clone() };
    assert_eq!(variables(&sibling, &main).collect::<Vec<_>>(), ["REGENT_API_KEY", "GEMINI_API_KEY"]);
    assert_eq!(variables(&other, &main).collect::<Vec<_>>(), ["ANTHROPIC_API_KEY"]);
}
