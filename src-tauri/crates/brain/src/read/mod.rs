//! Read: the ruler's words as goals and red lines. Each sentence is read once, and keeps its reading while it stands.

mod ask;
pub(crate) mod forms;
mod item;
mod sentences;
#[cfg(test)]
mod tests;

pub use forms::{Deed, FORMS, SentenceForm};
pub use item::{Item, Role};
use item::{fill, seen};
pub use sentences::sentences;
use war_room::ledger::{Reader, Reading, Seen, Sentence};
use world::{Condition, Facts};

use crate::{Failure, Mind, Session};

/// A constitution or a directive.
#[derive(Debug, Clone, Copy)]
pub struct Words<'a> {
    pub directive: Option<u32>,
    pub text: &'a str,
    /// Which outranks a directive.
    pub constitution: &'a str,
}

/// As far as it goes without a model: what `earlier` still holds for, and the strict forms.
pub fn without_a_model(words: Words, earlier: Option<&Reading>, facts: &Facts) -> Reading {
    let carried = earlier.and_then(|it| it.carried_from).filter(|from| *from == Reading::digest_of(words.text));
    let old = earlier.map_or(&[][..], |earlier| &earlier.sentences);
    let beside = old.iter().filter(|it| it.text.is_empty() && (it.reader == Reader::Ruler || carried.is_some()));
    let conflict_with = earlier.and_then(|earlier| earlier.conflict_with);
    // A directive that went against another constitution is read against this one.
    let reopened = conflict_with.is_some_and(|with| with != Reading::digest_of(words.constitution));
    let mut reading = Reading {
        directive: words.directive,
        sentences: sentences(words.text).into_iter().chain(beside.cloned()).collect(),
        conflict: earlier.filter(|_| !reopened).and_then(|earlier| earlier.conflict.clone()),
        conflict_with: conflict_with.filter(|_| !reopened),
        ended: false,
        carried_from: carried,
    };
    for sentence in &mut reading.sentences {
        let is_it =
            |it: &&Sentence| it.text == sentence.text && (it.under == sentence.under || it.reader == Reader::Ruler);
        if let Some(known) = old.iter().find(is_it).filter(|known| !(reopened && known.reader == Reader::Model)) {
            *sentence = Sentence { under: sentence.under.take(), ..known.clone() };
        }
        let outdated = sentence.seen < seen(facts);
        match sentence.reader {
            Reader::Nobody => read_form(sentence, carried.is_some(), facts),
            Reader::Form if outdated && (sentence.seen == Seen::Nothing || lacks_a_figure(sentence, facts)) => {
                read_form(sentence, carried.is_some(), facts);
            }
            Reader::Model | Reader::Ruler if outdated => place(sentence, facts),
            _ => {}
        }
    }
    reading
}

fn read_form(sentence: &mut Sentence, carried: bool, facts: &Facts) {
    match forms::read(sentence, facts) {
        Some(items) => take(sentence, Reader::Form, items, carried, facts),
        None if sentence.reader == Reader::Form => take(sentence, Reader::Nobody, Vec::new(), carried, facts),
        None => {}
    }
}

/// While format 1's objectives are `carried`, which the ruler may have corrected, they stand for all goals of land.
fn take(sentence: &mut Sentence, reader: Reader, items: Vec<Item>, carried: bool, facts: &Facts) {
    sentence.reader = reader;
    fill(sentence, &items, facts);
    sentence.goals.retain(|goal| !(carried && goal.test.needs_a_map()));
}

/// More of the game is known than when it was read. What still cannot be placed goes back to the model.
fn place(sentence: &mut Sentence, facts: &Facts) {
    if sentence.seen == Seen::Nothing {
        let questions = std::mem::take(&mut sentence.questions);
        fill(sentence, &Item::all_of(sentence), facts);
        sentence.questions.extend(questions);
    }
    let unplaced = !sentence.questions.is_empty() && sentence.seen == seen(facts) || lacks_a_figure(sentence, facts);
    sentence.seen = seen(facts);
    if unplaced && sentence.reader == Reader::Model && !sentence.text.is_empty() {
        sentence.reader = Reader::Nobody;
    }
}

fn lacks_a_figure(sentence: &Sentence, facts: &Facts) -> bool {
    let bounds = sentence.red_lines.iter().filter_map(|line| line.ban.bound());
    let mut tests = sentence.goals.iter().map(|goal| &goal.test).chain(bounds);
    !facts.world.figures.is_empty()
        && tests.any(|test| matches!(test, Condition::Figure { .. }) && test.measure(facts).is_none())
}

/// The ruler's own reading of one sentence, or with no `text`, of what was added beside them all.
pub fn correct(reading: &mut Reading, text: &str, items: &[Item], facts: &Facts) -> Result<(), String> {
    if text.is_empty() && !reading.sentences.iter().any(|sentence| sentence.text.is_empty()) {
        reading.sentences.push(Sentence::default());
    }
    let sentence = reading.sentences.iter_mut().find(|sentence| sentence.text == text);
    let sentence = sentence.ok_or("That sentence is no longer in the text.")?;
    if text.is_empty() && items.iter().any(|item| item.text.trim().is_empty()) {
        return Err("Say in a few words what each goal or red line is.".into());
    }
    let mut corrected = Sentence { reader: Reader::Ruler, ..sentence.clone() };
    fill(&mut corrected, items, facts);
    if let Some(question) = corrected.questions.pop() {
        return Err(question);
    }
    *sentence = corrected;
    (reading.conflict, reading.conflict_with) = (None, None);
    Ok(())
}

impl Session<'_> {
    /// Asks a model about the sentences that nobody has read, if there are any and there is one.
    pub async fn read(
        &mut self,
        words: Words<'_>,
        earlier: Option<&Reading>,
        facts: &Facts<'_>,
    ) -> Result<Reading, Failure> {
        let mut reading = without_a_model(words, earlier, facts);
        let unread: Vec<usize> =
            (0..reading.sentences.len()).filter(|at| reading.sentences[*at].reader == Reader::Nobody).collect();
        if unread.is_empty() || matches!(self.mind, Mind::BuiltIn) {
            return Ok(reading);
        }
        let (items, conflict) = self.ask_to_read(words, &reading.sentences, &unread, facts).await?;
        for (at, items) in unread.into_iter().zip(items) {
            take(&mut reading.sentences[at], Reader::Model, items, reading.carried_from.is_some(), facts);
        }
        reading.conflict = conflict.filter(|_| words.directive.is_some());
        reading.conflict_with = reading.conflict.as_ref().map(|_| Reading::digest_of(words.constitution));
        Ok(reading)
    }
}
