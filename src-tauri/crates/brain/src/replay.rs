//! Deciding a recorded turn again with its recorded answers.

use war_room::{Digest, Proposal};

use crate::{Briefing, Dossier, Exchange, amended_ledger, checks::check, dossier::Situation, planner};

/// How today's code differs from what was recorded. Empty when it decides the same.
pub fn replay(dossier: &Dossier, log: &[Exchange], outcome: Option<(&Proposal, Digest)>) -> Vec<String> {
    let situation = Situation::of(dossier);
    let mut differences = Vec::new();
    let mut usable = None;
    for (index, Exchange { call, answer }) in log.iter().enumerate() {
        let mut differs = |what: String| differences.push(format!("call {}: {what}", index + 1));
        let repair = log[..index].last().and_then(Exchange::repair);
        match Briefing::compute(&situation, call.room as usize, repair) {
            Ok(briefing) if briefing.digest() == call.briefing => {}
            Ok(_) => differs("the briefing differs".into()),
            Err(too_long) => differs(too_long.to_string()),
        }
        let Some(answer) = answer else { continue };
        if call.usage.is_none() && planner::answer(&situation) != *answer {
            differs("the built-in planner answers differently".into());
        }
        let checked = check(&situation, answer);
        if (&checked.problems, &checked.corrections) != (&call.problems, &call.corrections) {
            let [was, now] = [(&call.problems, &call.corrections), (&checked.problems, &checked.corrections)]
                .map(|(problems, corrections)| [&problems[..], corrections].concat().join(" "));
            differs(format!("the checks said “{was}” and now say “{now}”"));
        }
        usable = checked.proposal.or(usable);
    }
    if let Some((recorded, ledger)) = outcome {
        if usable.as_ref().map(|proposal| &proposal.plan) != Some(&recorded.plan) {
            differences.push("the orders or messages differ".into());
        }
        if usable.is_some_and(|proposal| amended_ledger(dossier, &proposal) != ledger) {
            differences.push("the ledger differs".into());
        }
    }
    differences
}
