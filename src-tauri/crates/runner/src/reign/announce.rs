//! Telling the ruler what has been met or broken, and stopping the autopilot for what they asked to be called to.

use war_room::{
    DirectiveStatus, Ledger, Occasion,
    ledger::{PromiseStatus, Reader},
};
use world::{Side, names};

use super::Reign;
use crate::{Remedy, Result, Trouble};

impl Reign {
    /// What has ended in the ledger since `before`. A directive of which nothing is left is marked met.
    pub(super) fn announce(&mut self, before: &Ledger) -> Result<()> {
        let (ledger, round, mut notices) = (self.room.ledger()?, self.now()?.round, Vec::new());
        for (_, goal) in ledger.goals() {
            match (before.goal(goal.id).map(|(_, old)| old.met), &goal.evidence) {
                (Some(false), Some(evidence)) if goal.met => {
                    notices.push(format!("“{}” is met. {evidence}", goal.text))
                }
                (Some(true), _) if !goal.met => notices.push(format!("“{}” is not met any more.", goal.text)),
                _ => {}
            }
        }
        for line in ledger.red_lines() {
            match (before.red_lines().any(|old| old.text == line.text && old.broken.is_some()), &line.broken) {
                (false, Some(evidence)) => notices.push(format!("The bound “{}” is broken. {evidence}", line.text)),
                (true, None) => notices.push(format!("The bound “{}” holds again.", line.text)),
                _ => {}
            }
        }
        for promise in ledger.promises.iter().filter(|promise| promise.status == PromiseStatus::Broken) {
            let was_open = before.promises.iter().any(|old| old.id == promise.id && old.is_open());
            let broken = |evidence| format!("A promise by {} is broken: {}. {evidence}", promise.by, promise.text);
            notices.extend(promise.evidence.as_ref().filter(|_| was_open).map(broken));
        }
        if ledger.meets_objectives() && !before.meets_objectives() {
            let sentences = ledger.reading(None).into_iter().flat_map(|reading| &reading.sentences);
            notices.push(match sentences.filter(|sentence| sentence.reader == Reader::Nobody).count() {
                0 => "Every objective is met.".into(),
                unread => format!("The objectives that were read are met. Sentences that were not read: {unread}."),
            });
        }

        let rewound = self.journal.turns().iter().rev().nth(1).is_some_and(|turn| turn.undone);
        let mut directives = self.room.directives()?;
        let mut changed = false;
        for directive in &mut directives {
            let Some(reading) = ledger.reading(Some(directive.id)) else { continue };
            let newly_met =
                reading.goals_are_met() && !before.reading(Some(directive.id)).is_some_and(|it| it.goals_are_met());
            let (status, news) = match directive.status {
                DirectiveStatus::Standing if reading.is_spent() => (DirectiveStatus::Met, "has been met"),
                DirectiveStatus::Standing if newly_met => {
                    (directive.status, "has its goals met. The rest of it stands")
                }
                DirectiveStatus::Met if rewound && !reading.is_spent() => (DirectiveStatus::Standing, "stands again"),
                _ => continue,
            };
            self.room.mark_directive(directive.id, status)?;
            (directive.status, changed) = (status, true);
            notices.push(format!("The directive “{}” {news}.", directive.text));
        }
        if changed {
            self.room.edit_ledger(|ledger| ledger.follow_directives(&directives, round))?;
        }
        notices.into_iter().try_for_each(|text| self.notice(text))
    }

    /// For what the last jump brought. Each stops play once, so carrying on goes past it.
    pub(super) fn call_the_ruler(&mut self) -> Result<()> {
        let wanted = self.settings()?.call_me;
        if wanted.is_empty() {
            return Ok(());
        }
        let (ledger, world, turn) = (self.room.ledger()?, self.journal.latest_world()?, self.now()?);
        let reason = |occasion: &Occasion| {
            let (what, which): (_, Vec<&str>) = match occasion {
                Occasion::RegionLost => ("We lost", turn.changes.regions(Side::Lost).map(String::as_str).collect()),
                Occasion::RedLine => {
                    let broken =
                        ledger.red_lines().filter(|line| line.broken.as_ref().is_some_and(|it| it.round == turn.round));
                    ("A bound is broken:", broken.map(|line| &*line.text).collect())
                }
                Occasion::GoalMet => {
                    let goals = ledger.readings.iter().flat_map(|reading| reading.goals()).filter(|it| !it.is_duty());
                    let met =
                        goals.filter(|it| it.met && it.evidence.as_ref().is_some_and(|it| it.round == turn.round));
                    ("A goal is met:", met.map(|goal| &*goal.text).collect())
                }
                Occasion::AnswerAwaited => {
                    let is_new =
                        |chat: &&world::Chat| chat.messages.last().is_some_and(|it| it.round >= Some(turn.round));
                    let waiting = world.chats.iter().filter(is_new).filter(|chat| brain::awaits_answer(chat));
                    (
                        "An answer is awaited by",
                        waiting.filter_map(|chat| Some(&*chat.messages.last()?.speaker)).collect(),
                    )
                }
            };
            (!which.is_empty()).then(|| format!("{what} {}.", names::list(&which, 300).trim_end_matches('.')))
        };
        let reasons: Vec<String> = wanted.iter().filter_map(reason).collect();
        let text = format!("{} You asked to be called for that.", reasons.join(" "));
        if reasons.is_empty() || turn.notices.contains(&text) {
            return Ok(());
        }
        self.notice(text.clone())?;
        Err(Trouble::new(Remedy::Attention, text))
    }
}
