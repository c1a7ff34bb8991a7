//! The main menu: its scenarios and nations, creating a game, and entering one.

use std::{cmp::Reverse, collections::BTreeSet, time::Duration};

use async_trait::async_trait;
use browser::Probe;
use serde::Deserialize;
use serde_json::json;
use world::names;

use super::{
    OpenHistoria, site,
    spy::{SAVING, Vigil},
    stored::{Library, Listing, Realm, Save},
};
use crate::{CURRENT_GAME, Error, ErrorKind, Lobby, Nation, Result, Setup, book::option, hand::MOMENT};

/// Its splash screen alone may wait half a minute for map tiles.
const STARTING: Duration = Duration::from_secs(120);

#[derive(Deserialize)]
struct Details {
    data: Save,
}

/// Each nation that a scenario lets one play, with the name under which it is stored.
pub fn nations(library: &Library, scenario: &Listing, realm: &Realm) -> Vec<(String, Nation)> {
    let everyone = library.country_names.values().filter(|_| realm.owner_codes.is_empty());
    let codes: BTreeSet<_> = realm.owner_codes.iter().chain(everyone).chain(realm.polity_overrides.keys()).collect();
    // Disputed areas have owners such as `Z01`, which the game does not offer.
    let is_offered = |code: &&String| !matches!(code.as_bytes(), b"NA" | b"XCA" | [b'Z', b'0', _]);
    let nation = |code: &String| {
        let own = Some(realm.name(code)).filter(|name| name != code);
        let name = own.or(scenario.country_name_overrides.get(code).map(String::as_str)).unwrap_or(code);
        let regions = realm.region_ownership_overrides.values().filter(|owner| *owner == code).count() as u32;
        (code.clone(), Nation { name: name.into(), regions: Some(regions).filter(|count| *count > 0) })
    };
    codes.into_iter().filter(is_offered).map(nation).collect()
}

/// What a `Setup` names, as the game stores and shows it.
struct Choice {
    scenario: String,
    nation_code: String,
    nation: String,
    /// The control that creates the game.
    difficulty: String,
}

#[async_trait]
impl Lobby for OpenHistoria {
    async fn prepare_game(&mut self, setup: &Setup) -> Result<Option<Vec<String>>> {
        self.fill_form(setup).await.map(Some)
    }

    async fn begin_game(&mut self, setup: &Setup) -> Result<Result<String>> {
        self.press_start(setup).await
    }

    async fn games_besides(&mut self, known: &[String]) -> Result<Option<Vec<String>>> {
        let games = self.show_menu().await?.games.into_iter();
        Ok(Some(games.map(|game| game.id).filter(|id| !known.contains(id)).collect()))
    }
}

impl OpenHistoria {
    /// Loads the page afresh, which always shows the menu.
    pub(super) async fn show_menu(&self) -> Result<Library> {
        let absent = |cause: &str| {
            let advice = "Start Open Historia, and check that this is its address: its app takes port 3000 or the next";
            Error::new(ErrorKind::Transient, format!("{cause} {advice} free one."))
        };
        match self.hand.tab.go(&site::entrance(&self.site)).await {
            Err(error @ browser::Error::Unreachable { .. }) => return Err(absent(&error.to_string())),
            arrived => arrived?,
        }
        let menu = ["menu.scenarios", "menu.game"];
        if !self.hand.until(Probe::new("anyShown", json!([menu])), STARTING).await? {
            return Err(absent(&format!("{} did not show the game's menu in English.", self.site)));
        }
        self.hand.ask("stored", json!(["library"])).await
    }

    /// Presses the card that `mark` singles out in `list`.
    pub(super) async fn choose(&self, mark: Probe, list: &str) -> Result<()> {
        if !self.hand.until(mark, SAVING).await? {
            let message =
                format!("Regent cannot find its choice among {}. Do this step in Chrome.", self.hand.book.name(list));
            return Err(Error::new(ErrorKind::NeedsPerson, message));
        }
        self.hand.press("chosen").await
    }

    /// Cards show no id and may share a name, so one is found by its place on the first shelf.
    async fn choose_from_shelf(&self, list: &str, shelf: &[Listing], id: &str) -> Result<()> {
        self.choose(Probe::new("markNth", json!([list, shelf.iter().position(|it| it.id == id)])), list).await
    }

    pub(super) async fn playable(&self, library: &Library, wanted: &str) -> Result<(String, Vec<(String, Nation)>)> {
        let all = || library.scenarios.iter();
        let scenario = all().find(|it| names::same(&it.name, wanted)).or_else(|| all().find(|it| it.id == wanted));
        let scenario = scenario.ok_or_else(|| Error::unknown("scenario", wanted, all().map(|it| it.name.as_str())))?;
        let details: Details = self.hand.ask("stored", json!([format!("scenarios/{}", scenario.id)])).await?;
        Ok((scenario.id.clone(), nations(library, scenario, &details.data.world)))
    }

