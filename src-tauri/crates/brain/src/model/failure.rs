//! What went wrong, read from the body first: a bad Gemini key is a 400, and a 429 may last a second or a month.

use std::sync::LazyLock;
use std::time::Duration;

use regex::Regex;
use serde_json::Value;
use war_room::{Provider, Usage};

use super::about;
use super::dialect::Rejected;
use super::server::Server;
use super::wire::items;

#[derive(Debug, Clone, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    pub kind: ErrorKind,
    pub message: String,
    /// A cut-off or refused answer is still billed.
    pub usage: Option<Usage>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ErrorKind {
    Setup,
    Key,
    /// A daily quota, credits or a spending limit.
    Quota,
    /// The person's own daily limit.
    Limit,
    Refused,
    CutOff,
    /// A success that holds no answer.
    Garbled,
    PromptTooLong,
    /// Transient, and the retries are used up.
    Unavailable,
    /// Requests that may have been billed went unanswered.
    Unanswered,
}

impl Error {
    pub(super) fn new(kind: ErrorKind, message: impl Into<String>) -> Error {
        Error { kind, message: message.into(), usage: None }
    }

    /// Whether another model may be asked instead. What only the person can mend is not played around.
    pub fn allows_fallback(&self) -> bool {
        use ErrorKind::*;
        match self.kind {
            Refused | CutOff | Garbled | Unavailable | Unanswered => true,
            Setup | Key | Quota | Limit | PromptTooLong => false,
        }
    }
}

