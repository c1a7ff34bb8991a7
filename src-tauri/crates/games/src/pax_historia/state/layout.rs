//! Where each section of a state lies.
//!
//! Orders, events and chats are pasted into the prompt unescaped, so a line that looks like a header may be a quotation.
//! The sections come in a fixed order. Of all the ways to choose their headers, we take the one that the lines around
//! them support best, which one pass finds.

use std::ops::Range;

use world::{Date, Heading};

use super::map;

pub const MAP_HEADER: &str = "Description of the Map in the CURRENT Round";
pub const REMINDER: &str = "Remember, it is crucially important that you guide the player";
pub const CHATS_INTRO: &str = "If the player engaged in diplomacy";
pub const CHATS_OUTRO: &str = "For all chats the player might have taken";
pub const NO_ORDERS: &str = "No player actions recorded";
pub const NO_CHATS: &str = "No chats occurred in these rounds.";
pub const LANGUAGE: &str = "[Language]";
pub const GUIDELINES: &str = "[Other Guidelines]";

/// In their order, after the preamble and the map.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Section {
    Player,
    OrdersNow,
    OrdersBefore,
    Date,
    Events,
    Diplomacy,
    Tail,
}

const SECTIONS: usize = Section::Tail as usize + 1;

const HEADERS: [(&str, Section); 12] = [
    ("Actions Taken by Player THIS ROUND", Section::OrdersNow),
    ("Player Actions Taken in THIS ROUND", Section::OrdersNow),
    ("Actions Taken by Player in the ENTIRE GAME", Section::OrdersBefore),
    ("Player Actions Taken throughout the ENTIRE GAME, excluding the current round", Section::OrdersBefore),
    ("Date of the Player’s current round", Section::Date),
    ("Date of the Player's current round", Section::Date),
    ("Date of the current round", Section::Date),
    ("[Event history of this specific Game]", Section::Events),
    ("[Event History]", Section::Events),
    ("[Recent Diplomacy]", Section::Diplomacy),
    ("[Diplomacy]", Section::Diplomacy),
    ("[Final Reminders]", Section::Tail),
];

pub struct Layout {
    pub preamble_end: usize,
    /// The polities' blocks. Empty when there are none.
    pub map: Range<usize>,
    headers: [Option<usize>; SECTIONS],
}

/// A line without the dashes, asterisks and colon by which the wordings differ.
pub fn bare(line: &str) -> &str {
    line.trim_start_matches(['-', '*', ' ', '\t']).trim_end_matches(['*', ':', ' ', '\t'])
}

pub fn blank(line: &str) -> bool {
    line.trim().is_empty()
}

pub fn date(line: &str) -> Option<Date> {
    (line.len() < 40).then(|| bare(line).trim_end_matches('.').parse().ok()).flatten()
}

pub fn order_date(line: &str) -> Option<&str> {
    line.strip_prefix("Action Date:").filter(|date| date.len() < 40)
}

pub fn starts_record(line: &str) -> bool {
    line.starts_with("Event Title and Date: \"")
        || line.starts_with("Summary of Events from ")
        || dated_event(line).is_some()
}

/// The title and the date.
pub fn titled_event(line: &str) -> Option<(&str, &str)> {
    line.strip_prefix("Event Title and Date: \"")?.rsplit_once("\" on ")
}

/// The date, in the list whose events have no titles.
pub fn dated_event(line: &str) -> Option<&str> {
    line.strip_prefix("Event Date:").filter(|date| date.len() < 40)
}

/// Whether the text of an event or a summary is still open after this line.
pub fn is_quoted_after(line: &str, quoted: bool) -> bool {
    let opens = line.starts_with("Description: \"") || line.starts_with("Summary of Events from ");
    (quoted || opens) && !line.trim_end().ends_with('"')
}

pub fn is_title(line: &str) -> bool {
    Heading::of(line).is_some_and(|heading| heading.depth == Heading::PART)
}

/// Whether a part of the preset's own begins here: a title like the game's, set apart, that is none of the game's.
pub fn starts_part(lines: &[&str], at: usize) -> bool {
    let line = lines[at];
    at > 0 && blank(lines[at - 1]) && is_title(line) && header(line).is_none() && bare(line) != GUIDELINES
}

