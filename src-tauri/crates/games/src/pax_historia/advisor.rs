//! Asking the advisor. The prompt that the page then sends to its model is the state of the world.

use std::time::Duration;

use browser::Probe;
use browser::clock::Instant;
use serde_json::json;

use super::{
    PaxHistoria, state,
    wiretap::{Call, Heard, Request, Stage, Wiretap},
};
use crate::{Consultation, Error, ErrorKind, Position, Result, hand::MOMENT};

const ASKING: Duration = Duration::from_secs(30);
const ANSWERING: Duration = Duration::from_secs(120);
/// How long a doubtful request waits for a surer one.
const DOUBT: Duration = Duration::from_secs(3);
/// The most bytes that follow the question in a prompt.
const TAIL: usize = 2000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Likeness {
    Another,
    /// The advisor's without our question, or our question in a prompt that is not known to be the advisor's.
    Doubtful,
    Ours,
}

fn likeness(request: &Request, question: &str, previous: Option<&str>, position: &Position) -> Likeness {
    let advisor = match request.stage {
        Stage::Advisor => true,
        Stage::Unknown => state::is_advisor_prompt(&request.prompt),
        _ => return Likeness::Another,
    };
    // A template may quote or escape the question, so only the letters of its last line are sought.
    let letters = |text: &str| text.chars().filter(|letter| letter.is_alphanumeric()).collect::<String>();
    let start =
        (request.prompt.len().saturating_sub(TAIL + question.len())..).find(|at| request.prompt.is_char_boundary(*at));
    let tail = letters(&request.prompt[start.unwrap_or_default()..]);
    let end_of = |question: &str| {
        let line = question.lines().map(letters).rfind(|line| !line.is_empty())?;
        tail.rfind(&line).map(|at| at + line.len())
    };
    // Old questions stay in the history, so ours must come after the one that we asked last.
    let asked = end_of(question).is_some_and(|ours| previous.and_then(end_of).is_none_or(|previous| ours >= previous));
    let stale = matches!((request.round, position.round), (Some(sent), Some(now)) if sent < now)
        || matches!((&request.game_id, &position.game_id), (Some(sent), Some(open)) if sent != open);
    match (advisor, asked) {
        (true, true) if !stale => Likeness::Ours,
        (false, false) => Likeness::Another,
        _ => Likeness::Doubtful,
    }
}

impl PaxHistoria {
    pub(super) async fn ask_advisor(&mut self, question: &str) -> Result<Consultation> {
        self.awaited = None;
        let hand = &self.hand;
        let standing = self.solvent().await?;
        hand.open_panel("advisor").await?;
        if question.trim().is_empty() || !hand.fill("advisor.box", question).await? {
            return Err(Error::new(
                ErrorKind::BadInput,
                "The advisor's box would not take this question. Ask a shorter, plainer one.",
            ));
        }
        let old_replies: serde_json::Value = hand.ask("advice", json!([])).await?;
        let shown = Probe::new("newAdvice", json!([old_replies, question]));
        let mut tap = Wiretap::start(hand, &standing).await?;
        hand.press("advisor.send").await?;

        let position = standing.position();
        let previous = self.last_question.replace(question.into());
        let rate = |request: &Request| likeness(request, question, previous.as_deref(), &position);
        let Some(Call { request, mut response }) = self.overhear(&mut tap, rate, &shown).await? else {
            return self.consult_cache(&shown).await;
        };
        let advice = match tap.reply(&self.hand, &mut response, ANSWERING).await {
            Ok(reply) => match reply.message() {
                Some(message) => message.into(),
                None => self.shown_advice(&shown, 3 * MOMENT).await?,
            },
            // The state was captured, and that is what the turn needs.
            Err(error) if error.kind == ErrorKind::Transient => String::new(),
            Err(error) => return Err(error),
        };

        let hidden: Vec<state::Hidden> = self.cached("cachedHidden", json!([])).await?.unwrap_or_default();
        let state = state::strip(&request.prompt, &hidden);
        let named =
            request.country.filter(|country| country.contains(char::is_alphabetic) && request.prompt.contains(country));
        let mut world = state::read(&state, named.as_deref());
        world.round = request.round.or(position.round).or(world.round);
        world.date = world.date.or(position.date);
        self.corroborate(&mut world, &standing).await?;
        Ok(Consultation { world, state, advice })
    }

