//! The seam for model providers: one prompt in, one whole answer out, and what it cost.

mod about;
mod address;
mod anthropic;
mod billing;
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
pub use address::{model_id, origin};
pub use billing::{Meter, USUAL_OUTPUT_TOKENS};
pub use failure::{Error, ErrorKind};
pub use prices::{PriceSource, Prices, Rate};
pub use retry::Wait;

use billing::Bill;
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
    meter: Option<Box<dyn Meter>>,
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
        Ok(Model {
            server: Server::new(choice, key)?,
            id: model_id(choice),
            meter: None,
            prices: Prices::default(),
            traits: OnceCell::new(),
            dialect: Mutex::new(Dialect::of(choice.provider)),
        })
    }

    pub fn metered(self, meter: impl Meter + 'static) -> Model {
        Model { meter: Some(Box::new(meter)), ..self }
    }

    /// Retries what is transient, telling `waiting` before each pause. Dropping the future cancels it.
    pub async fn ask(&self, prompt: &Prompt<'_>, waiting: &(dyn Fn(Wait) + Sync)) -> Result<Reply, Error> {
        let (model, traits) = (self.id()?, self.traits().await);
        let mut retries = Retries::default();
        let mut spent = None;
        loop {
            let dialect = *self.dialect();
            let (system, schema) = (&dialect.system(prompt), dialect.schema(prompt));
            let question = Question { model, system, user: prompt.user, schema, traits, dialect };
            let answer = self.send_counted(&question, &mut spent).await;
            let failure = match answer.and_then(|answer| self.judge(answer.stop, &answer.text).map(|()| answer.text)) {
                Ok(text) => return Ok(Reply { text, usage: spent.unwrap_or_default() }),
                Err(failure) => failure,
            };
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

    pub async fn rate(&self) -> Rate {
        self.prices.rate(self.id.as_deref().unwrap_or_default(), self.traits().await.self_hosted)
    }

    pub async fn is_free(&self) -> bool {
        let Rate { input, output, .. } = self.rate().await;
        input + output == 0.0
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
        let assumed = Traits { window: None, self_hosted: ollama::presumed_to_run(server.provider, &server.base, id) };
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

    /// Adds what the request cost to `spent`.
    async fn send_counted(&self, question: &Question<'_>, spent: &mut Option<Usage>) -> Result<Answer, Failure> {
        let bill = Bill { prices: &self.prices, question };
        let estimate = bill.estimate();
        self.meter.iter().try_for_each(|meter| meter.admit(&estimate))?;
        let outcome = self.send(question).await;
        let billed = bill.of(&outcome);
        self.meter.iter().for_each(|meter| meter.settle(&estimate, billed.as_ref()));
        *spent = spent.take().into_iter().chain(billed).reduce(Usage::and);
        outcome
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
