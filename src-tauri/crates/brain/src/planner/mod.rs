//! The built-in planner: a simple rule-based player that needs no model. Its answers pass the same checks as a model's.

mod goals;
mod intent;
mod peace;
#[cfg(test)]
mod tests;
mod war;

use std::collections::HashMap;

use intent::{Aim, Deed, Intent};
use war_room::{
    journal::Fate,
    ledger::{Operation, Step},
};
use world::{Atlas, Side, names};

use crate::{
    Dossier,
    answer::{self, Answer},
    dossier::{FRUITLESS_ROUNDS, Situation},
};

const MOST_ORDERS: usize = 8;

struct Planner<'s, 'd> {
    dossier: &'d Dossier,
    atlas: &'s Atlas<'d>,
    garrisons: HashMap<&'d str, u32>,
    constitution: Intent<'d>,
    /// The standing directives that do not conflict with it, newest first.
    directives: Vec<(u32, Intent<'d>)>,
    answer: Answer,
    report: Vec<String>,
}

pub(crate) fn answer(Situation { dossier, atlas }: &Situation) -> String {
    let answer = match atlas.as_ref().filter(|atlas| !atlas.our_regions().is_empty()) {
        Some(atlas) => Planner::new(dossier, atlas).plan(),
        None => blind(dossier),
    };
    serde_json::to_string(&answer).unwrap_or_default()
}

/// Orders that are safe for any nation, in turn.
fn housekeeping(dossier: &Dossier, place: &str) -> Vec<String> {
    let mut orders = [
        format!("Build factories in {place}."),
        format!("Raise a new army in {place}."),
        format!("Fortify {place}."),
        format!("Build railways and power stations in {place}."),
    ];
    orders.rotate_left((dossier.round() as usize + dossier.declined.len()) % 4);
    orders.into()
}

fn blind(dossier: &Dossier) -> Answer {
    let orders = housekeeping(dossier, "our homeland").into_iter().take(2);
    Answer {
        summary: "The map shows no region of ours, or could not be read. The built-in planner cannot read the game's \
                  prose as a model can, so it only builds at home."
            .into(),
        actions: orders.map(|text| answer::Action { text, ..answer::Action::default() }).collect(),
        ..Answer::default()
    }
}

impl<'s, 'd> Planner<'s, 'd> {
    fn new(dossier: &'d Dossier, atlas: &'s Atlas<'d>) -> Self {
        let constitution = Intent::read(&dossier.constitution, Some(atlas));
        let mut garrisons = HashMap::new();
        atlas.us().iter().flat_map(|us| &us.units).for_each(|unit| *garrisons.entry(&*unit.region).or_default() += 1);
        Self {
            dossier,
            atlas,
            garrisons,
            constitution,
            directives: Vec::new(),
            answer: Answer::default(),
            report: Vec::new(),
        }
    }

    fn plan(mut self) -> Answer {
        self.report_the_week();
        self.read_directives();
        self.draw_up_objectives();
        self.defend();
        self.wage_war();
        self.keep_the_peace();

        let lost =
            self.dossier.past.last().into_iter().flat_map(|past| &past.orders).filter(|(_, it)| *it == Fate::Missing);
        lost.for_each(|(order, _)| self.order(order.text.clone(), "", ""));
        for text in housekeeping(self.dossier, self.home()) {
            if self.answer.actions.len() < 2 + self.dossier.declined.len().min(1) {
                self.order(text, "", "");
            }
        }
        self.answer.summary = self.report.join(" ");
        self.answer
    }

    fn report_the_week(&mut self) {
        for (side, verb) in [(Side::Gained, "took"), (Side::Lost, "lost")] {
            let regions: Vec<_> = self.dossier.past.last().iter().flat_map(|past| past.changes.regions(side)).collect();
            if !regions.is_empty() {
                self.report.push(format!("We {verb} {}.", names::list(&regions, 120)));
            }
        }
        let count = self.atlas.our_regions().len();
        self.report.push(format!("We hold {count} region{}.", if count == 1 { "" } else { "s" }));
    }

