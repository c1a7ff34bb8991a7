//! Changing a campaign's files.

use runner::{
    Result,
    war_room::{Campaign, Digest, Directive, Document, GameChoice, Settings, ledger::Objective},
    world::Test,
};

use super::{Office, at_desk};

#[tauri::command]
#[specta::specta]
pub async fn save_document(
    office: Office<'_>,
    id: String,
    document: Document,
    text: String,
    based_on: Digest,
) -> Result<Digest> {
    at_desk(office, id, move |desk| desk.save_document(document, &text, based_on)).await
}

#[tauri::command]
#[specta::specta]
pub async fn rename(office: Office<'_>, id: String, name: String) -> Result<Campaign> {
    at_desk(office, id, move |desk| desk.rename(&name)).await
}

#[tauri::command]
#[specta::specta]
pub async fn save_settings(office: Office<'_>, id: String, settings: Settings) -> Result<Campaign> {
    at_desk(office, id, |desk| desk.save_settings(settings)).await
}

#[tauri::command]
#[specta::specta]
pub async fn choose_game(office: Office<'_>, id: String, game: GameChoice, url: Option<String>) -> Result<Campaign> {
    office.desk(&id)?.choose_game(game, url.as_deref()).await
}

#[tauri::command]
#[specta::specta]
pub async fn direct(office: Office<'_>, id: String, text: String) -> Result<Directive> {
    at_desk(office, id, move |desk| desk.direct(&text)).await
}

#[tauri::command]
#[specta::specta]
pub async fn withdraw(office: Office<'_>, id: String, directive: u32) -> Result<()> {
    at_desk(office, id, move |desk| desk.withdraw(directive)).await
}

#[tauri::command]
#[specta::specta]
pub async fn save_objectives(office: Office<'_>, id: String, objectives: Vec<Objective>) -> Result<()> {
    at_desk(office, id, |desk| desk.save_objectives(objectives)).await
}

#[tauri::command]
#[specta::specta]
pub async fn abandon(office: Office<'_>, id: String, operation: String, reason: String) -> Result<()> {
    at_desk(office, id, move |desk| desk.abandon(&operation, &reason)).await
}

#[tauri::command]
#[specta::specta]
pub async fn add_step(
    office: Office<'_>,
    id: String,
    operation: String,
    action: String,
    test: Option<Test>,
    rounds: u32,
) -> Result<()> {
    at_desk(office, id, move |desk| desk.add_step(&operation, &action, test, rounds)).await
}
