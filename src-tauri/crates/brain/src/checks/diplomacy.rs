//! Messages, stances and promises.

use war_room::{
    PlannedMessage,
    ledger::{Promise, Stance},
};
use world::{
    Atlas, Tie,
    names::{self, filled},
};

use super::{Checker, orders::typeable};
use crate::{answer, briefing::clip, dossier::message_id};

/// Each one costs credits.
pub(crate) const MOST_MESSAGES: usize = 4;

const MOST_RECIPIENTS: usize = 12;

fn rival(name: &str, atlas: Option<&Atlas>) -> Result<String, String> {
    atlas.map_or(filled(&names::short(name)).ok_or("It names no nation.".into()), |atlas| atlas.require_rival(name))
}

/// Those that can be written to, sorted so that the same nations always mean the same room, and the first fault.
pub(super) fn recipients(names: &[String], atlas: Option<&Atlas>) -> (Vec<String>, Option<String>) {
    let (known, unknown): (Vec<_>, Vec<_>) =
        names.iter().take(MOST_RECIPIENTS).map(|name| rival(name, atlas)).partition(Result::is_ok);
    let mut known: Vec<String> = known.into_iter().flatten().collect();
    known.sort();
    known.dedup();
    let nobody = known.is_empty().then(|| "It is addressed to nobody.".into());
    (known, unknown.into_iter().find_map(Result::err).or(nobody))
}

impl Checker<'_, '_> {
    pub(super) fn messages(&mut self, drafts: &[answer::Message]) -> Vec<PlannedMessage> {
        if !self.dossier.may_write && !drafts.is_empty() {
            self.corrections.push("Messages were dropped: the round had no exchange left.".into());
            return Vec::new();
        }
        if drafts.len() > MOST_MESSAGES {
            self.corrections.push(format!("Messages past the first {MOST_MESSAGES} were dropped."));
        }
        let mut messages: Vec<PlannedMessage> = Vec::new();
        for draft in drafts.iter().take(MOST_MESSAGES) {
            let place = format!("The message to {}", names::list(&draft.to, 120));
            let (to, unknown) = recipients(&draft.to, self.facts.atlas.as_ref());
            if let Some(why) = unknown {
                let fate = if to.is_empty() { "was dropped".into() } else { format!("went only to {}", to.join(", ")) };
                self.corrections.push(format!("{place} {fate}. {why}"));
            }
            let text = self.or_correct(&format!("{place} was dropped."), typeable(&draft.text));
            let Some(text) = text.filter(|_| !to.is_empty()) else { continue };
            let operation_id = self.link(&place, &draft.operation_id);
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
            let nation = self.or_correct("A stance was dropped.", rival(&draft.nation, self.facts.atlas.as_ref()))?;
            // Alliances and wars that the game publishes are entered as facts.
            let is_fact = [Tie::Alliance, Tie::War].into_iter().any(|tie| self.dossier.world.is_tied(tie, &nation));
            let note = format!("Round {}: {}", self.dossier.round(), clip(draft.note.trim(), 200));
            let (stance, note) = (clip(&draft.stance.to_lowercase(), 20), note.trim_end_matches([':', ' ']).into());
            (!is_fact).then_some(Stance { nation, stance, note })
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
                    due_round: (draft.due_in_rounds > 0).then(|| self.dossier.round() + draft.due_in_rounds.min(1_000)),
                    ..Promise::default()
                }),
                None => self
                    .corrections
                    .push(format!("A promise was not logged: no message is called “{}”.", clip(&draft.message_id, 20))),
            }
        }
        promises
    }
}
