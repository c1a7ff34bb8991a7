//! Changing a campaign's files.

use runner::{
    Result,
    war_room::{Campaign, Digest, Document, GameChoice, Settings},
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
