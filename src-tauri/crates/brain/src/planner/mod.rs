//! The built-in planner: a simple rule-based player of typed goals. Its answers pass the same checks as a model's.

mod fronts;
mod peace;
#[cfg(test)]
mod tests;
mod war;

use std::collections::{HashMap, HashSet};

use war_room::{
    journal::Fate,
    ledger::{Ban, Goal, Operation, Reader, Reading, Sentence, Step},
};
use world::{Atlas, Condition, Facts, Side, names};

use crate::{
    Dossier,
    answer::{self, Answer, label},
    checks::MOST_OPEN_OPERATIONS,
    dossier::Situation,
    read::forms::begins_as_a_ban,
};

const MOST_ORDERS: usize = 8;

struct Planner<'s, 'd> {
    dossier: &'d Dossier,
    facts: &'s Facts<'d>,
    atlas: &'s Atlas<'d>,
    garrisons: HashMap<&'d str, u32>,
    /// The unmet goals: the newest directive's first, and the constitution's last.
    goals: Vec<&'d Goal>,
    /// The nations that it leaves alone, to be safe.
    doubted: HashSet<&'d str>,
    answer: Answer,
    report: Vec<String>,
}

/// A step to be, with the rounds that it is allowed.
type Task = (String, Condition, u32);

pub(crate) fn answer(Situation { dossier, facts }: &Situation) -> String {
    let answer = match facts.atlas.as_ref().filter(|atlas| !atlas.our_regions().is_empty()) {
        Some(atlas) => Planner::new(dossier, facts, atlas).plan(),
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

/// Those whose name or land these sentences mention.
fn nations_named<'a, 'd>(sentences: impl Iterator<Item = &'a Sentence>, atlas: &Atlas<'d>) -> HashSet<&'d str> {
    let mentions = sentences.flat_map(|sentence| atlas.mentions(&sentence.text));
    let polities = mentions.flat_map(|it| [it.polity, it.region.and_then(|region| region.owner)]).flatten();
    polities.filter(|polity| !atlas.is_us(polity)).map(|polity| polity.name.as_str()).collect()
}

/// Words that the planner cannot read or check may well forbid what they name. A conquest further down is the
/// later word, unless they open as a prohibition.
fn doubted_by<'d>(reading: &Reading, atlas: &Atlas<'d>) -> HashSet<&'d str> {
    let mut doubted = HashSet::new();
    for sentence in &reading.sentences {
        let named = nations_named([sentence].into_iter(), atlas);
        if sentence.reader == Reader::Nobody {
            doubted.extend(named);
        } else if sentence.goals.iter().any(|goal| goal.test.takes_land()) {
            doubted.retain(|nation| !named.contains(nation));
        }
    }
    let unchecked = reading.sentences.iter().filter(|it| {
        it.reader == Reader::Nobody && begins_as_a_ban(&it.text)
            || it.red_lines.iter().any(|line| line.ban == Ban::Other)
    });
    &doubted | &nations_named(unchecked, atlas)
}

impl<'s, 'd> Planner<'s, 'd> {
    fn new(dossier: &'d Dossier, facts: &'s Facts<'d>, atlas: &'s Atlas<'d>) -> Self {
        let mut garrisons = HashMap::new();
        atlas.us().iter().flat_map(|us| &us.units).for_each(|unit| *garrisons.entry(&*unit.region).or_default() += 1);
        let ledger = &dossier.ledger;
        let pursued = |reading| {
            Reading::goals(reading).filter(move |it| !it.met && ledger.obstacle(reading, it, Some(atlas)).is_none())
        };
        let goals = ledger.in_force().rev().flat_map(pursued).collect();
        let doubted = ledger.in_force().flat_map(|reading| doubted_by(reading, atlas)).collect();
        Self { dossier, facts, atlas, garrisons, goals, doubted, answer: Answer::default(), report: Vec::new() }
    }

