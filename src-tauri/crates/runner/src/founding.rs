//! Making a campaign's folder, new or imported. Nothing here opens a browser.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use war_room::{Campaign, GameChoice, GameKind, Imported, ModelChoice, Provider, Room, Settings, starters};
use world::names;

use crate::{
    FirstReading, Result, Trouble,
    seat::{engine, read_site},
};

#[derive(Debug, Clone, Default, Deserialize, specta::Type)]
pub struct Founding {
    /// The folder's name when `None`.
    pub name: Option<String>,
    pub game: GameChoice,
    /// A pasted address, which gives the game's site and id.
    pub url: Option<String>,
    pub settings: Settings,
    /// When `None`: an imported war room's own or else survival, and for a new campaign the first starter.
    pub constitution: Option<Constitution>,
    /// As the person saw and corrected it.
    #[serde(default)]
    pub reading: Option<FirstReading>,
}

#[derive(Debug, Clone, Deserialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum Constitution {
    Text(String),
    /// A starter's name or a file's path.
    Named(String),
}

impl Constitution {
    fn text(&self) -> Result<String> {
        let name = match self {
            Self::Text(text) => return Ok(text.clone()),
            Self::Named(name) => name,
        };
        let file = Some(PathBuf::from(name)).filter(|path| path.is_file());
        let written = file.map(|path| war_room::read_text(&path)).transpose()?.flatten();
        match written.or(starters::constitution(name).map(|starter| starter.text.into())) {
            Some(text) if text.trim().is_empty() => {
                Err(Trouble::input(format!("The constitution in {name} is empty.")))
            }
            Some(text) => Ok(text),
            None => {
                let starters = starters::CONSTITUTIONS.map(|starter| starter.name).join(", ");
                Err(Trouble::input(format!("The constitution “{name}” is neither a file nor one of: {starters}.")))
            }
        }
    }
}

impl Founding {
    pub fn create(mut self, dir: &Path) -> Result<Room> {
        let reading = self.reading.take();
        let constitution = self.constitution.as_ref().map(Constitution::text).transpose()?;
        let campaign = self.campaign(dir)?;
        require_game(&campaign.game)?;
        let room = Room::create(dir, &campaign, constitution.as_deref().unwrap_or(starters::CONSTITUTIONS[0].text))?;
        reading.into_iter().try_for_each(|reading| reading.keep_in(&room))?;
        Ok(room)
    }

    /// The campaign can think at once, and plays once it has a game.
    pub fn import(self, war_room: &Path, dir: &Path) -> Result<Imported> {
        let constitution = self.constitution.as_ref().map(Constitution::text).transpose()?;
        let campaign = self.campaign(dir)?;
        let game = engine(campaign.game.kind);
        let read = |text: &str| (game.strip_state(text), game.read_state(text).with_distinct_regions());
        Ok(Room::import(war_room, dir, &campaign, constitution.as_deref(), read)?)
    }

    fn campaign(self, dir: &Path) -> Result<Campaign> {
        let game = checked_game(self.game, self.url.as_deref())?;
        let folder =
            std::path::absolute(dir).ok().and_then(|dir| Some(dir.file_name()?.to_string_lossy().into_owned()));
        let name = self.name.filter(|name| !name.trim().is_empty()).or(folder).unwrap_or_default();
        let settings = checked_settings(self.settings, game.kind)?;
        Ok(Campaign::new(name.trim().into(), game, settings))
    }
}

pub(crate) fn require_game(game: &GameChoice) -> Result<()> {
    if game.id.is_some() || game.scenario.is_some() && game.nation.is_some() {
        return Ok(());
    }
    Err(Trouble::input("This campaign has no game. Give it a scenario and a nation, or the URL of a game."))
}

/// The choice with its address read, its words spelt as the game's menus spell them, and the practice game's defaults.
pub(crate) fn checked_game(mut game: GameChoice, url: Option<&str>) -> Result<GameChoice> {
    if game.kind == GameKind::Practice {
        if url.is_some() || game.site.is_some() {
            return Err(Trouble::input("The practice game runs inside Regent, so it takes no URL or site."));
        }
        game.scenario.get_or_insert_with(|| practice::DEFAULT_SCENARIO.into());
        game.nation.get_or_insert_with(|| practice::DEFAULT_NATION.into());
    }
    game.site = game.site.as_deref().map(read_site).transpose()?.map(String::from);
    if let Some(url) = url {
        let address = engine(game.kind).address(url).map_err(Trouble::input)?;
        (game.site, game.id) = (Some(address.site.into()), Some(address.game_id));
    }
    let choices = engine(game.kind).choices();
    game.difficulty = game.difficulty.map(|it| one_of("difficulty", &it, &choices.difficulties)).transpose()?;
    game.quality = game.quality.map(|it| one_of("AI quality", &it, &choices.qualities)).transpose()?;
    Ok(game)
}

pub(crate) fn checked_settings(mut settings: Settings, game: GameKind) -> Result<Settings> {
    settings.jump = one_of("jump length", &settings.jump, &engine(game).choices().jump_lengths)?;
    if settings.fallback.as_ref().is_some_and(|fallback| fallback.provider == Provider::BuiltIn) {
        return Err(Trouble::input("The fallback must be a model: the built-in planner never stands in for one."));
    }
    let unreachable =
        |model: &&ModelChoice| model.provider != Provider::BuiltIn && brain::model::origin(model).is_none();
    if let Some(ModelChoice { provider, .. }) =
        [&settings.model].into_iter().chain(&settings.fallback).find(unreachable)
    {
        return Err(Trouble::input(format!("{provider} needs a base URL such as http://127.0.0.1:1234/v1.")));
    }
    let amounts = [settings.limits.dollars_per_day, settings.limits.balance_floor];
    if amounts.into_iter().flatten().any(|amount| !amount.is_finite() || amount < 0.0) {
        return Err(Trouble::input("A limit in dollars must be zero or more."));
    }
    Ok(settings)
}

fn one_of(what: &str, given: &str, choices: &[String]) -> Result<String> {
    let found = choices.iter().find(|choice| names::same(choice, given)).cloned();
    let offered = if choices.is_empty() { "no such choice".into() } else { choices.join(", ") };
    found.ok_or_else(|| Trouble::input(format!("The game has no {what} “{given}”. It offers: {offered}.")))
}
