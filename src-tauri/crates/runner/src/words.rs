//! Having the ruler's words read, and showing how they were read.

use brain::{
    Session,
    read::{self, Item, Words},
};
use serde::Serialize;
use war_room::{
    Directive, Document, Ledger, Room,
    ledger::{Goal, Reader, Reading, RedLine},
};
use world::{Facts, Measure};

use crate::Result;

/// The constitution and the standing directives, as they are now.
pub(crate) struct RulersWords {
    pub constitution: String,
    pub directives: Vec<Directive>,
}

#[derive(Debug, Clone, Default, Serialize, specta::Type)]
pub struct ReadingView {
    pub sentences: Vec<SentenceView>,
    /// How a directive goes against the constitution.
    pub conflict: Option<String>,
}

#[derive(Debug, Clone, Serialize, specta::Type)]
pub struct SentenceView {
    /// Empty for what was added beside the text.
    pub text: String,
    pub reader: Reader,
    pub goals: Vec<GoalView>,
    pub red_lines: Vec<RedLineView>,
    pub questions: Vec<String>,
    /// Its goals and red lines as forms, for correcting.
    pub items: Vec<Item>,
}

#[derive(Debug, Clone, Serialize, specta::Type)]
pub struct GoalView {
    pub goal: Goal,
    /// Its test in words.
    pub test: String,
    /// `None` where only the news can tell.
    pub measure: Option<Measure>,
    /// Why it is not being pursued.
    pub obstacle: Option<String>,
}

#[derive(Debug, Clone, Serialize, specta::Type)]
pub struct RedLineView {
    pub red_line: RedLine,
    /// What it forbids, in words.
    pub ban: String,
    /// How a bound stands.
    pub measure: Option<Measure>,
}

impl RulersWords {
    pub fn of(room: &Room) -> Result<Self> {
        Ok(Self { constitution: room.document(Document::Constitution)?, directives: room.standing_directives()? })
    }

    /// The constitution first.
    pub fn each(&self) -> impl Iterator<Item = Words<'_>> {
        let directives = self.directives.iter().map(|it| (Some(it.id), it.text.as_str()));
        let all = [(None, self.constitution.as_str())].into_iter().chain(directives);
        all.map(|(directive, text)| Words { directive, text, constitution: &self.constitution })
    }

    /// Into the campaign's ledger, each as soon as it has been read, so that none is paid for twice.
    pub async fn read(&self, session: &mut Session<'_>, room: &Room, facts: &Facts<'_>) -> Result<()> {
        for words in self.each() {
            let earlier = room.ledger()?;
            let mut reading = session.read(words, earlier.reading(words.directive), facts).await?;
            if earlier.reading(words.directive) != Some(&reading) {
                room.edit_ledger(|ledger| {
                    keep_corrections(&mut reading, ledger.reading(words.directive), earlier.reading(words.directive));
                    ledger.adopt(reading, facts, facts.world.round.unwrap_or(1));
                })?;
            }
        }
        Ok(())
    }

    /// Into a ledger that is only thought with.
    pub async fn read_into(&self, session: &mut Session<'_>, ledger: &mut Ledger, facts: &Facts<'_>) -> Result<()> {
        for words in self.each() {
            let reading = session.read(words, ledger.reading(words.directive), facts).await?;
            ledger.adopt(reading, facts, facts.world.round.unwrap_or(1));
        }
        Ok(())
    }

    /// The same, as far as that is free.
    pub fn read_forms_into(&self, ledger: &mut Ledger, facts: &Facts) {
        for words in self.each() {
            let reading = read::without_a_model(words, ledger.reading(words.directive), facts);
            ledger.adopt(reading, facts, facts.world.round.unwrap_or(1));
        }
    }
}

/// The ruler may have corrected a sentence while a model was reading.
fn keep_corrections(reading: &mut Reading, now: Option<&Reading>, before: Option<&Reading>) {
    let is_new = |sentence| before.is_none_or(|before| !before.sentences.contains(sentence));
    for corrected in now.iter().flat_map(|now| &now.sentences).filter(|it| it.reader == Reader::Ruler && is_new(it)) {
        match reading.sentences.iter_mut().find(|sentence| sentence.text == corrected.text) {
            Some(sentence) => sentence.clone_from(corrected),
            None => reading.sentences.extend(corrected.text.is_empty().then(|| corrected.clone())),
        }
    }
}

impl ReadingView {
    pub(crate) fn of(reading: &Reading, ledger: &Ledger, facts: &Facts) -> Self {
        let goal = |goal: &Goal| GoalView {
            test: goal.test.describe(),
            measure: goal.test.measure(facts),
            obstacle: ledger.obstacle(reading, goal, facts.atlas.as_ref()),
            goal: goal.clone(),
        };
        let red_line = |line: &RedLine| RedLineView {
            ban: line.ban.describe(),
            measure: line.ban.bound().and_then(|test| test.measure(facts)),
            red_line: line.clone(),
        };
        let sentences = reading.sentences.iter().map(|sentence| SentenceView {
            text: sentence.text.clone(),
            reader: sentence.reader,
            goals: sentence.goals.iter().map(goal).collect(),
            red_lines: sentence.red_lines.iter().map(red_line).collect(),
            questions: sentence.questions.clone(),
            items: Item::all_of(sentence),
        });
        Self { sentences: sentences.collect(), conflict: reading.conflict.clone() }
    }

    /// Of words that may have changed since the ledger's reading of them.
    pub(crate) fn of_words(words: Words, ledger: &Ledger, facts: &Facts) -> Self {
        Self::of(&read::without_a_model(words, ledger.reading(words.directive), facts), ledger, facts)
    }

    pub fn goals(&self) -> impl Iterator<Item = &GoalView> {
        self.sentences.iter().flat_map(|sentence| &sentence.goals)
    }

    pub fn red_lines(&self) -> impl Iterator<Item = &RedLineView> {
        self.sentences.iter().flat_map(|sentence| &sentence.red_lines)
    }
}

impl GoalView {
    /// How it stands, with the grade of whatever says so.
    pub fn standing(&self) -> String {
        match (&self.goal.evidence, &self.obstacle, &self.measure) {
            (Some(evidence), ..) if self.goal.met => format!("met ({})", evidence.grade),
            (_, Some(obstacle), _) => format!("set aside. {obstacle}"),
            (Some(evidence), ..) => format!("not met ({})", evidence.grade),
            (.., Some(measure)) => measure.line.clone(),
            _ => "not yet in the news".into(),
        }
    }
}
