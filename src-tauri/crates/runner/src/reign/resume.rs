//! Settling attempts that nobody saw end, from a freshly loaded game, so that nothing is done twice or left undone.

use std::cmp::Ordering;

use games::{same_order, shown_among};
use war_room::{
    PlannedMessage,
    journal::{Entry, Fate, Outcome, Turn, Verdict},
};
use world::{ChatMessage, Event, World, names};

use super::{Footing, Reign};
use crate::{Remedy, Result, Trouble, seat::tab};

pub(super) fn verdict(happened: bool, detail: &str) -> Outcome {
    let verdict = if happened { Verdict::Accepted } else { Verdict::Rejected };
    Outcome { verdict, detail: Some(detail.into()), ..Outcome::default() }
}

/// The page is optimistic, so an order that it showed before a reload is in doubt too.
fn tried_orders(turn: &Turn) -> Vec<(Option<u32>, Fate, String)> {
    let tried = turn.orders.iter().filter(|order| order.fate != Fate::Planned);
    tried.map(|order| (order.attempt, order.fate, order.planned.text.clone())).collect()
}

impl Reign {
    pub(super) async fn resume(&mut self) -> Result<()> {
        let moved = self.has_moved().await?;
        let astray = match moved {
            Some(Ordering::Less) => true,
            _ if self.between_turns() => moved == Some(Ordering::Equal),
            _ => self.footing == Footing::Settled && moved != Some(Ordering::Equal),
        };
        if astray {
            self.reload().await?;
        }
        if self.footing == Footing::Loaded && !self.between_turns() {
            self.settle().await?;
        }
        self.footing = Footing::Settled;
        Ok(())
    }

    fn between_turns(&self) -> bool {
        self.journal.turns().last().is_none_or(|turn| turn.jumped)
    }

    /// How the tab's round compares with the last observation's. `None` when that cannot be told.
    pub(super) async fn has_moved(&mut self) -> Result<Option<Ordering>> {
        let position = self.game()?.position().await?;
        if position.game_id.is_some() && position.game_id != self.room.campaign()?.game.id {
            let message =
                "Regent's Chrome is showing another game, so nothing was done in it. Carrying on loads ours again.";
            return Err(Trouble::new(Remedy::LookAtGame, message));
        }
        Ok(self.journal.turns().last().and_then(Turn::observation).and_then(|seen| tab(&position).compare(&seen.tab)))
    }

    async fn settle(&mut self) -> Result<()> {
        let moved = self.has_moved().await?;
        let turn = self.now()?;
        let (jump, orders) = (turn.doubtful_jump(), tried_orders(turn));
        let doubtful_message =
            self.settings()?.exchanges > 0 && turn.messages.iter().any(|message| message.fate == Fate::Unknown);
        if jump.is_some() || doubtful_message || !orders.is_empty() {
            let (round, when) = (turn.round, if jump.is_some() { "during" } else { "before" });
            self.notice(format!(
                "Round {round} was interrupted {when} its jump. Regent takes it up from what the game has saved."
            ))?;
        }
        match (moved, jump) {
            (Some(Ordering::Greater), Some(_)) => {
                let arrived = self.game()?.position().await?.date;
                let world = self.game()?.glance().await.unwrap_or_default().unwrap_or_default();
                let outcome = Outcome { arrived, ..verdict(true, "The game had advanced when it was loaded again.") };
                let outcome = self.with_events(outcome, &world)?;
                self.record(jump, Entry::Result(outcome))?;
                return self.after_jump(jump, Ok(())).await;
            }
            (Some(Ordering::Greater | Ordering::Less), _) => return Ok(()),
            (_, None) if orders.is_empty() && !doubtful_message => return self.collect_replies().await,
            _ => {}
        }

        let cards = if orders.is_empty() { Vec::new() } else { self.game()?.orders().await? };
        let texts: Vec<&str> = orders.iter().map(|(.., text)| text.as_str()).collect();
        let shown = shown_among(&texts, &cards);
        // Not finding a thing is weak evidence, and repeating it cannot be undone, so the game's own prompt is asked too.
        if moved.is_none() || jump.is_some() || doubtful_message || shown.contains(&false) {
            let sighting = self.consult(None).await?;
            let advanced = sighting.world.round > Some(self.now()?.round);
            if jump.is_some() {
                let outcome = verdict(advanced, "Settled by asking the advisor after the game was loaded again.");
                let outcome = self.with_events(Outcome { arrived: sighting.world.date, ..outcome }, &sighting.world)?;
                self.record(jump, Entry::Result(outcome))?;
            }
            let same_round = sighting.world.round == Some(self.now()?.round);
            if same_round {
                let prompted: Vec<_> = sighting.world.orders_now.iter().map(|order| order.text.clone()).collect();
                let saved =
                    shown.iter().zip(shown_among(&texts, &prompted)).map(|(shown, prompted)| *shown || prompted);
                self.settle_orders(&orders, &saved.collect::<Vec<_>>())?;
                if doubtful_message {
                    self.settle_messages(&sighting.world).await?;
                }
            }
            return self.note(sighting);
        }
        self.settle_orders(&orders, &shown)
    }

    /// Journals the events of a jump that nobody heard, once the game's history shows them.
    pub(super) fn recover_events(&mut self, world: &World) -> Result<()> {
        let unheard = self.journal.turns().last().filter(|turn| turn.jumped && turn.trail.events.is_none());
        let Some((jump, arrived)) = unheard.map(|turn| (turn.trail.jump, turn.arrived)) else { return Ok(()) };
        let outcome = Outcome { arrived, ..verdict(true, "Its events were read from the game's history.") };
        let outcome = self.with_events(outcome, world)?;
        if outcome.events.is_some() {
            self.record(jump, Entry::Result(outcome))?;
        }
        Ok(())
    }

