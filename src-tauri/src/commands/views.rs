//! Reading a campaign.

use runner::{
    Desk, DocumentView, Inspection, Overview, Result, Version, WhatIf,
    war_room::{
        Document, Ledger, Proposal,
        journal::{Spend, Turn},
        ledger::Step,
    },
    world::{Chat, Event, Test},
};
use serde::Serialize;

use super::{Office, at_desk};

#[derive(Serialize, specta::Type)]
pub struct LedgerView {
    ledger: Ledger,
    /// For each operation, for each of its steps.
    notes: Vec<Vec<StepNote>>,
}

#[derive(Serialize, specta::Type)]
pub struct StepNote {
    overdue: bool,
    /// Its test, in words.
    measure: Option<String>,
}

#[tauri::command]
#[specta::specta]
pub async fn overview(office: Office<'_>, id: String) -> Result<Overview> {
    at_desk(office, id, Desk::overview).await
}

#[tauri::command]
#[specta::specta]
pub async fn turns(office: Office<'_>, id: String, from: u32) -> Result<Vec<Turn>> {
    at_desk(office, id, move |desk| desk.turns(from)).await
}

#[tauri::command]
#[specta::specta]
pub async fn ledger(office: Office<'_>, id: String, turn: Option<u32>, round: u32) -> Result<LedgerView> {
    let ledger = at_desk(office, id, move |desk| desk.ledger(turn)).await?;
    let note =
        |step: &Step| StepNote { overdue: step.is_overdue(round), measure: step.test.as_ref().map(Test::describe) };
    let notes = ledger.operations.iter().map(|operation| operation.steps.iter().map(note).collect()).collect();
    Ok(LedgerView { ledger, notes })
}

#[tauri::command]
#[specta::specta]
pub async fn turn_events(office: Office<'_>, id: String, turn: u32) -> Result<Vec<Event>> {
    at_desk(office, id, move |desk| desk.events(turn)).await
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

#[tauri::command]
#[specta::specta]
pub async fn what_if(office: Office<'_>, id: String, turn: u32, change: WhatIf) -> Result<(Proposal, Spend)> {
    office.desk(&id)?.what_if(turn, change).await
}
