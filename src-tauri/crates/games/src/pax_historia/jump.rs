//! The paid jump: one click, the events one by one, Proceed, and proof that the round advanced.

use std::time::Duration;

use browser::{Probe, Sighting, Target, clock::Instant};
use serde_json::json;
use world::Event;

use super::{
    PaxHistoria, option, reply, site,
    standing::Standing,
    state,
    wiretap::{Call, Heard, Request, Stage, Wiretap},
};
use crate::{
    Audience, Error, ErrorKind, Jump, Outcome, Result,
    hand::{MOMENT, PATIENCE},
};

pub const NEXT: &str = "jump.next";
pub const PROCEED: &str = "jump.proceed";
/// A click has been seen to show nothing for a minute.
const STARTING: Duration = Duration::from_secs(75);
/// The longest that the model may think without a word.
const THINKING: Duration = Duration::from_secs(360);
const SAVING: Duration = Duration::from_secs(20);
pub const MOST_STEPS: usize = 400;

/// What the game's model said to the jump.
enum Story {
    Heard,
    /// Its request or reply was not overheard, so the events are read from their cards.
    Unheard,
    /// It failed, or had no events, and yet the page shows a timeline.
    Failed(Error),
}

/// The jump's events, and how far the page and the audience have got through them.
struct Timeline<'a> {
    events: Vec<Event>,
    revealed: usize,
    shown: usize,
    audience: &'a dyn Audience,
}

impl Timeline<'_> {
    async fn show(&mut self, up_to: usize) {
        for event in self.events.iter().take(up_to).skip(self.shown) {
            self.audience.show(event).await;
            self.shown += 1;
        }
    }

    /// When Proceed may be pressed: at once if every event is seen to have been shown, and the later the less sure that is.
    fn proceeding(&self, heard: bool, next_is_spent: bool) -> Vec<Probe> {
        let when = |end| Probe::new("proceed", json!([next_is_spent, end]));
        let Some(last) = self.events.last().filter(|_| heard) else {
            return vec![when(json!(null)).steady(2 * MOMENT)];
        };
        let end = |count| json!({ "title": last.title.replace(['*', '#', '_'], "").trim(), "count": count, "revealed": self.revealed });
        let doubt = if self.revealed < self.events.len() { 6 } else { 1 };
        vec![when(end(self.events.len())), when(end(0)).steady(2 * MOMENT), when(json!(null)).steady(doubt * MOMENT)]
    }
}

fn is_jump(request: &Request) -> bool {
    request.stage == Stage::Jump || (request.stage == Stage::Unknown && state::is_jump_prompt(&request.prompt))
}

fn nothing_happened() -> Error {
    Error::new(ErrorKind::Transient, "The jump produced no events, and the round did not advance. Try again.")
}

impl PaxHistoria {
    /// Brings the option within reach, and names its control.
    pub(super) async fn offer_jump(&mut self, length: &str) -> Result<(String, Standing)> {
        let control = option("jump", &site::JUMP_LENGTHS, length)?;
        self.awaited = None;
        // Read before the panel opens, which may hide the header's date.
        let standing = self.solvent().await?;
        self.hand.close_panels(Some("jump")).await?;
        self.hand.open_panel("jump").await?;
        self.hand.ready((*control).into()).await?;
        Ok((control, standing))
    }

    pub(super) async fn take_jump(&mut self, length: &str, audience: &dyn Audience) -> Result<Jump> {
        let (control, before) = self.offer_jump(length).await?;
        let mut tap = Wiretap::start(&self.hand, &before).await?;
        let pressed = self.hand.commit((*control).into()).await?;

        let mut timeline = Timeline { events: Vec::new(), revealed: 1, shown: 0, audience };
        let story = async {
            pressed?;
            self.hear_story(&mut tap, &before, &mut timeline).await
        };
        let outcome = match story.await {
            Err(error) if matches!(error.kind, ErrorKind::NoCredits | ErrorKind::SignIn) && tap.was_refused() => {
                Outcome::Rejected(error)
            }
            Err(error) => Outcome::Unknown(error),
            Ok(story) => self
                .see_through(story, &mut tap, &before, &mut timeline)
                .await
                .map_or_else(Outcome::Unknown, |()| Outcome::Accepted),
        };
        if outcome == Outcome::Accepted {
            // The round is safe. Whatever stands in the way now will be met, and named, by the next turn.
            self.hand.close_panels(None).await.ok();
        }
        let position = self.standing().await.map(|standing| standing.position()).unwrap_or_default();
        Ok(Jump { outcome, events: timeline.events, position })
    }

