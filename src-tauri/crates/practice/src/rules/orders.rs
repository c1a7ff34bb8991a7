//! Reads orders out of free text. In each clause the first telling word decides; what follows is taken as its purpose.

use super::atlas::RegionId;
use super::board::Board;
use super::places::{self, Word};
use super::vocabulary::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verb {
    Industry,
    Raise,
    Fortify,
    Move,
    Ally,
    Trade,
    Peace,
    Embargo,
    LiftEmbargo,
    Hold,
    Invade,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Order {
    pub verb: Verb,
    pub place: Option<RegionId>,
    /// How many armies, where the order says.
    pub count: Option<usize>,
}

/// Empty when nothing in the text is understood.
pub fn read(text: &str, board: &Board) -> Vec<Order> {
    let words = places::words(text, board);
    let mut orders = Vec::new();
    for sentence in words.split(|word| word.is(".")) {
        let conditional =
            (0..sentence.len()).any(|at| sentence[at].is(CONDITION) && !(at > 0 && sentence[at - 1].is("even at")));
        let mut negated = false;
        for words in clauses(sentence) {
            negated &= !words[0].is("but then instead");
            let clause = Clause { words, board, conditional };
            let Some((at, verb)) = clause.verb() else { continue };
            negated |= has(&words[..at], NEGATION) && verb != Verb::Peace || has(&words[..at], "not never no");
            for order in clause.orders(at, if negated { Verb::Hold } else { verb }) {
                if !orders.contains(&order) {
                    orders.push(order);
                }
            }
        }
    }
    orders
}

fn has(words: &[Word], any: &str) -> bool {
    words.iter().any(|word| word.is(any))
}

/// A new clause starts where a joining word is followed by a command.
fn clauses(sentence: &[Word]) -> impl Iterator<Item = &[Word]> {
    let commands = |word: &Word| {
        [ATTACK, LAUNCH, MAKE, SEND, OPENERS].iter().any(|verbs| word.is(verbs))
            && !matches!(word, Word::Plain(word) if word.ends_with("ing") && word != "bring")
    };
    sentence.chunk_by(move |word, next| !(next.is("but then instead") || word.is(", and") && commands(next)))
}

struct Clause<'a> {
    words: &'a [Word],
    board: &'a Board,
    conditional: bool,
}

