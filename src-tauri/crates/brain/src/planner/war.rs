//! The planner's wars: one region at a time, by massing, invading and garrisoning.

use war_room::ledger::{Goal, Operation, Step};
use world::{Condition, Side, names};

use super::{Planner, fronts::Front};
use crate::answer;

const LONGEST_BUILD_UP: u32 = 6;

/// The planner knows a war of its own by its shape: a muster, then one region taken.
pub(super) fn assault(operation: &Operation) -> Option<(&Step, &str)> {
    let [muster, assault, ..] = &operation.steps[..] else { return None };
    match (muster.condition(), assault.condition()) {
        (Condition::UnitIn { .. }, Condition::OwnRegions { regions }) if regions.len() == 1 && !assault.rulers => {
            Some((assault, &regions[0]))
        }
        _ => None,
    }
}

impl<'d> Planner<'_, 'd> {
    pub(super) fn defend(&mut self) {
        let losses = self.dossier.past.last().into_iter().flat_map(|past| &past.changes.transfers);
        for enemy in losses.filter(|it| it.side == Side::Lost).filter_map(|it| it.to.as_ref()).take(2) {
            let facing = self.atlas.frontier().into_iter().find(|(it, _)| it.owner.is_some_and(|it| it.name == *enemy));
            let line = facing.map_or(self.home(), |(_, ours)| ours);
            self.order(format!("Fortify {line}."), "", "");
            self.order(format!("Raise a new army in {line}."), "", "");
            if !self.dossier.ledger.red_lines().any(|line| line.ban.silences(enemy)) {
                self.order(format!("Offer peace to {enemy}."), "", "");
            }
        }
    }

    pub(super) fn wage_war(&mut self) {
        let (fronts, goal) = self.fronts();
        let mut engaged = false;
        for operation in self.dossier.ledger.open_operations().filter(|operation| !operation.is_out_of_steps()) {
            self.invade_for_the_ruler(operation);
            let Some((assault, target)) = assault(operation) else { continue };
            if !assault.is_pending() {
                self.garrison(operation, target);
            } else if let Some(front) = fronts.iter().find(|front| !engaged && front.target.name == target) {
                engaged = true;
                if let Some(goal) = goal.filter(|goal| operation.serves != Some(goal.id)) {
                    self.update(&operation.operation_id).serves = answer::label(goal);
                }
                self.press(operation, assault, *front);
            } else {
                self.abandon(operation, "Our aims or our borders have changed.");
            }
        }
        if !engaged && let Some(front) = fronts.get(self.dossier.declined.len() % fronts.len().max(1)) {
            self.begin(*front, goal);
        }
        if !fronts.is_empty() {
            // Industry is what supplies more armies.
            self.order(format!("Build factories in {}.", self.home()), "", "");
        }
    }

    fn invade_for_the_ruler(&mut self, operation: &Operation) {
        for step in operation.pending().filter(|step| step.rulers) {
            let wanted = step.condition().land_wanted(self.atlas);
            if let Some(front) = self.border_fronts(&|region| wanted.iter().any(|it| it.name == region.name)).first() {
                self.order(
                    format!("Invade {} from {}.", front.target.name, front.base),
                    &operation.operation_id,
                    &step.step_id,
                );
            }
        }
    }

    fn begin(&mut self, front: Front<'d>, goal: Option<&Goal>) {
        let (target, base) = (front.target.name, front.base);
        let have = self.units_in(base);
        let need = (self.resistance(front.target) * 3 / 2 + 2).clamp(have + 1, have + LONGEST_BUILD_UP);
        let ready = need - have + 1;
        let units = |region: &str, count| Condition::UnitIn { region: region.into(), unit: None, count };
        let taken = Condition::OwnRegions { regions: vec![target.into()] };
        let tasks = vec![
            (format!("Mass {need} armies in {base}"), units(base, need), ready),
            (format!("Take {target}"), taken.clone(), ready + 2),
            (format!("Garrison {target}"), units(target, 1), ready + 4),
        ];
        let owner = front.target.owner.map(|owner| owner.name.as_str());
        let from =
            owner.filter(|owner| !names::same(owner, target)).map(|it| format!(" from {it}")).unwrap_or_default();
        let id = self.open(&format!("take {target}"), format!("Take {target}{from}"), &taken, goal, tasks);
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
        if let Some((step, Some(Condition::UnitIn { region, count, .. }))) =
            operation.steps.first().map(|it| (it, &it.test))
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
                    answer::Step { due_in_rounds: rounds, reason: reason.into(), ..Default::default() },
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
        for step in operation.pending().filter(|step| !step.rulers) {
            let is_garrison = matches!(&step.test, Some(Condition::UnitIn { region, .. }) if region == target);
            if is_garrison && self.atlas.we_own(target) && !step.is_overdue(self.dossier.round()) {
                self.order(format!("Raise a new army in {target}."), &operation.operation_id, &step.step_id);
            } else {
                self.drop_step(operation, step, "Events have overtaken it.");
            }
        }
    }
}
