//! What the Brain proposes, once it has passed its checks.

use serde::{Deserialize, Serialize};

use crate::{
    Digest,
    ledger::{Objective, Operation, Promise, Reading, Stance},
};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, specta::Type)]
pub struct Proposal {
    pub summary: String,
    pub plan: Plan,
    pub amendment: Amendment,
    pub next_advisor_query: Option<String>,
}

/// The part of a proposal that is done in the game, and that the ruler may edit.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, specta::Type)]
pub struct Plan {
    pub orders: Vec<PlannedOrder>,
    pub messages: Vec<PlannedMessage>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, specta::Type)]
pub struct PlannedOrder {
    pub text: String,
    pub operation_id: Option<String>,
    pub step_id: Option<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, specta::Type)]
pub struct PlannedMessage {
    pub to: Vec<String>,
    pub text: String,
    pub operation_id: Option<String>,
}

/// The part of a proposal that changes the ledger, once it is approved.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, specta::Type)]
pub struct Amendment {
    /// Each holds only its new and changed steps.
    pub operations: Vec<Operation>,
    /// New objectives, with the digest of the constitution that they were drawn from.
    pub objectives: Option<(Digest, Vec<Objective>)>,
    pub readings: Vec<Reading>,
    pub stances: Vec<Stance>,
    pub promises: Vec<Promise>,
    pub belief: Option<String>,
}
