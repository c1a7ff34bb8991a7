//! Finding an installed browser.

use std::{env, path::PathBuf};

use crate::{Error, Result};

const COMMANDS: [&str; 7] = [
    "google-chrome-stable",
    "google-chrome",
    "chrome",
    "chromium",
    "chromium-browser",
    "microsoft-edge-stable",
    "microsoft-edge",
];
const MAC_APPS: [&str; 3] = ["Google Chrome", "Chromium", "Microsoft Edge"];
const WINDOWS_PROGRAMS: [&str; 3] = [
    r"Google\Chrome\Application\chrome.exe",
    r"Chromium\Application\chrome.exe",
    r"Microsoft\Edge\Application\msedge.exe",
];

/// The browser that `REGENT_CHROME` names, or else an installed Chrome, Chromium or Edge.
pub fn find() -> Result<PathBuf> {
    if let Some(named) = env::var_os("REGENT_CHROME").filter(|named| !named.is_empty()) {
        return which::which(&named).map_err(|_| Error::NotAProgram(named.into()));
    }
    let mut places = COMMANDS.into_iter().map(PathBuf::from).chain(usual_places());
    places.find_map(|place| which::which(place).ok()).ok_or(Error::NotInstalled)
}

fn usual_places() -> Vec<PathBuf> {
    let within = |folders: Vec<PathBuf>, programs: [String; 3]| {
        programs.iter().flat_map(|program| folders.iter().map(move |folder| folder.join(program))).collect()
    };
    if cfg!(target_os = "macos") {
        let homes = [Some("/".into()), env::home_dir()].into_iter().flatten().collect();
        within(homes, MAC_APPS.map(|app| format!("Applications/{app}.app/Contents/MacOS/{app}")))
    } else if cfg!(windows) {
        let folders = ["ProgramFiles", "ProgramFiles(x86)", "LocalAppData"].into_iter().filter_map(env::var_os);
        within(folders.map(PathBuf::from).collect(), WINDOWS_PROGRAMS.map(String::from))
    } else {
        vec!["/opt/google/chrome/chrome".into(), "/snap/bin/chromium".into()]
    }
}