    async fn hear_story(&self, tap: &mut Wiretap, before: &Standing, timeline: &mut Timeline<'_>) -> Result<Story> {
        let hand = &self.hand;
        let signs = [
            Probe::new("anyEnabled", json!([[NEXT, PROCEED]])).steady(MOMENT / 2),
            Probe::new("passed", json!([before])).steady(MOMENT / 2),
            Probe::shown("timeline.empty").steady(MOMENT),
            Probe::new("inScene", json!([])).steady(3 * MOMENT),
        ];
        let started = Instant::now();
        let mut deadline = started + STARTING;
        let mut failure = None;
        loop {
            match tap.next(hand, &signs, &[], deadline).await? {
                Heard::Call(Call { request, mut response }) if is_jump(&request) => {
                    let error = match tap.reply(hand, &mut response, THINKING).await.map(|reply| reply.events()) {
                        Ok(Some(events)) if !events.is_empty() => {
                            timeline.events = events;
                            return Ok(Story::Heard);
                        }
                        Ok(Some(_)) => nothing_happened(),
                        // The page may understand a framing that we do not.
                        Ok(None) => {
                            deadline = Instant::now() + PATIENCE;
                            continue;
                        }
                        Err(error) if error.kind == ErrorKind::Transient => error,
                        Err(error) => return Err(error),
                    };
                    // The page may try again by itself, or make a round of what it got.
                    (failure, deadline) = (Some(error), Instant::now() + MOMENT);
                }
                Heard::Call(_) => {}
                Heard::Sign(0 | 1, _) => return Ok(failure.map_or(Story::Unheard, Story::Failed)),
                Heard::Sign(3, _) => return Err(self.scene()),
                Heard::Nothing
                    if failure.is_none() && started.elapsed() < THINKING && hand.sees("timeline.working").await? =>
                {
                    deadline = Instant::now() + PATIENCE;
                }
                Heard::Sign(..) | Heard::Nothing => return Err(failure.unwrap_or_else(nothing_happened)),
            }
        }
    }

    fn scene(&self) -> Error {
        let stop = self.hand.book.obstacles.iter().find(|obstacle| obstacle.control == "sign.catalyst");
        stop.and_then(|obstacle| obstacle.stop.as_ref()).map_or_else(nothing_happened, Error::from)
    }

    async fn see_through(
        &self,
        story: Story,
        tap: &mut Wiretap,
        before: &Standing,
        timeline: &mut Timeline<'_>,
    ) -> Result<()> {
        self.step_through(&story, tap, before, timeline).await?;
        timeline.show(usize::MAX).await;
        // The header may follow the address by a moment. An option's date label proves nothing, and is never read.
        let proof = [
            Probe::new("advanced", json!([before, true])),
            Probe::new("advanced", json!([before, false])).steady(MOMENT),
        ];
        let failed = matches!(story, Story::Failed(_));
        // Where the page shows no clock that we can read, the next prompt's round is the only check there is.
        let clockless = before.round.is_none() && before.date.is_none() && before.cached.is_none();
        let closed = (clockless && !failed).then(|| Probe::new("allGone", json!([[NEXT, PROCEED]])).steady(MOMENT));
        let proof = Vec::from_iter(proof.into_iter().chain(closed));
        let patience = if failed { 2 * MOMENT } else { SAVING };
        match (self.hand.tab.first(&proof, patience).await?, story) {
            (Some(_), _) => Ok(()),
            (None, Story::Failed(error)) => Err(error),
            (None, _) if self.hand.ask("inScene", json!([])).await? => Err(self.scene()),
            (None, _) => Err(Error::new(
                ErrorKind::Transient,
                "The jump's events were shown, but the round did not advance. Loading the game again will tell.",
            )),
        }
    }

