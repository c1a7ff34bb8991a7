//! The list of campaigns, with where each one stands.

use serde::Serialize;
use war_room::{Journal, Room, journal::Turn};
use world::Date;

use crate::{Home, Listing, Result};

#[derive(Debug, Clone, Serialize, specta::Type)]
pub struct RosterEntry {
    pub listing: Listing,
    pub nation: Option<String>,
    pub round: Option<u32>,
    pub date: Option<Date>,
    pub state: PlayState,
    /// Another campaign has the same name, so only its id tells it apart.
    pub namesake: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum PlayState {
    BetweenTurns,
    AwaitingApproval,
    /// A turn was begun and not finished.
    MidTurn,
    /// Another Regent has it.
    PlayingElsewhere,
}

impl PlayState {
    fn after(turn: &Turn) -> Self {
        let begun = turn.trail.state.is_some() || turn.deliberations().next().is_some() || turn.trail.jump.is_some();
        match turn.trail.awaiting {
            _ if turn.jumped || !begun => Self::BetweenTurns,
            Some(_) => Self::AwaitingApproval,
            None => Self::MidTurn,
        }
    }
}

impl Home {
    /// Last played first. `ours` is the campaign that the caller itself has open.
    pub fn roster(&self, ours: Option<&str>) -> Result<Vec<RosterEntry>> {
        let listings = self.campaigns()?;
        let entry = |listing: &Listing| {
            let room = self.campaign_dir(&listing.id).ok().and_then(|dir| Room::open(&dir).ok());
            let turn = room.as_ref().and_then(|room| Journal::glance(room).ok()?);
            let elsewhere = ours != Some(listing.id.as_str())
                && room.is_some_and(|room| matches!(room.lease(), Err(war_room::Error::InUse(_))));
            RosterEntry {
                nation: turn.as_ref().and_then(|turn| turn.nation.clone()),
                round: turn.as_ref().map(Turn::round_reached),
                date: turn.as_ref().and_then(Turn::date_reached),
                state: match turn {
                    _ if elsewhere => PlayState::PlayingElsewhere,
                    Some(turn) => PlayState::after(&turn),
                    None => PlayState::BetweenTurns,
                },
                namesake: listings.iter().filter(|other| name(other) == name(listing)).count() > 1,
                listing: listing.clone(),
            }
        };
        Ok(listings.iter().map(entry).collect())
    }
}

fn name(listing: &Listing) -> &str {
    listing.campaign.as_ref().map_or(&listing.id, |campaign| &campaign.name)
}
