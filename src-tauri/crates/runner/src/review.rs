//! A waiting plan as the ruler is to see it: with their edits, what has made it stale, and what the Brain suggests.

use serde::Serialize;
use serde_json::json;
use war_room::{
    Digest, Document, Journal, Ledger, Plan, PlanEdits, Planned, Proposal, Room,
    journal::{Basis, Turn},
    ledger::{Cause, Evidence, Grade},
};

use crate::Result;

#[derive(Debug, Clone, Serialize, specta::Type)]
pub struct Review {
    pub proposal: Proposal,
    /// What Approve would carry out.
    pub edits: PlanEdits,
    /// There are saved edits, which can be discarded.
    pub edited: bool,
    /// The ruler has approved a plan in this turn. It stands, and the proposal only suggests changes to it.
    pub approved: bool,
    pub suggestions: Vec<Suggestion>,
    /// Why it cannot be approved any more.
    pub stale: Option<String>,
    /// A re-roll gave the same plan again.
    pub unchanged: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, specta::Type)]
#[serde(rename = "PlanSuggestion")]
pub struct Suggestion {
    /// Or else, to take it out.
    pub add: bool,
    pub planned: Planned,
}

/// Of the constitution with the handbook, and of the standing directives.
pub(crate) fn words_digests(room: &Room) -> Result<(Digest, Digest)> {
    let documents = [room.document(Document::Constitution)?, room.document(Document::Handbook)?];
    Ok((digest(json!(documents.each_ref().map(|text| text.trim()))), digest(json!(room.standing_directives()?))))
}

fn digest(value: serde_json::Value) -> Digest {
    Digest::of(value.to_string())
}

pub(crate) fn basis(room: &Room) -> Result<Basis> {
    let (ledger, (documents, directives)) = (room.ledger()?, words_digests(room)?);
    let ruled = |evidence: &Option<Evidence>| evidence.clone().filter(|it| it.grade == Grade::Ruled);
    let goals: Vec<_> = ledger.goals().map(|(_, goal)| json!([goal.text, goal.test, ruled(&goal.evidence)])).collect();
    let bans: Vec<_> = ledger.red_lines().map(|line| (&line.text, &line.ban)).collect();
    let vetoes: Vec<_> = ledger.vetoes().map(|veto| &veto.operation_id).collect();
    let steps = ledger.steps().filter(|step| step.rulers || ruled(&step.evidence).is_some());
    let steps: Vec<_> = steps.map(|step| (&step.action, step.status)).collect();
    Ok(Basis {
        documents,
        directives,
        rulings: digest(json!([goals, bans, vetoes, steps])),
        model: digest(json!(room.campaign()?.settings.model)),
    })
}

/// What has changed since the turn's latest proposal was made.
pub(crate) fn staleness(turn: &Turn, room: &Room) -> Result<Option<String>> {
    let Some(decided) = turn.deliberations().rfind(|it| it.proposal.is_some()) else { return Ok(None) };
    let now = basis(room)?;
    let reason = match &decided.basis {
        None if turn.trail.awaiting.is_some() => "An earlier version of Regent made this plan.",
        Some(then) if then.documents != now.documents => "The constitution or the handbook has changed.",
        Some(then) if then.directives != now.directives => "A directive has been given or withdrawn.",
        Some(then) if then.model != now.model => "The model has changed.",
        Some(then) if then.rulings != now.rulings => "You have changed a goal, an operation or a step.",
        _ => return Ok(None),
    };
    Ok(Some(reason.into()))
}

/// What is left of the approved plan, without what serves an operation that the ruler has called off since.
pub(crate) fn standing_plan(turn: &Turn, ledger: &Ledger) -> Plan {
    let is_called_off =
        |id: &str| ledger.operation(id).and_then(|it| it.abandoned.as_ref()).is_some_and(|it| it.cause != Cause::Brain);
    turn.plan_left().items().filter(|planned| !planned.operation_id().is_some_and(is_called_off)).collect()
}

impl Review {
    /// `None` when no plan is waiting.
    pub(crate) fn of(journal: &mut Journal, room: &Room) -> Result<Option<Self>> {
        let Some(turn) = journal.turns().last().filter(|turn| !turn.jumped).cloned() else { return Ok(None) };
        let Some((record, stored)) = turn.trail.awaiting else { return Ok(None) };
        let proposal: Proposal = journal.recall(stored)?;
        // Since the last approval, newest first.
        let proposals =
            turn.trail.deliberations.iter().rev().filter(|(record, ..)| Some(*record) > turn.trail.approval);
        let proposals: Vec<(u32, Digest)> = proposals.filter_map(|(id, _, it)| Some((*id, it.proposal?))).collect();

        let approved = turn.trail.by_ruler;
        let base = if approved { standing_plan(&turn, &*room.ledger()?) } else { proposal.plan.clone() };
        let saved =
            room.plan_edits()?.and_then(|edits| Some((proposals.iter().find(|it| it.0 == edits.proposal)?.1, edits)));
        let edited = saved.is_some();
        let edits = match saved {
            None => PlanEdits { plan: base.clone(), ..PlanEdits::default() },
            Some((_, edits)) if approved || edits.proposal == record => edits,
            // Edits of an earlier proposal carry over to this one.
            Some((earlier, edits)) => {
                let earlier: Proposal = journal.recall(earlier)?;
                let kept = base.items().filter(|planned| !edits.dropped.iter().any(|dropped| dropped.is(planned)));
                let added = edits
                    .plan
                    .items()
                    .filter(|it| !base.has(it) && (!earlier.plan.has(it) || edits.added.contains(it)));
                PlanEdits { plan: kept.chain(added).collect(), ..edits }
            }
        };

        let added = proposal.plan.without(&base).map(|planned| Suggestion { add: true, planned });
        let removed = base.without(&proposal.plan).filter(|planned| matches!(planned, Planned::Order { .. }));
        let suggestions = added.chain(removed.map(|planned| Suggestion { add: false, planned })).collect();
        let before = proposals.get(1).map(|(_, stored)| journal.recall::<Proposal>(*stored)).transpose()?;
        Ok(Some(Self {
            edits: PlanEdits { proposal: record, ..edits },
            edited,
            approved,
            suggestions,
            stale: staleness(&turn, room)?,
            unchanged: before.is_some_and(|before| before.plan == proposal.plan),
            proposal,
        }))
    }

    /// `edits` as the window gives them, with all that the ruler has taken out and put in so far.
    pub(crate) fn after(&self, edits: PlanEdits) -> PlanEdits {
        let taken_out = self.edits.dropped.iter().cloned().chain(self.edits.plan.items());
        let mut dropped: Vec<Planned> = taken_out.filter(|planned| !edits.plan.has(planned)).collect();
        // What the ruler wrote and then thought better of was never the Brain's.
        dropped.retain(|planned| !self.edits.added.contains(planned));
        let is_own = |planned: &Planned| self.edits.added.contains(planned) || !self.proposal.plan.has(planned);
        PlanEdits { dropped, added: edits.plan.items().filter(is_own).collect(), ..edits }
    }
}
