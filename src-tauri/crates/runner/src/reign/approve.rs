//! From a proposal to the plan that is carried out. Once the ruler has approved one, only the ruler changes it.

use brain::Mind;
use war_room::{
    Occasion, Plan, PlanEdits, Planned, Proposal,
    journal::{Approval, Entry},
    ledger::Cause,
};

use super::{Mandate, Reign};
use crate::{
    Remedy, Result, Trouble,
    review::{Review, staleness, standing_plan},
};

impl Reign {
    fn review(&mut self) -> Result<Option<Review>> {
        Review::of(&mut self.journal, &self.room)
    }

    /// Leaves the turn with an approved plan, or returns `false` with one that awaits the ruler.
    pub(super) async fn decide(&mut self, mandate: &Mandate) -> Result<bool> {
        let waiting = self.review()?;
        let is_fresh = waiting.as_ref().is_some_and(|review| review.stale.is_none());
        match (mandate, waiting) {
            (Mandate::Approved(None), waiting) => Ok(waiting.is_none()),
            (Mandate::Approved(Some(edits)), Some(review)) => self.approve_as_shown(&review, edits).map(|()| true),
            (Mandate::Approved(_), None) => Err(Trouble::input("No plan awaits approval. Plan again.")),
            (Mandate::Plan, _) if is_fresh => Ok(false),
            (Mandate::Plan | Mandate::Reroll(_), _) => self.propose(*mandate != Mandate::Plan).await.map(|_| false),
            (_, Some(review)) if review.edited && is_fresh => {
                self.approve_edits(&review, review.edits.clone()).map(|()| true)
            }
            // The ruler's edits carry over to the new plan, which they must see.
            (_, Some(review)) if review.edited => self.propose(false).await.map(|_| false),
            _ if self.now()?.trail.by_ruler => self.carry_on().map(|()| true),
            (_, Some(review)) if is_fresh => self.approve(review.proposal, None).map(|()| true),
            (_, None) if self.has_a_plan_that_stands()? => self.carry_on().map(|()| true),
            _ => self.propose_and_approve(mandate).await,
        }
    }

    fn has_a_plan_that_stands(&self) -> Result<bool> {
        let turn = self.now()?;
        Ok(turn.trail.approval.is_some() && turn.trail.awaiting.is_none() && staleness(turn, &self.room)?.is_none())
    }

    /// The last look before orders are entered, since the ruler may have spoken while replies were awaited.
    pub(super) fn confirm(&mut self) -> Result<bool> {
        if self.now()?.trail.by_ruler || self.has_a_plan_that_stands()? {
            return self.carry_on().map(|()| true);
        }
        Ok(false)
    }

    /// Proposes again in the light of replies or of new words. Returns `false` when the ruler must see the changes first.
    pub(super) async fn reconsider(&mut self, mandate: &Mandate) -> Result<bool> {
        if !self.now()?.trail.by_ruler {
            return self.propose_and_approve(mandate).await;
        }
        // Only someone who has just approved is there to weigh suggestions, and the planner reads no replies.
        if !matches!(mandate, Mandate::Approved(_)) || matches!(*self.prepare_mind().await?, Mind::BuiltIn) {
            return self.carry_on().map(|()| true);
        }
        self.propose(false).await?;
        match self.review()?.filter(|review| review.suggestions.is_empty()) {
            Some(review) => self.approve_edits(&review, review.edits.clone()).map(|()| true),
            None => Ok(false),
        }
    }

    async fn propose_and_approve(&mut self, mandate: &Mandate) -> Result<bool> {
        let mut proposal = self.propose(false).await?;
        // The ruler may have spoken while the Brain was thinking.
        while staleness(self.now()?, &self.room)?.is_some() {
            proposal = self.propose(false).await?;
        }
        match proposal.held.first() {
            Some(_) if *mandate == Mandate::Advance => Ok(false),
            Some(held) if self.settings()?.call_me.contains(&Occasion::RedLine) => {
                let message =
                    format!("Regent has held back {}. {} Carrying on plays without it.", held.planned, held.because);
                Err(Trouble::new(Remedy::Attention, message))
            }
            _ => self.approve(proposal, None).map(|()| true),
        }
    }

