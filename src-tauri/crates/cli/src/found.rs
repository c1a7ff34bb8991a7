//! `new`, `import` and `set`.

use std::path::Path;

use clap::{CommandFactory, error::ErrorKind};
use runner::{
    Constitution, Desk, Founding, Home, Result,
    war_room::{GameChoice, GameKind, Imported, Provider, Room, Settings},
};

use crate::{args, terminal::say};

fn usage(message: &str) -> ! {
    args::Cli::command().error(ErrorKind::MissingRequiredArgument, message).exit()
}

/// The built-in planner must never end up spending someone's credits by default.
fn require_provider(game: &GameChoice, provider: Option<Provider>) {
    if game.kind != GameKind::Practice && provider.is_none() {
        usage(&format!("{} needs --provider (built-in is the simple rule-based player)", game.kind));
    }
}

fn founding(options: args::Founding, default_game: GameKind) -> Founding {
    let chosen = options.game != args::Game::default();
    let (game, url) = options.game.over(GameChoice { kind: default_game, ..GameChoice::default() });
    if chosen {
        require_provider(&game, options.settings.provider);
    }
    if options.settings.provider.is_none() && (options.settings.model.is_some() || options.settings.base_url.is_some())
    {
        usage("--model and --base-url need --provider");
    }
    let (settings, constitution) =
        (options.settings.over(Settings::default()), options.constitution.map(Constitution::Named));
    Founding { name: None, game, url, settings, constitution, reading: None }
}

/// Everything in a new campaign was typed by this person.
fn trusted_game(home: &Home, room: &Room) -> Result<GameChoice> {
    let campaign = room.campaign()?;
    home.trust_campaign(&campaign)?;
    home.trust_with_general_key(&campaign.settings.model)?;
    Ok(campaign.game)
}

pub fn new(home: &Home, dir: &Path, options: args::Founding) -> Result<()> {
    let founding = founding(options, GameKind::Practice);
    let GameChoice { kind, scenario, nation, .. } = &founding.game;
    if *kind != GameKind::Practice && founding.url.is_none() && (scenario.is_none() || nation.is_none()) {
        usage(&format!("{kind} needs --scenario and --nation, or --url"));
    }
    let GameChoice { kind, site, .. } = trusted_game(home, &founding.create(dir)?)?;
    say(&format!("Wrote {0}. Edit its constitution.md, then: regent-cli play {0}", dir.display()));
    if let Some(note) = runner::setup_note(kind) {
        let site = site.map(|site| format!(" --site {site}")).unwrap_or_default();
        say(&format!("{note} To open it: regent-cli sign-in --game {kind}{site}"));
    }
    Ok(())
}

pub fn import(home: &Home, folder: &Path, dir: &Path, options: args::Founding) -> Result<()> {
    let Imported { room, gaps } = founding(options, GameKind::PaxHistoria).import(folder, dir)?;
    let GameChoice { id, scenario, .. } = trusted_game(home, &room)?;
    let dir = dir.display();
    say(&format!("Imported into {dir}; the originals are in its folder `imported`. Try: regent-cli think {dir}"));
    gaps.iter().for_each(|gap| say(&gap.to_string()));
    if id.is_none() && scenario.is_none() {
        say(&format!("To play it: regent-cli set {dir} --url GAME_URL --provider PROVIDER"));
    }
    Ok(())
}

pub async fn set(home: &Home, desk: &Desk, game: args::Game, tuning: args::Tuning) -> Result<()> {
    let campaign = desk.room().campaign()?;
    let typed_cheap = tuning.cheap_base_url.is_some();
    let (typed_main, typed_fallback) = (tuning.base_url.is_some(), tuning.fallback_base_url.is_some());
    let (chosen_provider, settings) = (tuning.provider, tuning.over(campaign.settings));
    if typed_main || chosen_provider.is_some() && settings.model.base_url.is_none() {
        home.trust_with_general_key(&settings.model)?;
    }
    settings.cheap_model.iter().filter(|_| typed_cheap).try_for_each(|cheap| home.trust(cheap))?;
    settings.fallback.iter().filter(|_| typed_fallback).try_for_each(|fallback| home.trust(fallback))?;
    if game != args::Game::default() {
        let had_paid_game = campaign.game.kind != GameKind::Practice
            && (campaign.game.id.is_some() || campaign.game.scenario.is_some());
        let (game, url) = game.over(campaign.game);
        let provider = settings.model.provider;
        require_provider(
            &game,
            chosen_provider.or((had_paid_game || provider != Provider::BuiltIn).then_some(provider)),
        );
        // The model is saved first, so that a failure never leaves a paid game with the built-in planner.
        desk.save_settings(settings)?;
        desk.choose_game(game, url.as_deref()).await?;
    } else {
        desk.save_settings(settings)?;
    }
    say("Saved.");
    Ok(())
}
