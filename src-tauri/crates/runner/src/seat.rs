//! A browser on a game's site, with the practice server behind it where that is the game.

use std::path::PathBuf;

use games::{Game, Kind, Launch, Position, Screen, Table};
use url::Url;
use war_room::{GameChoice, GameKind, journal::Tab};
use world::web::{self, is_loopback};

use crate::{Home, Remedy, Result, Trouble};

/// The practice game is played by Pax Historia's own spy and hand.
pub(crate) fn engine(game: GameKind) -> Kind {
    match game {
        GameKind::Practice | GameKind::PaxHistoria => Kind::PaxHistoria,
        GameKind::OpenHistoria => Kind::OpenHistoria,
    }
}

/// The origin of an address as a person types it.
pub(crate) fn read_site(typed: &str) -> Result<Url> {
    let typed = typed.trim();
    let origin = web::read(typed).and_then(|url| url.join("/").ok());
    origin.ok_or_else(|| Trouble::input(format!("“{typed}” is not the address of a web site.")))
}

pub(crate) fn on_loopback(address: &str) -> bool {
    read_site(address).is_ok_and(|site| is_loopback(&site))
}

/// `None` for the practice game, whose port is only known once it runs.
pub(crate) fn site(game: &GameChoice) -> Result<Option<Url>> {
    match (game.kind, &game.site) {
        (GameKind::Practice, _) => Ok(None),
        (_, Some(site)) => read_site(site).map(Some),
        (kind, None) => Ok(Some(engine(kind).default_site())),
    }
}

pub(crate) fn is_paid(game: &GameChoice) -> Result<bool> {
    Ok(site(game)?.is_some_and(|site| !is_loopback(&site) || engine(game.kind).spends_own_key()))
}

pub(crate) fn tab(position: &Position) -> Tab {
    Tab { round: position.round, date: position.date, balance: position.balance }
}

pub(crate) struct Seat {
    table: Table,
    _practice: Option<practice::Server>,
}

impl Seat {
    /// The practice game saves in `save_dir`, or nowhere.
    pub async fn take(home: &Home, game: &GameChoice, save_dir: Option<PathBuf>, headless: bool) -> Result<Self> {
        let taught = home.taught(game.kind)?;
        let (site, practice, launch) = match site(game)? {
            Some(site) => {
                home.require_consent(game.kind, &site)?;
                (site, None, Launch { profile: Some(home.profile()?), headless, loopback_only: false, taught })
            }
            None => {
                let server =
                    practice::Server::start(practice::Options { save_dir, ..practice::Options::default() }).await;
                let server = server.map_err(|error| Trouble::new(Remedy::FixFiles, error))?;
                (
                    read_site(&server.origin())?,
                    Some(server),
                    Launch { profile: None, headless: true, loopback_only: true, taught },
                )
            }
        };
        Ok(Self { table: Table::launch(engine(game.kind), site, launch).await?, _practice: practice })
    }

    pub fn game(&mut self) -> &mut dyn Game {
        self.table.game()
    }

    pub fn screen(&self) -> Screen {
        self.table.screen()
    }

    /// Closing properly lets Chrome save the sign-in.
    pub async fn leave(self) {
        self.table.close().await;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_on_this_computer_is_free_unless_it_spends_the_players_key() {
        let local = |kind| is_paid(&GameChoice { kind, site: Some("localhost:3000".into()), ..Default::default() });
        assert_eq!([GameKind::PaxHistoria, GameKind::OpenHistoria].map(local), [Ok(false), Ok(true)]);
    }
}
