//! Leaving without losing a paid jump or the last words typed.

use std::time::Duration;

use serde::Serialize;
use tauri::{AppHandle, Manager, async_runtime::spawn};
use tauri_specta::Event;
use tokio::sync::{Mutex, Notify};

use crate::{dialogs, office::Office};

/// A page that has hung must not keep the app open.
const TIME_TO_SAVE: Duration = Duration::from_secs(2);

/// The page answers with `ready_to_quit` once it has saved what is being edited.
#[derive(Debug, Clone, Serialize, specta::Type, Event)]
pub struct Quitting;

#[derive(Default)]
pub struct Departure {
    asking: Mutex<()>,
    page_ready: Notify,
}

#[tauri::command]
#[specta::specta]
pub fn ready_to_quit(departure: tauri::State<Departure>) {
    departure.page_ready.notify_one();
}

/// Whether the person is content to stop whatever is being played.
pub async fn may_interrupt(app: &AppHandle, verb: &str) -> bool {
    let question = "Regent is in the middle of a turn. A jump that has started will finish first, \
                    and anything else carries on from where it stopped when you next play.";
    !app.state::<Office>().is_mid_turn() || dialogs::confirm(app, &format!("{verb} mid-turn?"), question, verb).await
}

pub fn ask(app: &AppHandle) {
    let app = app.clone();
    spawn(async move {
        let departure = app.state::<Departure>();
        let Ok(_once) = departure.asking.try_lock() else { return };
        if may_interrupt(&app, "Quit").await {
            leave(&app).await;
        }
    });
}

pub fn on_signal(app: &AppHandle) {
    let app = app.clone();
    spawn(async move {
        #[cfg(unix)]
        let signalled = async {
            let mut terminate = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::terminate())?;
            tokio::select! { _ = terminate.recv() => Ok(()), interrupted = tokio::signal::ctrl_c() => interrupted }
        };
        #[cfg(not(unix))]
        let signalled = tokio::signal::ctrl_c();
        if signalled.await.is_ok() {
            leave(&app).await;
        }
    });
}

async fn leave(app: &AppHandle) {
    Quitting.emit(app).ok();
    let (departure, office) = (app.state::<Departure>(), app.state::<Office>());
    let _ = tokio::join!(tokio::time::timeout(TIME_TO_SAVE, departure.page_ready.notified()), office.close());
    app.exit(0);
}
