//! The game's own words since the last round, which are all that a verdict may rest on.

use world::{Event, names};

use crate::Dossier;

/// Fewer bytes than this quote nothing in particular.
const SHORTEST_QUOTE: usize = 12;

pub(super) struct Item {
    pub headline: String,
    pub text: String,
    key: String,
}

impl Item {
    fn new(headline: String, body: &str) -> Self {
        let text = format!("{}. {}", headline.trim_end_matches('.'), body.replace("**", "")).trim().to_owned();
        Self { key: names::key(&text), headline, text }
    }

    /// Whether every part of `quote`, between any ellipses, is in it.
    pub fn holds(&self, quote: &str) -> bool {
        let parts: Vec<String> = quote
            .replace("...", "…")
            .split('…')
            .filter(|it| it.contains(char::is_alphanumeric))
            .map(names::key)
            .collect();
        let is_enough = parts.concat().len() >= SHORTEST_QUOTE || names::same(quote, &self.headline);
        is_enough && parts.iter().all(|part| self.key.contains(part))
    }

    /// Whether this is the message that a promise was made in.
    pub fn is_reply(&self, message: &str) -> bool {
        !message.is_empty() && self.key.ends_with(&names::key(message))
    }
}

/// The last jump's events, as the game now lists them or as they were shown, what other nations have said since,
/// and the figures that code could not read.
pub(super) fn gather(dossier: &Dossier, shown: &[Event]) -> Vec<Item> {
    let (_, listed) = dossier.events_by_age();
    let only_shown = shown.iter().filter(|it| !listed.iter().any(|listed| names::same(&listed.title, &it.title)));
    let events = listed.iter().copied().chain(only_shown).map(|it| Item::new(it.title.clone(), &it.description));
    let since = dossier.past.last().map_or(dossier.round(), |past| past.round);
    let replies = dossier.world.chats.iter().flat_map(|chat| {
        let theirs = move |speaker: &str| chat.with.iter().any(|with| names::same(with, speaker));
        chat.messages.iter().filter(move |it| it.round >= Some(since) && theirs(&it.speaker))
    });
    let replies = replies.map(|it| Item::new(format!("{} writes to us", it.speaker), &it.text));
    let figures = dossier.world.figures_in_words.iter().map(|it| Item::new("The latest official figures".into(), it));
    events.chain(replies).chain(figures).collect()
}
