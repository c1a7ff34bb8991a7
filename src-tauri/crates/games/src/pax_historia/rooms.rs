//! Getting into the chat room of exactly these nations, opening one only if there is none.

use std::collections::HashSet;

use browser::Probe;
use serde_json::json;
use world::names;

use super::{PaxHistoria, cache::keys};
use crate::{
    Error, ErrorKind, Result,
    cards::{Card, pick},
    hand::{MOMENT, PATIENCE},
};

const ROOMS: &str = "chats.room";
const TITLES: [&str; 4] = ["chat with ", "discussion avec ", "discuter avec ", "чат с "];

/// Whether a title such as "Chat with Peru and Chile" names exactly these nations.
fn names_exactly(title: &str, to: &[String]) -> bool {
    let title = names::key(title);
    let Some(listed) = TITLES.iter().find_map(|start| title.strip_prefix(start)) else { return false };
    let mut wanted = Vec::from_iter(keys(to));
    wanted.sort_by_key(|name| std::cmp::Reverse(name.len()));
    let rest = wanted.iter().try_fold(format!(" {listed} "), |rest, name| {
        rest.split_once(&format!(" {name} ")).map(|(before, after)| format!("{before} {after}"))
    });
    rest.is_some_and(|rest| rest.split_whitespace().all(|word| ["and", "et", "и"].contains(&word)))
}

/// Whether a title that is cut short could go on to name these nations.
fn may_name(card: &Card, to: &[String]) -> bool {
    let from = |first| to.iter().cycle().skip(first).take(to.len()).map(String::as_str).collect::<Vec<_>>().join(", ");
    (0..to.len()).map(from).any(|listed| TITLES.iter().any(|start| card.abbreviates(&format!("{start}{listed}"))))
}

impl PaxHistoria {
    pub(super) async fn enter_room(&self, to: &[String]) -> Result<()> {
        if to.is_empty() {
            return Err(Error::new(
                ErrorKind::BadInput,
                "This message is addressed to nobody. Name at least one nation.",
            ));
        }
        if !self.find_room(to).await? {
            self.open_room(to).await?;
        }
        self.hand.until(Probe::new("inRoom", json!([])), PATIENCE).await?;
        self.hand.ready("chats.box".into()).await
    }

    /// Goes into their room, or else leaves the list of rooms on screen.
    pub(super) async fn find_room(&self, to: &[String]) -> Result<bool> {
        let hand = &self.hand;
        // The cache knows who is in a room whose title does not say, and when two rooms share a title.
        let rooms = self.rooms().await?;
        let is_theirs = |title: &String| {
            let mut known = rooms.iter().filter(|room| room.title == *title).peekable();
            if known.peek().is_some() {
                known.all(|room| keys(&room.with) == keys(to))
            } else {
                names_exactly(title, to)
            }
        };
        // A card's title follows any monogram, and is followed by the last message.
        let is_worded = |piece: &&String| piece.chars().filter(|letter| letter.is_alphabetic()).count() > 3;
        let theirs = |card: &Card| card.pieces.iter().find(is_worded).is_some_and(is_theirs) || is_theirs(&card.text);

        hand.close_panels(Some("chats")).await?;
        hand.open_panel("chats").await?;
        if hand.cards("chats.title").await?.iter().any(theirs) {
            return Ok(true);
        }
        self.list_rooms().await?;
        let cards = hand.browse(ROOMS, MOMENT / 4, |cards| cards.iter().any(theirs)).await?;
        if let Some(room) = cards.iter().find(|card| theirs(card)) {
            return hand.press(room.target(ROOMS)).await.map(|()| true);
        }
        // A title that is cut short may be a group's or a namesake's, which only the room's own heading can tell.
        for room in cards.iter().filter(|card| may_name(card, to)) {
            hand.press(room.target(ROOMS)).await?;
            hand.until(Probe::new("inRoom", json!([])), PATIENCE).await?;
            let is_as_short = |title: &Card| to.len() == 1 && may_name(title, to);
            if hand.cards("chats.title").await?.iter().any(|title| theirs(title) || is_as_short(title)) {
                return Ok(true);
            }
            self.list_rooms().await?;
        }
        Ok(false)
    }

