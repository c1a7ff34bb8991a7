//! Numbers from the economy's free text. Text that is not plainly one amount gives none, and is left to Judge.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Measure {
    /// From 0 to 100.
    Score,
    /// A percentage that may be negative.
    Rate,
    /// A percentage that may not.
    Share,
    Debt,
    /// A percentage of GDP that says on which side of zero it is.
    Balance,
    Money,
}

const ABOUT: &str = r"(?:[~≈]|about|approx\.?|approximately|around|roughly|est\.?|estimated)";
const ASIDE: &str = r"(?:[\s,]*(?:est\.?|estimated?|approx\.?|annual(?:ly|i[sz]ed)?|per year|yoy|y/y|year.on.year|real|nominal|projected|[0-9]{4}))*";

fn pattern(middle: &str) -> Regex {
    Regex::new(&format!(r"(?i)^\s*{ABOUT}?\s*{middle}{ASIDE}[\s.]*$")).unwrap()
}

static PERCENTAGE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?:(?<before>deficit|surplus)(?: of)?:?\s*)?(?<sign>[-+−–])?\s*(?<number>[0-9]+(?:[.,][0-9]{1,2})?)\s*(?:%|per ?cent)(?<of>\s*(?:of )?GDP)?(?:\s*(?<after>deficit|surplus))?",
    )
});
static MONEY: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?<before>(?-i:[A-Z]{0,3})\p{Sc}|(?-i:[A-Z]{3}))?\s*(?<number>[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+)(?<fraction>\.[0-9]{1,2})?\s*(?<scale>trillion|billion|million|tn|bn|[tbmk])?\s*(?<after>\p{Sc}|(?-i:[A-Z]{3}))?",
    )
});
static WHENCE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?i),? (?:up|down) from [0-9.,]+ ?%\.?$").unwrap());
static MERE_ASIDE: LazyLock<Regex> = LazyLock::new(|| pattern(""));

/// The value and its unit.
pub fn read(stored: &Value, measure: Measure) -> Option<(f64, String)> {
    let unit = match measure {
        Measure::Score | Measure::Money => "",
        Measure::Rate | Measure::Share => "%",
        Measure::Debt | Measure::Balance => "% of GDP",
    };
    match (stored, measure) {
        (Value::Number(number), Measure::Score | Measure::Share) => Some((number.as_f64()?, unit.into())),
        (Value::String(text), Measure::Money) => money(text.split('(').next()?),
        (Value::String(text), _) if measure != Measure::Score => Some((percentage(text, measure)?, unit.into())),
        _ => None,
    }
}

fn percentage(text: &str, measure: Measure) -> Option<f64> {
    let text = WHENCE.replace(text, "");
    let parts: Vec<&str> = text.split(['(', ')', ';']).collect();
    // A debt may be a sum of money first, and its share of GDP in brackets.
    let in_brackets =
        || PERCENTAGE.captures(parts.get(1)?).filter(|it| measure == Measure::Debt && it.name("of").is_some());
    let found = PERCENTAGE.captures(parts[0]).or_else(|| money(parts[0]).and(in_brackets()))?;
    let size: f64 = found["number"].replace(',', ".").parse().ok()?;
    let sign = found.name("sign").map(|sign| sign.as_str() != "+");
    let word = found.name("before").or(found.name("after")).map(|word| word.as_str().eq_ignore_ascii_case("deficit"));
    let is_negative = match (measure, sign, word) {
        (Measure::Share | Measure::Debt, None, None) => false,
        (Measure::Balance, Some(sign), Some(word)) => (sign == word).then_some(sign)?,
        (Measure::Rate | Measure::Balance, Some(negative), None) | (Measure::Balance, None, Some(negative)) => negative,
        (Measure::Balance, None, None) if size == 0.0 => false,
        // A remark could turn an unsigned rate round, as in "2% (contraction)".
        (Measure::Rate, None, None) if parts[1..].iter().all(|remark| MERE_ASIDE.is_match(remark)) => false,
        _ => return None,
    };
    Some(if is_negative { -size } else { size })
}

/// In whole units of its currency.
fn money(text: &str) -> Option<(f64, String)> {
    let found = MONEY.captures(text)?;
    let part = |name| found.name(name).map_or("", |part| part.as_str());
    let power = match part("scale").to_ascii_lowercase().chars().next() {
        Some('t') => 12,
        Some('b') => 9,
        Some('m') => 6,
        Some(_) => 3,
        None => 0,
    };
    let value = format!("{}{}e{power}", part("number").replace(',', ""), part("fraction")).parse().ok()?;
    Some((value, found.name("before").or(found.name("after"))?.as_str().into()))
}

#[cfg(test)]
mod tests {
    use super::{Measure::*, *};

    #[test]
    fn only_a_plain_amount_is_a_figure() {
        let cases = [
            (Rate, "3.2% (est.)", Some(3.2)),
            (Rate, "-1,5 %", Some(-1.5)),
            (Rate, "~4% annual (2016 est.)", Some(4.0)),
            (Rate, "−2% (war economy)", Some(-2.0)),
            (Rate, "2% (contraction)", None),
            (Rate, "3.7% year on year", Some(3.7)),
            (Rate, "2.4% (annualised)", Some(2.4)),
            (Rate, "3.2%, slowing", None),
            (Rate, "just under 3% (2.9%)", None),
            (Rate, "2% decline", None),
            (Rate, "3-4%", None),
            (Rate, "from 3% to 2%", None),
            (Rate, "1,500%", None),
            (Rate, "strong", None),
            (Debt, "48% of GDP", Some(48.0)),
            (Debt, "48% of GDP (up from 40%)", Some(48.0)),
            (Debt, "51.3% of GDP, up from 47%", Some(51.3)),
            (Debt, "45% of GDP, now 70% after the war", None),
            (Debt, "roughly 47% of GDP", Some(47.0)),
            (Debt, "$90 billion (48% of GDP)", Some(48.0)),
            (Debt, "$90 billion (+5%)", None),
            (Debt, "$1.2 trillion", None),
            (Debt, "+5% of GDP", None),
            (Balance, "3% of GDP deficit", Some(-3.0)),
            (Balance, "Surplus of 0.5%", Some(0.5)),
            (Balance, "-2.8% of GDP (deficit)", Some(-2.8)),
            (Balance, "3% of GDP", None),
            (Money, "$1.2 trillion", Some(1.2e12)),
            (Money, "€188B (nominal)", Some(188e9)),
            (Money, "9,500 USD", Some(9500.0)),
            (Money, "9.500 €", None),
            (Money, "$1-2 trillion", None),
            (Money, "1,2 billion $", None),
        ];
        for (measure, text, value) in cases {
            assert_eq!(read(&text.into(), measure).map(|(value, _)| value), value, "{text}");
        }
    }
}
