//! Regent without a window, for servers, scripts and tests.

mod args;
mod audience;
mod eval;
mod found;
mod play;
mod print;
mod terminal;
mod trust;

use std::{path::Path, process::ExitCode};

use args::{Cli, Command};
use clap::Parser;
use runner::{
    Desk, Home, Job, Remedy, Result, Trouble, Verdict,
    war_room::{GameChoice, GameKind},
};
use terminal::{say, warn};

#[tokio::main]
async fn main() -> ExitCode {
    let Err(trouble) = run(Cli::parse()).await else { return ExitCode::SUCCESS };
    let advice = match &trouble.remedy {
        Remedy::Consent => "To go ahead all the same, add --accept-terms.".into(),
        Remedy::SignIn => "Sign in with: regent-cli sign-in".into(),
        Remedy::Teach { control } => format!("Teach it with: regent-cli doctor DIR --teach {control}"),
        Remedy::Limits | Remedy::ModelSettings => "Settings are changed with: regent-cli set DIR".into(),
        _ => String::new(),
    };
    warn(&format!("{}: {trouble}", if trouble.is_pause() { "Paused" } else { "Error" }));
    advice.lines().for_each(warn);
    ExitCode::from(if trouble.is_pause() { 3 } else { 1 })
}

async fn run(Cli { command, accept_terms }: Cli) -> Result<()> {
    let home = Home::locate()?;
    if accept_terms {
        home.consent(GameKind::PaxHistoria)?;
    }
    let open = |dir: &Path, headless| Desk::open(&home, dir, headless);
    let open_to_think = async |dir: &Path, headless| {
        let desk = open(dir, headless)?;
        trust::ask(&home, &desk).await.map(|()| desk)
    };
    match command {
        Command::New { dir, options } => found::new(&home, &dir, options),
        Command::Import { folder, dir, options } => found::import(&home, &folder, &dir, options),
        Command::Set { dir, game, settings } => found::set(&home, &open(&dir, true)?, game, settings).await,
        Command::Trust { dir } => trust::all(&home, &open(&dir, true)?.room().campaign()?.settings),
        Command::Play(options) => {
            home.start_logging();
            play::play(&open_to_think(&options.dir, options.headless).await?, &options).await
        }
        Command::Think { dir, print_briefing: true } => open(&dir, true)?
            .briefing()
            .map(|briefing| terminal::page(&format!("{}\n{}", briefing.system, briefing.user))),
        Command::Think { dir, .. } => {
            open_to_think(&dir, true).await?.think().await.map(|thought| print::thought(&thought))
        }
        Command::Read { dir } => {
            let desk = open_to_think(&dir, true).await?;
            desk.read_words().await?;
            print::readings(&desk.room().ledger()?.readings);
            Ok(())
        }
        Command::Eval(options) => eval::run(&home, options).await,
        Command::Direct { dir, text, withdraw } => direct(&open(&dir, true)?, text, withdraw),
        Command::Replay { dir } => replay(&open(&dir, true)?),
        Command::Chronicle { dir, file } => {
            broadcast::chronicle(&open(&dir, true)?, &file).map(|()| say(&format!("Wrote {}.", file.display())))
        }
        Command::Doctor { dir, trial, headless, teach, report } => {
            home.start_logging();
            let desk = open_to_think(&dir, headless).await?;
            let examined = doctor(&desk, trial, teach, report.as_deref()).await;
            desk.close().await;
            examined
        }
        Command::SignIn { game, site } => {
            say(runner::setup_note(game)
                .unwrap_or("Sign in to the game in the Chrome window that opens, then close that window."));
            home.sign_in(&GameChoice { kind: game, site, ..GameChoice::default() }).await
        }
    }
}

fn direct(desk: &Desk, text: Option<String>, withdraw: Option<u32>) -> Result<()> {
    if text.is_none() && withdraw.is_none() {
        desk.room().directives()?.iter().for_each(|it| say(&format!("{}. [{:?}] {}", it.id, it.status, it.text)));
    }
    if let Some(number) = withdraw {
        desk.withdraw(number)?;
        say(&format!("Directive {number} is withdrawn."));
    }
    if let Some(text) = text {
        say(&format!("Directive {} stands from the next plan on.", desk.direct(&text)?.id));
    }
    Ok(())
}

fn replay(desk: &Desk) -> Result<()> {
    let replay = desk.replay()?;
    replay.differences.iter().for_each(|(round, difference)| say(&format!("Round {round}: {difference}")));
    if let (Some(first), Some(last)) = (replay.undecidable.first(), replay.undecidable.last()) {
        say(&format!("Rounds {first} to {last} were decided by an earlier Brain, and cannot be decided again."));
    }
    match replay.differences.len() {
        0 => say(&format!("Replayed {} decisions: no differences.", replay.decisions)),
        count => {
            let message = format!("{count} differences in {} decisions.", replay.decisions);
            return Err(Trouble::new(Remedy::FixFiles, message));
        }
    }
    Ok(())
}

async fn doctor(desk: &Desk, trial: bool, teach: Option<String>, report: Option<&Path>) -> Result<()> {
    if let Some(control) = teach {
        say(&format!("When the game has loaded, click “{control}” in Chrome. The click will not reach the game."));
        desk.run(Job::Teach { control }).await?;
    }
    let findings = desk.doctor(trial).await?;
    findings.iter().for_each(print::finding);
    if let Some(path) = report {
        desk.bug_report(path)?;
        say(&format!("Saved a bug report in {}.", path.display()));
    }
    let Some(broken) = findings.into_iter().find(|finding| finding.verdict == Verdict::Broken) else { return Ok(()) };
    let remedy = broken.control.map_or(Remedy::LookAtGame, |control| Remedy::Teach { control });
    Err(Trouble::new(remedy, format!("{}: {}", broken.subject, broken.detail)))
}
