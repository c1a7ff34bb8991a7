//! Judge on a plan: which orders and messages cross a red line that code cannot check.

use serde::Deserialize;
use war_room::{
    Held, Plan, Planned,
    journal::Purpose,
    ledger::{Ban, Operation, RedLine},
};
use world::{Atlas, Condition, Facts, names};

use super::{line, numbered};
use crate::{
    Dossier, Failure, Session,
    ask::Prompt,
    briefing::clip,
    schema::{list, object, text},
};

const INSTRUCTIONS: &str = include_str!("../../../../../war-room/instructions/check.md");

#[derive(Default, Deserialize)]
#[serde(default)]
struct Answer {
    crossings: Option<Vec<Crossing>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Crossing {
    item: String,
    red_line: String,
    why: String,
}

/// A red line, or an operation that the ruler abandoned.
struct Rule {
    text: String,
    because: String,
    /// It can only be crossed by words that name one of these nations or their land, or that name no foreign place.
    about: Option<Vec<String>>,
    /// Only an attack can cross it.
    of_war: bool,
}

impl Rule {
    fn may_be_crossed_by(&self, named: &[String]) -> bool {
        self.about.as_ref().is_none_or(|about| named.is_empty() || named.iter().any(|it| about.contains(it)))
    }
}

/// The nations whose name or land the text mentions.
fn nations_in(text: &str, atlas: &Atlas) -> Vec<String> {
    let named = atlas.mentions(text).into_iter().flat_map(|it| [it.polity, it.region.and_then(|region| region.owner)]);
    named.flatten().filter(|polity| !atlas.is_us(polity)).map(|polity| polity.name.clone()).collect()
}

fn words(planned: &Planned) -> String {
    match planned {
        Planned::Order { order } => line(&order.text, 2_000),
        Planned::Message { message } => {
            format!("Write to {}: {}", message.to.join(" and "), line(&message.text, 2_000))
        }
    }
}

fn rule(RedLine { text, ban, broken }: &RedLine, plan: &Plan, facts: &Facts) -> Option<Rule> {
    let named = |names: &str| facts.atlas.as_ref().map(|atlas| nations_in(names, atlas));
    let about = match ban {
        // A bound that the game measures is only at stake in a plan once it has been broken.
        Ban::Bound { test } if broken.is_none() && test.is_met(facts) => return None,
        // Code has seen to the messages. An order can still send an envoy.
        Ban::Message { polity: Some(polity) } if !plan.orders.iter().any(|it| names::occurs(polity, &it.text)) => {
            return None;
        }
        Ban::Message { polity: Some(polity) } => named(polity),
        Ban::Attack { polity, regions } if polity.is_some() || !regions.is_empty() => {
            named(&polity.iter().chain(regions).cloned().collect::<Vec<_>>().join(" and "))
        }
        _ => None,
    };
    let now = |test: &Condition| test.measure(facts).map(|it| format!(" (Now {}.)", it.line)).unwrap_or_default();
    let said = ban
        .bound()
        .map_or(text.clone(), |test| format!("Do nothing that goes against this bound: {text}{}", now(test)));
    Some(Rule {
        text: said,
        because: format!("It crosses the red line “{text}”."),
        about,
        of_war: matches!(ban, Ban::Attack { .. }),
    })
}

impl Session<'_> {
    /// A campaign with nothing to cross asks nothing.
    pub async fn crossings(&mut self, dossier: &Dossier, plan: &Plan) -> Result<Vec<Held>, Failure> {
        // What the ruler approved or added by hand outranks a red line.
        let steps = dossier.ledger.open_operations().flat_map(Operation::pending).filter(|step| step.rulers);
        let approved = dossier.draft.iter().filter(|_| dossier.approved).map(|order| &order.text);
        let by_hand: Vec<&String> = steps.map(|step| &step.action).chain(approved).collect();
        let items: Vec<Planned> = plan.items().filter(|it| !by_hand.iter().any(|text| *text == it.text())).collect();
        if items.is_empty() || dossier.ledger.red_lines().next().is_none() && dossier.ledger.vetoes().next().is_none() {
            return Ok(Vec::new());
        }
        let facts = dossier.world.facts();
        let atlas = &facts.atlas;
        let named: Vec<Vec<String>> =
            items.iter().map(|it| atlas.iter().flat_map(|atlas| nations_in(&words(it), atlas)).collect()).collect();
        let vetoes = dossier.ledger.vetoes().filter_map(|veto| {
            let (about, of_war) = (nations_in(&veto.goal, atlas.as_ref()?), veto.aims().any(|aim| aim.takes_land()));
            let (text, because) =
                (format!("Never do this: {}", veto.goal), format!("The ruler abandoned “{}”.", veto.goal));
            named.iter().flatten().any(|it| about.contains(it)).then_some(Rule {
                text,
                because,
                about: Some(about),
                of_war,
            })
        });
        let rules: Vec<Rule> =
            dossier.ledger.red_lines().filter_map(|it| rule(it, plan, &facts)).chain(vetoes).collect();
        let Some(fit) = self.fit(Purpose::Check).await.filter(|_| !rules.is_empty()) else { return Ok(Vec::new()) };

        let mut held = Vec::new();
        if !fit.lean {
            let answer: Answer = self.ask_for(Purpose::Check, prompt(dossier, &rules, &items, &named)).await?;
            if answer.crossings.is_none() || self.log.last().is_some_and(|last| !last.call.corrections.is_empty()) {
                // An odd answer clears nothing that names the nation that a red line is about.
                for (planned, named) in items.iter().zip(&named).filter(|(_, named)| !named.is_empty()) {
                    let rule = rules.iter().find(|rule| rule.may_be_crossed_by(named));
                    let because = rule.map(|it| format!("The model did not say whether it keeps to “{}”.", it.text));
                    held.extend(because.map(|because| Held { planned: planned.clone(), because }));
                }
            }
            for Crossing { item, red_line, why } in answer.crossings.into_iter().flatten() {
                let because = numbered(&red_line, &rules).map_or("It crosses a red line.", |rule| &rule.because);
                let because = format!("{because} {}", clip(why.trim(), 200)).trim().to_owned();
                // A crossing that names no item must not let the one that was meant through.
                let meant = numbered(&item, &items).map_or(&items[..], std::slice::from_ref);
                held.extend(meant.iter().map(|planned| Held { planned: planned.clone(), because: because.clone() }));
            }
            return Ok(held);
        }
        for (planned, named) in items.into_iter().zip(named) {
            let (order, mut attacks) = (words(&planned), None);
            for rule in rules.iter().filter(|rule| rule.may_be_crossed_by(&named)) {
                let crosses = match attacks {
                    _ if !rule.of_war => self.breaks(&rule.text, &order).await?,
                    Some(attacks) => attacks,
                    None => *attacks.insert(self.is_an_attack(&dossier.nation(), &order).await?),
                };
                if crosses {
                    let because = match rule.of_war && named.is_empty() && rule.about.is_some() {
                        true => {
                            format!("It is an attack that names no foreign land, so it may go against “{}”.", rule.text)
                        }
                        false => rule.because.clone(),
                    };
                    held.push(Held { planned, because });
                    break;
                }
            }
        }
        Ok(held)
    }
}

fn concerning(nations: &[String]) -> String {
    let mut nations = nations.to_vec();
    nations.dedup();
    if nations.is_empty() {
        String::new()
    } else {
        format!(" (It names {}, or a place there.)", names::list(&nations, 200))
    }
}

fn prompt(dossier: &Dossier, rules: &[Rule], items: &[Planned], named: &[Vec<String>]) -> Prompt {
    let rules: String =
        (1..).zip(rules).map(|(number, it)| format!("- r{number}: {}\n", line(&it.text, 400))).collect();
    let item = |(number, (planned, named)): (u32, (_, &Vec<_>))| {
        format!("- i{number}: {}{}\n", words(planned), concerning(named))
    };
    let items: String = (1..).zip(items.iter().zip(named)).map(item).collect();
    let schema = object([("crossings", list(16, object([("item", text()), ("red_line", text()), ("why", text())])))]);
    Prompt::new(
        INSTRUCTIONS,
        format!("We are {}.\n\n## Red lines\n{rules}\n## Items\n{items}", dossier.nation()),
        schema,
    )
}
