//! Lists of cards, such as presets, nations and chat rooms, from which one is chosen by its exact name.

use std::{sync::LazyLock, time::Duration};

use browser::{Probe, Target};
use regex::Regex;
use serde::Deserialize;
use serde_json::json;
use world::names;

use crate::{Result, hand::Hand};

static REGIONS: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?i)[\s(·•|:–—-]*([0-9]+)\s*(r[eé]gions?|регион\p{Cyrillic}*)\)?").unwrap());

#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
pub struct Card {
    /// All its words, by which it is pressed.
    pub text: String,
    /// Its runs of text, in order.
    pub pieces: Vec<String>,
    /// Its labels, tooltips and picture descriptions.
    pub labels: Vec<String>,
    pub link: Option<String>,
}

impl Card {
    /// Its first words, without a flag, a monogram, a count of regions or a remark.
    pub fn name(&self) -> Option<String> {
        let mut worded =
            self.pieces.iter().map(|piece| title(piece)).filter(|title| title.contains(char::is_alphabetic));
        let first = worded.next()?;
        let monogram = first.len() <= 2 && first.chars().all(|letter| letter.is_ascii_uppercase());
        let spelt_out = worded.next().filter(|next| monogram && next.starts_with(&first[..1]));
        Some(spelt_out.unwrap_or(first))
    }

    pub fn regions(&self) -> Option<u32> {
        self.pieces.iter().chain([&self.text]).find_map(|piece| REGIONS.captures(piece)?[1].parse().ok())
    }

    pub fn target<'a>(&'a self, control: &'a str) -> Target<'a> {
        Target { control, card: Some(&self.text) }
    }

    fn is_labelled(&self, name: &str) -> bool {
        let labels = self.labels.iter().map(|label| label.trim_end_matches(" flag"));
        labels.chain([self.text.as_str()]).any(|label| names::same(label, name))
    }

    /// Whether its name is cut short with an ellipsis, and is how `name` begins.
    pub fn abbreviates(&self, name: &str) -> bool {
        let stem = |piece: &String| piece.strip_suffix('…').or(piece.strip_suffix("...")).map(names::key);
        self.pieces.iter().filter_map(stem).any(|stem| !stem.is_empty() && names::key(name).starts_with(&stem))
    }
}

fn title(piece: &str) -> String {
    let piece = REGIONS.replace(piece, "");
    let title = piece.split(['·', '•', '|']).next().unwrap_or_default();
    title.trim_start_matches(|letter: char| !letter.is_alphanumeric()).trim_end().into()
}

/// The card that has exactly this name. A name that merely contains it is another's.
pub fn pick<'a>(cards: &'a [Card], name: &str) -> Option<&'a Card> {
    let named = |card: &&Card| card.name().is_some_and(|own| names::same(&own, name));
    let remarked = |card: &&Card| {
        card.name().is_some_and(|own| own.split_once(" — ").is_some_and(|(own, _)| names::same(own, name)))
    };
    (cards.iter().find(named))
        .or_else(|| cards.iter().find(|card| card.is_labelled(name)))
        .or_else(|| cards.iter().find(remarked))
}

impl Hand {
    pub async fn cards(&self, list: &str) -> Result<Vec<Card>> {
        self.ask("cards", json!([list])).await
    }

    /// Whether the list came to differ from `cards`, as it does when it loads or is scrolled to its end.
    pub async fn cards_change(&self, list: &str, cards: &[Card], patience: Duration) -> Result<bool> {
        let texts: Vec<&str> = cards.iter().map(|card| card.text.as_str()).collect();
        self.until(Probe::new("otherCards", json!([list, texts])), patience).await
    }

    /// Every card that a list shows until it has been quiet for `quiet`, or until there are `enough`.
    pub async fn browse(&self, list: &str, quiet: Duration, enough: impl Fn(&[Card]) -> bool) -> Result<Vec<Card>> {
        const MOST_PAGES: usize = 100;
        let mut seen: Vec<Card> = Vec::new();
        for _ in 0..MOST_PAGES {
            let cards = self.cards(list).await?;
            let new: Vec<Card> = cards.iter().filter(|card| !seen.contains(card)).cloned().collect();
            seen.extend(new);
            if enough(&seen) || !self.cards_change(list, &cards, quiet).await? {
                break;
            }
        }
        Ok(seen)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn card(pieces: &[&str]) -> Card {
        Card {
            text: pieces.join(" "),
            pieces: pieces.iter().map(|piece| piece.to_string()).collect(),
            ..Card::default()
        }
    }

    #[test]
    fn a_card_is_picked_by_its_whole_name_whatever_else_it_says() {
        let cards = [
            card(&["🇳🇬", "Nigeria", "Niger"]),
            card(&["South Korea"]),
            card(&["🇳🇪 Niger (3 regions)"]),
            card(&["FR", "France"]),
        ];
        assert_eq!(pick(&cards, "niger"), Some(&cards[2]));
        assert_eq!(pick(&cards, "France"), Some(&cards[3]));
        assert_eq!(pick(&cards, "Korea"), None);
        assert_eq!(cards[2].regions(), Some(3));
        assert!(card(&["Union Of Sovi…"]).abbreviates("Union of Soviet Socialist Republics"));
    }
}
