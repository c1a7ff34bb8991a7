//! Model keys: in the OS keychain, the environment or this process's memory, and never in a file.

use std::{collections::HashMap, sync::Mutex};

use brain::model;
use secrecy::{ExposeSecret, SecretString};
use serde::Serialize;
use war_room::{ModelChoice, Provider, Settings};

use crate::{
    Home, Remedy, Result, Trouble, seat,
    trust::{Mark, account},
};

const GENERAL_KEY: &str = "REGENT_API_KEY";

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

/// A model whose address came in a campaign's file, and which is not contacted until the person agrees.
#[derive(Debug, Clone, Serialize, specta::Type)]
pub struct Untrusted {
    pub model: ModelChoice,
    /// The address, and what would be sent there.
    pub warning: String,
}

fn exported(variable: &str) -> Option<SecretString> {
    std::env::var(variable).ok().filter(|key| !key.trim().is_empty()).map(Into::into)
}

fn own_variable(choice: &ModelChoice) -> Option<String> {
    model::about(choice.provider).key_variable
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

    /// `main` is the campaign's first model, as it is saved.
    pub async fn key_place(&self, choice: &ModelChoice, main: &ModelChoice) -> Option<KeyPlace> {
        Some(self.key(choice, main).await?.1)
    }

    /// What stands for `main` in a form. A provider that is only on screen says nothing about whose key is set.
    pub fn saved_main(&self, on_screen: ModelChoice) -> ModelChoice {
        let mut saved: Vec<_> = self.all_settings().iter().filter_map(|settings| account(&settings.model)).collect();
        saved.dedup();
        if saved == account(&on_screen).as_slice() { on_screen } else { ModelChoice::default() }
    }

    /// What the person must be asked about before these settings can think.
    pub async fn untrusted(&self, settings: &Settings) -> Vec<Untrusted> {
        let mut untrusted: Vec<Untrusted> = Vec::new();
        for choice in settings.models().filter(|_| settings.model.provider != Provider::BuiltIn) {
            if untrusted.iter().all(|it| account(&it.model) != account(choice)) {
                let warning = self.warning(choice, &settings.model).await;
                untrusted.extend(warning.map(|warning| Untrusted { model: choice.clone(), warning }));
            }
        }
        untrusted
    }

    /// The key to send, if there is one, or the reason that this model may not be contacted.
    pub(crate) async fn key_to_send(&self, choice: &ModelChoice, main: &ModelChoice) -> Result<Option<SecretString>> {
        if let Some(warning) = self.warning(choice, main).await {
            let message = format!("{warning} Trust the address if you know it, or choose another.");
            return Err(Trouble::new(Remedy::ModelSettings, message));
        }
        let key = self.key(choice, main).await.map(|(key, _)| key);
        let (Some(general), Some(ours)) = (exported(GENERAL_KEY), account(choice)) else { return Ok(key) };
        let general = general.expose_secret();
        match (&key, self.marked(Mark::GeneralKeyHome(general)), own_variable(choice)) {
            (Some(key), None, _) if key.expose_secret() == general => {
                self.mark(Mark::GeneralKeyHome(general), &ours)?
            }
            (None, _, Some(variable)) if !is_on_this_computer(choice) => {
                let name = model::about(choice.provider).label;
                let message = format!(
                    "{name} needs an API key, and the one in {GENERAL_KEY} may be another provider's. \
                     Set {variable}, or enter the key in the app's Settings."
                );
                return Err(Trouble::new(Remedy::ModelSettings, message));
            }
            _ => {}
        }
        Ok(key)
    }

    /// `None` when there is nothing to ask. A key that was saved for an address shows that the person chose it.
    async fn warning(&self, choice: &ModelChoice, main: &ModelChoice) -> Option<String> {
        let origin = model::origin(choice)?;
        if self.trusts(choice) || self.key(choice, main).await.is_some() {
            return None;
        }
        let general = (account(choice) == account(main)).then(|| GENERAL_KEY.to_owned());
        let sent = match general.into_iter().chain(own_variable(choice)).find(|it| exported(it).is_some()) {
            Some(variable) => format!("your briefings and the key in {variable}"),
            None if is_on_this_computer(choice) => return None,
            None => "your briefings".into(),
        };
        Some(format!(
            "This campaign would send {sent} to {origin}, an address that you have not chosen on this computer."
        ))
    }

    fn remembered(&self) -> std::sync::MutexGuard<'_, HashMap<String, (SecretString, KeyPlace)>> {
        self.keys.0.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
    }

    async fn key(&self, choice: &ModelChoice, main: &ModelChoice) -> Option<(SecretString, KeyPlace)> {
        let ours = account(choice)?;
        let general = exported(GENERAL_KEY).filter(|key| self.general_key_fits(key, &ours, main));
        let exported = general.or_else(|| exported(&own_variable(choice)?)).filter(|_| self.trusts(choice));
        let at_hand = self.remembered().get(&ours).cloned().or(exported.map(|key| (key, KeyPlace::Environment)));
        match at_hand {
            None => Some((keychain(ours, |entry| entry.get_password()).await?.into(), KeyPlace::Keychain)),
            found => found,
        }
    }

    /// `REGENT_API_KEY` names no provider, so it belongs to the first campaign's main model that it is sent to.
    fn general_key_fits(&self, key: &SecretString, ours: &str, main: &ModelChoice) -> bool {
        let is_main = account(main).is_some_and(|main| main == ours);
        match self.marked(Mark::GeneralKeyHome(key.expose_secret())) {
            Some(home) => home == ours || is_main && self.marked(Mark::GeneralKeyWelcome(ours)).is_some(),
            None => is_main,
        }
    }
}

fn is_on_this_computer(choice: &ModelChoice) -> bool {
    model::origin(choice).is_some_and(|origin| seat::on_loopback(&origin))
}
