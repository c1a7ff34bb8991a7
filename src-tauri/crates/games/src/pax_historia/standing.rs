//! Where the game stands, as its address, header and cache tell it for free.

use serde::{Deserialize, Serialize};
use serde_json::json;
use url::Url;
use world::Date;

use super::{PaxHistoria, site};
use crate::{Error, ErrorKind, Position, Result};

/// French and Russian months, by how they begin once their accents are gone.
const MONTHS: [(&str, &[&str]); 12] = [
    ("jan", &["janv", "янв"]),
    ("feb", &["fev", "фев"]),
    ("mar", &["mars", "мар"]),
    ("apr", &["avr", "апр"]),
    ("may", &["mai", "ма"]),
    ("jun", &["juin", "июн"]),
    ("jul", &["juil", "июл"]),
    ("aug", &["aou", "авг"]),
    ("sep", &["сен"]),
    ("oct", &["окт"]),
    ("nov", &["ноя"]),
    ("dec", &["дек"]),
];

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Standing {
    pub address: Url,
    /// Differs for each load of the page.
    pub load: f64,
    /// From the address.
    pub round: Option<u32>,
    /// As the header words it.
    pub date: Option<String>,
    pub balance: Option<f64>,
    pub cached: Option<Cached>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Cached {
    pub round: u32,
    pub date: String,
}

impl Standing {
    /// The cache, unless the page is showing another round than the cache's last.
    pub fn current_cache(&self) -> Option<&Cached> {
        self.cached.as_ref().filter(|cached| self.round.is_none_or(|round| round == cached.round))
    }

    pub fn position(&self) -> Position {
        let Some(game_id) = site::game_id(&self.address) else {
            return Position { balance: self.balance, ..Position::default() };
        };
        let cached = self.current_cache();
        Position {
            game_id: Some(game_id.into()),
            round: self.round.or(cached.map(|cached| cached.round)),
            date: self.date.as_deref().and_then(date).or_else(|| date(&cached?.date)),
            balance: self.balance,
        }
    }

    pub fn is_broke(&self) -> bool {
        self.balance.is_some_and(|balance| balance <= 0.0)
    }
}

/// A date as the page shows it: as `Date` reads it, as M/D/YYYY, or in French or Russian.
pub fn date(text: &str) -> Option<Date> {
    if let Ok(date) = text.parse() {
        return Some(date);
    }
    let key = world::names::key(text);
    let words: Vec<&str> = key.split(' ').collect();
    let &[first, second, year, ref era @ ..] = &words[..] else { return None };
    let era = if matches!(era.first(), Some(&("bc" | "av" | "до"))) { "BC" } else { "AD" };
    let month = |word: &str| {
        MONTHS.iter().find(|(english, others)| others.iter().chain([english]).any(|start| word.starts_with(start)))
    };
    match (month(first), month(second)) {
        (Some((month, _)), _) => format!("{month} {second} {year} {era}"),
        (_, Some((month, _))) => format!("{month} {first} {year} {era}"),
        _ => format!("{year}-{first}-{second} {era}"),
    }
    .parse()
    .ok()
}

pub fn no_credits() -> Error {
    Error::new(
        ErrorKind::NoCredits,
        "The game account is out of credits. Add tokens on the site, or wait for its daily bonus, then play on.",
    )
}

impl PaxHistoria {
    pub(super) async fn standing(&self) -> Result<Standing> {
        self.hand.ask("standing", json!([])).await
    }

    /// Where the game stands before something is paid for.
    pub(super) async fn solvent(&self) -> Result<Standing> {
        let standing = self.standing().await?;
        self.check_address(&standing.address)?;
        if standing.is_broke() { Err(no_credits()) } else { Ok(standing) }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_page_s_dates_are_read_in_each_language() {
        for text in ["August 1st, 1936", "8/1/1936", "1er août 1936", "1 августа 1936 г.", "1936-08-01"] {
            assert_eq!(super::date(text), world::Date::new(1936, 8, 1), "{text}");
        }
        assert_eq!(super::date("3 mars 218 av. J.-C."), world::Date::new(-218, 3, 3));
        assert_eq!(super::date("Next Event"), None);
    }
}
