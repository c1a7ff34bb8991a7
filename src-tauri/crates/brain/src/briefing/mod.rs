//! The prompt, computed from a dossier to fit a number of characters.

mod diplomacy;
mod intentions;
mod layout;
mod map;
mod scenario;
mod story;
#[cfg(test)]
mod tests;
mod wishes;

use layout::share;
pub(crate) use layout::{Section, clip, length};
use war_room::{Document, journal::Request};

use crate::{
    Dossier, answer,
    ask::{Fit, Prompt, Repair},
    dossier::Situation,
    schema::explain_conditions,
};

/// Raised whenever the same dossier would be briefed or decided differently.
pub const VERSION: u32 = 4;

const INSTRUCTIONS: &str = include_str!("../../../../../war-room/instructions/decide.md");
const LEAN_INSTRUCTIONS: &str = include_str!("../../../../../war-room/instructions/decide-lean.md");
/// Kept free for the note on what was left out, and for what a provider wraps around the prompt.
const CLOSING_NOTE: usize = 600;
/// What a lean briefing tells of the game, beside the instructions and the ruler's words. In all, about 2,000 tokens.
const LEAN_FACTS: usize = 4_200;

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
    /// Never gets more than this.
    Capped(usize),
    /// Gets a share, by this weight, of the room that is left.
    Background(usize),
}

/// What a model with a large window would be sent. Calls no model.
pub fn briefing(dossier: &Dossier) -> Result<Request, TooLong> {
    let fit = Fit::of(dossier.characters as usize, usize::MAX, dossier.style);
    Ok(within(&Situation::of(dossier), fit, None)?.request())
}

pub(crate) fn within(situation: &Situation, fit: Fit, repair: Option<Repair>) -> Result<Prompt, TooLong> {
    let mut room = fit.bytes.min(fit.characters);
    loop {
        let prompt = compute(situation, room, fit.lean, repair)?;
        match (prompt.system.len() + prompt.user.len()).saturating_sub(fit.bytes) {
            0 => return Ok(prompt),
            excess => room = room.saturating_sub(excess.div_ceil(4).max(100)),
        }
    }
}

fn full_sections(situation: &Situation) -> Vec<(Section, Claim)> {
    let dossier = situation.dossier;
    let [rules, premise, added] = scenario::sections(dossier);
    let [state_start, state_end] = story::unparsed(dossier);
    vec![
        (premise, Claim::Background(3)),
        (rules, Claim::Fact(8_000)),
        (wishes::goals(situation), Claim::Every),
        (wishes::red_lines(situation), Claim::Every),
        (map::our_regions(situation), Claim::Fact(12_000)),
        (map::our_units(situation, false), Claim::Fact(4_000)),
        (map::figures(dossier), Claim::Fact(1_200)),
        (added, Claim::Fact(4_000)),
        (map::changes(dossier), Claim::Fact(2_500)),
        (map::named_in_goals(situation), Claim::Fact(5_000)),
        (map::borders(situation), Claim::Fact(2_000)),
        (map::rest(situation), Claim::Background(6)),
        (state_start, Claim::Background(12)),
        (state_end, Claim::Background(12)),
        (intentions::open_steps(situation), Claim::Every),
        (intentions::ended_steps(dossier), Claim::Fact(1_200)),
        (intentions::last_orders(dossier), Claim::Every),
        (intentions::feedback(dossier), Claim::Fact(4_000)),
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
    ]
}

/// A small model attends most to what it read last, so the goals come there. The rules come first, to be cached.
fn lean_sections(situation: &Situation) -> Vec<(Section, Claim)> {
    let dossier = situation.dossier;
    let [rules, _, added] = scenario::sections(dossier);
    let [state_start, state_end] = story::unparsed(dossier);
    vec![
        (rules, Claim::Capped(1_100)),
        (map::our_regions(situation), Claim::Capped(400)),
        (map::our_units(situation, true), Claim::Capped(200)),
        (map::figures(dossier), Claim::Capped(350)),
        (map::named_in_goals(situation), Claim::Capped(500)),
        (map::borders(situation), Claim::Capped(450)),
        (added, Claim::Capped(600)),
        (state_start, Claim::Background(1)),
        (state_end, Claim::Background(1)),
        (story::news_of_ours(situation), Claim::Capped(700)),
        (map::changes(dossier), Claim::Capped(200)),
        (diplomacy::chats(dossier), Claim::Capped(if dossier.replied || is_awaited(dossier) { 900 } else { 0 })),
        (intentions::feedback(dossier), Claim::Capped(400)),
        (intentions::this_round(dossier), Claim::Capped(400)),
        (wishes::red_lines(situation), Claim::Every),
        (wishes::goals_to_pursue(situation), Claim::Every),
    ]
}

fn is_awaited(dossier: &Dossier) -> bool {
    let recent = |chat: &&world::Chat| {
        chat.messages.last().is_some_and(|it| it.round.is_none_or(|round| round + 1 >= dossier.round()))
    };
    dossier.world.chats.iter().filter(recent).any(|chat| dossier.owes_answer(chat))
}