    /// The directives' stance if one sets it without naming a place, or else the constitution's.
    fn stance(&self) -> (Deed, Option<u32>) {
        let general = self.directives.iter().filter(|(_, intent)| intent.aims.is_empty() && intent.spared.is_empty());
        let directed = general.into_iter().find_map(|(id, intent)| Some((intent.stance?, Some(*id))));
        directed.unwrap_or((self.constitution.stance.unwrap_or(Deed::Defend), None))
    }

    /// The directives' aims, then the constitution's.
    fn aims(&self) -> Vec<(Aim<'d>, Option<u32>)> {
        let directed = self.directives.iter().flat_map(|(id, intent)| intent.aims.iter().map(|aim| (*aim, Some(*id))));
        directed.chain(self.constitution.aims.iter().map(|aim| (*aim, None))).collect()
    }

    /// Our region with the most units.
    fn home(&self) -> &'d str {
        self.atlas.our_regions().iter().rev().max_by_key(|region| self.units_in(region)).map_or("", String::as_str)
    }

    fn units_in(&self, region: &str) -> u32 {
        self.garrisons.get(region).copied().unwrap_or(0)
    }

    /// The planner knows its own operations by how their ids begin.
    fn operations(&self, prefix: &'static str) -> impl Iterator<Item = &'d Operation> + use<'d> {
        self.dossier.ledger.operations.iter().filter(move |operation| operation.operation_id.starts_with(prefix))
    }

    /// Opens an operation of steps given as their action, test and rounds allowed, and returns its id.
    fn open(
        &mut self,
        id: String,
        goal: String,
        directive: Option<u32>,
        steps: Vec<(String, answer::Test, u32)>,
    ) -> String {
        let id = format!("{id}{}", self.dossier.round());
        let steps = (1..).zip(steps).map(|(number, (action, test, rounds))| answer::Step {
            step_id: format!("s{number}"),
            phase: Some(f64::from(number)),
            action,
            test: Some(test),
            due_in_rounds: Some(rounds),
            ..answer::Step::default()
        });
        let update = self.update(&id);
        (update.goal, update.directive, update.steps) = (goal, directive, steps.collect());
        id
    }

    fn update(&mut self, id: &str) -> &mut answer::Operation {
        let updates = &mut self.answer.ledger_updates;
        let index = updates.iter().position(|update| update.operation_id == id).unwrap_or_else(|| {
            updates.push(answer::Operation { operation_id: id.into(), ..answer::Operation::default() });
            updates.len() - 1
        });
        &mut updates[index]
    }

    fn revise(&mut self, operation: &Operation, step: &Step, revision: answer::Step) {
        self.update(&operation.operation_id).steps.push(answer::Step { step_id: step.step_id.clone(), ..revision });
    }

    fn drop_step(&mut self, operation: &Operation, step: &Step, reason: &str) {
        self.revise(
            operation,
            step,
            answer::Step { status: "FAILED".into(), reason: reason.into(), ..Default::default() },
        );
    }

    fn abandon(&mut self, operation: &Operation, reason: &str) {
        self.update(&operation.operation_id).abandon_reason = reason.into();
    }

    /// Passes over an order that the checks would refuse.
    fn order(&mut self, text: String, operation_id: &str, step_id: &str) {
        let given = self.answer.actions.iter().any(|action| names::same(&action.text, &text));
        if !given && self.answer.actions.len() < MOST_ORDERS && self.dossier.fruitless_rounds(&text) < FRUITLESS_ROUNDS
        {
            self.answer.actions.push(answer::Action {
                text,
                operation_id: operation_id.into(),
                step_id: step_id.into(),
            });
        }
    }

    fn take_stance(&mut self, nation: &str, stance: &str, note: String) {
        self.answer.stances.push(answer::Stance { nation: nation.into(), stance: stance.into(), note });
    }
}

/// Such as `TAKE_NEW_ZEALAND_R`, which the round completes.
fn operation_stem(prefix: &str, place: &str) -> String {
    format!("{prefix}{}_R", names::key(place).chars().take(40).collect::<String>().replace(' ', "_").to_uppercase())
}

fn test(kind: &str, regions: &[&str], count: u32) -> answer::Test {
    let regions = regions.iter().map(|region| region.to_string()).collect();
    answer::Test { kind: kind.into(), regions, count, ..answer::Test::default() }
}
