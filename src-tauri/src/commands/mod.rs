//! What the page may ask for. Each command hands its arguments to the runner.

pub mod campaigns;
pub mod desktop;
pub mod edits;
pub mod games;
pub mod models;
pub mod play;
pub mod rulings;
pub mod streaming;
pub mod views;

use std::path::PathBuf;

use runner::{Desk, Remedy, Result, Trouble};

type Office<'a> = tauri::State<'a, crate::office::Office>;

/// Runs work on files away from the threads that draw the window and play the game.
async fn aside<T: Send + 'static>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    let failed = |error| Trouble::new(Remedy::Retry, format!("Regent hit a fault of its own: {error}."));
    tauri::async_runtime::spawn_blocking(work).await.map_err(failed)?
}

async fn at_desk<T: Send + 'static>(
    office: Office<'_>,
    id: String,
    work: impl FnOnce(&Desk) -> Result<T> + Send + 'static,
) -> Result<T> {
    let desk = office.desk(&id)?;
    aside(move || work(&desk)).await
}

/// Does `work` with the path that a dialog gave. `None` when the dialog was cancelled.
async fn with_path<T: Send + 'static>(
    path: Option<PathBuf>,
    work: impl FnOnce(&std::path::Path) -> Result<T> + Send + 'static,
) -> Result<Option<T>> {
    aside(move || path.as_deref().map(work).transpose()).await
}

/// Asks where to save, and returns the path written.
async fn save_as(
    app: &tauri::AppHandle,
    title: &str,
    name: &str,
    write: impl FnOnce(&std::path::Path) -> Result<()> + Send + 'static,
) -> Result<Option<String>> {
    let path = crate::dialogs::file_to_save(app, title, name).await;
    with_path(path, |path| write(path).map(|()| path.display().to_string())).await
}