impl Clause<'_> {
    fn verb(&self) -> Option<(usize, Verb)> {
        let words = self.words;
        let peaceful = (0..words.len()).find_map(|at| Some((at, self.peaceful(at)?)));
        let Some(at) = (0..words.len()).find(|&at| self.hostile(at)) else {
            let feared = words.iter().position(|word| word.is(OFFENSIVE) || word.is(ATTACK));
            return peaceful.or(feared.and_then(|at| self.instead_of_attack(at)));
        };
        let put_off = words[at..].windows(2).any(|pair| {
            pair[1].is("later plans preparations") || pair[0].is("next") && pair[1].is("week month year turn round")
        });
        let meant = !self.conditional && !put_off && !has(&words[..at], HEDGE);
        match peaceful {
            // "Send the army to take Belgium" attacks; "send it to the border to take Belgium" only gets there.
            Some((first, Verb::Move)) if meant && first < at && !words[first..at].iter().any(is_destination) => {
                Some((at, Verb::Invade))
            }
            Some((first, _)) if first < at || !meant => peaceful,
            _ if meant => Some((at, Verb::Invade)),
            _ => self.instead_of_attack(at),
        }
    }

    /// What is asked by a clause that speaks of an attack without ordering one.
    fn instead_of_attack(&self, at: usize) -> Option<(usize, Verb)> {
        let (before, after) = self.words.split_at(at);
        let theirs = has(after, "by") || before.last().and_then(Word::place).is_some_and(|place| self.foreign(place));
        let verb = if has(before, END) {
            Verb::Peace
        } else if has(before, "against deter* repel* resist* prevent*") || has(before, "prepar*") && theirs {
            Verb::Fortify
        } else if has(before, "prepar* ready") {
            Verb::Move
        } else if self.conditional || has(before, NEGATION) || has(before, "off") {
            Verb::Hold
        } else {
            return None;
        };
        Some((at, verb))
    }

    fn hostile(&self, at: usize) -> bool {
        let (before, [word, after @ ..]) = self.words.split_at(at) else { return false };
        let follows = |words| before.last().is_some_and(|last| last.is(words));
        let near = &after[..after.len().min(3)];
        if follows("trade price") || has(near, "deal agreement bargain opportunit* initiative market* games") {
            return false;
        }
        let as_noun = follows("a an the any of")
            || before.last().is_some_and(|last| last.place().is_some() && word.is(OFFENSIVE));
        word.is(ATTACK) && !as_noun
            || word.is(OFFENSIVE)
                && (has(before, LAUNCH)
                    || before.iter().all(|word| word.is("full scale all out immediate")) && !word.is("war"))
            || word.is("war") && follows("to")
            || word.is("take") && near.first().is_some_and(|next| next.place().is_some() || next.is("over control"))
            || word.is("into")
                && has(before, ADVANCE)
                && near.iter().filter_map(Word::place).any(|place| self.foreign(place))
    }

    fn peaceful(&self, at: usize) -> Option<Verb> {
        let (before, [word, after @ ..]) = self.words.split_at(at) else { return None };
        let soon = |words| has(&after[..after.len().min(2)], words);
        if word.is(TROOPS) && !soon("allian* pact factor* industr* production defen* infrastructure") {
            let verb = before.iter().rev().find(|word| word.is(MAKE) || word.is(SEND))?;
            return Some(if verb.is(MAKE) { Verb::Raise } else { Verb::Move });
        }
        if word.is(ADVANCE) && soon("into") || word.is(SEND) && soon("them it") {
            return Some(Verb::Move);
        }
        let verb = TELLING.iter().find(|(_, words)| word.is(words))?.0;
        match verb {
            Verb::Trade if soon("embargo* sanction*") => None,
            Verb::Trade if soon("war") || has(before, "cut ban block sever end") => Some(Verb::Embargo),
            Verb::Embargo if has(before, END) => Some(Verb::LiftEmbargo),
            Verb::Ally if has(before, END) || before.last().is_some_and(|last| last.is("our")) => None,
            Verb::Raise if soon("industr* economy factories") => Some(Verb::Industry),
            Verb::Hold if soon("talks negotiations peace trade") => None,
            verb => Some(verb),
        }
    }

    fn foreign(&self, place: RegionId) -> bool {
        self.board.owners[place] != self.board.player
    }

    fn orders(&self, at: usize, verb: Verb) -> Vec<Order> {
        let count = self.count().filter(|_| matches!(verb, Verb::Raise | Verb::Move));
        let order = |place| Order { verb, place, count };
        if matches!(verb, Verb::Industry | Verb::Raise | Verb::Fortify | Verb::Move | Verb::Hold) {
            return vec![order(self.site(at))];
        }
        let Some(first) = self.target(at, verb) else { return vec![order(None)] };
        let run: Vec<_> =
            self.words[first..].iter().take_while(|word| word.place().is_some() || word.is(", and the")).collect();
        // Without an "and", "Belgium, Germany's neighbour" is not a list.
        let listed = if run.iter().any(|word| word.is("and")) { run.len() } else { 1 };
        run[..listed].iter().filter_map(|word| word.place()).map(|place| order(Some(place))).collect()
    }

    fn count(&self) -> Option<usize> {
        (0..self.words.len()).find_map(|at| {
            let counted = &self.words[at + 1..self.words.len().min(at + 4)];
            let index = NUMBERS.iter().position(|number| self.words[at].is(number))?;
            (has(counted, TROOPS) && !has(counted, "000")).then_some(index + 1)
        })
    }

    /// The places after the telling word, then those before it, nearest first, each with its position.
    fn places(&self, at: usize) -> impl Iterator<Item = (usize, RegionId)> {
        (at..self.words.len()).chain((0..at).rev()).filter_map(|at| Some((at, self.words[at].place()?)))
    }

    fn led_by(&self, at: usize, prepositions: &str) -> bool {
        self.words[..at].iter().rfind(|word| !word.is("the our")).is_some_and(|word| word.is(prepositions))
    }

    /// Where work at home is to be done. A foreign place stands for the border with it.
    fn site(&self, at: usize) -> Option<RegionId> {
        let mut places: Vec<_> = self.places(at).collect();
        places.retain(|&(at, place)| !self.led_by(at, "from") || self.foreign(place));
        places.iter().find(|&&(at, _)| self.led_by(at, "in to into at")).or(places.first()).map(|&(_, place)| place)
    }

    /// The position of the place that an attack or an offer is aimed at.
    fn target(&self, at: usize, verb: Verb) -> Option<usize> {
        let aside = match verb {
            Verb::Invade => "from via through with",
            Verb::Embargo => "with",
            _ => "from against",
        };
        if verb == Verb::Invade && self.words.get(at + 1).is_some_and(|word| word.place().is_some()) {
            return Some(at + 1);
        }
        // "Offer Spain an alliance to contain Italy" names its target before the telling word.
        let addressed =
            self.places(at).filter(|&(place_at, _)| verb != Verb::Invade && (place_at..place_at + 4).contains(&at));
        let other = |place| self.foreign(place) || self.board.nation_called(place) != self.board.player;
        let mut targets =
            addressed.chain(self.places(at)).filter(|&(_, place)| other(place)).map(|(at, _)| at).peekable();
        let only = targets.peek().copied().filter(|_| verb == Verb::Embargo);
        targets.find(|&at| !self.led_by(at, aside)).or(only)
    }
}

fn is_destination(word: &Word) -> bool {
    word.is("border* frontier*") || word.place().is_some()
}
