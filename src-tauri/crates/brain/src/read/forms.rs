//! What can be read without a model: whole sentences in a few strict forms, and those of the starter constitutions.
//!
//! A sentence is in a form only if all of it is: the form's words, then nothing but names on the map.

use war_room::{
    Directive,
    ledger::{Reader, Sentence},
    starters::CONSTITUTIONS,
};
use world::{Atlas, Comparison, Condition, Facts, Tie, names};

use super::{
    item::{Item, Role},
    sentences,
};

pub(crate) const INDUSTRY: &str = "industry";
pub(crate) const FORTS_IN: &str = "forts in ";
const MOST_FORTS: f64 = 3.0;
/// How far one sentence asks to go where it names no end: regions, points of industry, partners.
const STRIDE: usize = 5;
const PARTNERS: usize = 3;

/// Under any other heading, a line may mean the opposite of what it says.
const PLAIN_HEADINGS: [&str; 4] = ["goals", "objectives", "aims", "principles"];

#[derive(Debug, Clone, Copy, PartialEq, serde::Serialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum Deed {
    Conquer,
    Ally,
    Trade,
    Embargo,
    NeverAttack,
    NeverMessage,
    Defend,
    Fortify,
    Grow,
    Build,
    NeverFight,
    KeepAll,
}

/// A strict form, for the editor's picker.
#[derive(Debug, Clone, Copy, serde::Serialize, specta::Type)]
pub struct SentenceForm {
    pub deed: Deed,
    /// The sentence, or its start where names follow.
    pub words: &'static str,
    pub takes_names: bool,
    #[serde(skip)]
    also: &'static [&'static str],
}

const fn form(deed: Deed, words: &'static str, takes_names: bool, also: &'static [&'static str]) -> SentenceForm {
    SentenceForm { deed, words, takes_names, also }
}

pub const FORMS: [SentenceForm; 12] = [
    form(Deed::Conquer, "Conquer", true, &["annex", "take", "invade"]),
    form(Deed::Ally, "Ally with", true, &[]),
    form(Deed::Trade, "Trade with", true, &[]),
    form(Deed::Embargo, "Embargo", true, &[]),
    form(Deed::NeverAttack, "Never attack", true, &["do not attack", "don t attack", "never invade"]),
    form(Deed::NeverMessage, "Never message", true, &["do not message", "don t message"]),
    form(Deed::Defend, "Defend", true, &["hold"]),
    form(Deed::Fortify, "Fortify", true, &[]),
    form(Deed::Grow, "Grow by conquest", false, &[]),
    form(Deed::Build, "Build industry", false, &[]),
    form(Deed::NeverFight, "Never start a war", false, &[]),
    form(Deed::KeepAll, "Lose no home region", false, &["lose no region"]),
];

/// `None` when it is in no form.
pub(super) fn read(sentence: &Sentence, facts: &Facts) -> Option<Vec<Item>> {
    let text = sentence.text.strip_prefix(Directive::FROM_VIEWERS).unwrap_or(&sentence.text);
    let items = starter(text, facts).or_else(|| strict(text, facts))?;
    // A question, or a line in brackets or quotation marks, asks for nothing.
    let is_plain = text.starts_with(char::is_alphabetic)
        && !text.ends_with('?')
        && sentence.under.as_ref().is_none_or(|under| PLAIN_HEADINGS.contains(&names::key(under).as_str()));
    (is_plain || items.iter().all(|item| item.role != Role::Goal)).then_some(items)
}

/// Whether the sentence asks for conquests without end, beyond the goal that measures them.
pub(crate) fn asks_for_endless_growth(sentence: &Sentence) -> bool {
    sentence.reader == Reader::Form
        && (sentence.text.starts_with(ENDLESS) || names::same(&sentence.text, FORMS[8].words))
}

/// Whether it begins as the form that forbids an attack does, whatever follows.
pub(crate) fn begins_as_a_ban(text: &str) -> bool {
    let (key, form) = (names::key(text), FORMS.iter().find(|form| form.deed == Deed::NeverAttack));
    form.is_some_and(|form| form.also.iter().chain([&form.words]).any(|words| key.starts_with(&names::key(words))))
}

fn strict(text: &str, facts: &Facts) -> Option<Vec<Item>> {
    let key = names::key(text);
    if let Some(count) = key.strip_prefix("grow to ").and_then(|it| it.strip_suffix(" regions")?.parse().ok()) {
        return Some(vec![Item::goal(text.trim_end_matches('.'), &Condition::OwnCount { count })]);
    }
    FORMS.iter().find_map(|form| {
        let words = [names::key(form.words)].into_iter().chain(form.also.iter().map(|it| it.to_string()));
        let mut rests = words.filter_map(|words| key.strip_prefix(&words));
        let rest = rests.find(|rest| if form.takes_names { rest.starts_with(' ') } else { rest.is_empty() })?;
        let named = if form.takes_names { listed(rest.trim(), form.deed, facts.atlas.as_ref()?)? } else { vec![""] };
        named.into_iter().map(|name| item(form, name, facts)).collect()
    })
}

/// The names on the map that `words` consists of, with nothing between them but `and`, `the` and in a ban `or`.
fn listed<'w>(words: &str, deed: Deed, atlas: &Atlas<'w>) -> Option<Vec<&'w str>> {
    let forbids = matches!(deed, Deed::NeverAttack | Deed::NeverMessage);
    let words: Vec<&str> = words.split(' ').collect();
    let (mut found, mut rest) = (Vec::new(), &words[..]);
    while let [first, ..] = rest {
        let longest = (1..=rest.len().min(10)).rev().find_map(|length| {
            let name = rest[..length].join(" ");
            Some((atlas.polity(&name).map(|it| it.name.as_str()).or(atlas.region(&name).map(|it| it.name))?, length))
        });
        match longest {
            Some((name, _)) => found.push(name),
            None if ["and", "the"].contains(first) || forbids && *first == "or" => {}
            None => return None,
        }
        rest = &rest[longest.map_or(1, |(_, length)| length)..];
    }
    Some(found).filter(|found| !found.is_empty())
}

