//! Holding the last turn's orders and the ledger against the latest observation.

use games::same_order;
use war_room::journal::{Entry, Fate, Reconciliation, Turn};
use world::{Changes, Rename, World, names};

use super::{Reign, connect::TRIAL_ORDER};
use crate::Result;

/// The game's first figures are kept for charts, in case a goal comes to name one.
const FIGURES_CHARTED: usize = 10;

impl Reign {
    pub(super) fn reconcile(&mut self) -> Result<()> {
        let turn = self.now()?;
        if turn.trail.reconciled {
            return Ok(());
        }
        let (round, observation, first) =
            (turn.round, turn.observation_record(), turn.trail.reconciliations.is_empty());
        let (world, before) = (self.journal.latest_world()?, self.last_mapped_world()?);
        let (facts, atlas_before) = (world.facts(), before.atlas());
        let mut changes =
            atlas_before.as_ref().zip(facts.atlas.as_ref()).map(|(a, b)| Changes::between(a, b)).unwrap_or_default();
        let undone = self.journal.turns().iter().rev().skip(1).take_while(|turn| turn.undone && turn.round > round);
        let unnamed =
            undone.flat_map(|turn| &turn.changes.renames).map(|it| Rename { from: it.to.clone(), to: it.from.clone() });
        changes.renames.extend(unnamed);

        let previous = self.journal.turns().iter().rev().nth(1).filter(|_| first);
        let earlier = self.room.ledger()?;
        let (ledger, (open, settled)) = self.room.edit_ledger(|ledger| {
            match previous {
                Some(previous) if previous.round_reached() > round => ledger.rewind(previous.round, round),
                Some(previous) if !previous.jumped => ledger.come_forward(previous.round, round),
                _ => {}
            }
            (ledger.unsettled(), ledger.reconcile(&facts, round, &changes))
        })?;
        let charted = |(place, it): &(usize, &world::Figure)| *place < FIGURES_CHARTED || ledger.names_figure(&it.name);
        let figures =
            world.figures.iter().enumerate().filter(charted).map(|(_, it)| (it.name.clone(), it.value)).collect();
        let mut notices = Vec::new();
        let renamed = changes.renames.iter().find(|it| world.nation.as_ref().is_some_and(|us| names::same(us, &it.to)));
        notices.extend(renamed.map(|it| format!("Our nation, {}, is now called {}.", it.from, it.to)));
        let ours: Vec<&str> =
            self.now()?.orders.iter().map(|it| it.planned.text.as_str()).chain([TRIAL_ORDER]).collect();
        if world.orders_now.iter().any(|order| !ours.iter().any(|ours| same_order(ours, &order.text))) {
            notices.push("Someone else has given orders this round. They stand beside Regent's.".into());
        }

        let fates = fates(self.journal.turns(), self.journal.previous_turn(), &world);
        let (open, ledger) = (self.journal.keep(&self.lease, &open)?, self.keep_ledger(ledger)?);
        self.record(
            observation,
            Entry::Reconciliation(Reconciliation { changes, settled, fates, figures, open, ledger }),
        )?;
        self.announce(&earlier)?;
        notices.into_iter().try_for_each(|text| self.notice(text))
    }

    /// The world of the last earlier turn whose map could be read. Losing it costs one turn's comparison, not the campaign.
    fn last_mapped_world(&mut self) -> Result<World> {
        let mapped = self.journal.turns().iter().rev().skip(1).find(|turn| !turn.undone && turn.regions().is_some());
        let stored = mapped.and_then(Turn::observation).map(|seen| seen.world);
        stored.map_or(Ok(World::default()), |digest| self.journal.world(digest)).or_else(|error| {
            self.notice(format!("What changed hands is unknown this turn. {error}")).map(|()| World::default())
        })
    }
}

/// What the game's own history says of the previous turn's orders.
fn fates(turns: &[Turn], previous: Option<&Turn>, world: &World) -> Vec<Fate> {
    let Some(previous) = previous else { return Vec::new() };
    let listed: Vec<_> =
        world.orders_before.iter().filter(|order| order.date.is_none() || order.date >= previous.date).collect();
    let is_listed = |text: &str| listed.iter().any(|order| same_order(text, &order.text));
    // A preset may leave the history out or reword it, so absence counts only in a history that has listed our orders.
    let trusted = previous.orders.iter().any(|order| is_listed(&order.planned.text))
        || !world.orders_before.is_empty()
            && turns.iter().rev().take(5).flat_map(|turn| &turn.orders).any(|order| order.fate == Fate::Confirmed);
    let short = listed.len() < previous.orders.len();
    let fates = previous.orders.iter().map(|order| match order.fate {
        _ if is_listed(&order.planned.text) => Fate::Confirmed,
        Fate::Planned => Fate::Missing,
        _ if trusted && short => Fate::Missing,
        fate => fate,
    });
    fates.collect()
}
