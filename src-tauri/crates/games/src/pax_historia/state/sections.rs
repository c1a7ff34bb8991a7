//! What a preset adds to the state: the lines that belong to none of the sections that Regent knows.

use world::{Heading, names};

use super::{
    accounts,
    layout::{self, CHATS_OUTRO, Layout, NO_CHATS, NO_ORDERS, Section, bare, blank},
    map,
};

type Lines<'a, 't> = &'a [&'t str];

/// A known section's own lines, and what a preset put before and after them.
pub struct Divided<'a, 't> {
    pub own: Lines<'a, 't>,
    pub added: [Lines<'a, 't>; 2],
}

fn divide<'a, 't>(lines: Lines<'a, 't>, start: usize, end: usize) -> Divided<'a, 't> {
    Divided { own: &lines[start..end], added: [&lines[..start], &lines[end..]] }
}

/// An order may say anything, so only a heading like the game's own, after the last one, ends it.
pub fn around_orders<'a, 't>(lines: Lines<'a, 't>) -> Divided<'a, 't> {
    let is_order = |line: &&str| layout::order_date(line).is_some();
    match lines.iter().position(is_order).zip(lines.iter().rposition(is_order)) {
        Some((first, last)) => divide(
            lines,
            first,
            (last + 2..lines.len()).find(|at| layout::starts_part(lines, *at)).unwrap_or(lines.len()),
        ),
        None => divide(lines, 0, usize::from(lines.first().is_some_and(|line| line.starts_with(NO_ORDERS)))),
    }
}

/// A preset may put parts of its own before, between and after its lists of events.
pub fn around_events<'a, 't>(lines: Lines<'a, 't>) -> Vec<Divided<'a, 't>> {
    let (mut bounds, mut quoted) = (vec![0], false);
    for (at, line) in lines.iter().enumerate() {
        bounds.extend((!quoted && layout::starts_part(lines, at)).then_some(at));
        quoted = layout::is_quoted_after(line, quoted);
    }
    bounds.push(lines.len());
    bounds.windows(2).map(|bounds| around_records(&lines[bounds[0]..bounds[1]])).collect()
}

fn around_records<'a, 't>(lines: Lines<'a, 't>) -> Divided<'a, 't> {
    let is_record = |line: &&str| layout::starts_record(line);
    let Some((first, last)) = lines.iter().position(is_record).zip(lines.iter().rposition(is_record)) else {
        return divide(lines, 0, 0);
    };
    let closed = lines.iter().rposition(|line| line.trim_end().ends_with('"'));
    let closed = closed.filter(|at| *at >= last && layout::dated_event(lines[last]).is_none());
    divide(lines, first, closed.map_or(lines.len(), |at| at + 1))
}

/// The form of chats is unknown, so a part that follows some is left among them too.
pub fn around_chats<'a, 't>(lines: Lines<'a, 't>) -> Divided<'a, 't> {
    let mut opening = (0..lines.len()).filter(|at| !blank(lines[*at])).take(2);
    let part = (0..lines.len()).find(|at| layout::starts_part(lines, *at)).unwrap_or(lines.len());
    let headed = |end: &usize| {
        let next = lines[*end..].iter().find(|line| !blank(line));
        next.and_then(|line| Heading::of(line)).is_some_and(|heading| heading.depth < Heading::LABEL)
    };
    match opening.find(|at| lines[*at].trim() == NO_CHATS).map(|at| at + 1).filter(headed) {
        Some(end) => divide(lines, 0, end),
        None => Divided { own: lines, added: [&[], &lines[part..]] },
    }
}

/// The lines that are added to the map, the player's block and the date.
pub fn among_facts<'t>(layout: &Layout, lines: &[&'t str], nation: &str) -> [Vec<&'t str>; 4] {
    let blocks = lines[layout.map.clone()].chunk_by(|_, line| map::polity_name(line).is_none());
    let mut ours = blocks.filter(|block| map::polity_name(block[0]).is_some_and(|name| names::same(name, nation)));
    let block = ours.next().map(|block| unlisted(&block[1..])).unwrap_or_default();
    let after_map = lines[layout.map.end..layout.first_header().unwrap_or(lines.len())].iter().copied();
    let mut date = layout.body(Section::Date, lines).to_vec();
    if let Some(at) = date.iter().position(|line| layout::date(line).is_some()) {
        date.remove(at);
    }
    [
        block,
        after_map.filter(|line| !line.contains("Origin Date: ")).collect(),
        unlisted(layout.body(Section::Player, lines)),
        date,
    ]
}

/// A block's lines other than its lists of regions, units and tags.
fn unlisted<'t>(block: &[&'t str]) -> Vec<&'t str> {
    let is_label = |line: &str| map::is_label(line) || bare(line) == "All Regions Owned";
    let listed = |at: usize| {
        let line = block[at];
        is_label(line)
            || (at > 0 && is_label(block[at - 1]))
            || matches!(bare(line), "Military Units" | "None")
            || map::is_unit(line)
            || line.starts_with(accounts::LABEL)
    };
    (0..block.len()).filter(|at| !listed(*at)).map(|at| block[at]).collect()
}

/// One text for each part, without the game's own framing.
pub fn texts(lines: &[&str]) -> Vec<String> {
    let framing = |line: &str| line.trim() == "**" || line.trim_start_matches("> ").starts_with(CHATS_OUTRO);
    let lines: Vec<&str> = lines.iter().copied().filter(|line| !framing(line)).collect();
    let parts = lines.chunk_by(|_, line| !layout::is_title(line)).map(|part| part.join("\n").trim().to_owned());
    parts.filter(|part| part.contains(char::is_alphanumeric) && !layout::is_title(part)).collect()
}
