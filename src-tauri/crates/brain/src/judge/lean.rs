//! Judge for a small model: one claim or one order at a time, each answer one of a few words.

use serde::Deserialize;
use war_room::journal::Purpose;
use world::names;

use super::{
    Verdict,
    claims::{Claim, Kind},
    is_its_own_source, line,
    news::Item,
    numbered,
};
use crate::{
    Failure, Session,
    ask::Prompt,
    briefing::clip,
    dossier::Situation,
    schema::{object, one_of, short_text},
};

const PICK: &str = include_str!("../../../../../war-room/instructions/pick-lean.md");
const AIM: &str = include_str!("../../../../../war-room/instructions/judge-lean.md");
const PROMISE: &str = include_str!("../../../../../war-room/instructions/promise-lean.md");
const LAND: &str = include_str!("../../../../../war-room/instructions/land-lean.md");
const LIMIT: &str = include_str!("../../../../../war-room/instructions/limit-lean.md");
const ATTACK: &str = include_str!("../../../../../war-room/instructions/attack-lean.md");
const RULE: &str = include_str!("../../../../../war-room/instructions/check-lean.md");
const MOST_HEADLINES: usize = 20;
const YES_OR_NO: [&str; 2] = ["yes", "no"];

#[derive(Default, Deserialize)]
#[serde(default)]
struct Choice {
    #[serde(alias = "item", alias = "verdict", alias = "achieved", alias = "kind", alias = "same")]
    answer: String,
}

impl Session<'_> {
    async fn choose(&mut self, purpose: Purpose, prompt: Prompt) -> Result<String, Failure> {
        Ok(names::key(&self.ask_for::<Choice>(purpose, prompt).await?.answer))
    }

    /// Whether `words` ask that the place called `name` become ours.
    pub(crate) async fn wants_land(&mut self, purpose: Purpose, words: &str, name: &str) -> Result<bool, Failure> {
        let schema = object([("answer", one_of(["annex", "other"]))]);
        Ok(self.choose(purpose, Prompt::new(LAND, format!("\"{words}\" Place: {name}"), schema)).await? == "annex")
    }

    /// Whether `words` want the figure called `name` to be under their number. `None` for an odd answer.
    pub(crate) async fn wants_less(&mut self, words: &str, name: &str) -> Result<Option<bool>, Failure> {
        let prompt =
            Prompt::new(LIMIT, format!("\"{words}\" Figure: {name}"), object([("answer", one_of(["below", "above"]))]));
        let side = self.choose(Purpose::Read, prompt).await?;
        Ok(["below", "above"].contains(&&*side).then(|| side == "below"))
    }

    /// Asked without the red line, since a small model finds any rule broken that it is shown.
    pub(super) async fn is_an_attack(&mut self, nation: &str, order: &str) -> Result<bool, Failure> {
        let kinds = ["attack", "defence", "preparation", "diplomacy", "economy"];
        let prompt =
            Prompt::new(ATTACK, format!("We are {nation}.\nOrder: {order}"), object([("kind", one_of(kinds))]));
        Ok(!kinds[1..].contains(&&*self.choose(Purpose::Check, prompt).await?))
    }

    pub(super) async fn breaks(&mut self, rule: &str, order: &str) -> Result<bool, Failure> {
        let schema = object([("forbidden", short_text(50)), ("ordered", short_text(50)), ("same", one_of(YES_OR_NO))]);
        Ok(self.choose(Purpose::Check, Prompt::new(RULE, format!("Rule: {rule}\nOrder: {order}"), schema)).await?
            != "no")
    }

    /// Which item is about the claim, then what that item shows. Its start serves as the quotation.
    pub(super) async fn judge_simply(
        &mut self,
        situation: &Situation<'_>,
        claim: &Claim<'_>,
        news: &[Item],
    ) -> Result<Verdict, Failure> {
        let (nation, subject) = (situation.dossier.nation(), claim.line());
        let Some(item) = self.pick(&nation, claim, news).await? else { return Ok(Verdict::default()) };
        let news = format!("News: {}", line(&item.text, 700));
        let prompt = match claim.kind {
            Kind::Promise(_) => {
                let schema = object([("verdict", one_of(["kept", "broken", "too early"]))]);
                Prompt::new(PROMISE, format!("{news}\n{subject}"), schema)
            }
            _ => Prompt::new(
                AIM,
                format!("We are {nation}.\n{news}\nAim: {subject}"),
                object([("achieved", one_of(YES_OR_NO))]),
            ),
        };
        let verdict = match self.choose(Purpose::Judge, prompt).await?.as_str() {
            "yes" | "kept" => "achieved",
            "broken" => "failed",
            _ => return Ok(Verdict::default()),
        };

        let mut land = Vec::new();
        for atlas in situation.facts.atlas.iter().filter(|_| claim.kind == Kind::Aim) {
            let foreign = atlas.mentions(claim.text).into_iter().filter(|it| atlas.is_foreign(it));
            for name in foreign
                .filter_map(|it| it.region.map(|it| it.name).or(it.polity.map(|it| &*it.name)))
                .take(3)
                .collect::<Vec<_>>()
            {
                if self.wants_land(Purpose::Judge, claim.text, name).await? {
                    land.push(name.into());
                }
            }
        }
        Ok(Verdict { claim: "1".into(), quote: clip(&item.text, 300), verdict: verdict.into(), land })
    }

    async fn pick<'n>(
        &mut self,
        nation: &str,
        claim: &Claim<'_>,
        news: &'n [Item],
    ) -> Result<Option<&'n Item>, Failure> {
        let mut news: Vec<&Item> = news.iter().filter(|item| !is_its_own_source(claim, item)).collect();
        news.sort_by_cached_key(|item| !names::occurs(nation, &item.text));
        news.truncate(MOST_HEADLINES);
        if news.len() < 2 {
            return Ok(news.pop());
        }
        let listed: String = (1..).zip(&news).map(|(at, it)| format!("{at}. {}\n", line(&it.text, 130))).collect();
        let numbers = object([("item", one_of((1..=news.len()).map(|number| number.to_string())))]);
        let prompt = Prompt::new(PICK, format!("{listed}\nSubject: {}", claim.line()), numbers);
        Ok(numbered(&self.choose(Purpose::Judge, prompt).await?, &news).copied())
    }
}
