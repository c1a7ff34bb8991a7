//! Creating the campaign's game, once.

use games::Setup;
use war_room::{
    GameChoice,
    journal::{Act, Entry, Outcome, Verdict},
};
use world::names;

use super::{Reign, resume::verdict};
use crate::{Result, Stage, Trouble};

/// More new games than this are the person's own doing, and are not opened one by one.
const MOST_CANDIDATES: usize = 5;

impl Reign {
    /// Gives the id of the game that an earlier attempt made, or else of a new one.
    pub(super) async fn create(&mut self, game: GameChoice) -> Result<String> {
        let choices = crate::seat::engine(game.kind).choices();
        let setup = Setup {
            scenario: game.scenario.unwrap_or_default(),
            nation: game.nation.unwrap_or_default(),
            difficulty: game.difficulty.unwrap_or(choices.default_difficulty),
            quality: game.quality.unwrap_or(choices.default_quality),
        };
        if let Some((attempt, Act::Creation { scenario, nation, library })) =
            self.journal.attempts().doubtful_creation.clone()
            && names::same(&scenario, &setup.scenario)
            && names::same(&nation, &setup.nation)
            && let Some(id) = self.find_created(attempt, &nation, library).await?
        {
            return self.adopt(attempt, id, "It was found in the library.");
        }

        self.board.stage(Stage::Connecting, "Creating the game");
        let library = self.game()?.prepare_game(&setup).await?;
        let act = Act::Creation { scenario: setup.scenario.clone(), nation: setup.nation.clone(), library };
        let attempt = self.record(None, Entry::Attempt { act })?;
        let (verdict, error) = match self.game()?.begin_game(&setup).await {
            Ok(Ok(id)) => return self.adopt(attempt, id, "The site opened it."),
            Ok(Err(error)) => (Verdict::Unknown, error),
            Err(error) => (Verdict::Rejected, error),
        };
        let outcome = Outcome { verdict, detail: Some(error.to_string()), ..Outcome::default() };
        self.record(Some(attempt), Entry::Result(outcome))?;
        Err(error.into())
    }

    fn adopt(&mut self, attempt: u32, id: String, detail: &str) -> Result<String> {
        self.room.edit_campaign(|campaign| campaign.game.id = Some(id.clone()))?;
        self.record(Some(attempt), Entry::Result(verdict(true, detail)))?;
        Ok(id)
    }

    /// The one game that is new since the attempt and could be ours. Where that cannot be told, the person is asked once.
    async fn find_created(&mut self, attempt: u32, nation: &str, known: Option<Vec<String>>) -> Result<Option<String>> {
        self.board.stage(Stage::Connecting, "Looking for the game in the library");
        let new = match known {
            Some(known) => self.game()?.games_besides(&known).await?,
            None => None,
        };
        if let Some(new) = new.filter(|new| new.len() <= MOST_CANDIDATES) {
            let mut ours = Vec::new();
            for id in new {
                if self.is_unplayed_game_of(&id, nation).await? {
                    ours.push(id);
                }
            }
            if ours.is_empty() {
                self.record(Some(attempt), Entry::Result(verdict(false, "The library did not have it.")))?;
            }
            if ours.len() <= 1 {
                return Ok(ours.pop());
            }
        }
        let message = "The game may have been created already, and Regent cannot tell from the site's library. If it is \
                       there, give Regent its address. Otherwise try again, and a new one is created.";
        self.record(Some(attempt), Entry::Result(verdict(false, message)))?;
        Err(Trouble::input(message))
    }

    /// As far as can be seen for free.
    async fn is_unplayed_game_of(&mut self, id: &str, nation: &str) -> Result<bool> {
        let game = self.game()?;
        game.open(id).await?;
        let (round, player) = (game.position().await?.round, game.glance().await?.and_then(|world| world.nation));
        Ok(round.is_none_or(|round| round <= 1) && player.is_none_or(|player| names::same(&player, nation)))
    }
}
