//! The one window.

use tauri::{AppHandle, Manager, WebviewUrl, WebviewWindowBuilder};

use crate::preferences::Preferences;

const LABEL: &str = "main";

pub fn open(app: &AppHandle) -> tauri::Result<()> {
    WebviewWindowBuilder::new(app, LABEL, WebviewUrl::default())
        .title("Regent")
        .inner_size(1280.0, 800.0)
        .min_inner_size(1024.0, 640.0)
        .theme(Preferences::load(app).theme.into())
        .on_navigation(|url| url.scheme() == "tauri" || url.host_str() == Some("tauri.localhost"))
        .build()?;
    Ok(())
}

pub fn raise(app: &AppHandle) {
    if let Some(window) = app.get_webview_window(LABEL) {
        window.unminimize().and(window.show()).and(window.set_focus()).ok();
    }
}
