//! Where a provider is: a base URL as people type it, made exact.

use url::Url;
use war_room::{ModelChoice, Provider};

use super::{Error, ErrorKind, about, gemini};

/// The scheme, host and port that a key would be sent to.
pub fn origin(choice: &ModelChoice) -> Option<String> {
    Some(base_url(choice).ok()?.origin().ascii_serialization())
}

/// The id that was typed, or else the provider's default.
pub fn model_id(choice: &ModelChoice) -> Option<String> {
    let id = choice.model.as_deref().map(str::trim).filter(|id| !id.is_empty());
    let id = id.map(|id| if choice.provider == Provider::Gemini { gemini::bare_id(id) } else { id });
    id.map(str::to_owned).or(about(choice.provider).default_model)
}

/// What was typed is never repeated in an error, because people paste keys into the wrong field.
pub(super) fn base_url(choice: &ModelChoice) -> Result<Url, Error> {
    let setup = |message: &str| Error::new(ErrorKind::Setup, message);
    if choice.provider == Provider::BuiltIn {
        return Err(setup("The built-in planner uses no model. Choose a provider first."));
    }
    let default = about(choice.provider).default_base_url;
    let typed = choice.base_url.as_deref().map(str::trim).filter(|typed| !typed.is_empty()).or(default.as_deref());
    let typed = typed.ok_or_else(|| {
        setup("The model server has no address. Give one, such as localhost:8080, with --base-url or in Settings.")
    })?;
    let mut url = parse(typed, choice.provider).ok_or_else(|| {
        setup("The model's base URL is not a web address. Write it like https://example.com/v1 or localhost:8080.")
    })?;
    if !url.username().is_empty() || url.password().is_some() || url.query().is_some() {
        return Err(setup(
            "The model's base URL holds a login or a ?query. Remove it, and give any key in Settings or REGENT_API_KEY.",
        ));
    }
    url.set_fragment(None);
    url.set_path(&api_root(url.path(), choice.provider));
    Ok(url)
}

fn parse(typed: &str, provider: Provider) -> Option<Url> {
    let mut url = world::web::read(typed)?;
    if provider == Provider::Ollama && !typed.contains("://") && url.scheme() == "http" && url.port().is_none() {
        url.set_port(Some(11434)).ok()?;
    }
    Some(url)
}

fn api_root(path: &str, provider: Provider) -> String {
    let path = path.trim_end_matches('/');
    let without = |endings: &[&str]| endings.iter().fold(path, |path, end| path.strip_suffix(end).unwrap_or(path));
    match provider {
        Provider::Gemini => format!("{}/v1beta", path.split("/v1").next().unwrap_or_default()),
        Provider::Anthropic => format!("{}/v1", without(&["/messages", "/models", "/v1"])),
        Provider::Ollama => format!("{}/api", without(&["/completions", "/chat", "/generate", "/tags", "/v1", "/api"])),
        _ => match (path.strip_suffix("/chat/completions"), without(&["/models", "/responses"]), provider) {
            (Some(root), ..) => root.to_owned(),
            (None, "" | "/api", Provider::Openrouter) => "/api/v1".to_owned(),
            (None, "", _) => "/v1".to_owned(),
            (None, root, _) => root.to_owned(),
        },
    }
}