    async fn overhear(
        &self,
        tap: &mut Wiretap,
        rate: impl Fn(&Request) -> Likeness,
        shown: &Probe,
    ) -> Result<Option<Call>> {
        let mut deadline = Instant::now() + ASKING;
        let mut doubtful = None;
        let answered = [shown.clone().steady(DOUBT)];
        while let Heard::Call(call) = tap.next(&self.hand, &answered, &[], deadline).await? {
            match rate(&call.request) {
                Likeness::Ours => return Ok(Some(call)),
                Likeness::Doubtful => (doubtful, deadline) = (Some(call), deadline.min(Instant::now() + DOUBT)),
                Likeness::Another => {}
            }
        }
        Ok(doubtful)
    }

    /// A reply that is still streaming keeps changing.
    async fn shown_advice(&self, shown: &Probe, patience: Duration) -> Result<String> {
        let seen = self.hand.wait(&[shown.clone().steady(MOMENT)], &[], patience).await?;
        Ok(seen.and_then(|(_, advice)| advice.as_str().map(String::from)).unwrap_or_default())
    }

    /// No request was heard. If the advisor answered all the same, asking again would only pay again.
    async fn consult_cache(&mut self, shown: &Probe) -> Result<Consultation> {
        let advice = self.shown_advice(shown, 2 * MOMENT).await?;
        if advice.is_empty() {
            return Err(Error::new(
                ErrorKind::Transient,
                "The game did not pass the question to its advisor. Try again.",
            ));
        }
        let unheard = "The advisor answered, but Regent did not hear the request that carries the game's state, and cannot read \
                       the page's cache. The site may have changed: run the doctor and save a bug report.";
        let world = self.cached_world().await?.ok_or_else(|| Error::new(ErrorKind::NeedsPerson, unheard))?;
        Ok(Consultation { world, state: String::new(), advice })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rate(stage: Option<&str>, round: u32, prompt: &str) -> Likeness {
        let body = json!({ "prompt": prompt, "promptStage": stage, "round": round, "playerID": "p" }).to_string();
        let position = Position { round: Some(3), ..Position::default() };
        likeness(&Request::read(body.as_bytes()).unwrap(), "Is \"Peru\" safe?", Some("And Chile?"), &position)
    }

    #[test]
    fn only_the_request_that_ends_on_our_question_is_ours() {
        let history = "You are the chief advisor.\nuser: Is \\\"Peru\\\" safe?\nadvisor: Yes.\nuser: And Chile?";
        let asked = format!("{history}\nuser: Is \"Peru\" safe?\nRespond.");
        assert_eq!(rate(Some("chatWithAdvisor"), 3, &asked), Likeness::Ours);
        assert_eq!(rate(None, 3, &asked), Likeness::Ours);
        assert_eq!(rate(Some("chatWithUser"), 3, &asked), Likeness::Another);
        assert_eq!(rate(Some("chatWithAdvisor"), 3, history), Likeness::Doubtful);
        assert_eq!(rate(Some("chatWithAdvisor"), 2, &asked), Likeness::Doubtful);
        assert_eq!(rate(None, 3, "Summarise these events."), Likeness::Another);
    }

    #[test]
    fn half_an_emoji_does_not_lose_a_request() {
        assert!(
            Request::read(br#"{"prompt": "cut \ud83d here", "round": "4"}"#)
                .is_some_and(|request| request.round == Some(4))
        );
    }
}
