//! The site's hosts, addresses and menus.

use url::Url;

use crate::{Address, Choices, Error, ErrorKind, Result};

const DOMAIN: &str = "paxhistoria.co";
pub const DIFFICULTIES: [&str; 5] = ["Very Easy", "Easy", "Normal", "Hard", "Impossible"];
pub const QUALITIES: [&str; 3] = ["Light", "Pro", "Max"];
/// The site's own default, Pro, costs six times as much for each jump.
const DEFAULT_QUALITY: &str = "Light";
pub const JUMP_LENGTHS: [&str; 6] = ["1 week", "1 month", "3 months", "6 months", "1 year", "To Next Major Event"];

pub fn home() -> Url {
    Url::parse("https://www.paxhistoria.co").expect("the address is well formed")
}

pub fn is_real(site: &Url) -> bool {
    let subdomain = site.domain().and_then(|domain| domain.trim_end_matches('.').strip_suffix(DOMAIN));
    subdomain.is_some_and(|subdomain| subdomain.is_empty() || subdomain.ends_with('.'))
}

pub fn choices() -> Choices {
    let list = |names: &[&str]| names.iter().map(|name| name.to_string()).collect();
    Choices {
        difficulties: list(&DIFFICULTIES),
        qualities: list(&QUALITIES),
        jump_lengths: list(&JUMP_LENGTHS),
        default_difficulty: "Normal".into(),
        default_quality: DEFAULT_QUALITY.into(),
    }
}

/// From players' reports, which have none for Max.
pub fn week_cost(quality: Option<&str>) -> Option<f64> {
    const QUESTION: f64 = 0.004;
    let mut jumps = [("Light", 0.004), ("Pro", 0.025)].into_iter();
    jumps
        .find(|(name, _)| world::names::same(name, quality.unwrap_or(DEFAULT_QUALITY)))
        .map(|(_, jump)| QUESTION + jump)
}

pub fn is_game_id(id: &str) -> bool {
    (1..=128).contains(&id.len()) && id.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_".contains(letter))
}

/// The id in `/game/{id}`.
pub fn game_id(url: &Url) -> Option<&str> {
    url.path().strip_prefix("/game/").map(|id| id.trim_end_matches('/')).filter(|id| is_game_id(id))
}

pub fn is_live(url: &Url) -> bool {
    url.path().starts_with("/live/")
}

pub fn live_engine() -> Error {
    let message = "This game runs on Pax Historia's Live engine, which Regent does not play. Use a Classic game, \
                   whose address has /game/ in it.";
    Error::new(ErrorKind::NeedsPerson, message)
}

pub fn address(pasted: &str) -> Result<Address> {
    let text: String = pasted.split_whitespace().collect();
    let refuse = |cause: &str| {
        let shown: String = pasted.trim().chars().take(200).collect();
        let advice = "Open the game and copy its address, which looks like https://www.paxhistoria.co/game/…";
        Error::new(ErrorKind::BadInput, format!("“{shown}” {cause}. {advice}"))
    };
    let mut url = world::web::read(&text).ok_or_else(|| refuse("is not a web address"))?;
    if is_real(&url) {
        url.set_scheme("https").map_err(|()| refuse("is not a web address"))?;
    }
    if is_live(&url) {
        return Err(live_engine());
    }
    let game_id = match game_id(&url) {
        Some(id) => id.to_owned(),
        None if url.path().starts_with("/presets") => return Err(refuse("is a preset's page, not a game")),
        None => return Err(refuse("does not name a game")),
    };
    // The session belongs to one origin, and the person signed in on www.
    let site = match url.domain() {
        Some(DOMAIN) => home(),
        _ => Url::parse(&url.origin().ascii_serialization()).map_err(|_| refuse("is not a web address"))?,
    };
    Ok(Address { site, game_id })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_are_read_as_people_paste_them() {
        for pasted in [
            " https://www.paxhistoria.co/game/a-1?round=3 \n",
            "paxhistoria.co/game/a-1/",
            "http://WWW.paxhistoria.co/game/a-1",
        ] {
            assert_eq!(address(pasted), Ok(Address { site: home(), game_id: "a-1".into() }), "{pasted}");
        }
        assert_eq!(address("127.0.0.1:8123/game/x").unwrap().site.as_str(), "http://127.0.0.1:8123/");
        assert_eq!(address("beta.paxhistoria.co/live/x").unwrap_err().kind, ErrorKind::NeedsPerson);
        assert!(is_real(&home()) && !is_real(&address("notpaxhistoria.co/game/x").unwrap().site));
        for junk in ["", "hello", "file:///game/x", "paxhistoria.co/presets/ww2", "https://example.com/"] {
            assert_eq!(address(junk).unwrap_err().kind, ErrorKind::BadInput, "{junk}");
        }
    }
}
