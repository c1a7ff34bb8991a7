//! Reading the game's store, and waiting for it to change.

use std::time::Duration;

use browser::clock::Instant;
use serde_json::json;
use url::Url;
use world::World;

use super::{
    OpenHistoria, state,
    stored::{self, Save},
};
use crate::{Error, ErrorKind, Position, Result, hand::MOMENT};

/// For the store, whose server also streams the map.
pub const SAVING: Duration = Duration::from_secs(20);

/// Nothing announces a change in the store, so it is read again and again, ever less often.
pub struct Vigil {
    began: Instant,
    patience: Duration,
}

impl Vigil {
    pub fn of(patience: Duration) -> Self {
        Self { began: Instant::now(), patience }
    }

    /// Watches the page until the next reading is due. `false` once the time is up.
    pub async fn goes_on(&self, game: &OpenHistoria) -> Result<bool> {
        let waited = self.began.elapsed();
        game.hand.wait(&[], &[], (waited / 4).clamp(MOMENT / 20, 2 * MOMENT)).await?;
        Ok(waited < self.patience)
    }
}

impl OpenHistoria {
    /// These files of whichever game is active.
    pub(super) async fn active(&self, files: &[&str]) -> Result<Save> {
        self.hand.ask("save", json!([files])).await
    }

    /// The game has one active save for all its windows, and whatever is done in any of them lands there.
    pub(super) async fn ours(&self, files: &[&str]) -> Result<Save> {
        let save = self.active(files).await?;
        if self.id.as_ref() == Some(&save.id) {
            return Ok(save);
        }
        let message = format!(
            "Open Historia has switched to another game, “{}”, so Regent stopped. Close its other windows; carrying \
             on makes ours the current game again.",
            save.id
        );
        Err(Error::new(ErrorKind::NeedsPerson, message))
    }

    /// What `found` first finds in these files of our game, if it does in time.
    pub(super) async fn stores<T>(
        &self,
        files: &[&str],
        patience: Duration,
        found: impl Fn(Save) -> Option<T>,
    ) -> Result<Option<T>> {
        let vigil = Vigil::of(patience);
        loop {
            let found = found(self.ours(files).await?);
            if found.is_some() || !vigil.goes_on(self).await? {
                return Ok(found);
            }
        }
    }

    pub(super) async fn standing(&self) -> Result<Position> {
        let page: Url = self.hand.ask("address", json!([])).await?;
        if page.origin() != self.site.origin() {
            return Ok(Position::default());
        }
        let save = self.active(&["game"]).await?;
        let (round, date) = (Some(save.round()), stored::date(&save.game.game_date));
        Ok(Position { game_id: Some(save.id), round, date, balance: None })
    }

    pub(super) async fn world(&self) -> Result<World> {
        Ok(state::world(&self.ours(&["game", "world", "events", "actions", "chat"]).await?, &self.chart))
    }

    /// `what` happened because the game's AI gave `cause` in place of an answer.
    pub(super) fn ai_failure(&self, what: &str, cause: &str) -> Error {
        let cause: String = cause.trim().trim_end_matches('.').chars().take(300).collect();
        let message = format!(
            "Open Historia's own AI failed, so {what}: {cause}. Check that provider, or the game's AI settings (⋮ in \
             a game) in Regent's Chrome, which this opens: regent-cli sign-in --game open-historia --site {}",
            self.site
        );
        Error::new(ErrorKind::NeedsPerson, message)
    }
}
