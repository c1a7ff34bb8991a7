//! A game before there is a campaign: its menus, its terms, signing in, and the controls that were taught.

use runner::{
    GameInfo, Nation, Result, Scenario, WeekCost,
    war_room::{GameChoice, GameKind, Settings},
};
use strum::VariantArray;
use tauri::AppHandle;

use super::{Office, save_as, with_path};
use crate::dialogs;

#[tauri::command]
#[specta::specta]
pub async fn games(office: Office<'_>) -> Result<Vec<GameInfo>> {
    GameKind::VARIANTS.iter().map(|kind| office.home.game_info(*kind)).collect()
}

#[tauri::command]
#[specta::specta]
pub async fn scenarios(office: Office<'_>, game: GameChoice, refresh: bool) -> Result<Vec<Scenario>> {
    office.home_for(&game).await.scenarios(&game, refresh).await
}

#[tauri::command]
#[specta::specta]
pub async fn nations(office: Office<'_>, game: GameChoice, scenario: String, refresh: bool) -> Result<Vec<Nation>> {
    office.home_for(&game).await.nations(&game, &scenario, refresh).await
}

#[tauri::command]
#[specta::specta]
pub async fn week_cost(office: Office<'_>, game: GameChoice, settings: Settings) -> Result<WeekCost> {
    office.home.week_cost(&game, &settings)
}

#[tauri::command]
#[specta::specta]
pub async fn consent(office: Office<'_>, game: GameKind) -> Result<()> {
    office.home.consent(game)
}

#[tauri::command]
#[specta::specta]
pub async fn sign_in(office: Office<'_>, game: GameChoice) -> Result<()> {
    office.home_for(&game).await.sign_in(&game).await
}

#[tauri::command]
#[specta::specta]
pub async fn pick_open_game(office: Office<'_>, game: GameChoice) -> Result<String> {
    office.home_for(&game).await.pick_open_game(&game).await
}

#[tauri::command]
#[specta::specta]
pub async fn export_taught(app: AppHandle, office: Office<'_>, game: GameKind) -> Result<Option<String>> {
    let home = office.home.clone();
    save_as(&app, "Export taught controls", &format!("{game}-controls.json"), move |to| home.export_taught(game, to))
        .await
}

#[tauri::command]
#[specta::specta]
pub async fn import_taught(app: AppHandle, office: Office<'_>, game: GameKind) -> Result<()> {
    let (home, file) = (office.home.clone(), dialogs::file_to_open(&app, "Import taught controls", "json").await);
    with_path(file, move |from| home.import_taught(game, from)).await.map(drop)
}

#[tauri::command]
#[specta::specta]
pub async fn reset_taught(app: AppHandle, office: Office<'_>, game: GameKind) -> Result<()> {
    let question = "Regent will forget every control that you taught it for this game, and use its own again.";
    if dialogs::confirm(&app, "Reset taught controls?", question, "Reset").await {
        office.home.reset_taught(game)?;
    }
    Ok(())
}
