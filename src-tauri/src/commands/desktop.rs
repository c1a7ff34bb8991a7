//! The app itself: what it offers, what it remembers, and the few links that it opens.

use runner::{
    About, Result, Trouble,
    war_room::{
        GameKind, Limits, Provider, Settings,
        starters::{self, Starter},
    },
};
use serde::{Deserialize, Serialize};
use strum::VariantArray;
use tauri::AppHandle;

use super::Office;
use crate::preferences::Preferences;

#[derive(Serialize, specta::Type)]
pub struct Catalogue {
    starters: Vec<Starter>,
    handbook: &'static str,
    providers: Vec<About>,
    defaults: Settings,
    usual_limits: Limits,
    overlay_port: u16,
    vote_seconds: u32,
}

/// The page names a link and never gives an address, so no text from a game can open one.
#[derive(Deserialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum Link {
    Terms(GameKind),
    Chrome,
}

#[tauri::command]
#[specta::specta]
pub fn catalogue() -> Catalogue {
    Catalogue {
        starters: starters::CONSTITUTIONS.into(),
        handbook: starters::HANDBOOK,
        providers: Provider::VARIANTS.iter().copied().map(runner::about).collect(),
        defaults: Settings::default(),
        usual_limits: runner::USUAL_LIMITS,
        overlay_port: broadcast::DEFAULT_PORT,
        vote_seconds: broadcast::VOTE_SECONDS,
    }
}

#[tauri::command]
#[specta::specta]
pub fn preferences(app: AppHandle) -> Preferences {
    Preferences::load(&app)
}

#[tauri::command]
#[specta::specta]
pub fn save_preferences(app: AppHandle, preferences: Preferences) -> Result<()> {
    if preferences.theme != Preferences::load(&app).theme {
        app.set_theme(preferences.theme.into());
    }
    preferences.save(&app)
}

#[tauri::command]
#[specta::specta]
pub async fn open_link(office: Office<'_>, link: Link) -> Result<()> {
    let url = match link {
        Link::Terms(game) => office.home.pending_terms(game).map(|terms| terms.url),
        Link::Chrome => Some("https://www.google.com/chrome/".into()),
    };
    let Some(url) = url else { return Ok(()) };
    tauri_plugin_opener::open_url(&url, None::<&str>)
        .map_err(|_| Trouble::input(format!("No browser would open {url}")))
}
