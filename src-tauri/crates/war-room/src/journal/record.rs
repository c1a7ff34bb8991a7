//! The lines of `journal.jsonl`.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::from_slice;
use world::{Changes, ChatMessage, Date};

use super::Call;
use crate::{Digest, Held, Plan, Planned, PlannedMessage, ledger::Settled};

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Record {
    pub id: u32,
    /// The record that this one follows from.
    pub parent: Option<u32>,
    pub at: Timestamp,
    #[serde(flatten)]
    pub entry: Entry,
}

impl Record {
    /// Serde copies a whole line to find its tag, which would be most of the time that a long campaign takes to open.
    pub(super) fn parse(json: &[u8]) -> serde_json::Result<Self> {
        #[derive(Deserialize)]
        struct Head<'a> {
            id: u32,
            parent: Option<u32>,
            at: Timestamp,
            kind: &'a str,
        }
        let Head { id, parent, at, kind } = from_slice(json)?;
        let entry = match kind {
            "observation" => Entry::Observation(from_slice(json)?),
            "reconciliation" => Entry::Reconciliation(from_slice(json)?),
            "proposal" => Entry::Proposal(from_slice(json)?),
            "result" => Entry::Result(from_slice(json)?),
            _ => from_slice(json)?,
        };
        Ok(Self { id, parent, at, entry })
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Entry {
    Observation(Observation),
    Reconciliation(Reconciliation),
    Proposal(Deliberation),
    /// Those of Read and Judge.
    Calls {
        calls: Vec<Call>,
    },
    /// The ruler's words were read anew.
    Reading {
        ledger: Digest,
    },
    /// The last jump's news has been held against the ledger.
    Judgement {
        settled: Vec<Settled>,
        ledger: Digest,
    },
    Approval(Approval),
    /// A message that the ruler wrote outside any plan.
    Letter {
        message: PlannedMessage,
    },
    /// Written and synced before the act is tried.
    Attempt {
        act: Act,
    },
    /// A later result for the same attempt replaces an earlier one.
    Result(Outcome),
    Notice {
        text: String,
    },
    /// Play stopped for a person.
    Pause {
        text: String,
    },
}

/// The plan that will be carried out.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Approval {
    pub plan: Plan,
    pub ledger: Digest,
    /// The ruler approved or edited it, so nothing changes it but the ruler.
    #[serde(default)]
    pub by_ruler: bool,
    /// What the ruler took out of the proposal.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub dropped: Vec<Planned>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub held: Vec<Held>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Observation {
    pub game_id: String,
    pub round: u32,
    pub date: Option<Date>,
    pub nation: Option<String>,
    pub world: Digest,
    /// `None` when the world was read for free, without the advisor.
    pub consulted: Option<Consulted>,
    /// Ours first, then the largest rivals. Empty when the map could not be read.
    pub standings: Vec<Standing>,
    pub tab: Tab,
}

/// What the game's tab showed. It is only compared with another `Tab`, since it may count rounds in its own way.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Tab {
    pub round: Option<u32>,
    pub date: Option<Date>,
    pub balance: Option<f64>,
}

impl Tab {
    /// `None` when the two have nothing to compare.
    pub fn compare(&self, earlier: &Self) -> Option<std::cmp::Ordering> {
        let by_round = self.round.zip(earlier.round).map(|(now, then)| now.cmp(&then));
        by_round.or(self.date.zip(earlier.date).map(|(now, then)| now.cmp(&then)))
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Consulted {
    pub question: String,
    /// Tells whether `current_state.json` is still this observation's. The text is not stored.
    pub state: Digest,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, specta::Type)]
pub struct Standing {
    pub polity: String,
    pub regions: u32,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Reconciliation {
    /// Since the previous round's map.
    pub changes: Changes,
    pub settled: Vec<Settled>,
    /// What became of each of the previous turn's orders.
    pub fates: Vec<Fate>,
    /// The game's main figures and those that a goal names, for charts.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub figures: Vec<(String, f64)>,
    /// The operations that could change, as they were before, for replay.
    pub open: Digest,
    pub ledger: Digest,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, specta::Type)]
pub struct Deliberation {
    pub briefing_version: u32,
    /// Every input of the decision.
    pub dossier: Digest,
    pub constitution: Digest,
    /// What the decision rested on besides the game. A waiting plan is stale once that has changed.
    pub basis: Option<Basis>,
    pub calls: Vec<Call>,
    /// `None` when no answer passed the checks.
    pub proposal: Option<Digest>,
    pub summary: Option<String>,
    /// The digest of the dossier's ledger with the proposal merged in, for replay to compare.
    pub amended_ledger: Option<Digest>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, specta::Type)]
pub struct Basis {
    /// The constitution and the handbook.
    pub documents: Digest,
    pub directives: Digest,
    /// The goals and red lines, and the ruler's own steps, rulings and abandonments.
    pub rulings: Digest,
    pub model: Digest,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, specta::Type)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Act {
    Order {
        text: String,
    },
    Message {
        to: Vec<String>,
        text: String,
    },
    Jump {
        length: String,
    },
    /// To the advisor.
    Question {
        text: String,
    },
    /// Of the game. `library` has the ids of the account's games until then, if they could be read.
    Creation {
        scenario: String,
        nation: String,
        library: Option<Vec<String>>,
    },
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Outcome {
    pub verdict: Verdict,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub detail: Option<String>,
    /// It was rejected for what it is, so trying it again is of no use.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub for_good: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub replies: Vec<ChatMessage>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub headlines: Vec<String>,
    /// A jump's events, whole.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub events: Option<Digest>,
    /// The date that a jump arrived at.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub arrived: Option<Date>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Accepted,
    Rejected,
    #[default]
    Unknown,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum Fate {
    /// Approved, and certainly not in the game yet.
    Planned,
    /// Tried, with no proof either way.
    Unknown,
    /// The page showed it.
    Entered,
    /// The game's own history lists it.
    Confirmed,
    /// The round ended without it.
    Missing,
}
