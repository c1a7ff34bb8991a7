//! From a dossier to a checked proposal: ask, check, repair once, try the fallback, or give up.

use std::time::Instant;

use war_room::{Digest, Ledger, Proposal, Usage, journal::Call};

use crate::{
    Briefing, Dossier, Repair, TooLong,
    checks::{Checked, check},
    dossier::Situation,
    model::{self, Model, Prompt, Wait},
    planner, schema,
};

pub enum Mind {
    /// Never stands in for a model: it plays only where it was chosen.
    BuiltIn,
    Model {
        first: Box<Model>,
        fallback: Option<Box<Model>>,
        cheap: Option<Box<Model>>,
    },
}

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    TooLong(#[from] TooLong),
    #[error(transparent)]
    Model(#[from] model::Error),
    #[error("The Brain's answer failed its checks, and nothing was entered. {} Try again, or choose another model.", .0.join(" "))]
    Refused(Vec<String>),
}

/// A call as it is journalled, with the answer's text still to be stored.
#[derive(Debug, Clone)]
pub struct Exchange {
    pub call: Call,
    pub answer: Option<String>,
}

impl Mind {
    /// Each call goes into `log` as it ends, so that what was paid for is known even if this is cancelled.
    pub async fn deliberate(
        &self,
        dossier: &Dossier,
        log: &mut Vec<Exchange>,
        waiting: &(dyn Fn(Wait) + Sync),
    ) -> Result<Proposal, Failure> {
        let situation = Situation::of(dossier);
        let Self::Model { first, fallback, .. } = self else {
            let (room, started) = (dossier.characters as usize, Instant::now());
            let briefing = Briefing::compute(&situation, room, None)?;
            let answer = planner::answer(&situation);
            let checked = check(&situation, &answer);
            log.push(Exchange::new(&briefing, room, None, Some(answer), &checked, started));
            return checked.proposal.ok_or(Failure::Refused(checked.problems));
        };

        // An answer that only earned a reminder stands if no better one comes.
        let mut usable = None;
        for model in [first, first].into_iter().chain(fallback) {
            let bytes = model.prompt_room().await.unwrap_or(usize::MAX);
            let (briefing, room) = match Briefing::within(&situation, bytes, log.last().and_then(Exchange::repair)) {
                Ok(fitted) => fitted,
                Err(too_long) => return usable.ok_or(too_long.into()),
            };
            let prompt = Prompt { system: &briefing.system, user: &briefing.user, schema: schema() };
            let started = Instant::now();
            let reply = match model.ask(&prompt, waiting).await {
                Ok(reply) => reply,
                Err(error) => {
                    let failed = Checked { problems: vec![error.message.clone()], ..Checked::default() };
                    let billed = error.usage.clone().unwrap_or(Usage { dollars: Some(0.0), ..Usage::default() });
                    log.push(Exchange::new(&briefing, room, Some(billed), None, &failed, started));
                    return usable.ok_or(error.into());
                }
            };
            let checked = check(&situation, &reply.text);
            log.push(Exchange::new(&briefing, room, Some(reply.usage), Some(reply.text), &checked, started));
            usable = checked.proposal.or(usable);
            if usable.is_some() && (checked.problems.is_empty() || log.len() > 1) {
                break;
            }
        }
        usable.ok_or_else(|| Failure::Refused(log.last().map(|last| last.call.problems.clone()).unwrap_or_default()))
    }
}

impl Exchange {
    fn new(
        briefing: &Briefing,
        room: usize,
        usage: Option<Usage>,
        answer: Option<String>,
        checked: &Checked,
        started: Instant,
    ) -> Self {
        let call = Call {
            usage,
            room: room as u32,
            briefing: briefing.digest(),
            answer: None,
            problems: checked.problems.clone(),
            corrections: checked.corrections.clone(),
            milliseconds: started.elapsed().as_millis() as u32,
        };
        Self { call, answer }
    }

    /// What the next call is told about this one.
    pub fn repair(&self) -> Option<Repair<'_>> {
        self.answer.as_deref().map(|answer| Repair { answer, problems: &self.call.problems })
    }
}

/// The digest of the dossier's ledger as the proposal would leave it.
pub fn amended_ledger(dossier: &Dossier, proposal: &Proposal) -> Digest {
    let mut ledger: Ledger = dossier.ledger.clone();
    ledger.amend(&proposal.amendment, dossier.round());
    Digest::of(serde_json::to_vec(&ledger).unwrap_or_default())
}
