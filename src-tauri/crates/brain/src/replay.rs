//! Deciding a recorded turn again with its recorded answers.

use war_room::{
    Digest, Proposal,
    journal::{Exchange, Purpose},
};

use crate::{
    Dossier, amended_ledger,
    ask::Repair,
    briefing,
    checks::{check, drop_unserved},
    dossier::Situation,
    planner, schema,
};

/// How today's code differs from what was recorded. Empty when it decides the same.
pub fn replay(dossier: &Dossier, log: &[Exchange], outcome: Option<(&Proposal, Digest)>) -> Vec<String> {
    let situation = Situation::of(dossier);
    let (mut differences, mut decided) = (Vec::new(), None);
    for (index, Exchange { call, request, answer }) in log.iter().enumerate() {
        let mut differs = |what: String| differences.push(format!("call {}: {what}", index + 1));
        if call.purpose != Purpose::Decide {
            continue;
        }
        let mut asked = schema().clone();
        if let Some(request) = request {
            match briefing::compute(&situation, call.room as usize, call.lean, log[..index].last().and_then(Repair::of))
            {
                Ok(prompt) if prompt.request() == *request => asked = prompt.schema,
                Ok(_) => differs("the briefing differs".into()),
                Err(too_long) => differs(too_long.to_string()),
            }
        }
        let Some(answer) = answer else { continue };
        if request.is_none() && planner::answer(&situation) != *answer {
            differs("the built-in planner answers differently".into());
        }
        let checked = check(&situation, answer, &asked);
        let was = [&call.problems[..], &call.corrections].concat().join(" ");
        let now = [checked.value.as_ref().err().cloned().unwrap_or_default(), checked.corrections].concat().join(" ");
        if was != now {
            differs(format!("the checks said “{was}” and now say “{now}”"));
        }
        decided = checked.value.ok();
    }
    if let Some((recorded, ledger)) = outcome {
        let mut decided = decided.unwrap_or_default();
        // What Judge held back is taken as recorded.
        decided
            .hold_back(|planned| recorded.held.iter().find(|it| it.planned == *planned).map(|it| it.because.clone()));
        drop_unserved(&mut decided, dossier);
        if decided.plan != recorded.plan {
            differences.push("the orders or messages differ".into());
        }
        if amended_ledger(dossier, &decided) != ledger {
            differences.push("the ledger differs".into());
        }
    }
    differences
}
