//! The headings that authors put in a scenario's text, known by their form in any language.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Heading<'t> {
    /// A heading stands under the nearest earlier one that is less deep.
    pub depth: usize,
    pub words: &'t str,
}

impl<'t> Heading<'t> {
    /// In brackets, as a game heads the parts of its prompt.
    pub const PART: usize = 0;
    /// In bold or capitals, or between rules. Markdown's six levels lie above it.
    pub const STRESSED: usize = 7;
    /// A few words and a colon.
    pub const LABEL: usize = 8;

    pub fn of(line: &'t str) -> Option<Self> {
        let line = Some(line.trim()).filter(|line| line.chars().take(101).count() <= 100)?;
        let words = line.trim_matches(['*', '#', '=', '-', '_', ':', ' ']);
        let hashes = line.len() - line.trim_start_matches('#').len();
        let between = |mark: &str| line.starts_with(mark) && line.trim_end_matches(':').ends_with(mark);
        let capitals = words.contains(char::is_uppercase) && !words.contains(char::is_lowercase);
        let (depth, words) = match words.strip_prefix('[').and_then(|words| words.strip_suffix(']')) {
            Some(words) if words.contains(['"', '{', '[']) => return None,
            Some(words) => (Self::PART, words),
            None if hashes > 0 => (hashes.min(6), words),
            None if words.contains([':', '"', '|']) => return None,
            None if ["**", "==", "--", "__"].into_iter().any(between) => (Self::STRESSED, words),
            None if capitals && !words.ends_with(['.', '!', ',']) => (Self::STRESSED, words),
            None if line.ends_with(':') && words.split_whitespace().count() <= 6 => (Self::LABEL, words),
            None => return None,
        };
        words.contains(char::is_alphabetic).then_some(Self { depth, words })
    }
}
