//! Learning a control from the person's click.

use std::time::Duration;

use browser::{Probe, Rung, Sighting};
use serde::Deserialize;
use serde_json::json;

use crate::{
    Error, ErrorKind, Result,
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

impl Hand {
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
        let deadline = browser::clock::Instant::now() + LESSON;
        // Short waits, so that a cancelled lesson soon gives the person their clicks back.
        let lesson = loop {
            match self.tab.first(&learn, MOMENT).await? {
                Some((_, lesson)) => break lesson,
                None if browser::clock::Instant::now() > deadline => {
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
