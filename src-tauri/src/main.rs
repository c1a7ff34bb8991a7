//! The desktop shell: a window on the runner, with no game logic of its own.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod bridge;
mod commands;
mod dialogs;
mod menu;
mod office;
mod preferences;
mod quitting;
mod tray;
mod window;

use runner::{Home, war_room::Digest};
use tauri::{Manager, utils::config::AppDirectoriesOverride};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // The page needs no GPU, and loading a graphics driver into WebKit can cost over 100 MB.
    const NO_GPU: &str = "WEBKIT_DISABLE_DMABUF_RENDERER";
    if cfg!(target_os = "linux") && std::env::var_os(NO_GPU).is_none() {
        // SAFETY: no other thread exists yet.
        unsafe { std::env::set_var(NO_GPU, "1") };
    }

    let home = Home::locate()?;
    home.start_logging();

    let mut context = tauri::generate_context!();
    let config = context.config_mut();
    config.app.app_directories_override = Some(AppDirectoriesOverride::Root(home.root().join("window")));
    // The identifier is what a second instance is recognised by, and each home may have an instance of its own.
    if std::env::var_os("REGENT_HOME").is_some() {
        config.identifier += &format!(".home{}", Digest::of(home.root().as_os_str().as_encoded_bytes()));
    }

    let bridge = bridge::builder();
    tauri::Builder::default()
        .plugin(tauri_plugin_single_instance::init(|app, _, _| window::raise(app)))
        .plugin(tauri_plugin_dialog::init())
        .plugin(tauri_plugin_notification::init())
        .plugin(tauri_plugin_store::Builder::new().build())
        .plugin(tauri_plugin_window_state::Builder::new().build())
        .manage(office::Office::new(home))
        .manage(quitting::Departure::default())
        .invoke_handler(bridge.invoke_handler())
        .menu(menu::bar)
        .on_menu_event(menu::chosen)
        .on_window_event(|window, event| {
            if let tauri::WindowEvent::CloseRequested { api, .. } = event {
                api.prevent_close();
                quitting::ask(window.app_handle());
            }
        })
        .setup(move |app| {
            bridge.mount_events(app);
            window::open(app.handle())?;
            tray::install(app.handle());
            commands::streaming::start(app.handle());
            quitting::on_signal(app.handle());
            Ok(())
        })
        .run(context)?;
    Ok(())
}
