//! Overhearing the page's calls to its model, which are what costs credits.

use std::time::Duration;

use browser::{Capture, End, Probe, Response, Target, clock::Instant};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::watch;

use super::{
    reply::Reply,
    standing::{Standing, no_credits},
};
use crate::{
    Error, ErrorKind, Result,
    hand::{Hand, MOMENT},
};

/// While chunks come faster than this, they are not decoded and the page is not watched between them.
const QUIET: Duration = Duration::from_millis(50);

/// What a request is for. Many features share the one endpoint.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    Advisor,
    Diplomacy,
    NextSpeaker,
    Jump,
    Other,
    /// Not given, or a name that we do not know.
    Unknown,
}

/// All that is kept of a request. The rest, the player's id among it, is never read.
pub struct Request {
    pub prompt: String,
    pub round: Option<u32>,
    pub game_id: Option<String>,
    pub country: Option<String>,
    pub stage: Stage,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Wire {
    /// As bytes, because a prompt may hold half of an emoji, which is not valid in a `String`.
    prompt: serde_bytes::ByteBuf,
    round: Value,
    #[serde(rename = "gameID")]
    game_id: Value,
    #[serde(rename = "countryID")]
    country_id: Value,
    prompt_stage: Value,
    json_schema: Value,
}

impl Request {
    pub fn read(body: &[u8]) -> Option<Self> {
        let wire: Wire = serde_json::from_slice(body).ok()?;
        let schema = wire.json_schema.to_string();
        let stage = match wire.prompt_stage.as_str().unwrap_or_default() {
            "chatWithAdvisor" => Stage::Advisor,
            "chatWithUser" => Stage::Diplomacy,
            "nextSpeaker" => Stage::NextSpeaker,
            "jumpForward" | "autoJumpForward" => Stage::Jump,
            "actions" | "descriptionToAction" | "eventConsolidator" | "gameMaster" => Stage::Other,
            stage if stage.starts_with("catalyst") || stage.contains("mote") => Stage::Other,
            _ if schema.contains("mapMode") => Stage::Advisor,
            _ if schema.contains("mapChanges") || wire.json_schema["name"] == "events" => Stage::Jump,
            _ if schema.contains("nextSpeaker") => Stage::NextSpeaker,
            _ => Stage::Unknown,
        };
        let round =
            wire.round.as_u64().and_then(|round| round.try_into().ok()).or_else(|| wire.round.as_str()?.parse().ok());
        let text = |value: Value| value.as_str().map(String::from);
        let prompt = String::from_utf8_lossy(&wire.prompt).into_owned();
        Some(Self { prompt, round, game_id: text(wire.game_id), country: text(wire.country_id), stage })
    }
}

pub struct Call {
    pub request: Request,
    pub response: watch::Receiver<Response>,
}

pub enum Heard {
    Call(Call),
    /// The index of the probe that held, and its answer.
    Sign(usize, Value),
    Nothing,
}

pub struct Wiretap {
    capture: Capture,
    load: f64,
    /// When the game offered more tokens. That means an empty balance only if no call then succeeds.
    dunned: Option<Instant>,
    served: bool,
    refused: bool,
}

impl Wiretap {
    pub async fn start(hand: &Hand, standing: &Standing) -> Result<Self> {
        let capture = hand.tab.capture(|url| url.path().trim_end_matches('/').ends_with("/api/simple-chat")).await?;
        Ok(Self { capture, load: standing.load, dunned: None, served: false, refused: false })
    }

