//! The numbers in a preset's own sections that are plainly our nation's. The rest stay text for the Brain to read.

use std::{collections::HashSet, sync::LazyLock};

use regex::Regex;
use serde_json::Value;
use world::{Figure, Heading, Map, names};

const MOST_FIGURES: usize = 200;
const MOST_WORDS: usize = 6;

static AMOUNT: LazyLock<Regex> = LazyLock::new(|| {
    let number = r"[1-9][0-9]{0,2}(?:,[0-9]{3})+(?:\.[0-9]+)?|[0-9]+(?:\.[0-9]+)?";
    Regex::new(&format!(r"^([-+−]?)([$€£¥₽]?)({number})(/[0-9]+|[^0-9,;:.()|]{{0,20}}?)[.,;]?$")).unwrap()
});
static HUMP: LazyLock<Regex> = LazyLock::new(|| Regex::new("([a-z])([A-Z])").unwrap());

#[derive(Clone, Copy, PartialEq)]
enum Owner {
    Us,
    Other,
    Unsaid,
}

struct Reader {
    /// This and `others` hold keys of names.
    us: String,
    others: HashSet<String>,
    found: Vec<Figure>,
}

/// The JSON value that the text begins with, and its length.
pub fn json(text: &str) -> Option<(Value, usize)> {
    let mut values = serde_json::Deserializer::from_str(text).into_iter();
    Some((values.next()?.ok()?, values.byte_offset()))
}

/// Numbers in lore and rules never change, so of those only JSON under our own name counts.
pub fn read(rules: &str, sections: &[String], nation: &str, map: &Map) -> Vec<Figure> {
    let us = names::key(nation);
    let others = map.polities.iter().map(|polity| names::key(&polity.name)).filter(|name| *name != us).collect();
    let mut reader = Reader { us, others, found: Vec::new() };
    sections.iter().for_each(|section| reader.section(section));
    for (at, _) in rules.match_indices('{').filter(|(at, _)| !rules[..*at].trim_end().ends_with("\":")) {
        if let Some((Value::Object(table), _)) = json(&rules[at..]) {
            let ours = table.iter().filter(|(key, _)| reader.whose(key) == Owner::Us).collect::<Vec<_>>();
            ours.into_iter().for_each(|(_, value)| reader.value(value, "", Owner::Us));
        }
    }
    let mut found = reader.found;
    found.truncate(10 * MOST_FIGURES);
    let mut named = HashSet::new();
    let agreed = found.iter().filter(|it| found.iter().all(|other| other.name != it.name || other == *it));
    agreed.filter(|it| named.insert(&it.name)).take(MOST_FIGURES).cloned().collect()
}

impl Reader {
    /// Whose name this is.
    fn whose(&self, name: &str) -> Owner {
        match names::key(name) {
            name if name == self.us => Owner::Us,
            name if self.others.contains(&name) => Owner::Other,
            _ => Owner::Unsaid,
        }
    }

    /// Whose name occurs in these words.
    fn about(&self, words: &str) -> Owner {
        let words = format!(" {} ", names::key(words));
        let occurs = |name: &&String| words.contains(&format!(" {name} "));
        match self.others.iter().filter(occurs).any(|other| !self.us.contains(other)) {
            true => Owner::Other,
            false if occurs(&&self.us) => Owner::Us,
            false if self.others.iter().any(|other| occurs(&other)) => Owner::Other,
            false => Owner::Unsaid,
        }
    }

