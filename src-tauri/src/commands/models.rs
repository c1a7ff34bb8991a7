//! Providers, their models and their keys. A key goes in and never comes back out.
//!
//! `main` is the campaign's first model, which alone may be sent `REGENT_API_KEY`.

use runner::{KeyPlace, Listed, Result, war_room::ModelChoice};

use super::Office;

#[tauri::command]
#[specta::specta]
pub async fn key_place(office: Office<'_>, model: ModelChoice, main: ModelChoice) -> Result<Option<KeyPlace>> {
    Ok(office.home.key_place(&model, &main).await)
}

#[tauri::command]
#[specta::specta]
pub async fn save_key(office: Office<'_>, model: ModelChoice, key: String) -> Result<()> {
    office.home.save_key(&model, key).await
}

#[tauri::command]
#[specta::specta]
pub async fn list_models(office: Office<'_>, model: ModelChoice, main: ModelChoice) -> Result<Vec<Listed>> {
    office.home.list_models(&model, &main).await
}

#[tauri::command]
#[specta::specta]
pub async fn test_model(office: Office<'_>, model: ModelChoice, main: ModelChoice) -> Result<String> {
    office.home.test_model(&model, &main).await
}
