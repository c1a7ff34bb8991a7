//! The tray icon, whose dot and first line say whether Regent is playing or needs a person.

use std::sync::Mutex;

use runner::{Activity, Status};
use tauri::{
    AppHandle, Manager, Wry,
    image::Image,
    menu::{Menu, MenuItem},
    tray::{TrayIcon, TrayIconBuilder},
};

use crate::menu::{MenuChoice, item};

#[derive(Debug, Clone, Copy, PartialEq, strum::Display)]
enum Sign {
    #[strum(to_string = "Regent is ready")]
    Ready,
    #[strum(to_string = "Regent is playing")]
    Playing,
    #[strum(to_string = "Regent is on autopilot")]
    Autopilot,
    #[strum(to_string = "Regent has paused and needs you")]
    Paused,
}

struct Tray {
    icon: TrayIcon,
    line: MenuItem<Wry>,
    shown: Mutex<Sign>,
}

impl Sign {
    fn of(status: &Status) -> Self {
        match status.activity {
            Activity::Paused { .. } => Self::Paused,
            _ if status.autopilot => Self::Autopilot,
            Activity::Working { .. } | Activity::Waiting { .. } => Self::Playing,
            Activity::Idle | Activity::Finished { .. } => Self::Ready,
        }
    }

    fn image(self) -> Image<'static> {
        match self {
            Self::Ready => tauri::include_image!("../icons/32x32.png"),
            Self::Playing | Self::Autopilot => tauri::include_image!("../icons/tray-playing.png"),
            Self::Paused => tauri::include_image!("../icons/tray-paused.png"),
        }
    }
}

/// On Linux the tray's library is loaded on first use, with a panic if it is not installed.
fn is_possible() -> bool {
    #[cfg(target_os = "linux")]
    return ["libayatana-appindicator3.so.1", "libappindicator3.so.1"]
        .into_iter()
        // SAFETY: these are the libraries that the tray loads next. Their GTK types must never be unloaded.
        .any(|name| unsafe { libloading::Library::new(name) }.map(std::mem::forget).is_ok());
    #[cfg(not(target_os = "linux"))]
    true
}

pub fn install(app: &AppHandle) {
    let build = || {
        let line = MenuItem::new(app, Sign::Ready.to_string(), false, None::<&str>)?;
        let menu = Menu::with_items(app, &[&line])?;
        for (choice, text) in [
            (MenuChoice::Raise, "Show the war room"),
            (MenuChoice::Pause, "Pause after this turn"),
            (MenuChoice::Stop, "Stop now"),
            (MenuChoice::Quit, "Quit"),
        ] {
            menu.append(&item(app, choice, text, None)?)?;
        }
        let icon = TrayIconBuilder::new().icon(Sign::Ready.image()).menu(&menu).build(app)?;
        tauri::Result::Ok(app.manage(Tray { icon, line, shown: Mutex::new(Sign::Ready) }))
    };
    if !is_possible() {
        tracing::info!("there is no tray, because libayatana-appindicator3 is not installed");
    } else if let Err(error) = build() {
        tracing::warn!(%error, "there is no tray");
    }
}

pub fn show(app: &AppHandle, status: &Status) {
    let Some(tray) = app.try_state::<Tray>() else { return };
    let sign = Sign::of(status);
    if tray.shown.lock().is_ok_and(|mut shown| std::mem::replace(&mut *shown, sign) != sign) {
        let words = sign.to_string();
        tray.icon
            .set_icon(Some(sign.image()))
            .and(tray.icon.set_tooltip(Some(&words)))
            .and(tray.line.set_text(words))
            .ok();
    }
}
