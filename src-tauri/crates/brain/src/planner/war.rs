//! The planner's wars: one region at a time, by massing, invading and garrisoning.

use std::collections::{HashSet, VecDeque};

use war_room::ledger::{Operation, Step, StepStatus};
use world::{Region, Side, Test, names};

use super::{Deed, Planner, operation_stem, test};
use crate::answer;

const PREFIX: &str = "TAKE_";
/// A region that beat us is left alone for this many rounds.
const COOLING_ROUNDS: u32 = 10;
const LONGEST_BUILD_UP: u32 = 6;

/// A region to attack, and ours to attack it from.
#[derive(Clone, Copy)]
struct Front<'w> {
    target: Region<'w>,
    base: &'w str,
}

fn assault(operation: &Operation) -> Option<(&Step, &str)> {
    operation.steps.iter().find_map(|step| match &step.test {
        Some(Test::OwnRegions { regions }) => Some((step, regions.first()?.as_str())),
        _ => None,
    })
}

impl<'d> Planner<'_, 'd> {
    pub(super) fn defend(&mut self) {
        let losses = self.dossier.past.last().into_iter().flat_map(|past| &past.changes.transfers);
        for enemy in losses.filter(|it| it.side == Side::Lost).filter_map(|it| it.to.as_ref()).take(2) {
            let facing = self.atlas.frontier().into_iter().find(|(it, _)| it.owner.is_some_and(|it| it.name == *enemy));
            let line = facing.map_or(self.home(), |(_, ours)| ours);
            self.order(format!("Fortify {line}."), "", "");
            self.order(format!("Raise a new army in {line}."), "", "");
            self.order(format!("Offer peace to {enemy}."), "", "");
            self.take_stance(enemy, "at war", "They took land from us.".into());
        }
    }

    pub(super) fn wage_war(&mut self) {
        let (fronts, directive) = self.fronts();
        let mut engaged = false;
        for operation in self.operations(PREFIX).filter(|operation| operation.is_open()) {
            let Some((assault, target)) = assault(operation) else { continue };
            if !assault.is_pending() {
                self.garrison(operation, target);
            } else if let Some(front) = fronts.iter().find(|front| !engaged && front.target.name == target) {
                engaged = true;
                if directive.is_some() && directive != operation.directive {
                    self.update(&operation.operation_id).directive = directive;
                }
                self.press(operation, assault, *front);
            } else {
                self.abandon(operation, "Our aims or our borders have changed.");
            }
        }
        if !engaged && let Some(front) = fronts.get(self.dossier.declined.len() % fronts.len().max(1)) {
            self.begin(*front, directive);
        }
    }

    /// Where the first aim that is still open can be pursued, easiest first, and the directive that it comes from.
    fn fronts(&self) -> (Vec<Front<'d>>, Option<u32>) {
        let beaten: HashSet<&str> = (self.operations(PREFIX).filter_map(assault))
            .filter(|(step, _)| step.status == StepStatus::Failed && step.ended_round >= step.due_round)
            .filter(|(step, _)| step.ended_round.is_some_and(|ended| ended + COOLING_ROUNDS > self.dossier.round()))
            .map(|(_, target)| target)
            .collect();
        let intents = || self.directives.iter().map(|(_, intent)| intent).chain([&self.constitution]);
        let open = |region: &Region| {
            !self.atlas.we_own(region.name) && !beaten.contains(region.name) && !intents().any(|it| it.spares(region))
        };
        let easiest_first = |mut fronts: Vec<Front<'d>>| {
            fronts.sort_by_cached_key(|front| (self.resistance(front.target), u32::MAX - self.units_in(front.base)));
            fronts
        };
        if intents().any(|intent| intent.pacifist) {
            return (Vec::new(), None);
        }

        let conquests: Vec<_> = self.aims().into_iter().filter(|(aim, _)| aim.deed == Deed::Conquer).collect();
        for (aim, directive) in &conquests {
            let land: Vec<Region> = self.land(aim).into_iter().filter(open).collect();
            if !land.is_empty() {
                return (easiest_first(self.approaches(&land, &open)), *directive);
            }
        }
        match self.stance() {
            // A constitution that names its conquests is satisfied by them.
            (Deed::Conquer, directive) if conquests.is_empty() || directive.is_some() => {
                let mut fronts = self.border_fronts(&|region| region.owner.is_some() && open(region));
                if self.atlas.map.neighbours.is_empty() {
                    let land = self
                        .likely_neighbours()
                        .into_iter()
                        .flat_map(|it| &it.regions)
                        .filter_map(|it| self.atlas.region(it));
                    return (self.expeditions(land.filter(open).take(20)), directive);
                }
                if fronts.is_empty() {
                    fronts = self.across_the_sea(&open);
                }
                (easiest_first(fronts), directive)
            }
            _ => (Vec::new(), None),
        }
    }

    fn border_fronts(&self, wanted: &dyn Fn(&Region) -> bool) -> Vec<Front<'d>> {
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
        if !touching.is_empty() {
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
            let onward = self.atlas.neighbours(region.name).filter(|next| open(next) && seen.insert(next.name));
            queue.extend(onward.map(|next| (next, front)));
        }
        self.expeditions(land.iter().copied())
    }

    /// Roughly how many units it takes to match the defenders.
    fn resistance(&self, target: Region) -> u32 {
        let Some(owner) = target.owner else { return 0 };
        let there = owner.units.iter().filter(|unit| unit.region == target.name).count();
        (there + (owner.units.len() - there).div_ceil(2) + owner.regions.len() / 8) as u32
    }

    fn begin(&mut self, front: Front<'d>, directive: Option<u32>) {
        let (target, base) = (front.target.name, front.base);
        let have = self.units_in(base);
        let need = (self.resistance(front.target) * 3 / 2 + 2).clamp(have + 1, have + LONGEST_BUILD_UP);
        let ready = need - have + 1;
        let steps = vec![
            (format!("Mass {need} armies in {base}"), test("unit_in", &[base], need), ready),
            (format!("Take {target}"), test("own_regions", &[target], 0), ready + 2),
            (format!("Garrison {target}"), test("unit_in", &[target], 1), ready + 4),
        ];
        let owner = front.target.owner.map(|owner| owner.name.as_str());
        let from =
            owner.filter(|owner| !names::same(owner, target)).map(|it| format!(" from {it}")).unwrap_or_default();
        let id = self.open(operation_stem(PREFIX, target), format!("Take {target}{from}"), directive, steps);
        owner.into_iter().for_each(|owner| self.take_stance(owner, "hostile", format!("We want {target}.")));
        self.answer.next_advisor_query = format!("How strongly is {target} defended, and who would come to its aid?");
        self.mass(&id, "s1", front, need);
    }

    fn mass(&mut self, operation: &str, step: &str, Front { target, base }: Front, need: u32) {
        self.report.push(format!(
            "We are massing in {base} against {}: {} of {need} armies.",
            target.name,
            self.units_in(base)
        ));
        self.order(format!("Raise a new army in {base}."), operation, step);
        if self.atlas.us().is_some_and(|us| us.units.iter().any(|unit| unit.region != base)) {
            self.order(format!("Move our armies to {base}."), operation, step);
        }
    }

    fn press(&mut self, operation: &Operation, assault: &Step, front: Front<'d>) {
        let (id, round, target) = (&operation.operation_id, self.dossier.round(), front.target.name);
        let enemy = front.target.owner.map_or(target, |owner| &owner.name);
        let mut base = front.base;
        if let Some((step, Some(Test::UnitIn { region, count, .. }))) = operation.steps.first().map(|it| (it, &it.test))
        {
            base = self.atlas.region(region).map(|it| it.name).filter(|it| self.atlas.we_own(it)).unwrap_or(base);
            if step.is_overdue(round) {
                self.drop_step(operation, step, "The armies did not gather in time, so we attack with what we have.");
            } else if step.is_pending() {
                return self.mass(id, &step.step_id, Front { base, ..front }, *count);
            }
        }
        if assault.is_overdue(round) && assault.reason.is_some() {
            self.report.push(format!("{target} has held twice, so we seek peace."));
            self.abandon(operation, "Two offensives failed.");
            return self.order(format!("Offer peace to {enemy}."), id, "");
        }
        if assault.is_overdue(round) {
            let reason = "The first offensive failed, so the next comes with an embargo and more armies.";
            for (rounds, step) in (3..).zip(operation.pending().filter(|step| step.phase >= assault.phase)) {
                self.revise(
                    operation,
                    step,
                    answer::Step { due_in_rounds: Some(rounds), reason: reason.into(), ..Default::default() },
                );
            }
            self.report.push(format!("{target} has held. We are starving it and reinforcing {base}."));
            self.order(format!("Impose an embargo on {enemy}."), id, &assault.step_id);
        } else {
            self.report.push(format!("We invade {target} from {base}."));
            self.order(format!("Invade {target} from {base}."), id, &assault.step_id);
        }
        self.order(format!("Raise a new army in {base}."), id, &assault.step_id);
    }

    fn garrison(&mut self, operation: &Operation, target: &str) {
        for step in operation.pending() {
            let is_garrison = matches!(&step.test, Some(Test::UnitIn { region, .. }) if region == target);
            if is_garrison && self.atlas.we_own(target) && !step.is_overdue(self.dossier.round()) {
                self.order(format!("Raise a new army in {target}."), &operation.operation_id, &step.step_id);
            } else {
                self.drop_step(operation, step, "Events have overtaken it.");
            }
        }
    }
}
