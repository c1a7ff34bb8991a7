//! A desktop of the test's own: a screen, a WebDriver and a data folder, with no session bus and so no keychain.

use std::{
    fs,
    io::{BufRead, BufReader},
    net::TcpListener,
    os::unix::{fs::PermissionsExt, process::CommandExt},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    time::{Duration, Instant, SystemTime},
};

use fantoccini::ClientBuilder;
use hyper_util::client::legacy::connect::HttpConnector;
use runner::{
    Founding, Home,
    war_room::{Room, Settings},
};
use serde_json::json;
use tempfile::TempDir;

use crate::window::Window;

const PATIENCE: Duration = Duration::from_secs(60);
const GLANCE: Duration = Duration::from_secs(1);

/// What `look` gives, as soon as it gives anything.
pub async fn eventually<T>(wanted: &str, look: impl AsyncFn() -> Option<T>) -> T {
    let deadline = Instant::now() + PATIENCE;
    loop {
        if let Some(found) = look().await {
            return found;
        }
        assert!(Instant::now() < deadline, "waited in vain for {wanted}");
        tokio::time::sleep(Duration::from_millis(50)).await;
    }
}

/// A process with all that it started, ended when it is dropped.
struct Family(Child);

impl Family {
    fn start(command: &mut Command) -> Self {
        let name = command.get_program().to_owned();
        Self(command.process_group(0).spawn().unwrap_or_else(|error| panic!("{name:?} would not start: {error}")))
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        let group = self.0.id();
        Command::new("sh").args(["-c", &format!("kill -TERM -{group}")]).status().ok();
        self.0.wait().ok();
        // The app holds its campaign until it has closed the game.
        let lives = || Command::new("pgrep").args(["-g", &group.to_string(), "-r", "RSD"]).output().unwrap().status;
        let deadline = Instant::now() + PATIENCE;
        while lives().success() && Instant::now() < deadline {
            std::thread::sleep(Duration::from_millis(50));
        }
    }
}

pub struct Rig {
    driver: Option<Family>,
    _screen: Family,
    pub display: String,
    /// For the app's environment.
    pub exported: Vec<(&'static str, &'static str)>,
    home: TempDir,
}

impl Rig {
    pub fn new() -> Self {
        let arguments = ["-displayfd", "1", "-screen", "0", "1280x800x24", "-nolisten", "tcp"];
        let mut screen =
            Family::start(Command::new("Xvfb").args(arguments).stdout(Stdio::piped()).stderr(Stdio::null()));
        let number = BufReader::new(screen.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self {
            driver: None,
            _screen: screen,
            display: format!(":{number}"),
            exported: Vec::new(),
            home: TempDir::new().unwrap(),
        }
    }

    pub fn home(&self) -> Home {
        Home::at(self.home.path().into())
    }

    pub fn file(&self, campaign: &str, name: &str) -> PathBuf {
        self.home().campaign_dir(campaign).unwrap().join(name)
    }

    /// A practice campaign, made without the window.
    pub fn found(&self, id: &str, name: &str, settings: Settings) -> Room {
        let founding = Founding { name: Some(name.into()), settings, ..Founding::default() };
        founding.create(&self.home().campaign_dir(id).unwrap()).unwrap()
    }

    pub fn loopback_chrome(&self) -> PathBuf {
        let (script, chrome) = (self.home.path().join("chrome.sh"), runner::find_browser().unwrap());
        let rules = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost";
        fs::write(&script, format!("#!/bin/sh\nexec '{}' '{rules}' \"$@\"\n", chrome.display())).unwrap();
        fs::set_permissions(&script, fs::Permissions::from_mode(0o755)).unwrap();
        script
    }

    /// Chooses a path in the system's file dialog with this title. Returns when the Enter that closed it was pressed.
    pub async fn choose_path(&self, title: &str, path: &Path) -> SystemTime {
        let xdotool = |arguments: &[&str]| {
            Command::new("xdotool").args(arguments).env("DISPLAY", &self.display).output().unwrap().status.success()
        };
        let focus = || xdotool(&["search", "--onlyvisible", "--name", title, "windowfocus"]);
        eventually(title, async || focus().then_some(())).await;
        tokio::time::sleep(GLANCE).await;
        assert!(xdotool(&["key", "ctrl+l", "ctrl+a", "type", path.to_str().unwrap()]));
        tokio::time::sleep(GLANCE).await;
        // The dialog ignores Enter until it has looked the path up.
        let enter = async || {
            let pressed = SystemTime::now();
            xdotool(&["key", "Return"]);
            tokio::time::sleep(GLANCE).await;
            (!focus()).then_some(pressed)
        };
        eventually("the dialog to close", enter).await
    }

    /// Starts the app, after ending the one that was running.
    pub async fn launch(&mut self) -> Window {
        start_app(self.start_driver().await).await
    }

    /// Returns its port.
    pub async fn start_driver(&mut self) -> u16 {
        self.driver = None;
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        self.driver = Some(Family::start(
            Command::new("WebKitWebDriver")
                .arg(format!("--port={port}"))
                .env_clear()
                .env("PATH", std::env::var_os("PATH").unwrap())
                .envs(self.exported.clone())
                .env("REGENT_CHROME", self.loopback_chrome())
                .envs([("HOME", self.home.path()), ("REGENT_HOME", self.home.path())])
                .envs([("DISPLAY", self.display.as_str()), ("LANG", "C.UTF-8"), ("TAURI_WEBVIEW_AUTOMATION", "true")])
                .envs([
                    ("DBUS_SESSION_BUS_ADDRESS", "disabled:"),
                    ("NO_AT_BRIDGE", "1"),
                    ("GSETTINGS_BACKEND", "memory"),
                ]),
        ));
        eventually("the WebDriver", async || tokio::net::TcpStream::connect(("127.0.0.1", port)).await.ok()).await;
        port
    }
}

pub async fn start_app(port: u16) -> Window {
    let options = ("webkitgtk:browserOptions".to_owned(), json!({ "binary": env!("CARGO_BIN_EXE_regent") }));
    let mut session = ClientBuilder::new(HttpConnector::new());
    session.capabilities([options].into_iter().collect());
    Window(session.connect(&format!("http://127.0.0.1:{port}")).await.unwrap())
}
