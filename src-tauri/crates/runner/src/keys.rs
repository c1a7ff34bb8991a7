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

async fn keychain<T: Send + 'static>(
    account: String,
    call: impl FnOnce(keyring::Entry) -> keyring::Result<T> + Send + 'static,
) -> Option<T> {
    tokio::task::spawn_blocking(move || keyring::Entry::new("Regent", &account).and_then(call).ok()).await.ok()?
}

impl Home {
    /// An empty key forgets the saved one.
    pub async fn save_key(&self, choice: &ModelChoice, key: String) -> Result<Option<KeyPlace>> {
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
        Ok(self.key_place(choice).await)
    }

    pub async fn key_place(&self, choice: &ModelChoice) -> Option<KeyPlace> {
        Some(self.key(choice, true).await?.1)
    }

    fn remembered(&self) -> std::sync::MutexGuard<'_, HashMap<String, (SecretString, KeyPlace)>> {
        self.keys.0.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
    }

    /// `REGENT_API_KEY` names no provider, so it goes only to a campaign's `main` one.
    async fn key(&self, choice: &ModelChoice, main: bool) -> Option<(SecretString, KeyPlace)> {
        let account = account(choice)?;
        let variables = [main.then(|| "REGENT_API_KEY".to_owned()), model::about(choice.provider).key_variable];
        let exported =
            variables.into_iter().flatten().filter_map(|it| std::env::var(it).ok()).find(|it| !it.trim().is_empty());
        let at_hand =
            self.remembered().get(&account).cloned().or(exported.map(|key| (key.into(), KeyPlace::Environment)));
        match at_hand {
            None => Some((keychain(account, |entry| entry.get_password()).await?.into(), KeyPlace::Keychain)),
            found => found,
        }
    }

    async fn model(&self, choice: &ModelChoice, main: bool) -> Result<Box<Model>> {
        Ok(Model::new(choice, self.key(choice, main).await.map(|(key, _)| key), self.prices()?)?.into())
    }

    pub(crate) async fn mind(&self, Settings { model, fallback, .. }: &Settings) -> Result<Mind> {
        if model.provider == Provider::BuiltIn {
            return Ok(Mind::BuiltIn);
        }
        let fallback = match fallback {
            Some(fallback) => Some(self.model(fallback, account(fallback) == account(model)).await?),
            None => None,
        };
        Ok(Mind::Model { first: self.model(model, true).await?, fallback })
    }

    pub async fn list_models(&self, choice: &ModelChoice) -> Result<Vec<Listed>> {
        Ok(Model::for_listing(choice, self.key(choice, true).await.map(|(key, _)| key))?.list().await?)
    }

    /// Spends nothing, and says what it verified.
    pub async fn test_model(&self, choice: &ModelChoice) -> Result<String> {
        match choice.provider {
            Provider::BuiltIn => Ok("The built-in planner is a simple rule-based player, and needs no model.".into()),
            _ => Ok(self.model(choice, true).await?.test().await?),
        }
    }
}
