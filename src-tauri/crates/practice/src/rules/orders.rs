//! Reads orders out of free text. In each clause the first telling word decides; what follows is taken as its purpose.

use super::atlas::RegionId;
use super::board::Board;
use super::places::{self, Word};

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

const ATTACK: &str = "invade attack conquer annex seize capture occupy storm assault strike overrun retake recapture \
                      liberate subjugate invades attacks";
const OFFENSIVE: &str = "invasion offensive assault attack strike conquest annexation occupation war";
const LAUNCH: &str = "launch* begin start commence mount declare order execute continue press conduct initiate wage \
                      carry open resume renew authori* proceed complete";
const ADVANCE: &str = "march advance push cross";
const NEGATION: &str = "not never no avoid* refrain* cannot nor cancel halt stop abort postpone delay suspend refuse \
                        reject decline";
const CONDITION: &str = "if unless once when until";
const HEDGE: &str = "prepare preparing preparation* plan plans planning ready readiness deter* defend* guard* repel* \
                     resist* prevent* without before ahead case possible potential future threat* warn* consider* \
                     assess* study simulate rehearse drill* cyber intelligence condemn* could might would whether";
const TROOPS: &str = "army armies troops forces force soldiers division* battalion* brigade* regiment* corps infantry \
                      military units navy fleet tanks reserves reinforcements garrison*";
const MAKE: &str = "raise raising build building create form train* expand* strengthen increase grow add moderni*";
const SEND: &str = "move moving send sending deploy* station position transfer shift relocate bring gather assemble \
                    concentrate withdraw march advance push reinforce";
const END: &str = "lift end ease remove drop break leave";
const TELLING: [(Verb, &str); 9] = [
    (
        Verb::Industry,
        "factory factories industr* economy infrastructure manufactur* production railway* shipyard* mills",
    ),
    (Verb::Raise, "recruit* mobili* conscript* enlist* levy muster rearm*"),
    (Verb::Fortify, "fortif* fort forts fortress* defences defenses defend entrench* bunker* trenches dig"),
    (Verb::Move, "redeploy* mass amass reposition"),
    (Verb::Ally, "alliance* ally allies pact"),
    (Verb::Trade, "trade trading commerce commercial"),
    (Verb::Peace, "peace ceasefire cease armistice truce aggression"),
    (Verb::Embargo, "embargo* sanction* blockade* boycott*"),
    (Verb::Hold, "hold wait neutral neutrality"),
];
const OPENERS: &str = "propose offer impose sign seek make negotiate invest take prepare do";
const NUMBERS: [&str; 5] = ["one 1", "two 2 couple", "three 3", "four 4", "five 5"];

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
        [ATTACK, LAUNCH, MAKE, SEND, OPENERS, "fortify recruit mobilise mobilize mass embargo ally"]
            .iter()
            .any(|verbs| word.is(verbs))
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
        let meant =
            !self.conditional && !has(&words[..at], HEDGE) && !has(&words[at..], "later next plans preparations");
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
        let verb = if has(before, END) {
            Verb::Peace
        } else if has(before, "against deter* repel* resist* prevent*") || has(before, "prepar*") && has(after, "by") {
            Verb::Fortify
        } else if has(before, "prepar* ready") {
            Verb::Move
        } else if self.conditional || has(before, NEGATION) {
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
        if word.is(ADVANCE) && soon("into") {
            return Some(Verb::Move);
        }
        let verb = TELLING.iter().find(|(_, words)| word.is(words))?.0;
        match verb {
            Verb::Trade if soon("embargo* sanction* war") || has(before, "cut ban block sever end") => {
                Some(Verb::Embargo)
            }
            Verb::Embargo if has(before, END) => Some(Verb::LiftEmbargo),
            Verb::Ally if has(before, END) || before.last().is_some_and(|last| last.is("our")) => None,
            Verb::Raise if soon("industr* economy factories") => Some(Verb::Industry),
            Verb::Hold if soon("talks negotiations peace trade") => None,
            verb => Some(verb),
        }
        .map(|verb| {
            if verb == Verb::Embargo && has(before, END) && soon("embargo* sanction*") {
                Verb::LiftEmbargo
            } else {
                verb
            }
        })
    }

    fn foreign(&self, place: RegionId) -> bool {
        self.board.owners[place] != self.board.player
    }

    fn orders(&self, at: usize, verb: Verb) -> Vec<Order> {
        let words = self.words;
        let count = words.windows(2).enumerate().find_map(|(at, pair)| {
            let counted = has(&words[at + 1..words.len().min(at + 4)], TROOPS) && !pair[1].is("000");
            NUMBERS.iter().position(|number| counted && pair[0].is(number)).map(|index| index + 1)
        });
        let order = |place| Order { verb, place, count: count.filter(|_| matches!(verb, Verb::Raise | Verb::Move)) };
        let preposition =
            |at: usize, any| words[..at].iter().rfind(|word| !word.is("the our")).is_some_and(|word| word.is(any));
        // "Offer Spain an alliance against Italy" and "Invade Belgium from France" each name one target.
        let aside = if verb == Verb::Invade { "from via through with" } else { "from against" };
        let places = || (at..words.len()).chain((0..at).rev()).filter_map(|at| Some((at, words[at].place()?)));
        if verb <= Verb::Move || verb == Verb::Hold {
            let led = places().find(|&(at, _)| preposition(at, "in to into at"));
            let place = led
                .or(places().find(|&(at, _)| !preposition(at, "from")))
                .or(places().find(|&(_, place)| self.foreign(place)));
            return vec![order(place.map(|(_, place)| place))];
        }
        let addressed = places().filter(|&(place_at, _)| verb != Verb::Invade && place_at + 3 >= at && place_at < at);
        let other = |&(_, place): &(usize, RegionId)| {
            self.board.nation_called(place) != self.board.player || self.foreign(place)
        };
        let named = |&(at, _): &(usize, RegionId)| !preposition(at, aside) || verb == Verb::Embargo;
        let object = places().filter(|&(place_at, _)| verb == Verb::Invade && place_at == at + 1);
        let Some((first, _)) = object.chain(addressed.chain(places()).filter(other).filter(named)).next() else {
            return vec![order(None)];
        };
        let listed = words[first..].iter().take_while(|word| word.place().is_some() || word.is(", and the"));
        listed.filter_map(Word::place).map(|place| order(Some(place))).collect()
    }
}

fn is_destination(word: &Word) -> bool {
    word.is("border* frontier*") || word.place().is_some()
}