    /// Adds the events of this turn's jump, if `after` is the world of the round that it led to.
    fn with_events(&mut self, outcome: Outcome, after: &World) -> Result<Outcome> {
        let Turn { round, date, .. } = *self.now()?;
        if after.round != round.checked_add(1) {
            return Ok(outcome);
        }
        let before = self.journal.latest_world()?.events;
        let is_old = |event: &Event| {
            event.date.is_some() && event.date < date
                || before.iter().any(|old| old.date == event.date && names::same(&old.title, &event.title))
        };
        let events: Vec<&Event> = after.events.iter().filter(|event| !is_old(event)).collect();
        if events.is_empty() {
            return Ok(outcome);
        }
        let headlines = events.iter().map(|event| event.title.clone()).collect();
        Ok(Outcome { headlines, events: Some(self.journal.keep(&self.lease, &events)?), ..outcome })
    }

    /// What follows our message in its chat. `None` when the chat does not hold it.
    async fn find_replies(&mut self, world: &World, message: &PlannedMessage) -> Result<Option<Vec<ChatMessage>>> {
        if world.chats.is_empty() {
            return Ok(self.game()?.find_message(&message.to, &message.text).await?);
        }
        let is_it = |said: &ChatMessage| {
            // A nation may answer in our very words.
            let theirs = message.to.iter().any(|nation| names::same(nation, &said.speaker));
            !theirs && same_order(&message.text, &said.text) && (said.round.is_none() || said.round == world.round)
        };
        let said = world.chats.iter().find(|chat| chat.is_with(&message.to)).map(|chat| &chat.messages);
        Ok(said.and_then(|said| Some(said[said.iter().rposition(is_it)? + 1..].to_vec())))
    }

    /// A reply that was paid for may have come while nobody was listening.
    async fn collect_replies(&mut self) -> Result<()> {
        if self.settings()?.exchanges == 0 {
            return Ok(());
        }
        let unanswered = self.now()?.messages.iter().filter(|it| it.fate == Fate::Entered && it.replies.is_empty());
        for message in unanswered.cloned().collect::<Vec<_>>() {
            let world = self.game()?.glance().await?.unwrap_or_default();
            let found = self.find_replies(&world, &message.planned).await?;
            if let Some(replies) = found.filter(|replies| !replies.is_empty()) {
                let outcome = verdict(true, "The reply was there when the game was loaded again.");
                self.record(message.attempt, Entry::Result(Outcome { replies, ..outcome }))?;
            }
        }
        Ok(())
    }

    fn settle_orders(&mut self, orders: &[(Option<u32>, Fate, String)], saved: &[bool]) -> Result<()> {
        for ((attempt, fate, _), saved) in orders.iter().zip(saved) {
            if !saved {
                self.record(
                    *attempt,
                    Entry::Result(verdict(false, "The game did not have it when it was loaded again.")),
                )?;
            } else if *fate == Fate::Unknown {
                self.record(*attempt, Entry::Result(verdict(true, "The game had it when it was loaded again.")))?;
            }
        }
        Ok(())
    }

    async fn settle_messages(&mut self, world: &World) -> Result<()> {
        let doubtful = self.now()?.messages.iter().filter(|message| message.fate == Fate::Unknown);
        for message in doubtful.cloned().collect::<Vec<_>>() {
            let text = &message.planned.text;
            let replies = self.find_replies(world, &message.planned).await?;
            let prose = [Some(&world.diplomacy), world.unparsed.as_ref()]
                .into_iter()
                .flatten()
                .filter(|_| world.chats.is_empty());
            let sent =
                replies.is_some() || prose.into_iter().any(|prose| names::key(prose).contains(&names::key(text)));
            let outcome = verdict(sent, "Settled from the game's chats after it was loaded again.");
            self.record(message.attempt, Entry::Result(Outcome { replies: replies.unwrap_or_default(), ..outcome }))?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use browser::Probe;
    use serde_json::json;
    use url::Url;

    use super::*;
    use crate::{Ending, Founding, Home, Until, reign::Mandate};

    #[tokio::test(flavor = "multi_thread")]
    async fn looking_at_an_old_round_is_no_rewind() {
        let scratch = tempfile::tempdir().unwrap();
        let (home, room) = (Home::at(scratch.path().into()), Founding::default().create(&scratch.path().join("d")));
        let mut reign = Reign::begin(home, room.unwrap(), Default::default(), Default::default(), true).unwrap();
        for footing in [Footing::Loaded, Footing::Settled] {
            assert_eq!(reign.play(Mandate::Full, Until::Turns(1), reign.last_record()).await, Ok(Ending::Done));
            let screen = reign.seat.as_ref().unwrap().screen();
            let here: Url = screen.tab().ask(&Probe::new("address", json!([]))).await.unwrap();
            screen.tab().go(&here.join("?round=1").unwrap()).await.unwrap();
            while reign.game().unwrap().position().await.unwrap().date.is_none() {}
            reign.footing = footing;
        }
        assert_eq!(reign.play(Mandate::Full, Until::Turns(1), reign.last_record()).await, Ok(Ending::Done));
        assert!(reign.journal.turns().iter().map(|turn| (turn.round, turn.undone)).eq((1..=4).map(|it| (it, false))));
        assert_eq!(reign.journal.attempts().questions, 3);
        reign.leave_seat().await;
    }
}
