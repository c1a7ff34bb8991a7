//! The state text: the prompt that the page builds for its advisor, in each known wording.

mod accounts;
mod figures;
mod hidden;
mod history;
mod layout;
mod map;
mod sections;
mod strip;

use world::World;

pub use accounts::Accounts;
pub use hidden::{Hidden, is_bookkeeping};
use layout::{Layout, Section};
pub use strip::strip;

/// `text` has been through `strip`. `nation` is used when it does not name the player's polity.
pub fn read(text: &str, nation: Option<&str>) -> World {
    let lines: Vec<&str> = text.lines().collect();
    let layout = Layout::of(&lines);
    let section = |section| layout.body(section, &lines);

    let preamble = &lines[..layout.preamble_end];
    let headed = layout.header(Section::Player).and_then(|line| map::player_name(lines[line]));
    let introduced = preamble.first().and_then(|line| strip::introduced(line));
    let nation = headed.or(introduced).or(nation);
    let map = nation.and_then(|nation| map::read(&lines[layout.map.clone()], nation, section(Section::Player)));
    let orders = [Section::OrdersNow, Section::OrdersBefore].map(|it| sections::around_orders(section(it)));
    let [orders_now, orders_before] = history::orders([orders[0].own, orders[1].own]);
    let chats = sections::around_chats(section(Section::Diplomacy));
    let (round, diplomacy) = history::diplomacy(chats.own);

    let [block, after_map, player, date] = sections::among_facts(&layout, &lines, nation.unwrap_or_default());
    let mut added: Vec<&[&str]> = vec![&block, &after_map, &player];
    added.extend(orders.iter().flat_map(|orders| orders.added));
    // The older wording introduces its events, up to a line of asterisks.
    let story = section(Section::Events);
    let introduction =
        story.iter().take(6).take_while(|line| !layout::starts_record(line)).position(|line| line.trim() == "**");
    // Under a heading of the preset's own, events follow the date.
    let story = [&date[..], &story[introduction.unwrap_or(0)..]].map(sections::around_events);
    let records: Vec<&str> = story.iter().flatten().flat_map(|part| part.own).copied().collect();
    let (summaries, events) = history::events(&records);
    added.extend(story.iter().flatten().flat_map(|part| part.added));
    added.extend(chats.added);
    let sections: Vec<String> = added.into_iter().filter(|_| map.is_some()).flat_map(sections::texts).collect();
    let rules = map.as_ref().map(|_| preamble[usize::from(introduced.is_some())..].join("\n").trim().to_owned());
    let rules = rules.unwrap_or_default();

    let origin =
        || lines[layout.map.end..].iter().take(4).find_map(|line| line.split_once("Origin Date: ")?.1.parse().ok());
    let Accounts { mut figures, relations } = accounts::read(section(Section::Player));
    if let Some((nation, map)) = nation.zip(map.as_ref()).filter(|_| figures.is_empty()) {
        figures = figures::read(&rules, &sections, nation, map);
    }
    World {
        nation: nation.map(String::from),
        round,
        date: section(Section::Date).iter().find_map(|line| layout::date(line)).or_else(origin),
        rules,
        sections,
        unparsed: map.is_none().then(|| text.into()),
        map,
        orders_now,
        orders_before,
        summaries,
        events,
        chats: Vec::new(),
        diplomacy,
        figures,
        relations,
        ..World::default()
    }
}

fn opening(prompt: &str) -> String {
    prompt.trim_start().chars().take_while(|letter| *letter != '\n').take(300).collect::<String>().to_lowercase()
}

/// For a request that does not give its stage.
pub fn is_advisor_prompt(prompt: &str) -> bool {
    opening(prompt).contains("advisor") || prompt.lines().any(|line| line.starts_with(layout::REMINDER))
}

pub fn is_jump_prompt(prompt: &str) -> bool {
    opening(prompt).contains("simulat") || prompt.contains("Origin Date: ")
}
