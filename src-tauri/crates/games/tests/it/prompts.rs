//! Writes a world out as the game would, in either wording. The prose is ours; only the markers are the game's.

use world::{Order, World};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Wording {
    February,
    July,
}

/// In every sentence that is addressed to the advisor.
pub const COACHING: &str = "whisper";

fn orders(orders: &[Order]) -> String {
    orders.iter().map(|order| format!("Action Date: {}\n{}\n\n", order.date.unwrap(), order.text)).collect()
}

fn or_else(text: String, empty: &str) -> String {
    if text.is_empty() { empty.into() } else { text }
}

/// The first polity is the player's. `history` is what has been said to the advisor.
pub fn write(world: &World, wording: Wording, history: &str) -> String {
    let (nation, polities) = (world.nation.as_deref().unwrap(), &world.map.as_ref().unwrap().polities);
    let block = |polity: &world::Polity| {
        let regions = polity.regions.iter().map(|region| format!("\"{region}\"")).collect::<Vec<_>>().join(", ");
        let units =
            polity.units.iter().map(|unit| format!("\"{}\" Stationed in the Region of \"{}\"", unit.name, unit.region));
        let name = if polity.name == nation { nation.to_lowercase() } else { polity.name.clone() };
        let units = or_else(units.take(2).collect::<Vec<_>>().join("\n"), "None");
        format!("\"{name}\":\nAll Owned Regions:\n{}\nAll Battalions:\n{units}", or_else(regions, "None"))
    };
    let map = polities.iter().map(block).collect::<Vec<_>>().join("\n\n");
    let regions = polities[0].regions.join(", ");
    let unit = |unit: &world::Unit| {
        format!("- \"{}\" | Stationed in the region of \"{}\" | \"{}\"", unit.name, unit.region, unit.description)
    };
    let units = polities[0].units.iter().map(unit).collect::<Vec<_>>().join(",\n");
    let now = or_else(orders(&world.orders_now), "No player actions recorded for this round.\n\n");
    let before = orders(&world.orders_before);
    let summaries = world
        .summaries
        .iter()
        .map(|summary| format!("Summary of Events from {}: \"{}\"", summary.period, summary.text));
    let events = world.events.iter().map(|event| {
        let updates = if event.title.len() % 2 == 0 { "\nMap Updates: \"Created Map Feature: \"Fort\"\"" } else { "" };
        format!(
            "Event Title and Date: \"{}\" on {}\nDescription: \"{}\"{updates}",
            event.title,
            event.date.unwrap(),
            event.description
        )
    });
    let story = summaries.chain(events).collect::<Vec<_>>().join("\n\n");
    let (rules, round, date) = (&world.rules, world.round.unwrap(), world.date.unwrap());
    let chats = or_else(world.diplomacy.clone(), "No chats occurred in these rounds.");
    let chats = format!(
        "If the player engaged in diplomacy in Round 1 on date (May 1, 1 AD), and Round {round} on date (May 9, 1 AD):\n{chats}"
    );
    let tail = format!(
        "Remember, it is crucially important that you guide the player in a whisper.\n{history}\nwhisper back."
    );
    match wording {
        Wording::February => format!(
            "You are an advisor, so whisper.\nwhisper under 1000 characters.\n\n{rules}\n\n\
             *** Description of the Map in the CURRENT Round: ***\n{map}\n\n\
             **Status of {nation}:**\n- All Regions Owned: \n{regions}\n- Military Units:\n{units}\n\
             - Actions Taken by Player THIS ROUND:\n{now}- Actions Taken by Player in the ENTIRE GAME:\n{before}\
             - Date of the Player’s current round:\nA whisper of the day.\n{date}\n\nRemember to whisper.\n\n\
             **[Event history of this specific Game]**\nHere is a whisper\n(Remember the whisper)\n\n**\n{story}\n**\n\n\
             **[Recent Diplomacy]**\n{chats}\n\nFor all chats the player might have taken, whisper.\n\n{tail}"
        ),
        Wording::July => format!(
            "You are roleplaying as the advisor who will whisper to one playing as the polity of {nation}. Round one is soon.\n\
             {rules}\n[Game Details]\nAnalyze these in a whisper.\nDescription of the Map in the CURRENT Round:\n{map}\n\
             Player polity, {nation}, details:\nAll Regions Owned: \n{regions}\nMilitary Units:\n{units}\n\
             Player Actions Taken in THIS ROUND:\n{now}\
             Player Actions Taken throughout the ENTIRE GAME, excluding the current round:\n{before}\
             Date of the current round:\nA whisper of the day.\n{date}\n\n[Other Guidelines]\nAlways whisper.\n\nNever stop the whisper.\n\n\
             [Event History]\n{story}\n\n[Recent Diplomacy]\n{chats}\n\n[Final Reminders]\n{tail}"
        ),
    }
}
