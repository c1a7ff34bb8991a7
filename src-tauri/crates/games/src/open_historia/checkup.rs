//! The doctor's check of the open game, which asks nothing of its AI.

use serde_json::json;

use super::{OpenHistoria, site};
use crate::{Error, ErrorKind, Finding, Result, Verdict};

impl OpenHistoria {
    pub(super) async fn findings(&self) -> Result<Vec<Finding>> {
        let store = self.world().await.and_then(|world| {
            let unmapped = || Error::new(ErrorKind::NeedsPerson, "It names no region's owner. Try another scenario.");
            let regions = world.atlas().ok_or_else(unmapped)?.region_names().count();
            Ok(format!("Round {}, with {regions} regions.", world.round.unwrap_or(1)))
        });
        let (ai, ai_detail) = match self.hand.ask("hasAi", json!([])).await? {
            true => (Verdict::Good, "They are filled in. A trial shows whether they work."),
            false => (Verdict::Broken, site::SETUP),
        };
        let (map, map_detail) = match self.chart.outlines.is_empty() {
            true => (Verdict::Unchecked, "The game has no outlines for this map, so regions go by their ids."),
            false => (Verdict::Good, "Read from the scenario's map."),
        };
        let mut findings = vec![
            match store {
                Ok(detail) => Finding::new("Stored state", Verdict::Good, detail),
                Err(error) => Finding::broken("Stored state", error)?,
            },
            Finding::new("Region names and borders", map, map_detail),
            Finding::new("The game's AI settings", ai, ai_detail),
        ];
        if self.hand.sees("chats.open").await? {
            // Any trouble here is met again, and reported, below.
            self.list_chats().await.ok();
        }
        findings.extend(self.hand.examine_panels().await?);
        let later = ["chats.box", "chats.send", "events.next"];
        findings.extend(later.map(|control| self.hand.unchecked(control, "It appears only in a chat or a jump.")));
        Ok(findings)
    }
}
