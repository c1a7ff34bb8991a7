//! The overlay and the chat during `play`, with the owner ruling on suggestions from the terminal.

use broadcast::{Broadcast, OnAir, Rule, Ruling, Suggestion};
use runner::{Desk, Result, Trouble};
use tokio::sync::mpsc;

use crate::{args::Audience, terminal::warn};

const HELP: &str = "Type “approve N” to put a suggestion on the overlay, “enact N”, “reject N”, or “list”.";

/// Fails before anything is played.
pub async fn admit(desk: &Desk, options: &Audience) -> Result<Broadcast> {
    let broadcast = Broadcast::default();
    broadcast.follow(Some(desk.clone()));
    if let Some(port) = options.overlay {
        let address = broadcast.show_overlay(port.unwrap_or(broadcast::DEFAULT_PORT)).await?;
        warn(&format!("The overlay is at {address}"));
    }
    if options.top_vote_wins {
        broadcast.set_rule(Rule::TopVoteWins { seconds: options.vote_seconds });
    }
    if let Some(channel) = &options.twitch {
        broadcast.join_chat(channel).await?;
        warn(HELP);
    }
    Ok(broadcast)
}

/// Tells the owner what the chat does, and takes their rulings, for as long as it is polled.
pub async fn attend(broadcast: &Broadcast, tell: impl Fn(&str)) -> std::convert::Infallible {
    let (mut on_air, mut told) = (broadcast.on_air(), OnAir::default());
    if on_air.borrow().channel.is_none() {
        return std::future::pending().await;
    }
    on_air.mark_changed();
    let mut typed = typed_lines();
    loop {
        tokio::select! {
            Some(line) = typed.recv() => {
                obey(broadcast, &line).unwrap_or_else(|trouble| trouble.message).lines().for_each(&tell);
            }
            _ = on_air.changed() => {
                let now = on_air.borrow_and_update().clone();
                news(&told, &now).iter().for_each(|line| tell(line));
                told = now;
            }
        }
    }
}

/// On a thread of its own, because a read through tokio would keep the process from ending.
fn typed_lines() -> mpsc::Receiver<String> {
    let (sender, lines) = mpsc::channel(1);
    std::thread::spawn(move || {
        std::io::stdin().lines().map_while(Result::ok).try_for_each(|it| sender.blocking_send(it))
    });
    lines
}

fn obey(broadcast: &Broadcast, line: &str) -> Result<String> {
    let (ruling, number, done) = match line.to_lowercase().split_whitespace().collect::<Vec<_>>()[..] {
        ["approve" | "a", number] => (Ruling::Approve, number.parse(), "approved"),
        ["enact" | "e", number] => (Ruling::Enact, number.parse(), "enacted"),
        ["reject" | "r", number] => (Ruling::Reject, number.parse(), "rejected"),
        ["list" | "l"] => {
            let open: Vec<_> = broadcast.on_air().borrow().suggestions.iter().map(describe).collect();
            return Ok(if open.is_empty() { "No suggestion is open.".into() } else { open.join("\n") });
        }
        _ => return Ok(HELP.into()),
    };
    let number = number.map_err(|_| Trouble::input(HELP))?;
    broadcast.decide(number, ruling)?;
    Ok(format!("Suggestion {number} is {done}."))
}

fn describe(Suggestion { number, text, author, votes, approved }: &Suggestion) -> String {
    format!("Suggestion {number} by {author} (votes: {votes}{}): {text}", if *approved { ", approved" } else { "" })
}

fn news(before: &OnAir, now: &OnAir) -> Vec<String> {
    let mut lines = Vec::new();
    if let Some(channel) = now.channel.as_ref().filter(|_| now.channel != before.channel) {
        lines.push(format!(
            "{} the chat of {}.",
            if channel.joined { "Reading" } else { "Connecting to" },
            channel.name
        ));
    }
    let is_new = |it: &&Suggestion| before.suggestions.iter().all(|old| old.number != it.number);
    lines.extend(now.suggestions.iter().filter(is_new).map(describe));
    if let Some(enacted) = now.enacted.as_ref().filter(|_| now.enacted != before.enacted) {
        lines.push(format!("The viewers’ directive is now: {}", enacted.text));
    }
    lines.extend(now.problem.clone().filter(|_| now.problem != before.problem));
    lines
}
