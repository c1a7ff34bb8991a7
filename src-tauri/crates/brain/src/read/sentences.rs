//! Cutting the ruler's text into sentences, as people lay it out in plain text or Markdown.

use std::sync::LazyLock;

use regex::Regex;
use war_room::ledger::Sentence;

/// A line this long that stops short of a full stop was wrapped by an editor.
const WRAPPED: usize = 60;

enum Line {
    Heading(usize),
    Item,
    Plain,
}

/// Each is unread, and knows what it stands under. A heading with nothing under it is a sentence itself.
pub fn sentences(text: &str) -> Vec<Sentence> {
    static STRUCK_OUT: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?s)<!--.*?-->|~~.*?~~").expect("it is fixed"));
    let blocks = blocks(&STRUCK_OUT.replace_all(text, ""));
    let (mut sentences, mut heading, mut lead_in) = (Vec::new(), None, None);
    for (index, (kind, text)) in blocks.iter().enumerate() {
        let next = blocks.get(index + 1).map(|(kind, _)| kind);
        let mut pieces = split(text);
        match kind {
            Line::Heading(level) if next.is_some() => {
                // The first heading is the document's title, unless it leads into a list.
                let is_title = index == 0 && *level == 1 && !text.ends_with([':', '：']);
                (heading, lead_in) = ((!is_title).then(|| text.clone()), None);
                continue;
            }
            Line::Plain if lead_in.as_ref().is_some_and(|(_, listed)| *listed) => lead_in = None,
            _ => {}
        }
        let leads = pieces.pop_if(|last| next.is_some() && last.ends_with([':', '：']));
        let under = lead_in.as_ref().map(|(text, _): &(String, bool)| text.clone()).or(heading.clone());
        sentences.extend(pieces.into_iter().map(|text| Sentence { text, under: under.clone(), ..Sentence::default() }));
        lead_in = leads.map(|text| (text, matches!(next, Some(Line::Item)))).or(lead_in);
    }
    let mut seen = std::collections::HashSet::new();
    sentences.retain(|sentence| seen.insert((sentence.text.clone(), sentence.under.clone())));
    sentences
}

fn blocks(text: &str) -> Vec<(Line, String)> {
    let (mut blocks, mut previous): (Vec<(Line, String)>, &str) = (Vec::new(), "");
    for line in text.lines().map(str::trim) {
        let (kind, words) = unmarked(line);
        let words = words.replace(['*', '`'], "").split_whitespace().collect::<Vec<_>>().join(" ");
        let open = !previous.is_empty() && !previous.ends_with(|end| is_stop(end) || matches!(end, ':' | '：'));
        let runs_on = words.starts_with(char::is_lowercase) && !unmarked(previous).1.starts_with(char::is_lowercase);
        match blocks.last_mut() {
            _ if !words.contains(char::is_alphanumeric) => {}
            Some((Line::Item | Line::Plain, block))
                if matches!(kind, Line::Plain) && open && (runs_on || previous.chars().count() >= WRAPPED) =>
            {
                *block = format!("{block} {words}");
            }
            _ => blocks.push((kind, words)),
        }
        previous = line;
    }
    blocks
}

fn unmarked(line: &str) -> (Line, &str) {
    let line = line.trim_start_matches(['>', ' ']);
    let (unhashed, unnumbered) =
        (line.trim_start_matches('#'), line.trim_start_matches(|it: char| it.is_ascii_digit()));
    let marker = if unnumbered.len() < line.len() { &['.', ')'][..] } else { &['-', '*', '+', '•', '–'] };
    match unnumbered.strip_prefix(marker).filter(|rest| !rest.starts_with(|it: char| it.is_ascii_digit() || it == '*'))
    {
        _ if unhashed.len() < line.len() => (Line::Heading(line.len() - unhashed.len()), unhashed),
        Some(rest) => (Line::Item, rest.trim_start().trim_start_matches("[ ]").trim_start()),
        None => (Line::Plain, line),
    }
}

fn is_stop(letter: char) -> bool {
    matches!(letter, '.' | '!' | '?' | '。' | '！' | '？')
}

fn split(block: &str) -> Vec<String> {
    let (mut pieces, mut start) = (Vec::new(), 0);
    for (at, stop) in block.char_indices().filter(|(_, letter)| is_stop(*letter)) {
        let end = at + stop.len_utf8();
        // The stop after an initial or a title is an abbreviation's, as in "U.S." and "St.".
        let word: Vec<char> = block[start..at].chars().rev().take_while(|it| it.is_alphanumeric()).take(3).collect();
        let abbreviated = stop == '.'
            && match word[..] {
                [only] => only.is_alphabetic(),
                [last, first] => first.is_uppercase() && last.is_lowercase(),
                _ => false,
            };
        if !stop.is_ascii() || block[end..].starts_with(' ') && !abbreviated {
            pieces.push(&block[start..end]);
            start = end;
        }
    }
    pieces.push(&block[start..]);
    pieces.into_iter().map(str::trim).filter(|it| it.contains(char::is_alphanumeric)).map(String::from).collect()
}

#[cfg(test)]
#[test]
fn text_is_cut_as_people_lay_it_out() {
    let cut = |text| {
        let line = |it: Sentence| it.under.map_or(it.text.clone(), |under| format!("{under} > {}", it.text));
        sentences(text).into_iter().map(line).collect::<Vec<_>>()
    };
    assert_eq!(
        cut("# Title\n\n1. Take St. Kitts. Ally with the UK. Grow 4.5%!"),
        ["Take St. Kitts.", "Ally with the UK.", "Grow 4.5%!"]
    );
    assert_eq!(
        cut("conquer peru\nally with chile\n\nDo not\nconquer **Cuba**."),
        ["conquer peru", "ally with chile", "Do not conquer Cuba."]
    );
    assert_eq!(
        cut("Be wise. Never:\n- Conquer Peru\n\nRest.\n## Later\n* Cuba"),
        ["Be wise.", "Never: > Conquer Peru", "Rest.", "Later > Cuba"]
    );
    assert_eq!(cut("征服日本。不要进攻苏联。\n# Conquer Peru"), ["征服日本。", "不要进攻苏联。", "Conquer Peru"]);
}
