//! Observing the world, and journalling what was seen.

use std::{
    cmp::{Ordering, Reverse},
    time::{Duration, Instant},
};

use games::{Consultation, ErrorKind, Position};
use war_room::{
    Advisor, Digest, Journal,
    journal::{Act, Consulted, Entry, Observation, Outcome, Standing, Turn, Verdict},
};
use world::{Side, World};

use super::{Mandate, Reign};
use crate::{Remedy, Result, Stage, Trouble, pictures, seat::tab};

const USUAL_QUESTION: &str = "What are our greatest threat and our best opportunity right now? Be brief and specific.";
pub(crate) const RIVALS_CHARTED: usize = 5;
/// At full speed, foreign borders change faster than pictures of them are worth taking.
const BETWEEN_PICTURES: Duration = Duration::from_secs(10);

/// A look at the game that is not yet in the journal. Its world always has a round.
pub(super) struct Sighting {
    pub world: World,
    position: Position,
    /// The question, the state's text and the reply.
    consulted: Option<(String, String, String)>,
}

impl Reign {
    pub(super) async fn observe(&mut self, mandate: &Mandate) -> Result<()> {
        self.journal.forget_lost_proposals()?;
        self.observe_if_needed(mandate).await?;
        let Some(damage) = self.journal.new_damage()? else { return Ok(()) };
        self.kept_ledger = None;
        self.notice(damage.to_string())
    }

    /// Pays for no observation that the journal already holds.
    async fn observe_if_needed(&mut self, mandate: &Mandate) -> Result<()> {
        if let Mandate::Reroll(Some(question)) = mandate
            && !self.journal.turns().last().is_some_and(|turn| has_unused_answer(turn, question))
        {
            let sighting = self.consult(Some(question.clone())).await?;
            return self.note(sighting);
        }
        let unmoved = self.has_moved().await?.is_none_or(Ordering::is_eq);
        let current = self.journal.turns().last().filter(|turn| !turn.jumped && unmoved);
        let observed = current.filter(|turn| turn.trail.state.is_some() || !turn.trail.deliberations.is_empty());
        if let Some(world) = observed.and_then(Turn::observation).map(|seen| seen.world) {
            // The game may have been mended since our nation was seen to have fallen.
            if self.journal.holds(world)? && !has_fallen(self.journal.turns()) {
                return Ok(());
            }
            return self.look(false).await;
        }
        if matches!(mandate, Mandate::Approved(_)) {
            return Err(Trouble::input(
                "The game has moved on since this plan was made, so nothing was entered. Plan again.",
            ));
        }
        self.look(self.settings()?.advisor == Advisor::EveryTurn || self.room.question()?.is_some()).await
    }

    async fn look(&mut self, needs_advisor: bool) -> Result<()> {
        let glanced = if needs_advisor { None } else { self.glance().await? };
        let sighting = match glanced {
            Some(sighting) => sighting,
            None => self.consult(None).await?,
        };
        self.note(sighting)
    }

    /// An earlier round than the journal's is believed only of a game that has been loaded afresh.
    pub(super) async fn consult(&mut self, question: Option<String>) -> Result<Sighting> {
        let sighting = self.consult_page(question.clone()).await?;
        if sighting.world.round >= self.journal.turns().last().map(Turn::round_reached) {
            return Ok(sighting);
        }
        self.reload().await?;
        let fresh = self.game()?.position().await?;
        if fresh.round == sighting.world.round { Ok(sighting) } else { self.consult_page(question).await }
    }

    /// One question, which costs credits. The outer `Err` is the journal's, and the inner the game's.
    pub(super) async fn ask(&mut self, question: &str) -> Result<games::Result<Consultation>> {
        let attempt = self.record(None, Entry::Attempt { act: Act::Question { text: question.into() } })?;
        let asked = self.game()?.consult(question).await;
        let verdict = match asked.as_ref().map_err(|error| &error.kind) {
            Ok(_) => Verdict::Accepted,
            Err(ErrorKind::BadInput | ErrorKind::NoCredits) => Verdict::Rejected,
            Err(_) => Verdict::Unknown,
        };
        let detail = asked.as_ref().err().map(ToString::to_string);
        self.record(Some(attempt), Entry::Result(Outcome { verdict, detail, ..Outcome::default() }))?;
        Ok(asked)
    }

