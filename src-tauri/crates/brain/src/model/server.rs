//! HTTP to one provider. The key lives here, and leaves only in a header to that provider's address.

use std::time::Duration;

use reqwest::header::{AUTHORIZATION, HeaderMap, HeaderName, HeaderValue};
use reqwest::{Client, RequestBuilder, redirect};
use secrecy::{ExposeSecret, SecretString};
use serde_json::Value;
use url::Url;
use war_room::{ModelChoice, Provider};
use world::web;

use super::failure::{self, Failure, Remedy};
use super::{Error, ErrorKind, about, address, retry};

const CONNECT_DEADLINE: Duration = Duration::from_secs(15);
const LOOKUP_DEADLINE: Duration = Duration::from_secs(20);
const HOSTED_DEADLINE: Duration = Duration::from_secs(10 * 60);
/// A model on a CPU reads some dozens of tokens a second.
const LOCAL_DEADLINE: Duration = Duration::from_secs(30 * 60);
const LONGEST_QUOTE: usize = 400;

#[derive(Debug)]
pub(super) struct Server {
    pub provider: Provider,
    /// How messages refer to it, at the start of a sentence.
    pub name: String,
    pub base: Url,
    key: Option<SecretString>,
    client: Client,
}

impl Server {
    pub fn new(choice: &ModelChoice, key: Option<SecretString>) -> Result<Server, Error> {
        let (provider, base) = (choice.provider, address::base_url(choice)?);
        let origin = base.origin().ascii_serialization();
        let facts = about(provider);
        let name = match provider {
            Provider::OpenaiCompatible => format!("The model server at {origin}"),
            _ => facts.label,
        };
        let key = key.and_then(|key| tidy(&key));
        if key.is_none() && facts.needs_key && !web::is_loopback(&base) {
            return Err(Error::new(
                ErrorKind::Key,
                format!("{name} needs an API key. {}", failure::key_advice(provider)),
            ));
        }
        if key.is_some() && base.scheme() == "http" && !web::is_private(&base) {
            let message = format!("The key would travel to {origin} unencrypted. Use an https:// base URL.");
            return Err(Error::new(ErrorKind::Setup, message));
        }
        let mut client = Client::builder()
            .user_agent(concat!("regent/", env!("CARGO_PKG_VERSION")))
            .default_headers(headers(provider, key.as_ref())?)
            // reqwest keeps headers such as x-api-key when it follows a redirect to another host.
            .redirect(redirect::Policy::none())
            // Turns are minutes apart, and an idle connection that died looks like a request lost after sending.
            .pool_max_idle_per_host(0)
            .connect_timeout(CONNECT_DEADLINE);
        if base.scheme() == "http" {
            // No certificate will be checked, so a machine with none installed can still use a local model.
            client = client.tls_certs_only([]);
        }
        // A proxy cannot reach this computer's servers, and would read a key sent without TLS.
        if web::is_loopback(&base) || (base.scheme() == "http" && web::is_private(&base)) {
            client = client.no_proxy();
        }
        let client = client.build().map_err(|error| {
            let cause = root_cause(&error);
            Error::new(ErrorKind::Setup, format!("HTTPS could not be set up ({cause}). Install the CA certificates."))
        })?;
        Ok(Server { provider, name, base, key, client })
    }

    fn is_loopback(&self) -> bool {
        web::is_loopback(&self.base)
    }

    pub fn is_private(&self) -> bool {
        web::is_private(&self.base)
    }

    pub fn has_key(&self) -> bool {
        self.key.is_some()
    }

    pub async fn get(&self, path: &[&str], query: &[(&str, &str)]) -> Result<Value, Failure> {
        let mut url = self.url(path);
        if !query.is_empty() {
            url.query_pairs_mut().extend_pairs(query);
        }
        self.get_url(url).await
    }

    /// For a path that is not under the base URL's.
    pub async fn get_from_root(&self, path: &str) -> Result<Value, Failure> {
        let mut url = self.base.clone();
        url.set_path(path);
        self.get_url(url).await
    }

    pub async fn post(&self, path: &[&str], body: &Value) -> Result<Value, Failure> {
        let deadline = if self.is_private() { LOCAL_DEADLINE } else { HOSTED_DEADLINE };
        self.send(self.client.post(self.url(path)).json(body).timeout(deadline)).await
    }

