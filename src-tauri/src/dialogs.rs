//! The system's own dialogs. Every path comes from one of these, never from the page.

use std::path::{Path, PathBuf};

use tauri::{AppHandle, Manager, Wry};
use tauri_plugin_dialog::{
    DialogExt, FileDialogBuilder, FilePath, MessageDialogBuilder, MessageDialogButtons, MessageDialogKind,
};
use tokio::sync::oneshot;

type Reply<T> = Box<dyn FnOnce(T) + Send>;

async fn answer<T: Send + Default + 'static>(ask: impl FnOnce(Reply<T>)) -> T {
    let (reply, answer) = oneshot::channel();
    ask(Box::new(|given| drop(reply.send(given))));
    answer.await.unwrap_or_default()
}

async fn path(ask: impl FnOnce(Reply<Option<FilePath>>)) -> Option<PathBuf> {
    answer(ask).await?.into_path().ok()
}

fn chooser(app: &AppHandle, title: &str) -> FileDialogBuilder<Wry> {
    let chooser = app.dialog().file().set_title(title);
    app.webview_windows().values().fold(chooser, FileDialogBuilder::set_parent)
}

fn message(app: &AppHandle, title: &str, text: &str) -> MessageDialogBuilder<Wry> {
    let dialog = app.dialog().message(text).title(title).kind(MessageDialogKind::Warning);
    app.webview_windows().values().fold(dialog, MessageDialogBuilder::parent)
}

pub fn tell(app: &AppHandle, title: &str, text: &str) {
    message(app, title, text).show(drop);
}

pub async fn confirm(app: &AppHandle, title: &str, question: &str, yes: &str) -> bool {
    let buttons = MessageDialogButtons::OkCancelCustom(yes.into(), "Cancel".into());
    answer(|reply| message(app, title, question).buttons(buttons).show(reply)).await
}

/// A name typed without an extension gets that of the suggested `name`.
pub async fn file_to_save(app: &AppHandle, title: &str, name: &str) -> Option<PathBuf> {
    let chosen = path(|reply| chooser(app, title).set_file_name(name).save_file(reply)).await?;
    let Some(extension) = Path::new(name).extension().filter(|_| chosen.extension().is_none()) else {
        return Some(chosen);
    };
    // The system's dialog only asked about replacing the name as it was typed.
    let file = chosen.with_extension(extension);
    let question = format!("{} already exists.", file.display());
    (!file.exists() || confirm(app, "Replace this file?", &question, "Replace").await).then_some(file)
}

pub async fn file_to_open(app: &AppHandle, title: &str, extension: &str) -> Option<PathBuf> {
    path(|reply| chooser(app, title).add_filter(extension, &[extension]).pick_file(reply)).await
}

pub async fn folder_to_open(app: &AppHandle, title: &str) -> Option<PathBuf> {
    path(|reply| chooser(app, title).pick_folder(reply)).await
}
