//! How much of what was planned got done.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::{Cause, Grade, Ledger, Step, StepStatus};

/// Steps completed in time, by grade, out of those that have ended or are past their first deadline.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
#[serde(default)]
pub struct FollowThrough {
    pub proved: u32,
    pub reported: u32,
    pub ruled: u32,
    pub of: u32,
}

impl FollowThrough {
    pub fn done(self) -> u32 {
        self.proved + self.reported + self.ruled
    }

    /// Such as ` (3 proved, 1 ruled)`, or nothing.
    pub fn grades(self) -> String {
        let grades = [(self.proved, "proved"), (self.reported, "reported"), (self.ruled, "ruled")];
        let grades: Vec<_> =
            grades.iter().filter(|it| it.0 > 0).map(|(count, grade)| format!("{count} {grade}")).collect();
        if grades.is_empty() { String::new() } else { format!(" ({})", grades.join(", ")) }
    }
}

impl std::fmt::Display for FollowThrough {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} of {} steps in time{}", self.done(), self.of, self.grades())
    }
}

impl Ledger {
    /// Imported verdicts do not count, nor a deed done again, nor steps that the ruler called off.
    pub fn follow_through(&self, round: u32) -> FollowThrough {
        let (mut rate, mut deeds) = (FollowThrough::default(), HashSet::new());
        for operation in &self.operations {
            let called_off = operation.abandoned.as_ref().filter(|it| it.cause != Cause::Brain).map(|it| it.round);
            for step in &operation.steps {
                let due = step.first_due_round.or(step.due_round);
                let counts = match step.status {
                    StepStatus::Pending => due.is_some_and(|due| due <= round),
                    StepStatus::Failed => step.ended_round.is_some() && step.ended_round != called_off,
                    StepStatus::Complete => step.evidence.is_some() && deeds.insert(&step.action),
                };
                rate.of += u32::from(counts);
                let in_time = due.is_none_or(|due| step.ended_round <= Some(due.saturating_add(Step::GRACE_ROUNDS)));
                match step.evidence.as_ref().filter(|_| counts && in_time && step.status == StepStatus::Complete) {
                    Some(evidence) if evidence.grade == Grade::Proved => rate.proved += 1,
                    Some(evidence) if evidence.grade == Grade::Reported => rate.reported += 1,
                    Some(_) => rate.ruled += 1,
                    None => {}
                }
            }
        }
        rate
    }
}
