//! One jump: the player's orders are carried out, building before fighting, and then the rest of the world moves.

use jiff::ToSpan;
use serde::{Deserialize, Serialize};

use super::atlas::{self, RegionId};
use super::board::{Board, NationId, Tie};
use super::dice::Dice;
use super::diplomacy::{self, Proposal};
pub use super::news::Event;
use super::news::{self, armies};
use super::orders::{self, Order, Verb};

const RECRUITS_A_WEEK: usize = 3;
const MOST_INDUSTRY: usize = 30;
pub(super) const MOST_FORTS: usize = 3;

/// What the fault switches add to a jump. It is saved, so that a replay tells the same story.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Twists {
    pub false_conquest: bool,
    pub rename: bool,
}

pub(super) struct Week<'a> {
    pub board: &'a mut Board,
    pub dice: Dice,
    pub events: Vec<Event>,
    pub twists: Twists,
    /// This week's battlefields: the armies that took one cannot attack again from it.
    pub spent: Vec<RegionId>,
    recruits: usize,
}

pub fn orders_an_invasion(board: &Board, texts: &[String]) -> bool {
    texts.iter().flat_map(|text| orders::read(text, board)).any(|order| order.verb == Verb::Invade)
}

pub fn play(board: &mut Board, texts: &[String], days: u16, twists: Twists) -> Vec<Event> {
    let home = atlas::name(board.nations[board.player].home);
    let dice = Dice::seeded(&format!("{} {home} {}", board.scenario.id, board.round));
    let mut week = Week { board, dice, events: Vec::new(), twists, spent: Vec::new(), recruits: 0 };
    let mut orders = Vec::new();
    for text in texts {
        let read = orders::read(text, week.board);
        if read.is_empty() {
            let quoted: String = text.chars().take(200).collect();
            let story = format!("The ministries could not understand the order \"{quoted}\", and nothing was done.");
            week.report("An order is not understood|Ministers puzzle over an order", "", story);
        }
        orders.extend(read);
    }
    orders.sort_by_key(|order| order.verb);
    orders.into_iter().for_each(|order| week.obey(order));
    week.move_rivals(days);
    if twists.rename {
        week.rename(home);
    }
    let mut events = week.events;
    news::edit(&mut events, days);
    board.round += 1;
    board.date = board.date.saturating_add(i64::from(days).days());
    events
}

