//! A model's reply, whichever way it was framed. The real framing is unknown.

use serde::Deserialize;
use serde_json::{Value, json};
use world::Event;

/// Where the usual streaming formats put each piece of text.
const PIECE: [&str; 9] = [
    "/delta",
    "/textDelta",
    "/text",
    "/content",
    "/chunk",
    "/token",
    "/message",
    "/choices/0/delta/content",
    "/candidates/0/content/parts/0/text",
];

#[derive(Debug, Clone, PartialEq)]
pub enum Reply {
    Json(Value),
    Text(String),
    /// A stream of pieces, which looks no different for being unfinished.
    Streamed(Box<Reply>),
    /// JSON that stops short.
    Broken,
}

/// An event as a response, the cache or a card gives it.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Told {
    date: Option<String>,
    title: String,
    description: Option<String>,
    hidden_from_player: Option<bool>,
}

/// The events that the player is meant to see.
pub fn visible(told: Vec<Told>) -> Vec<Event> {
    (told.into_iter())
        .filter(|event| event.hidden_from_player != Some(true))
        .filter(|event| !super::state::is_bookkeeping(&event.title, event.description.as_deref().unwrap_or_default()))
        .map(|Told { date, title, description, .. }| Event {
            date: date.as_deref().and_then(super::standing::date),
            title,
            description: description.unwrap_or_default(),
        })
        .collect()
}

impl Reply {
    pub fn decode(body: &[u8]) -> Self {
        let text = String::from_utf8_lossy(body);
        if let Some(pieces) = server_sent(&text) {
            return Self::assemble(&pieces);
        }
        match Self::plain(&text) {
            // The first line of a stream of pieces.
            Self::Json(value)
                if (piece_text(&value).is_some() && value.get("message").is_none()) || value.get("title").is_some() =>
            {
                Self::assemble(&[text.into()])
            }
            Self::Broken => {
                let values: Result<Vec<Value>, _> = serde_json::Deserializer::from_str(&text).into_iter().collect();
                values.map_or(Self::Broken, |values| {
                    Self::assemble(&values.iter().map(Value::to_string).collect::<Vec<_>>())
                })
            }
            reply => reply,
        }
    }

    fn plain(text: &str) -> Self {
        let fenced = text.trim().strip_prefix("```json").and_then(|text| text.strip_suffix("```"));
        let text = fenced.unwrap_or(text).trim();
        match serde_json::from_str(text) {
            Ok(Value::String(text)) => Self::Text(text),
            Ok(value @ (Value::Object(_) | Value::Array(_))) => Self::Json(value),
            _ if text.starts_with('{') => Self::Broken,
            _ => Self::Text(text.into()),
        }
    }

    fn assemble(pieces: &[String]) -> Self {
        let parse = |piece: &String| {
            serde_json::from_str(piece).ok().filter(|value: &Value| value.is_object() || value.is_string())
        };
        let Some(values) = pieces.iter().map(parse).collect::<Option<Vec<Value>>>() else {
            return Self::plain(&pieces.concat()).unless_whole();
        };
        let events =
            values.iter().map(|value| value.get("event").unwrap_or(value)).filter(|event| event["title"].is_string());
        let events: Vec<&Value> = events.collect();
        if let Some(whole) = values.iter().rfind(|value| value["events"].is_array()) {
            return Self::Streamed(Self::Json(whole.clone()).into());
        } else if !events.is_empty() {
            return Self::Streamed(Self::Json(json!({ "events": events })).into());
        }
        let mut text = String::new();
        for value in &values {
            let piece = piece_text(value).unwrap_or_default();
            // A stream of whole messages repeats all that went before.
            if value["message"].is_string() && piece.starts_with(&text) {
                text.clear();
            }
            text.push_str(piece);
        }
        Self::plain(&text).unless_whole()
    }

    fn unless_whole(self) -> Self {
        if self.is_whole() { self } else { Self::Streamed(self.into()) }
    }

