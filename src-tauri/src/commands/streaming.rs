//! For an audience: the overlay, the viewers' suggestions and the chronicle.

use broadcast::{OnAir, Rule, Ruling};
use runner::Result;
use serde::Serialize;
use tauri::{AppHandle, Manager};
use tauri_specta::Event;

use super::{Office, save_as};
use crate::preferences::Preferences;

#[derive(Debug, Clone, Serialize, specta::Type, Event)]
pub struct OnAirChanged(OnAir);

pub fn start(app: &AppHandle) {
    let app = app.clone();
    tauri::async_runtime::spawn(async move {
        let office: Office = app.state();
        let mut on_air = office.broadcast.on_air();
        if let Err(trouble) = set_overlay(office, Preferences::load(&app).overlay_port).await {
            tracing::warn!(%trouble, "the overlay did not come back");
        }
        while on_air.changed().await.is_ok() {
            OnAirChanged(on_air.borrow_and_update().clone()).emit(&app).ok();
        }
    });
}

#[tauri::command]
#[specta::specta]
pub fn on_air(office: Office<'_>) -> OnAir {
    office.broadcast.on_air().borrow().clone()
}

#[tauri::command]
#[specta::specta]
pub async fn set_overlay(office: Office<'_>, port: Option<u16>) -> Result<()> {
    match port {
        Some(port) => drop(office.broadcast.show_overlay(port).await?),
        None => office.broadcast.hide_overlay().await,
    }
    Ok(())
}

#[tauri::command]
#[specta::specta]
pub async fn set_chat(office: Office<'_>, channel: Option<String>) -> Result<()> {
    match channel {
        Some(channel) => office.broadcast.join_chat(&channel).await?,
        None => office.broadcast.leave_chat().await,
    }
    Ok(())
}

#[tauri::command]
#[specta::specta]
pub async fn set_rule(office: Office<'_>, rule: Rule) -> Result<()> {
    office.broadcast.set_rule(rule);
    Ok(())
}

#[tauri::command]
#[specta::specta]
pub async fn decide(office: Office<'_>, suggestion: u32, ruling: Ruling) -> Result<()> {
    office.broadcast.decide(suggestion, ruling)
}

#[tauri::command]
#[specta::specta]
pub async fn export_chronicle(app: AppHandle, office: Office<'_>, id: String) -> Result<Option<String>> {
    let desk = office.desk(&id)?;
    save_as(&app, "Export the chronicle", &format!("{id}.html"), move |to| broadcast::chronicle(&desk, to)).await
}
