//! What the app remembers, apart from any campaign. Never a key.

use runner::{Remedy, Result, Trouble, war_room::ModelChoice};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tauri::AppHandle;
use tauri_plugin_store::StoreExt;

const FILE: &str = "preferences.json";

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, specta::Type)]
pub struct Preferences {
    /// The one to reopen.
    pub campaign: Option<String>,
    /// What a new campaign is offered.
    pub model: ModelChoice,
    pub theme: Theme,
    /// Set while the overlay is on, so that it comes back by itself for a stream that still shows it.
    pub overlay_port: Option<u16>,
    /// The Twitch channel last joined. It is offered again, and never joined unasked.
    pub channel: String,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum Theme {
    #[default]
    System,
    Light,
    Dark,
}

impl From<Theme> for Option<tauri::Theme> {
    fn from(theme: Theme) -> Self {
        match theme {
            Theme::System => None,
            Theme::Light => Some(tauri::Theme::Light),
            Theme::Dark => Some(tauri::Theme::Dark),
        }
    }
}

impl Preferences {
    pub fn load(app: &AppHandle) -> Self {
        Self::from_fields(app.store(FILE).map(|store| store.entries()).unwrap_or_default())
    }

    /// A field that cannot be read keeps its default, and costs no other field.
    fn from_fields(fields: impl IntoIterator<Item = (String, Value)>) -> Self {
        fields.into_iter().fold(Self::default(), |so_far, (name, value)| {
            let mut tried = json!(so_far);
            tried[name] = value;
            serde_json::from_value(tried).unwrap_or(so_far)
        })
    }

    pub fn save(&self, app: &AppHandle) -> Result<()> {
        let saved = app.store(FILE).and_then(|store| {
            for (name, value) in json!(self).as_object().into_iter().flatten() {
                store.set(name, value.clone());
            }
            store.save()
        });
        saved.map_err(|error| Trouble::new(Remedy::FixFiles, format!("Could not save {FILE}: {error}.")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bad_field_costs_no_other() {
        let stored =
            [("model", json!(7)), ("theme", json!("dark")), ("gone", json!([])), ("campaign", json!("peru-1"))];
        let read = Preferences::from_fields(stored.map(|(name, value)| (name.to_owned(), value)));
        assert_eq!(read, Preferences { campaign: Some("peru-1".into()), theme: Theme::Dark, ..Default::default() });
    }
}
