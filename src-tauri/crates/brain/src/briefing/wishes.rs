//! The sections on what the ruler wants and forbids.

use war_room::{
    DirectiveStatus,
    ledger::{Goal, Operation},
};
use world::Condition;

use super::{intentions::standing, layout::Section};
use crate::{Dossier, answer::label, dossier::Situation};

const VETOES_LISTED: usize = 8;

/// Always whole, so it is not a `Section`.
pub(super) fn directives(dossier: &Dossier) -> String {
    let lines = dossier.directives.iter().map(|directive| {
        let text = directive.text.split_whitespace().collect::<Vec<_>>().join(" ");
        let conflict = dossier.ledger.reading(Some(directive.id)).and_then(|reading| reading.conflict.as_ref());
        match directive.status {
            DirectiveStatus::Withdrawn => format!("Withdrawn, so do no more for it: {}\n", super::clip(&text, 120)),
            _ if conflict.is_some() => format!("{}. [against the constitution: do not pursue] {text}\n", directive.id),
            _ => format!("{}. {text}\n", directive.id),
        }
    });
    let lines: String = lines.collect();
    if lines.is_empty() { lines } else { format!("\n## The ruler's directives\n{lines}") }
}

pub(super) fn goals(Situation { dossier, facts }: &Situation) -> Section {
    let ledger = &dossier.ledger;
    let lines = ledger.goals().map(|(reading, goal)| {
        let served = ledger.open_operations().any(|operation| operation.serves == Some(goal.id));
        let state = match (ledger.obstacle(reading, goal, facts.atlas.as_ref()), &goal.evidence) {
            (Some(obstacle), _) => format!("SET ASIDE. {obstacle}"),
            (_, Some(evidence)) if goal.met && goal.test.measure(facts).is_none() => format!("MET. {evidence}"),
            (_, Some(evidence)) if !goal.met && served => format!("not met. {evidence}"),
            (_, Some(evidence)) if !goal.met => format!("NO OPERATION SERVES IT: not met. {evidence}"),
            _ if goal.met => format!("MET: {}", standing(&goal.test, facts)),
            _ if served || goal.test.is_duty() => standing(&goal.test, facts),
            _ => format!("NO OPERATION SERVES IT: {}", standing(&goal.test, facts)),
        };
        let source = reading.directive.map(|id| format!(" (directive {id})")).unwrap_or_default();
        format!("{}{source}: {} [{state}]", label(goal), goal.text)
    });
    Section::new("The ruler's goals", 150, lines)
}

/// The goals that call for orders now, directives first.
pub(super) fn pursued<'s>(Situation { dossier, facts }: &'s Situation) -> impl Iterator<Item = &'s Goal> {
    let ledger = &dossier.ledger;
    ledger.in_force().rev().flat_map(move |reading| {
        reading.goals().filter(move |it| !it.met && ledger.obstacle(reading, it, facts.atlas.as_ref()).is_none())
    })
}

pub(super) fn goals_to_pursue(situation: &Situation) -> Section {
    let goals = pursued(situation).map(|goal| match goal.test {
        Condition::Event => format!("{}: {}", label(goal), goal.text),
        _ => format!("{}: {} (now: {})", label(goal), goal.text, standing(&goal.test, &situation.facts)),
    });
    let mut lines: Vec<String> = goals.collect();
    if lines.is_empty() {
        lines.push("Nothing is left to achieve. Start no war: keep what we have, and strengthen the nation.".into());
    }
    let steps = situation.dossier.ledger.open_operations().flat_map(Operation::pending);
    lines.extend(steps.filter(|step| step.rulers).map(|step| format!("The ruler also asks: {}", step.action)));
    Section::new("Goals still to reach", 150, lines)
}

pub(super) fn red_lines(Situation { dossier, facts }: &Situation) -> Section {
    let lines = dossier.ledger.red_lines().map(|line| {
        let measured = line.ban.bound().and_then(|test| test.measure(facts)).map(|measure| measure.line);
        let state = measured.or(line.broken.as_ref().map(ToString::to_string)).map(|it| format!(" [{it}]"));
        format!("{}{}{}", if line.broken.is_some() { "BROKEN: " } else { "" }, line.text, state.unwrap_or_default())
    });
    let vetoes: Vec<_> = dossier.ledger.vetoes().collect();
    let vetoes = vetoes.into_iter().rev().take(VETOES_LISTED);
    let vetoes = vetoes.map(|it| format!("The ruler abandoned this, so never take it up again: {}", it.goal));
    Section::new("Red lines: no order may cross these", 150, lines.chain(vetoes))
}
