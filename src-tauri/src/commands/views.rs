//! Reading a campaign.

use runner::{
    Desk, DocumentView, FigureLine, Holding, Inspection, LedgerView, Report, Result, Standing, Thought, Version,
    WhatIf,
    war_room::{Document, Settings, journal::Turn},
    world::Chat,
};

use super::{Office, at_desk};

#[tauri::command]
#[specta::specta]
pub async fn standing(office: Office<'_>, id: String) -> Result<Standing> {
    at_desk(office, id, Desk::standing).await
}

#[tauri::command]
#[specta::specta]
pub async fn settings(office: Office<'_>, id: String) -> Result<Settings> {
    at_desk(office, id, |desk| Ok(desk.room().campaign()?.settings)).await
}

#[tauri::command]
#[specta::specta]
pub async fn ledger(office: Office<'_>, id: String, turn: u32) -> Result<LedgerView> {
    at_desk(office, id, move |desk| desk.ledger(Some(turn))).await
}

#[tauri::command]
#[specta::specta]
pub async fn report(office: Office<'_>, id: String, turn: u32) -> Result<Report> {
    at_desk(office, id, move |desk| desk.report(turn)).await
}

#[tauri::command]
#[specta::specta]
pub async fn turns_of_step(
    office: Office<'_>,
    id: String,
    operation: String,
    step: String,
    added: Option<u32>,
) -> Result<Vec<(u32, Turn)>> {
    at_desk(office, id, move |desk| desk.turns_of_step(&operation, &step, added)).await
}

#[tauri::command]
#[specta::specta]
pub async fn holdings(office: Office<'_>, id: String) -> Result<Vec<Holding>> {
    at_desk(office, id, Desk::holdings).await
}

#[tauri::command]
#[specta::specta]
pub async fn figures(office: Office<'_>, id: String) -> Result<Vec<FigureLine>> {
    at_desk(office, id, Desk::figures).await
}

#[tauri::command]
#[specta::specta]
pub async fn figure_names(office: Office<'_>, id: String) -> Result<Vec<String>> {
    at_desk(office, id, Desk::figure_names).await
}

#[tauri::command]
#[specta::specta]
pub async fn picture(office: Office<'_>, id: String, turn: u32) -> Result<Option<String>> {
    at_desk(office, id, move |desk| Ok(desk.picture(turn))).await
}

#[tauri::command]
#[specta::specta]
pub async fn chats(office: Office<'_>, id: String) -> Result<Vec<Chat>> {
    at_desk(office, id, Desk::chats).await
}

#[tauri::command]
#[specta::specta]
pub async fn map_names(office: Office<'_>, id: String) -> Result<(Vec<String>, Vec<String>)> {
    at_desk(office, id, Desk::map_names).await
}

#[tauri::command]
#[specta::specta]
pub async fn document(office: Office<'_>, id: String, document: Document) -> Result<DocumentView> {
    at_desk(office, id, move |desk| desk.document(document)).await
}

#[tauri::command]
#[specta::specta]
pub async fn constitutions(office: Office<'_>, id: String) -> Result<Vec<Version>> {
    at_desk(office, id, Desk::constitutions).await
}

#[tauri::command]
#[specta::specta]
pub async fn inspect(office: Office<'_>, id: String, turn: u32) -> Result<Inspection> {
    at_desk(office, id, move |desk| desk.inspect(turn)).await
}

/// `None` when it was stopped.
#[tauri::command]
#[specta::specta]
pub async fn what_if(office: Office<'_>, id: String, turn: u32, change: WhatIf) -> Result<Option<Thought>> {
    let (stopped, desk) = (office.stop_what_if.notified(), office.desk(&id)?);
    tokio::select! {
        () = stopped => Ok(None),
        answer = desk.what_if(turn, change) => answer.map(Some),
    }
}

#[tauri::command]
#[specta::specta]
pub fn stop_what_if(office: Office<'_>) {
    office.stop_what_if.notify_waiters();
}
