//! Removing what the prompt tells the advisor, which a model of ours would take as told to itself,
//! and the events that the player is not meant to see.

use std::{borrow::Cow, ops::Range, sync::LazyLock};

use regex::Regex;
use world::Heading;

use super::{
    figures::is_figure,
    hidden::{self, Hidden},
    layout::{self, CHATS_OUTRO, GUIDELINES, LANGUAGE, Layout, Section, bare, blank, is_title},
};

/// Stands in for an opening that was the only line to name the player.
const INTRODUCTION: &str = "The player is playing as the polity of ";

static ADDRESSES_THE_READER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?i-u)\b(your?|remember|here is|here are|analyze|this is the most)\b").unwrap());
static INSTRUCTS_THE_ADVISOR: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i-u)\b[0-9]+ characters\b|\byou are\b[ -~]{0,60}\badvis[eo]r\b|\byour (responses?|answers?|repl(y|ies)|output|advice)\b").unwrap()
});

/// The player's polity, if this is the opening line.
pub fn introduced(line: &str) -> Option<&str> {
    (line.starts_with("You are ") || line.starts_with(INTRODUCTION)).then_some(())?;
    let name = line.split_once("as the polity of ")?.1.trim_end();
    let ends =
        if line.starts_with(INTRODUCTION) { None } else { name.split_once(". Round one").or(name.split_once(". ")) };
    Some(ends.map_or(name.strip_suffix('.').unwrap_or(name), |(name, _)| name)).filter(|name| !name.is_empty())
}

pub fn strip(text: &str, hidden: &[Hidden]) -> String {
    let text = hidden::remove(text.trim_start_matches('\u{feff}'), hidden);
    let lines: Vec<&str> = text.trim().lines().map(|line| line.trim_end_matches('\r')).collect();
    let layout = Layout::of(&lines);
    let mut kept = Kept { lines: &lines, keep: vec![true; lines.len()] };

    kept.drop_from_preamble(layout.preamble_end);
    kept.drop_guidelines(&layout);
    kept.drop_language(&layout);
    kept.drop_around_date(layout.span(Section::Date, &lines));
    let events = layout.span(Section::Events, &lines);
    let first_record = events.clone().find(|at| layout::starts_record(lines[*at]));
    kept.drop_matching(events.start..first_record.unwrap_or(events.end.min(events.start + 3)), &ADDRESSES_THE_READER);
    let diplomacy = layout.span(Section::Diplomacy, &lines);
    if let Some(outro) =
        diplomacy.clone().rfind(|at| !blank(lines[*at])).filter(|at| lines[*at].starts_with(CHATS_OUTRO))
    {
        kept.drop(outro..outro + 1);
    }
    kept.drop(layout.header(Section::Tail).unwrap_or(lines.len())..lines.len());

    let unnamed = layout.header(Section::Player).is_none() && kept.keep.first() == Some(&false);
    let introduction = lines
        .first()
        .and_then(|line| introduced(line))
        .filter(|_| unnamed)
        .map(|name| format!("{INTRODUCTION}{name}."));
    // With the real ones gone, a chat's quotation of the last markers would be taken for them.
    let shown = (0..lines.len()).filter(|at| kept.keep[*at]).map(|at| match lines[at] {
        line if diplomacy.contains(&at) && (layout::header(line).is_some() || line.starts_with(CHATS_OUTRO)) => {
            Cow::from(format!("> {line}"))
        }
        line => line.into(),
    });
    introduction.map(Cow::from).into_iter().chain(shown).collect::<Vec<_>>().join("\n").trim().into()
}

struct Kept<'a> {
    lines: &'a [&'a str],
    keep: Vec<bool>,
}

