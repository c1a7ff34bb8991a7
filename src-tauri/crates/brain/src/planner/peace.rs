//! The planner's peaceful operations. Each step's action is also its order.

use std::{cmp::Reverse, collections::HashSet, sync::LazyLock};

use regex::Regex;
use war_room::ledger::{Operation, Step};
use world::{Polity, Test, names};

use super::{Deed, Planner, operation_stem, test};
use crate::{answer, checks::MOST_MESSAGES};

const BUILD: &str = "BUILD_";
const GUARD: &str = "GUARD_";
const TRADE: &str = "TRADE_";
const ALLY: &str = "ALLY_";
const EMBARGO: &str = "EMBARGO_";
const PROPOSE_ALLIANCE: &str = "Propose an alliance to ";
/// A nation that refused us is not asked again for this many rounds.
const PATIENCE_ROUNDS: u32 = 25;

/// A word of a step, and words of which an event that reports it has one.
const REPORTS: [(&str, &[&str]); 5] = [
    ("factories", &["factor", "industr", "mill", "plant", "workshop", "foundr"]),
    ("Fortify", &["fort", "defen", "bunker", "trench"]),
    ("trade", &["trade", "commerc", "market", "tariff"]),
    ("alliance", &["allian", "allies", "ally", "pact"]),
    ("embargo", &["embargo", "sanction"]),
];
static SETBACK: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i)\b(?:refus|reject|declin|rebuff|spurn|fail|collaps|stall|cannot|can't|could not|will not|won't|turns? down|not underst|no alliance)")
        .expect("the pattern is fixed")
});

