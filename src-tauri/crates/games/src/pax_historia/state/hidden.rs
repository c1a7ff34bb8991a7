//! Events that a preset keeps from the player, and yet pastes into its advisor's prompt.

use std::{ops::Range, sync::LazyLock};

use regex::Regex;
use serde::Deserialize;
use world::names;

use super::layout::{self, blank};

static SNAPSHOT: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?i-u)snapshot_event").unwrap());
static FLAG: LazyLock<Regex> = LazyLock::new(|| Regex::new(r#""hiddenFromPlayer" *: *true"#).unwrap());
static DATA: LazyLock<Regex> = LazyLock::new(|| Regex::new(r#"^\s*(```(json)?\s*)?(\[\s*)?\{\s*\\?""#).unwrap());
/// In bytes: how far from a snapshot's name its line may begin, and its data.
const NEAR: usize = 120;

/// An event that the page's cache marks as hidden. The prompt has no such mark.
#[derive(Deserialize)]
pub struct Hidden {
    title: String,
    /// How its description begins.
    opening: String,
}

impl Hidden {
    fn is(&self, title: Option<&str>, description: &str) -> bool {
        let named = title.map_or(!blank(&self.opening), |title| names::same(title, &self.title));
        named && description.trim_start().starts_with(self.opening.trim())
    }
}

/// Whether an event is a preset's own bookkeeping: a snapshot, or under any title, data in place of a story.
pub fn is_bookkeeping(title: &str, description: &str) -> bool {
    SNAPSHOT.is_match(title) || DATA.is_match(description)
}

/// It needs no layout, so it serves as well for a prompt that cannot be parsed.
pub fn remove(text: &str, known: &[Hidden]) -> String {
    let mut text = without_records(text, known);
    for (mark, extent) in [(&FLAG, flagged as fn(&str, usize) -> Option<Range<usize>>), (&SNAPSHOT, snapshot)] {
        let mut from = 0;
        while let Some(found) = mark.find_at(&text, from).map(|found| found.range()) {
            let cut = extent(&text, found.start).unwrap_or(found.end..found.end);
            from = cut.start;
            text.replace_range(cut, "");
        }
    }
    text
}

fn without_records(text: &str, known: &[Hidden]) -> String {
    let lines: Vec<&str> = text.lines().collect();
    let (mut kept, mut at) = (Vec::new(), 0);
    while at < lines.len() {
        let hidden = hidden_record(&lines[at..], known);
        kept.extend(hidden.is_none().then_some(lines[at]));
        at += hidden.unwrap_or(1);
    }
    kept.join("\n")
}

/// How many lines the event takes, if these begin with a hidden one.
fn hidden_record(lines: &[&str], known: &[Hidden]) -> Option<usize> {
    let title = layout::titled_event(lines[0]).map(|(title, _)| title);
    if title.is_none() {
        layout::dated_event(lines[0])?;
    }
    let mut quoted = false;
    let ends = |at: &usize| {
        let line = lines[*at];
        quoted = layout::is_quoted_after(lines[*at - 1], quoted);
        layout::starts_record(line)
            || layout::header(line).is_some()
            || line.trim() == "**"
            || !quoted && layout::starts_part(lines, *at)
    };
    let body = &lines[1..(1..lines.len()).find(ends).unwrap_or(lines.len())];
    let text = body.join("\n");
    let description = text.strip_prefix("Description: \"").unwrap_or(&text);
    let named = title.or(body.first().copied()).unwrap_or_default();
    if !is_bookkeeping(named, description) && !known.iter().any(|hidden| hidden.is(title, description)) {
        return None;
    }
    let data = DATA.is_match(description).then(|| closing(&text)).flatten().map(|end| text[..end].lines().count());
    let rest = &body[data.unwrap_or(0)..];
    let more = match (data, title) {
        (Some(_), _) => rest.iter().take_while(|line| !blank(line)).count(),
        (None, Some(_)) => {
            rest.iter().rposition(|line| line.trim_end().ends_with('"')).map_or(rest.len(), |last| last + 1)
        }
        (None, None) => rest.len(),
    };
    Some(1 + data.unwrap_or(0) + more)
}

/// Just past the bracket that closes the first one.
fn closing(text: &str) -> Option<usize> {
    let mut depth = 0_usize;
    text.match_indices(['{', '[', '}', ']']).find_map(|(at, bracket)| {
        depth = if matches!(bracket, "{" | "[") { depth + 1 } else { depth.checked_sub(1)? };
        (depth == 0).then_some(at + 1)
    })
}

/// The JSON object that holds the flag.
fn flagged(text: &str, flag: usize) -> Option<Range<usize>> {
    text[..flag].rmatch_indices('{').take(200).find_map(|(start, _)| {
        let end = start + super::figures::json(&text[start..])?.1;
        (end > flag).then_some(start..end)
    })
}

/// A snapshot in a template's own wording: its name with the data that follows, or else the rest of its line.
fn snapshot(text: &str, name: usize) -> Option<Range<usize>> {
    let line_start = text[..name].rfind('\n').map_or(0, |at| at + 1);
    let rest = &text[name..];
    let up_to = |from: usize, mark: &str| rest[from..].find(mark).map_or(rest.len(), |at| from + at);
    let end = match rest.find('{').filter(|at| *at < NEAR && *at < up_to(0, "\n\n")) {
        Some(data) => closing(&rest[data..]).map_or_else(|| up_to(data, "\n\n"), |end| data + end),
        None => up_to(0, "\n"),
    };
    // A rewritten prompt may be one line that holds the whole state.
    let alone = name - line_start < NEAR && !rest[end..up_to(end, "\n")].contains(char::is_alphanumeric);
    Some(if alone { line_start..name + up_to(end, "\n") } else { name..name + end })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_the_cache_marks_as_hidden_is_removed_from_either_list() {
        let known = [Hidden { title: "A plot".into(), opening: "Corvia arms".into() }];
        let text = "Event Title and Date: \"A plot\" on 1901-05-02\nDescription: \"Corvia arms.\n\n[Terms]\n\"Quietly\"\n\nby night.\"\n\n\
                    Event Title and Date: \"A plot\" on 1901-05-03\nDescription: \"A garden is sold.\"\n\n\
                    Event Date: 1901-05-02\nCorvia arms by night.\n\nEvent Date: 1901-05-04\nRain falls.";
        let kept = remove(text, &known);
        assert_eq!(["Corvia", "night", "garden", "Rain"].map(|it| kept.contains(it)), [false, false, true, true]);
    }
}
