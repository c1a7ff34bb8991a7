//! The practice game: a small strategy game on loopback that looks, to a browser, like the documented Pax Historia.
//!
//! It depends on no other crate of Regent, so it cannot share the spy's mistakes.

mod faults;
mod game;
mod record;
mod rules;
mod save;
mod site;

use std::collections::BTreeMap;
use std::io;
use std::net::Ipv4Addr;
use std::path::PathBuf;
use std::sync::Arc;

use axum::serve::ListenerExt;
use serde::Serialize;
use tokio::net::TcpListener;
use tokio_util::sync::DropGuard;

pub use faults::{Fault, Faults};
use game::Input;
pub use record::Record;
use rules::atlas::{self, REGIONS};
use rules::board::Board;
use rules::scenario::{Difficulty, Quality, SCENARIOS, Setup};
use site::Site;

pub const DEFAULT_SCENARIO: &str = "The World Today";
pub const DEFAULT_NATION: &str = "France";

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Where games are kept. Without it they last as long as the server.
    pub save_dir: Option<PathBuf>,
    pub faults: Faults,
    pub skin: Skin,
    /// Far lands, where nothing happens, bring the map up to this many regions.
    pub regions: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, strum::EnumString)]
pub enum Skin {
    #[default]
    Plain,
    /// Other markup, and the real site's French strings where they are known.
    French,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("The practice game could not listen on 127.0.0.1 ({0}). Check that local connections are allowed.")]
    Listen(#[source] io::Error),
    #[error("The practice game could not use {} ({source}). Check that it is writable and the disk has room.", path.display())]
    Save { path: PathBuf, source: io::Error },
    #[error("Line {line} of the practice save {} is damaged ({source}). Mend or remove that line.", path.display())]
    Damaged { path: PathBuf, line: usize, source: serde_json::Error },
    #[error("The practice game has no scenario \"{0}\" with a nation \"{1}\". Choose both from its menus.")]
    UnknownSetup(String, String),
    #[error("There is no practice game with the id {0}. Start a new one.")]
    UnknownGame(String),
}

/// A scenario as a menu shows it.
#[derive(Clone, Debug, Serialize)]
pub struct Listing {
    pub id: &'static str,
    pub title: &'static str,
    pub description: &'static str,
    pub picks: Vec<&'static str>,
    pub nations: Vec<&'static str>,
    /// How many regions each nation starts with.
    pub sizes: BTreeMap<&'static str, usize>,
}

pub fn scenarios() -> Vec<Listing> {
    let listings = SCENARIOS.iter().map(|scenario| Listing {
        id: &scenario.id,
        title: &scenario.title,
        description: &scenario.description,
        picks: scenario.picks.split(", ").collect(),
        nations: scenario.nations().iter().map(|nation| nation.name).collect(),
        sizes: scenario.nations().iter().map(|nation| (nation.name, nation.regions.len())).collect(),
    });
    listings.collect()
}

/// The map at a scenario's start.
#[derive(Clone, Debug)]
pub struct Opening {
    /// Each nation with its regions.
    pub nations: Vec<(String, Vec<String>)>,
    pub neighbours: BTreeMap<String, Vec<String>>,
    /// What the game would publish about the nation that was asked for. Null for an unknown one.
    pub figures: serde_json::Value,
}

/// `scenario` is a title, in any case, or an id.
pub fn opening(scenario: &str, nation: Option<&str>) -> Option<Opening> {
    let scenario = SCENARIOS.iter().find(|it| it.id == scenario || it.title.eq_ignore_ascii_case(scenario.trim()))?;
    let named = |regions: &[usize]| regions.iter().map(|&region| atlas::name(region).to_owned()).collect();
    let board = Board::new(&Setup {
        title: String::new(),
        scenario: scenario.id.clone(),
        nation: nation.unwrap_or_default().into(),
        difficulty: Difficulty::Normal,
        quality: Quality::Light,
    });
    Some(Opening {
        figures: board.map(|board| rules::accounts::publish(&board)["figures"].take()).unwrap_or_default(),
        nations: scenario.nations().iter().map(|nation| (nation.name.to_owned(), named(&nation.regions))).collect(),
        neighbours: REGIONS.iter().map(|region| (region.name.clone(), named(&region.neighbours))).collect(),
    })
}

/// Serves the game on a free loopback port until it is dropped.
pub struct Server {
    site: Arc<Site>,
    _stop: DropGuard,
}

impl Server {
    pub async fn start(options: Options) -> Result<Self, Error> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await.map_err(Error::Listen)?;
        let site = Arc::new(Site::open(options, listener.local_addr().map_err(Error::Listen)?)?);
        // With Nagle's algorithm each streamed reply would stall for a delayed acknowledgement.
        let listener = listener.tap_io(|connection| drop(connection.set_nodelay(true)));
        let stopped = site.stop.clone().cancelled_owned();
        tokio::spawn(axum::serve(listener, site::router(site.clone())).with_graceful_shutdown(stopped).into_future());
        Ok(Self { _stop: site.stop.clone().drop_guard(), site })
    }

    pub fn origin(&self) -> String {
        self.site.origin()
    }

    pub fn faults(&self) -> Faults {
        self.site.options.faults.clone()
    }

    pub fn game_ids(&self) -> Vec<String> {
        self.site.tables().games.keys().cloned().collect()
    }

    pub fn record(&self, game_id: &str) -> Option<Record> {
        let tables = self.site.tables();
        let mut record = Record::of(&tables.games.get(game_id)?.save);
        record.forbidden.extend_from_slice(&tables.forbidden_in_lobby);
        Some(record)
    }

    /// A person enters an order in the same game.
    pub fn person_orders(&self, game_id: &str, text: &str) -> Result<(), Error> {
        self.site.play(game_id, Input::Order(text.to_owned())).map(drop)
    }

    /// A person jumps one week. It counts as saved and not as charged, so that charges are the bot's alone.
    pub fn person_jumps(&self, game_id: &str) -> Result<(), Error> {
        self.site.play(game_id, Input::Jump { days: 7, twists: Default::default() }).map(drop)
    }

    /// A person resets the game to the start of the round that was current `rounds` jumps ago.
    pub fn rewind(&self, game_id: &str, rounds: u32) -> Result<(), Error> {
        self.site.play(game_id, Input::Rewind(rounds)).map(drop)
    }
}
