//! Through the system's own file dialogs.

use std::fs;

use runner::war_room::Settings;

use crate::rig::Rig;

#[tokio::test]
async fn an_exported_campaign_is_imported_and_plays_on() {
    let mut rig = Rig::new();
    rig.found("realm", "Realm", Settings::default());
    let (app, zip) = (rig.launch().await, rig.home().root().join("realm.zip"));
    app.press("Realm").await;
    app.advance_to(2).await;
    app.press("All campaigns").await;
    app.press("Actions for Realm").await;
    app.press("Export the campaign…").await;
    rig.choose_path("Export campaign", &zip.with_extension("")).await;
    app.sees("Saved as").await;

    let journal = fs::read(rig.file("realm", "journal.jsonl")).unwrap();
    app.press("Import").await;
    app.press("An exported campaign…").await;
    rig.choose_path("Import a campaign", &zip).await;
    app.reaches(2).await;
    app.sees("limits were reset").await;
    app.advance_to(3).await;
    assert!(fs::read(rig.file("realm-1", "journal.jsonl")).unwrap().starts_with(&journal));
    assert_eq!(fs::read(rig.file("realm", "journal.jsonl")).unwrap(), journal);
}
