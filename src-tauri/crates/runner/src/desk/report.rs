//! A bug report that is safe to post. It is built from a list of what may go in, so no key or cookie can.

use std::{path::Path, sync::LazyLock};

use regex::Regex;

use super::Desk;
use crate::{
    Result,
    archive::{add_text, write_zip},
};

/// Game ids, e-mail addresses, and whatever follows `user:` or `?` in a URL.
static PRIVATE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?i)[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|[\w.+:-]+@[\w-]+(?:\.[\w-]+)+|\?\w+=[^\s"]+"#)
        .expect("the pattern is fixed")
});
const LOG_LINES: usize = 300;

impl Desk {
    /// Holds the settings, the status, the last doctor's findings, the last two turns, the state, taught controls and the log.
    pub fn bug_report(&self, to: &Path) -> Result<()> {
        let (home, campaign) = (&self.0.home, self.room().campaign()?);
        // The report is most needed when something is broken, so a part that cannot be read says why instead.
        let text = |read: Result<String>| read.unwrap_or_else(|trouble| trouble.message);
        let file = |path: &Path| text(war_room::read_text(path).map(Option::unwrap_or_default).map_err(Into::into));
        let records = self.read(|journal| {
            let turns = journal.turns().len().saturating_sub(2)..journal.turns().len();
            let records = turns.map(|turn| journal.records(turn)).collect::<Result<Vec<_>, _>>()?;
            Ok(records.iter().flatten().map(|record| serde_json::json!(record).to_string() + "\n").collect())
        });
        let logs = std::fs::read_dir(home.root().join("logs")).into_iter().flatten().flatten();
        let log = logs.map(|entry| entry.path()).max().map(|path| file(&path)).unwrap_or_default();
        let log: Vec<&str> = log.lines().collect();
        let about = serde_json::json!({
            "version": env!("CARGO_PKG_VERSION"),
            "system": [std::env::consts::OS, std::env::consts::ARCH],
            "browser": games::find_browser().ok(),
            "campaign": campaign,
            "status": *self.status().borrow(),
            "doctor": *self.0.findings.borrow(),
        });
        let parts = [
            ("about.json", format!("{about:#}")),
            ("last_turns.jsonl", text(records)),
            ("state.txt", text(self.room().state().map_err(Into::into))),
            ("taught.json", file(&home.taught(campaign.game.kind)?)),
            ("log.txt", log[log.len().saturating_sub(LOG_LINES)..].join("\n")),
        ];

        let user_folder = dirs::home_dir().map(|dir| dir.display().to_string()).filter(|dir| dir.len() > 1);
        let scrub = |text: &str| {
            let text = user_folder.as_ref().map_or(text.into(), |folder| {
                // JSON doubles the backslashes of a Windows path.
                text.replace(folder, "~").replace(&folder.replace('\\', "\\\\"), "~")
            });
            PRIVATE.replace_all(&text, "[removed]").into_owned()
        };
        write_zip(to, |zip| parts.iter().try_for_each(|(name, text)| add_text(zip, name, &scrub(text))))
    }
}
