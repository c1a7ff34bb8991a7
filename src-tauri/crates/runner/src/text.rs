//! Text from a game, a model or a viewer, made safe to show outside the window.

/// Without escape bytes, other control characters, and the marks that make text read in another order than it is stored.
/// Every kind of line end becomes `\n`.
pub fn plain(text: &str) -> String {
    let shown = text.chars().filter_map(|letter| match letter {
        '\n' | '\u{b}' | '\u{c}' | '\u{85}' | '\u{2028}' | '\u{2029}' => Some('\n'),
        '\t' => Some(letter),
        '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{206f}' => None,
        _ => Some(letter).filter(|letter| !letter.is_control()),
    });
    shown.collect()
}
