//! The lines of `journal.jsonl`.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::from_slice;
use world::{Changes, ChatMessage, Date};

use crate::{Digest, Plan, Usage, ledger::Settled};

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
    /// The plan that will be carried out, with any edits of the ruler's.
    Approval {
        plan: Plan,
        ledger: Digest,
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
    pub calls: Vec<Call>,
    /// `None` when no answer passed the checks.
    pub proposal: Option<Digest>,
    pub summary: Option<String>,
    /// The digest of the dossier's ledger with the proposal merged in, for replay to compare.
    pub amended_ledger: Option<Digest>,
}

/// One request to a model, or one run of the built-in planner.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, specta::Type)]
pub struct Call {
    /// `None` for the built-in planner.
    pub usage: Option<Usage>,
    /// The characters that the briefing was allowed.
    pub room: u32,
    /// The briefing is computed again from the dossier rather than stored.
    pub briefing: Digest,
    /// `None` when the model gave no whole answer.
    pub answer: Option<Digest>,
    /// Why the answer was refused.
    pub problems: Vec<String>,
    /// What the checks set right by themselves.
    pub corrections: Vec<String>,
    pub milliseconds: u32,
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
