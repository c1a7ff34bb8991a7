//! What is open in the ledger that only the news can settle.

use war_room::ledger::{Evidence, Grade, Promise, Subject};
use world::{Condition, names};

use super::news::Item;
use crate::dossier::Situation;

const MOST_PROMISES: usize = 12;

pub(super) struct Claim<'d> {
    /// A goal, its operation and that one's step can all say the same.
    pub subjects: Vec<Subject>,
    pub text: &'d str,
    pub kind: Kind<'d>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind<'d> {
    Aim,
    /// A goal that was reported met, and that later news may undo.
    Achieved,
    /// One that the game gives no number for.
    Bound,
    Promise(&'d Promise),
}

impl Claim<'_> {
    pub fn line(&self) -> String {
        match self.kind {
            Kind::Aim => self.text.into(),
            Kind::Achieved => format!("{} (achieved earlier: only say whether it has been undone)", self.text),
            Kind::Bound => format!("{} (a limit: achieved while we are within it, failed once past it)", self.text),
            Kind::Promise(promise) => format!("{} promised: {}", promise.by, self.text),
        }
    }
}

/// The ruler's goals come first. Land is left to the map, unless the game has never shown one.
pub(super) fn gather<'d>(Situation { dossier, facts }: &Situation<'d>, news: &[Item], mapless: bool) -> Vec<Claim<'d>> {
    let (ledger, mut claims) = (&dossier.ledger, Vec::<Claim>::new());
    let mut add = |subject, text: &'d str, kind| match claims
        .iter_mut()
        .find(|claim| claim.kind == kind && names::same(claim.text, text))
    {
        Some(claim) => claim.subjects.push(subject),
        None => claims.push(Claim { subjects: vec![subject], text, kind }),
    };
    let is_for_news = |test: &Condition| test.measure(facts).is_none() && (mapless || !test.needs_a_map());
    let is_ruled = |evidence: &Option<Evidence>| evidence.as_ref().is_some_and(|it| it.grade == Grade::Ruled);
    let is_in_the_news = |text: &str| {
        let named = facts.atlas.iter().flat_map(|atlas| atlas.mentions(text));
        let named: Vec<&str> =
            named.filter_map(|it| it.polity.map(|it| &*it.name).or(it.region.map(|it| it.name))).collect();
        named.is_empty() || named.iter().any(|name| news.iter().any(|item| names::occurs(name, &item.text)))
    };

    for (_, goal) in ledger.goals().filter(|(_, goal)| is_for_news(&goal.test) && !is_ruled(&goal.evidence)) {
        match goal.met {
            false => add(Subject::Goal { id: goal.id }, &goal.text, Kind::Aim),
            true if is_in_the_news(&goal.text) => add(Subject::Goal { id: goal.id }, &goal.text, Kind::Achieved),
            true => {}
        }
    }
    for line in ledger.red_lines().filter(|line| line.ban.bound().is_some_and(is_for_news)) {
        add(Subject::Bound { text: line.text.clone() }, &line.text, Kind::Bound);
    }
    for promise in ledger.promises.iter().rev().filter(|it| it.is_open() && it.test.is_none()).take(MOST_PROMISES) {
        add(Subject::Promise { id: promise.id }, &promise.text, Kind::Promise(promise));
    }
    for operation in ledger.open_operations() {
        let operation_id = || operation.operation_id.clone();
        let begun = operation.pending().filter(|step| step.added_round < Some(dossier.round()));
        for step in begun.filter(|step| is_for_news(step.condition())) {
            add(Subject::Step { operation_id: operation_id(), step_id: step.step_id.clone() }, &step.action, Kind::Aim);
        }
        if operation.evidence.is_none() && !operation.goal.is_empty() && operation.test.as_ref().is_none_or(is_for_news)
        {
            add(Subject::Operation { operation_id: operation_id() }, &operation.goal, Kind::Aim);
        }
    }
    claims
}
