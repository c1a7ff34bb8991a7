//! Which goals and red lines are in force, and what follows in the ledger when that changes.

use world::{Atlas, Condition, Facts, Tie};

use super::{Cause, Goal, Ledger, Operation, Reader, Reading, RedLine};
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

    pub(super) fn red_lines_mut(&mut self) -> impl Iterator<Item = &mut RedLine> {
        self.readings.iter_mut().flat_map(|reading| &mut reading.sentences).flat_map(|it| &mut it.red_lines)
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
            .or_else(|| self.friend_wronged(&goal.test, atlas?).filter(|_| reading.directive.is_some()))
            .or_else(|| same_words().map(|_| "The ruler abandoned its operation.".into()))
            .filter(|_| !goal.met)
    }

    /// The constitution outranks a directive that wants the land of a nation that it wants as a friend.
    fn friend_wronged(&self, test: &Condition, atlas: &Atlas) -> Option<String> {
        let land = test.land_wanted(atlas);
        let friendly = self.reading(None)?.goals().find(|goal| match &goal.test {
            Condition::Peace { polity: Some(friend) }
            | Condition::Relation { tie: Tie::Alliance, polity: Some(friend), .. } => {
                land.iter().any(|region| region.owner.is_some_and(|owner| owner.name == *friend))
            }
            _ => false,
        })?;
        Some(format!("The constitution wants {}.", friendly.test.describe()))
    }

    /// Puts a reading in the place of the last one of the same words. Work on a goal that is gone ends with it.
    pub fn adopt(&mut self, mut reading: Reading, facts: &Facts, round: u32) {
        let kept: Vec<u32> = reading.goals().map(|goal| goal.id).collect();
        let mut old: Vec<Goal> = self.reading(reading.directive).iter().flat_map(|old| old.goals()).cloned().collect();
        for sentence in &mut reading.sentences {
            for goal in &mut sentence.goals {
                let is_reworded = |old: &Goal| {
                    !kept.contains(&old.id)
                        && old.test == goal.test
                        && (old.test != Condition::Event || old.text == goal.text)
                };
                // Its state may have moved on while the words were being read.
                match old.iter().position(|old| old.id == goal.id || is_reworded(old)).map(|at| old.remove(at)) {
                    Some(old) => *goal = Goal { text: goal.text.clone(), test: goal.test.clone(), ..old },
                    None => {
                        self.last_id += 1;
                        let can_last = matches!(goal.test, Condition::Peace { .. } | Condition::Figure { .. });
                        (goal.id, goal.already_true) = (self.last_id, can_last && goal.test.is_met(facts));
                        self.lift_vetoes(goal, reading.directive, sentence.reader == Reader::Ruler, facts);
                    }
                }
            }
        }
        let place = self.readings.iter().position(|old| old.directive == reading.directive);
        let old = place.map(|place| self.readings.remove(place)).unwrap_or_default();
        for operation in self.operations.iter_mut().filter(|operation| operation.is_open()) {
            let Some(served) = old.goals().find(|goal| operation.serves == Some(goal.id)) else { continue };
            let same_aim = |goal: &&Goal| operation.aims_at(&goal.test, facts.atlas.as_ref());
            match reading.goals().find(|goal| goal.id == served.id).or(reading.goals().find(same_aim)) {
                Some(goal) => operation.serves = Some(goal.id),
                None => operation.abandon(Cause::Words, "Its goal was taken out.", round),
            }
        }
        self.readings.push(reading);
        self.readings.sort_by_key(|reading| reading.directive);
        self.measure_goals(facts, round);
        self.end_forbidden(facts, round);
    }

    /// To ask anew for what one abandoned, by hand or in a later directive, is to change one's mind. Rewording is not.
    fn lift_vetoes(&mut self, goal: &Goal, directive: Option<u32>, by_hand: bool, facts: &Facts) {
        for operation in self.operations.iter_mut().filter(|it| it.is_vetoed()) {
            let asked_again = operation.aims_at(&goal.test, facts.atlas.as_ref());
            let Some(veto) = operation.abandoned.as_mut().filter(|_| asked_again) else { continue };
            if by_hand || directive.is_some_and(|id| veto.later_directives.contains(&id)) {
                veto.cause = Cause::Words;
            }
        }
    }

    /// The ruler in person, and not a stream's viewers, has just given this directive.
    pub fn note_directive(&mut self, id: u32) {
        let vetoes = self.operations.iter_mut().filter_map(|operation| operation.abandoned.as_mut());
        vetoes.filter(|it| it.cause == Cause::Ruler).for_each(|veto| veto.later_directives.push(id));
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
