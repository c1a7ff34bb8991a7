//! Leaving without losing a paid jump or the last words typed.

use std::time::Duration;

use serde::Serialize;
use tauri::{AppHandle, Manager, async_runtime::spawn};
use tauri_specta::Event;
use tokio::sync::{Mutex, watch};

use crate::{dialogs, office::Office};

/// A page that has hung must not keep the app open.
const TIME_TO_SAVE: Duration = Duration::from_secs(2);

/// The page answers with `ready_to_quit` once it has tried to save what is being edited.
#[derive(Debug, Clone, Serialize, specta::Type, Event)]
pub struct Quitting;

#[derive(Default)]
pub struct Departure {
    asking: Mutex<()>,
    page_saved: watch::Sender<bool>,
}

#[tauri::command]
#[specta::specta]
pub fn ready_to_quit(departure: tauri::State<Departure>, saved: bool) {
    departure.page_saved.send_replace(saved);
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
        let unsaved = "Your last edit could not be saved. The Constitution or Settings tab says why, and still has it.";
        if may_interrupt(&app, "Quit").await
            && (stop_and_save(&app).await || dialogs::confirm(&app, "Quit without saving?", unsaved, "Quit").await)
        {
            leave(&app).await;
        }
    });
}

pub fn on_signal(app: &AppHandle) {
    let app = app.clone();
    spawn(async move {
        runner::Signals::listen().next().await;
        stop_and_save(&app).await;
        leave(&app).await;
    });
}

/// `false` when the page says that it could not save what is being edited.
async fn stop_and_save(app: &AppHandle) -> bool {
    app.state::<Office>().halt(runner::Halt::Now);
    let mut saved = app.state::<Departure>().page_saved.subscribe();
    Quitting.emit(app).ok();
    tokio::time::timeout(TIME_TO_SAVE, saved.changed()).await.is_err() || *saved.borrow()
}

async fn leave(app: &AppHandle) {
    app.state::<Office>().close().await;
    app.exit(0);
}
