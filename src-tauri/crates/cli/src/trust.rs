//! Asking about a model's address that arrived in a campaign's file.

use std::io::{IsTerminal, stderr, stdin};

use runner::{Desk, Home, Remedy, Result, Trouble, Untrusted, war_room::Settings};

use crate::terminal::{say, warn};

/// Before a command that contacts the campaign's models.
pub async fn ask(home: &Home, desk: &Desk) -> Result<()> {
    let settings = desk.room().campaign()?.settings;
    for Untrusted { model, warning } in home.untrusted(&settings).await {
        if !agrees(&warning) {
            let dir = desk.room().dir().display();
            let message = format!("{warning}\nIf you know the address, trust it with: regent-cli trust {dir}");
            return Err(Trouble::new(Remedy::ModelSettings, message));
        }
        if model == settings.model { home.trust_with_general_key(&model) } else { home.trust(&model) }?;
    }
    Ok(())
}

fn agrees(warning: &str) -> bool {
    if !stdin().is_terminal() || !stderr().is_terminal() {
        return false;
    }
    warn(&format!("{warning}\nTrust it from now on? [y/N]"));
    let answer = stdin().lines().next().and_then(Result::ok).unwrap_or_default();
    ["y", "yes"].contains(&answer.trim().to_lowercase().as_str())
}

/// The `trust` command.
pub fn all(home: &Home, settings: &Settings) -> Result<()> {
    home.trust_with_general_key(&settings.model)?;
    let mut addresses = Vec::new();
    for model in settings.models() {
        home.trust(model)?;
        addresses.extend(runner::origin(model).filter(|origin| !addresses.contains(origin)));
    }
    match addresses.as_slice() {
        [] => say("This campaign uses no model, so there is nothing to trust."),
        _ => say(&format!("Trusted {}.", addresses.join(", "))),
    }
    Ok(())
}