impl Week<'_> {
    /// Publishes one of the `|`-separated headlines, with `subject` for its `{}`, and the map changes made since the last.
    pub fn report(&mut self, headlines: &str, subject: &str, description: String) {
        let headline = self.dice.pick(&headlines.split('|').collect::<Vec<_>>()).unwrap_or_default();
        self.events.push(Event {
            date: self.board.date,
            title: headline.replace("{}", subject),
            description,
            map_changes: std::mem::take(&mut self.board.changes),
            boasts: Vec::new(),
        });
    }

    pub fn name(&self, nation: NationId) -> String {
        self.board.name(nation).to_owned()
    }

    fn obey(&mut self, Order { verb, place, count }: Order) {
        let player = self.board.player;
        let us = self.name(player);
        let Some(seat) = self.board.seat(player) else {
            return self.report(
                "{} rules from exile",
                &us,
                format!("{us} holds no land, and nobody obeys its orders."),
            );
        };
        let site = place.map_or(Some(seat), |place| self.own_region_at(place));
        let other = place.map(|place| self.board.nation_called(place)).filter(|&nation| nation != player);
        match (verb, place, other) {
            (Verb::Industry, ..) => self.build_industry(site.unwrap_or(seat)),
            (Verb::Raise, ..) => self.recruit(site.unwrap_or(seat), count.unwrap_or(1)),
            (Verb::Fortify, ..) => self.fortify(site.unwrap_or(seat)),
            (Verb::Move, ..) => self.redeploy(site, count),
            (Verb::Invade, Some(target), _) => self.invade(target),
            (Verb::Ally, _, Some(other)) => self.propose(Proposal::Alliance, other),
            (Verb::Trade, _, Some(other)) => self.propose(Proposal::Trade, other),
            (Verb::Peace, _, Some(other)) => self.propose(Proposal::Peace, other),
            (Verb::Embargo, _, Some(other)) => self.embargo(other),
            (Verb::LiftEmbargo, _, Some(other)) => {
                self.board.ties.remove(&(Tie::Embargo, other));
                let them = self.name(other);
                self.report("Ports reopen to {}", &them, format!("{us} no longer keeps an embargo on **{them}**."));
            }
            (Verb::Hold | Verb::Peace, ..) => {
                self.report("{} bides its time|{} holds its ground", &us, format!("As ordered, {us} starts no fight."));
            }
            _ => {
                let story = "The ministries could not understand which foreign country an order meant.".to_owned();
                self.report("An order names no known country", "", story);
            }
        }
    }

    /// The region itself if it is ours, or else our best-manned region on its border.
    fn own_region_at(&self, place: RegionId) -> Option<RegionId> {
        let board = &*self.board;
        if board.owners[place] == board.player {
            return Some(place);
        }
        let beside = atlas::neighbours(self.reachable_part(place)?);
        beside.filter(|&region| board.owners[region] == board.player).max_by_key(|&region| board.garrison(region))
    }

    fn build_industry(&mut self, region: RegionId) {
        let nation = &mut self.board.nations[self.board.player];
        nation.industry = MOST_INDUSTRY.min(nation.industry + 1);
        let (us, industry, place) = (nation.name.clone(), nation.industry, atlas::name(region));
        let limit = armies(self.board.army_limit());
        let story =
            format!("New factories in {place} bring the industry of {us} to **{industry}**. It can supply {limit}.");
        self.report("New factories open in {}|Industry expands in {}|The furnaces of {} burn all night", place, story);
    }

    fn recruit(&mut self, region: RegionId, wanted: usize) {
        let (player, place) = (self.board.player, atlas::name(region));
        let room = self.board.army_limit().saturating_sub(self.board.strength(player));
        let raised = wanted.min(room).min(RECRUITS_A_WEEK - self.recruits);
        self.recruits += raised;
        (0..raised).for_each(|_| self.board.raise(player, region));
        let (us, total) = (self.name(player), armies(self.board.strength(player)));
        if raised == 0 {
            let cause = if room == 0 { "its industry can supply no more" } else { "the depots are full this week" };
            return self.report("Recruiting stalls in {}", place, format!("{us} stays at {total}: {cause}."));
        }
        let story = format!("{us} raises {} in {place} and now fields **{total}**.", armies(raised));
        self.report("A new army musters in {}|Recruits take the oath in {}|Fresh troops parade in {}", place, story);
    }

    fn fortify(&mut self, region: RegionId) {
        let level = MOST_FORTS.min(self.board.forts[region] + 1);
        self.board.forts[region] = level;
        let place = atlas::name(region);
        let story = format!("The fortifications of {place} stand at **level {level}** of {MOST_FORTS}.");
        self.report("{} digs in|Engineers fortify {}|New forts guard {}", place, story);
    }

    fn redeploy(&mut self, to: Option<RegionId>, count: Option<usize>) {
        let us = self.name(self.board.player);
        let Some(to) = to else {
            let story =
                format!("{us} holds no region at or beside the place named, so its armies stay where they are.");
            return self.report("The armies of {} find no road", &us, story);
        };
        self.board.march(self.board.player, |_| true, to, count.unwrap_or(usize::MAX));
        let story = format!("{us} now has **{}** in {}.", armies(self.board.garrison(to)), atlas::name(to));
        self.report("Troops mass in {}|Columns converge on {}|Troop trains roll into {}", atlas::name(to), story);
    }

    fn propose(&mut self, proposal: Proposal, to: NationId) {
        let (us, them) = (self.name(self.board.player), self.name(to));
        let (verdict, answer) = match diplomacy::propose(self.board, proposal, to) {
            Ok(answer) => ("accepts", answer),
            Err(answer) => ("refuses", answer),
        };
        let story = format!("{us} offered {proposal} to **{them}**, which replied: \"{answer}\"");
        self.report("{}", &format!("{them} {verdict} {proposal} with {us}"), story);
    }

    fn embargo(&mut self, nation: NationId) {
        self.board.ties.retain(|&(_, other)| other != nation);
        self.board.ties.insert((Tie::Embargo, nation));
        let (us, them) = (self.name(self.board.player), self.name(nation));
        let story = format!("{us} imposes an embargo on **{them}**, whose armies begin to run short of supplies.");
        self.report("An embargo falls on {}|Ports close to the ships of {}", &them, story);
    }

    fn rename(&mut self, home: &str) {
        let old = self.name(self.board.player);
        let form = if old.starts_with("Commonwealth") { "Federation" } else { "Commonwealth" };
        let new = format!("{form} of {home}");
        self.board.rename(self.board.player, new.clone());
        self.report("The {} is proclaimed", &new, format!("{old} will be known from now on as the **{new}**."));
    }
}
