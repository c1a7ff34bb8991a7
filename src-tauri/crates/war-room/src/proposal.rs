//! What the Brain proposes, once it has passed its checks, and what the ruler makes of it.

use serde::{Deserialize, Serialize};

use crate::{
    Error, Result, Room, files,
    ledger::{Operation, Promise, Stance},
};

const EDITS: &str = "plan_edits.json";

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, specta::Type)]
pub struct Proposal {
    pub summary: String,
    pub plan: Plan,
    /// Not part of the plan unless the ruler lets it through.
    #[serde(default)]
    pub held: Vec<Held>,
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

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, specta::Type)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Planned {
    Order { order: PlannedOrder },
    Message { message: PlannedMessage },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, specta::Type)]
pub struct Held {
    pub planned: Planned,
    pub because: String,
}

/// The part of a proposal that changes the ledger, once it is approved.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, specta::Type)]
pub struct Amendment {
    /// Each holds only its new and changed steps.
    pub operations: Vec<Operation>,
    pub stances: Vec<Stance>,
    pub promises: Vec<Promise>,
    pub belief: Option<String>,
}

/// A waiting plan as the ruler has left it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, specta::Type)]
pub struct PlanEdits {
    /// The journal's record of the proposal that the ruler was shown.
    pub proposal: u32,
    pub plan: Plan,
    /// The ids of operations to abandon.
    pub dropped_operations: Vec<String>,
    /// What the ruler has taken out and put in, over all of the turn's proposals. The runner keeps these two.
    pub dropped: Vec<Planned>,
    pub added: Vec<Planned>,
}

impl Planned {
    pub fn text(&self) -> &str {
        match self {
            Self::Order { order } => &order.text,
            Self::Message { message } => &message.text,
        }
    }

    pub fn operation_id(&self) -> Option<&str> {
        match self {
            Self::Order { order } => order.operation_id.as_deref(),
            Self::Message { message } => message.operation_id.as_deref(),
        }
    }

    /// The same words to the same hearers, whatever they serve.
    pub fn is(&self, other: &Self) -> bool {
        let hearers = |planned: &'_ Self| match planned {
            Self::Order { .. } => None,
            Self::Message { message } => Some(message.to.clone()),
        };
        world::names::same(self.text(), other.text()) && hearers(self) == hearers(other)
    }
}

impl std::fmt::Display for Planned {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Order { order } => write!(f, "the order “{}”", order.text),
            Self::Message { message } => write!(f, "the message to {} “{}”", message.to.join(" and "), message.text),
        }
    }
}

impl std::fmt::Display for Held {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&format!("Held back: {}. {}", self.planned, self.because).replace(".”.", "”."))
    }
}

impl Plan {
    pub fn items(&self) -> impl Iterator<Item = Planned> {
        let orders = self.orders.iter().map(|order| Planned::Order { order: order.clone() });
        orders.chain(self.messages.iter().map(|message| Planned::Message { message: message.clone() }))
    }

    pub fn has(&self, planned: &Planned) -> bool {
        self.items().any(|item| item.is(planned))
    }

    /// What this plan holds and `other` does not.
    pub fn without(&self, other: &Self) -> impl Iterator<Item = Planned> {
        self.items().filter(|item| !other.has(item))
    }
}

impl FromIterator<Planned> for Plan {
    fn from_iter<T: IntoIterator<Item = Planned>>(items: T) -> Self {
        let mut plan = Self::default();
        for item in items {
            match item {
                Planned::Order { order } => plan.orders.push(order),
                Planned::Message { message } => plan.messages.push(message),
            }
        }
        plan
    }
}

impl Proposal {
    /// Moves out of the plan whatever `why` gives a reason against.
    pub fn hold_back(&mut self, why: impl Fn(&Planned) -> Option<String>) {
        let plan = std::mem::take(&mut self.plan);
        let free = plan.items().filter_map(|planned| match why(&planned) {
            Some(because) => {
                self.held.push(Held { planned, because });
                None
            }
            None => Some(planned),
        });
        self.plan = free.collect();
    }
}

impl Room {
    pub fn plan_edits(&self) -> Result<Option<PlanEdits>> {
        files::read_json(&self.path(EDITS))
    }

    /// `None` discards them.
    pub fn save_plan_edits(&self, edits: Option<&PlanEdits>) -> Result<()> {
        let path = self.path(EDITS);
        match edits {
            Some(edits) => files::write_json(&path, edits),
            None if path.exists() => std::fs::remove_file(&path).map_err(Error::writing(&path)),
            None => Ok(()),
        }
    }
}
