//! Changing a campaign's documents and settings, also while a turn is being played.

use war_room::{Campaign, Digest, Document, GameChoice, Settings};

use super::Desk;
use crate::{
    Result, Trouble,
    founding::{checked_game, checked_settings},
};

pub(super) fn required(text: &str, what: &str) -> Result<String> {
    Some(text.trim().to_owned())
        .filter(|it| !it.is_empty())
        .ok_or_else(|| Trouble::input(format!("{what} cannot be empty.")))
}

impl Desk {
    pub(super) fn changed<T>(&self, result: war_room::Result<T>) -> Result<T> {
        self.0.board.changed();
        Ok(result?)
    }

    pub fn save_document(&self, document: Document, text: &str, based_on: Digest) -> Result<Digest> {
        self.changed(self.room().save_document(document, text, based_on))
    }

    pub fn rename(&self, name: &str) -> Result<Campaign> {
        let name = required(name, "A campaign's name")?;
        self.changed(self.room().edit_campaign(|campaign| campaign.name = name))
    }

    pub fn save_settings(&self, settings: Settings) -> Result<Campaign> {
        let before = self.room().campaign()?;
        let settings = checked_settings(settings, before.game.kind)?;
        settings.models().try_for_each(|choice| self.0.home.trust_if_typed(choice, [&before.settings]))?;
        self.changed(self.room().edit_campaign(|campaign| campaign.settings = settings))
    }

    /// Only until the first observation: after that the campaign's memory belongs to one game, whose site may move.
    pub async fn choose_game(&self, game: GameChoice, url: Option<&str>) -> Result<Campaign> {
        let game = checked_game(game, url)?;
        let before = self.room().campaign()?.game;
        let moved = game == GameChoice { site: game.site.clone(), ..before.clone() };
        if !moved && self.read(|journal| Ok(!journal.turns().is_empty()))? {
            return Err(Trouble::input(
                "This campaign has been played, so it keeps its game. Start a new one for another.",
            ));
        }
        if game.site != before.site {
            self.0.home.trust_site(&game)?;
        }
        self.close().await;
        self.changed(self.room().edit_campaign(|campaign| campaign.game = game))
    }
}
