//! Stances and promises, and keeping them true to the treaties that the game publishes.

use serde::{Deserialize, Serialize};
use world::{Condition, Facts, Tie, names};

use super::{Evidence, Ledger};

const ALLIED: &str = "allied";
const AT_WAR: &str = "at war";

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, specta::Type)]
pub struct Stance {
    pub nation: String,
    pub stance: String,
    pub note: String,
}

impl Stance {
    pub const ALL: [&str; 6] = [ALLIED, "friendly", "neutral", "wary", "hostile", AT_WAR];
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, specta::Type)]
// In TypeScript the name is taken.
#[serde(default, rename = "NotedPromise")]
pub struct Promise {
    /// Zero until the ledger has logged it.
    pub id: u32,
    pub round: u32,
    pub by: String,
    /// The other participants of the chat.
    pub with: Vec<String>,
    pub text: String,
    /// The message that it came from, whole. Empty for a treaty that the game publishes.
    pub message: String,
    /// For such a treaty, what shows that it stands.
    pub test: Option<Condition>,
    pub due_round: Option<u32>,
    pub status: PromiseStatus,
    pub evidence: Option<Evidence>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, specta::Type, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum PromiseStatus {
    #[default]
    Open,
    Kept,
    Broken,
}

impl Promise {
    pub fn is_open(&self) -> bool {
        self.status == PromiseStatus::Open
    }

    pub fn is_due(&self, round: u32) -> bool {
        self.is_open() && self.due_round.is_some_and(|due| due <= round)
    }
}

impl Ledger {
    pub(super) fn log_promise(&mut self, promise: Promise) {
        self.last_id += 1;
        self.promises.push(Promise { id: self.last_id, ..promise });
    }

    pub(super) fn follow_relations(&mut self, facts: &Facts, round: u32) {
        if let Some(atlas) = &facts.atlas {
            self.stances.retain(|it| atlas.polity(&it.nation).is_some_and(|polity| !polity.regions.is_empty()));
        }
        let Some(relations) = &facts.world.relations else { return };
        for (tie, stance, after) in [(Tie::Alliance, ALLIED, "neutral"), (Tie::War, AT_WAR, "wary")] {
            for old in self.stances.iter_mut().filter(|it| it.stance == stance) {
                if !facts.world.is_tied(tie, &old.nation) {
                    (old.stance, old.note) = (after.into(), format!("No longer {stance}, as of round {round}."));
                }
            }
            for nation in relations.iter().filter(|it| it.tie == tie).map(|it| &it.with) {
                if !self.stances.iter().any(|it| it.stance == stance && names::same(&it.nation, nation)) {
                    self.stances.retain(|it| !names::same(&it.nation, nation));
                    let note = format!("The game has listed it since round {round}.");
                    self.stances.push(Stance { nation: nation.clone(), stance: stance.into(), note });
                }
            }
        }

        for promise in self.promises.iter_mut().filter(|promise| promise.is_open()) {
            let lapsed = promise.test.as_ref().and_then(|test| test.measure(facts)).filter(|it| !it.progress.is_met());
            if let Some(measure) = lapsed {
                (promise.status, promise.evidence) =
                    (PromiseStatus::Broken, Some(Evidence::proved(round, &measure.line)));
            }
        }
        for ally in relations.iter().filter(|it| it.tie == Tie::Alliance).map(|it| &it.with) {
            let test = Some(Condition::Relation { tie: Tie::Alliance, polity: Some(ally.clone()), count: 1 });
            if !self.promises.iter().any(|it| it.test == test && (it.is_open() || Evidence::is_ruled(&it.evidence))) {
                let (by, text) = (ally.clone(), "An alliance, which binds us both".into());
                self.log_promise(Promise { round, with: vec![by.clone()], by, text, test, ..Promise::default() });
            }
        }
    }
}
