//! Ledger updates. The Brain may add, reword, reschedule and abandon steps, and cite events. It completes nothing.

use war_room::ledger::{Operation, Step};
use world::{Test, claims, names};

use super::Checker;
use crate::{
    answer::{self, filled},
    briefing::clip,
};

const MOST_NEW_OPERATIONS: usize = 12;
const MOST_NEW_STEPS: usize = 20;
const LONGEST_TEXT: usize = 600;
const LATEST_DEADLINE: u32 = 100;

/// One operation's changes.
pub(super) struct Update {
    /// With only its new and changed steps.
    pub operation: Operation,
    /// Step ids that the answer used for new steps, and the ids that those steps were given.
    pub renamed: Vec<(String, String)>,
}

impl Checker<'_, '_> {
    pub(super) fn operations(&mut self, drafts: &[answer::Operation]) -> Vec<Update> {
        let mut updates: Vec<Update> = Vec::new();
        for draft in drafts {
            if updates.iter().any(|earlier| earlier.operation.is(&draft.operation_id)) {
                self.problems.push(format!("Operation “{}” is updated twice. Merge the two.", draft.operation_id));
            }
            updates.extend(self.operation(draft));
        }
        if updates.iter().filter(|it| self.dossier.ledger.operation(&it.operation.operation_id).is_none()).count()
            > MOST_NEW_OPERATIONS
        {
            self.problems.push(format!("Open at most {MOST_NEW_OPERATIONS} operations in one round."));
        }
        updates
    }

    fn operation(&mut self, draft: &answer::Operation) -> Option<Update> {
        let old = self.dossier.ledger.operation(&draft.operation_id);
        if self.dossier.long_ended.iter().any(|(id, _)| names::same(id, &draft.operation_id)) {
            self.problems
                .push(format!("Operation “{}” ended long ago. Give a new one another id.", draft.operation_id));
        }
        let mut operation = match (old, filled(&draft.operation_id), filled(&draft.goal)) {
            (Some(old), ..) => old.clone(),
            (None, Some(id), Some(_)) if filled(&draft.abandon_reason).is_none() => {
                Operation { operation_id: clip(&id, 80), current_phase: 1.0, ..Operation::default() }
            }
            _ => {
                let problem = self.unknown_operation(&draft.operation_id);
                self.problems.push(format!("{problem} A new operation needs an id and a goal."));
                return None;
            }
        };
        if let Some(goal) = filled(&draft.goal).filter(|goal| *goal != operation.goal) {
            operation.goal = clip(&goal, LONGEST_TEXT);
        }
        operation.current_phase = draft.current_phase.unwrap_or(operation.current_phase);
        let standing = draft.directive.filter(|id| self.dossier.directives.iter().any(|it| it.id == *id));
        operation.directive = standing.or(operation.directive);

        let (known, mut renamed) = (operation.steps.len(), Vec::new());
        for draft in &draft.steps {
            let Some(index) = self.find_or_add(&mut operation, draft, known) else { continue };
            renamed.push((draft.step_id.trim().to_owned(), operation.steps[index].step_id.clone()));
            let place = format!("Step {} of {}", operation.steps[index].step_id, operation.operation_id);
            self.revise(&place, &mut operation.steps[index], draft);
        }
        if operation.steps.len() > known + MOST_NEW_STEPS {
            self.problems.push(format!("Add at most {MOST_NEW_STEPS} steps to {} at once.", operation.operation_id));
        }
        if let Some(reason) = filled(&draft.abandon_reason) {
            operation.abandon(&clip(&reason, LONGEST_TEXT), self.dossier.round());
        }
        operation.steps.retain(|step| old.is_none_or(|old| !old.steps.contains(step)));
        Some(Update { operation, renamed })
    }

    /// The pending step that `draft` speaks of. `None` when it only repeats one that has ended.
    fn find_or_add(&mut self, operation: &mut Operation, draft: &answer::Step, known: usize) -> Option<usize> {
        let action = filled(&draft.action);
        let same_id = |step: &Step| step.step_id.eq_ignore_ascii_case(draft.step_id.trim());
        let same_words = |step: &Step| action.as_ref().is_some_and(|action| names::same(action, &step.action));
        let steps = &operation.steps;
        // Other words with another test are another step, even under an id that is in use.
        let test = draft.test.as_ref().and_then(|test| self.read_test(test).ok().flatten());
        let fixed = |step: &Step| step.test.clone().filter(|test| *test != Test::Event);
        let another = |step: &Step| {
            action.is_some()
                && !same_words(step)
                && test.as_ref().zip(fixed(step)).is_some_and(|(new, old)| *new != old)
        };
        let by_id = steps[..known].iter().position(|step| same_id(step) && step.is_pending() && !another(step));
        if let Some(index) = by_id.or_else(|| steps.iter().position(|step| same_words(step) && step.is_pending())) {
            return Some(index);
        }
        let fresh_id = filled(&draft.step_id).filter(|id| id.len() <= 20 && operation.step(id).is_none());
        let pending = !draft.status.eq_ignore_ascii_case("complete") && !draft.status.eq_ignore_ascii_case("failed");
        let ended = steps.iter().any(|step| same_words(step) && fresh_id.is_none() || same_id(step) && !pending);
        let action = action.filter(|_| !ended)?;
        operation.steps.push(Step {
            step_id: fresh_id.unwrap_or_else(|| operation.unused_step_id('s')),
            phase: draft.phase.unwrap_or(operation.current_phase),
            action: clip(&action, LONGEST_TEXT),
            added_round: Some(self.dossier.round()),
            added_date: self.dossier.world.date,
            ..Step::default()
        });
        Some(operation.steps.len() - 1)
    }

