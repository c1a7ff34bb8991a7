//! The ruler's hand on the ledger and the waiting plan: corrections, rulings, steps and edits.

use brain::{
    Session,
    read::{self, Item, Words},
};
use war_room::{
    Directive, DirectiveStatus, Ledger, PlanEdits,
    ledger::{Cause, Ruling, Step, Subject},
};
use world::{
    Condition, Facts, World,
    condition::{Draft, Prefer},
};

use super::{Desk, edit::required};
use crate::{
    ReadingView, Result, Trouble,
    first_reading::{forget_the_map, world_before_play},
    models::log_wait,
    review::Review,
    words::RulersWords,
};

/// Standing directives may fill one part in this many of a briefing. Their goals and the work on them need more.
const DIRECTIVES_SHARE: usize = 6;

impl Desk {
    /// The saved world or, before there is one, what is known of the scenario. Says whether it was observed.
    pub(super) fn known_world(&self) -> Result<(World, bool)> {
        let world = self.read(|journal| self.saved_world(journal))?.0;
        let observed = world.map.is_some() || world.unparsed.is_some();
        Ok((if observed { world } else { world_before_play(&self.room().campaign()?.game, &[]) }, observed))
    }

    /// `edit` changes nothing unless it succeeds.
    fn edit_ledger(&self, edit: impl FnOnce(&mut Ledger, &Facts, u32) -> Result<()>) -> Result<()> {
        let (world, observed) = self.known_world()?;
        let edited = self.room().edit_ledger(|ledger| {
            let mut draft = ledger.clone();
            edit(&mut draft, &world.facts(), world.round.unwrap_or(1))?;
            draft.readings.iter_mut().filter(|_| !observed).for_each(forget_the_map);
            *ledger = draft;
            Ok(())
        });
        self.changed(edited)?.1
    }

    pub fn direct(&self, text: &str) -> Result<Directive> {
        let standing = self.room().standing_directives()?;
        let others = standing.iter().map(|it| it.text.as_str()).filter(|it| *it != text.trim());
        let length: usize = others.chain([text.trim()]).map(|text| text.chars().count() + 40).sum();
        let mut dossier = self.dossier(self.known_world()?.0, false)?;
        let (room, fitted) = (dossier.characters as usize, brain::briefing(&dossier).is_ok());
        dossier.directives.push(Directive { id: 0, text: text.repeat(2), status: DirectiveStatus::Standing });
        if !standing.is_empty() && length > room / DIRECTIVES_SHARE || fitted && brain::briefing(&dossier).is_err() {
            return Err(Trouble::input("There is no room in the briefing for that directive. Withdraw another first."));
        }
        let directive = self.changed(self.room().direct(text))?;
        if !directive.text.starts_with(Directive::FROM_VIEWERS) && dossier.ledger.vetoes().next().is_some() {
            self.room().edit_ledger(|ledger| ledger.note_directive(directive.id))?;
        }
        Ok(directive)
    }

    pub fn withdraw(&self, directive: u32) -> Result<()> {
        self.room().mark_directive(directive, DirectiveStatus::Withdrawn)?;
        let directives = self.room().directives()?;
        self.edit_ledger(|ledger, _, round| {
            ledger.follow_directives(&directives, round);
            Ok(())
        })
    }

    /// How a constitution that is being typed would be read, as far as that is free. Changes nothing.
    pub fn preview_reading(&self, text: &str) -> Result<ReadingView> {
        let words = Words { directive: None, text, constitution: text };
        Ok(ReadingView::of_words(words, &*self.room().ledger()?, &self.known_world()?.0.facts()))
    }

    /// Has the model read whatever is new in the constitution and the directives, ahead of the next turn.
    pub async fn read_words(&self) -> Result<()> {
        let (settings, (world, observed)) = (self.room().campaign()?.settings, self.known_world()?);
        let (mind, mut log) = (self.0.home.mind(&settings, &settings.model).await?, Vec::new());
        let mut session = Session::new(&mind, &settings, &mut log, &log_wait);
        let read = RulersWords::of(self.room())?.read(&mut session, self.room(), &world.facts()).await;
        self.changed(self.room().leave_calls(log))?;
        if !observed {
            self.edit_ledger(|_, _, _| Ok(()))?;
        }
        read
    }

