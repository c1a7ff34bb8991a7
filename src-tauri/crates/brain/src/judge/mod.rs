//! Judge: what the news shows of each open claim. It never sees Decide's reasoning, and code checks each verdict.

mod claims;
mod lean;
mod news;
mod red_lines;

use claims::{Claim, Kind};
use news::Item;
use serde::Deserialize;
use war_room::{journal::Purpose, ledger::Report};
use world::{Event, Facts, condition::Prefer, names};

use crate::{
    Dossier, Failure, Session,
    ask::Prompt,
    briefing::{Section, clip, length},
    dossier::Situation,
    schema::{list, object, one_of, text},
};

const INSTRUCTIONS: &str = include_str!("../../../../../war-room/instructions/judge.md");
const CLAIMS_A_CALL: usize = 40;
const MOST_CLAIMS: usize = 120;
/// A small model is asked about each claim by itself.
const MOST_LEAN_CLAIMS: usize = 8;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Answer {
    verdicts: Vec<Verdict>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Verdict {
    claim: String,
    quote: String,
    verdict: String,
    land: Vec<String>,
}

impl Session<'_> {
    /// `shown` are the last jump's events as they were seen. With `mapless`, land too is judged from the news.
    pub async fn judge(&mut self, dossier: &Dossier, shown: &[Event], mapless: bool) -> Result<Vec<Report>, Failure> {
        let (situation, news) = (Situation::of(dossier), news::gather(dossier, shown));
        let mut claims = claims::gather(&situation, &news, mapless);
        if news.is_empty() || claims.is_empty() {
            return Ok(Vec::new());
        }
        let Some(fit) = self.fit(Purpose::Judge).await else { return Ok(Vec::new()) };
        claims.retain(|claim| !(fit.lean && matches!(claim.kind, Kind::Achieved | Kind::Bound)));
        let (most, count) = (if fit.lean { MOST_LEAN_CLAIMS } else { MOST_CLAIMS }, claims.len());
        // When there are too many, the first half of the room goes to the same ones and the rest take turns.
        if count > most {
            claims[most / 2..].rotate_left(dossier.round() as usize * (most / 2) % (count - most / 2));
        }
        claims.truncate(most);

        let mut reports = Vec::new();
        for claims in claims.chunks(if fit.lean { 1 } else { CLAIMS_A_CALL }) {
            let verdicts = match claims {
                [claim] if fit.lean => vec![self.judge_simply(&situation, claim, &news).await?],
                _ => self.ask_for::<Answer>(Purpose::Judge, prompt(dossier, claims, &news, fit.room())).await?.verdicts,
            };
            for verdict in verdicts {
                let achieved = names::same(&verdict.verdict, "achieved");
                let claim =
                    numbered(&verdict.claim, claims).filter(|_| achieved || names::same(&verdict.verdict, "failed"));
                let Some(claim) = claim.filter(|claim| !(achieved && claim.kind == Kind::Achieved)) else { continue };
                match doubt(&verdict, achieved, claim, &news, &situation.facts, mapless) {
                    Some(doubt) => {
                        self.correct(format!("The news does not settle “{}”: {doubt}", clip(claim.text, 100)))
                    }
                    None => reports.extend(claim.subjects.iter().map(|subject| Report {
                        subject: subject.clone(),
                        achieved,
                        quote: clip(verdict.quote.trim(), 400),
                    })),
                }
            }
        }
        Ok(reports)
    }
}

fn line(text: &str, room: usize) -> String {
    clip(&text.split_whitespace().collect::<Vec<_>>().join(" "), room)
}

/// The one that an id such as `c3` names.
fn numbered<'a, T>(id: &str, items: &'a [T]) -> Option<&'a T> {
    items.get(id.trim_matches(|it: char| !it.is_ascii_digit()).parse::<usize>().ok()?.checked_sub(1)?)
}

fn is_its_own_source(claim: &Claim, item: &Item) -> bool {
    matches!(claim.kind, Kind::Promise(promise) if item.is_reply(&promise.message))
}

/// Why a verdict cannot be taken.
fn doubt(
    verdict: &Verdict,
    achieved: bool,
    claim: &Claim,
    news: &[Item],
    facts: &Facts,
    mapless: bool,
) -> Option<String> {
    if !news.iter().any(|item| item.holds(&verdict.quote) && !is_its_own_source(claim, item)) {
        return Some(format!("nothing new from the game says “{}”.", clip(&verdict.quote, 100)));
    }
    let is_ours = |name: &str| {
        let land = facts.atlas.as_ref().and_then(|atlas| Some((atlas, atlas.land_called(name, Prefer::Region).ok()?)));
        land.is_some_and(|(atlas, land)| land.iter().all(|region| atlas.we_own(region)))
    };
    let mut land = verdict.land.iter().take(20).filter(|name| achieved && !mapless && names::filled(name).is_some());
    land.find(|name| !is_ours(name))
        .map(|name| format!("the story gives us {}, but the map does not.", names::short(name)))
}

fn prompt(dossier: &Dossier, claims: &[Claim], news: &[Item], room: usize) -> Prompt {
    let verdict = object([
        ("claim", text()),
        ("quote", text()),
        ("verdict", one_of(["achieved", "failed", "nothing yet"])),
        ("land", list(10, text())),
    ]);
    let schema = object([("verdicts", list(CLAIMS_A_CALL, verdict))]);
    let room = room.saturating_sub(length(INSTRUCTIONS) + length(&schema.to_string()) + 200);
    let claims = Section::new("Claims", 120, (1..).zip(claims).map(|(number, it)| format!("c{number}: {}", it.line())));
    let claims = claims.fit(room / 2).text;
    let news = Section::new("News", 200, news.iter().map(|item| item.text.clone())).fit(room - length(&claims)).text;
    let date = dossier.world.date.map(|date| format!(" It is now {date}.")).unwrap_or_default();
    Prompt::new(INSTRUCTIONS, format!("We are {}.{date}\n{news}{claims}", dossier.nation()), schema)
}
