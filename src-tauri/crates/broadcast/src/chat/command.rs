//! What a line of chat asks for.

use std::sync::LazyLock;

use regex::Regex;

const MOST_CHARACTERS: usize = 140;

/// Controls, bidi overrides and other invisibles.
/// The two joiners stay, because Persian and the Indic scripts are spelt with them.
static UNSEEN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"[\p{C}\p{Default_Ignorable_Code_Point}--[\s\u200C\u200D]]").expect("the pattern is fixed")
});
/// Accents piled higher than any language needs, which would spill over the overlay.
static STACKED: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"([\p{M}\u200C\u200D]{3})[\p{M}\u200C\u200D]+").expect("the pattern is fixed"));

#[derive(Debug, PartialEq)]
pub enum Command {
    Suggest(String),
    Vote(u32),
    /// For what this viewer suggested, which can be read in the chat before it is on the overlay.
    Second(String),
}

impl Command {
    pub fn read(line: &str) -> Option<Self> {
        let line = UNSEEN.replace_all(line.trim_start().strip_prefix('!')?, "");
        let line = STACKED.replace_all(&line, "$1");
        let mut words = line.split_whitespace();
        match words.next()?.to_lowercase().as_str() {
            // A long one is dropped rather than cut, since half a sentence can mean the opposite.
            "suggest" => Some(words.collect::<Vec<_>>().join(" "))
                .filter(|text| text.chars().count() <= MOST_CHARACTERS && text.contains(char::is_alphanumeric))
                .map(Self::Suggest),
            "vote" => match words.next()? {
                name if name.starts_with('@') => Some(Self::Second(name[1..].to_lowercase())),
                number => number.trim_start_matches('#').parse().ok().map(Self::Vote),
            },
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Command::{self, *};

    #[test]
    fn reads_commands_and_strips_what_cannot_be_seen() {
        let suggest = |text: &str| Some(Suggest(text.into()));
        let cases = [
            ("!SUGGEST  Take\tSpain \u{E0000}", suggest("Take Spain")),
            ("!suggest \u{202E}Take\u{1B}\u{2066} Spa\u{200B}in\u{2028}now", suggest("Take Spain now")),
            ("!suggest a\u{301}\u{301}\u{301}\u{301}\u{301}", suggest("a\u{301}\u{301}\u{301}")),
            ("!suggest 日本を征服", suggest("日本を征服")),
            (&format!("!suggest {}", "é".repeat(140)), suggest(&"é".repeat(140))),
            (&format!("!suggest {}", "é".repeat(141)), None),
            ("!suggest ... \u{3164}", None),
            ("!suggestion box", None),
            ("try !vote 2", None),
            ("!vote #2 please", Some(Vote(2))),
            ("!vote @Some_One", Some(Second("some_one".into()))),
            ("!vote -1", None),
            ("!vote 99999999999", None),
        ];
        for (line, expected) in cases {
            assert_eq!(Command::read(line), expected, "{line}");
        }
    }
}