    fn section(&mut self, mut text: &str) {
        // The heading that named an owner holds until the next that is no deeper.
        let (mut title, mut owner, mut owned_at) = ("", Owner::Unsaid, Heading::LABEL);
        while !text.is_empty() {
            let line = text.split('\n').next().unwrap_or_default();
            let table = line.find(['{', '[']).and_then(|at| Some((at, json(&text[at..])?)));
            if let Some((at, (value, length))) = table {
                let labelled = Some(self.about(&line[..at])).filter(|it| *it != Owner::Unsaid);
                let bare = value.as_object().is_some_and(|rows| rows.values().all(Value::is_number));
                let by_nation = bare && self.names_a_polity(&value);
                self.value(&value, if by_nation { title } else { "" }, labelled.unwrap_or(owner));
                text = &text[at + length..];
                continue;
            }
            text = text.get(line.len() + 1..).unwrap_or_default();
            let (name, amount) = line.split_once(':').unwrap_or((line, ""));
            let amount = amount.trim_matches(['*', '"', ' ']);
            let heading = Heading::of(line).or_else(|| {
                let named = self.whose(if amount.is_empty() { name } else { amount }) != Owner::Unsaid;
                named.then_some(Heading { depth: Heading::LABEL, words: line })
            });
            match (heading, self.about(heading.map_or(name, |it| it.words))) {
                (Some(heading), Owner::Unsaid) => {
                    title = heading.words;
                    // After another nation's label, the next label may still be about that nation.
                    if heading.depth <= owned_at && heading.depth < Heading::STRESSED {
                        owner = Owner::Unsaid;
                    }
                }
                (Some(heading), named) => (owner, owned_at) = (named, heading.depth),
                (None, _) if owner == Owner::Other => {}
                (None, Owner::Us) if self.whose(name) == Owner::Us => self.amount(title, amount),
                (None, Owner::Us | Owner::Unsaid) => self.amount(name, amount),
                (None, Owner::Other) => {}
            }
        }
    }

    fn names_a_polity(&self, value: &Value) -> bool {
        value.as_object().is_some_and(|fields| fields.keys().any(|key| self.whose(key) != Owner::Unsaid))
    }

    fn value(&mut self, value: &Value, name: &str, owner: Owner) {
        match value {
            _ if owner == Owner::Other => {}
            Value::Number(number) => self.add(name, number.as_f64(), String::new()),
            Value::String(amount) => self.amount(name, amount),
            Value::Array(rows) => {
                let ours: Vec<_> = rows.iter().filter(|row| self.row_owner(row) == Owner::Us).collect();
                ours.into_iter().for_each(|row| self.value(row, name, Owner::Us));
            }
            Value::Object(fields) => {
                let owner = if owner == Owner::Unsaid { self.row_owner(value) } else { owner };
                let by_nation = owner == Owner::Unsaid && self.names_a_polity(value);
                for (key, value) in fields {
                    match self.whose(key) {
                        Owner::Us if owner != Owner::Other => self.value(value, name, Owner::Us),
                        _ if by_nation => {}
                        _ => self.value(value, &format!("{name} {key}"), owner),
                    }
                }
            }
            Value::Null | Value::Bool(_) => {}
        }
    }

    /// A row may give its nation as a value. One that gives ours and another could be either's.
    fn row_owner(&self, row: &Value) -> Owner {
        let texts = row.as_object().into_iter().flat_map(|fields| fields.values()).filter_map(Value::as_str);
        let owners: Vec<Owner> = texts.map(|text| self.whose(text)).collect();
        [Owner::Other, Owner::Us].into_iter().find(|owner| owners.contains(owner)).unwrap_or(Owner::Unsaid)
    }

    fn amount(&mut self, name: &str, amount: &str) {
        if let Some((value, unit)) = parse(amount) {
            self.add(name, Some(value), unit);
        }
    }

    fn add(&mut self, name: &str, value: Option<f64>, unit: String) {
        let name = format!(" {} ", names::key(&HUMP.replace_all(name, "$1 $2")));
        let name = name.replace(&format!(" {} s ", self.us), " ").replace(&format!(" {} ", self.us), " ");
        let plain = name.contains(char::is_alphabetic) && name.split_whitespace().count() <= MOST_WORDS;
        let value = value.filter(|value| plain && value.is_finite());
        self.found.extend(value.map(|value| Figure { name: name.trim().into(), value, unit }));
    }
}

fn parse(amount: &str) -> Option<(f64, String)> {
    let (_, [sign, currency, number, unit]) = AMOUNT.captures(amount.trim_end_matches(['"', ',']))?.extract();
    let value: f64 = number.replace(',', "").parse().ok()?;
    let unit = format!("{unit} {currency}").trim_end().into();
    Some((if matches!(sign, "" | "+") { value } else { -value }, unit))
}

/// Whether the line is a name and an amount.
pub fn is_figure(line: &str) -> bool {
    line.split_once(':').is_some_and(|(_, amount)| parse(amount.trim_matches(['*', '"', ' '])).is_some())
}
