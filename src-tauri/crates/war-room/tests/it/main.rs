mod files;
mod journal;
mod ledger;

use war_room::{Campaign, GameChoice, Room, Settings};

fn room() -> (tempfile::TempDir, Room) {
    let dir = tempfile::tempdir().unwrap();
    let campaign = Campaign::new("Test".into(), GameChoice::default(), Settings::default());
    let room = Room::create(dir.path(), &campaign, "Endure.").unwrap();
    (dir, room)
}
