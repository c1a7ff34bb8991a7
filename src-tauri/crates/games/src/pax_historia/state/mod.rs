//! The state text: the prompt that the page builds for its advisor, in each known wording.

mod accounts;
mod history;
mod layout;
mod map;
mod strip;

use world::World;

pub use accounts::Accounts;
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
    let (summaries, events) = history::events(section(Section::Events));
    let (round, diplomacy) = history::diplomacy(section(Section::Diplomacy));
    let [orders_now, orders_before] = history::orders([section(Section::OrdersNow), section(Section::OrdersBefore)]);
    let origin =
        || lines[layout.map.end..].iter().take(4).find_map(|line| line.split_once("Origin Date: ")?.1.parse().ok());
    let Accounts { figures, relations } = accounts::read(section(Section::Player));
    World {
        nation: nation.map(String::from),
        round,
        date: section(Section::Date).iter().find_map(|line| layout::date(line)).or_else(origin),
        rules: map
            .as_ref()
            .map(|_| preamble[usize::from(introduced.is_some())..].join("\n").trim().into())
            .unwrap_or_default(),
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