    /// Whether it is complete, even if its connection stays open or was then aborted.
    pub fn is_whole(&self) -> bool {
        matches!(self, Self::Json(_))
    }

    pub fn field(&self, name: &str) -> Option<&Value> {
        match self {
            Self::Json(value) => value.get(name),
            Self::Streamed(reply) => reply.field(name),
            Self::Text(_) | Self::Broken => None,
        }
    }

    pub fn message(&self) -> Option<&str> {
        let message = match self {
            Self::Text(text) => Some(text.as_str()),
            Self::Streamed(reply) => reply.message(),
            Self::Json(_) | Self::Broken => self.field("message")?.as_str(),
        };
        message.map(str::trim).filter(|message| !message.is_empty())
    }

    /// `None` when it is not a list of events at all.
    pub fn events(&self) -> Option<Vec<Event>> {
        let told = self.field("events")?.as_array()?.iter().filter_map(|event| Told::deserialize(event).ok());
        Some(visible(told.collect()))
    }
}

fn piece_text(value: &Value) -> Option<&str> {
    value.as_str().or_else(|| PIECE.iter().find_map(|place| value.pointer(place)?.as_str()))
}

/// The data of each server-sent event, if that is what the text is.
fn server_sent(text: &str) -> Option<Vec<String>> {
    ["data:", "event:", "id:", "retry:", ":"].iter().find(|field| text.trim_start().starts_with(**field))?;
    let text = text.replace("\r\n", "\n");
    let data = |event: &str| {
        let lines = event.lines().filter_map(|line| line.strip_prefix("data:"));
        lines.map(|line| line.strip_prefix(' ').unwrap_or(line)).collect::<Vec<_>>().join("\n")
    };
    Some(text.split("\n\n").map(data).filter(|data| !data.is_empty() && data != "[DONE]").collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn frames(pieces: impl IntoIterator<Item = String>) -> String {
        pieces.into_iter().map(|piece| format!("data: {piece}\n\n")).chain(["data: [DONE]\n\n".into()]).collect()
    }

    #[test]
    fn a_message_is_read_from_every_framing() {
        let whole = json!({ "message": "Tenez 東京 bon", "mapMode": {} }).to_string();
        let halves = || [whole[..9].to_owned(), whole[9..].to_owned()];
        for body in [
            whole.clone(),
            "Tenez 東京 bon".into(),
            format!("```json\n{whole}\n```"),
            frames([whole.clone()]),
            frames(halves()),
            frames(halves().map(|half| json!({ "delta": half }).to_string())),
            frames(["Tenez", " 東京 bon"].map(|piece| json!(piece).to_string())),
            frames(["Tenez", "Tenez 東京 bon"].map(|piece| json!({ "message": piece }).to_string())),
            halves().map(|half| format!("{}\n", json!({ "text": half }))).concat(),
        ] {
            assert_eq!(Reply::decode(body.as_bytes()).message(), Some("Tenez 東京 bon"), "{body}");
        }
    }

    #[test]
    fn an_unfinished_reply_is_not_whole() {
        for body in [r#"{"message": "Hold"#, "Hold", "data: {\"message\": \"Hold\"}\n\n", "{\"text\": \"Hold\"}\n", ""]
        {
            assert!(!Reply::decode(body.as_bytes()).is_whole(), "{body}");
        }
        assert_eq!(Reply::decode(br#"{"message": "Hold"#).message(), None);
    }

    #[test]
    fn events_hidden_from_the_player_stay_hidden() {
        let body = json!({ "events": [{ "date": "0218-03-01 BC", "title": "Alps" }, { "title": "Plot", "hiddenFromPlayer": true },
            { "title": "Snapshot_Event 4" }, { "title": "Ledger", "description": "{\"fleet\": 7}" }] });
        let events = Reply::decode(body.to_string().as_bytes()).events().unwrap();
        assert_eq!(
            events,
            [Event { date: world::Date::new(-218, 3, 1), title: "Alps".into(), description: String::new() }]
        );
    }
}
