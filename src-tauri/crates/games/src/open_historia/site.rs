//! Where the game is served, and what its menus offer.

use url::Url;

use crate::{Address, CURRENT_GAME, Choices, Error, ErrorKind, Result};

const DOMAIN: &str = "openhistoria.com";
pub const DIFFICULTIES: [&str; 6] = ["Very Easy", "Easy", "Medium", "Hard", "Very Hard", "Impossible"];
pub const JUMP_LENGTHS: [&str; 9] =
    ["6 hours", "1 day", "3 days", "1 week", "1 month", "3 months", "6 months", "1 year", "Auto-jump"];
pub const SETUP: &str = "Open Historia runs on an AI of your own, and keeps those settings in each browser. Fill them \
                         in once in Regent's Chrome: enter any game, press ⋮, choose the AI provider, give its key \
                         and model, and close the window.";

/// Where the desktop app and the game's own server listen unless the port is taken.
pub fn home() -> Url {
    Url::parse("http://localhost:3000").expect("the address is well formed")
}

pub fn is_real(site: &Url) -> bool {
    site.domain().is_some_and(|domain| domain.trim_start_matches("www.") == DOMAIN)
}

/// The hosted site has a front page where the other builds have the game.
pub fn entrance(site: &Url) -> Url {
    let mut page = site.clone();
    page.set_path(if is_real(site) { "/play/" } else { "/" });
    page
}

pub fn choices() -> Choices {
    Choices {
        difficulties: DIFFICULTIES.map(String::from).into(),
        qualities: Vec::new(),
        jump_lengths: JUMP_LENGTHS.map(String::from).into(),
        default_difficulty: "Medium".into(),
        default_quality: String::new(),
    }
}

/// All its games share one address, which stands for the current one. `?game=` is Regent's way to name another.
pub fn address(pasted: &str) -> Result<Address> {
    let text = pasted.trim();
    let url = world::web::read(text);
    let Some((mut site, url)) = url.and_then(|url| Some((url.origin().ascii_serialization().parse().ok()?, url)))
    else {
        let message = format!("“{text}” is not a web address. Open Historia's looks like {}", home());
        return Err(Error::new(ErrorKind::BadInput, message));
    };
    if is_real(&site) {
        site.set_scheme("https").ok();
    }
    let named = url.query_pairs().find(|(name, id)| name == "game" && !id.is_empty());
    Ok(Address { site, game_id: named.map_or(CURRENT_GAME.into(), |(_, id)| id.into()) })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_means_the_current_game_unless_it_names_one() {
        assert_eq!(address(" localhost:3000 "), Ok(Address { site: home(), game_id: CURRENT_GAME.into() }));
        assert_eq!(address("http://127.0.0.1:3001/?game=my-game-2").unwrap().game_id, "my-game-2");
        assert_eq!(entrance(&address("openhistoria.com").unwrap().site).as_str(), "https://openhistoria.com/play/");
        for junk in ["", "two words", "file:///saves"] {
            assert_eq!(address(junk).unwrap_err().kind, ErrorKind::BadInput, "{junk}");
        }
    }
}
