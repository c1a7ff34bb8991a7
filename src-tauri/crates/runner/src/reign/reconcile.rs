//! Holding the last turn's orders, the ledger and the directives against the latest observation.

use games::same_order;
use war_room::{
    DirectiveStatus, Ledger,
    journal::{Entry, Fate, Reconciliation, Turn},
};
use world::{Atlas, Changes, Rename, World, names};

use super::{Reign, connect::TRIAL_ORDER};
use crate::Result;

impl Reign {
    pub(super) fn reconcile(&mut self) -> Result<()> {
        let turn = self.now()?;
        if turn.trail.reconciled {
            return Ok(());
        }
        let (round, observation) = (turn.round, turn.observation_record());
        let (world, before) = (self.journal.latest_world()?, self.last_mapped_world()?);
        let (atlas, atlas_before) = (world.atlas(), before.atlas());
        let mut changes =
            atlas_before.as_ref().zip(atlas.as_ref()).map(|(a, b)| Changes::between(a, b)).unwrap_or_default();
        let undone = self.journal.turns().iter().rev().skip(1).take_while(|turn| turn.undone && turn.round > round);
        let unnamed =
            undone.flat_map(|turn| &turn.changes.renames).map(|it| Rename { from: it.to.clone(), to: it.from.clone() });
        changes.renames.extend(unnamed);

        let (ledger, (open, settled)) = self
            .room
            .edit_ledger(|ledger| (ledger.unsettled(round), ledger.reconcile(&world, round, &changes.renames)))?;
        let mut notices = self.review_directives(&ledger, atlas.as_ref())?;
        let [met, was_met] =
            [&atlas, &atlas_before].map(|atlas| atlas.as_ref().is_some_and(|it| ledger.meets_objectives(it)));
        if met && !was_met {
            let unchecked = ledger.objectives.iter().any(|objective| objective.test.is_none());
            notices.push(format!("Every objective {}is met.", if unchecked { "that the map can show " } else { "" }));
        }
        let renamed = changes.renames.iter().find(|it| world.nation.as_ref().is_some_and(|us| names::same(us, &it.to)));
        notices.extend(renamed.map(|it| format!("Our nation, {}, is now called {}.", it.from, it.to)));
        let ours: Vec<&str> =
            self.now()?.orders.iter().map(|it| it.planned.text.as_str()).chain([TRIAL_ORDER]).collect();
        if world.orders_now.iter().any(|order| !ours.iter().any(|ours| same_order(ours, &order.text))) {
            notices.push("Someone else has given orders this round. They stand beside Regent's.".into());
        }

        let fates = fates(self.journal.turns(), self.journal.previous_turn(), &world);
        let (open, ledger) = (self.journal.keep(&self.lease, &open)?, self.keep_ledger(ledger)?);
        self.record(observation, Entry::Reconciliation(Reconciliation { changes, settled, fates, open, ledger }))?;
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

    /// Ends the directives that are met and, straight after a rewind, revives those that no longer are.
    fn review_directives(&self, ledger: &Ledger, atlas: Option<&Atlas>) -> Result<Vec<String>> {
        let rewound = self.journal.turns().iter().rev().nth(1).is_some_and(|turn| turn.undone);
        let mut notices = Vec::new();
        for directive in self.room.directives()? {
            let is_met = || ledger.meets_directive(directive.id, atlas);
            let (status, news) = match directive.status {
                DirectiveStatus::Standing if is_met() => (DirectiveStatus::Met, "has been met"),
                DirectiveStatus::Met if rewound && !is_met() => (DirectiveStatus::Standing, "stands again"),
                _ => continue,
            };
            self.room.mark_directive(directive.id, status)?;
            notices.push(format!("The directive “{}” {news}.", directive.text));
        }
        Ok(notices)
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
