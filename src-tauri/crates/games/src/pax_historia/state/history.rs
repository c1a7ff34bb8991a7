//! The sections that tell the game so far: orders, events with their summaries, and diplomacy.

use world::{Event, Order, Summary};

use super::layout::{CHATS_INTRO, NO_CHATS, blank, dated_event, order_date, starts_record, titled_event};

/// The most characters of an untitled event that stand for its title.
const TITLE: usize = 140;

/// Splits lines into records, each running from a line that `starts` one up to the next.
fn records<'a, 't>(lines: &'a [&'t str], starts: impl Fn(usize) -> bool) -> Vec<&'a [&'t str]> {
    let bounds: Vec<usize> = (0..lines.len()).filter(|at| starts(*at)).chain([lines.len()]).collect();
    bounds.windows(2).map(|bounds| &lines[bounds[0]..bounds[1]]).collect()
}

/// This round's and the earlier ones.
pub fn orders(sections: [&[&str]; 2]) -> [Vec<Order>; 2] {
    // Where the template ends each order with a blank line, a date line without one is a quotation.
    let spaced = sections.iter().any(|lines| {
        let after_first = lines.iter().skip_while(|line| order_date(line).is_none()).collect::<Vec<_>>();
        after_first.windows(2).any(|pair| blank(pair[0]) && order_date(pair[1]).is_some())
            || (after_first.iter().filter(|line| order_date(line).is_some()).count() < 3
                && after_first.last().is_some_and(|line| blank(line)))
    });
    sections.map(|lines| {
        let first = lines.iter().position(|line| order_date(line).is_some());
        let starts =
            |at: usize| order_date(lines[at]).is_some() && (Some(at) == first || !spaced || blank(lines[at - 1]));
        let order = |record: &[&str]| Order {
            date: order_date(record[0]).and_then(|date| date.parse().ok()),
            text: record[1..].join("\n").trim().into(),
        };
        records(lines, starts).into_iter().map(order).collect()
    })
}

pub fn events(lines: &[&str]) -> (Vec<Summary>, Vec<Event>) {
    // Inner quotes are not escaped, so a record is known to have ended only when a line ends with a quote.
    let first = lines.iter().position(|line| starts_record(line));
    let closed =
        |at: usize| lines[..at].iter().rfind(|line| !blank(line)).is_some_and(|line| line.trim_end().ends_with('"'));
    let described = |at: usize| {
        lines[at].starts_with('S') || lines.get(at + 1).is_some_and(|line| line.starts_with("Description:"))
    };
    let after_untitled = |at: usize| {
        lines[..at].iter().rfind(|line| starts_record(line)).is_some_and(|line| dated_event(line).is_some())
    };
    let after_a_quote = |at: usize| {
        lines[..at].iter().rev().take_while(|line| !starts_record(line)).any(|line| line.trim_end().ends_with('"'))
    };
    let starts = |at: usize| match dated_event(lines[at]) {
        _ if Some(at) == first => true,
        Some(_) => after_untitled(at) || after_a_quote(at),
        None => starts_record(lines[at]) && described(at) && (closed(at) || after_untitled(at)),
    };

    let (mut summaries, mut events) = (Vec::new(), Vec::new());
    let mut untitled = Vec::new();
    for record in records(lines, starts) {
        if let Some(date) = dated_event(record[0]) {
            let told: Vec<&str> = record[1..].iter().copied().filter(|line| line.trim() != "**").collect();
            untitled.push((date.parse().ok(), told.join("\n").trim().to_owned()));
            continue;
        }
        let told = |line: &&str| line.trim_end().ends_with('"') && !line.starts_with("Map Updates: \"");
        let text = record[..record.iter().rposition(told).map_or(record.len(), |last| last + 1)].join("\n");
        let unquote = |text: &str| text.trim_end().strip_suffix('"').unwrap_or(text).to_owned();
        if let Some((period, text)) =
            text.strip_prefix("Summary of Events from ").and_then(|rest| rest.split_once(": \""))
        {
            summaries.push(Summary { period: period.into(), text: unquote(text) });
        } else if let Some((title, date)) = titled_event(record[0]) {
            let description = text.split_once("\nDescription: \"").map(|(_, text)| unquote(text)).unwrap_or_default();
            events.push(Event { date: date.parse().ok(), title: title.into(), description });
        }
    }
    // A preset may print both lists.
    untitled.retain(|(date, text)| {
        !text.is_empty() && !events.iter().any(|it| it.date == *date && it.description.trim() == text)
    });
    let mixed = !events.is_empty() && !untitled.is_empty();
    events.extend(untitled.into_iter().map(|(date, description)| Event {
        date,
        title: title_of(&description),
        description,
    }));
    if mixed {
        events.sort_by_key(|event| event.date);
    }
    (summaries, events)
}

/// As much of the first line as a headline holds.
fn title_of(text: &str) -> String {
    let line = text.lines().next().unwrap_or_default().replace("**", "");
    let Some((end, _)) = line.char_indices().nth(TITLE) else { return line };
    let head = &line[..end];
    format!("{}…", head.rsplit_once(' ').map_or(head, |(words, _)| words))
}

/// The current round, which only this section names, and the chats as the game words them.
pub fn diplomacy(lines: &[&str]) -> (Option<u32>, String) {
    let intro = lines
        .iter()
        .position(|line| !blank(line))
        .filter(|at| lines[*at].starts_with(CHATS_INTRO) || lines[*at].contains(" on date ("));
    let round =
        intro.and_then(|at| lines[at].rsplit("Round ").find_map(|rest| rest.split_once(" on date")?.0.parse().ok()));
    let chats = lines[intro.map_or(0, |at| at + 1)..].join("\n");
    (round, chats.trim().trim_start_matches(NO_CHATS).trim().into())
}
