//! A rewound game. What it undid is set aside, not deleted, and comes back if the game does.

use serde::{Deserialize, Serialize};

use super::{Belief, Cause, Evidence, Goal, Ledger, Operation, Promise, PromiseStatus, Step};

/// An ended step is taken up again only if it was planned at most this many rounds ahead, or it would bury the briefing.
const FORESIGHT_ROUNDS: u32 = 10;

/// What a rewind changed, as it was before.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, specta::Type)]
#[serde(default)]
pub struct SetAside {
    pub from_round: u32,
    pub to_round: u32,
    pub operations: Vec<Operation>,
    pub goals: Vec<Goal>,
    pub promises: Vec<Promise>,
    pub beliefs: Vec<Belief>,
}

impl Ledger {
    /// The ruler's rulings stand, whenever they were made.
    pub fn rewind(&mut self, from_round: u32, to_round: u32) {
        let mut aside = SetAside { from_round, to_round, ..SetAside::default() };
        let undone = |evidence: &Option<Evidence>| {
            !Evidence::is_ruled(evidence) && evidence.as_ref().is_some_and(|it| it.round > to_round)
        };
        let horizon = Some(to_round.saturating_add(FORESIGHT_ROUNDS));
        self.operations.retain_mut(|operation| {
            let before = operation.clone();
            if !operation.is_vetoed() {
                operation.steps.retain(|step| step.added_round <= horizon || step.ended_round <= horizon);
                operation.abandoned.take_if(|it| it.round > to_round && it.cause == Cause::Brain);
                if undone(&operation.evidence) {
                    operation.evidence = None;
                }
            }
            if operation.abandoned.is_none() {
                let later = |step: &&mut Step| step.ended_round > Some(to_round) && !Evidence::is_ruled(&step.evidence);
                operation.steps.iter_mut().filter(later).for_each(Step::reopen);
            }
            let emptied = operation.steps.is_empty() && !before.steps.is_empty();
            aside.operations.extend((*operation != before).then_some(before));
            !emptied
        });
        for goal in self.goals_mut().filter(|goal| undone(&goal.evidence)) {
            aside.goals.push(goal.clone());
            (goal.met, goal.evidence) = (false, None);
        }
        aside.promises = self.promises.extract_if(.., |promise| promise.round > to_round).collect();
        for promise in self.promises.iter_mut().filter(|promise| undone(&promise.evidence)) {
            aside.promises.push(promise.clone());
            (promise.status, promise.evidence) = (PromiseStatus::Open, None);
        }
        aside.beliefs = self.beliefs.extract_if(.., |belief| belief.round > to_round).collect();
        if aside != (SetAside { from_round, to_round, ..SetAside::default() }) {
            self.set_aside.push(aside);
        }
    }

    /// The game stood rewound at `left`, and has come forward to `round` without a turn of ours.
    pub fn come_forward(&mut self, mut left: u32, round: u32) {
        while let Some(aside) = self.set_aside.pop_if(|aside| aside.to_round == left && left < round) {
            for operation in aside.operations {
                match self.operations.iter_mut().find(|it| it.is(&operation.operation_id)) {
                    Some(now) if now.is_vetoed() => {}
                    Some(now) => *now = operation,
                    None => self.operations.push(operation),
                }
            }
            for goal in self.goals_mut().filter(|goal| !Evidence::is_ruled(&goal.evidence)) {
                if let Some(old) = aside.goals.iter().find(|old| old.id == goal.id) {
                    (goal.met, goal.evidence) = (old.met, old.evidence.clone());
                }
            }
            self.promises.retain(|promise| aside.promises.iter().all(|old| old.id != promise.id));
            self.promises.extend(aside.promises);
            self.promises.sort_by_key(|promise| promise.id);
            self.beliefs.extend(aside.beliefs);
            left = aside.from_round;
        }
        if left > round {
            self.rewind(left, round);
        }
    }
}
