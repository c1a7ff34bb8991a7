//! The events of one jump, in the shape of the jump schema.

use jiff::ToSpan;
use jiff::civil::Date;
use serde::Serialize;
use serde_json::Value;

const MOST_EVENTS: usize = 7;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Event {
    pub date: Date,
    pub title: String,
    pub description: String,
    pub map_changes: Vec<Value>,
    /// Changes that the jump's response announces and the map never makes.
    #[serde(skip)]
    pub boasts: Vec<Value>,
}

/// Folds a crowded week's earliest events into one, then spreads them all over the days of the jump.
pub fn edit(events: &mut Vec<Event>, days: u16) {
    if events.len() > MOST_EVENTS {
        let folded: Vec<_> = events.drain(1..=events.len() - MOST_EVENTS).collect();
        let digest = &mut events[0];
        digest.title = "A crowded week of government business".to_owned();
        for event in folded {
            digest.description += &format!("\n\n{}", event.description);
            digest.map_changes.extend(event.map_changes);
            digest.boasts.extend(event.boasts);
        }
    }
    let count = events.len() as i64;
    for (event, nth) in events.iter_mut().zip(1..) {
        event.date = event.date.saturating_add((nth * i64::from(days) / count).days());
    }
}

pub fn armies(count: usize) -> String {
    if count == 1 { "1 army".to_owned() } else { format!("{count} armies") }
}
