//! Getting a browser onto the campaign's game, and letting the person use it.

use games::Finding;
use war_room::GameChoice;

use super::{Footing, Reign};
use crate::{Remedy, Result, Stage, Trouble, founding::require_game, seat::Seat};

pub(super) const TRIAL_ORDER: &str = "Review the state of our armed forces, and report.";

impl Reign {
    pub(crate) async fn take_seat(&mut self, game: &GameChoice) -> Result<&mut Seat> {
        let seat = match self.seat.take() {
            Some(seat) => seat,
            None => {
                self.board.stage(Stage::Connecting, "Starting the browser");
                self.footing = Footing::Shaken;
                let seat = Seat::take(&self.home, game, Some(self.room.path("practice")), self.headless).await?;
                self.screen.send_replace(Some(seat.screen()));
                seat
            }
        };
        Ok(self.seat.insert(seat))
    }

    pub(crate) async fn leave_seat(&mut self) {
        self.screen.send_replace(None);
        if let Some(seat) = self.seat.take() {
            seat.leave().await;
        }
    }

    /// Creates the game if there is none, and loads it if the tab cannot be trusted.
    pub(crate) async fn connect(&mut self) -> Result<()> {
        let game = self.room.campaign()?.game;
        require_game(&game)?;
        let remembered = self.journal.turns().last().and_then(|turn| turn.observation()).map(|seen| &seen.game_id);
        if let Some(remembered) = remembered.filter(|id| game.id.as_ref() != Some(id)) {
            return Err(Trouble::new(
                Remedy::LookAtGame,
                format!(
                    "This campaign remembers game {remembered}, but campaign.json names another. Put that id back, or start a new campaign."
                ),
            ));
        }
        if self.is_seated().await && self.footing != Footing::Shaken {
            return Ok(());
        }
        self.take_seat(&game).await?;
        let id = match game.id {
            Some(id) => id,
            None => self.create(game).await?,
        };
        self.board.stage(Stage::Connecting, "Loading the game");
        self.game()?.open(&id).await?;
        if id == games::CURRENT_GAME {
            let found = self.game()?.position().await?.game_id;
            self.room.edit_campaign(|campaign| campaign.game.id = found)?;
        }
        self.footing = Footing::Loaded;
        Ok(())
    }

    /// The person may only be looking at a past round. A fresh load shows where the game really is.
    pub(super) async fn reload(&mut self) -> Result<()> {
        self.footing = Footing::Shaken;
        self.connect().await
    }

    /// Lets go of a browser that has died, or that the person closed.
    async fn is_seated(&mut self) -> bool {
        if let Some(seat) = &mut self.seat
            && seat.game().position().await.is_err_and(|error| error.kind == games::ErrorKind::BrowserLost)
        {
            self.leave_seat().await;
        }
        self.seat.is_some()
    }

    /// Shows the game without spending anything. A page that is open stays as it is: the person may have to act in it.
    pub(crate) async fn show(&mut self) -> Result<()> {
        if !self.is_seated().await || self.room.campaign()?.game.id.is_none() {
            self.connect().await?;
            self.look_around().await?;
        }
        Ok(())
    }

    pub(crate) async fn sign_in(&mut self) -> Result<()> {
        // The profile has one user at a time.
        self.leave_seat().await;
        let game = self.room.campaign()?.game;
        let note = crate::setup_note(game.kind);
        self.board
            .stage(Stage::Learning, note.unwrap_or("Sign in to the game in the Chrome window, then close that window"));
        self.home.sign_in(&game).await
    }

    /// The page is left as it is, since the control may only be there now.
    pub(crate) async fn teach(&mut self, control: &str) -> Result<()> {
        if !self.is_seated().await {
            self.connect().await?;
        }
        self.board.stage(
            Stage::Learning,
            format!("Click the control “{control}” in Chrome. The click will not reach the game"),
        );
        Ok(self.game()?.teach(control).await?)
    }

    pub(crate) async fn examine(&mut self) -> Result<Vec<Finding>> {
        self.connect().await?;
        self.footing = Footing::Shaken;
        Ok(self.game()?.examine().await?)
    }

    /// Asks one question and enters one harmless order, outside any turn. Returns what was read of the world.
    pub(crate) async fn try_out(&mut self) -> Result<world::World> {
        self.connect().await?;
        self.footing = Footing::Shaken;
        let world = self.ask("In one sentence, how do we stand?").await??.world;
        if !world.orders_now.iter().any(|order| games::same_order(TRIAL_ORDER, &order.text)) {
            self.enter(TRIAL_ORDER).await?;
        }
        Ok(world)
    }
}
