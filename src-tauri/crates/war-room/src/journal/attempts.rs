//! The attempts that belong to no turn: a question comes before the observation that opens one, and a game before all.

use super::{Act, Entry, Record, Verdict};

#[derive(Debug, Default)]
pub struct Attempts {
    /// How many questions the advisor has been asked, counting those that may have been charged and got no answer.
    pub questions: u32,
    /// The attempt to create a game, with its record, while nobody knows how it ended.
    pub doubtful_creation: Option<(u32, Act)>,
    last_question: Option<u32>,
}

impl Attempts {
    pub(super) fn fold(&mut self, Record { id, parent, entry, .. }: &Record) {
        match entry {
            Entry::Attempt { act: Act::Question { .. } } => {
                (self.questions, self.last_question) = (self.questions + 1, Some(*id));
            }
            Entry::Attempt { act: act @ Act::Creation { .. } } => self.doubtful_creation = Some((*id, act.clone())),
            Entry::Result(outcome) if outcome.verdict != Verdict::Unknown => {
                let question = self.last_question.take_if(|attempt| Some(*attempt) == *parent);
                self.questions -= u32::from(question.is_some() && outcome.verdict == Verdict::Rejected);
                self.doubtful_creation.take_if(|(attempt, _)| Some(*attempt) == *parent);
            }
            _ => {}
        }
    }
}
