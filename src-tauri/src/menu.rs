//! The native menu and its shortcuts.

use runner::Halt;
use serde::Serialize;
use tauri::{
    AppHandle, Manager, Wry,
    menu::{AboutMetadata, Menu, MenuEvent, MenuItem, Submenu, SubmenuBuilder},
};
use tauri_specta::Event;

use crate::{office::Office, quitting, window};

/// What a menu item asks for. The page hears those that the shell does not do itself.
#[derive(Debug, Clone, Copy, Serialize, specta::Type, Event, strum::Display, strum::EnumString)]
#[serde(rename_all = "snake_case")]
pub enum MenuChoice {
    NewCampaign,
    Campaigns,
    Advance,
    Plan,
    Autopilot,
    Pause,
    Stop,
    WarRoom,
    Diplomacy,
    Charts,
    Constitution,
    Inspector,
    Settings,
    Raise,
    Quit,
}

pub fn item(app: &AppHandle, choice: MenuChoice, text: &str, keys: Option<&str>) -> tauri::Result<MenuItem<Wry>> {
    MenuItem::with_id(app, choice.to_string(), text, true, keys.map(|keys| format!("CmdOrCtrl+{keys}")))
}

fn submenu(app: &AppHandle, title: &str, items: &[(MenuChoice, &str, &str)]) -> tauri::Result<Submenu<Wry>> {
    let submenu = Submenu::new(app, title, true)?;
    for &(choice, text, keys) in items {
        submenu.append(&item(app, choice, text, Some(keys))?)?;
    }
    Ok(submenu)
}

pub fn bar(app: &AppHandle) -> tauri::Result<Menu<Wry>> {
    use MenuChoice::*;
    let file = [(NewCampaign, "New campaign", "N"), (Campaigns, "Campaigns", "O"), (Quit, "Quit", "Q")];
    let play = [
        (Advance, "Advance one turn", "Enter"),
        (Plan, "Plan", "P"),
        (Autopilot, "Autopilot…", "Shift+Enter"),
        (Pause, "Pause after this turn", "Shift+P"),
        (Stop, "Stop now", "."),
    ];
    let view = [
        (WarRoom, "War room", "1"),
        (Diplomacy, "Diplomacy", "2"),
        (Charts, "Charts", "3"),
        (Constitution, "Constitution", "4"),
        (Inspector, "Inspector", "5"),
        (Settings, "Settings", ","),
    ];
    let about = AboutMetadata {
        name: Some("Regent".into()),
        version: Some(env!("CARGO_PKG_VERSION").into()),
        comments: Some("Rules a nation for you. Not affiliated with the makers of Pax Historia.".into()),
        icon: app.default_window_icon().cloned(),
        ..AboutMetadata::default()
    };
    let bar = Menu::with_items(
        app,
        &[
            &submenu(app, "&Campaign", &file)?,
            &submenu(app, "&Play", &play)?,
            &submenu(app, "&View", &view)?,
            &SubmenuBuilder::new(app, "&Help").about(Some(about)).build()?,
        ],
    )?;
    // Only macOS needs menu items for the clipboard's shortcuts to work.
    if cfg!(target_os = "macos") {
        bar.insert(&SubmenuBuilder::new(app, "Edit").undo().redo().cut().copy().paste().select_all().build()?, 1)?;
    }
    Ok(bar)
}

pub fn chosen(app: &AppHandle, event: MenuEvent) {
    match event.id().as_ref().parse() {
        Ok(MenuChoice::Pause) => app.state::<Office>().halt(Halt::AfterTurn),
        Ok(MenuChoice::Stop) => app.state::<Office>().halt(Halt::Now),
        Ok(MenuChoice::Raise) => window::raise(app),
        Ok(MenuChoice::Quit) => quitting::ask(app),
        Ok(choice) => drop(choice.emit(app)),
        Err(_) => {}
    }
}
