//! Messages, stances and promises.

use war_room::{
    PlannedMessage,
    ledger::{Promise, Stance},
};
use world::{Atlas, names};

use super::{Checker, operations::Update, orders::typeable};
use crate::{
    answer::{self, filled},
    briefing::clip,
    dossier::message_id,
};

/// Each one costs credits.
pub(crate) const MOST_MESSAGES: usize = 4;

fn rival(name: &str, atlas: Option<&Atlas>) -> Result<String, String> {
    let Some(atlas) = atlas else { return filled(name).ok_or_else(|| "It names no polity.".into()) };
    let polity = atlas.require_polity(name)?;
    if atlas.is_us(polity) { Err(format!("{name} is our own nation.")) } else { Ok(polity.name.clone()) }
}

/// Sorted, so that the same nations always mean the same room.
pub(super) fn recipients(names: &[String], atlas: Option<&Atlas>) -> Result<Vec<String>, String> {
    let mut recipients = names.iter().map(|name| rival(name, atlas)).collect::<Result<Vec<_>, _>>()?;
    recipients.sort();
    recipients.dedup();
    if recipients.is_empty() { Err("It is addressed to nobody.".into()) } else { Ok(recipients) }
}

impl Checker<'_, '_> {
    pub(super) fn messages(&mut self, drafts: &[answer::Message], updates: &[Update]) -> Vec<PlannedMessage> {
        if !self.dossier.may_write && !drafts.is_empty() {
            self.corrections.push("Messages were dropped: this round has no exchange left.".into());
            return Vec::new();
        }
        if drafts.len() > MOST_MESSAGES {
            self.problems.push(format!("Send at most {MOST_MESSAGES} messages at once."));
        }
        let mut messages: Vec<PlannedMessage> = Vec::new();
        for (number, draft) in (1..).zip(drafts.iter().take(MOST_MESSAGES)) {
            let place = format!("Message {number}");
            let operation_id = self.link(&place, &draft.operation_id, updates);
            let checked = recipients(&draft.to, self.atlas).and_then(|to| Ok((to, typeable(&draft.text)?)));
            let Some((to, text)) = self.accept(&place, checked) else { continue };
            let mut said = self.dossier.world.chats.iter().filter(|chat| chat.is_with(&to)).flat_map(|it| &it.messages);
            if said.any(|it| it.round == self.dossier.world.round && names::same(&it.text, &text))
                || messages.iter().any(|earlier| earlier.to == to && names::same(&earlier.text, &text))
            {
                self.corrections.push(format!("{place} was dropped: it has been said already this round."));
            } else {
                messages.push(PlannedMessage { to, text, operation_id });
            }
        }
        messages
    }

    pub(super) fn stances(&mut self, drafts: &[answer::Stance]) -> Vec<Stance> {
        let stance = |draft: &answer::Stance| {
            // The briefing still lists stances on polities that are gone, and a model may well restate one.
            let nation = rival(&draft.nation, self.atlas)
                .map_err(|why| self.corrections.push(format!("A stance was dropped. {why}")))
                .ok()?;
            Some(Stance { nation, stance: clip(&draft.stance.to_lowercase(), 20), note: clip(draft.note.trim(), 200) })
        };
        drafts.iter().take(20).filter_map(stance).collect()
    }

    /// Who promised is taken from the message, not from the answer.
    pub(super) fn promises(&mut self, drafts: &[answer::Promise]) -> Vec<Promise> {
        let mut promises = Vec::new();
        for draft in drafts.iter().filter(|draft| filled(&draft.text).is_some()).take(20) {
            let mut said =
                self.dossier.world.chats.iter().flat_map(|chat| chat.messages.iter().map(move |it| (chat, it)));
            match said.rfind(|(_, message)| message_id(message).eq_ignore_ascii_case(draft.message_id.trim())) {
                Some((chat, message)) => promises.push(Promise {
                    round: message.round.unwrap_or(self.dossier.round()),
                    by: message.speaker.clone(),
                    with: chat.with.clone(),
                    text: clip(draft.text.trim(), 300),
                    message: message.text.clone(),
                }),
                None => self
                    .corrections
                    .push(format!("A promise was not logged: no message is called “{}”.", clip(&draft.message_id, 20))),
            }
        }
        promises
    }
}
