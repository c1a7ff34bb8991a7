//! What only the desktop app asks of the runner, against the practice game in real Chromium.

mod campaigns;
mod damage;
mod formats;
mod limits;
mod planning;
mod roster;

use runner::{Desk, Founding, Home};

fn campaign() -> (tempfile::TempDir, Home, Desk) {
    let scratch = tempfile::tempdir().unwrap();
    let home = Home::at(scratch.path().into());
    let dir = home.campaign_dir("first").unwrap();
    Founding::default().create(&dir).unwrap();
    let desk = Desk::open(&home, &dir, true).unwrap();
    (scratch, home, desk)
}