    /// The way back from a room is unknown, so each likely one is tried.
    pub(super) async fn list_rooms(&self) -> Result<()> {
        let hand = &self.hand;
        for way_back in ["chats.cancel", "chats.back"] {
            if !hand.sees("chats.new").await? && hand.sees(way_back).await? {
                hand.press(way_back).await?;
                hand.until(Probe::shown("chats.new"), 2 * MOMENT).await?;
            }
        }
        if !hand.sees("chats.new").await? {
            hand.close_panel("chats").await?;
            hand.open_panel("chats").await?;
        }
        if !hand.sees("chats.new").await? && hand.sees("chats.box").await? {
            return Err(hand.why_not("chats.back".into()).await);
        }
        hand.ready("chats.new".into()).await
    }

    async fn open_room(&self, to: &[String]) -> Result<()> {
        const COUNTRIES: &str = "chats.country";
        let hand = &self.hand;
        hand.press("chats.new").await?;
        let mut chosen = HashSet::new();
        for nation in to.iter().filter(|nation| chosen.insert(names::key(nation))) {
            hand.fill("chats.search", nation).await?;
            let mut cards = hand.browse(COUNTRIES, MOMENT, |cards| pick(cards, nation).is_some()).await?;
            if pick(&cards, nation).is_none() {
                // Only once the search has narrowed the list can a name that is cut short be trusted.
                cards = hand.cards(COUNTRIES).await?;
            }
            let shortened: Vec<&Card> = cards.iter().filter(|card| card.abbreviates(nation)).collect();
            let Some(card) = pick(&cards, nation).or(shortened.first().copied().filter(|_| shortened.len() == 1))
            else {
                if hand.sees("chats.cancel").await? {
                    hand.press("chats.cancel").await?;
                }
                return Err(Error::new(
                    ErrorKind::BadInput,
                    format!("The game offers no chat with “{nation}”. Use the name that is on the map."),
                ));
            };
            hand.press(card.target(COUNTRIES)).await?;
            hand.answered(MOMENT).await?;
        }
        let counted = |button: &Card| button.text.split(' ').find_map(|word| word.parse::<usize>().ok());
        if hand.cards("chats.start").await?.iter().filter_map(counted).any(|count| count != chosen.len()) {
            return Err(Error::new(
                ErrorKind::Transient,
                "The game selected other countries than those meant, so no chat was opened. Try again.",
            ));
        }
        hand.press("chats.start").await
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_title_that_is_cut_short_may_be_theirs() {
        let card = super::Card { pieces: vec!["Chat with Trinidad and T…".into()], ..Default::default() };
        assert!(super::may_name(&card, &["Trinidad and Tobago".into()]));
        assert!(super::may_name(&card, &["Peru".into(), "Trinidad and Tobago".into()]));
        assert!(!super::may_name(&card, &["Trinidad".into()]));
    }

    #[test]
    fn a_room_is_reused_only_for_exactly_its_nations() {
        let is = |title, to: &[&str]| {
            super::names_exactly(title, &to.iter().map(|name| name.to_string()).collect::<Vec<_>>())
        };
        assert!(is(
            "Chat with Sudan, South Sudan and Trinidad and Tobago",
            &["Trinidad and Tobago", "sudan", "South Sudan"]
        ));
        assert!(!is("Chat with Nigeria", &["Niger"]));
        assert!(!is("Chat with South Sudan", &["Sudan"]));
        assert!(!is("Chat with Peru, Chile", &["Peru"]));
        assert!(!is("Chat with Peru", &["Peru", "Chile"]));
    }
}