/// The whole request, schema included, is at most `room` characters.
pub(crate) fn compute(
    situation: &Situation,
    room: usize,
    lean: bool,
    repair: Option<Repair>,
) -> Result<Prompt, TooLong> {
    let dossier = situation.dossier;
    let (schema, mut sections) = if lean {
        let goals = wishes::pursued(situation).map(answer::label).collect();
        (answer::lean_schema(goals, dossier.may_write && is_awaited(dossier)), lean_sections(situation))
    } else {
        (answer::schema().clone(), full_sections(situation))
    };
    let refused = Section::new("Your refused answer", 200, repair.filter(|_| !lean).map(|it| it.answer.into()));
    let problems = Section::new("Why it was refused", 160, repair.iter().flat_map(|it| it.problems).take(12).cloned());
    sections.extend([(refused, Claim::Background(24)), (problems, Claim::Every)]);

    let (system, directives, task) = (system(dossier, lean), wishes::directives(dossier), task(dossier, lean, repair));
    let opening = opening(dossier);
    let fixed = [&system, &schema.to_string(), &opening, &directives, &task].map(|it| length(it));
    let fixed = fixed.iter().sum::<usize>() + CLOSING_NOTE;
    let least = |(section, claim): &(Section, Claim)| match claim {
        Claim::Every => section.least(),
        Claim::Fact(_) => section.need().min(500),
        Claim::Capped(_) | Claim::Background(_) => 0,
    };
    let mut rooms: Vec<usize> = sections.iter().map(least).collect();
    let needed = fixed + rooms.iter().sum::<usize>();
    let Some(spare) = room.checked_sub(needed) else {
        let parts = [
            (length(&dossier.constitution), Document::Constitution.file()),
            (if lean { 0 } else { length(&dossier.handbook) }, Document::Handbook.file()),
            (length(&directives), "directives.json"),
            (if lean { 0 } else { intentions::open_steps(situation).least() }, "strategic_ledger.json"),
        ];
        let (length, file) = parts.into_iter().max().unwrap_or_default();
        return Err(TooLong { needed, room, file, length });
    };
    share_out(if lean { spare.min(LEAN_FACTS) } else { spare }, &sections, &mut rooms);

    let (mut texts, mut omissions) = (Vec::new(), Vec::new());
    for ((section, _), room) in sections.iter().zip(rooms) {
        let fitted = section.fit(room);
        texts.push(fitted.text);
        omissions.extend(fitted.omission.filter(|_| !lean));
    }
    texts.insert(usize::from(lean), opening + &directives);
    if !omissions.is_empty() {
        texts.push(format!("\n## Left out for room\n{}.\n", clip(&omissions.join("; "), CLOSING_NOTE - 150)));
    }
    Ok(Prompt { system, user: texts.concat() + &task, schema, room })
}

/// Facts are served first, then background, and facts that outgrew their size take what is still left.
fn share_out(mut spare: usize, sections: &[(Section, Claim)], rooms: &mut [usize]) {
    for pass in 0..3 {
        let claims = sections.iter().zip(&*rooms).map(|((section, claim), has)| {
            let (wants, weight) = match (pass, *claim) {
                (0, Claim::Every) => (section.need().min(section.least() * 4), 1),
                (0, Claim::Fact(size)) | (_, Claim::Capped(size)) => (section.need().min(size), 1),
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
}

fn system(dossier: &Dossier, lean: bool) -> String {
    let language = dossier.language.as_deref().unwrap_or("the constitution's language");
    let ruling = format!("\nWrite in {language}.\n\n# THE CONSTITUTION\n{}\n", dossier.constitution);
    if lean {
        return format!("{LEAN_INSTRUCTIONS}{ruling}");
    }
    format!("{INSTRUCTIONS}{}{ruling}\n# THE HANDBOOK\n{}\n", explain_conditions(), dossier.handbook)
}

fn opening(dossier: &Dossier) -> String {
    let when = match (dossier.world.round, dossier.world.date) {
        (Some(_), Some(date)) => format!("It is round {}, {date}.", dossier.round()),
        (Some(_), None) => format!("It is round {}.", dossier.round()),
        (None, Some(date)) => format!("It is {date}. The game does not say which round."),
        (None, None) => "The game does not say which round it is.".into(),
    };
    format!("# BRIEFING\nWe are {}. {when} The next jump: {}.\n", dossier.nation(), dossier.jump)
}

fn task(dossier: &Dossier, lean: bool, repair: Option<Repair>) -> String {
    let asks = [
        (dossier.replied, "Replies have come."),
        (!dossier.draft.is_empty() && !lean, "Your ledger updates, stances and promises were kept."),
        (!dossier.draft.is_empty(), "Give the whole final list of orders."),
        (!dossier.declined.is_empty(), "The ruler declined your last plan. Propose a different one."),
        (!dossier.dropped.is_empty(), "Do not bring back what the ruler took out."),
        (!dossier.may_write && !lean, "No more messages can be sent this round."),
        (repair.is_some(), "Nothing of your refused answer was kept. Give the whole answer again, mended."),
        (lean, "Give this round's orders, each for one of the goals above."),
        (!lean, "Answer for this round."),
    ];
    let asks: Vec<&str> = asks.into_iter().filter_map(|(applies, ask)| applies.then_some(ask)).collect();
    format!("\n## Now\n{}\n", asks.join(" "))
}