/// One failed attempt.
pub(super) struct Failure {
    pub error: Error,
    pub remedy: Remedy,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Remedy {
    None,
    /// For as long as the server asked, if it did.
    Wait(Option<Duration>),
    /// The request may have been billed.
    SendOnceMore,
    /// The reply was an odd one, and the next may not be.
    AskAgain,
    /// The model rejected something that we can do without.
    Simplify(Rejected),
}

impl Failure {
    pub fn odd(kind: ErrorKind, message: String) -> Failure {
        Failure { error: Error::new(kind, message), remedy: Remedy::AskAgain }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        Failure { error, remedy: Remedy::None }
    }
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Error {
        failure.error
    }
}

const BAD_KEY: &[&str] = &[
    "api_key_invalid",
    "invalid_api_key",
    "authentication_error",
    "api key not valid",
    "api key expired",
    "invalid api key",
    "incorrect api key",
];
const DAILY_QUOTA: &[&str] = &["perday", "per day", "per-day"];
const NO_CREDIT: &[&str] = &[
    "insufficient_quota",
    "insufficient_user_quota",
    "exceeded_current_quota",
    "credit_balance",
    "budget_exceeded",
    "payment required",
    "arrearage",
    "余额不足",
    "欠费",
    "spend_limit",
    "spend limit",
    "spending cap",
    "usage limits",
    "billing_hard_limit",
    "key limit exceeded",
];
/// Every provider has its own sentence for an empty balance.
static EMPTY_BALANCE: LazyLock<Regex> = LazyLock::new(|| {
    let money = "(balance|credits?|funds|money)";
    let lack = "(insufficient|not enough|no|out of|too low|exhausted|depleted|empty|used (up|all))";
    let between = "[ _]([a-z]+[ _]){0,3}";
    Regex::new(&format!(r"\b({lack}{between}{money}|{money}{between}{lack})\b")).unwrap()
});
const TOO_LONG: &[&str] = &[
    "exceed_context_size",
    "context_length_exceeded",
    "context length",
    "context size",
    "context window",
    "prompt is too long",
    "maximum number of tokens",
    "request too large",
];
const MODERATED: &[&str] = &["moderation", "flagged", "content_filter", "content_policy"];
const CANNOT_LOAD: &[&str] = &["more system memory", "runner process has terminated"];
const TUNING: &[&str] = &["thinking", "effort", "prompt_cache", "max_tokens", "max_completion_tokens"];
const BOUNDS: &[&str] = &["maxitems", "maxlength", "grammar"];
/// The last is OpenRouter's, when no route takes a schema.
const FORMAT: &[&str] = &[
    "response_format",
    "response format",
    "schema",
    "json_object",
    "json mode",
    "structured output",
    "grammar",
    "handle the requested parameters",
];
const WORKSPACE: &[&str] = &["workspace-id", "workspace_id", "workspace id"];
/// A rate limit that lasts longer than this is a quota.
const LONGEST_RATE_LIMIT: Duration = Duration::from_secs(3600);

pub(super) fn classify(server: &Server, status: u16, body: &Value, delay: Option<Duration>) -> Failure {
    use ErrorKind::{Garbled, Key, PromptTooLong, Quota, Refused, Setup, Unavailable};
    // Google wraps its errors in a list on some paths.
    let body = body.get(0).unwrap_or(body);
    let error = body.get("error").unwrap_or(body);
    let delay = delay.or_else(|| google_delay(error));
    // OpenRouter returns the text that it flagged, which must not be read as its own words.
    let evidence =
        if error["metadata"]["flagged_input"].is_null() { body.to_string().to_lowercase() } else { "flagged".into() };
    let says = |markers: &[&str]| markers.iter().any(|marker| evidence.contains(marker));
    let fail = |kind, happened: &str, advice: &str, remedy| {
        let message = format!("{} {happened} ({}). {advice}", server.name, quotation(server, status, error));
        Failure { error: Error::new(kind, message.trim_end()), remedy }
    };
    let stop = |kind, happened, advice: &str| fail(kind, happened, advice, Remedy::None);
    let rejected = Rejected { tuning: says(TUNING), bounds: says(BOUNDS), format: says(FORMAT) };
    let simplify = Remedy::Simplify(rejected);
    match status {
        300..400 => stop(Setup, "redirects elsewhere", "Regent follows no redirect, so give the final base URL."),
        _ if status == 401 || says(BAD_KEY) => {
            let happened = if server.has_key() { "rejected the API key" } else { "needs an API key" };
            stop(Key, happened, &key_advice(server.provider))
        }
        402 if says(&["in_flight_budget"]) => fail(Unavailable, "is busy", "", Remedy::Wait(delay)),
        429 if says(&["limit: 0"]) => {
            stop(Quota, "gives this key no quota for the model", "Turn on billing or choose another model.")
        }
        429 if says(DAILY_QUOTA) => {
            stop(Quota, "says the daily quota is used up", "Resume tomorrow, turn on billing or choose another model.")
        }
        _ if status == 402 || says(NO_CREDIT) || EMPTY_BALANCE.is_match(&evidence) => {
            stop(Quota, "says the credit or spending limit is used up", "Add credit or raise the limit, then resume.")
        }
        429 if delay > Some(LONGEST_RATE_LIMIT) => {
            stop(Quota, "says the quota is used up for now", "Resume later or choose another model.")
        }
        400 if server.provider == Provider::Anthropic && says(WORKSPACE) => {
            stop(Key, "needs a key that belongs to one workspace", "Make such a key in its console, and enter that.")
        }
        400 | 422 if rejected.tuning && says(TOO_LONG) => {
            fail(PromptTooLong, "found the prompt too long", SHORTEN, simplify)
        }
        _ if status == 413 || says(TOO_LONG) => stop(PromptTooLong, "found the prompt too long", SHORTEN),
        400 | 422 if rejected != Rejected::default() => {
            fail(Setup, "rejected a setting", "Choose another model.", simplify)
        }
        200 | 404 | 500 | 501 if rejected.format => {
            fail(Setup, "cannot follow the answer's format", "Choose another model.", simplify)
        }
        400 | 403 if says(MODERATED) => {
            fail(Refused, "refused the prompt", "Reword the constitution or choose another model.", Remedy::AskAgain)
        }
        200 => {
            fail(Garbled, "sent an error instead of an answer", "If that lasts, check the base URL.", Remedy::AskAgain)
        }
        403 => stop(Key, "denied access", "Check that the API key may use this model."),
        404 | 405 | 501 => {
            stop(Setup, "has no such model or path", &format!("Check the model id and the base URL, {}.", server.base))
        }
        429 => fail(Unavailable, "is limiting the rate of requests", "", Remedy::Wait(delay)),
        500 if says(CANNOT_LOAD) => stop(Setup, "cannot load the model", "See its log, or choose a smaller model."),
        408 | 500.. => fail(Unavailable, "is overloaded or failing", "", Remedy::Wait(delay)),
        _ => stop(Setup, "rejected the request", "Check the model id and the base URL."),
    }
}

/// A gateway that has already sent its 200 can only report a failure in the body.
pub(super) fn inside_success(server: &Server, error: &Value, delay: Option<Duration>) -> Failure {
    let code = error["code"].to_string().trim_matches('"').parse().ok().filter(|code| (400..600).contains(code));
    classify(server, code.unwrap_or(if error.is_string() { 200 } else { 502 }), error, delay)
}

pub(super) const SHORTEN: &str = "Lower the briefing limit, or use a model with a larger context window.";

pub(super) fn key_advice(provider: Provider) -> String {
    let usual = about(provider).key_variable.map(|variable| format!("{variable} or ")).unwrap_or_default();
    format!("Set {usual}REGENT_API_KEY, or enter the key in the app's Settings.")
}

fn quotation(server: &Server, status: u16, error: &Value) -> String {
    let said = [&error["message"], &error["msg"], &error["detail"], error].into_iter().find_map(Value::as_str);
    // A proxy's HTML error page says nothing that its status does not.
    match said.map(|said| server.quote(said)).filter(|said| !said.is_empty() && !said.starts_with('<')) {
        Some(said) => format!("HTTP {status}: {said}"),
        None => format!("HTTP {status}"),
    }
}

fn google_delay(error: &Value) -> Option<Duration> {
    let delay = items(&error["details"]).find_map(|detail| detail["retryDelay"].as_str())?;
    Duration::try_from_secs_f64(delay.strip_suffix('s')?.parse().ok()?).ok()
}
