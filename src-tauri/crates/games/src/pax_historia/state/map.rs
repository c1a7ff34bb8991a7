//! The map block and the player's own block: who owns what, and whose units stand where.

use std::ops::Range;

use world::{Map, Polity, Unit, names};

use super::layout::{self, MAP_HEADER, Section, bare, blank};

const UNOWNED: &str = "Unoccupied Regions";
const REGIONS: &str = "All Owned Regions";
/// A preset may add a few lines of its own to each block.
const MOST_STRANGE_LINES: usize = 8;

pub fn player_name(line: &str) -> Option<&str> {
    let line = line.trim();
    let older = || line.strip_prefix("**Status of ")?.strip_suffix(":**");
    line.strip_prefix("Player polity, ").and_then(|rest| rest.strip_suffix(", details:")).or_else(older)
}

pub fn polity_name(line: &str) -> Option<&str> {
    let line = line.trim();
    let name = line.strip_prefix('"')?;
    name.strip_suffix("\":").or(name.strip_suffix('"').filter(|name| *name == UNOWNED))
}

pub fn is_label(line: &str) -> bool {
    matches!(bare(line), REGIONS | "All Battalions" | "All Other Map Features" | "Tags")
}

/// The lines of the map: the first run of blocks that the player's block follows, or else the longest. Lore may show a
/// block as an example, and an order may quote one.
pub fn find(lines: &[&str]) -> Range<usize> {
    let mut longest = 0..0;
    let mut run: Option<Range<usize>> = None;
    let mut strange = 0;
    let mut in_game = false;
    for (at, line) in lines.iter().enumerate() {
        let previous = if at > 0 { lines[at - 1] } else { "" };
        let starts_block = polity_name(line)
            .is_some_and(|name| name == UNOWNED || lines.get(at + 1).is_some_and(|next| is_label(next)));
        let header = layout::header(line);
        if starts_block
            || is_label(line)
            || is_label(previous)
            || polity_name(previous) == Some(UNOWNED)
            || unit(line).is_some()
        {
            if header.is_none() {
                run = run.map(|run| run.start..at + 1).or(starts_block.then_some(at..at + 1));
                strange = 0;
            }
        } else if !blank(line) {
            strange += 1;
        }
        if let Some(run) = run.as_ref().filter(|run| run.len() > longest.len() || header == Some(Section::Player)) {
            longest = run.clone();
        }
        in_game |= header == Some(Section::Player) && run.is_some();
        if in_game || (layout::order_date(line).is_some() && layout::header(previous).is_some()) {
            break;
        }
        if strange > MOST_STRANGE_LINES || header.is_some() || bare(line) == MAP_HEADER {
            run = None;
        }
    }
    longest
}

/// `None` unless every block lists its regions: half a map would have the rest seem lost.
pub fn read(lines: &[&str], nation: &str, player: &[&str]) -> Option<Map> {
    let mut map = Map::default();
    for block in lines.chunk_by(|_, line| polity_name(line).is_none()) {
        let name = polity_name(block[0])?;
        let regions = under(block, REGIONS).map(list);
        if name == UNOWNED {
            map.unowned = regions.unwrap_or_else(|| list(&block[1..]));
        } else {
            let units =
                under(block, "All Battalions").unwrap_or_default().iter().filter_map(|line| unit(line)).collect();
            map.polities.push(Polity { name: name.into(), regions: regions?, units, ..Polity::default() });
        }
    }
    map.polities.first()?;

    // Map names are title-cased, and the player's own list cannot be split where a name has a comma.
    let listed = || player.iter().position(|line| bare(line) == "All Regions Owned").map(|at| list(&player[at + 1..]));
    let exact = map.polities.iter().position(|polity| polity.name == nation);
    let place =
        exact.or_else(|| map.polities.iter().position(|polity| names::same(&polity.name, nation))).or_else(|| {
            map.polities.push(Polity { regions: listed()?, ..Polity::default() });
            Some(map.polities.len() - 1)
        });
    if let Some(us) = place.map(|place| &mut map.polities[place]) {
        us.name = nation.into();
        let units: Vec<Unit> = player.iter().filter_map(|line| own_unit(line)).collect();
        if units.len() >= us.units.len() {
            us.units = units;
        }
    }
    Some(map)
}

fn under<'a, 't>(block: &'a [&'t str], label: &str) -> Option<&'a [&'t str]> {
    let rest = &block[block.iter().position(|line| bare(line) == label)? + 1..];
    Some(&rest[..rest.iter().position(|line| is_label(line)).unwrap_or(rest.len())])
}

/// The names on the first of these lines.
fn list(lines: &[&str]) -> Vec<String> {
    let line = lines.first().map_or("", |line| line.trim());
    match line.strip_prefix('"').and_then(|line| line.strip_suffix('"')) {
        Some(quoted) => quoted.split("\", \"").map(String::from).collect(),
        None if line.is_empty() || line.ends_with(':') || line.eq_ignore_ascii_case("none") => Vec::new(),
        None => line.split(", ").map(String::from).collect(),
    }
}

pub fn is_unit(line: &str) -> bool {
    unit(line).or_else(|| own_unit(line)).is_some()
}

fn unit(line: &str) -> Option<Unit> {
    let (name, region) =
        line.trim().strip_prefix('"')?.strip_suffix('"')?.rsplit_once("\" Stationed in the Region of \"")?;
    Some(Unit { name: name.into(), region: region.into(), description: String::new() })
}

fn own_unit(line: &str) -> Option<Unit> {
    let (name, rest) = line.trim().strip_prefix("- \"")?.split_once("\" | Stationed in the region of \"")?;
    let rest = rest.strip_suffix(',').unwrap_or(rest);
    let rest = rest.strip_suffix('"').unwrap_or(rest);
    let (region, description) = rest.split_once("\" | \"").unwrap_or((rest, ""));
    Some(Unit { name: name.into(), region: region.into(), description: description.into() })
}
