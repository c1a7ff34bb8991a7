//! Decide: from a dossier to a checked proposal that crosses no red line.

use std::time::Instant;

use war_room::{
    Digest, Ledger, Proposal,
    journal::{Call, Exchange, Purpose},
};

use crate::{
    Dossier, Failure, Mind, Session, briefing,
    checks::{check, drop_unserved},
    dossier::Situation,
    planner, schema,
};

impl Session<'_> {
    pub async fn decide(&mut self, dossier: &Dossier) -> Result<Proposal, Failure> {
        let situation = Situation::of(dossier);
        if let Mind::BuiltIn = self.mind {
            let (started, answer) = (Instant::now(), planner::answer(&situation));
            let checked = check(&situation, &answer, schema());
            let call = Call {
                problems: checked.value.as_ref().err().cloned().unwrap_or_default(),
                corrections: checked.corrections,
                milliseconds: started.elapsed().as_millis() as u32,
                ..Call::default()
            };
            self.log.push(Exchange { call, request: None, answer: Some(answer) });
            return checked.value.map_err(Failure::Refused);
        }
        let mut proposal = self
            .ask(
                Purpose::Decide,
                |fit, repair| briefing::within(&situation, fit, repair),
                |text, schema| check(&situation, text, schema),
            )
            .await?;
        let crossings = self.crossings(dossier, &proposal.plan).await?;
        proposal.hold_back(|planned| crossings.iter().find(|it| it.planned == *planned).map(|it| it.because.clone()));
        drop_unserved(&mut proposal, dossier);
        Ok(proposal)
    }
}

/// The digest of the dossier's ledger as the proposal would leave it.
pub fn amended_ledger(dossier: &Dossier, proposal: &Proposal) -> Digest {
    let mut ledger: Ledger = dossier.ledger.clone();
    ledger.amend(&proposal.amendment, dossier.round());
    Digest::of(serde_json::to_vec(&ledger).unwrap_or_default())
}
