//! Splits free text into words, and finds the places among them.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::atlas::{self, REGIONS, RegionId};
use super::board::Board;

const LONGEST_NAME: usize = 6;

/// Other names, and the demonyms that no suffix gives.
const ALIASES: &str = "United States: usa, america, american, united states of america, washington
United Kingdom: uk, britain, great britain, british, england, english, london
Russia: ussr, soviet, soviet union, moscow
France: french, paris
Germany: german, berlin
Belgium: belgian, brussels
Netherlands: dutch, holland
Spain: spanish, madrid
Portugal: portuguese
Switzerland: swiss
Luxembourg: luxembourgish, luxemburg
Poland: polish
Denmark: danish
Sweden: swedish
Norway: norwegian
Finland: finnish
Ireland: irish
Iceland: icelandic
Greece: greek
Turkey: turkish, turkiye, ottoman
Czechia: czech, czech republic
Slovakia: slovak
Cyprus: cypriot
China: prc, qing, beijing
Thailand: thai, siam
Myanmar: burma, burmese
Philippines: filipino, philippine
Afghanistan: afghan
Kazakhstan: kazakh
Uzbekistan: uzbek
Iran: persia, persian
Lebanon: lebanese
Saudi Arabia: saudi
United Arab Emirates: uae, emirati
Democratic Republic of the Congo: drc, dr congo, democratic republic of congo, congolese
Republic of the Congo: congo
Ivory Coast: cote d ivoire, ivorian
Bosnia and Herzegovina: bosnia, bosnian
North Macedonia: macedonia, macedonian
Niger: nigerien
Somalia: somali
Peru: peruvian";

static NAMES: LazyLock<HashMap<String, RegionId>> = LazyLock::new(|| {
    let plain = || REGIONS.iter().enumerate().map(|(id, region)| (split(&region.name).join(" "), id));
    let mut names: HashMap<_, _> = plain().collect();
    for (region, aliases) in ALIASES.lines().filter_map(|line| line.split_once(": ")) {
        names.extend(aliases.split(", ").map(|alias| (alias.to_owned(), atlas::named(region))));
    }
    // The first claim stands, so "Nigerian" is Nigeria + n before it can be Niger + ian.
    for (cut, suffix) in [(0, "n"), (0, "ian"), (0, "ese"), (0, "i"), (0, "an"), (1, "ian"), (1, "an"), (1, "ese")] {
        for (name, id) in plain().filter(|(name, _)| suffix != "n" || name.ends_with('a')) {
            names.entry(format!("{}{suffix}", &name[..name.len() - cut])).or_insert(id);
        }
    }
    names
});

#[derive(PartialEq)]
pub enum Word {
    Plain(String),
    /// A region, or a nation by way of its homeland.
    Place(RegionId),
}

impl Word {
    /// Whether this is one of the space-separated `words`. One that ends in `*` matches any ending.
    pub fn is(&self, words: &str) -> bool {
        let Self::Plain(word) = self else { return false };
        words.contains(&word[..word.len().min(3)])
            && words
                .split(' ')
                .any(|known| known.strip_suffix('*').map_or(known == word, |stem| word.starts_with(stem)))
    }

    pub fn place(&self) -> Option<RegionId> {
        if let Self::Place(region) = self { Some(*region) } else { None }
    }
}

/// Lower-case ASCII words, with "," for a pause and "." for a full stop.
fn split(text: &str) -> Vec<String> {
    let text = deunicode::deunicode(text).replace("U.S.A.", "USA").replace("U.S.", "USA").replace("U.K.", "UK");
    let text = text.replace("n't", " not").replace("'s ", " ").replace("--", ",").replace(" - ", ",");
    let text = text.replace([',', ':', '(', ')'], " , ").replace(['.', ';', '!', '?', '\n'], " . ");
    text.split(|letter: char| !letter.is_ascii_alphanumeric() && !",.".contains(letter))
        .filter(|word| !word.is_empty())
        .map(|word| if word == "US" { "usa".to_owned() } else { word.to_lowercase() })
        .collect()
}

pub fn words(text: &str, board: &Board) -> Vec<Word> {
    let nations: HashMap<_, _> = (board.nations.iter())
        .filter(|nation| nation.name != atlas::name(nation.home))
        .map(|nation| (split(&nation.name).join(" "), nation.home))
        .collect();
    let find = |name: &str| nations.get(name).or(NAMES.get(name)).or(NAMES.get(name.strip_suffix('s').unwrap_or(name)));
    let plain = split(text);
    let mut rest = plain.as_slice();
    let mut words = Vec::new();
    while let Some(first) = rest.first() {
        let (length, word) = (1..=rest.len().min(LONGEST_NAME))
            .rev()
            .find_map(|length| Some((length, Word::Place(*find(&rest[..length].join(" "))?))))
            .unwrap_or_else(|| (1, Word::Plain(first.clone())));
        rest = &rest[length..];
        words.push(word);
    }
    words
}
