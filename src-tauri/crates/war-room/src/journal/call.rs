//! Requests to a model, stored as they were sent and answered.

use serde::{Deserialize, Serialize};

use super::Journal;
use crate::{Digest, Error, Lease, Result, Room, Usage, files};

/// Calls that were made between turns, until the next turn journals them.
const UNJOURNALLED: &str = "unjournalled_calls.json";

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, specta::Type, strum::Display)]
#[serde(rename_all = "snake_case")]
pub enum Purpose {
    Read,
    #[default]
    Decide,
    /// Judge, on the news.
    Judge,
    /// Judge, on a plan and the red lines.
    Check,
}

/// One request to a model, or one run of the built-in planner.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, specta::Type)]
#[serde(default)]
pub struct Call {
    pub purpose: Purpose,
    /// `None` for the built-in planner.
    pub usage: Option<Usage>,
    /// The characters that the request was allowed.
    pub room: u32,
    pub lean: bool,
    /// `None` for the built-in planner, and in format 1.
    pub request: Option<Digest>,
    /// `None` when the model gave no whole answer.
    pub answer: Option<Digest>,
    /// Why the answer was refused.
    pub problems: Vec<String>,
    /// What the checks set right or dropped by themselves.
    pub corrections: Vec<String>,
    pub milliseconds: u32,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, specta::Type)]
#[serde(rename = "ModelRequest")]
pub struct Request {
    /// The same from turn to turn, so that providers can cache it.
    pub system: String,
    pub user: String,
    /// As JSON.
    pub schema: String,
}

/// A call with the texts that it names.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, specta::Type)]
pub struct Exchange {
    pub call: Call,
    pub request: Option<Request>,
    pub answer: Option<String>,
}

impl Journal {
    pub fn keep_calls(&mut self, lease: &Lease, log: Vec<Exchange>) -> Result<Vec<Call>> {
        let keep = |Exchange { call, request, answer }| {
            let request = request.map(|request| self.keep(lease, &request)).transpose()?;
            Ok(Call { request, answer: answer.map(|answer| self.keep(lease, &answer)).transpose()?, ..call })
        };
        log.into_iter().map(keep).collect()
    }

    pub fn recall_call(&mut self, call: &Call) -> Result<Exchange> {
        let request = call.request.map(|digest| self.recall(digest)).transpose()?;
        Ok(Exchange { call: call.clone(), request, answer: call.answer.map(|digest| self.recall(digest)).transpose()? })
    }
}

impl Room {
    pub fn leave_calls(&self, log: Vec<Exchange>) -> Result<()> {
        if log.is_empty() {
            return Ok(());
        }
        let (_editing, path) = (self.lock_for_edit()?, self.path(UNJOURNALLED));
        let earlier: Vec<Exchange> = files::read_json(&path)?.unwrap_or_default();
        files::write_json(&path, &[earlier, log].concat())
    }

    pub fn take_calls(&self) -> Result<Vec<Exchange>> {
        let path = self.path(UNJOURNALLED);
        if !path.exists() {
            return Ok(Vec::new());
        }
        let _editing = self.lock_for_edit()?;
        let log = files::read_json(&path)?.unwrap_or_default();
        std::fs::remove_file(&path).map_err(Error::writing(&path))?;
        Ok(log)
    }
}
