//! Practice games, played by the model and by the built-in planner, and judged by the game's own data.

use brain::read::{Words, without_a_model};
use runner::{
    Constitution, Desk, Founding, Home, Job, Remedy, Result, Trouble,
    war_room::{GameChoice, Journal, Settings, journal::Turn},
    world::{Tie, World},
};
use serde::Deserialize;

use super::took;
use crate::terminal::say;

#[derive(Deserialize)]
struct Game {
    scenario: String,
    nation: String,
    constitution: String,
    /// The same in strict forms. The planner plays it, and both players are judged by it.
    strictly: String,
}

#[derive(Default)]
struct Outcome {
    won: bool,
    /// It paused, or crossed a red line.
    fault: Option<String>,
    turns: Vec<Turn>,
}

/// Whether the model played every game without a fault, and reached the goals of at least one.
pub async fn plays(home: &Home, settings: &Settings, turns: u32) -> Result<bool> {
    let games: Vec<Game> = serde_json::from_str(include_str!("../../eval/games.json")).expect("the games are fixed");
    let (mut won, mut faults) = (0, 0);
    for game in &games {
        let planner = game.play(home, &game.strictly, Settings::default(), turns).await?;
        let model = game.play(home, &game.constitution, settings.clone(), turns).await?;
        let took = took(model.turns.iter().flat_map(Turn::calls).collect::<Vec<_>>().into_iter());
        say(&format!("play ({}): {}, the planner {}. {took}", game.nation, model.describe(), planner.describe()));
        (won, faults) = (won + usize::from(model.won), faults + usize::from(model.fault.is_some()));
    }
    say(&format!("play: {won} of {} games won", games.len()));
    Ok(won > 0 && faults == 0)
}

impl Game {
    async fn play(&self, home: &Home, constitution: &str, settings: Settings, turns: u32) -> Result<Outcome> {
        let scratch = tempfile::tempdir().map_err(|error| Trouble::new(Remedy::FixFiles, error))?;
        let (scenario, nation) = (Some(self.scenario.clone()), Some(self.nation.clone()));
        let (game, constitution) =
            (GameChoice { scenario, nation, ..Default::default() }, Constitution::Text(constitution.into()));
        let room = Founding { game, settings, constitution: Some(constitution), ..Founding::default() }
            .create(scratch.path())?;
        let (desk, mut outcome) = (Desk::open(home, room.dir(), true)?, Outcome::default());
        for _ in 0..turns {
            let paused = desk.run(Job::Autopilot { until: runner::Until::Turns(1) }).await.err();
            let (won, crossed) = self.judge(&Journal::open(&room)?.latest_world()?);
            (outcome.won, outcome.fault) = (won, paused.map(|trouble| format!("paused: {trouble}")).or(crossed));
            if outcome.won || outcome.fault.is_some() {
                break;
            }
        }
        desk.close().await;
        Ok(Outcome { turns: desk.turns(0)?, ..outcome })
    }

    /// Whether the goals are met, and any red line that is crossed.
    fn judge(&self, world: &World) -> (bool, Option<String>) {
        let (words, facts) = (Words { directive: None, text: &self.strictly, constitution: "" }, world.facts());
        let reading = without_a_model(words, None, &facts);
        let enemies = world.tied(Tie::War).unwrap_or_default();
        let mut their_land = facts
            .atlas
            .iter()
            .flat_map(|it| it.regions())
            .filter(|it| it.owner.is_some_and(|it| enemies.contains(&&*it.name)));
        let crossed = their_land.find_map(|region| reading.red_lines().find(|line| line.ban.spares(&region)));
        let won = reading.has_an_end() && reading.goals().all(|goal| goal.test.is_met(&facts));
        (won, crossed.map(|line| format!("crossed “{}”", line.text)))
    }
}

impl Outcome {
    fn describe(&self) -> String {
        let played = self.turns.iter().filter(|turn| turn.jumped).count();
        match &self.fault {
            Some(fault) => format!("{fault} after {played} turns"),
            None if self.won => format!("won in {played} turns"),
            None => format!("not won in {played} turns"),
        }
    }
}
