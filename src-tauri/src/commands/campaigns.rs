//! Campaigns as a whole.

use runner::{Founding, Remedy, Result, RosterEntry, Trouble};
use tauri::AppHandle;

use super::{Office, aside, save_as, with_path};
use crate::{dialogs, quitting::may_interrupt};

#[tauri::command]
#[specta::specta]
pub async fn campaigns(office: Office<'_>) -> Result<Vec<RosterEntry>> {
    let (home, ours) = (office.home.clone(), office.open_id());
    aside(move || home.roster(ours.as_deref())).await
}

/// Returns its id.
#[tauri::command]
#[specta::specta]
pub async fn create_campaign(office: Office<'_>, founding: Founding) -> Result<String> {
    let id = office.home.unused_id(founding.name.as_deref().unwrap_or_default())?;
    let dir = office.home.campaign_dir(&id)?;
    let home = office.home.clone();
    aside(move || home.trust_campaign(&founding.create(&dir)?.campaign()?)).await?;
    Ok(id)
}

/// `false` when the person chose to let another campaign play on.
#[tauri::command]
#[specta::specta]
pub async fn open_campaign(app: AppHandle, office: Office<'_>, id: String) -> Result<bool> {
    let agreed = office.is_open(&id) || may_interrupt(&app, "Leave").await;
    if agreed {
        office.open(&app, &id).await?;
    }
    Ok(agreed)
}

#[tauri::command]
#[specta::specta]
pub async fn export_campaign(app: AppHandle, office: Office<'_>, id: String) -> Result<Option<String>> {
    let home = office.home.clone();
    save_as(&app, "Export campaign", &format!("{id}.zip"), move |to| home.export_campaign(&id, to)).await
}

#[tauri::command]
#[specta::specta]
pub async fn import_campaign(app: AppHandle, office: Office<'_>) -> Result<Option<String>> {
    let (home, file) = (office.home.clone(), dialogs::file_to_open(&app, "Import a campaign", "zip").await);
    with_path(file, move |from| home.import_campaign(from)).await
}

#[tauri::command]
#[specta::specta]
pub async fn import_war_room(app: AppHandle, office: Office<'_>, founding: Founding) -> Result<Option<String>> {
    let (home, folder) = (office.home.clone(), dialogs::folder_to_open(&app, "Import a Pax-Automata war room").await);
    with_path(folder, move |from| {
        let id = home.unused_id("imported")?;
        let imported = founding.import(from, &home.campaign_dir(&id)?)?;
        home.trust_campaign(&imported.room.campaign()?)?;
        let gaps: Vec<String> = imported.gaps.iter().map(ToString::to_string).collect();
        if !gaps.is_empty() {
            dialogs::tell(&app, "Not everything was found", &gaps.join("\n\n"));
        }
        Ok(id)
    })
    .await
}

#[tauri::command]
#[specta::specta]
pub async fn reveal_campaign(office: Office<'_>, id: String) -> Result<()> {
    let dir = office.home.campaign_dir(&id)?;
    aside(move || {
        tauri_plugin_opener::open_path(&dir, None::<&str>).map_err(|error| {
            let message = format!("No file manager would open {}: {error}.", dir.display());
            Trouble::new(Remedy::FixInput, message)
        })
    })
    .await
}

/// `false` when the person chose to keep it.
#[tauri::command]
#[specta::specta]
pub async fn trash_campaign(app: AppHandle, office: Office<'_>, id: String, name: String) -> Result<bool> {
    let question = format!("“{name}” goes to the trash with its constitution, ledger and journal.");
    if !dialogs::confirm(&app, "Delete this campaign?", &question, "Move to trash").await {
        return Ok(false);
    }
    if office.is_open(&id) {
        office.close().await;
    }
    let home = office.home.clone();
    aside(move || home.trash_campaign(&id)).await.map(|()| true)
}
