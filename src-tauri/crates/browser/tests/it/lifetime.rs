#![cfg(target_os = "linux")]

use std::{
    env, fs,
    path::Path,
    process::{Command, Stdio},
    time::Duration,
};

use axum::Router;
use browser::{Chrome, Error, Options, Probe};
use chromiumoxide::cdp::browser_protocol::page::CrashParams;
use rustix::process::{Pid, Signal, kill_process};
use serde_json::json;
use tokio::{
    io::{AsyncBufReadExt, BufReader},
    time::{sleep, timeout},
};

use crate::site::{THROWAWAY, open, run, serve};

const LONG: Duration = Duration::from_secs(20);

/// The living processes of a process group.
fn group(leader: u32) -> Vec<std::path::PathBuf> {
    let belongs = |process: &std::path::PathBuf| {
        let stat = fs::read_to_string(process.join("stat")).unwrap_or_default();
        let fields: Vec<&str> = stat.rsplit(") ").next().unwrap().split(' ').collect();
        fields.len() > 2 && fields[0] != "Z" && fields[2] == leader.to_string()
    };
    fs::read_dir("/proc").unwrap().flatten().map(|entry| entry.path()).filter(belongs).collect()
}

async fn eventually(holds: impl Fn() -> bool) -> bool {
    let wait = async {
        while !holds() {
            sleep(Duration::from_millis(20)).await;
        }
    };
    timeout(LONG, wait).await.is_ok()
}

/// Starts a process that holds a Chrome, and returns it with Chrome's id.
async fn spawn_holder(temporary: &Path, profile: Option<&Path>) -> (tokio::process::Child, u32) {
    let mut command = tokio::process::Command::new(env::current_exe().unwrap());
    command
        .args(["holder", "--ignored", "--nocapture"])
        .env("TMPDIR", temporary)
        .env("HOLD", profile.unwrap_or(Path::new("")));
    let mut child = command.stdout(Stdio::piped()).kill_on_drop(true).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    loop {
        if let Some((_, id)) = lines.next_line().await.unwrap().unwrap().split_once("chrome ") {
            return (child, id.parse().unwrap());
        }
    }
}

#[tokio::test]
#[ignore = "run by other tests, as the process that they kill"]
async fn holder() {
    let Some(profile) = env::var_os("HOLD") else { return };
    let chrome =
        Chrome::launch(&Options { profile: (!profile.is_empty()).then(|| profile.into()), ..THROWAWAY }).await.unwrap();
    println!("chrome {}", chrome.process_id().unwrap());
    sleep(3 * LONG).await;
}

/// Stops this process and Chrome's group for a while, from outside both.
fn suspend_with(chrome: &Chrome, seconds: u64) -> tokio::process::Child {
    let both = format!("{} -{}", std::process::id(), chrome.process_id().unwrap());
    let script = format!("sleep 0.2; kill -s STOP -- {both}; sleep {seconds}; kill -s CONT -- {both}");
    tokio::process::Command::new("sh").args(["-c", &script]).spawn().unwrap()
}

#[tokio::test]
#[ignore = "run by another test, in a process of its own, because it stops that process"]
async fn sleeper() {
    let Some(_) = env::var_os("SLEEP") else { return };
    let chrome = open(Router::new(), "<p>Waiting</p>").await;
    let (tab, patience) = (chrome.tab(), Duration::from_secs(3));
    let probe = [Probe::new("linkedBesides", json!(["^/(.+)", []]))];
    tab.first(&probe, Duration::ZERO).await.unwrap();
    let mut suspension = suspend_with(&chrome, 4);
    let answer = async {
        suspension.wait().await.unwrap();
        sleep(Duration::from_millis(200)).await;
        run(tab, "document.body.innerHTML = '<a href=\"/answer\">Here</a>'").await;
    };
    let (seen, answered) = tokio::join!(tab.first(&probe, patience), browser::clock::timeout(patience, answer));
    assert_eq!((seen, answered), (Ok(Some((0, json!(["answer"])))), Some(())));
    assert_eq!(browser::clock::timeout(Duration::from_millis(10), std::future::pending::<()>()).await, None);
}

#[test]
fn time_spent_asleep_is_not_time_without_an_answer() {
    let ran =
        Command::new(env::current_exe().unwrap()).args(["sleeper", "--ignored"]).env("SLEEP", "").output().unwrap();
    let said = String::from_utf8_lossy(&ran.stdout);
    assert!(said.contains("1 passed"), "{said}");
}