    fn plan(mut self) -> Answer {
        self.report_the_week();
        self.close_spent_operations();
        self.defend();
        self.wage_war();
        self.keep_the_peace();
        self.report_what_is_not_followed();

        let lost = self.dossier.past.last().into_iter().flat_map(|past| &past.orders);
        // An order of an operation is given again by that operation, if it still stands.
        for (order, _) in lost.filter(|(order, fate)| *fate == Fate::Missing && order.operation_id.is_none()) {
            self.order(order.text.clone(), "", "");
        }
        let wanted = 2.max(self.answer.actions.len() + self.dossier.declined.len().min(1));
        for text in housekeeping(self.dossier, self.home()) {
            if self.answer.actions.len() < wanted {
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

    fn report_what_is_not_followed(&mut self) {
        let mut doubted: Vec<_> = self.doubted.iter().collect();
        doubted.sort();
        if !doubted.is_empty() {
            self.report.push(format!(
                "Left alone, being named in words that only a model can follow: {}.",
                names::list(&doubted, 120)
            ));
        }
        for reading in self.dossier.ledger.in_force() {
            let unread = reading.sentences.iter().any(|sentence| sentence.reader == Reader::Nobody);
            let obstacle =
                reading.goals().find_map(|goal| self.dossier.ledger.obstacle(reading, goal, Some(self.atlas)));
            match (reading.directive, obstacle) {
                (Some(id), _) if unread => {
                    self.report.push(format!("The built-in planner cannot read directive {id}."))
                }
                (Some(id), Some(why)) => self.report.push(format!("Directive {id} is not being followed. {why}")),
                _ => {}
            }
        }
    }

    /// Those of an import are left as they are.
    fn close_spent_operations(&mut self) {
        for operation in self.dossier.ledger.open_operations().filter(|operation| operation.is_out_of_steps()) {
            if operation.steps.iter().any(|step| step.added_round.is_some()) {
                self.abandon(operation, "Its steps have run out.");
            }
        }
    }

    /// Our region with the most units.
    fn home(&self) -> &'d str {
        self.atlas.our_regions().iter().rev().max_by_key(|region| self.units_in(region)).map_or("", String::as_str)
    }

    fn units_in(&self, region: &str) -> u32 {
        self.garrisons.get(region).copied().unwrap_or(0)
    }

    fn has_room_for_an_operation(&self) -> bool {
        let opened = self.answer.ledger_updates.iter().filter(|update| !update.goal.is_empty()).count();
        let ours = |it: &&Operation| it.pending().any(|step| step.added_round.is_some());
        // One place is kept for a war.
        self.dossier.ledger.open_operations().filter(ours).count() + opened + 1 < MOST_OPEN_OPERATIONS
    }

    /// Opens an operation whose goal is `test`, and returns its id, such as `TAKE_NEW_ZEALAND_R4`.
    fn open(&mut self, name: &str, goal: String, test: &Condition, serves: Option<&Goal>, tasks: Vec<Task>) -> String {
        let stem = names::key(name).chars().take(45).collect::<String>().replace(' ', "_").to_uppercase();
        let id = format!("{stem}_R{}", self.dossier.round());
        let steps = (1..).zip(tasks).map(|(number, (action, test, due_in_rounds))| answer::Step {
            step_id: format!("s{number}"),
            action,
            test: Some((&test).into()),
            due_in_rounds,
            ..answer::Step::default()
        });
        let update = self.update(&id);
        (update.goal, update.test, update.steps) = (goal, Some(test.into()), steps.collect());
        update.serves = serves.map(label).unwrap_or_default();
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
        let failed = answer::Step { status: "FAILED".into(), reason: reason.into(), ..Default::default() };
        self.revise(operation, step, failed);
    }

    fn abandon(&mut self, operation: &Operation, reason: &str) {
        if !operation.has_rulers_step() {
            self.update(&operation.operation_id).abandon_reason = reason.into();
        }
    }

    fn order(&mut self, text: String, operation_id: &str, step_id: &str) {
        let given = self.answer.actions.iter().any(|action| names::same(&action.text, &text));
        if !given && self.answer.actions.len() < MOST_ORDERS {
            let (operation_id, step_id) = (operation_id.into(), step_id.into());
            self.answer.actions.push(answer::Action { text, operation_id, step_id });
        }
    }
}
