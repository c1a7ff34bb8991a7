//! Suggestions and their votes. Everything in it is bounded, whatever the chat does.

use std::{
    cmp::Reverse,
    collections::{HashMap, VecDeque},
    time::{Duration, Instant},
};

use runner::world::names;
use serde::{Deserialize, Serialize};

use super::command::Command;

/// Long enough for a suggestion to cross the stream's delay and be voted on.
pub const VOTE_SECONDS: u32 = 30;
const MOST_OPEN: usize = 30;
const MOST_VOTERS: usize = 50_000;
const MOST_REJECTED: usize = 500;
const MOST_NEW_A_MINUTE: usize = 20;
const MINUTE: Duration = Duration::from_secs(60);

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, specta::Type)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Rule {
    #[default]
    OwnerDecides,
    /// Every suggestion is shown. Once a vote has been open this long, its leader is enacted at the next jump.
    TopVoteWins { seconds: u32 },
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum Ruling {
    /// Show it on the overlay, to be voted on by number.
    Approve,
    /// Make it the viewers' directive, in place of their last.
    Enact,
    /// Drop it, and ignore the same words from now on.
    Reject,
}

#[derive(Debug, Clone, PartialEq, Serialize, specta::Type)]
pub struct Suggestion {
    /// Never used again, so that a late vote or ruling cannot land on another suggestion.
    pub number: u32,
    pub text: String,
    pub author: String,
    pub votes: u32,
    pub approved: bool,
}

impl Suggestion {
    pub(crate) fn is_public(&self, rule: Rule) -> bool {
        self.approved || rule != Rule::OwnerDecides
    }
}

struct Entry {
    suggestion: Suggestion,
    /// Its text without case, accents or punctuation.
    key: String,
    made: Instant,
}

#[derive(Default)]
pub struct Ballot {
    pub rule: Rule,
    /// Oldest first.
    open: Vec<Entry>,
    last_number: u32,
    votes: HashMap<String, u32>,
    /// Who made the last minute's new suggestions.
    recent: VecDeque<(Instant, String)>,
    rejected: VecDeque<String>,
}

impl Ballot {
    pub fn hear(&mut self, viewer: &str, command: Command, now: Instant) {
        let choice = match command {
            Command::Suggest(text) => self.number_of(&text).or_else(|| self.admit(viewer, text, now)),
            Command::Vote(number) => self.suggestion(number).filter(|it| it.is_public(self.rule)).map(|it| it.number),
            Command::Second(author) => self.suggestions().rfind(|it| it.author == author).map(|it| it.number),
        };
        let Some(number) = choice else { return };
        self.retract(viewer);
        if self.votes.len() < MOST_VOTERS {
            self.votes.insert(viewer.into(), number);
            self.amend(number, |it| it.votes += 1);
        }
    }

    fn admit(&mut self, viewer: &str, text: String, now: Instant) -> Option<u32> {
        self.recent.retain(|(made, _)| now - *made < MINUTE);
        let too_soon = self.recent.len() >= MOST_NEW_A_MINUTE || self.recent.iter().any(|(_, who)| who == viewer);
        let key = names::key(&text);
        if too_soon || self.rejected.contains(&key) {
            return None;
        }
        if self.open.len() >= MOST_OPEN {
            let weakest = self.suggestions().filter(|it| !it.approved).min_by_key(|it| it.votes)?;
            self.remove(weakest.number);
        }
        self.recent.push_back((now, viewer.into()));
        self.last_number += 1;
        let suggestion =
            Suggestion { number: self.last_number, text, author: viewer.into(), votes: 0, approved: false };
        self.open.push(Entry { suggestion, key, made: now });
        Some(self.last_number)
    }

    fn retract(&mut self, viewer: &str) {
        if let Some(number) = self.votes.remove(viewer) {
            self.amend(number, |it| it.votes -= 1);
        }
    }

    fn amend(&mut self, number: u32, change: impl FnMut(&mut Suggestion)) {
        self.open.iter_mut().map(|entry| &mut entry.suggestion).filter(|it| it.number == number).for_each(change);
    }

    fn suggestions(&self) -> impl DoubleEndedIterator<Item = &Suggestion> {
        self.open.iter().map(|entry| &entry.suggestion)
    }

    fn number_of(&self, text: &str) -> Option<u32> {
        let key = names::key(text);
        self.open.iter().find(|entry| entry.key == key).map(|entry| entry.suggestion.number)
    }

    pub fn suggestion(&self, number: u32) -> Option<&Suggestion> {
        self.suggestions().find(|it| it.number == number)
    }

    /// Most votes first, and the older of two that are level.
    pub fn ranking(&self) -> Vec<Suggestion> {
        let mut ranking: Vec<_> = self.suggestions().cloned().collect();
        ranking.sort_by_key(|it| Reverse(it.votes));
        ranking
    }

    pub fn approve(&mut self, number: u32) {
        self.amend(number, |it| it.approved = true);
    }

    pub fn reject(&mut self, number: u32) {
        self.rejected.extend(self.suggestion(number).map(|it| names::key(&it.text)));
        self.rejected.drain(..self.rejected.len().saturating_sub(MOST_REJECTED));
        self.remove(number);
    }

    /// A moderator deleted a message with these words.
    pub fn reject_text(&mut self, text: &str) {
        if let Some(number) = self.number_of(text) {
            self.reject(number);
        }
    }

    /// A moderator banned this viewer, or timed them out. What the owner has approved stays.
    pub fn expel(&mut self, viewer: &str) {
        self.retract(viewer);
        let theirs = self.suggestions().filter(|it| it.author == viewer && !it.approved).map(|it| it.number);
        theirs.collect::<Vec<_>>().into_iter().for_each(|number| self.reject(number));
    }

    pub fn remove(&mut self, number: u32) {
        self.open.retain(|entry| entry.suggestion.number != number);
        self.votes.retain(|_, choice| *choice != number);
    }

    pub fn clear(&mut self) {
        self.open.clear();
        self.votes.clear();
    }

    /// Ends a vote that has run its time under “top vote wins”, and gives the winner.
    pub fn close(&mut self, now: Instant) -> Option<Suggestion> {
        let Rule::TopVoteWins { seconds } = self.rule else { return None };
        self.open.first().filter(|oldest| (now - oldest.made).as_secs() >= seconds.into())?;
        let winner = self.ranking().into_iter().find(|it| it.votes > 0)?;
        self.clear();
        Some(winner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Chat(Ballot, Instant);

    impl Chat {
        fn new() -> Self {
            Self(Ballot::default(), Instant::now())
        }

        fn at(&self, second: u64) -> Instant {
            self.1 + Duration::from_secs(second)
        }

        fn say(&mut self, second: u64, viewer: &str, line: &str) {
            self.0.hear(viewer, Command::read(line).unwrap(), self.at(second));
        }

        fn tally(&self) -> Vec<(u32, u32)> {
            self.0.ranking().iter().map(|it| (it.number, it.votes)).collect()
        }
    }

    #[test]
    fn a_viewer_has_one_vote_and_three_ways_to_cast_it() {
        let mut chat = Chat::new();
        chat.say(0, "a", "!suggest Take Spain");
        chat.say(0, "b", "!suggest Take Italy");
        chat.say(0, "c", "!suggest take ITALY!");
        chat.say(0, "d", "!vote @B");
        chat.say(0, "d", "!vote @b");
        chat.say(0, "e", "!vote 1");
        assert_eq!(chat.tally(), [(2, 3), (1, 1)], "a number that is not shown takes no vote");
        chat.0.approve(1);
        chat.say(0, "d", "!vote 1");
        chat.say(0, "c", "!vote 7");
        assert_eq!(chat.tally(), [(1, 2), (2, 2)]);
    }

    #[test]
    fn a_flood_is_limited_and_pushes_out_nothing_approved_or_popular() {
        let mut chat = Chat::new();
        chat.say(0, "a", "!suggest Take Spain");
        chat.say(59, "a", "!suggest Take Italy");
        assert_eq!(chat.tally(), [(1, 1)]);
        chat.say(60, "a", "!suggest Take Italy");
        chat.say(60, "b", "!vote @a");
        chat.0.approve(1);
        for second in 120..720 {
            (0..5)
                .for_each(|bot| chat.say(second, &format!("bot{second}_{bot}"), &format!("!suggest {second} x{bot}")));
        }
        assert_eq!(chat.0.last_number as usize, 2 + 10 * MOST_NEW_A_MINUTE);
        assert_eq!((chat.tally().len(), chat.0.votes.len()), (MOST_OPEN, MOST_OPEN));
        assert!(chat.tally().contains(&(1, 0)) && chat.tally()[0] == (2, 2));
    }

    #[test]
    fn what_the_owner_or_a_moderator_struck_does_not_come_back() {
        let mut chat = Chat::new();
        for (who, text) in [("a", "one"), ("b", "two"), ("c", "three")] {
            chat.say(0, who, &format!("!suggest {text}"));
        }
        chat.0.reject(1);
        chat.0.expel("b");
        chat.0.reject_text("THREE");
        for (who, text) in [("d", "One."), ("e", "two"), ("f", "three")] {
            chat.say(0, who, &format!("!suggest {text}"));
        }
        assert_eq!((chat.tally(), chat.0.votes.len()), (vec![], 0));
    }

    #[test]
    fn a_vote_closes_only_under_top_vote_wins_and_after_its_time() {
        let mut chat = Chat::new();
        chat.say(10, "a", "!suggest Take Spain");
        chat.say(20, "b", "!suggest Take Italy");
        assert_eq!(chat.0.close(chat.at(999)), None);
        chat.0.rule = Rule::TopVoteWins { seconds: 30 };
        chat.say(30, "c", "!vote 2");
        assert_eq!(chat.0.close(chat.at(39)), None);
        assert_eq!(chat.0.close(chat.at(40)).unwrap().text, "Take Italy");
        chat.say(41, "d", "!suggest Take Chad");
        assert_eq!(chat.tally(), [(3, 1)]);
    }
}