    /// A server's own words, fit to show and to log: short, on one line, and without the key, which some echo.
    pub fn quote(&self, said: &str) -> String {
        let said = self.key.as_ref().map_or(said.to_owned(), |key| said.replace(key.expose_secret(), "[key]"));
        let words: Vec<&str> =
            said.split(|c: char| c.is_whitespace() || c.is_control()).filter(|w| !w.is_empty()).collect();
        words.join(" ").trim_end_matches('.').chars().take(LONGEST_QUOTE).collect()
    }

    /// For a success that is not in this provider's format.
    pub fn strange_reply(&self, body: &Value) -> Failure {
        // Some servers report a bad key or an empty balance in a shape of their own.
        let reported = body.is_object().then(|| failure::classify(self, 200, body, None));
        reported.filter(|failure| matches!(failure.error.kind, ErrorKind::Key | ErrorKind::Quota)).unwrap_or_else(
            || {
                let advice = "If that lasts, check the provider and the base URL.";
                Failure::odd(ErrorKind::Garbled, format!("{} did not answer as a model API would. {advice}", self.base))
            },
        )
    }

    fn url(&self, path: &[&str]) -> Url {
        let mut url = self.base.clone();
        url.path_segments_mut().expect("an http URL has a path").pop_if_empty().extend(path);
        url
    }

    async fn get_url(&self, url: Url) -> Result<Value, Failure> {
        self.send(self.client.get(url).timeout(LOOKUP_DEADLINE)).await
    }

    async fn send(&self, request: RequestBuilder) -> Result<Value, Failure> {
        let response = request.send().await.map_err(|error| self.unreachable(&error))?;
        let (status, delay) = (response.status(), retry::delay_in(response.headers()));
        let text = response.text().await.map_err(|error| self.unreachable(&error))?;
        let body = serde_json::from_str(&text).unwrap_or(Value::String(text));
        if !status.is_success() {
            Err(failure::classify(self, status.as_u16(), &body, delay))
        } else if !body["error"].is_null() && body["usage"].is_null() {
            // An error that comes with usage was billed, so the wire format reads it as an answer that failed.
            Err(failure::inside_success(self, &body["error"], delay))
        } else {
            Ok(body)
        }
    }

    fn unreachable(&self, error: &reqwest::Error) -> Failure {
        let (name, origin) = (&self.name, self.base.origin().ascii_serialization());
        let cause = self.quote(&root_cause(error));
        let (message, remedy) = match (error.is_connect(), self.is_loopback()) {
            (true, true) => (
                format!("No model server answers at {origin} ({cause}). Start it, or correct the base URL."),
                Remedy::None,
            ),
            (true, false) => (
                format!("{origin} could not be reached ({cause}). Check the network and the base URL."),
                Remedy::Wait(None),
            ),
            (false, _) => {
                (format!("{name} took the request but sent no whole answer ({cause})."), Remedy::SendOnceMore)
            }
        };
        Failure { error: Error::new(ErrorKind::Unavailable, message), remedy }
    }
}

/// Pasting brings along line ends, quotes and invisible characters, none of which a key contains.
fn tidy(key: &SecretString) -> Option<SecretString> {
    let key = key.expose_secret().trim_matches(|c: char| c.is_whitespace() || "\"'\u{200b}\u{feff}".contains(c));
    (!key.is_empty()).then(|| key.into())
}

fn headers(provider: Provider, key: Option<&SecretString>) -> Result<HeaderMap, Error> {
    let mut headers = HeaderMap::new();
    if provider == Provider::Anthropic {
        headers.insert("anthropic-version", HeaderValue::from_static("2023-06-01"));
    }
    let Some(key) = key.map(ExposeSecret::expose_secret) else { return Ok(headers) };
    let (name, value) = match provider {
        Provider::Gemini => (HeaderName::from_static("x-goog-api-key"), key.to_owned()),
        Provider::Anthropic => (HeaderName::from_static("x-api-key"), key.to_owned()),
        _ => (AUTHORIZATION, format!("Bearer {key}")),
    };
    let mut value = HeaderValue::from_str(&value).map_err(|_| {
        Error::new(ErrorKind::Key, "The API key has a line break or control character in it. Paste it again.")
    })?;
    value.set_sensitive(true);
    headers.insert(name, value);
    Ok(headers)
}

fn root_cause(error: &(dyn std::error::Error + 'static)) -> String {
    std::iter::successors(Some(error), |error| error.source()).last().unwrap_or(error).to_string()
}