pub fn header(line: &str) -> Option<Section> {
    let words = bare(line);
    if words.starts_with(REMINDER) || words.starts_with("Those are all the details.") {
        return Some(Section::Tail);
    }
    let known = HEADERS.iter().find(|(header, _)| words.eq_ignore_ascii_case(header)).map(|(_, section)| *section);
    known.or_else(|| map::player_name(line).map(|_| Section::Player))
}

#[derive(Clone, Copy, Default)]
struct Reading {
    support: i64,
    headers: [Option<usize>; SECTIONS],
}

impl Layout {
    pub fn of(lines: &[&str]) -> Self {
        let map = map::find(lines);
        // The best reading that has reached each section so far. The first has reached none.
        let mut best = [None::<Reading>; SECTIONS + 1];
        best[0] = Some(Reading::default());
        let mut quoted = false;
        for (at, line) in lines.iter().enumerate().skip(map.end) {
            if let Some(section) = header(line) {
                let place = section as usize + 1;
                let from = best[..place].iter().flatten().max_by_key(|reading| reading.support).copied();
                let mut reading = from.unwrap_or_default();
                reading.support += support(section, lines, at) - if quoted { 8 } else { 0 };
                reading.headers[section as usize] = Some(at);
                // A quotation comes before the header that ends its section, except in the tail, which nothing ends.
                let margin = i64::from(matches!(section, Section::Player | Section::Tail));
                if best[place].is_none_or(|earlier| reading.support >= earlier.support + margin) {
                    best[place] = Some(reading);
                }
            }
            let belongs_to: &[Section] = match line {
                _ if !quoted && order_date(line).is_some() => &[Section::OrdersNow, Section::OrdersBefore],
                _ if line.starts_with(CHATS_OUTRO) => &[Section::Diplomacy],
                _ => &[],
            };
            for section in belongs_to {
                best[*section as usize + 1].iter_mut().for_each(|reading| reading.support += 8);
            }
            quoted = is_quoted_after(line, quoted);
        }
        let headers = best.iter().flatten().max_by_key(|reading| reading.support).copied().unwrap_or_default().headers;
        let titled =
            lines[..map.start].iter().rposition(|line| !blank(line)).filter(|at| bare(lines[*at]) == MAP_HEADER);
        let first_header = headers.iter().flatten().next().copied().unwrap_or(lines.len());
        Self { preamble_end: if map.is_empty() { first_header } else { titled.unwrap_or(map.start) }, map, headers }
    }

    pub fn header(&self, section: Section) -> Option<usize> {
        self.headers[section as usize]
    }

    pub fn first_header(&self) -> Option<usize> {
        self.headers.iter().flatten().next().copied()
    }

    /// The lines between a section's header and the next section's.
    pub fn span(&self, section: Section, lines: &[&str]) -> Range<usize> {
        let end = self.headers[section as usize + 1..].iter().flatten().next().copied().unwrap_or(lines.len());
        self.header(section).map_or(0..0, |header| header + 1..end)
    }

    pub fn body<'a, 't>(&self, section: Section, lines: &'a [&'t str]) -> &'a [&'t str] {
        &lines[self.span(section, lines)]
    }
}

/// How much the lines around a header look like those around the real one.
fn support(section: Section, lines: &[&str], at: usize) -> i64 {
    let after = |distance: usize| lines.get(at + distance).copied().unwrap_or_default();
    let set_apart = at == 0 || blank(lines[at - 1]);
    let points = |holds: bool, points: i64| if holds { points } else { 0 };
    match section {
        Section::Player => 10 + points(bare(after(1)).starts_with("All Regions Owned"), 6),
        Section::OrdersNow | Section::OrdersBefore => {
            10 + points(order_date(after(1)).is_some() || after(1).starts_with(NO_ORDERS), 6)
        }
        Section::Date => 10 + points((1..=3).any(|distance| date(after(distance)).is_some()), 6),
        Section::Events => {
            10 + points(set_apart, 1) + points((1..=6).any(|distance| starts_record(after(distance))), 3)
        }
        Section::Diplomacy => 10 + points(set_apart, 1) + points(after(1).starts_with(CHATS_INTRO), 6),
        Section::Tail => {
            let announced = lines[at].contains('[') && (1..=2).any(|distance| after(distance).starts_with(REMINDER));
            2 + points(set_apart, 2) + points(announced, 3)
        }
    }
}
