//! Writing to the terminal. Only Regent begins a line there, so no text from a game or a model can pass for its own.

use std::io::Write;

use runner::plain;

/// A longer gap could push what follows to the start of the next row.
const WIDEST_GAP: usize = 2;

/// The text on one line. The blank lines and the indentation before it are the caller's, and stay.
pub fn one_line(text: &str) -> String {
    let text = plain(text);
    let words = text.trim_start();
    let mut line = text[..text.len() - words.len()].to_owned();
    let mut gap = 0;
    for letter in words.trim_end().chars() {
        gap = if letter.is_whitespace() { gap + 1 } else { 0 };
        match letter {
            _ if gap > WIDEST_GAP => {}
            '\n' | '\t' => line.push(' '),
            _ => line.push(letter),
        }
    }
    line
}

/// One line, which must not begin with anyone else's words. A closed pipe ends no turn half way, as `println!` would.
pub fn say(text: &str) {
    writeln!(std::io::stdout(), "{}", one_line(text)).ok();
}

/// As `say`, on standard error.
pub fn warn(text: &str) {
    writeln!(std::io::stderr(), "{}", one_line(text)).ok();
}

/// A document that is a command's whole output, with its own lines.
pub fn page(text: &str) {
    writeln!(std::io::stdout(), "{}", plain(text)).ok();
}

#[test]
fn a_headline_stays_on_its_line_and_keeps_its_letters() {
    for end in ["\n", "\r\n", "\u{b}", "\u{c}", "\u{85}", "\u{2028}", "\u{2029}", "\t"] {
        assert_eq!(one_line(&format!("  event: Rain{end}Paused: no")), "  event: Rain Paused: no");
    }
    assert_eq!(one_line(&format!("a{}b", " ".repeat(200))), "a  b");
    assert_eq!(one_line("a\u{1b}[2J\u{9b}\r\u{8}\u{202e}\u{2067}\u{200f}b"), "a[2Jb");
    assert_eq!(one_line("\nمی\u{200c}خواهم 👩\u{200d}✈ Côte"), "\nمی\u{200c}خواهم 👩\u{200d}✈ Côte");
}
