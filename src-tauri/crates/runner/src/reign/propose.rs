//! Asking the Brain, journalling what it said, and approving a plan.

use brain::{Dossier, Exchange, Mind, model::Wait};
use war_room::{
    Digest, Document, Plan, Proposal,
    journal::{Deliberation, Entry, Fate, Turn},
};

use super::{Mandate, Reign};
use crate::{Result, Stage, Trouble};

impl Reign {
    /// Leaves the turn with an approved plan, or returns `false` with one that awaits the ruler.
    pub(super) async fn decide(&mut self, mandate: &Mandate) -> Result<bool> {
        let awaiting = self.now()?.trail.awaiting.is_some();
        match mandate {
            Mandate::Approved(None) => Ok(!awaiting),
            Mandate::Approved(_) if !awaiting => Err(Trouble::input("No plan awaits approval. Plan again.")),
            Mandate::Approved(Some(plan)) => {
                let plan =
                    brain::check_edited_plan(plan.clone(), &self.journal.latest_world()?).map_err(Trouble::input)?;
                self.approve(Some(plan)).map(|()| true)
            }
            Mandate::Reroll(_) => self.propose(true).await.map(|_| false),
            Mandate::Plan if awaiting && self.is_up_to_date()? => Ok(false),
            Mandate::Plan => self.propose(false).await.map(|_| false),
            Mandate::Full => {
                let under_way = self.now()?.orders.iter().any(|order| order.attempt.is_some());
                if (awaiting || !under_way) && !self.is_up_to_date()? {
                    self.propose(false).await?;
                }
                self.approve(None).map(|()| true)
            }
        }
    }

    /// Proposes again in the light of replies. Returns `false` when the ruler must see the changes first.
    pub(super) async fn reconsider(&mut self, mandate: &Mandate) -> Result<bool> {
        let Plan { orders, messages } = self.propose(false).await?.plan;
        let approved = self.now()?.orders.iter().filter(|order| order.fate == Fate::Planned).map(|it| &it.planned.text);
        let unchanged = messages.is_empty() && approved.eq(orders.iter().map(|order| &order.text));
        if *mandate == Mandate::Full || unchanged { self.approve(None).map(|()| true) } else { Ok(false) }
    }

    /// Whether this turn has a proposal, made under the ruler's present words.
    fn is_up_to_date(&mut self) -> Result<bool> {
        let latest = self.now()?.deliberations().rfind(|it| it.proposal.is_some()).map(|it| it.dossier);
        let Some(dossier) = latest.map(|digest| self.journal.recall::<Dossier>(digest)).transpose()? else {
            return Ok(false);
        };
        Ok(dossier.constitution == self.room.document(Document::Constitution)?.trim()
            && dossier.handbook == self.room.document(Document::Handbook)?.trim()
            && dossier.directives == self.room.standing_directives()?)
    }

    /// Fails before the game is touched if the model has no key.
    pub(super) async fn prepare_mind(&mut self) -> Result<&Mind> {
        let settings = self.settings()?;
        let mind = match self.mind.take().filter(|(made_for, _)| *made_for == settings) {
            Some(mind) => mind,
            None => (settings.clone(), self.home.mind(&settings, &settings.model).await?),
        };
        Ok(&self.mind.insert(mind).1)
    }

    async fn propose(&mut self, declining: bool) -> Result<Proposal> {
        self.board.stage(Stage::Thinking, "The Brain is thinking");
        let earlier: Vec<Digest> =
            self.now()?.deliberations().filter_map(|it| it.proposal).filter(|_| declining).collect();
        let declined = earlier.into_iter().map(|digest| Ok(self.journal.recall::<Proposal>(digest)?.plan));
        let declined = declined.collect::<Result<_>>()?;
        let world = self.journal.latest_world()?;
        let dossier = Dossier::gather(&self.room, self.journal.turns(), world, declined)?;

        let board = self.board.clone();
        let waiting = |wait: Wait| board.waiting(wait.seconds, wait.reason);
        let mut minutes = Minutes { reign: self, dossier: &dossier, log: Vec::new() };
        let proposal = minutes.reign.prepare_mind().await?.deliberate(&dossier, &mut minutes.log, &waiting).await;
        minutes.record(proposal.as_ref().ok())?;
        drop(minutes);
        let unpriced = |turn: &Turn| turn.spend.unpriced_calls > 0;
        if unpriced(self.now()?) && !self.journal.previous_turn().is_some_and(unpriced) {
            self.notice(
                "The model's cost is a cautious estimate. If it has no price yet, give it one to make it exact.".into(),
            )?;
        }
        Ok(proposal?)
    }

    /// Merges the awaiting proposal into the ledger, and records its plan or the ruler's edit of it.
    fn approve(&mut self, edited: Option<Plan>) -> Result<()> {
        let turn = self.now()?;
        let (Some((record, stored)), round, first) = (turn.trail.awaiting, turn.round, turn.trail.approval.is_none())
        else {
            return Ok(());
        };
        let proposal: Proposal = self.journal.recall(stored)?;
        // Merging twice changes nothing, so a crash before the record below is harmless.
        let (ledger, ()) = self.room.edit_ledger(|ledger| ledger.amend(&proposal.amendment, round))?;
        if first || proposal.next_advisor_query.is_some() {
            self.room.save_question(proposal.next_advisor_query.as_deref().unwrap_or_default())?;
        }
        let ledger = self.keep_ledger(ledger)?;
        self.record(Some(record), Entry::Approval { plan: edited.unwrap_or(proposal.plan), ledger })?;
        Ok(())
    }
}

/// The calls of one deliberation. They are journalled even when Stop drops it, because they were paid for.
struct Minutes<'a> {
    reign: &'a mut Reign,
    dossier: &'a Dossier,
    log: Vec<Exchange>,
}

impl Minutes<'_> {
    fn record(&mut self, proposal: Option<&Proposal>) -> Result<()> {
        let (log, dossier) = (std::mem::take(&mut self.log), self.dossier);
        if log.is_empty() {
            return Ok(());
        }
        let Reign { journal, lease, .. } = self.reign;
        let mut calls = Vec::new();
        for Exchange { mut call, answer } in log {
            call.answer = answer.map(|answer| journal.keep(lease, &answer)).transpose()?;
            calls.push(call);
        }
        let deliberation = Deliberation {
            briefing_version: brain::BRIEFING_VERSION,
            dossier: journal.keep(lease, dossier)?,
            constitution: journal.keep(lease, &dossier.constitution)?,
            calls,
            proposal: proposal.map(|proposal| journal.keep(lease, proposal)).transpose()?,
            summary: proposal.map(|proposal| proposal.summary.clone()),
            amended_ledger: proposal.map(|proposal| brain::amended_ledger(dossier, proposal)),
        };
        let observation = self.reign.now()?.observation_record();
        self.reign.record(observation, Entry::Proposal(deliberation)).map(drop)
    }
}

impl Drop for Minutes<'_> {
    fn drop(&mut self) {
        if let Err(trouble) = self.record(None) {
            tracing::error!(%trouble, "a stopped deliberation was not journalled");
        }
    }
}
