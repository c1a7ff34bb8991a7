//! Adding, rewording, rescheduling and dropping steps.

use war_room::ledger::{Operation, Step};
use world::{
    Condition,
    condition::{Draft, Prefer},
    names::{self, filled},
};

use super::{
    Checker,
    operations::{LONGEST_TEXT, Update},
};
use crate::{answer, briefing::clip};

const MOST_PENDING_STEPS: usize = 6;
const LATEST_DEADLINE: u32 = 100;

impl Checker<'_, '_> {
    /// `None` leaves it to the news.
    pub(super) fn test(&mut self, place: &str, draft: Option<&Draft>) -> Option<Condition> {
        let test = draft?.condition().and_then(|test| test.place(self.facts, Prefer::Region));
        match self.or_correct(&format!("{place} lost its test, so only the news can show it."), test)? {
            // With no map to check a name against, a slip of the pen would later pass for a polity that is gone.
            Condition::PolityGone { .. } if self.facts.atlas.is_none() => None,
            Condition::Event => None,
            test => Some(test),
        }
    }

    pub(super) fn new_step(&self, step_id: String, phase: f64, action: &str) -> Step {
        let (added_round, added_date) = (Some(self.dossier.round()), self.dossier.world.date);
        Step { step_id, phase, action: clip(action, LONGEST_TEXT), added_round, added_date, ..Step::default() }
    }

    pub(super) fn step(&mut self, Update { operation, renamed, .. }: &mut Update, draft: &answer::Step) {
        let called = draft.step_id.trim();
        let place = format!(
            "Step “{}” of {}",
            clip(filled(&draft.action).as_deref().unwrap_or(called), 60),
            operation.operation_id
        );
        let test = self.test(&place, draft.test.as_ref());
        let Some(index) = self.find_or_add(&place, operation, draft, test.as_ref()) else { return };
        let step = &mut operation.steps[index];
        renamed.push((called.to_owned(), step.step_id.clone()));
        if draft.status.eq_ignore_ascii_case("complete") {
            self.corrections.push(format!("{place} was called complete. It stays pending until evidence shows it."));
        }
        if step.rulers {
            return;
        }
        // A test cannot be exchanged, or the Brain could move the aim until it was met.
        if step.condition() == &Condition::Event {
            match test {
                Some(test) if !test.is_duty() && test.is_met(self.facts) => self
                    .corrections
                    .push(format!("{place} lost its test, which passes already and so would prove nothing.")),
                test => step.test = test.or(step.test.take()),
            }
        }
        self.revise(step, draft);
    }

    /// The pending step that `draft` speaks of. `None` when it only repeats one that has ended.
    fn find_or_add(
        &mut self,
        place: &str,
        operation: &mut Operation,
        draft: &answer::Step,
        test: Option<&Condition>,
    ) -> Option<usize> {
        let (action, steps) = (filled(&draft.action), &operation.steps);
        let same_id = |step: &Step| step.step_id.eq_ignore_ascii_case(draft.step_id.trim());
        let same_words = |step: &Step| action.as_ref().is_some_and(|action| names::same(action, &step.action));
        // Where the words are all that says what is to be done, other words are another step.
        let is_it =
            |step: &Step| action.is_none() || step.test.as_ref().is_some_and(|old| test.is_none_or(|it| it == old));
        let by_words = steps.iter().position(|step| step.is_pending() && same_words(step));
        if let Some(index) =
            by_words.or_else(|| steps.iter().position(|it| it.is_pending() && same_id(it) && is_it(it)))
        {
            return Some(index);
        }
        let fresh_id = filled(&draft.step_id).filter(|id| id.len() <= 20 && operation.step(id).is_none());
        let restates = steps
            .iter()
            .any(|step| same_words(step) && fresh_id.is_none() && (same_id(step) || step.evidence.is_some()));
        let action = action.filter(|_| !restates && !draft.status.eq_ignore_ascii_case("failed"))?;
        let (step_id, round) = (fresh_id.unwrap_or_else(|| operation.unused_step_id('s')), self.dossier.round());
        if let Some(old) = operation.steps.iter_mut().find(|it| same_id(it) && it.is_overdue(round) && !it.rulers) {
            old.fail(&format!("It was overdue, and {step_id} took its place."), round);
        }
        if operation.pending().filter(|step| step.added_round.is_some()).count() >= MOST_PENDING_STEPS {
            self.corrections.push(format!("{place} was not added: {MOST_PENDING_STEPS} steps are pending already."));
            return None;
        }
        operation.steps.push(self.new_step(step_id, operation.next_phase(), &action));
        Some(operation.steps.len() - 1)
    }

    fn revise(&self, step: &mut Step, draft: &answer::Step) {
        let round = self.dossier.round();
        let reason = filled(&draft.reason).map(|reason| clip(&reason, LONGEST_TEXT));
        if draft.status.eq_ignore_ascii_case("failed") {
            return step.fail(reason.as_deref().unwrap_or("The Brain gave no reason."), round);
        }
        let reworded =
            filled(&draft.action).map(|it| clip(&it, LONGEST_TEXT)).filter(|it| !names::same(it, &step.action));

        // A deadline moves only for a reason or a new approach, or restating a step would put it off for ever.
        let due = (draft.due_in_rounds > 0).then(|| round + draft.due_in_rounds.min(LATEST_DEADLINE));
        let retried = step.is_overdue(round) && reworded.is_some();
        if step.due_round.is_none() || retried || due.is_some() && reason.is_some() {
            let why = reason.unwrap_or_else(|| format!("it was “{}”", clip(&step.action, 200)));
            step.reason = step.due_round.map(|_| format!("Rescheduled in round {round}: {why}"));
            step.first_due_round = step.first_due_round.or(step.due_round);
            step.due_round = due.or(Some(round + Step::DEFAULT_ROUNDS));
        }
        step.action = reworded.unwrap_or(step.action.clone());
    }
}