    /// Next Event comes first: both buttons can be there, and Proceed would skip what is still unread.
    async fn step_through(
        &self,
        story: &Story,
        tap: &mut Wiretap,
        before: &Standing,
        timeline: &mut Timeline<'_>,
    ) -> Result<()> {
        let hand = &self.hand;
        let heard = matches!(story, Story::Heard);
        let targets = [NEXT, PROCEED].map(Target::from);
        let started = Instant::now();
        // Presses of Next Event, with nothing known to be left, that changed nothing.
        let mut idle = 0;
        for _ in 0..MOST_STEPS {
            if !heard {
                self.read_cards(timeline).await?;
            }
            timeline.show(timeline.revealed).await;
            let spent = idle >= 2;
            let mut steps = Vec::from_iter((!spent).then(|| Probe::aim(NEXT.into())));
            let nexts = steps.len();
            steps.extend(timeline.proceeding(heard, spent));
            steps.push(Probe::new("passed", json!([before])).steady(MOMENT));

            let patience = if matches!(story, Story::Unheard) { 4 * PATIENCE } else { PATIENCE };
            match tap.next(hand, &steps, &targets, Instant::now() + patience).await? {
                Heard::Sign(step, point) if step < nexts => {
                    if hand.strike(point).await? {
                        let more = timeline.revealed < timeline.events.len();
                        let answered = hand.answered(if more { MOMENT / 4 } else { MOMENT }).await?;
                        idle = if answered || more { 0 } else { idle + 1 };
                        timeline.revealed += 1;
                    }
                }
                Heard::Sign(step, _) if step + 1 == steps.len() => return Ok(()),
                Heard::Sign(_, point) => {
                    if !heard {
                        self.read_cards(timeline).await?;
                    }
                    // The audience sees the rest while it is still on screen. If the button moves meanwhile, we aim again.
                    if timeline.shown < timeline.events.len() {
                        timeline.show(usize::MAX).await;
                    } else if hand.strike(point).await? {
                        return Ok(());
                    }
                }
                // A preset's later stages run once for each event.
                Heard::Call(mut call) if matches!(call.request.stage, Stage::Jump | Stage::Unknown) => {
                    tap.reply(hand, &mut call.response, THINKING).await.ok();
                }
                Heard::Call(_) => {}
                Heard::Nothing if started.elapsed() < THINKING && hand.sees("timeline.working").await? => {}
                Heard::Nothing => return self.stuck(before, timeline).await,
            }
        }
        Err(Error::new(
            ErrorKind::Transient,
            "The jump's timeline never ended. Loading the game again will tell whether it was saved.",
        ))
    }

    /// A timeline may show one card at a time, or all so far.
    async fn read_cards(&self, timeline: &mut Timeline<'_>) -> Result<()> {
        for event in reply::visible(self.hand.ask("events", json!([])).await?) {
            match timeline.events.iter_mut().find(|known| known.title == event.title && known.date == event.date) {
                Some(known) => *known = event,
                None => timeline.events.push(event),
            }
        }
        Ok(())
    }

    /// Neither button can be pressed.
    async fn stuck(&self, before: &Standing, timeline: &Timeline<'_>) -> Result<()> {
        let hand = &self.hand;
        if hand.ask("inScene", json!([])).await? {
            return Err(self.scene());
        }
        let next = hand.sighting(NEXT.into()).await?;
        let read = timeline.revealed.max(hand.ask::<Vec<reply::Told>>("events", json!([])).await?.len())
            >= timeline.events.len();
        if next == Sighting::Covered || next == Sighting::Ambiguous || !read {
            return Err(hand.why_not(NEXT.into()).await);
        }
        // With every event read and the round advanced, closing the timeline can drop nothing.
        if !hand.sees(PROCEED).await?
            && hand.ask("advanced", json!([before, false])).await?
            && hand.sees("timeline.close").await?
        {
            return hand.press("timeline.close").await;
        }
        Err(hand.why_not(PROCEED.into()).await)
    }
}