    async fn consult_page(&mut self, question: Option<String>) -> Result<Sighting> {
        self.board.stage(Stage::Observing, "Asking the advisor");
        let mut question = question.or(self.room.question()?).unwrap_or_else(|| USUAL_QUESTION.into());
        let Consultation { mut world, state, advice } = match self.ask(&question).await? {
            // The game would not take the question, so nothing was asked or paid for.
            Err(error) if error.kind == ErrorKind::BadInput && question != USUAL_QUESTION => {
                question = USUAL_QUESTION.into();
                self.ask(&question).await??
            }
            consulted => consulted?,
        };
        let position = self.game()?.position().await?;
        world.date = world.date.or(position.date);
        world.round = world.round.or(position.round).or_else(|| Some(count_round(self.journal.turns(), &world)));
        Ok(Sighting { world, position, consulted: Some((question, state, advice)) })
    }

    /// A free look, used only when it shows the round that the journal expects.
    async fn glance(&mut self) -> Result<Option<Sighting>> {
        let expected = self.journal.turns().last().map(Turn::round_reached);
        let world = self.game()?.glance().await?.filter(|world| expected.is_some() && world.round == expected);
        let Some(world) = world.filter(|world| world.map.is_some()) else { return Ok(None) };
        Ok(Some(Sighting { world, position: self.game()?.position().await?, consulted: None }))
    }

    /// After a jump, shows the ruler what it did without waiting for the next turn, where that costs nothing.
    pub(super) async fn look_around(&mut self) -> Result<()> {
        if self.journal.turns().last().is_some_and(|turn| turn.jumped) {
            match self.glance().await {
                Ok(Some(sighting)) => self.note(sighting).and_then(|()| self.reconcile())?,
                Ok(None) => {}
                Err(trouble) => tracing::warn!(%trouble, "no free look after the jump"),
            }
        }
        self.take_picture().await;
        Ok(())
    }

    async fn take_picture(&mut self) {
        let (turns, Some(seat)) = (self.journal.turns(), &self.seat) else { return };
        let unobserved = turns.last().is_none_or(|turn| turn.jumped);
        let transfers = turns.last().map(|turn| &turn.changes.transfers[..]).unwrap_or_default();
        let due = self
            .last_picture
            .is_none_or(|last| last.elapsed() > BETWEEN_PICTURES && (unobserved || !transfers.is_empty()));
        if due || !unobserved && transfers.iter().any(|transfer| transfer.side != Side::Foreign) {
            let turn = (turns.len() + usize::from(unobserved) - 1) as u32;
            let taken = seat.screen().picture().await.map_err(std::io::Error::other);
            if let Err(error) = taken.and_then(|jpeg| pictures::save(&self.room, turn, &jpeg)) {
                tracing::warn!(%error, "no picture of this turn");
            }
            self.last_picture = Some(Instant::now());
            self.board.changed();
        }
    }

