//! Messages, orders and the jump. Each is journalled before it is tried, and again when its outcome is known.

use std::{cmp::Ordering, time::Duration};

use async_trait::async_trait;
use games::Audience;
use war_room::{
    Plan, PlannedMessage,
    journal::{Act, Entry, Fate, Outcome, Verdict},
};
use world::Event;

use super::Reign;
use crate::{Remedy, Result, Stage, Trouble, status::Board};

/// A reply that takes longer is left for a later briefing.
const PATIENCE: Duration = Duration::from_secs(45);
/// The first jump and one paid retry.
const JUMP_ATTEMPTS: u32 = 2;

fn judge(tried: games::Result<games::Outcome>) -> (Outcome, Result<()>) {
    let (verdict, error) = match tried {
        Ok(games::Outcome::Accepted) => (Verdict::Accepted, None),
        Ok(games::Outcome::Unknown(error)) => (Verdict::Unknown, Some(error)),
        Ok(games::Outcome::Rejected(error)) | Err(error) => (Verdict::Rejected, Some(error)),
    };
    let outcome = Outcome { verdict, detail: error.as_ref().map(ToString::to_string), ..Outcome::default() };
    (outcome, error.map_or(Ok(()), |error| Err(error.into())))
}

impl Reign {
    fn attempt(&mut self, act: Act) -> Result<Option<u32>> {
        self.record(self.journal.turns().last().and_then(|turn| turn.trail.approval), Entry::Attempt { act }).map(Some)
    }

    /// A plan is for the round that it was made in.
    async fn require_same_round(&mut self) -> Result<()> {
        match self.has_moved().await? {
            Some(Ordering::Greater | Ordering::Less) => Err(Trouble::new(
                Remedy::Retry,
                "The game changed round while Regent was planning, so the plan was dropped.",
            )),
            _ => Ok(()),
        }
    }

    /// Sends the approved messages. Returns whether a reply has come that the plan has not heard.
    pub(super) async fn negotiate(&mut self) -> Result<bool> {
        // Turning messages off is the way past a chat panel that no longer works.
        if self.settings()?.exchanges == 0 {
            return Ok(false);
        }
        for message in self.now()?.plan_left().messages {
            self.send(&message).await?;
        }
        Ok(self.now()?.trail.unheard_reply)
    }

    /// The ruler's own, outside any plan. One that has gone out already this round is not sent again.
    pub(super) async fn send_letter(&mut self, message: &PlannedMessage) -> Result<()> {
        let plan = Plan { orders: Vec::new(), messages: vec![message.clone()] };
        let mut plan = brain::check_edited_plan(plan, &self.journal.latest_world()?).map_err(Trouble::input)?;
        let message = plan.messages.remove(0);
        self.record(None, Entry::Letter { message: message.clone() })?;
        if self.now()?.messages.iter().any(|it| it.planned == message && it.fate == Fate::Planned) {
            self.send(&message).await?;
        }
        let sent = self.now()?.messages.iter().find(|it| it.planned == message);
        sent.and_then(|it| it.refusal.as_ref()).map_or(Ok(()), |why| Err(Trouble::input(why)))
    }

    async fn send(&mut self, message: &PlannedMessage) -> Result<()> {
        self.require_same_round().await?;
        let to = message.to.join(" and ");
        self.board.stage(Stage::Negotiating, format!("Writing to {to}"));
        let attempt = self.attempt(Act::Message { to: message.to.clone(), text: message.text.clone() })?;
        let (mut outcome, sent) = judge(self.game()?.send_message(&message.to, &message.text).await);
        outcome.for_good = sent.as_ref().is_err_and(|trouble| trouble.remedy == Remedy::FixInput);
        self.record(attempt, Entry::Result(outcome.clone()))?;
        match sent {
            // The game does not let us write to everyone on its map, and the orders do not depend on it.
            Err(trouble) if outcome.for_good => self.notice(format!("The message to {to} was not sent. {trouble}")),
            sent => {
                sent?;
                self.board.stage(Stage::Negotiating, format!("Waiting for {to} to reply"));
                let replies = self.game()?.replies(PATIENCE).await?;
                if !replies.is_empty() {
                    self.record(attempt, Entry::Result(Outcome { replies, ..outcome }))?;
                }
                Ok(())
            }
        }
    }

