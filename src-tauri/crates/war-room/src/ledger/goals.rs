//! Which goals and red lines are in force, and what follows in the ledger when that changes.

use world::{Atlas, Condition, Facts};

use super::{Cause, Goal, Ledger, Operation, Reading, RedLine};
use crate::{Directive, DirectiveStatus};

impl Ledger {
    /// Of a directive, or of the constitution.
    pub fn reading(&self, directive: Option<u32>) -> Option<&Reading> {
        self.readings.iter().find(|reading| reading.directive == directive)
    }

    pub fn in_force(&self) -> impl DoubleEndedIterator<Item = &Reading> {
        self.readings.iter().filter(|reading| !reading.ended)
    }

    pub fn goals(&self) -> impl Iterator<Item = (&Reading, &Goal)> {
        self.in_force().flat_map(|reading| reading.goals().map(move |goal| (reading, goal)))
    }

    pub fn goal(&self, id: u32) -> Option<(&Reading, &Goal)> {
        self.goals().find(|(_, goal)| goal.id == id)
    }

    pub(super) fn goals_mut(&mut self) -> impl Iterator<Item = &mut Goal> {
        self.readings.iter_mut().flat_map(|reading| &mut reading.sentences).flat_map(|sentence| &mut sentence.goals)
    }

    pub fn red_lines(&self) -> impl Iterator<Item = &RedLine> {
        self.in_force().flat_map(Reading::red_lines)
    }

    /// The tests of the goals and bounds that are about this figure, each with its value.
    pub fn asked_of(&self, name: &str) -> impl Iterator<Item = (&Condition, f64)> {
        let tests =
            self.goals().map(|(_, goal)| &goal.test).chain(self.red_lines().filter_map(|line| line.ban.bound()));
        tests.filter_map(move |test| match test {
            Condition::Figure { figure, value, .. } if world::names::same(figure, name) => Some((test, *value)),
            _ => None,
        })
    }

    pub fn names_figure(&self, name: &str) -> bool {
        self.asked_of(name).next().is_some()
    }

    /// The operations that the ruler abandoned, whose aims are not to be taken up again.
    pub fn vetoes(&self) -> impl Iterator<Item = &Operation> {
        self.operations.iter().filter(|operation| operation.is_vetoed())
    }

    /// Why `test` is not to be worked towards.
    pub fn forbids(&self, test: &Condition, atlas: Option<&Atlas>) -> Option<String> {
        let crossed = atlas.and_then(|atlas| self.red_lines().find(|line| line.ban.forbids(test, atlas)));
        crossed.map(|line| format!("It crosses the red line “{}”.", line.text)).or_else(|| {
            let veto = self.vetoes().find(|veto| veto.aims_at(test, atlas))?;
            Some(format!("The ruler abandoned “{}”.", veto.goal))
        })
    }

    /// Why a goal, or a part of it, is not being pursued.
    pub fn obstacle(&self, reading: &Reading, goal: &Goal, atlas: Option<&Atlas>) -> Option<String> {
        let same_words = || self.vetoes().find(|veto| veto.serves == Some(goal.id) && veto.goal == goal.text);
        (reading.conflict.clone().or_else(|| self.forbids(&goal.test, atlas)))
            .or_else(|| same_words().map(|_| "The ruler abandoned its operation.".into()))
            .filter(|_| !goal.met)
    }

    /// Puts a reading in the place of the last one of the same words. Work on a goal that is gone ends with it.
    pub fn adopt(&mut self, mut reading: Reading, facts: &Facts, round: u32) {
        for goal in reading.sentences.iter_mut().flat_map(|sentence| &mut sentence.goals) {
            // Its state may have moved on while the words were being read.
            match self.reading(reading.directive).and_then(|old| old.goals().find(|old| old.id == goal.id)) {
                Some(old) => (goal.met, goal.evidence) = (old.met, old.evidence.clone()),
                None => {
                    self.last_id += 1;
                    goal.id = self.last_id;
                    // To ask again for what one abandoned is to change one's mind.
                    let asked_again = |veto: &&mut Operation| veto.aims_at(&goal.test, facts.atlas.as_ref());
                    self.operations.iter_mut().filter(asked_again).for_each(Operation::lift_veto);
                }
            }
        }
        let place = self.readings.iter().position(|old| old.directive == reading.directive);
        let old = place.map(|place| self.readings.remove(place)).unwrap_or_default();
        for operation in self.operations.iter_mut().filter(|operation| operation.is_open()) {
            let Some(served) = old.goals().find(|goal| operation.serves == Some(goal.id)) else { continue };
            let reworded = |goal: &&Goal| goal.test == served.test && goal.test != Condition::Event;
            match reading.goals().find(|goal| goal.id == served.id).or(reading.goals().find(reworded)) {
                Some(goal) => operation.serves = Some(goal.id),
                None => operation.abandon(Cause::Words, "Its goal was taken out.", round),
            }
        }
        self.readings.push(reading);
        self.readings.sort_by_key(|reading| reading.directive);
        self.measure_goals(facts, round);
        self.end_forbidden(facts, round);
    }

    fn end_forbidden(&mut self, facts: &Facts, round: u32) {
        let Some(atlas) = &facts.atlas else { return };
        let lines: Vec<RedLine> = self.red_lines().cloned().collect();
        for operation in self.operations.iter_mut().filter(|it| it.is_open() && !it.has_rulers_step()) {
            if let Some(line) = lines.iter().find(|line| operation.aims().any(|test| line.ban.forbids(test, atlas))) {
                operation.abandon(Cause::Words, &format!("It crosses the red line “{}”.", line.text), round);
            }
        }
    }

    /// A withdrawn directive takes its goals, its red lines and its work with it.
    pub fn follow_directives(&mut self, directives: &[Directive], round: u32) {
        let status = |id| directives.iter().find(|it| it.id == id).map_or(DirectiveStatus::Withdrawn, |it| it.status);
        self.readings.retain(|reading| reading.directive.map(status) != Some(DirectiveStatus::Withdrawn));
        for reading in &mut self.readings {
            reading.ended = reading.directive.map(status) == Some(DirectiveStatus::Met);
        }
        for operation in self.operations.iter_mut().filter(|operation| operation.is_open()) {
            if operation.directive.map(status) == Some(DirectiveStatus::Withdrawn) {
                operation.abandon(Cause::Words, "Its directive was withdrawn.", round);
            }
        }
    }
}