    async fn choice(&self, library: &Library, setup: &Setup) -> Result<Choice> {
        let difficulty = option("difficulty", &site::DIFFICULTIES, &setup.difficulty)?;
        let (scenario, nations) = self.playable(library, &setup.scenario).await?;
        let (code, Nation { name, .. }) = (nations.iter().find(|(_, it)| names::same(&it.name, &setup.nation)))
            .ok_or_else(|| Error::unknown("nation", &setup.nation, nations.iter().map(|(_, it)| it.name.as_str())))?;
        Ok(Choice { scenario, nation_code: code.clone(), nation: name.clone(), difficulty })
    }

    pub(super) async fn start_game(&self, setup: &Setup) -> Result<String> {
        self.fill_form(setup).await?;
        self.press_start(setup).await?
    }

    /// Gives the ids of the games so far.
    async fn fill_form(&self, setup: &Setup) -> Result<Vec<String>> {
        let mut library = self.show_menu().await?;
        let Choice { scenario, nation, .. } = self.choice(&library, setup).await?;
        self.hand.press("menu.scenarios").await?;
        library.scenarios.sort_by_key(|it| Reverse((it.play_count, it.game_count)));
        self.choose_from_shelf("menu.scenario", &library.scenarios, &scenario).await?;
        self.hand.fill("create.search", &nation).await?;
        self.choose(Probe::new("markSaying", json!(["create.nation", nation])), "create.nation").await?;
        Ok(library.games.into_iter().map(|game| game.id).collect())
    }

    async fn press_start(&self, setup: &Setup) -> Result<Result<String>> {
        let library: Library = self.hand.ask("stored", json!(["library"])).await?;
        let Choice { scenario, nation_code, difficulty, .. } = self.choice(&library, setup).await?;
        let pressed = self.hand.commit(difficulty.as_str().into()).await?;

        // The game is made first, and only then given its nation.
        let is_new = |save: &Save| !save.id.is_empty() && library.games.iter().all(|game| game.id != save.id);
        let stored = async {
            pressed?;
            let made =
                self.becomes_active(|save| is_new(save) && names::same(&save.game.country, &nation_code)).await?;
            let Library { games, .. } = self.hand.ask("stored", json!(["games"])).await?;
            made.filter(|id| games.iter().any(|game| game.id == *id && game.scenario_id == scenario)).ok_or_else(|| {
                let advice = "Create it in Chrome, and give Regent the game's address";
                Error::new(ErrorKind::BadInput, format!("Open Historia did not store the game as chosen. {advice}."))
            })
        };
        Ok(stored.await.map_err(Error::once_created))
    }

    async fn becomes_active(&self, wanted: impl Fn(&Save) -> bool) -> Result<Option<String>> {
        let vigil = Vigil::of(STARTING);
        while vigil.goes_on(self).await? {
            let save = self.active(&["game"]).await?;
            if wanted(&save) {
                return Ok(Some(save.id));
            }
        }
        Ok(None)
    }

    /// Gives the id of the game that was entered.
    pub(super) async fn enter_game(&self, wanted: &str) -> Result<String> {
        let Library { active_game_id: active, mut games, .. } = self.show_menu().await?;
        let id = if wanted == CURRENT_GAME { &active } else { wanted };
        if games.is_empty() {
            let message = format!("{} has no saved game. Give Regent a scenario and a nation.", self.site);
            return Err(Error::new(ErrorKind::BadInput, message));
        }
        if games.iter().all(|game| game.id != id) {
            return Err(Error::unknown("saved game", id, games.iter().map(|game| game.id.as_str())));
        }
        games.sort_by(|a, b| b.last_played_at.cmp(&a.last_played_at));
        self.choose_from_shelf("menu.game", &games, id).await?;
        if id == active {
            self.hand.until(Probe::shown("sign.playing"), SAVING).await?;
            return Ok(active);
        }
        if self.becomes_active(|save| save.id == id).await?.is_none() {
            return Err(Error::new(ErrorKind::Transient, "Open Historia did not switch to our game. Try again."));
        }
        // The page rebuilds itself some time after a switch, and only a fresh load is sure to be past that.
        Box::pin(self.enter_game(id)).await
    }

    pub(super) async fn watch_menu(&self) -> Result<String> {
        self.show_menu().await?;
        self.hand.tab.raise().await?;
        // The menu closes before the choice is stored.
        while !self.hand.until(Probe::shown("sign.playing").steady(3 * MOMENT), STARTING).await? {}
        Ok(self.active(&[]).await?.id)
    }
}