    fn revise(&mut self, place: &str, step: &mut Step, draft: &answer::Step) {
        let round = self.dossier.round();
        let reason = filled(&draft.reason).map(|reason| clip(&reason, LONGEST_TEXT));
        if draft.status.eq_ignore_ascii_case("failed") {
            return step.fail(reason.as_deref().unwrap_or("The Brain gave no reason."), round);
        }
        let reworded =
            filled(&draft.action).map(|it| clip(&it, LONGEST_TEXT)).filter(|it| !names::same(it, &step.action));

        // A deadline moves only for a reason or a new approach, or restating a step would put it off for ever.
        let due = draft.due_in_rounds.map(|rounds| round + rounds.clamp(1, LATEST_DEADLINE));
        let retried = step.is_overdue(round) && reworded.is_some();
        if step.due_round.is_none() || retried || due.is_some() && reason.is_some() {
            let retry = retried.then(|| format!("Retried differently. It was: {}", clip(&step.action, 200)));
            step.reason = step.due_round.and(reason.or(retry));
            step.due_round = due.or(Some(round + Step::DEFAULT_ROUNDS));
        }
        let kept = step.test.clone();
        let is_new = kept.is_none() && step.added_round == Some(round);
        if step.test.as_ref().is_none_or(|test| *test == Test::Event) {
            step.test = self.test(place, draft.test.as_ref()).or(step.test.take());
        }
        step.action = reworded.unwrap_or(step.action.clone());
        if !step.test.as_ref().is_some_and(|test| kept.as_ref() == Some(test) && test.proves_territory()) {
            step.test = self.held_to_the_map(place, &step.action, step.test.take());
        }
        if is_new && step.test.as_ref().is_some_and(|test| self.proves_nothing(test)) {
            self.corrections.push(format!("{place} lost its test, which already passes and so would prove nothing."));
            step.test = None;
        }

        if let Some(title) = filled(&draft.cited_event).filter(|_| step.test == Some(Test::Event)) {
            // The briefing puts a date before each headline, and models copy it.
            let undated = title.split_once(": ").filter(|(date, _)| date.parse::<world::Date>().is_ok());
            let event = self.dossier.world.event(undated.map_or(&title, |(_, title)| title), step.added_date);
            match event.filter(|event| claims::unbacked(&event.title, self.atlas).is_none()) {
                Some(event) => step.citation = Some(event.title.clone()),
                None => self.corrections.push(format!(
                    "{place} cites “{}”, which did not happen since the step began or is not borne out by the map.",
                    clip(&title, 100)
                )),
            }
        } else if draft.status.eq_ignore_ascii_case("complete") {
            self.corrections.push(format!("{place} was called complete. It stays pending until its test passes."));
        }
    }

    pub(super) fn unknown_operation(&self, id: &str) -> String {
        let open = self.dossier.ledger.open_operations().map(|operation| operation.operation_id.as_str());
        format!("There is no operation “{}”.{}", clip(id, 80), names::did_you_mean(id, open))
    }

    /// Overdue steps that the answer passes over.
    pub(super) fn neglected_steps(&self, updates: &[Update]) -> Vec<String> {
        let round = self.dossier.round();
        let mut reminders = Vec::new();
        for operation in self.dossier.ledger.open_operations() {
            let update = updates.iter().find(|update| update.operation.is(&operation.operation_id));
            let steps =
                operation.pending().map(|old| update.and_then(|it| it.operation.step(&old.step_id)).unwrap_or(old));
            for step in steps.filter(|it| it.is_overdue(round) && it.test.is_some()) {
                reminders.push(format!(
                    "Step {} of {} is overdue. Retry it differently, reschedule it with a reason, or abandon it.",
                    step.step_id, operation.operation_id
                ));
            }
        }
        reminders
    }
}
