//! Refusing to play to a date that is behind the game.

use super::{Reign, Until};
use crate::{Result, Trouble};

impl Reign {
    /// Spends nothing. A run that has jumped since the record `asked_at` may rightly have gone past its date.
    pub(crate) async fn refuse_passed_date(&mut self, until: Until, asked_at: u32) -> Result<()> {
        let Until::Date(wanted) = until else { return Ok(()) };
        let turns = self.journal.turns();
        if turns.iter().any(|turn| turn.trail.jump > Some(asked_at)) {
            return Ok(());
        }
        let today = match turns.last() {
            Some(turn) => turn.date_reached(),
            None => {
                self.connect().await?;
                self.game()?.position().await?.date
            }
        };
        match today.filter(|today| wanted < *today) {
            Some(today) => {
                Err(Trouble::input(format!("{wanted} has passed: the game is at {today}. Choose a later date.")))
            }
            None => Ok(()),
        }
    }
}
