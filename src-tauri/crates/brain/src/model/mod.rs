//! The seam for model providers: one prompt in, one whole answer out, and what it cost.

mod about;
mod address;
mod anthropic;
mod dialect;
mod failure;
mod gemini;
mod ollama;
mod openai;
mod prices;
mod retry;
mod server;
mod wire;

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use secrecy::SecretString;
use serde_json::Value;
use tokio::sync::OnceCell;
use war_room::{ModelChoice, Provider, Usage};

pub use about::{About, about};
pub use address::origin;
pub use failure::{Error, ErrorKind};
pub use prices::Prices;
pub use retry::Wait;

use dialect::Dialect;
use failure::{Failure, Remedy};
use retry::Retries;
use server::Server;
use wire::{Answer, BYTES_PER_TOKEN, Question, Stop, Traits};

/// Learning the window is a courtesy, so a turn waits little for it.
const WINDOW_DEADLINE: Duration = Duration::from_secs(5);
/// What a chat template wraps around the two messages.
const TEMPLATE_TOKENS: u32 = 128;

pub struct Prompt<'a> {
    /// The part that is the same every turn, which providers may cache.
    pub system: &'a str,
    pub user: &'a str,
    pub schema: &'a Value,
}

#[derive(Debug, Clone)]
pub struct Reply {
    pub text: String,
    pub usage: Usage,
}

#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize, specta::Type)]
pub struct Listed {
    pub id: String,
    /// In tokens.
    pub window: Option<u32>,
}

#[derive(Debug)]
pub struct Model {
    server: Server,
    id: Option<String>,
    prices: Prices,
    traits: OnceCell<Traits>,
    dialect: Mutex<Dialect>,
}

impl Model {
    pub fn new(choice: &ModelChoice, key: Option<SecretString>, prices: Prices) -> Result<Model, Error> {
        let model = Model { prices, ..Model::for_listing(choice, key)? };
        model.id()?;
        Ok(model)
    }

    /// Like `new`, but the choice need not name a model yet: enough for `list` and `test`.
    pub fn for_listing(choice: &ModelChoice, key: Option<SecretString>) -> Result<Model, Error> {
        let id = choice.model.as_deref().map(str::trim).filter(|id| !id.is_empty());
        let id = id.map(|id| if choice.provider == Provider::Gemini { gemini::bare_id(id) } else { id });
        Ok(Model {
            server: Server::new(choice, key)?,
            id: id.map(str::to_owned).or(about(choice.provider).default_model),
            prices: Prices::default(),
            traits: OnceCell::new(),
            dialect: Mutex::new(Dialect::of(choice.provider)),
        })
    }

    /// Retries what is transient, telling `waiting` before each pause. Dropping the future cancels it.
    pub async fn ask(&self, prompt: &Prompt<'_>, waiting: &(dyn Fn(Wait) + Sync)) -> Result<Reply, Error> {
        let (model, traits) = (self.id()?, self.traits().await);
        let mut retries = Retries::default();
        let (mut spent, mut unanswered) = (None, false);
        loop {
            let dialect = *self.dialect();
            let (system, schema) = (&dialect.system(prompt), dialect.schema(prompt));
            let question = Question { model, system, user: prompt.user, schema, traits, dialect };
            let failure = match self.send(&question).await {
                Ok(answer) => {
                    if std::mem::take(&mut unanswered) {
                        // Only the provider knows what that request cost, and the same request is the best estimate.
                        spent = Some(self.bill(model, &answer, spent));
                    }
                    let usage = self.bill(model, &answer, spent);
                    let Err(failure) = self.judge(answer.stop, &answer.text) else {
                        return Ok(Reply { text: answer.text, usage });
                    };
                    spent = Some(usage);
                    failure
                }
                Err(failure) => failure,
            };
            unanswered |= failure.remedy == Remedy::SendOnceMore;
            if let Remedy::Simplify(rejected) = failure.remedy
                && let Some(simpler) = dialect.without(rejected)
            {
                *self.dialect() = simpler;
            } else if let Err(error) = retries.wait_after(failure, waiting).await {
                return Err(Error { usage: spent, ..error });
            }
        }
    }

