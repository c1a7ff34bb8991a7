//! What can be done with a game before there is a campaign: read its menus, sign in, pick a game, keep taught controls.

use std::{path::Path, time::Duration};

use brain::model::USUAL_OUTPUT_TOKENS;
use games::{Choices, Nation, Scenario};
use practice::Listing;
use serde::{Serialize, de::DeserializeOwned};
use war_room::{Digest, GameChoice, GameKind, Provider, Settings};

use crate::{
    Home, Result, Terms, Trouble,
    seat::{self, Seat, engine},
};

const MENU_LIFE: Duration = Duration::from_secs(7 * 24 * 3600);
const TIME_TO_PICK: Duration = Duration::from_secs(600);

#[derive(Debug, Clone, Serialize, specta::Type)]
pub struct GameInfo {
    pub kind: GameKind,
    pub choices: Choices,
    /// Where it is played unless another site is given. `None` for a game that runs inside Regent.
    pub site: Option<String>,
    /// What to do in the window that `sign_in` opens, for a game where that is not signing in.
    pub setup: Option<String>,
    /// Still to be agreed to.
    pub terms: Option<Terms>,
    /// What a new campaign starts with, where there is a default.
    pub scenario: Option<String>,
    pub nation: Option<String>,
    /// The controls that have been taught.
    pub taught: Vec<String>,
}

#[derive(Debug, Clone, Copy, Serialize, specta::Type)]
pub struct WeekCost {
    pub game: Option<f64>,
    pub model: Option<f64>,
}

pub fn setup_note(game: GameKind) -> Option<&'static str> {
    engine(game).setup_note()
}

/// The scenario's suggestions come first, as in its menu.
fn nations(Listing { picks, mut nations, sizes, .. }: Listing) -> Vec<Nation> {
    nations.sort_by_key(|name| (picks.iter().position(|pick| pick == name).unwrap_or(usize::MAX), *name));
    nations.into_iter().map(|name| Nation { name: name.into(), regions: Some(sizes[name] as u32) }).collect()
}

impl Home {
    pub fn game_info(&self, kind: GameKind) -> Result<GameInfo> {
        let GameChoice { scenario, nation, .. } =
            crate::founding::checked_game(GameChoice { kind, ..Default::default() }, None)?;
        let taught = games::taught::list(&self.taught(kind)?)?;
        Ok(GameInfo {
            kind,
            choices: engine(kind).choices(),
            site: seat::site(&GameChoice { kind, ..Default::default() })?.map(String::from),
            setup: setup_note(kind).map(String::from),
            terms: self.pending_terms(kind),
            scenario,
            nation,
            taught,
        })
    }

    /// In dollars: the game's credits and the model's tokens for one early turn. Either is `None` where it is unknown.
    pub fn week_cost(&self, game: &GameChoice, settings: &Settings) -> Result<WeekCost> {
        let model = match settings.model.provider {
            Provider::BuiltIn => Some(0.0),
            _ => self.prices()?.dollars(&settings.model, settings.briefing_characters / 4, USUAL_OUTPUT_TOKENS),
        };
        let paid = seat::is_paid(game)?;
        Ok(WeekCost {
            game: if paid { engine(game.kind).week_cost(game.quality.as_deref()) } else { Some(0.0) },
            model,
        })
    }

    pub async fn scenarios(&self, game: &GameChoice, refresh: bool) -> Result<Vec<Scenario>> {
        if game.kind == GameKind::Practice {
            let scenario = |it: Listing| Scenario { name: it.title.into(), description: Some(it.description.into()) };
            return Ok(practice::scenarios().into_iter().map(scenario).collect());
        }
        self.menu(game, "", refresh, async |seat| seat.game().scenarios().await).await
    }

    pub async fn nations(&self, game: &GameChoice, scenario: &str, refresh: bool) -> Result<Vec<Nation>> {
        if game.kind == GameKind::Practice {
            return Ok(practice::scenarios().into_iter().filter(|it| it.title == scenario).flat_map(nations).collect());
        }
        self.menu(game, scenario, refresh, async |seat| seat.game().nations(scenario).await).await
    }

    async fn menu<T: Serialize + DeserializeOwned>(
        &self,
        game: &GameChoice,
        scenario: &str,
        refresh: bool,
        read: impl AsyncFnOnce(&mut Seat) -> games::Result<Vec<T>>,
    ) -> Result<Vec<T>> {
        let name = Digest::of(format!("{} {} {:?} {scenario}", env!("CARGO_PKG_VERSION"), game.kind, game.site));
        let path = self.folder("menus")?.join(format!("{name}.json"));
        let age = path.metadata().ok().and_then(|it| it.modified().ok()?.elapsed().ok());
        let cached = std::fs::read(&path).ok().filter(|_| !refresh && age.is_some_and(|age| age < MENU_LIFE));
        if let Some(menu) = cached.and_then(|bytes| serde_json::from_slice(&bytes).ok()) {
            return Ok(menu);
        }
        let mut seat = Seat::take(self, game, None, false).await?;
        let menu = read(&mut seat).await;
        seat.leave().await;
        let menu = menu?;
        if !menu.is_empty() {
            war_room::write_atomically(&path, &serde_json::to_vec(&menu).unwrap_or_default())?;
        }
        Ok(menu)
    }

    /// Opens an ordinary Chrome on Regent's profile, and returns when the person closes it.
    pub async fn sign_in(&self, game: &GameChoice) -> Result<()> {
        let site = seat::site(game)?.ok_or_else(|| Trouble::input("The practice game needs no account."))?;
        self.require_consent(game.kind, &site)?;
        Ok(games::sign_in(&self.profile()?, &site).await?)
    }

    /// Opens Regent's Chrome and returns the id of the game that the person opens in it.
    pub async fn pick_open_game(&self, game: &GameChoice) -> Result<String> {
        let mut seat = Seat::take(self, game, None, false).await?;
        let picked = tokio::time::timeout(TIME_TO_PICK, seat.game().await_game()).await;
        seat.leave().await;
        Ok(picked.map_err(|_| Trouble::input("No game was opened in Regent's Chrome within ten minutes."))??)
    }

    pub fn export_taught(&self, game: GameKind, to: &Path) -> Result<()> {
        Ok(games::taught::export(&self.taught(game)?, to)?)
    }

    pub fn import_taught(&self, game: GameKind, from: &Path) -> Result<()> {
        Ok(games::taught::import(&self.taught(game)?, from)?)
    }

    pub fn reset_taught(&self, game: GameKind) -> Result<()> {
        Ok(games::taught::reset(&self.taught(game)?)?)
    }
}
