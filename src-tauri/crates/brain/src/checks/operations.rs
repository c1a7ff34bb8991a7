//! Ledger updates. The Brain opens, extends and abandons operations. It completes nothing.

use war_room::ledger::{Cause, Goal, Operation, Reading, Step};
use world::{Condition, names, names::filled};

use super::Checker;
use crate::{Dossier, answer, briefing::clip};

/// So that the ledger always fits a briefing.
pub(crate) const MOST_OPEN_OPERATIONS: usize = 10;
pub(super) const LONGEST_TEXT: usize = 400;

/// An operation as the answer would leave it.
pub(super) struct Update {
    pub operation: Operation,
    /// What the answer called it.
    pub called: String,
    /// What the answer called its steps, and the ids that they have.
    pub renamed: Vec<(String, String)>,
}

impl Update {
    /// With only its new and changed steps.
    pub fn changes(&self, dossier: &Dossier) -> Operation {
        let (mut operation, old) = (self.operation.clone(), dossier.ledger.operation(&self.operation.operation_id));
        operation.steps.retain(|step| old.is_none_or(|old| !old.steps.contains(step)));
        operation
    }
}

impl<'d> Checker<'_, 'd> {
    pub(super) fn operation(&mut self, draft: &answer::Operation) {
        let called = clip(filled(&draft.operation_id).as_ref().unwrap_or(&draft.goal).trim(), 60);
        let earlier = self.updates.iter().position(|update| names::same(&update.called, &called));
        let Some(mut update) = earlier.map(|at| self.updates.remove(at)).or_else(|| self.take_up(called, draft)) else {
            return;
        };
        let (round, id) = (self.dossier.round(), update.operation.operation_id.clone());
        let (before, is_new) = (update.operation.clone(), self.dossier.ledger.operation(&id).is_none());
        if update.operation.test.is_none() {
            let test = self.test(&format!("Operation {id}"), draft.test.as_ref());
            update.operation.test = test.filter(|test| test.is_duty() || !test.is_met(self.facts));
        }
        draft.steps.iter().for_each(|step| self.step(&mut update, step));
        let operation = &mut update.operation;
        if let Some((reading, goal)) = self.goal_served(operation, &draft.serves) {
            (operation.serves, operation.directive) = (Some(goal.id), reading.directive);
        }
        if let Some(reason) = filled(&draft.abandon_reason) {
            if operation.has_rulers_step() {
                self.corrections.push(format!("{id} was not abandoned: it holds a step of the ruler's."));
            } else {
                operation.abandon(Cause::Brain, &clip(&reason, LONGEST_TEXT), round);
            }
        }
        match self.forbids(operation, &before, is_new) {
            Some(why) => self.forbid(&update.called, why),
            None => self.updates.push(update),
        }
    }

    fn forbid(&mut self, called: &str, why: String) {
        self.corrections.push(format!("Your update of {called} was dropped. {why}"));
        self.forbidden.push((called.into(), why));
    }

    /// The open operation of that name, or a new one.
    fn take_up(&mut self, called: String, draft: &answer::Operation) -> Option<Update> {
        let ledger = &self.dossier.ledger;
        let same_goal =
            || ledger.open_operations().find(|it| !it.goal.is_empty() && names::same(&it.goal, &draft.goal));
        let named = ledger.operation(&called);
        let goal = filled(&draft.goal).or_else(|| draft.steps.iter().find_map(|step| filled(&step.action)));
        let operation = match (named.filter(|it| it.is_open()).or_else(same_goal), goal) {
            (Some(open), _) => open.clone(),
            _ if filled(&draft.abandon_reason).is_some() => return None,
            (None, _) if named.is_some_and(Operation::is_vetoed) => {
                self.forbid(&called, format!("The ruler abandoned “{}”.", named?.goal));
                return None;
            }
            (None, Some(goal)) => self.open(&called, &goal)?,
            (None, None) => {
                self.corrections.push(format!("There is no open operation “{called}”, and a new one needs a goal."));
                return None;
            }
        };
        Some(Update { operation, called, renamed: Vec::new() })
    }

    fn open(&mut self, called: &str, goal: &str) -> Option<Operation> {
        let Dossier { ledger, long_ended, .. } = self.dossier;
        // Those of an import do not count, or one with many could never be joined by another.
        let ours = |it: &&Operation| it.steps.is_empty() || it.steps.iter().any(|step| step.added_round.is_some());
        let untouched = ledger.open_operations().filter(ours).filter(|it| self.updated(&it.operation_id).is_none());
        if untouched.count() + self.updates.iter().filter(|it| it.operation.is_open()).count() >= MOST_OPEN_OPERATIONS {
            let why = format!("{MOST_OPEN_OPERATIONS} operations are open already. Abandon one first.");
            self.corrections.push(format!("{called} was not opened: {why}"));
            return None;
        }
        let is_free = |id: &String| {
            ledger.operation(id).is_none()
                && self.updated(id).is_none()
                && !long_ended.iter().any(|it| names::same(it, id))
        };
        let numbered = (self.dossier.round()..).map(|number| format!("{called}_R{number}"));
        let operation_id = [called.to_owned()].into_iter().chain(numbered).find(is_free)?;
        Some(Operation { operation_id, goal: clip(goal, LONGEST_TEXT), current_phase: 1.0, ..Operation::default() })
    }

    fn updated(&self, id: &str) -> Option<&Update> {
        self.updates.iter().find(|update| update.operation.is(id))
    }

    fn goal_called(&self, label: &str) -> Option<(&'d Reading, &'d Goal)> {
        self.dossier.ledger.goal(label.trim().trim_start_matches(['g', 'G']).parse().ok()?)
    }

    /// The one that the answer names, or else one that wants the same land or treaty.
    fn goal_served(&self, operation: &Operation, named: &str) -> Option<(&'d Reading, &'d Goal)> {
        let same_aim = |(_, goal): &(_, &Goal)| operation.aims_at(&goal.test, self.facts.atlas.as_ref());
        self.goal_called(named)
            .or_else(|| self.dossier.ledger.goals().find(same_aim).filter(|_| operation.serves.is_none()))
    }

    fn forbids(&self, operation: &Operation, before: &Operation, is_new: bool) -> Option<String> {
        let ledger = &self.dossier.ledger;
        let mut new_aims = operation.aims().filter(|aim| !before.aims().any(|old| old == *aim));
        let same_words = || ledger.vetoes().find(|veto| is_new && names::same(&veto.goal, &operation.goal));
        (new_aims.find_map(|aim| ledger.forbids(aim, self.facts.atlas.as_ref())))
            .or_else(|| Some(format!("The ruler abandoned “{}”.", same_words()?.goal)))
            .or_else(|| {
                let (reading, goal) = ledger.goal(operation.serves.filter(|_| is_new)?)?;
                ledger.obstacle(reading, goal, self.facts.atlas.as_ref())
            })
    }

    /// The id of the operation that an order or a message names. Where it names a goal, one is opened for that.
    pub(super) fn link(&mut self, place: &str, named: &str) -> Option<String> {
        let named = clip(&filled(named).filter(|named| named != "none")?, 60);
        let ledger = &self.dossier.ledger;
        if let Some((called, _)) = self.forbidden.iter().find(|(called, _)| names::same(called, &named)) {
            return Some(called.clone());
        }
        let updated = self.updates.iter().find(|update| names::same(&update.called, &named)).map(|it| &it.operation);
        match (updated.or(ledger.operation(&named)), self.goal_called(&named)) {
            (Some(operation), _) => {
                let called_off = operation.abandoned.as_ref().filter(|it| it.cause != Cause::Brain);
                let why = called_off.map(|it| format!("It serves “{}”, which is over. {}", operation.goal, it.reason));
                self.forbidden.extend(why.map(|why| (operation.operation_id.clone(), why)));
                Some(operation.operation_id.clone())
            }
            (None, Some((reading, goal))) => self.operation_for(reading, goal, named),
            (None, None) => {
                self.corrections.push(format!("{place} was kept without its link: there is no operation “{named}”."));
                None
            }
        }
    }

    fn operation_for(&mut self, reading: &Reading, goal: &Goal, called: String) -> Option<String> {
        let ledger = &self.dossier.ledger;
        let open = || self.updates.iter().map(|update| &update.operation).chain(ledger.open_operations());
        if let Some(serving) = open().find(|operation| operation.serves == Some(goal.id)) {
            return Some(serving.operation_id.clone());
        }
        if let Some(why) = ledger.obstacle(reading, goal, self.facts.atlas.as_ref()) {
            self.forbidden.push((called.clone(), why));
            return Some(called);
        }
        if goal.met || goal.test.is_duty() {
            return None;
        }
        let test = Some(goal.test.clone()).filter(|test| *test != Condition::Event);
        let step = Step { test: test.clone(), ..self.new_step("s1".into(), 1.0, &goal.text) };
        let opened = self.open(&format!("GOAL_{}", goal.id), &goal.text)?;
        let operation =
            Operation { serves: Some(goal.id), directive: reading.directive, test, steps: vec![step], ..opened };
        let id = operation.operation_id.clone();
        self.updates.push(Update { operation, called, renamed: Vec::new() });
        Some(id)
    }

    /// The step that an order names or, where its operation has only one pending, that one.
    pub(super) fn step_linked(&self, operation_id: &str, named: &str) -> Option<String> {
        let update = self.updated(operation_id);
        let operation = update.map(|it| &it.operation).or(self.dossier.ledger.operation(operation_id))?;
        let renamed = update.into_iter().flat_map(|update| &update.renamed);
        let renamed =
            renamed.filter(|(given, _)| !given.is_empty()).find(|(given, _)| given.eq_ignore_ascii_case(named));
        let only = operation.pending().next().filter(|_| operation.pending().count() == 1);
        renamed.map(|(_, id)| id).or(operation.step(named).or(only).map(|step| &step.step_id)).cloned()
    }
}
