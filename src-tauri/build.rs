//! Builds the frontend, so that plain `cargo run` is enough.

use std::{fs, path::Path, process::Command};

fn npm(root: &Path, arguments: &[&str]) {
    let npm = which::which("npm").expect("Regent's window is built with npm. Install Node 20.19 or later");
    let status = Command::new(npm).args(arguments).current_dir(root).status().expect("npm would not start");
    assert!(status.success(), "`npm {}` failed. Its output is above.", arguments.join(" "));
}

fn main() {
    let root = Path::new("..");
    for source in ["package-lock.json", "ui/index.html", "ui/vite.config.ts", "ui/src", "icons"] {
        println!("cargo::rerun-if-changed=../{source}");
    }

    let lock = fs::read(root.join("package-lock.json")).expect("package-lock.json is missing");
    let installed = root.join("node_modules/.installed-lock");
    if fs::read(&installed).ok().as_ref() != Some(&lock) {
        npm(root, &["ci", "--include=dev", "--no-audit", "--no-fund"]);
        fs::write(installed, lock).expect("node_modules cannot be written");
    }
    npm(root, &["run", "build"]);
    tauri_build::build();
}