    /// Journals a sighting, and says so if it is not the round that was expected.
    pub(super) fn note(&mut self, Sighting { mut world, position, consulted }: Sighting) -> Result<()> {
        self.recover_events(&world)?;
        let (round, game) = (world.round.unwrap_or(1), self.room.campaign()?.game);
        let last = self.journal.turns().last();
        let expected = last.map(Turn::round_reached);
        let parent = last.and_then(|turn| turn.trail.jump);
        world.nation = world.nation.or(last.and_then(|turn| turn.nation.clone())).or(game.nation);
        world.forget_distant_past();
        if Some(round) < expected {
            // Turns that were kept only in outline may be the latest again.
            self.journal = Journal::open(&self.room)?;
        }
        self.identify(&mut world, round)?;
        if world.chats.iter().flat_map(|chat| &chat.messages).any(|message| message.round.is_none()) {
            brain::date_chats(&mut world, &self.journal.latest_world()?, self.journal.turns());
        }

        if let Some((_, state, advice)) = &consulted {
            self.room.save_state(state, advice)?;
        }
        self.room.save_ownership(&world)?;
        let observation = Observation {
            game_id: game.id.unwrap_or_default(),
            round,
            date: world.date,
            nation: world.nation.clone(),
            world: self.journal.keep_world(&self.lease, &world)?,
            consulted: consulted.map(|(question, state, _)| Consulted { question, state: Digest::of(state) }),
            standings: standings(&world),
            tab: tab(&position),
        };
        self.record(parent, Entry::Observation(observation))?;

        for damage in &world.damage {
            if !self.now()?.notices.contains(damage) {
                self.notice(damage.clone())?;
            }
        }
        if world.map.is_none() {
            self.notice(
                "The game's state could not be parsed. The Brain gets it as text, and no ownership is claimed.".into(),
            )?;
        }
        match expected {
            Some(expected) if round > expected => {
                self.notice(format!("Someone else played the game on from round {expected} to round {round}."))
            }
            Some(expected) if round < expected => {
                let text = format!(
                    "The game was rewound from round {expected} to round {round}. What the ledger gained after it is set \
                     aside, and returns if the game comes forward again."
                );
                self.notice(text.clone())?;
                self.reconcile()?;
                Err(Trouble::new(Remedy::LookAtGame, format!("{text} Carry on to play from there.")))
            }
            _ => Ok(()),
        }
    }

    /// Carries ids and the names of namesakes over from the last map, and sets the outlines aside.
    fn identify(&mut self, world: &mut World, round: u32) -> Result<()> {
        let turns = self.journal.turns().iter().filter(|turn| !turn.undone && turn.regions().is_some());
        let stored = turns.rev().find(|turn| turn.round <= round).and_then(Turn::observation).map(|seen| seen.world);
        // Reconciling says so if that world is lost.
        world.identify(&stored.and_then(|digest| self.journal.world(digest).ok()).unwrap_or_default());
        Ok(self.room.keep_outlines(&std::mem::take(&mut world.outlines))?)
    }

    pub(super) fn require_a_nation(&self) -> Result<()> {
        if has_fallen(self.journal.turns()) {
            return Err(Trouble::new(
                Remedy::Rethink,
                "Our nation has fallen: it owns no region. Rewind or mend the game and carry on, or start a new campaign.",
            ));
        }
        Ok(())
    }
}

/// The advisor has answered this question, and no proposal has come of it yet.
fn has_unused_answer(turn: &Turn, question: &str) -> bool {
    let Some((asked, seen)) = &turn.trail.observation else { return false };
    let used = turn.trail.deliberations.iter().any(|(record, _, it)| record > asked && it.proposal.is_some());
    !turn.jumped && !used && seen.consulted.as_ref().is_some_and(|it| it.question == question)
}

/// A nation that starts with no land can be played. One that has lost all of it has fallen.
pub(crate) fn has_fallen(turns: &[Turn]) -> bool {
    turns.last().is_some_and(|now| now.regions() == Some(0))
        && turns.iter().rev().any(|turn| !turn.undone && turn.regions() > Some(0))
}

/// For a game that shows no round anywhere: a new date is a new round.
fn count_round(turns: &[Turn], world: &World) -> u32 {
    let Some(last) = turns.last() else { return 1 };
    let same_day = turns.iter().rfind(|turn| !turn.undone && world.date.is_some() && turn.date == world.date);
    same_day.map_or(last.round + u32::from(last.jumped || world.date > last.date), |turn| turn.round)
}

fn standings(world: &World) -> Vec<Standing> {
    let Some((atlas, nation)) = world.atlas().zip(world.nation.clone()) else { return Vec::new() };
    let mut rivals: Vec<_> = atlas.rivals().collect();
    rivals.sort_by_key(|polity| Reverse((polity.regions.len(), polity.units.len())));
    let rivals = rivals.into_iter().take(RIVALS_CHARTED).map(|it| (it.name.clone(), it.regions.len()));
    let all = [(nation, atlas.our_regions().len())].into_iter().chain(rivals);
    all.map(|(polity, regions)| Standing { polity, regions: regions as u32 }).collect()
}
