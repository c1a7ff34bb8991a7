//! The ruler's words and rulings: how they are read, and what the ruler corrects.

use runner::{
    FirstReading, FirstWords, Item, ReadBy, ReadingView, Result, SentenceForm,
    war_room::{
        Directive, PlanEdits,
        ledger::{Ruling, Subject},
    },
    world::condition::{Draft, Form, Kind},
};

use super::{Office, at_desk};

/// The strict forms of sentence, and the kinds of condition.
#[tauri::command]
#[specta::specta]
pub fn forms() -> (Vec<SentenceForm>, Vec<Form>) {
    (runner::FORMS.into(), Kind::forms().collect())
}

#[tauri::command]
#[specta::specta]
pub async fn read_first(office: Office<'_>, first: FirstWords, by: ReadBy) -> Result<(FirstReading, ReadingView)> {
    office.home.read_first(first, by).await
}

#[tauri::command]
#[specta::specta]
pub async fn preview_reading(office: Office<'_>, id: String, text: String) -> Result<ReadingView> {
    at_desk(office, id, move |desk| desk.preview_reading(&text)).await
}

#[tauri::command]
#[specta::specta]
pub async fn read_words(office: Office<'_>, id: String) -> Result<()> {
    office.desk(&id)?.read_words().await
}

#[tauri::command]
#[specta::specta]
pub async fn correct(
    office: Office<'_>,
    id: String,
    directive: Option<u32>,
    sentence: String,
    items: Vec<Item>,
) -> Result<()> {
    at_desk(office, id, move |desk| desk.correct(directive, &sentence, &items)).await
}

#[tauri::command]
#[specta::specta]
pub async fn rule(office: Office<'_>, id: String, subject: Subject, ruling: Ruling) -> Result<()> {
    at_desk(office, id, move |desk| desk.rule(&subject, ruling)).await
}

#[tauri::command]
#[specta::specta]
pub async fn save_plan_edits(office: Office<'_>, id: String, edits: Option<PlanEdits>) -> Result<()> {
    at_desk(office, id, |desk| desk.save_plan_edits(edits)).await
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
    test: Draft,
    rounds: u32,
) -> Result<()> {
    at_desk(office, id, move |desk| desk.add_step(&operation, &action, &test, rounds)).await
}
