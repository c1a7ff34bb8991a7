//! What the app's processes use, read from /proc.

use std::{fs, process::Command, time::Duration};

const SPELL: Duration = Duration::from_secs(10);
/// The kernel reports processor time in hundredths of a second.
const TICKS_A_SECOND: f64 = 100.0;

struct Process {
    pid: u32,
    name: String,
}

fn children(parent: u32) -> Vec<Process> {
    let listed = Command::new("ps").args(["-o", "pid=,comm=", "--ppid", &parent.to_string()]).output().unwrap().stdout;
    let process = |line: &str| {
        let (pid, name) = line.trim().split_once(' ')?;
        Some(Process { pid: pid.parse().ok()?, name: name.trim().into() })
    };
    String::from_utf8_lossy(&listed).lines().filter_map(process).collect()
}

fn descendants(parent: u32) -> Vec<Process> {
    let family = |child: Process| descendants(child.pid).into_iter().chain([child]);
    children(parent).into_iter().flat_map(family).collect()
}

impl Process {
    /// Nothing, once the process has ended.
    fn read(&self, file: &str) -> String {
        fs::read_to_string(format!("/proc/{}/{file}", self.pid)).unwrap_or_default()
    }

    fn megabytes(&self) -> Option<f64> {
        let rollup = self.read("smaps_rollup");
        Some(rollup.split_once("\nPss:")?.1.split_whitespace().next()?.parse::<f64>().ok()? / 1024.0)
    }

    fn ticks(&self) -> Option<f64> {
        let stat = self.read("stat");
        stat.rsplit_once(')')?.1.split_whitespace().skip(11).take(2).map(|ticks| ticks.parse::<f64>().ok()).sum()
    }
}

pub async fn report_idle() {
    let app = descendants(std::process::id()).into_iter().find(|process| process.name == "regent").unwrap();
    let (mut own, chrome): (Vec<_>, Vec<_>) =
        descendants(app.pid).into_iter().partition(|process| process.name.starts_with("WebKit"));
    own.push(app);
    let groups = [("app and WebKit", own), ("Chrome", chrome)];
    let before = groups.each_ref().map(|(_, group)| group.iter().map(Process::ticks).collect::<Vec<_>>());
    tokio::time::sleep(SPELL).await;
    for ((name, group), before) in groups.iter().zip(before) {
        let ticks: f64 =
            group.iter().zip(before).filter_map(|(process, before)| Some(process.ticks()? - before?)).sum();
        let load = 100.0 * ticks / TICKS_A_SECOND / SPELL.as_secs_f64();
        let megabytes: f64 = group.iter().filter_map(Process::megabytes).sum();
        println!("idle, {name} ({} processes): {megabytes:.0} MB PSS, {load:.1}% of a core", group.len());
    }
}
