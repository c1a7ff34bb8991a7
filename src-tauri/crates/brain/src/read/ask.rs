//! Asking a model to read: all the sentences at once, or for a small model one at a time in simpler terms.

use std::collections::HashSet;

use serde::Deserialize;
use strum::VariantArray;
use war_room::{journal::Purpose, ledger::Sentence};
use world::{
    Facts, Polity,
    condition::{Draft, Kind},
    names,
};

use super::{Item, Role, Words};
use crate::{
    Failure, Session,
    ask::Prompt,
    briefing::{Section, clip, length},
    schema::{self, integer, list, number, object, one_of, short_text, text},
};

const INSTRUCTIONS: &str = include_str!("../../../../../war-room/instructions/read.md");
const LEAN_INSTRUCTIONS: &str = include_str!("../../../../../war-room/instructions/read-lean.md");
/// A longer list of nations is left out of a lean question, whose names are then the model's own.
const LEAN_NATIONS: usize = 3_500;
const SENTENCES_A_CALL: usize = 30;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Answer {
    items: Vec<Numbered>,
    conflict: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Numbered {
    sentence: usize,
    role: String,
    text: String,
    test: Draft,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct LeanAnswer {
    items: Vec<LeanItem>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct LeanItem {
    kind: String,
    name: String,
    number: f64,
}

const AT_LEAST: &str = "at least";
const AT_MOST: &str = "at most";

/// The lean answer's kinds, and what each stands for.
const LEAN_KINDS: [(&str, Role, Kind); 12] = [
    ("conquer", Role::Goal, Kind::OwnRegions),
    ("keep", Role::Goal, Kind::HoldRegions),
    ("alliance", Role::Goal, Kind::Alliance),
    ("trade", Role::Goal, Kind::Trade),
    ("embargo", Role::Goal, Kind::Embargo),
    ("peace", Role::Goal, Kind::Peace),
    (AT_LEAST, Role::Goal, Kind::AtLeast),
    (AT_MOST, Role::Goal, Kind::AtMost),
    ("goal", Role::Goal, Kind::Event),
    ("never attack", Role::NeverAttack, Kind::Event),
    ("never write", Role::NeverMessage, Kind::Event),
    ("never", Role::Never, Kind::Event),
];

fn capitalised(word: &str) -> String {
    word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect()
}

/// A sentence with digits holds only those numbers, at whatever scale. One without may spell any number out.
pub(super) fn may_hold(sentence: &str, number: f64) -> bool {
    let significant = |text: &str| text.replace(|it: char| !it.is_ascii_digit(), "").trim_matches('0').to_owned();
    let written = sentence.split(|it: char| !it.is_ascii_digit() && !".,".contains(it));
    let mut written = written.filter(|it| it.contains(|it: char| it.is_ascii_digit())).peekable();
    written.peek().is_none() || written.any(|it| significant(it) == significant(&number.to_string()))
}

fn in_context(sentence: &Sentence) -> String {
    let text = clip(&sentence.text, 1_200);
    sentence.under.as_ref().map_or(text.clone(), |under| format!("({}) {text}", clip(under, 100)))
}

impl Session<'_> {
    /// The items of each sentence in `unread`, and how a directive goes against the constitution.
    pub(super) async fn ask_to_read(
        &mut self,
        words: Words<'_>,
        sentences: &[Sentence],
        unread: &[usize],
        facts: &Facts<'_>,
    ) -> Result<(Vec<Vec<Item>>, Option<String>), Failure> {
        let (mut items, mut conflict) = (vec![Vec::new(); unread.len()], None);
        let Some(fit) = self.fit(Purpose::Read).await.filter(|fit| !fit.lean) else {
            for (items, at) in items.iter_mut().zip(unread) {
                *items = match self.read_simply(&sentences[*at], facts).await {
                    Err(Failure::Refused(why)) if unread.len() > 1 => {
                        let question = format!("What does it ask for? It could not be read. {}", why.join(" "));
                        vec![Item::naming(Role::Ask, question, "")]
                    }
                    read => read?,
                };
            }
            return Ok((items, None));
        };
        for (items, batch) in items.chunks_mut(SENTENCES_A_CALL).zip(unread.chunks(SENTENCES_A_CALL)) {
            let asked: Vec<_> = batch.iter().map(|at| &sentences[*at]).collect();
            let answer: Answer = self.ask_for(Purpose::Read, prompt(words, &asked, facts, fit.room())).await?;
            conflict = conflict.or(names::filled(&answer.conflict).map(|it| clip(&it, 300)));
            for Numbered { sentence, role, text, test } in answer.items {
                // One that is misnumbered is kept under the nearest sentence, since it may be a red line.
                let items = &mut items[sentence.clamp(1, batch.len()) - 1];
                items.push(match role.parse() {
                    Ok(role) => Item { role, text, test },
                    Err(_) => Item::naming(Role::Ask, format!("Is “{text}” a goal or a red line?"), ""),
                });
            }
        }
        Ok((items, conflict))
    }

    async fn read_simply(&mut self, sentence: &Sentence, facts: &Facts<'_>) -> Result<Vec<Item>, Failure> {
        let (nation, said) = (facts.world.nation.as_deref().unwrap_or("a nation"), in_context(sentence));
        let nations: Vec<_> = facts.atlas.iter().flat_map(|atlas| atlas.polity_names()).collect();
        let nations = Some(nations.join(", ")).filter(|listed| (1..LEAN_NATIONS).contains(&listed.len()));
        let system = nations
            .map_or(LEAN_INSTRUCTIONS.into(), |it| format!("{LEAN_INSTRUCTIONS}\nSpell nations as here: {it}\n"));
        let kinds = one_of(LEAN_KINDS.iter().map(|(kind, ..)| *kind).chain(["advice"]));
        let schema =
            object([("items", list(3, object([("kind", kinds), ("name", short_text(100)), ("number", number())])))]);
        let answer: LeanAnswer =
            self.ask_for(Purpose::Read, Prompt::new(system, format!("We are {nation}.\n\"{said}\""), schema)).await?;

        let is_figure = |item: &LeanItem| [AT_LEAST, AT_MOST].iter().any(|kind| names::same(kind, &item.kind));
        let is_written = |item: &LeanItem| may_hold(&sentence.text, item.number);
        let mut given = answer.items;
        // Beside a limit that was written, one that was not is the model's own. Alone, it may have been put in words.
        if given.iter().any(|item| is_figure(item) && is_written(item)) {
            given.retain(|item| !is_figure(item) || is_written(item));
        }
        let (mut items, alone) = (Vec::new(), given.len() == 1);
        for mut given in given {
            if is_figure(&given) {
                let question = || Item::naming(Role::Ask, format!("Is {} meant for {}?", given.number, given.name), "");
                items.extend((!is_written(&given)).then(question));
                // Among a dozen kinds, a small model takes floors for ceilings.
                let less = self.wants_less(&said, &given.name).await?;
                given.kind = less.map_or(given.kind, |less| if less { AT_MOST } else { AT_LEAST }.into());
            }
            let LeanItem { kind: word, name, number } = given;
            let Some(&(_, role, kind)) = LEAN_KINDS.iter().find(|(kind, ..)| names::same(kind, &word)) else {
                continue;
            };
            let text = match kind {
                _ if alone || role == Role::Never => sentence.text.clone(),
                Kind::AtLeast | Kind::AtMost => format!("{name} {word} {number}"),
                Kind::Event if role == Role::Goal => name.clone(),
                Kind::Alliance | Kind::Trade | Kind::Peace => format!("{} with {name}", capitalised(&word)),
                _ => format!("{} {name}", capitalised(&word)),
            };
            let regions = Vec::from_iter((kind == Kind::HoldRegions).then(|| name.clone()));
            let test = Draft { regions, polity: name.clone(), figure: name.clone(), value: number, ..Draft::of(kind) };
            let mut item = Item { role, text, test };
            // A ceiling that we are under is one to stay under.
            if kind == Kind::AtMost && item.test.condition().is_ok_and(|test| test.is_met(facts)) {
                item.role = Role::Bound;
            }
            // A small model reads peaceful sentences as conquest often enough for a war to need saying twice.
            if kind == Kind::OwnRegions && !self.wants_land(Purpose::Read, &said, &name).await? {
                item = Item { text: sentence.text.clone(), ..Item::default() };
                items.push(Item::naming(Role::Ask, format!("Is {name} to be conquered? That was not assumed."), ""));
            }
            items.push(item);
        }
        Ok(items)
    }
}

fn prompt(words: Words, asked: &[&Sentence], facts: &Facts, room: usize) -> Prompt {
    let system = format!("{INSTRUCTIONS}{}", schema::explain_conditions());
    let item = object([
        ("sentence", integer()),
        ("role", one_of(Role::VARIANTS)),
        ("text", text()),
        ("test", schema::condition()),
    ]);
    let schema = object([("items", list(60, item)), ("conflict", text())]);

    let kind = if words.directive.is_some() { "directive" } else { "constitution" };
    let asked: String = (1..).zip(asked).map(|(number, it)| format!("{number}. {}\n", in_context(it))).collect();
    let asked = format!("\n## The sentences of the {kind} to read\n{asked}");
    let mut user = format!("We are {}.\n", clip(facts.world.nation.as_deref().unwrap_or("a nation"), 120));
    let mut room = room.saturating_sub(length(&system) + length(&schema.to_string()) + length(&asked) + 200);
    let figures = facts.world.figures.iter().take(40).map(|it| format!("{} (now {}{})", it.name, it.value, it.unit));
    let nations =
        facts.atlas.iter().map(|atlas| names::list(&atlas.polity_names().collect::<Vec<_>>(), usize::MAX / 2));
    let sections = [
        (Section::quoting("The whole constitution, for context", 500, [words.constitution.into()]), 3),
        (Section::quoting("The whole directive", 500, words.directive.map(|_| words.text.into())), 4),
        (Section::new("The game's figures", 60, figures), 6),
        (Section::new("The nations", 500, nations), 2),
        (Section::new("Their regions, as far as there is room", 400, gazetteer(words.text, facts)), 1),
    ];
    for (section, part) in sections {
        let fitted = section.fit(room / part).text;
        room -= length(&fitted);
        user += &fitted;
    }
    Prompt::new(system, user + &asked, schema)
}

/// Those that the words name come first, then we and our neighbours, since a large map does not fit.
fn gazetteer(text: &str, facts: &Facts) -> Vec<String> {
    let Some(atlas) = &facts.atlas else { return Vec::new() };
    let named = atlas.mentions(text).into_iter().flat_map(|it| it.polity.or(it.region.and_then(|region| region.owner)));
    let near = atlas.frontier().into_iter().filter_map(|(theirs, _)| theirs.owner);
    let mut rest: Vec<&Polity> = atlas.rivals().collect();
    rest.sort_by_key(|polity| std::cmp::Reverse((polity.units.len(), polity.regions.len())));
    let mut listed = HashSet::new();
    (named.chain(atlas.us()).chain(near).chain(rest))
        .filter(|polity| polity.regions != std::slice::from_ref(&polity.name) && listed.insert(&polity.name))
        .map(|polity| format!("{}: {}", polity.name, names::list(&polity.regions, usize::MAX / 2)))
        .collect()
}
