//! Checking a game's controls without spending anything, and learning one from the person's click.

use std::time::Duration;

use browser::{Probe, Rung, Sighting};
use serde::Deserialize;
use serde_json::json;

use crate::{
    Error, ErrorKind, Finding, Result, Verdict,
    book::{POPUP, Panel},
    hand::{Hand, MOMENT},
    taught,
};

const LESSON: Duration = Duration::from_secs(300);

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Lesson {
    Rung(Box<Rung>),
    Refusal(String),
}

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

    pub async fn teach(&self, control: &str) -> Result<()> {
        if !self.book.is_teachable(control) {
            let known =
                self.book.page.controls.keys().map(String::as_str).filter(|known| self.book.is_teachable(known));
            let near = world::names::did_you_mean(control, known);
            return Err(Error::new(
                ErrorKind::BadInput,
                format!("“{control}” is not a control that can be taught.{near}"),
            ));
        }
        let holds = |panel: &Panel| panel.holds.iter().any(|held| held == control) && panel.shows != [control];
        if let Some((name, _)) = self.book.panels.iter().find(|(_, panel)| holds(panel))
            && self.sighting(control.into()).await? == Sighting::Absent
        {
            self.open_panel(name).await.ok();
        }
        self.tab.raise().await?;

        // The person may need to open a panel to get at the control.
        let openers: Vec<&str> = self.book.panels.values().map(|panel| panel.open.as_str()).collect();
        let passes = if control == POPUP || openers.contains(&control) { &[][..] } else { &openers };
        let learn = [Probe::new("learn", json!([control, passes]))];
        let name = self.book.name(control);
        let failure = |cause: &str| {
            Error::new(
                ErrorKind::Teach(control.into()),
                format!("Regent did not learn {name}: {cause}. Start Teach again."),
            )
        };
        let deadline = tokio::time::Instant::now() + LESSON;
        // Short waits, so that a cancelled lesson soon gives the person their clicks back.
        let lesson = loop {
            match self.tab.first(&learn, MOMENT).await? {
                Some((_, lesson)) => break lesson,
                None if tokio::time::Instant::now() > deadline => {
                    return Err(failure("nothing was clicked for five minutes"));
                }
                None => {}
            }
        };
        match serde_json::from_value(lesson).map_err(|cause| failure(&cause.to_string()))? {
            Lesson::Rung(rung) => {
                taught::remember(&self.taught, &self.book, control, Rung { source: "taught".into(), ..*rung })?
            }
            Lesson::Refusal(cause) => return Err(failure(&cause)),
        }
        self.equip().await
    }
}
