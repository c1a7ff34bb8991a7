//! Checking a game's controls without spending anything.

use browser::Probe;
use serde_json::json;

use crate::{
    Error, ErrorKind, Finding, Result, Verdict,
    hand::{Hand, MOMENT},
};

impl Finding {
    pub(crate) fn new(subject: &str, verdict: Verdict, detail: impl Into<String>) -> Self {
        let mut letters = subject.trim_start_matches("the ").chars();
        let subject = letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
        Self { subject, verdict, detail: detail.into(), control: None }
    }

    /// A lost browser is no finding about the page, and ends the examination.
    pub(crate) fn broken(subject: &str, error: Error) -> Result<Self> {
        let control = match &error.kind {
            ErrorKind::BrowserLost => return Err(error),
            ErrorKind::Teach(control) => Some(control.clone()),
            _ => None,
        };
        Ok(Self { control, ..Self::new(subject, Verdict::Broken, error.message) })
    }
}

impl Hand {
    /// Opens each panel and looks at what it holds. Nothing in a panel is pressed but its close button.
    pub async fn examine_panels(&self) -> Result<Vec<Finding>> {
        let mut findings = Vec::new();
        for (name, panel) in &self.book.panels {
            let opener = self.book.name(&panel.open);
            let opened = async { self.close_panels(Some(name)).await.and(self.open_panel(name).await) };
            match opened.await {
                Ok(()) => {
                    findings.push(Finding::new(opener, Verdict::Good, "It opens its panel."));
                    for control in &panel.holds {
                        findings.push(self.examine_control(control).await?);
                    }
                }
                Err(error) => {
                    findings.push(Finding::broken(opener, error)?);
                    findings
                        .extend(panel.holds.iter().map(|control| self.unchecked(control, "Its panel did not open.")));
                }
            }
        }
        self.close_panels(None).await.ok();
        Ok(findings)
    }

    async fn examine_control(&self, control: &str) -> Result<Finding> {
        let name = self.book.name(control);
        // A send button is rightly disabled while its box is empty.
        let usable = ["ready", "disabled"].map(|sighting| Probe::new("is", json!([{ "control": control }, sighting])));
        match self.wait(&usable, &[control.into()], MOMENT).await {
            Ok(Some(_)) => Ok(Finding::new(name, Verdict::Good, "Found.")),
            Ok(None) => Finding::broken(name, self.why_not(control.into()).await),
            Err(error) => Finding::broken(name, error),
        }
    }

    pub fn unchecked(&self, control: &str, reason: &str) -> Finding {
        Finding::new(self.book.name(control), Verdict::Unchecked, reason)
    }
}
