//! Settling attempts that nobody saw end, from a freshly loaded game, so that nothing is done twice or left undone.

use std::cmp::Ordering;

use games::{same_order, shown_among};
use war_room::{
    PlannedMessage,
    journal::{Entry, Fate, Outcome, Turn, Verdict},
};
use world::{ChatMessage, World, names};

use super::{Footing, Reign};
use crate::{Remedy, Result, Trouble, seat::tab};

fn verdict(happened: bool, detail: &str) -> Outcome {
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
        if self.footing == Footing::Settled && self.has_moved().await? != Some(Ordering::Equal) && !self.between_turns()
        {
            // The person may only be looking at a past round. A fresh load shows where the game really is.
            self.footing = Footing::Shaken;
            self.connect().await?;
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
        match (moved, jump) {
            (Some(Ordering::Greater), Some(_)) => {
                let arrived = self.game()?.position().await?.date;
                self.record(
                    jump,
                    Entry::Result(Outcome {
                        arrived,
                        ..verdict(true, "The game had advanced when it was loaded again.")
                    }),
                )?;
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
                self.record(jump, Entry::Result(Outcome { arrived: sighting.world.date, ..outcome }))?;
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

    /// What follows our message in its chat. `None` when the chat does not hold it.
    async fn find_replies(&mut self, world: &World, message: &PlannedMessage) -> Result<Option<Vec<ChatMessage>>> {
        if world.chats.is_empty() {
            return Ok(self.game()?.find_message(&message.to, &message.text).await?);
        }
        let is_it = |said: &ChatMessage| {
            same_order(&message.text, &said.text) && (said.round.is_none() || said.round == world.round)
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