impl Kept<'_> {
    fn drop(&mut self, range: Range<usize>) {
        self.keep[range].fill(false);
    }

    fn drop_matching(&mut self, range: Range<usize>, pattern: &Regex) {
        range.for_each(|at| self.keep[at] &= !pattern.is_match(self.lines[at]) || is_figure(self.lines[at]));
    }

    /// The end of the part that begins at `start`: the next title, or `limit`.
    fn part_end(&self, start: usize, limit: usize) -> usize {
        (start + 1..limit).find(|at| is_title(self.lines[*at])).unwrap_or(limit)
    }

    /// The preset's lore and rules stay.
    fn drop_from_preamble(&mut self, end: usize) {
        let lines = self.lines;
        if end == 0 {
            return;
        }
        let untitled = if is_title(lines[0]) { 0 } else { self.part_end(0, end) };
        if lines[0].starts_with("You are ")
            && ["advis", "roleplay", "simulat"].iter().any(|role| lines[0].contains(role))
        {
            let paragraph = (0..untitled).find(|at| blank(lines[*at])).unwrap_or(untitled);
            // A rewritten prompt may be one line that holds the whole state.
            if lines.len() > 1 {
                self.drop_matching(0..paragraph, &ADDRESSES_THE_READER);
            }
        }
        if lines.len() > 1 {
            self.drop_matching(0..untitled, &INSTRUCTS_THE_ADVISOR);
        }
        for at in (0..end).filter(|at| bare(lines[*at]) == "[Game Details]") {
            self.drop(at..at + 1);
            self.drop_matching(at..end.min(at + 2), &ADDRESSES_THE_READER);
        }
    }

    /// The game's own lines about the date are for the advisor. A preset's sections, which follow them, stay.
    fn drop_around_date(&mut self, span: Range<usize>) {
        let lines = self.lines;
        let added = span
            .clone()
            .find(|at| Heading::of(lines[*at]).is_some() && layout::date(lines[*at]).is_none())
            .unwrap_or(span.end);
        let dated = span.clone().take_while(|at| !is_title(lines[*at])).find(|at| layout::date(lines[*at]).is_some());
        self.drop(span.start..dated.unwrap_or(span.start));
        self.drop_matching(span.start..added, &ADDRESSES_THE_READER);
        (added..span.end).for_each(|at| self.keep[at] &= !lines[at].starts_with("Remember, "));
    }

    /// The language that the advisor is to answer in. Ours is the ruler's to choose.
    fn drop_language(&mut self, layout: &Layout) {
        let lines = self.lines;
        let date = layout.span(Section::Date, lines);
        for span in [0..layout.preamble_end, layout.span(Section::Player, lines), date] {
            for at in span.clone().filter(|at| bare(lines[*at]) == LANGUAGE) {
                let heads = |at: &usize| Heading::of(lines[*at]).is_some_and(|it| it.depth < Heading::STRESSED);
                // With no heading to end it, what follows its first paragraph may be the whole state.
                let paragraph = || (at + 2..span.end).find(|at| blank(lines[*at]));
                self.drop(at..(at + 1..span.end).find(heads).or_else(paragraph).unwrap_or(span.end.min(at + 2)));
            }
        }
    }

    /// They usually follow the date. Among orders or events they are believed only of a whole prompt that has no others.
    fn drop_guidelines(&mut self, layout: &Layout) {
        let lines = self.lines;
        let marked = |at: &usize| bare(lines[*at]) == GUIDELINES;
        let mut found = false;
        for span in [0..layout.preamble_end, layout.span(Section::Player, lines), layout.span(Section::Date, lines)] {
            let mut within = false;
            for at in span {
                within = marked(&at) || (within && !is_title(lines[at]));
                self.keep[at] &= !within;
                found |= within;
            }
        }
        if found || !layout.header(Section::Tail).is_some_and(|at| is_title(lines[at])) {
            return;
        }
        for span in
            [Section::OrdersNow, Section::OrdersBefore, Section::Events].map(|section| layout.span(section, lines))
        {
            let told = |at: &usize| layout::order_date(lines[*at]).is_some() || layout::starts_record(lines[*at]);
            let after_records = span.clone().rfind(told).unwrap_or(span.start);
            if let Some(start) = (after_records..span.end).rfind(|at| marked(at) && blank(lines[at - 1])) {
                self.drop(start..span.end);
            }
        }
    }
}
