//! The planner's peaceful work: treaties, figures and garrisons, each ordered from the condition that shows it done.

use std::{cmp::Reverse, collections::HashSet};

use war_room::ledger::{Goal, Operation};
use world::{Condition, Polity, Tie, names};

use super::{Planner, Task, war};
use crate::{
    answer,
    checks::MOST_MESSAGES,
    read::forms::{FORTS_IN, INDUSTRY},
};

/// What came to nothing is not tried again for this many rounds.
const PATIENCE_ROUNDS: u32 = 25;

fn with(tie: Tie, polity: &str) -> Condition {
    Condition::Relation { tie, polity: Some(polity.into()), count: 1 }
}

impl<'d> Planner<'_, 'd> {
    pub(super) fn keep_the_peace(&mut self) {
        let ledger = &self.dossier.ledger;
        for operation in ledger.open_operations() {
            self.carry_on(operation);
        }
        for goal in self.goals.clone() {
            let served = ledger.open_operations().any(|it| it.serves == Some(goal.id) && !it.is_out_of_steps());
            let aim = match &goal.test {
                _ if served || !self.has_room_for_an_operation() => None,
                Condition::Relation { tie, polity: None, .. } => self.partner(*tie, goal),
                Condition::Peace { polity: None } => {
                    let enemies = self.dossier.world.tied(Tie::War).unwrap_or_default().into_iter();
                    enemies.map(|it| Condition::Peace { polity: Some(it.into()) }).find(|it| self.may_try(it, goal))
                }
                test => Some(test.clone()).filter(|test| self.may_try(test, goal)),
            };
            aim.into_iter().for_each(|aim| self.start(aim, goal));
        }
    }

    /// The order that works towards `test`, without its full stop.
    fn deed(&self, test: &Condition) -> Option<String> {
        let is_silenced = |polity: &str| self.dossier.ledger.red_lines().any(|line| line.ban.silences(polity));
        let is_there = |polity: &str| self.atlas.polity(polity).is_some_and(|it| !it.regions.is_empty());
        Some(match test {
            Condition::Relation { polity: Some(polity), .. }
                if !is_there(polity) || self.doubted.contains(&**polity) =>
            {
                return None;
            }
            Condition::Relation { tie: Tie::Embargo, polity: Some(it), .. } => format!("Impose an embargo on {it}"),
            Condition::Relation { polity: Some(it), .. } | Condition::Peace { polity: Some(it) } if is_silenced(it) => {
                return None;
            }
            Condition::Relation { tie: Tie::Alliance, polity: Some(it), .. } => format!("Propose an alliance to {it}"),
            Condition::Relation { tie: Tie::Trade, polity: Some(it), .. } => format!("Offer {it} a trade agreement"),
            Condition::Peace { polity: Some(polity) } => format!("Offer peace to {polity}"),
            Condition::UnitIn { region, .. } if self.atlas.we_own(region) => format!("Raise a new army in {region}"),
            Condition::Figure { figure, comparison, .. } if comparison.is_floor() => {
                match figure.strip_prefix(FORTS_IN) {
                    Some(region) if self.atlas.we_own(region) => format!("Fortify {region}"),
                    _ if figure == INDUSTRY => format!("Build factories in {}", self.home()),
                    _ => return None,
                }
            }
            _ => return None,
        })
    }

    /// Orders the first step that the planner knows how to work on, and each of the ruler's.
    fn carry_on(&mut self, operation: &Operation) {
        let mut busy = war::assault(operation).is_some();
        for step in operation.pending() {
            let (id, test) = (&operation.operation_id, step.condition());
            if step.rulers {
                self.work_on(id, &step.step_id, test, &step.action);
            } else if busy || step.added_round.is_none() {
                continue;
            } else if step.is_overdue(self.dossier.round()) {
                let why = match test.measure(self.facts) {
                    Some(_) => "Nothing came of it in time.",
                    None => "Only the news could show it, which the built-in planner cannot read.",
                };
                self.drop_step(operation, step, why);
            } else {
                busy = self.work_on(id, &step.step_id, test, &operation.goal);
            }
        }
    }

    fn work_on(&mut self, operation: &str, step: &str, test: &Condition, goal: &str) -> bool {
        let Some(order) = self.deed(test).map(|deed| deed + ".") else { return false };
        self.report.push(format!("Under way: “{goal}”."));
        if let Condition::Relation { tie: Tie::Alliance, polity: Some(partner), .. } = test
            && self.dossier.may_write
            && self.dossier.rounds_running(&order) == 0
        {
            // The order waits too, since the message is sent only with the first one.
            if self.answer.messages.len() == MOST_MESSAGES {
                return true;
            }
            let text = "We propose an alliance: an attack on either of us would be an attack on both. Will you sign?";
            let (to, operation_id) = (vec![partner.clone()], operation.into());
            self.answer.messages.push(answer::Message { to, text: text.into(), operation_id });
        }
        self.order(order, operation, step);
        true
    }

    fn start(&mut self, aim: Condition, goal: &Goal) {
        let (name, title, mut tests) = match &aim {
            Condition::Relation { tie: Tie::Alliance, polity: Some(it), .. } => {
                // Trade wins over a reluctant ally.
                let trade = Some(with(Tie::Trade, it)).filter(|trade| !trade.is_met(self.facts));
                (format!("ally {it}"), format!("Win {it} as an ally"), Vec::from_iter(trade))
            }
            Condition::Relation { tie: Tie::Trade, polity: Some(it), .. } => {
                (format!("trade {it}"), format!("Trade with {it}"), Vec::new())
            }
            _ => (goal.text.clone(), goal.text.clone(), Vec::new()),
        };
        tests.push(aim.clone());
        let rounds = |test: &Condition| match test {
            Condition::Figure { figure, value, .. } => {
                (value - self.dossier.world.figure(figure).map_or(0.0, |now| now.value)).clamp(1.0, 50.0) as u32 + 2
            }
            Condition::UnitIn { count, .. } => count.min(&50) + 2,
            _ => 2,
        };
        let task = |(place, test): (u32, &Condition)| Some((self.deed(test)?, test.clone(), place * rounds(test)));
        let Some(tasks) = (1..).zip(&tests).map(task).collect::<Option<Vec<Task>>>() else { return };
        let id = self.open(&name, title.clone(), &aim, Some(goal), tasks);
        self.work_on(&id, "s1", &tests[0], &title);
    }

    /// Each goal earns its own try, whatever came before it.
    fn may_try(&self, aim: &Condition, goal: &Goal) -> bool {
        let is_recent = |round: u32| round + PATIENCE_ROUNDS > self.dossier.round();
        let mut earlier = self.dossier.ledger.operations.iter().filter(|it| it.test.as_ref() == Some(aim));
        self.deed(aim).is_some()
            && self.dossier.ledger.forbids(aim, Some(self.atlas)).is_none()
            && !aim.is_met(self.facts)
            && !earlier.any(|it| {
                it.is_open()
                    || it.serves == Some(goal.id) && it.abandoned.as_ref().is_some_and(|it| is_recent(it.round))
            })
    }

    /// A neighbour or else a great power, whom no goal is aimed against.
    fn partner(&self, tie: Tie, goal: &Goal) -> Option<Condition> {
        let prey = self.goals.iter().flat_map(|goal| goal.test.land_wanted(self.atlas));
        let prey: HashSet<&str> = prey.filter_map(|region| Some(region.owner?.name.as_str())).collect();
        let is_shunned = |name: &str| self.goals.iter().any(|goal| goal.test == with(Tie::Embargo, name));
        let bordering: HashSet<&str> =
            self.atlas.frontier().iter().filter_map(|(it, _)| Some(it.owner?.name.as_str())).collect();
        let mut rivals: Vec<&Polity> = self.atlas.rivals().filter(|it| !prey.contains(&*it.name)).collect();
        rivals.sort_by_key(|it| (!bordering.contains(it.name.as_str()), Reverse(it.units.len() + it.regions.len())));
        let aims =
            rivals.into_iter().filter(|it| tie != Tie::Embargo && !is_shunned(&it.name)).map(|it| with(tie, &it.name));
        aims.filter(|aim| self.may_try(aim, goal)).nth(self.dossier.declined.len())
    }

    /// With no map of neighbours: those whose land our units stand in or whom we last gave orders about, then the weakest.
    pub(super) fn likely_neighbours(&self) -> Vec<&'d Polity> {
        let postings = self.atlas.us().into_iter().flat_map(|us| &us.units).map(|unit| unit.region.as_str());
        let orders = self.dossier.world.orders_before.iter().rev().take(12).map(|order| order.text.as_str());
        let mentions = orders.chain(postings).flat_map(|text| self.atlas.mentions(text));
        let known: Vec<&str> =
            mentions.filter_map(|it| Some(it.polity.or(it.region.and_then(|it| it.owner))?.name.as_str())).collect();
        let mut rivals: Vec<&Polity> = self.atlas.rivals().filter(|it| !it.regions.is_empty()).collect();
        rivals.sort_by_cached_key(|it| {
            (
                Reverse(known.iter().filter(|name| names::same(name, &it.name)).count()),
                it.units.len() + it.regions.len(),
            )
        });
        rivals
    }
}
