//! Reading a constitution in New campaign, before there is a game to observe.

use brain::{
    Session,
    read::{self, Item, Words},
};
use serde::{Deserialize, Serialize};
use war_room::{
    GameChoice, GameKind, Ledger, Room, Settings,
    journal::Exchange,
    ledger::{Reading, Seen},
};
use world::{Map, Polity, World};

use crate::{Home, ReadingView, Result, Trouble, models::log_wait};

/// A reading that no campaign holds yet, with the calls that it took.
#[derive(Debug, Clone, Default, Serialize, Deserialize, specta::Type)]
pub struct FirstReading {
    pub reading: Reading,
    pub calls: Vec<Exchange>,
}

#[derive(Debug, Clone, Deserialize, specta::Type)]
pub struct FirstWords {
    pub text: String,
    pub game: GameChoice,
    /// The scenario's nations, from the game's menu. The practice game's are known.
    pub nations: Vec<String>,
    pub earlier: FirstReading,
}

#[derive(Debug, Clone, Deserialize, specta::Type)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum ReadBy {
    /// The strict forms alone, which is free.
    Forms,
    Model {
        settings: Box<Settings>,
    },
    Ruler {
        sentence: String,
        items: Vec<Item>,
    },
}

/// What is known of a game before it is observed. Where only the nations are, each stands for its land.
pub(crate) fn world_before_play(game: &GameChoice, nations: &[String]) -> World {
    let scenario = game.scenario.as_deref().unwrap_or(practice::DEFAULT_SCENARIO);
    let opening = practice::opening(scenario, game.nation.as_deref()).filter(|_| game.kind == GameKind::Practice);
    let figures = opening.as_ref().and_then(|it| Vec::deserialize(&it.figures).ok()).unwrap_or_default();
    let listed = || (nations.iter().map(|name| (name.clone(), vec![name.clone()])).collect(), Default::default());
    let (nations, neighbours) = opening.map_or_else(listed, |it| (it.nations, it.neighbours));
    let polities: Vec<_> =
        nations.into_iter().map(|(name, regions)| Polity { name, regions, ..Polity::default() }).collect();
    let map = (!polities.is_empty()).then(|| Map { polities, neighbours: neighbours.into(), ..Map::default() });
    World { nation: game.nation.clone(), map, figures, ..World::default() }
}

impl Home {
    pub async fn read_first(&self, first: FirstWords, by: ReadBy) -> Result<(FirstReading, ReadingView)> {
        let FirstWords { text, game, nations, earlier: FirstReading { reading: earlier, mut calls } } = first;
        let world = world_before_play(&game, &nations);
        let (words, facts) = (Words { directive: None, text: &text, constitution: &text }, world.facts());
        let mut reading = read::without_a_model(words, Some(&earlier), &facts);
        match by {
            ReadBy::Forms => {}
            ReadBy::Ruler { sentence, items } => {
                read::correct(&mut reading, &sentence, &items, &facts).map_err(Trouble::input)?;
            }
            ReadBy::Model { settings } => {
                let saved = self.all_settings();
                settings.models().try_for_each(|choice| self.trust_if_typed(choice, &saved))?;
                let mind = self.mind(&settings, &self.saved_main(settings.model.clone())).await?;
                reading =
                    Session::new(&mind, &settings, &mut calls, &log_wait).read(words, Some(&reading), &facts).await?;
            }
        }
        let ledger = Ledger { readings: vec![reading.clone()], ..Ledger::default() };
        let view = ReadingView::of(&reading, &ledger, &facts);
        // The game or the nation may yet be changed, so its names are placed again each time, and at the first turn.
        forget_the_map(&mut reading);
        Ok((FirstReading { reading, calls }, view))
    }
}

pub(crate) fn forget_the_map(reading: &mut Reading) {
    reading.sentences.iter_mut().for_each(|sentence| sentence.seen = Seen::Nothing);
}

impl FirstReading {
    pub(crate) fn keep_in(self, room: &Room) -> Result<()> {
        room.edit_ledger(|ledger| ledger.adopt(self.reading, &World::default().facts(), 1))?;
        Ok(room.leave_calls(self.calls)?)
    }
}
