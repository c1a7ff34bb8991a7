//! Putting one question to a model: ask, check, repair once, try the fallback, or give up.

use std::time::Instant;

use serde::de::DeserializeOwned;
use serde_json::Value;
use war_room::{
    BriefingStyle, Settings, Usage,
    journal::{Call, Exchange, Purpose, Request},
};

use crate::{
    TooLong, json,
    model::{self, Model, Wait},
};

/// With less room than this, in bytes, the full briefing would be little but its own instructions.
const SMALL_WINDOW: usize = 20_000;

pub enum Mind {
    /// Never stands in for a model: it plays only where it was chosen.
    BuiltIn,
    Model {
        first: Box<Model>,
        fallback: Option<Box<Model>>,
        cheap: Option<Box<Model>>,
    },
}

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    TooLong(#[from] TooLong),
    #[error(transparent)]
    Model(#[from] model::Error),
    #[error("The model gave no usable answer, and nothing was entered. {} Try again, or choose another model.", .0.join(" "))]
    Refused(Vec<String>),
}

pub struct Session<'a> {
    pub(crate) mind: &'a Mind,
    characters: usize,
    style: BriefingStyle,
    /// Each call goes in as it ends, so that what was paid for is known even if the work is cancelled.
    pub(crate) log: &'a mut Vec<Exchange>,
    waiting: &'a (dyn Fn(Wait) + Sync),
}

/// How much a request may hold.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Fit {
    pub characters: usize,
    /// The model's window, which holds fewer characters of most scripts.
    pub bytes: usize,
    pub lean: bool,
}

pub(crate) struct Prompt {
    pub system: String,
    pub user: String,
    pub schema: Value,
    /// The characters that it was fitted to.
    pub room: usize,
}

/// An answer that was refused, for the model to mend.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Repair<'a> {
    pub answer: &'a str,
    pub problems: &'a [String],
}

#[derive(Debug)]
pub(crate) struct Checked<T> {
    /// `Err` holds why the answer cannot be used.
    pub value: Result<T, Vec<String>>,
    pub corrections: Vec<String>,
}

impl Fit {
    pub fn of(characters: usize, bytes: usize, style: BriefingStyle) -> Self {
        let small = bytes.min(characters.saturating_mul(2)) < SMALL_WINDOW;
        Self { characters, bytes, lean: style == BriefingStyle::Lean || style == BriefingStyle::Auto && small }
    }

    /// For a request that is not fitted byte by byte.
    pub fn room(self) -> usize {
        self.characters.min(self.bytes / 2)
    }
}

impl Prompt {
    pub fn new(system: impl Into<String>, user: String, schema: Value) -> Self {
        Self { system: system.into(), user, schema, room: 0 }
    }

    pub fn request(&self) -> Request {
        Request { system: self.system.clone(), user: self.user.clone(), schema: self.schema.to_string() }
    }
}

impl<'a> Repair<'a> {
    /// What the next call is told about this one.
    pub fn of(exchange: &'a Exchange) -> Option<Self> {
        exchange.answer.as_deref().map(|answer| Self { answer, problems: &exchange.call.problems })
    }
}

impl<'a> Session<'a> {
    pub fn new(
        mind: &'a Mind,
        settings: &Settings,
        log: &'a mut Vec<Exchange>,
        waiting: &'a (dyn Fn(Wait) + Sync),
    ) -> Self {
        Self { mind, characters: settings.briefing_characters as usize, style: settings.briefing, log, waiting }
    }

    /// The model to ask, and the one to ask when it fails.
    fn models(&self, purpose: Purpose) -> Option<(&'a Model, Option<&'a Model>)> {
        match self.mind {
            Mind::BuiltIn => None,
            Mind::Model { first, cheap: Some(cheap), .. } if purpose != Purpose::Decide => Some((cheap, Some(first))),
            Mind::Model { first, fallback, .. } => Some((first, fallback.as_deref())),
        }
    }

    async fn fit_for(&self, model: &Model) -> Fit {
        Fit::of(self.characters, model.prompt_room().await.unwrap_or(usize::MAX), self.style)
    }

    /// `None` when there is no model.
    pub(crate) async fn fit(&self, purpose: Purpose) -> Option<Fit> {
        Some(self.fit_for(self.models(purpose)?.0).await)
    }

    pub(crate) async fn ask<T>(
        &mut self,
        purpose: Purpose,
        write: impl Fn(Fit, Option<Repair>) -> Result<Prompt, TooLong>,
        check: impl Fn(&str, &Value) -> Checked<T>,
    ) -> Result<T, Failure> {
        let Some((first, mut fallback)) = self.models(purpose) else { return Err(Failure::Refused(Vec::new())) };
        let (mut model, mut may_repair, earlier) = (first, true, self.log.len());
        loop {
            let fit = self.fit_for(model).await;
            let prompt = write(fit, self.log[earlier..].last().and_then(Repair::of))?;
            let started = Instant::now();
            let asked = model::Prompt { system: &prompt.system, user: &prompt.user, schema: &prompt.schema };
            let reply = model.ask(&asked, self.waiting).await;
            let milliseconds = started.elapsed().as_millis() as u32;
            let mut call = Call { purpose, room: prompt.room as u32, lean: fit.lean, milliseconds, ..Call::default() };
            let (answer, result) = match reply {
                Ok(reply) => {
                    let Checked { value, corrections } = check(&reply.text, &prompt.schema);
                    call.problems = value.as_ref().err().cloned().unwrap_or_default();
                    (call.usage, call.corrections) = (Some(reply.usage), corrections);
                    (Some(reply.text), value.map_err(Failure::Refused))
                }
                Err(error) => {
                    call.usage = error.usage.clone().or(Some(Usage { dollars: Some(0.0), ..Usage::default() }));
                    call.problems.push(error.message.clone());
                    (None, Err(error.into()))
                }
            };
            self.log.push(Exchange { call, request: Some(prompt.request()), answer });
            match result {
                Ok(value) => return Ok(value),
                Err(Failure::Model(error)) if !error.allows_fallback() => return Err(error.into()),
                Err(Failure::Refused(_)) if may_repair => {}
                Err(failure) => model = fallback.take().ok_or(failure)?,
            }
            may_repair = false;
        }
    }

    /// For a question to which any answer in the schema will do.
    pub(crate) async fn ask_for<T: DeserializeOwned>(
        &mut self,
        purpose: Purpose,
        prompt: Prompt,
    ) -> Result<T, Failure> {
        let write = |_, repair: Option<Repair>| {
            let again = if repair.is_some() { "\nAnswer with one JSON object, and nothing else.\n" } else { "" };
            Ok(Prompt::new(prompt.system.clone(), prompt.user.clone() + again, prompt.schema.clone()))
        };
        let check = |text: &str, schema: &Value| {
            let mut corrections = Vec::new();
            let value = json::read(text, schema, &mut corrections).map_err(|why| vec![why.to_string()]);
            Checked { value, corrections }
        };
        self.ask(purpose, write, check).await
    }

    /// Notes, against the last call, something of its answer that was not taken.
    pub(crate) fn correct(&mut self, correction: String) {
        self.log.last_mut().into_iter().for_each(|last| last.call.corrections.push(correction.clone()));
    }
}