    /// The models that can hold a conversation, by id.
    pub async fn list(&self) -> Result<Vec<Listed>, Error> {
        let mut models = match self.server.provider {
            Provider::Gemini => gemini::list(&self.server).await,
            Provider::Anthropic => anthropic::list(&self.server).await,
            Provider::Ollama => ollama::list(&self.server).await,
            _ => openai::list(&self.server).await,
        }?;
        models.sort_by(|a, b| a.id.cmp(&b.id));
        Ok(models)
    }

    /// How many bytes of prompt fit the model's window beside its answer, where the provider says.
    pub async fn prompt_room(&self) -> Option<usize> {
        let window = self.traits().await.window?;
        Some((window - wire::answer_tokens(Some(window))).saturating_sub(TEMPLATE_TOKENS) as usize * BYTES_PER_TOKEN)
    }

    /// Checks the address, the key and the model id without spending anything, and says what it verified.
    pub async fn test(&self) -> Result<String, Error> {
        let Server { provider, name, .. } = &self.server;
        if *provider == Provider::Openrouter {
            // Its list of models is public, and so says nothing about the key.
            self.server.get(&["key"], &[]).await?;
        }
        let models = self.list().await?;
        let reached = match (self.server.has_key(), about(*provider).needs_key) {
            (true, true) => format!("{name} accepted the key"),
            _ => format!("{name} answered"),
        };
        let Some(id) = &self.id else {
            return Ok(format!("{reached}. Choose one of its models ({} listed).", models.len()));
        };
        // Listings leave out aliases and variants: `llama3` is `llama3:latest`, and `x:nitro` is `x`.
        let is_ours = |listed: &Listed| match provider {
            Provider::Ollama => listed.id == *id || listed.id == format!("{id}:latest"),
            _ => listed.id == *id || prices::undated(&listed.id) == id || id.starts_with(&format!("{}:", listed.id)),
        };
        if models.iter().any(is_ours) {
            return Ok(format!("{reached} and offers {id}. No question was asked, so nothing was spent."));
        }
        let some: Vec<&str> = models.iter().take(8).map(|listed| listed.id.as_str()).collect();
        let offered = if some.is_empty() { "none".to_owned() } else { self.server.quote(&some.join(", ")) };
        let unlisted = format!("{reached} but does not list {id}. Among its models: {offered}.");
        match provider {
            Provider::OpenaiCompatible => Ok(format!("{unlisted} Some servers answer to any name.")),
            _ => Err(Error::new(ErrorKind::Setup, format!("{unlisted} Choose a model from its list."))),
        }
    }

    pub fn is_free(&self) -> bool {
        self.server.is_loopback()
    }

    fn id(&self) -> Result<&str, Error> {
        self.id.as_deref().ok_or_else(|| {
            let name = &self.server.name;
            Error::new(ErrorKind::Setup, format!("{name} has no default model. Name one with --model or in Settings."))
        })
    }

    fn dialect(&self) -> MutexGuard<'_, Dialect> {
        self.dialect.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Asked once, or again while the server is down.
    async fn traits(&self) -> Traits {
        let (server, id) = (&self.server, self.id.as_deref().unwrap_or_default());
        let assumed =
            Traits { window: None, self_hosted: server.provider == Provider::Ollama && ollama::runs(server, id) };
        let ask = async || {
            let said = match server.provider {
                Provider::Ollama => ollama::traits(server, id).await,
                Provider::Openrouter | Provider::OpenaiCompatible => openai::traits(server, id).await,
                _ => Ok(assumed),
            };
            said.or_else(|it| if it.error.kind == ErrorKind::Unavailable { Err(()) } else { Ok(assumed) })
        };
        let learnt = tokio::time::timeout(WINDOW_DEADLINE, self.traits.get_or_try_init(ask)).await;
        learnt.ok().and_then(Result::ok).copied().unwrap_or(assumed)
    }

