//! A Twitch channel's suggestions and votes, and the one directive that they may become.

mod ballot;
mod command;
mod connection;

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

pub(crate) use ballot::Ballot;
pub use ballot::{Rule, Ruling, Suggestion, VOTE_SECONDS};
use command::Command;
use runner::{
    Desk, Result,
    war_room::{Directive, DirectiveStatus},
};
use tokio::time::MissedTickBehavior;
use twitch_irc::message::{ClearChatAction, ServerMessage};

use crate::{
    following::{Following, is_jumping},
    studio::Studio,
};

/// Tells the Brain whose words these are, and finds the directive again after a restart.
const MARK: &str = Directive::FROM_VIEWERS;
/// However fast the chat, the tally is published no oftener.
const BETWEEN_TALLIES: Duration = Duration::from_millis(250);

/// The viewers' words, if this is their directive and it stands.
pub(crate) fn viewers_wish(directive: &Directive) -> Option<&str> {
    directive.text.strip_prefix(MARK).filter(|_| directive.status == DirectiveStatus::Standing)
}

/// The viewers have one directive at a time, so that theirs can never crowd the briefing.
pub(crate) fn direct(desk: &Desk, text: &str) -> Result<()> {
    let new = desk.direct(&format!("{MARK}{text}"))?;
    let directives = desk.room().directives()?;
    let mut replaced = directives.iter().filter(|old| old.id != new.id && viewers_wish(old).is_some());
    replaced.try_for_each(|old| desk.withdraw(old.id))
}

/// Gives the channel's proper name, and the work of listening to it.
pub(crate) fn join(studio: Arc<Studio>, channel: &str) -> Result<(String, impl Future<Output = ()> + use<>)> {
    let name = connection::channel_name(channel)?;
    let (mut messages, client) = connection::join(&name)?;
    let channel = name.clone();
    let listening = async move {
        let mut following = Following::new(studio.desk.subscribe());
        let mut tallies = tokio::time::interval(BETWEEN_TALLIES);
        tallies.set_missed_tick_behavior(MissedTickBehavior::Delay);
        // A vote closes during a jump, and only one does, so every winner is read by a plan before it is replaced.
        let mut closed_in_this_jump = false;
        loop {
            tokio::select! {
                Some(message) = messages.recv() => {
                    hear(&mut studio.ballot(), message);
                    continue;
                }
                _ = following.changed() => {}
                _ = tallies.tick() => {
                    let (_, joined) = client.get_channel_status(channel.clone()).await;
                    studio.post(|on_air| on_air.channel.iter_mut().for_each(|channel| channel.joined = joined));
                    studio.publish_ballot();
                }
            }
            closed_in_this_jump = is_jumping(&following.status()) && (closed_in_this_jump || close_vote(&studio));
        }
    };
    Ok((name, listening))
}

fn hear(ballot: &mut Ballot, message: ServerMessage) {
    match message {
        ServerMessage::Privmsg(said) => {
            if let Some(command) = Command::read(&said.message_text) {
                ballot.hear(&said.sender.login, command, Instant::now());
            }
        }
        ServerMessage::ClearMsg(deleted) => {
            if let Some(Command::Suggest(text)) = Command::read(&deleted.message_text) {
                ballot.reject_text(&text);
            }
        }
        ServerMessage::ClearChat(cleared) => match cleared.action {
            ClearChatAction::UserBanned { user_login, .. } | ClearChatAction::UserTimedOut { user_login, .. } => {
                ballot.expel(&user_login)
            }
            ClearChatAction::ChatCleared => {}
        },
        _ => {}
    }
}

/// Returns whether there was a winner.
fn close_vote(studio: &Studio) -> bool {
    let Some(winner) = studio.ballot().close(Instant::now()) else { return false };
    if let Err(trouble) = studio.enact(winner) {
        studio.post(|on_air| on_air.problem = Some(format!("The vote's winner was not enacted. {trouble}")));
    }
    true
}
