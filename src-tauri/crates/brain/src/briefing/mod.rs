//! The prompt, computed from a dossier to fit a number of characters.

mod diplomacy;
mod intentions;
mod layout;
mod map;
mod story;
#[cfg(test)]
mod tests;

pub(crate) use layout::clip;
use layout::{Section, length, share};
use serde::Serialize;
use war_room::{Digest, Document};

use crate::{Dossier, dossier::Situation, schema};

/// Raised whenever the same dossier would be briefed differently.
pub const VERSION: u32 = 2;

const INSTRUCTIONS: &str = include_str!("../../../../../war-room/instructions.md");
/// Kept free for the note on what was left out, and for what a provider wraps around the prompt.
const CLOSING_NOTE: usize = 600;

#[derive(Debug, Clone, PartialEq, Serialize, specta::Type)]
pub struct Briefing {
    /// The same from turn to turn, so that providers can cache it.
    pub system: String,
    pub user: String,
}

/// An answer that was refused, for the model to mend.
#[derive(Debug, Clone, Copy)]
pub struct Repair<'a> {
    pub answer: &'a str,
    pub problems: &'a [String],
}

#[derive(Debug, Clone, thiserror::Error)]
#[error(
    "The briefing needs at least {needed} characters and may have {room}. The longest part is {file}, with {length}. \
     Shorten it, raise the briefing limit, or choose a model with a larger window."
)]
pub struct TooLong {
    pub needed: usize,
    pub room: usize,
    pub file: &'static str,
    pub length: usize,
}

/// How a section competes for room.
#[derive(Clone, Copy)]
enum Claim {
    /// Every line stays, though long ones may be shortened.
    Every,
    /// Stays whole up to this size, before any background gets room, and keeps at least a part.
    Fact(usize),
    /// Gets a share, by this weight, of the room that is left.
    Background(usize),
}

impl Briefing {
    /// The whole request, schema included, is at most `room` characters.
    pub fn of(dossier: &Dossier, room: usize, repair: Option<Repair>) -> Result<Self, TooLong> {
        Self::compute(&Situation::of(dossier), room, repair)
    }

    pub fn digest(&self) -> Digest {
        Digest::of(format!("{}\0{}", self.system, self.user))
    }

    /// Within the dossier's limit and a model's `bytes`, which hold fewer characters of most scripts. Gives the room used.
    pub(crate) fn within(
        situation: &Situation,
        bytes: usize,
        repair: Option<Repair>,
    ) -> Result<(Self, usize), TooLong> {
        let mut room = bytes.min(situation.dossier.characters as usize);
        loop {
            let briefing = Self::compute(situation, room, repair)?;
            match (briefing.system.len() + briefing.user.len()).saturating_sub(bytes) {
                0 => return Ok((briefing, room)),
                excess => room = room.saturating_sub(excess.div_ceil(4).max(100)),
            }
        }
    }