    pub(super) async fn act(&mut self) -> Result<()> {
        let orders: Vec<_> = self.now()?.orders.iter().map(|order| (order.fate, order.planned.text.clone())).collect();
        let count = orders.len();
        for (number, (_, text)) in (1..).zip(orders).filter(|(_, (fate, _))| *fate == Fate::Planned) {
            self.require_same_round().await?;
            self.board.stage(Stage::Acting, format!("Entering order {number} of {count}"));
            match self.enter(&text).await {
                Err(trouble) if trouble.remedy == Remedy::FixInput => return self.give_up(&text, &trouble),
                entered => entered?,
            }
        }
        Ok(())
    }

    pub(super) async fn enter(&mut self, text: &str) -> Result<()> {
        let attempt = self.attempt(Act::Order { text: text.into() })?;
        let (outcome, entered) = judge(self.game()?.enter_order(text).await);
        self.record(attempt, Entry::Result(outcome))?;
        entered
    }

    /// An order that the game will never take leaves the plan, or every later try would stop at it too.
    fn give_up(&mut self, text: &str, refusal: &Trouble) -> Result<()> {
        let mut orders = self.now()?.plan_left().orders;
        orders.retain(|order| order.text != text);
        self.narrow_plan(Plan { orders, messages: Vec::new() })?;
        let text = format!("{refusal} Carrying on plays the turn without it: “{text}”");
        self.notice(text.clone())?;
        Err(Trouble::new(Remedy::LookAtGame, text))
    }

    pub(super) async fn prepare_jump(&mut self) -> Result<()> {
        if self.now()?.trail.jump_attempts >= JUMP_ATTEMPTS {
            let text = "Two jumps in a row did not advance the game, and each may have been charged. Look at the game before carrying on.";
            self.record(None, Entry::Pause { text: text.into() })?;
            return Err(Trouble::new(Remedy::LookAtGame, text));
        }
        let length = self.settings()?.jump;
        self.board.stage(Stage::Jumping, format!("Jumping: {length}"));
        self.game()?.prepare_jump(&length).await?;
        self.require_same_round().await
    }

    pub(super) async fn jump(&mut self) -> Result<()> {
        let settings = self.settings()?;
        let viewers =
            Viewers { board: self.board.clone(), pace: Duration::from_secs(settings.seconds_per_event.into()) };
        self.board.post(|status| status.events.clear());
        let attempt = self.attempt(Act::Jump { length: settings.jump.clone() })?;
        let (tried, events, arrived) = match self.game()?.jump(&settings.jump, &viewers).await {
            Ok(jump) => (Ok(jump.outcome), jump.events, jump.position.date),
            Err(error) => (Err(error), Vec::new(), None),
        };
        let (mut outcome, jumped) = judge(tried);
        outcome.arrived = arrived;
        outcome.headlines = events.iter().map(|event| event.title.clone()).collect();
        outcome.events = if events.is_empty() { None } else { Some(self.journal.keep(&self.lease, &events)?) };
        self.record(attempt, Entry::Result(outcome))?;
        self.board.post(|status| status.events.clear());
        self.after_jump(attempt, jumped).await
    }

    /// A jump that advanced the round stays in the journal as one, even when it is a reason to pause.
    pub(super) async fn after_jump(&mut self, attempt: Option<u32>, mut jumped: Result<()>) -> Result<()> {
        if jumped.is_ok() {
            jumped = self.game()?.vet_jump().await.map_err(Trouble::from);
        }
        if let Some(trouble) = jumped.as_ref().err().filter(|trouble| trouble.remedy != Remedy::Retry) {
            self.record(attempt, Entry::Pause { text: trouble.message.clone() })?;
        }
        jumped
    }
}

struct Viewers {
    board: Board,
    pace: Duration,
}

#[async_trait]
impl Audience for Viewers {
    async fn show(&self, event: &Event) {
        self.board.post(|status| status.events.push(event.clone()));
        if !self.pace.is_zero() {
            self.board.sleep(self.pace, |halt| halt == crate::Halt::Now).await.ok();
        }
    }
}