    async fn send(&self, question: &Question<'_>) -> Result<Answer, Failure> {
        match self.server.provider {
            Provider::Gemini => gemini::ask(&self.server, question).await,
            Provider::Anthropic => anthropic::ask(&self.server, question).await,
            Provider::Ollama => ollama::ask(&self.server, question).await,
            _ => openai::ask(&self.server, question).await,
        }
    }

    /// What this answer cost, added to what the failed attempts before it did.
    fn bill(&self, asked: &str, answer: &Answer, earlier: Option<Usage>) -> Usage {
        let model = answer.model.as_deref().unwrap_or(asked);
        let from_table = || {
            let tokens = answer.tokens?;
            self.prices.charge(model, tokens).or_else(|| self.prices.charge(asked, tokens))
        };
        let dollars = answer.dollars.or(self.is_free().then_some(0.0)).or_else(from_table);
        let tokens = answer.tokens.unwrap_or_default();
        let earlier = earlier.unwrap_or_default();
        Usage {
            model: model.to_owned(),
            input_tokens: tokens.input.saturating_add(earlier.input_tokens),
            cached_tokens: tokens.cached.saturating_add(earlier.cached_tokens),
            output_tokens: tokens.output.saturating_add(earlier.output_tokens),
            dollars: dollars.map(|dollars| dollars + earlier.dollars.unwrap_or(0.0)),
        }
    }

    fn judge(&self, stop: Stop, text: &str) -> Result<(), Failure> {
        let name = &self.server.name;
        let (kind, message) = match stop {
            Stop::Finished if text.trim().is_empty() => {
                (ErrorKind::Garbled, format!("{name} sent an empty answer. Try again or choose another model."))
            }
            Stop::Finished => return Ok(()),
            Stop::Failed(failure) => return Err(failure),
            Stop::CutOff => (
                ErrorKind::CutOff,
                format!(
                    "{name} cut the answer off at its length limit, so it was discarded. \
                     Try again, lower the briefing limit or choose another model."
                ),
            ),
            Stop::Refused(why) => (
                ErrorKind::Refused,
                format!(
                    "{name} refused to answer ({}). Reword the constitution or choose another model.",
                    self.server.quote(&why)
                ),
            ),
            Stop::Unknown(why) => (
                ErrorKind::Refused,
                format!(
                    "{name} stopped without finishing ({}), so the answer was discarded. \
                     Try again or choose another model.",
                    self.server.quote(&why)
                ),
            ),
        };
        Err(Failure::odd(kind, message))
    }
}

#[cfg(test)]
mod tests {
    use super::wire::Tokens;
    use super::*;

    /// Mocks are on loopback and so are free, which leaves this out of their reach.
    #[test]
    fn a_hosted_answer_is_priced_by_the_model_that_gave_it_and_its_use_of_the_cache() {
        let choice = ModelChoice { provider: Provider::Anthropic, ..ModelChoice::default() };
        let hosted = Model::new(&choice, Some("key".into()), Prices::default()).unwrap();
        let dollars = |asked, named: &str, tokens| {
            let answer =
                Answer { text: String::new(), stop: Stop::Finished, model: Some(named.into()), tokens, dollars: None };
            hosted.bill(asked, &answer, None).dollars
        };
        let tokens = Some(Tokens { input: 10_000, cached: 6_000, cache_written: 1_000, output: 1_000 });
        assert_eq!(dollars("claude-opus-5-6", "claude-sonnet-5-6", tokens), Some(0.0191));
        assert_eq!(dollars("claude-sonnet-5-6", "unheard-of", tokens), Some(0.0191));
        assert_eq!(dollars("unheard-of", "unheard-of", tokens), None);
        assert_eq!(dollars("claude-sonnet-5-6", "claude-sonnet-5-6", None), None);
    }
}
