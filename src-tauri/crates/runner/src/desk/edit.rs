//! What the ruler may change, also while a turn is being played.

use war_room::{
    Campaign, Digest, Directive, DirectiveStatus, Document, GameChoice, Ledger, Settings,
    ledger::{Objective, Step},
};
use world::{Test, World};

use super::Desk;
use crate::{
    Result, Trouble,
    founding::{checked_game, checked_settings},
};

fn required(text: &str, what: &str) -> Result<String> {
    Some(text.trim().to_owned())
        .filter(|it| !it.is_empty())
        .ok_or_else(|| Trouble::input(format!("{what} cannot be empty.")))
}

fn resolved(test: Option<Test>, world: &World) -> Result<Option<Test>> {
    let resolve = |test: Test| match world.atlas() {
        Some(atlas) => test.resolve(&atlas).map_err(Trouble::input),
        None if test == Test::Event => Ok(test),
        None => Err(Trouble::input("There is no map to check that test against yet.")),
    };
    test.map(resolve).transpose()
}

impl Desk {
    fn changed<T>(&self, result: war_room::Result<T>) -> Result<T> {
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

    pub fn direct(&self, text: &str) -> Result<Directive> {
        self.changed(self.room().direct(text))
    }

    pub fn withdraw(&self, directive: u32) -> Result<()> {
        self.changed(self.room().mark_directive(directive, DirectiveStatus::Withdrawn))
    }

    /// They last until the constitution changes. With none, the Brain draws them up again.
    pub fn save_objectives(&self, objectives: Vec<Objective>) -> Result<()> {
        let from = Ledger::digest_of(&self.room().document(Document::Constitution)?);
        self.edit_ledger(|ledger, world| {
            let checked = |Objective { text, test }| {
                // A test that was not touched may name a polity that has since left the map.
                let kept = test.is_some() && ledger.objectives.iter().any(|old| old.test == test);
                Ok(Objective {
                    text: required(&text, "An objective")?,
                    test: if kept { test } else { resolved(test, world)? },
                })
            };
            ledger.objectives = objectives.into_iter().map(checked).collect::<Result<_>>()?;
            ledger.objectives_from = (!ledger.objectives.is_empty()).then_some(from);
            Ok(())
        })
    }

    pub fn abandon(&self, operation_id: &str, reason: &str) -> Result<()> {
        self.edit_ledger(|ledger, world| {
            ledger.operation_mut(operation_id)?.strike_out(reason, world.round.unwrap_or(1));
            Ok(())
        })
    }

    pub fn add_step(&self, operation_id: &str, action: &str, test: Option<Test>, due_in_rounds: u32) -> Result<()> {
        self.edit_ledger(|ledger, world| {
            let (operation, round) = (ledger.operation_mut(operation_id)?, world.round.unwrap_or(1));
            let step = Step {
                step_id: operation.unused_step_id('r'),
                phase: operation.steps.iter().map(|step| step.phase.floor()).fold(0.0, f64::max) + 1.0,
                action: required(action, "A step")?,
                test: resolved(test, world)?,
                added_round: Some(round),
                added_date: world.date,
                due_round: Some(round.saturating_add(due_in_rounds.max(1))),
                ..Step::default()
            };
            operation.steps.push(step);
            Ok(())
        })
    }

    /// `edit` changes nothing unless it succeeds.
    fn edit_ledger(&self, edit: impl FnOnce(&mut Ledger, &World) -> Result<()>) -> Result<()> {
        let world = self.read(|journal| self.saved_world(journal))?.0;
        self.changed(self.room().edit_ledger(|ledger| edit(ledger, &world)))?.1
    }
}
