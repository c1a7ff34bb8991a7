//! Comparing names as games and people spell them. Near names are suggested, never matched.

use aho_corasick::{AhoCorasick, MatchKind};

/// A name without case, accents or punctuation: `Côte d’Ivoire` and `cote d'ivoire` share a key.
pub fn key(name: &str) -> String {
    let mut key = String::with_capacity(name.len());
    let mut push = |letter: char| {
        if letter.is_ascii_alphanumeric() {
            key.push(letter.to_ascii_lowercase());
        } else if letter.is_alphanumeric() {
            key.extend(letter.to_lowercase());
        } else if !key.is_empty() && !key.ends_with(' ') {
            key.push(' ');
        }
    };
    for letter in name.chars() {
        // Only Latin letters are folded: transliterating other scripts would merge distinct names.
        match letter {
            '\u{300}'..='\u{36f}' => {}
            '\u{c0}'..='\u{24f}' | '\u{1e00}'..='\u{1eff}' => {
                deunicode::deunicode_char(letter).unwrap_or_default().chars().for_each(&mut push);
            }
            _ => push(letter),
        }
    }
    key.truncate(key.trim_end().len());
    if key.is_empty() { name.trim().to_owned() } else { key }
}

pub fn same(a: &str, b: &str) -> bool {
    a == b || key(a) == key(b)
}

/// `None` for a field that was left blank.
pub fn filled(text: &str) -> Option<String> {
    Some(text.trim()).filter(|text| !text.is_empty() && *text != "null").map(String::from)
}

/// As much of `name` as any real one has, so that comparing or quoting it stays cheap.
pub fn short(name: &str) -> String {
    name.chars().take(120).collect()
}

/// Whether `text` holds `name` as whole words.
pub fn occurs(name: &str, text: &str) -> bool {
    haystack(text).contains(&needle(&key(name)))
}

/// Up to three candidates that look like `name`, best first.
fn near<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let wanted = key(&short(name));
    let mut scored: Vec<(f64, &str)> = candidates
        .into_iter()
        .map(|candidate| {
            let key = key(candidate);
            let floor = if wanted.len() > 3 && key.contains(&wanted) { 0.9 } else { 0.0 };
            (strsim::jaro_winkler(&wanted, &key).max(floor), candidate)
        })
        .filter(|(score, _)| *score >= 0.82)
        .collect();
    scored.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(b.1)));
    scored.dedup();
    scored.into_iter().take(3).map(|(_, candidate)| candidate).collect()
}

/// ` Did you mean A or B?`, or nothing when no candidate is near.
pub fn did_you_mean<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    let near = near(name, candidates);
    if near.is_empty() { String::new() } else { format!(" Did you mean {}?", near.join(" or ")) }
}

/// As many whole names as fit in about `room` characters, and a count of the rest.
pub fn list<T: AsRef<str>>(names: &[T], room: usize) -> String {
    let mut used = 0;
    let fitting = names.iter().map(AsRef::as_ref).take_while(|name| {
        used += name.chars().count() + 2;
        used <= room
    });
    let shown: Vec<&str> = fitting.collect();
    let separator = if shown.iter().any(|name| name.contains(',')) { "; " } else { ", " };
    match (shown.join(separator), names.len() - shown.len()) {
        (_, 0) if shown.is_empty() => "nothing".into(),
        (shown, 0) => shown,
        (shown, rest) if shown.is_empty() => format!("{rest} (not listed)"),
        (shown, rest) => format!("{shown} and {rest} more"),
    }
}

/// Finds names in prose, as whole words and longest first: `South Sudan` does not name `Sudan`.
pub(crate) struct Finder {
    keys: Vec<String>,
    automaton: Option<AhoCorasick>,
}

impl Finder {
    pub fn new(keys: Vec<String>) -> Self {
        let patterns = keys.iter().map(|key| needle(key));
        let automaton = AhoCorasick::builder().match_kind(MatchKind::LeftmostLongest).build(patterns).ok();
        Self { keys, automaton }
    }

    /// The keys that `text` names, in order, repeats included.
    pub fn find(&self, text: &str) -> Vec<&str> {
        let text = haystack(text);
        let matches = self.automaton.iter().flat_map(|automaton| automaton.find_iter(&text));
        matches.map(|found| self.keys[found.pattern().as_usize()].as_str()).collect()
    }
}

fn haystack(text: &str) -> String {
    spread(&key(text))
}

/// Scripts that put no spaces between words cannot ask for a word boundary.
fn needle(key: &str) -> String {
    if key.starts_with(|letter| letter >= '\u{2e80}') { key.into() } else { spread(key) }
}

/// Gives each word a space of its own on both sides, so that adjacent names do not compete for one.
fn spread(key: &str) -> String {
    format!(" {} ", key.replace(' ', "  "))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spelling_is_ignored_but_near_names_differ() {
        assert!(same("Côte d’Ivoire", "COTE D'IVOIRE "));
        assert!(same("Союз Бирмы", "союз бирмы"));
        assert!(!same("Niger", "Nigeria"));
        assert!(!same("陕西", "山西"));
        assert_eq!(did_you_mean("Okinowa", ["Okinawa", "Peru"]), " Did you mean Okinawa?");
    }

    #[test]
    fn prose_names_whole_words_longest_first() {
        let finder = Finder::new(["niger", "nigeria", "sudan", "south sudan", "日本"].map(String::from).into());
        assert_eq!(
            finder.find("Take Nigeria, South Sudan; Niger's too. 征服日本"),
            ["nigeria", "south sudan", "niger", "日本"]
        );
        assert!(finder.find("Sudanese Nigerians").is_empty());
        assert!(
            occurs("South Sudan", "Take south-sudan.") && occurs("日本", "征服日本") && !occurs("Niger", "Nigeria")
        );
    }
}
