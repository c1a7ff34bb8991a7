//! What the model answers in every benchmark's turn.

use crate::scripted::{orders, round};

/// Each gets an event of its own. `#` stands for the round, so that none is refused as a repeat.
pub const ORDERS: [&str; 6] = [
    "Build factories in France, and put the new works of week # under the ministry of supply.",
    "Raise a new army in France from the recruits who came of age in week #.",
    "Fortify France, beginning with the stretch that the survey of week # found weakest.",
    "Offer Spain a trade agreement on the terms that our envoys drew up in week #.",
    "Offer Italy a trade agreement on the terms that our envoys drew up in week #.",
    "Propose an alliance to Portugal, and send the envoys of week # to sign it.",
];

pub fn six_orders(prompt: &str) -> serde_json::Value {
    orders(&ORDERS.map(|order| order.replace('#', &round(prompt).to_string())).each_ref().map(String::as_str))
}
