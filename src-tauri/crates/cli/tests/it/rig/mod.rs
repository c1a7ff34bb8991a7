//! A scratch home, and a practice site whose faults a test can set.

pub mod scripted;

use std::{
    fs,
    os::unix::fs::PermissionsExt,
    path::{Path, PathBuf},
    process::{Child, Command, Output, Stdio},
    sync::Arc,
    time::{Duration, Instant},
};

use runner::war_room::{Journal, Ledger, Room, journal::Turn};
pub use scripted::*;
use serde_json::Value;
use tempfile::TempDir;

pub struct Rig {
    pub scratch: TempDir,
}

pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { code: output.status.code().unwrap_or(-1), out, err }
    }
}

impl Ran {
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.code, 0, "{}\n{}", self.out, self.err);
        self.out
    }

    #[track_caller]
    pub fn fails(self, code: i32, cause: &str) {
        assert!(self.code == code && self.err.contains(cause), "exit {}\n{}\n{}", self.code, self.out, self.err);
    }
}

impl Rig {
    pub fn new() -> Self {
        let rig = Self { scratch: TempDir::new().unwrap() };
        let rules = "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost";
        let chrome = runner::find_browser().unwrap();
        rig.write(
            "chrome",
            &format!("#!/bin/sh\nexec '{}' '--host-resolver-rules={rules}' \"$@\"\n", chrome.display()),
        );
        fs::set_permissions(rig.path("chrome"), fs::Permissions::from_mode(0o755)).unwrap();
        rig
    }

    /// A campaign `d` on `site`, thinking with `model` or else the built-in planner.
    pub fn on(site: &Site, model: Option<&Model>, more: &[&str]) -> Self {
        let (rig, origin) = (Self::new(), site.server.origin());
        let mut args = vec!["new", "d", "--site", &origin, "--scenario", "The World Today", "--nation", "France"];
        args.extend(model.map_or(vec!["--provider", "built-in"], Model::args));
        rig.run(&[&args, more].concat()).ok();
        rig
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn json(&self, name: &str) -> Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_regent-cli"));
        command.args(args).current_dir(self.scratch.path()).env_clear().env("PATH", std::env::var_os("PATH").unwrap());
        command
            .env("REGENT_HOME", self.path("home"))
            .env("REGENT_CHROME", self.path("chrome"))
            .env("HOME", self.path("user"));
        command
    }

    pub fn run(&self, args: &[&str]) -> Ran {
        self.command(args).output().unwrap().into()
    }

    pub fn play(&self, turns: u32) -> Ran {
        self.run(&["play", "d", "--headless", "--turns", &turns.to_string()])
    }

    pub fn start(&self, args: &[&str]) -> Child {
        self.command(args).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap()
    }

    pub fn room(&self) -> Room {
        Room::open(&self.path("d")).unwrap()
    }

    pub fn ledger(&self) -> Arc<Ledger> {
        self.room().ledger().unwrap()
    }

    pub fn turns(&self) -> Vec<Turn> {
        Journal::open(&self.room()).unwrap().turns().to_vec()
    }

    pub fn jumps(&self) -> usize {
        self.turns().iter().filter(|turn| turn.jumped).count()
    }

    /// Processes that were started with this rig's home.
    pub fn processes(&self) -> Vec<u32> {
        let home = self.path("home").display().to_string();
        let ours = |pid: &u32| {
            fs::read(format!("/proc/{pid}/cmdline")).is_ok_and(|it| String::from_utf8_lossy(&it).contains(&home))
        };
        every_process().filter(ours).collect()
    }
}

/// A test that fails must not leave a player running.
impl Drop for Rig {
    fn drop(&mut self) {
        let is_here = |pid: &u32| fs::read_link(format!("/proc/{pid}/cwd")).is_ok_and(|it| it == self.scratch.path());
        every_process().filter(is_here).for_each(|pid| signal("-KILL", pid));
    }
}

fn every_process() -> impl Iterator<Item = u32> {
    fs::read_dir("/proc").unwrap().filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok())
}

/// Every file under `dir`, with its bytes.
pub fn files(dir: &Path) -> Vec<(PathBuf, Vec<u8>)> {
    let mut paths: Vec<_> = fs::read_dir(dir).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let read = |path: PathBuf| {
        if path.is_dir() { files(&path) } else { vec![(path.clone(), fs::read(path).unwrap_or_default())] }
    };
    paths.into_iter().flat_map(read).collect()
}

#[track_caller]
pub fn until(mut holds: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(120);
    while !holds() {
        assert!(Instant::now() < deadline, "it never happened");
        std::thread::sleep(Duration::from_millis(20));
    }
}

pub fn signal(name: &str, pid: u32) {
    Command::new("kill").args([name, &pid.to_string()]).stderr(Stdio::null()).status().unwrap();
}

pub struct Site {
    pub server: Arc<practice::Server>,
}

impl Site {
    pub fn start() -> Self {
        Self::with_regions(0)
    }

    pub fn with_regions(regions: usize) -> Self {
        let options = practice::Options { regions, ..practice::Options::default() };
        Self { server: SERVERS.block_on(practice::Server::start(options)).unwrap().into() }
    }

    pub fn id(&self) -> String {
        let ids = self.server.game_ids();
        assert_eq!(ids.len(), 1, "games: {ids:?}");
        ids[0].clone()
    }

    pub fn record(&self) -> practice::Record {
        self.server.record(&self.id()).unwrap()
    }

    pub fn paid(&self, stage: &str) -> usize {
        self.record().paid.iter().filter(|(paid, _)| paid == stage).count()
    }
}

/// A number from the environment, for the long form of a test.
pub fn knob(name: &str, default: u32) -> u32 {
    std::env::var(name).map_or(default, |value| value.parse().unwrap())
}