    pub(crate) fn compute(situation: &Situation, room: usize, repair: Option<Repair>) -> Result<Self, TooLong> {
        let dossier = situation.dossier;
        let system = system(dossier);
        let (opening, directives, task) = (opening(dossier), intentions::directives(situation), task(dossier, repair));
        let fixed = [&system, &schema().to_string(), &opening, &directives, &task].map(|it| length(it));
        let fixed = fixed.iter().sum::<usize>() + CLOSING_NOTE;

        let steps = intentions::open_steps(situation);
        let ledger_length = steps.least();
        let problems = repair.iter().flat_map(|repair| repair.problems).take(12).cloned();
        let [rules, premise] = story::rules(dossier);
        let [state_start, state_end] = story::unparsed(dossier);
        let sections = [
            (premise, Claim::Background(3)),
            (rules, Claim::Fact(3_000)),
            (intentions::objectives(situation), Claim::Every),
            (map::our_regions(situation), Claim::Fact(12_000)),
            (map::our_units(situation), Claim::Fact(4_000)),
            (map::changes(dossier), Claim::Fact(2_500)),
            (map::named_in_goals(situation), Claim::Fact(5_000)),
            (map::borders(situation), Claim::Fact(2_000)),
            (map::rest(situation), Claim::Background(6)),
            (state_start, Claim::Background(12)),
            (state_end, Claim::Background(12)),
            (steps, Claim::Every),
            (intentions::ended_steps(dossier), Claim::Fact(1_200)),
            (intentions::last_orders(dossier), Claim::Every),
            (story::remembered_facts(dossier), Claim::Background(2)),
            (story::older(dossier), Claim::Background(2)),
            (story::headlines(dossier), Claim::Every),
            (story::event_text(dossier), Claim::Background(6)),
            (diplomacy::stances(dossier), Claim::Fact(1_200)),
            (diplomacy::promises(dossier), Claim::Fact(1_800)),
            (diplomacy::chats(dossier), Claim::Fact(4_500)),
            (story::beliefs(dossier), Claim::Background(1)),
            (story::advice(dossier), Claim::Fact(6_000)),
            (intentions::this_round(dossier), Claim::Fact(3_000)),
            (Section::new("Your refused answer", 200, repair.map(|it| it.answer.into())), Claim::Background(24)),
            (Section::new("Why it was refused", 160, problems), Claim::Every),
        ];

        let least = |(section, claim): &(Section, Claim)| match claim {
            Claim::Every => section.least(),
            Claim::Fact(_) => section.need().min(500),
            Claim::Background(_) => 0,
        };
        let mut rooms: Vec<usize> = sections.iter().map(least).collect();
        let needed = fixed + rooms.iter().sum::<usize>();
        let Some(mut spare) = room.checked_sub(needed) else {
            let parts = [
                (length(&dossier.constitution), Document::Constitution.file()),
                (length(&dossier.handbook), Document::Handbook.file()),
                (length(&directives), "directives.json"),
                (ledger_length, "strategic_ledger.json"),
            ];
            let (length, file) = parts.into_iter().max().unwrap_or_default();
            return Err(TooLong { needed, room, file, length });
        };

        // Facts are served first, then background, and facts that outgrew their size take what is still left.
        for pass in 0..3 {
            let claims = sections.iter().zip(&rooms).map(|((section, claim), has)| {
                let (wants, weight) = match (pass, *claim) {
                    (0, Claim::Every) => (section.need().min(section.least() * 4), 1),
                    (0, Claim::Fact(size)) => (section.need().min(size), 1),
                    (1, Claim::Background(weight)) => (section.need(), weight),
                    (2, _) => (section.need(), 1),
                    _ => (0, 1),
                };
                (wants.saturating_sub(*has), weight)
            });
            let shares = share(spare, &claims.collect::<Vec<_>>());
            spare -= shares.iter().sum::<usize>();
            rooms.iter_mut().zip(shares).for_each(|(room, share)| *room += share);
        }

        let (mut user, mut omissions) = (opening + &directives, Vec::new());
        for ((section, _), room) in sections.iter().zip(rooms) {
            let fitted = section.fit(room);
            user += &fitted.text;
            omissions.extend(fitted.omission);
        }
        if !omissions.is_empty() {
            user += &format!("\n## Left out for room\n{}.\n", clip(&omissions.join("; "), CLOSING_NOTE - 150));
        }
        Ok(Self { system, user: user + &task })
    }
}

fn system(dossier: &Dossier) -> String {
    let language = dossier.language.as_deref().unwrap_or("the constitution's language");
    let Dossier { constitution, handbook, .. } = dossier;
    format!(
        "{INSTRUCTIONS}\nWrite in {language}.\n\n# THE CONSTITUTION\n{constitution}\n\n# THE HANDBOOK\n{handbook}\n"
    )
}

fn opening(dossier: &Dossier) -> String {
    let nation = dossier.world.nation.as_deref().unwrap_or("the player's nation");
    let nation = clip(&nation.replace('\n', " "), 120);
    let date = dossier.world.date.map(|date| format!(", {date}")).unwrap_or_default();
    format!("# BRIEFING\nWe are {nation}. It is round {}{date}. The next jump: {}.\n", dossier.round(), dossier.jump)
}

fn task(dossier: &Dossier, repair: Option<Repair>) -> String {
    let asks = [
        (dossier.needs_objectives(), "Draw up the objectives from the constitution."),
        (dossier.replied, "Replies have come."),
        (!dossier.draft.is_empty(), "Your ledger updates were kept. Give the whole final list of orders."),
        (!dossier.declined.is_empty(), "The ruler declined your last plan. Propose a different one."),
        (!dossier.may_write, "No more messages can be sent this round."),
        (repair.is_some(), "Nothing of your refused answer was kept. Give the whole answer again, mended."),
        (true, "Answer for this round."),
    ];
    let asks: Vec<&str> = asks.into_iter().filter_map(|(applies, ask)| applies.then_some(ask)).collect();
    format!("\n## Now\n{}\n", asks.join(" "))
}
