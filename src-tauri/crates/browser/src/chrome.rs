//! Starting and ending Chrome.

use std::{
    ffi::OsString,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use chromiumoxide::cdp::browser_protocol::browser::CloseParams;
use url::Url;

use crate::{Error, Result, Tab, connection::Connection, find, process::Process, profile::Profile};

/// A minimised or covered window must keep playing, and a narrow one lets panels cover the controls.
const PLAYING: [&str; 8] = [
    "--disable-background-timer-throttling",
    "--disable-backgrounding-occluded-windows",
    "--disable-renderer-backgrounding",
    "--disable-ipc-flooding-protection",
    "--disable-hang-monitor",
    "--disable-back-forward-cache",
    "--allow-pre-commit-input",
    "--window-size=1366,960",
];
/// Chrome heeds only one such list.
const UNWANTED: [&str; 8] = [
    "Translate",
    // A covered window must keep playing.
    "CalculateNativeWinOcclusion",
    // Chrome's own AI models, which can put gigabytes in our profile.
    "OptimizationGuideOnDeviceModel",
    "OptimizationGuideModelDownloading",
    // A renderer kept ready for the address bar.
    "PreloadTopChromeWebUI",
    "WebUIOmniboxPopup",
    "WebUIOmniboxAimPopup",
    "WebUIOmniboxFullPopup",
];
const THRIFTY: [&str; 2] = [
    // Otherwise a page's garbage swells with the game's history, to several times what the page really holds.
    "--js-flags=--optimize-for-size",
    // "Very low". Unless told, Chrome starts a lasting process after three minutes to rate the machine for its AI models.
    "--optimization-guide-performance-class=2",
];
/// For throwaway profiles only: on a kept one, a change of password store discards the person's cookies.
const FORGETFUL: [&str; 3] = ["--password-store=basic", "--use-mock-keychain", "--disable-extensions"];
const LOOPBACK_ONLY: [&str; 6] = [
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost, EXCLUDE *.localhost, EXCLUDE ::1",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-pings",
];

#[derive(Debug, Clone)]
pub struct Options {
    /// `None` is a throwaway profile.
    pub profile: Option<PathBuf>,
    pub headless: bool,
    pub loopback_only: bool,
}

/// A running Chrome with one tab. It ends when this is closed or dropped.
pub struct Chrome {
    tab: Tab,
    running: Running,
}

struct Running {
    connection: Connection,
    process: Option<Process>,
}

impl Chrome {
    pub async fn launch(options: &Options) -> Result<Self> {
        let program = find()?;
        let profile = match &options.profile {
            Some(path) => Profile::claim(path).await?,
            None => Profile::throwaway().await?,
        };
        let mut command = command(&program, &profile);
        command.args(PLAYING).args(THRIFTY).arg(format!("--disable-features={}", UNWANTED.join(",")));
        command.args(options.headless.then_some("--headless")).arg("about:blank");
        if options.profile.is_none() {
            command.args(FORGETFUL);
        }
        if options.loopback_only {
            command.args(LOOPBACK_ONLY);
        }
        let (process, answers, commands) =
            Process::spawn(command, profile).map_err(|cause| Error::WouldNotStart(cause.to_string()))?;
        let running = Running { connection: Connection::over(answers, commands), process: Some(process) };
        match Tab::adopt(&running.connection).await {
            Ok(tab) => Ok(Self { tab, running }),
            Err(_) => Err(Error::WouldNotStart(match running.end().await {
                _ if !options.headless && lacks_display() => "there is no display, so play headless".into(),
                complaint if complaint.is_empty() => format!("{} gave no answer", program.display()),
                complaint => complaint.trim_end_matches('.').into(),
            })),
        }
    }

    pub fn tab(&self) -> &Tab {
        &self.tab
    }

    pub fn process_id(&self) -> Option<u32> {
        self.running.process.as_ref().map(Process::id)
    }

    /// Returns once Chrome has gone and its profile is free.
    pub async fn close(self) {
        self.running.end().await;
    }
}

impl Running {
    fn dismiss(&mut self) -> Option<Process> {
        self.connection.tell(None, CloseParams::default());
        self.connection.close();
        self.process.take()
    }

    async fn end(mut self) -> String {
        let process = self.dismiss();
        tokio::task::spawn_blocking(|| process.map(Process::end)).await.ok().flatten().unwrap_or_default()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if let Some(process) = self.dismiss() {
            std::thread::spawn(|| process.end());
        }
    }
}

/// Opens an ordinary Chrome, which nothing controls or listens to, and returns when the person closes it.
pub async fn open_by_hand(profile: &Path, page: &Url) -> Result<()> {
    let program = find()?;
    if lacks_display() {
        return Err(Error::WouldNotStart("there is no display to show its window on".into()));
    }
    let profile = Profile::claim(profile).await?;
    let mut command = tokio::process::Command::from(command(&program, &profile));
    command.arg("--disable-background-mode").arg(page.as_str());
    let ended = command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).status().await;
    match ended.map_err(|cause| Error::WouldNotStart(cause.to_string()))? {
        status if status.success() => Ok(()),
        status => Err(Error::WouldNotStart(format!("it ended with {status}"))),
    }
}

fn command(program: &Path, profile: &Profile) -> Command {
    let mut folder = OsString::from("--user-data-dir=");
    folder.push(&profile.path);
    let mut command = Command::new(program);
    command.arg(folder).args(["--no-first-run", "--no-default-browser-check", "--hide-crash-restore-bubble"]);
    // Chrome's sandbox refuses to run as root.
    #[cfg(unix)]
    command.args(rustix::process::geteuid().is_root().then_some("--no-sandbox"));
    command
}

fn lacks_display() -> bool {
    let unset = |name| std::env::var_os(name).is_none_or(|value| value.is_empty());
    cfg!(target_os = "linux") && unset("DISPLAY") && unset("WAYLAND_DISPLAY")
}
