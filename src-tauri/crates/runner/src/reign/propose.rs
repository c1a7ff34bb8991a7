//! Asking the Brain to decide, and journalling what it said.

use brain::{Dossier, Session};
use war_room::{
    Digest, Proposal,
    journal::{Basis, Deliberation, Entry, Exchange, Turn},
};

use super::Reign;
use crate::{
    Result, Stage,
    review::{Review, basis},
};

impl Reign {
    /// With `declining`, the Brain is told that the turn's earlier proposals were sent back.
    pub(super) async fn propose(&mut self, declining: bool) -> Result<Proposal> {
        // Taken before the dossier, so that whatever the ruler changes from here on makes the plan stale.
        let basis = loop {
            match basis(&self.room)? {
                basis if self.words_read == Some((basis.documents, basis.directives)) => break basis,
                _ => self.read_words().await?,
            }
        };
        self.board.stage(Stage::Thinking, "The Brain is thinking");
        let earlier: Vec<Digest> =
            self.now()?.deliberations().filter_map(|it| it.proposal).filter(|_| declining).collect();
        let declined =
            earlier.into_iter().filter_map(|it| Some(self.journal.recall::<Proposal>(it).ok()?.plan)).collect();
        let world = self.journal.latest_world()?;
        let mut dossier = Dossier::gather(&self.room, self.journal.turns(), world, declined)?;
        let waiting = Review::of(&mut self.journal, &self.room)?;
        dossier.dropped.extend(waiting.into_iter().flat_map(|review| review.edits.dropped));

        let (mind, settings, waiting) = (self.prepare_mind().await?, self.settings()?, self.waiting());
        let mut deciding = Deciding { reign: self, dossier: &dossier, basis, log: Vec::new() };
        let proposal = Session::new(&mind, &settings, &mut deciding.log, &waiting).decide(&dossier).await;
        deciding.record(proposal.as_ref().ok())?;
        drop(deciding);
        let unpriced = |turn: &Turn| turn.spend.unpriced_calls > 0;
        if unpriced(self.now()?) && !self.journal.previous_turn().is_some_and(unpriced) {
            self.notice(
                "The model's cost is a cautious estimate. If it has no price yet, give it one to make it exact.".into(),
            )?;
        }
        Ok(proposal?)
    }
}

/// The calls of one deliberation. They are journalled even when Stop drops it, because they were paid for.
struct Deciding<'a> {
    reign: &'a mut Reign,
    dossier: &'a Dossier,
    basis: Basis,
    log: Vec<Exchange>,
}

impl Deciding<'_> {
    fn record(&mut self, proposal: Option<&Proposal>) -> Result<()> {
        let (log, dossier) = (std::mem::take(&mut self.log), self.dossier);
        if log.is_empty() {
            return Ok(());
        }
        let Reign { journal, lease, .. } = self.reign;
        let deliberation = Deliberation {
            briefing_version: brain::BRIEFING_VERSION,
            dossier: journal.keep(lease, dossier)?,
            constitution: journal.keep(lease, &dossier.constitution)?,
            basis: Some(self.basis.clone()),
            calls: journal.keep_calls(lease, log)?,
            proposal: proposal.map(|proposal| journal.keep(lease, proposal)).transpose()?,
            summary: proposal.map(|proposal| proposal.summary.clone()),
            amended_ledger: proposal.map(|proposal| brain::amended_ledger(dossier, proposal)),
        };
        let observation = self.reign.now()?.observation_record();
        self.reign.record(observation, Entry::Proposal(deliberation)).map(drop)
    }
}

impl Drop for Deciding<'_> {
    fn drop(&mut self) {
        if let Err(trouble) = self.record(None) {
            tracing::error!(%trouble, "a stopped deliberation was not journalled");
        }
    }
}