    /// Of a sentence of a directive or of the constitution. It lasts as long as that sentence stands.
    pub fn correct(&self, directive: Option<u32>, sentence: &str, items: &[Item]) -> Result<()> {
        let all = RulersWords::of(self.room())?;
        let words = all.each().find(|words| words.directive == directive);
        let words = words.ok_or_else(|| Trouble::input("That directive no longer stands."))?;
        self.edit_ledger(|ledger, facts, round| {
            let mut reading = read::without_a_model(words, ledger.reading(directive), facts);
            read::correct(&mut reading, sentence, items, facts).map_err(Trouble::input)?;
            ledger.adopt(reading, facts, round);
            Ok(())
        })
    }

    pub fn rule(&self, subject: &Subject, ruling: Ruling) -> Result<()> {
        self.edit_ledger(|ledger, facts, round| Ok(ledger.rule(subject, ruling, facts, round)?))?;
        let ledger = self.room().ledger()?;
        let Subject::Goal { id } = subject else { return Ok(()) };
        let reading = ledger.readings.iter().find(|reading| reading.goals().any(|goal| goal.id == *id));
        let Some((directive, spent)) = reading.and_then(|it| Some((it.directive?, it.is_spent()))) else {
            return Ok(());
        };
        self.room().mark_directive(directive, if spent { DirectiveStatus::Met } else { DirectiveStatus::Standing })?;
        let directives = self.room().directives()?;
        self.edit_ledger(|ledger, _, round| {
            ledger.follow_directives(&directives, round);
            Ok(())
        })
    }

    pub fn abandon(&self, operation_id: &str, reason: &str) -> Result<()> {
        self.edit_ledger(|ledger, _, round| {
            let reason = format!("The ruler abandoned it. {}", reason.trim());
            ledger.operation_mut(operation_id)?.abandon(Cause::Ruler, reason.trim(), round);
            Ok(())
        })
    }

    /// Its words are entered as an order in the next plan, unless the Brain gives one for it.
    pub fn add_step(&self, operation_id: &str, action: &str, test: &Draft, due_in_rounds: u32) -> Result<()> {
        let order = war_room::PlannedOrder { text: required(action, "A step")?, ..Default::default() };
        let plan = war_room::Plan { orders: vec![order], messages: Vec::new() };
        let unusable =
            |_| Trouble::input("A step is entered as an order, so it needs a few words, and at most 2,000 characters.");
        let action = brain::check_edited_plan(plan, &World::default()).map_err(unusable)?.orders.remove(0).text;
        self.edit_ledger(|ledger, facts, round| {
            let test = test.condition().and_then(|test| test.place(facts, Prefer::Region)).map_err(Trouble::input)?;
            if !test.is_duty() && test.is_met(facts) {
                return Err(Trouble::input("That test passes already, so it would show nothing."));
            }
            let operation = ledger.operation_mut(operation_id)?;
            operation.abandoned = None;
            operation.steps.push(Step {
                step_id: operation.unused_step_id('r'),
                phase: operation.next_phase(),
                action,
                test: Some(test).filter(|test| *test != Condition::Event),
                added_round: Some(round),
                added_date: facts.world.date,
                due_round: Some(round.saturating_add(due_in_rounds.max(1))),
                rulers: true,
                ..Step::default()
            });
            Ok(())
        })
    }

    /// They outlast a restart, and Advance week carries them out. `None` discards them.
    pub fn save_plan_edits(&self, edits: Option<PlanEdits>) -> Result<()> {
        let review = self.read(|journal| Review::of(journal, self.room()))?;
        let edits = match (edits, review) {
            (None, _) => None,
            (Some(edits), Some(review)) if edits.proposal == review.edits.proposal => Some(review.after(edits)),
            _ => return Err(Trouble::input("That plan is no longer waiting.")),
        };
        self.changed(self.room().save_plan_edits(edits.as_ref()))
    }
}