impl<'d> Planner<'_, 'd> {
    pub(super) fn keep_the_peace(&mut self) {
        let (stance, directive) = self.stance();
        let mut busy = HashSet::new();
        for prefix in [BUILD, GUARD, TRADE, ALLY, EMBARGO] {
            for operation in self.operations(prefix).filter(|operation| operation.is_open()) {
                if self.carry_on(operation) {
                    busy.insert(prefix);
                }
            }
        }
        for (aim, directive) in self.aims().into_iter().filter(|(aim, _)| aim.deed != Deed::Conquer) {
            let prefix = match aim.deed {
                Deed::Ally => ALLY,
                Deed::Embargo => EMBARGO,
                _ => TRADE,
            };
            let Some(polity) = aim.place.polity.filter(|it| self.may_approach(prefix, it, directive)) else { continue };
            if self.answer.ledger_updates.len() < 6 && (busy.insert(prefix) || directive.is_some()) {
                self.court(prefix, &polity.name, directive);
            }
        }
        let habits: &[&str] = match stance {
            Deed::Conquer => &[BUILD],
            Deed::Trade | Deed::Embargo => &[BUILD, TRADE],
            Deed::Ally => &[ALLY, BUILD],
            Deed::Defend => &[GUARD, ALLY],
        };
        for &prefix in habits.iter().filter(|prefix| !busy.contains(*prefix)) {
            if [BUILD, GUARD].contains(&prefix) {
                self.improve(prefix, directive.filter(|_| stance != Deed::Conquer));
            } else if let Some(partner) = self.partner(prefix) {
                self.court(prefix, &partner.name, directive);
            }
        }
    }

    /// Orders the operation's next step. `false` when it has none left.
    fn carry_on(&mut self, operation: &Operation) -> bool {
        for step in operation.pending() {
            if step.citation.is_some() {
                continue;
            } else if let Some(title) = self.report_of(step) {
                self.revise(operation, step, answer::Step { cited_event: title.into(), ..answer::Step::default() });
            } else if self.was_refused(step) {
                self.drop_step(operation, step, "They refused.");
            } else if step.is_overdue(self.dossier.round()) {
                self.drop_step(operation, step, "Nothing came of it in time.");
            } else {
                self.work_on(&operation.operation_id, &step.step_id, &step.action, &operation.goal);
                return true;
            }
        }
        false
    }

    fn work_on(&mut self, operation: &str, step: &str, action: &str, goal: &str) {
        self.report.push(format!("Under way: “{goal}”."));
        let order = format!("{action}.");
        let partner = action.strip_prefix(PROPOSE_ALLIANCE).and_then(|name| self.atlas.polity(name));
        if let Some(partner) = partner.filter(|_| self.dossier.may_write && !self.was_ordered(&order)) {
            // The order waits too, since the message is sent only with the first one.
            if self.answer.messages.len() == MOST_MESSAGES {
                return;
            }
            let text =
                "We propose an alliance: an attack on either of us would be an attack on both. Will you sign?".into();
            self.answer.messages.push(answer::Message {
                to: vec![partner.name.clone()],
                text,
                operation_id: operation.into(),
            });
        }
        self.order(order, operation, step);
    }

    fn was_ordered(&self, text: &str) -> bool {
        self.dossier.past.iter().flat_map(|past| &past.orders).any(|(order, _)| order.text == text)
    }

    /// The headline of an event that tells of this step, concerns us and its place, and is no setback.
    fn report_of(&self, step: &Step) -> Option<&'d str> {
        let (_, words) = REPORTS.iter().find(|(word, _)| step.action.contains(word))?;
        if step.test != Some(Test::Event) || !self.was_ordered(&format!("{}.", step.action)) {
            return None;
        }
        let place = self.atlas.mentions(&step.action).pop()?;
        let place = place.region.map(|it| it.name).or(place.polity.map(|it| it.name.as_str()))?;
        let (_, news) = self.dossier.events_by_age();
        let report = news.into_iter().find(|event| {
            let text = format!("{} {}", event.title, event.description).to_lowercase();
            words.iter().any(|word| text.contains(word))
                && names::occurs(place, &text)
                && (self.atlas.we_own(place) || self.atlas.us().is_some_and(|us| names::occurs(&us.name, &text)))
                && !SETBACK.is_match(&text)
        });
        report.map(|event| event.title.as_str())
    }

    fn was_refused(&self, step: &Step) -> bool {
        let Some(partner) = step.action.strip_prefix(PROPOSE_ALLIANCE) else { return false };
        let chat = self.dossier.world.chats.iter().find(|chat| chat.is_with(&[partner.into()]));
        let reply = chat.and_then(|chat| chat.messages.last()).filter(|it| it.round >= step.added_round);
        reply.is_some_and(|reply| names::same(&reply.speaker, partner) && SETBACK.is_match(&reply.text))
    }

    fn improve(&mut self, prefix: &'static str, directive: Option<u32>) {
        let turn = self.operations(prefix).count()
            + self.dossier.long_ended.iter().filter(|(id, _)| id.starts_with(prefix)).count()
            + self.dossier.declined.len();
        let border: Vec<&str> = self.atlas.frontier().into_iter().map(|(_, ours)| ours).collect();
        let ours = self.atlas.our_regions();
        let region =
            if prefix == GUARD && !border.is_empty() { border[turn % border.len()] } else { &ours[turn % ours.len()] };
        let fortify = (format!("Fortify {region}"), test("event", &[], 0));
        let (goal, steps) = if prefix == GUARD {
            let army = (format!("Raise a new army in {region}"), test("unit_in", &[region], self.units_in(region) + 1));
            (format!("Make {region} too costly to attack"), [fortify, army])
        } else {
            (format!("Develop {region}"), [(format!("Build factories in {region}"), test("event", &[], 0)), fortify])
        };
        self.start(operation_stem(prefix, region), goal, directive, steps.into());
    }

    fn court(&mut self, prefix: &'static str, partner: &str, directive: Option<u32>) {
        let trade = format!("Offer {partner} a trade agreement");
        let (goal, actions, stance) = match prefix {
            ALLY => {
                (format!("Win {partner} as an ally"), vec![trade, format!("{PROPOSE_ALLIANCE}{partner}")], "friendly")
            }
            TRADE => (format!("Sell to {partner}"), vec![trade], "friendly"),
            _ => (format!("Cut {partner} off"), vec![format!("Impose an embargo on {partner}")], "hostile"),
        };
        self.take_stance(partner, stance, format!("{goal}."));
        let steps = actions.into_iter().map(|action| (action, test("event", &[], 0))).collect();
        self.start(operation_stem(prefix, partner), goal, directive, steps);
    }

    fn start(&mut self, stem: String, goal: String, directive: Option<u32>, steps: Vec<(String, answer::Test)>) {
        let first = steps[0].0.clone();
        let steps = (1..).zip(steps).map(|(number, (action, test))| (action, test, number * 2)).collect();
        let id = self.open(stem, goal.clone(), directive, steps);
        self.work_on(&id, "s1", &first, &goal);
    }

    /// A directive earns one fresh try, whatever came before it.
    fn may_approach(&self, prefix: &'static str, polity: &Polity, directive: Option<u32>) -> bool {
        let stem = operation_stem(prefix, &polity.name);
        let mut earlier = self.operations(prefix).filter(|it| it.operation_id.starts_with(&stem));
        let recent = |step: &Step| step.ended_round.is_none_or(|ended| ended + PATIENCE_ROUNDS > self.dossier.round());
        let won_long_ago = self.dossier.long_ended.iter().any(|(id, succeeded)| *succeeded && id.starts_with(&stem));
        !polity.regions.is_empty()
            && (directive.is_some() || !won_long_ago)
            && !earlier.any(|it| {
                (directive.is_none() || it.directive == directive) && (it.succeeded() || it.steps.iter().any(recent))
            })
    }

    fn partner(&self, prefix: &'static str) -> Option<&'d Polity> {
        let hostile = self.aims().into_iter().filter(|(aim, _)| matches!(aim.deed, Deed::Conquer | Deed::Embargo));
        let hostile: HashSet<&str> = hostile.filter_map(|(aim, _)| Some(aim.place.polity?.name.as_str())).collect();
        let bordering: HashSet<&str> =
            self.atlas.frontier().iter().filter_map(|(it, _)| Some(it.owner?.name.as_str())).collect();
        let mut rivals: Vec<&Polity> = self.atlas.rivals().filter(|it| !hostile.contains(it.name.as_str())).collect();
        rivals.sort_by_key(|it| (!bordering.contains(it.name.as_str()), Reverse(it.units.len() + it.regions.len())));
        rivals.into_iter().filter(|it| self.may_approach(prefix, it, None)).nth(self.dossier.declined.len())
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
            (Reverse(known.iter().filter(|name| **name == it.name).count()), it.units.len() + it.regions.len())
        });
        rivals
    }
}
