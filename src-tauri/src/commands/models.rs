//! Providers, their models, prices and keys. A key goes in and never comes back out.
//!
//! `main` is the campaign's first model as the form shows it.

use runner::{KeyPlace, Listed, OwnPrice, Rate, Result, Untrusted, war_room::ModelChoice};

use super::Office;

#[tauri::command]
#[specta::specta]
pub async fn key_place(office: Office<'_>, model: ModelChoice, main: ModelChoice) -> Result<Option<KeyPlace>> {
    Ok(office.home.key_place(&model, &office.home.saved_main(main)).await)
}

#[tauri::command]
#[specta::specta]
pub async fn save_key(office: Office<'_>, model: ModelChoice, key: String) -> Result<()> {
    office.home.save_key(&model, key).await
}

#[tauri::command]
#[specta::specta]
pub async fn list_models(office: Office<'_>, model: ModelChoice, main: ModelChoice) -> Result<Vec<Listed>> {
    office.home.trust_form(&model)?;
    office.home.list_models(&model, &office.home.saved_main(main)).await
}

#[tauri::command]
#[specta::specta]
pub async fn test_model(office: Office<'_>, model: ModelChoice, main: ModelChoice) -> Result<String> {
    office.home.trust_form(&model)?;
    office.home.test_model(&model, &office.home.saved_main(main)).await
}

#[tauri::command]
#[specta::specta]
pub async fn model_price(office: Office<'_>, model: ModelChoice, main: ModelChoice) -> Result<Rate> {
    office.home.model_price(&model, &office.home.saved_main(main)).await
}

#[tauri::command]
#[specta::specta]
pub async fn set_model_price(office: Office<'_>, model: ModelChoice, price: Option<OwnPrice>) -> Result<()> {
    office.home.set_model_price(&model, price)
}

#[tauri::command]
#[specta::specta]
pub async fn untrusted_models(office: Office<'_>, id: String) -> Result<Vec<Untrusted>> {
    let settings = office.desk(&id)?.room().campaign()?.settings;
    Ok(office.home.untrusted(&settings).await)
}

#[tauri::command]
#[specta::specta]
pub async fn trust_model(office: Office<'_>, model: ModelChoice) -> Result<()> {
    office.home.trust(&model)
}
