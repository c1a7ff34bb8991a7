//! Where the planner may fight: only for a goal, and never where the ruler might have said no.

use std::collections::{HashSet, VecDeque};

use war_room::{
    Directive,
    ledger::{Ban, Goal, Reader, Reading, Sentence, StepStatus},
};
use world::{Condition, Region, Tie};

use super::{Planner, nations_named, war::assault};
use crate::{
    briefing::clip,
    read::forms::{asks_for_endless_growth, begins_as_a_ban},
};

/// A region that beat us is left alone for this many rounds.
const COOLING_ROUNDS: u32 = 10;

/// A region to attack, and ours to attack it from.
#[derive(Clone, Copy)]
pub(super) struct Front<'w> {
    pub target: Region<'w>,
    pub base: &'w str,
}

impl<'d> Planner<'_, 'd> {
    /// Where the first goal that can be pursued now is to be fought for, easiest first, and that goal.
    pub(super) fn fronts(&mut self) -> (Vec<Front<'d>>, Option<&'d Goal>) {
        let ledger = &self.dossier.ledger;
        let sentences = || ledger.in_force().flat_map(|reading| reading.sentences.iter().map(move |it| (reading, it)));
        let unread = |it: &Sentence| it.reader == Reader::Nobody;
        let names_nobody = |it: &Sentence| nations_named([it].into_iter(), self.atlas).is_empty();
        // A red line whose place is in question, or a directive that names none, could be about any war.
        let is_open_ended = |(reading, it): (&Reading, &Sentence)| {
            let is_rulers_directive = reading.directive.is_some() && !it.text.starts_with(Directive::FROM_VIEWERS);
            unread(it) && names_nobody(it) && (is_rulers_directive || begins_as_a_ban(&it.text))
                || !it.questions.is_empty() && it.red_lines.iter().any(|line| line.ban == Ban::Other)
        };
        if let Some((_, sentence)) = sentences().find(|it| is_open_ended(*it)) {
            self.report
                .push(format!("No war is fought while “{}” stands, which may forbid it.", clip(&sentence.text, 120)));
            return (Vec::new(), None);
        }
        let is_in =
            |nations: &HashSet<&str>, region: &Region| region.owner.is_some_and(|it| nations.contains(&*it.name));
        let (beaten, vetoed) = (self.beaten(), self.vetoed());
        let open = |region: &Region| {
            let ruled_out =
                beaten.contains(region.name) || vetoed.contains(region.name) || is_in(&self.doubted, region);
            !(self.atlas.we_own(region.name) || ruled_out || ledger.red_lines().any(|line| line.ban.spares(region)))
        };
        let advised_on = nations_named(sentences().map(|it| it.1).filter(|it| it.goals.is_empty()), self.atlas);
        let fair_game = |region: &Region| open(region) && !is_in(&advised_on, region) && !self.is_a_friends(region);

        let is_growth = |goal: &&Goal| matches!(goal.test, Condition::OwnCount { .. });
        let endless = sentences().filter(|(reading, it)| reading.conflict.is_none() && asks_for_endless_growth(it));
        let endless = endless.flat_map(|(reading, _)| reading.goals().find(is_growth)).next();
        // The planner picks no prey of its own past a ban that it could read only in part.
        let may_pick = !sentences().any(|(_, it)| unread(it) && begins_as_a_ban(&it.text));
        let growth = self.goals.iter().copied().find(is_growth).or(endless).filter(|_| may_pick);
        let mut out_of_reach = None;
        for goal in &self.goals {
            let land: Vec<Region> = goal.test.land_wanted(self.atlas).into_iter().filter(open).collect();
            // The way there may lead through others only where they are to be conquered anyway.
            let fronts =
                self.approaches(&land, &|region| region.owner.is_none() || growth.is_some() && fair_game(region));
            match land.first() {
                Some(first) if fronts.is_empty() => out_of_reach = out_of_reach.or(Some(first.name)),
                Some(_) => return (self.easiest_first(fronts), Some(goal)),
                None => {}
            }
        }
        let fronts = if growth.is_some() { self.any_fronts(&fair_game) } else { Vec::new() };
        self.report
            .extend(out_of_reach.map(|it| format!("{it} is out of reach without a war that was not asked for.")));
        (fronts, growth)
    }

    fn beaten(&self) -> HashSet<&'d str> {
        (self.dossier.ledger.operations.iter().filter_map(assault))
            .filter(|(step, _)| step.status == StepStatus::Failed && step.ended_round >= step.due_round)
            .filter(|(step, _)| step.ended_round.is_some_and(|ended| ended + COOLING_ROUNDS > self.dossier.round()))
            .map(|(_, target)| target)
            .collect()
    }

    fn vetoed(&self) -> HashSet<&'d str> {
        let aims = self.dossier.ledger.vetoes().flat_map(|veto| veto.aims());
        aims.flat_map(|aim| aim.land_wanted(self.atlas)).map(|region| region.name).collect()
    }

    /// Its owner is an ally, or a goal wants a treaty or peace with it.
    fn is_a_friends(&self, region: &Region) -> bool {
        let Some(owner) = region.owner.map(|owner| &owner.name) else { return false };
        self.dossier.world.is_tied(Tie::Alliance, owner)
            || self.dossier.ledger.goals().any(|(_, goal)| match &goal.test {
                Condition::Relation { tie: Tie::Alliance | Tie::Trade, polity, .. } | Condition::Peace { polity } => {
                    polity.as_ref() == Some(owner)
                }
                _ => false,
            })
    }

    fn easiest_first(&self, mut fronts: Vec<Front<'d>>) -> Vec<Front<'d>> {
        fronts.sort_by_cached_key(|front| (self.resistance(front.target), u32::MAX - self.units_in(front.base)));
        fronts
    }

    fn any_fronts(&self, open: &dyn Fn(&Region) -> bool) -> Vec<Front<'d>> {
        if self.atlas.map.neighbours.is_empty() {
            let land = self.likely_neighbours().into_iter().flat_map(|it| &it.regions);
            return self.expeditions(land.filter_map(|it| self.atlas.region(it)).filter(open).take(20));
        }
        let fronts = self.border_fronts(&|region| region.owner.is_some() && open(region));
        self.easiest_first(if fronts.is_empty() { self.across_the_sea(open) } else { fronts })
    }

    pub(super) fn border_fronts(&self, wanted: &dyn Fn(&Region) -> bool) -> Vec<Front<'d>> {
        let strongest_base = |target: Region<'d>, any: &'d str| {
            let ours = self.atlas.neighbours(target.name).map(|it| it.name).filter(|it| self.atlas.we_own(it));
            Front { target, base: ours.max_by_key(|it| self.units_in(it)).unwrap_or(any) }
        };
        self.atlas
            .frontier()
            .into_iter()
            .filter(|(it, _)| wanted(it))
            .map(|(it, any)| strongest_base(it, any))
            .collect()
    }

    fn across_the_sea(&self, open: &dyn Fn(&Region) -> bool) -> Vec<Front<'d>> {
        let seas = self.atlas.frontier().into_iter().filter(|(region, _)| region.owner.is_none());
        let shores =
            seas.flat_map(|(sea, base)| self.atlas.neighbours(sea.name).map(move |target| Front { target, base }));
        shores.filter(|front| front.target.owner.is_some() && open(&front.target)).collect()
    }

    fn expeditions(&self, land: impl Iterator<Item = Region<'d>>) -> Vec<Front<'d>> {
        let base = self.home();
        land.map(|target| Front { target, base }).collect()
    }

    /// The part of `land` that we touch or, failing that, the first foreign region on the shortest way to it.
    fn approaches(&self, land: &[Region<'d>], open: &dyn Fn(&Region) -> bool) -> Vec<Front<'d>> {
        let goal: HashSet<&str> = land.iter().map(|region| region.name).collect();
        let touching = self.border_fronts(&|region| goal.contains(region.name));
        if !touching.is_empty() || land.is_empty() {
            return touching;
        }
        let mut first_steps = self.border_fronts(open);
        first_steps.sort_by_cached_key(|front| self.resistance(front.target));
        let mut seen: HashSet<&str> = first_steps.iter().map(|front| front.target.name).collect();
        let mut queue: VecDeque<_> = first_steps.into_iter().map(|front| (front.target, front)).collect();
        while let Some((region, mut front)) = queue.pop_front() {
            // Nobody owns the sea: it is crossed, not taken.
            if front.target.owner.is_none() {
                front.target = region;
            }
            if goal.contains(region.name) {
                return vec![front];
            }
            let onward = self
                .atlas
                .neighbours(region.name)
                .filter(|next| (goal.contains(next.name) || open(next)) && seen.insert(next.name));
            queue.extend(onward.map(|next| (next, front)));
        }
        // Where the game gives no way there at all, it may still let an expedition land.
        let is_remote = |region: &&Region| self.atlas.neighbours(region.name).next().is_none();
        self.expeditions(land.iter().filter(is_remote).copied())
    }

    /// Roughly how many units it takes to match the defenders.
    pub(super) fn resistance(&self, target: Region) -> u32 {
        let Some(owner) = target.owner else { return 0 };
        let there = owner.units.iter().filter(|unit| unit.region == target.name).count();
        (there + (owner.units.len() - there).div_ceil(2) + owner.regions.len() / 8) as u32
    }
}