    /// The next call, unless one of `signs` holds first.
    pub async fn next(
        &mut self,
        hand: &Hand,
        signs: &[Probe],
        targets: &[Target<'_>],
        deadline: Instant,
    ) -> Result<Heard> {
        loop {
            let refused_at = self.dunned.filter(|_| !self.served).map(|at| at + 2 * MOMENT);
            let patience = refused_at.map_or(deadline, |at| at.min(deadline)).left();
            let probes = self.alarms(signs);
            tokio::select! {
                biased;
                exchange = self.capture.next() => {
                    let exchange = exchange?;
                    if let Some(request) = Request::read(&exchange.request) {
                        return Ok(Heard::Call(Call { request, response: exchange.response }));
                    }
                }
                seen = hand.wait(&probes, targets, patience) => match seen? {
                    Some((index, answer)) if index < signs.len() => return Ok(Heard::Sign(index, answer)),
                    Some((index, _)) => self.alarmed(index - signs.len())?,
                    None if refused_at.is_some() => return Err(no_credits()),
                    None => return Ok(Heard::Nothing),
                },
            }
        }
    }

    /// Whether the game was heard to turn a call down and to answer none, so that nothing can have come of them.
    pub fn was_refused(&self) -> bool {
        self.refused && !self.served
    }

    fn alarms(&self, signs: &[Probe]) -> Vec<Probe> {
        let offer = self.dunned.is_none().then(|| Probe::shown("sign.credits"));
        signs.iter().cloned().chain([Probe::new("reloaded", json!([self.load]))]).chain(offer).collect()
    }

    fn alarmed(&mut self, alarm: usize) -> Result<()> {
        if alarm == 0 {
            return Err(Error::new(
                ErrorKind::Transient,
                "The game's page reloaded while its model was answering. Try again.",
            ));
        }
        self.dunned = Some(Instant::now());
        Ok(())
    }

    /// Waits for a call's whole reply, for as long as it does not fall silent for `silence`.
    pub async fn reply(
        &mut self,
        hand: &Hand,
        response: &mut watch::Receiver<Response>,
        silence: Duration,
    ) -> Result<Reply> {
        let failed = |what: &str| Error::new(ErrorKind::Transient, format!("The game's model {what}. Try again."));
        loop {
            let Response { status, body, end } = response.borrow_and_update().clone();
            self.served |= status.is_some_and(|status| status < 400);
            match (status, end) {
                (Some(status @ 400..), Some(_)) => {
                    self.refused = true;
                    return Err(self.refusal(hand, status, &body).await?);
                }
                (_, Some(end)) => {
                    let reply = Reply::decode(&body);
                    // A page that reads a stream to its end is often reported as having aborted it.
                    let cut = |cause: &str| status.is_none() || reply == Reply::Broken || !cause.contains("ABORTED");
                    return match end {
                        End::Failed(cause) if !reply.is_whole() && cut(&cause) => {
                            Err(failed(&format!("was cut off ({cause})")))
                        }
                        _ => Ok(reply),
                    };
                }
                _ => {}
            }
            let (probes, served) = (self.alarms(&[]), self.served);
            let watched = async {
                tokio::time::sleep(QUIET).await;
                // A server may leave the connection open after the last word.
                let whole = Some(Reply::decode(&body)).filter(|reply| served && reply.is_whole());
                (hand.wait(&probes, &[], if whole.is_some() { 3 * MOMENT } else { silence }).await, whole)
            };
            tokio::select! {
                biased;
                changed = response.changed() => changed.map_err(|_| browser::Error::Lost)?,
                (seen, whole) = watched => match seen? {
                    Some((alarm, _)) => self.alarmed(alarm)?,
                    None => return whole.ok_or_else(|| failed("stopped answering")),
                },
            }
        }
    }

    /// The status at an empty balance is unknown, so the body, the page and the balance are all consulted.
    async fn refusal(&self, hand: &Hand, status: u16, body: &[u8]) -> Result<Error> {
        let body = String::from_utf8_lossy(body).to_lowercase();
        let says_so = [
            "credit",
            "balance",
            "funds",
            "enough tokens",
            "insufficient_tokens",
            "insufficient tokens",
            "out of tokens",
        ];
        let broke = status == 402
            || (status < 500 && says_so.iter().any(|words| body.contains(words)))
            || self.dunned.is_some()
            || hand.until(Probe::shown("sign.credits"), MOMENT / 3).await?
            || hand.ask::<Standing>("standing", json!([])).await?.is_broke();
        Ok(match status {
            _ if broke => no_credits(),
            401 | 403 => Error::new(
                ErrorKind::SignIn,
                format!(
                    "The game refused this account (error {status}). Sign in again with Regent's sign-in window (regent-cli sign-in), then play on."
                ),
            ),
            _ => Error::new(
                ErrorKind::Transient,
                format!("The game's model answered with error {status}. Try again later."),
            ),
        })
    }
}