fn item(form: &SentenceForm, name: &str, facts: &Facts) -> Option<Item> {
    let text = format!("{} {name}", form.words).trim().to_owned();
    let is_ours =
        || facts.atlas.as_ref().is_some_and(|it| it.we_own(name) || it.polity(name).is_some_and(|us| it.is_us(us)));
    let tie = |tie| Condition::Relation { tie, polity: Some(name.into()), count: 1 };
    let test = match form.deed {
        Deed::NeverAttack | Deed::NeverFight => return Some(Item::naming(Role::NeverAttack, text, name)),
        Deed::NeverMessage => return Some(Item::naming(Role::NeverMessage, text, name)),
        Deed::Conquer => Condition::OwnRegions { regions: vec![name.into()] },
        Deed::Ally => tie(Tie::Alliance),
        Deed::Trade => tie(Tie::Trade),
        Deed::Embargo => tie(Tie::Embargo),
        // To defend another nation's land is not to own it.
        Deed::Defend | Deed::Fortify if !is_ours() => return None,
        Deed::Defend => Condition::HoldRegions { regions: vec![name.into()] },
        Deed::Fortify => {
            forts(facts.atlas.as_ref()?.land_called(name, world::condition::Prefer::Region).ok()?[0], facts)
        }
        Deed::KeepAll => Condition::HoldRegions { regions: Vec::new() },
        Deed::Grow => return Some(growth(ours(facts) + STRIDE, facts)),
        Deed::Build => raised(INDUSTRY, STRIDE as f64, f64::MAX, facts),
    };
    Some(Item::goal(text, &test))
}

fn ours(facts: &Facts) -> usize {
    facts.atlas.as_ref().map_or(0, |atlas| atlas.our_regions().len())
}

fn growth(count: usize, facts: &Facts) -> Item {
    match facts.atlas {
        Some(_) => Item::goal(format!("Grow to {count} regions"), &Condition::OwnCount { count: count as u32 }),
        None => Item::goal("Grow by conquest", &Condition::Event),
    }
}

fn raised(figure: &str, by: f64, most: f64, facts: &Facts) -> Condition {
    let value = most.min(facts.world.figure(figure).map_or(0.0, |now| now.value) + by);
    Condition::Figure { figure: figure.into(), comparison: Comparison::AtLeast, value }
}

fn forts(region: &str, facts: &Facts) -> Condition {
    raised(&format!("{FORTS_IN}{region}"), 1.0, MOST_FORTS, facts)
}

const ENDLESS: &str = "Conquer our weaker neighbours, one at a time,";

/// What each sentence of the starters asks for. Those not listed are guidance.
fn starter(text: &str, facts: &Facts) -> Option<Vec<Item>> {
    static SENTENCES: std::sync::LazyLock<Vec<Sentence>> =
        std::sync::LazyLock::new(|| CONSTITUTIONS.iter().flat_map(|starter| sentences(starter.text)).collect());
    SENTENCES.iter().find(|sentence| sentence.text == text)?;

    let largest = || facts.atlas.iter().flat_map(Atlas::rivals).map(|it| it.regions.len()).max().unwrap_or(0);
    let partners = |text: &str, tie, count| Item::goal(text, &Condition::Relation { tie, polity: None, count });
    let keep = || Item::goal("Lose no home region", &Condition::HoldRegions { regions: Vec::new() });
    let border = || {
        let mut border: Vec<&str> = facts.atlas.iter().flat_map(Atlas::frontier).map(|(_, ours)| ours).collect();
        border.dedup();
        border
            .into_iter()
            .take(PARTNERS)
            .map(|ours| Item::goal(format!("Fortify {ours}"), &forts(ours, facts)))
            .collect()
    };
    let begins = |words: &str| text.starts_with(words);
    Some(match () {
        () if begins(ENDLESS) => vec![growth(ours(facts) + STRIDE, facts)],
        () if begins("Expand until no rival") && largest() > ours(facts) + STRIDE => vec![growth(largest(), facts)],
        () if begins("Keep every region") || begins("Lose no region") => vec![keep()],
        () if begins("Keep the peace on") => vec![Item::goal("Keep the peace", &Condition::Peace { polity: None })],
        () if begins("Form alliances") => vec![partners("Form alliances", Tie::Alliance, PARTNERS as u32)],
        () if begins("Find one strong protector") => vec![partners("Find a protector", Tie::Alliance, 1)],
        () if begins("Sign trade agreements") => vec![partners("Sign trade agreements", Tie::Trade, STRIDE as u32)],
        () if begins("Build the strongest industry") => {
            vec![Item::goal("Build industry", &raised(INDUSTRY, 2.0 * STRIDE as f64, f64::MAX, facts))]
        }
        () if begins("Fortify every border") => border(),
        () if begins("Never start a war") => vec![Item::naming(Role::NeverAttack, "Never start a war", "")],
        () => Vec::new(),
    })
}