    fn approve_as_shown(&mut self, review: &Review, edits: &PlanEdits) -> Result<()> {
        if edits.proposal != review.edits.proposal {
            return Err(Trouble::input(
                "Another plan has been made since that one, so nothing was entered. Look at it first.",
            ));
        }
        if let Some(why) = &review.stale {
            return Err(Trouble::input(format!("{why} The plan is out of date, so nothing was entered. Plan again.")));
        }
        self.approve_edits(review, review.after(edits.clone()))
    }

    fn approve_edits(&mut self, review: &Review, mut edits: PlanEdits) -> Result<()> {
        edits.plan = brain::check_edited_plan(edits.plan, &self.journal.latest_world()?).map_err(Trouble::input)?;
        let mut proposal = review.proposal.clone();
        if review.approved {
            // A suggestion that was not taken opens no operation either.
            let ledger = self.room.ledger()?;
            let is_served = |id: &str| edits.plan.items().any(|planned| planned.operation_id() == Some(id));
            proposal
                .amendment
                .operations
                .retain(|it| ledger.operation(&it.operation_id).is_some() || is_served(&it.operation_id));
        }
        self.approve(proposal, Some(edits))?;
        Ok(self.room.save_plan_edits(None)?)
    }

    /// Merges the awaiting proposal into the ledger, and records its plan or the ruler's edit of it.
    fn approve(&mut self, proposal: Proposal, edits: Option<PlanEdits>) -> Result<()> {
        let turn = self.now()?;
        let (record, round, first) = (turn.trail.awaiting.map(|it| it.0), turn.round, turn.trail.approval.is_none());
        let by_ruler = edits.is_some();
        let PlanEdits { mut plan, dropped, dropped_operations, .. } =
            edits.unwrap_or(PlanEdits { plan: proposal.plan, ..PlanEdits::default() });
        // Merging twice changes nothing, so a crash before the record below is harmless.
        let (ledger, ()) = self.room.edit_ledger(|ledger| {
            ledger.amend(&proposal.amendment, round);
            let dropped =
                ledger.operations.iter_mut().filter(|it| it.is_open() && dropped_operations.contains(&it.operation_id));
            dropped.for_each(|operation| operation.abandon(Cause::Ruler, "The ruler dropped it from a plan.", round));
        })?;
        // What the ruler keeps or lets through is carried out, whatever has become of its operation.
        let is_over = |id: &mut String| by_ruler && ledger.operation(id).is_none_or(|it| it.abandoned.is_some());
        let links = plan
            .orders
            .iter_mut()
            .map(|it| &mut it.operation_id)
            .chain(plan.messages.iter_mut().map(|it| &mut it.operation_id));
        links.for_each(|link| drop(link.take_if(is_over)));
        if first || proposal.next_advisor_query.is_some() {
            self.room.save_question(proposal.next_advisor_query.as_deref().unwrap_or_default())?;
        }
        let held: Vec<_> = proposal.held.into_iter().filter(|held| !plan.has(&held.planned)).collect();
        let notices: Vec<_> = held.iter().map(ToString::to_string).collect();
        let ledger = self.keep_ledger(ledger)?;
        self.record(record, Entry::Approval(Approval { plan, ledger, by_ruler, dropped, held }))?;
        notices.into_iter().try_for_each(|text| self.notice(text))
    }

    /// Goes on with what was approved, past any reply or suggestion.
    fn carry_on(&mut self) -> Result<()> {
        let turn = self.now()?;
        let plan = standing_plan(turn, &*self.room.ledger()?);
        let hears = turn.trail.unheard_reply && !turn.trail.by_ruler;
        if hears || plan == turn.plan_left() && turn.trail.awaiting.is_none() && !turn.trail.unheard_reply {
            return Ok(());
        }
        self.narrow_plan(plan)
    }

    /// Leaves only this of what was approved.
    pub(super) fn narrow_plan(&mut self, plan: Plan) -> Result<()> {
        let (parent, ledger) = (self.now()?.trail.approval, self.keep_ledger(self.room.ledger()?)?);
        let (dropped, held): (Vec<Planned>, _) = Default::default();
        self.record(parent, Entry::Approval(Approval { plan, ledger, by_ruler: false, dropped, held })).map(drop)
    }
}
