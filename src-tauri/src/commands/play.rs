//! Playing the open campaign, and watching it.

use runner::{Ending, Finding, Halt, Job, Remedy, Result, Status};
use tauri::{AppHandle, ipc::Channel};
use tauri_plugin_notification::NotificationExt;

use super::{Office, save_as};

/// Whoever starts the autopilot may well walk away.
fn announce(app: &AppHandle, ended: &Result<Ending>) {
    let (title, body) = match ended {
        Err(trouble) if trouble.remedy == Remedy::Attention => ("Regent is calling you", trouble.message.as_str()),
        Err(trouble) => ("Regent has paused", trouble.message.as_str()),
        Ok(Ending::ObjectivesMet) => ("Every objective is met", "The autopilot has stopped."),
        Ok(Ending::Done) => ("The autopilot has finished", "It played as far as you asked."),
        Ok(Ending::Planned | Ending::Sent | Ending::Stopped) => return,
    };
    // Linux notifications read markup, and a trouble can quote the game or a model.
    app.notification().builder().title(title).body(body.replace('<', "‹")).show().ok();
}

#[tauri::command]
#[specta::specta]
pub async fn run(app: AppHandle, office: Office<'_>, id: String, job: Job, again: bool) -> Result<Ending> {
    let Some(desk) = office.ready(&id).await? else { return Ok(Ending::Stopped) };
    let unattended = matches!(job, Job::Autopilot { .. });
    let ended = if again { desk.run_again(job).await } else { desk.run(job).await };
    if unattended {
        announce(&app, &ended);
    }
    ended
}

#[tauri::command]
#[specta::specta]
pub fn halt(office: Office<'_>, halt: Halt) {
    office.halt(halt);
}

#[tauri::command]
#[specta::specta]
pub async fn status(office: Office<'_>, id: String) -> Result<Status> {
    Ok(office.desk(&id)?.status().borrow().clone())
}

#[tauri::command]
#[specta::specta]
pub async fn watch_game(office: Office<'_>, id: String, screen: Channel<String>, width: u32) -> Result<()> {
    office.film(&id, Some((screen, width)));
    Ok(())
}

#[tauri::command]
#[specta::specta]
pub fn unwatch_game(office: Office<'_>, id: String) {
    office.film(&id, None);
}

#[tauri::command]
#[specta::specta]
pub async fn doctor(office: Office<'_>, id: String, spend: bool) -> Result<Vec<Finding>> {
    let Some(desk) = office.ready(&id).await? else { return Ok(Vec::new()) };
    desk.doctor(spend).await
}

#[tauri::command]
#[specta::specta]
pub async fn bug_report(app: AppHandle, office: Office<'_>, id: String) -> Result<Option<String>> {
    let desk = office.desk(&id)?;
    save_as(&app, "Save a bug report", "regent-bug-report.zip", move |to| desk.bug_report(to)).await
}
