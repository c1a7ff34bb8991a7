//! Reading a constitution or a directive by its English keywords.

use std::sync::LazyLock;

use regex::Regex;
use world::{Atlas, Mention};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Deed {
    Conquer,
    Trade,
    Ally,
    Embargo,
    Defend,
}

/// In the order of the pattern's groups. A tie between stances goes to the last, which is the safest.
const DEEDS: [Deed; 5] = [Deed::Conquer, Deed::Trade, Deed::Ally, Deed::Embargo, Deed::Defend];

static VERB: LazyLock<Regex> = LazyLock::new(|| {
    let groups = [
        r"(?:re)?conqu\w+|annex\w*|inva[ds]\w+|seiz\w+|captur\w+|(?:re)?tak(?:e|ing)|occup\w+|destroy\w*|defeat\w*|crush\w*|attack\w*|absorb\w*|expan[ds]\w*|subjugat\w+|liberat\w+|reclaim\w*|unify|unite|targets?|enem(?:y|ies)|fight|wars?",
        r"trad(?:e|ing)|commerc\w+|econom\w+|industr\w+|wealth\w*|invest\w*|factor(?:y|ies)|prosper\w*|rich\w*",
        r"all(?:y|ies|ied|iances?)|(?:be)?friend\w*|peace\w*|treat(?:y|ies)|diploma\w+|negotiat\w+",
        r"embargo\w*|sanction\w*",
        r"defen[dcs]\w*|surviv\w+|fortif\w+|protect\w*|neutral\w*|hold|spare|respect|beware|fear",
    ];
    Regex::new(&format!(r"(?i)\b(?:({}))\b", groups.join(")|("))).expect("the pattern is fixed")
});
/// After "take", these make a turn of phrase and not a conquest.
static IDIOM: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(
        r"(?i)^tak\w+ (?:(?:great|good|no|your|our|the|every) )?(?:care|part in|advantage|pride|time|action|steps?|measures|risks?|note|account|sides)\b",
    )
    .expect("the pattern is fixed")
});
static NEGATION: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i)\b(?:never|not|no|nor|avoid|without|stop)\b|n['’]t\b").expect("the pattern is fixed")
});
static EXCEPTION: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?i)\b(?:except|not|never|leave|leaving)\b").expect("the pattern is fixed"));

#[derive(Debug, Clone, Copy)]
pub(super) struct Aim<'w> {
    pub deed: Deed,
    pub place: Mention<'w>,
}

#[derive(Debug, Default)]
pub(super) struct Intent<'w> {
    /// What it speaks of most.
    pub stance: Option<Deed>,
    pub aims: Vec<Aim<'w>>,
    /// Places that it says not to attack.
    pub spared: Vec<Mention<'w>>,
    /// It forbids war, and asks for none.
    pub pacifist: bool,
}

impl<'w> Intent<'w> {
    pub fn read(text: &str, atlas: Option<&Atlas<'w>>) -> Self {
        let mut intent = Self::default();
        let mut votes = [0; DEEDS.len()];
        // A heading, or a line that ends in a colon, lends its verb to the list under it.
        let mut lent = None;
        for line in text.lines() {
            let mut last = None;
            for sentence in line.split(['.', ';', '!', '?']) {
                let clauses = clauses(sentence);
                for &(deed, negated, words) in &clauses {
                    votes[deed as usize] += usize::from(!negated);
                    intent.note(deed, negated, words, atlas);
                    last = Some((deed, negated));
                }
                if let Some((deed, negated)) = lent.filter(|_| clauses.is_empty()) {
                    intent.note(deed, negated, sentence, atlas);
                }
            }
            let line = line.trim().trim_end_matches('*');
            if line.starts_with("##") || line.ends_with(':') {
                lent = last;
            }
        }
        intent.stance =
            DEEDS.into_iter().filter(|deed| votes[*deed as usize] > 0).max_by_key(|deed| votes[*deed as usize]);
        intent.pacifist &=
            intent.stance != Some(Deed::Conquer) && !intent.aims.iter().any(|aim| aim.deed == Deed::Conquer);
        intent
    }

    fn note(&mut self, deed: Deed, negated: bool, words: &str, atlas: Option<&Atlas<'w>>) {
        let places = |words: &str| -> Vec<Mention<'w>> {
            let Some(atlas) = atlas else { return Vec::new() };
            atlas.mentions(words).into_iter().filter(|it| it.polity.is_none_or(|polity| !atlas.is_us(polity))).collect()
        };
        let (wanted, excepted) = words.split_at(EXCEPTION.find(words).map_or(words.len(), |word| word.start()));
        match (deed, negated) {
            (Deed::Conquer, true) => {
                let spared = places(words);
                self.pacifist |= spared.is_empty();
                self.spared.extend(spared);
            }
            (_, true) | (Deed::Defend, _) => {}
            (deed, false) => {
                // "Ally with Britain against Germany" courts Britain alone.
                let friendly = matches!(deed, Deed::Ally | Deed::Trade);
                let wanted = wanted.split_once(" against ").filter(|_| friendly).map_or(wanted, |(friends, _)| friends);
                // "Take Alsace from Germany" asks for Alsace alone.
                let (object, _) =
                    wanted.split_once(" from ").filter(|(it, _)| !places(it).is_empty()).unwrap_or((wanted, ""));
                self.aims.extend(places(object).into_iter().map(|place| Aim { deed, place }));
                self.spared.extend(places(match deed {
                    Deed::Conquer => excepted,
                    Deed::Ally => wanted,
                    _ => "",
                }));
            }
        }
    }

    pub fn spares(&self, region: &world::Region) -> bool {
        self.spared.iter().any(|it| {
            it.region.is_some_and(|it| it.name == region.name)
                || it.polity.zip(region.owner).is_some_and(|(a, b)| a.name == b.name)
        })
    }
}

/// Each verb, whether it is negated, and the words that it governs: those up to the next verb, and any before the first.
fn clauses(sentence: &str) -> Vec<(Deed, bool, &str)> {
    let verbs: Vec<_> = VERB
        .captures_iter(sentence)
        .filter_map(|found| {
            let (group, word) = found.iter().skip(1).enumerate().find_map(|(group, word)| Some((group, word?)))?;
            (!IDIOM.is_match(&sentence[word.start()..])).then(|| (DEEDS[group], word.range()))
        })
        .collect();
    let mut clauses: Vec<(Deed, bool, &str)> = Vec::new();
    for (index, (deed, word)) in verbs.iter().enumerate() {
        let before = &sentence[if index == 0 { 0 } else { verbs[index - 1].1.end }..word.start];
        let listed = matches!(before.trim(), "," | "") || before.trim_end().ends_with(" or") || before.trim() == "or";
        // "Defend us against an invasion" asks for none.
        let feared = before.contains("against") && clauses.last().is_some_and(|(deed, ..)| *deed == Deed::Defend);
        let deed = if feared { &Deed::Defend } else { deed };
        let nearest = before.rsplit([',', ':']).next().unwrap_or(before);
        let negated = NEGATION.is_match(nearest) || listed && clauses.last().is_some_and(|(_, negated, _)| *negated);
        let end = verbs.get(index + 1).map_or(sentence.len(), |(_, next)| next.start);
        clauses.push((*deed, negated, &sentence[if index == 0 { 0 } else { word.start }..end]));
    }
    clauses
}