#[tokio::test]
async fn a_kill_leaves_no_orphan_and_no_pile_of_profiles() {
    let temporary = tempfile::tempdir().unwrap();
    let profiles = || {
        fs::read_dir(&temporary)
            .unwrap()
            .flatten()
            .filter(|entry| entry.file_name().to_string_lossy().starts_with("regent"))
            .count()
    };
    for _ in 0..3 {
        let (mut holder, chrome) = spawn_holder(temporary.path(), None).await;
        assert!(!group(chrome).is_empty() && eventually(|| profiles() == 1).await);
        holder.kill().await.unwrap();
        assert!(eventually(|| group(chrome).is_empty()).await);
    }
}

#[tokio::test]
async fn a_profile_has_one_user_at_a_time_and_keeps_what_was_stored() {
    let temporary = tempfile::tempdir().unwrap();
    let options = Options { profile: Some(temporary.path().join("profile")), ..THROWAWAY };
    let (mut holder, _) = spawn_holder(temporary.path(), options.profile.as_deref()).await;
    let refusal = Chrome::launch(&options).await.err().unwrap();
    assert!(
        matches!(&refusal, Error::ProfileInUse { holder: who, .. } if who.contains(&holder.id().unwrap().to_string())),
        "{refusal}"
    );

    holder.kill().await.unwrap();
    let site = serve(Router::new(), "<body>").await;
    for script in [
        "document.cookie = 'session=kept; max-age=600'; localStorage.session = document.cookie",
        "localStorage.session === document.cookie && document.cookie",
    ] {
        let chrome = Chrome::launch(&options).await.unwrap();
        chrome.tab().go(&site).await.unwrap();
        assert_eq!(run(chrome.tab(), script).await, "session=kept");
        chrome.close().await;
    }
}

#[tokio::test]
async fn no_port_is_open_and_dropping_ends_chrome() {
    let chrome = open(Router::new(), "<body>").await;
    let id = chrome.process_id().unwrap();
    let descriptors =
        group(id).into_iter().flat_map(|process| fs::read_dir(process.join("fd")).into_iter().flatten().flatten());
    let sockets: Vec<_> = descriptors.filter_map(|descriptor| fs::read_link(descriptor.path()).ok()).collect();
    assert!(!sockets.is_empty());
    let tables =
        ["/proc/net/tcp", "/proc/net/tcp6"].map(|table| fs::read_to_string(table).unwrap_or_default()).concat();
    for row in tables.lines().map(|row| row.split_whitespace().collect::<Vec<_>>()).filter(|row| row[3] == "0A") {
        assert!(!sockets.contains(&format!("socket:[{}]", row[9]).into()), "listening on {}", row[1]);
    }
    drop(chrome);
    assert!(eventually(|| group(id).is_empty()).await);
}

#[tokio::test]
async fn nothing_hangs_when_chrome_or_its_tab_dies() {
    for whole_browser in [true, false] {
        let chrome = open(Router::new(), "<body>").await;
        let tab = chrome.tab();
        let mut capture = tab.capture(|_| true).await.unwrap();
        let never = [Probe::new("anyShown", json!([[]]))];
        let death = async {
            sleep(Duration::from_millis(200)).await;
            if whole_browser {
                kill_process(Pid::from_raw(chrome.process_id().unwrap() as i32).unwrap(), Signal::KILL).unwrap();
            } else {
                tab.send(CrashParams::default()).await.ok();
            }
        };
        let (waited, heard, ()) =
            timeout(LONG, async { tokio::join!(tab.first(&never, 10 * LONG), capture.next(), death) }).await.unwrap();
        assert_eq!(
            (waited, heard.err(), tab.insert("late").await),
            (Err(Error::Lost), Some(Error::Lost), Err(Error::Lost))
        );
    }
}

#[tokio::test]
async fn an_untrusted_certificate_is_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost -keyout key.pem -out cert.pem";
    assert!(Command::new("openssl").args(request.split(' ')).current_dir(&folder).output().unwrap().status.success());
    let mut server = tokio::process::Command::new("openssl");
    server.args("s_server -accept 127.0.0.1:0 -www -key key.pem -cert cert.pem".split(' ')).current_dir(&folder);
    let mut server = server.stdout(Stdio::piped()).stderr(Stdio::null()).kill_on_drop(true).spawn().unwrap();
    let mut lines = BufReader::new(server.stdout.take().unwrap()).lines();
    let site = loop {
        if let Some(address) = lines.next_line().await.unwrap().unwrap().strip_prefix("ACCEPT ") {
            break format!("https://{address}").parse().unwrap();
        }
    };
    let chrome = Chrome::launch(&THROWAWAY).await.unwrap();
    assert!(matches!(chrome.tab().go(&site).await, Err(Error::Tls { cause, .. }) if cause.contains("ERR_CERT")));
}
