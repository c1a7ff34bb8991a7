//! A day in a game's calendar, which may be before Christ.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

/// Ordered by time, and written as `1936-08-02` or `0218-03-01 BC`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, specta::Type)]
#[serde(into = "String", try_from = "String")]
pub struct Date {
    year: i32,
    month: u8,
    day: u8,
}

impl Date {
    /// A year before Christ is negative. A model invents these dates, so the 30th of February is let through.
    pub fn new(year: i32, month: u8, day: u8) -> Option<Self> {
        ((1..=12).contains(&month) && (1..=31).contains(&day)).then_some(Self { year, month, day })
    }

    fn read(text: &str) -> Option<Self> {
        const MONTHS: [&str; 12] = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
        let text = text.to_lowercase();
        let words: Vec<&str> = text.split([' ', '-', ',']).filter(|word| !word.is_empty()).collect();
        let (sign, words) = match words.split_last()? {
            (&("bc" | "bce"), rest) => (-1, rest),
            (&("ad" | "ce"), rest) => (1, rest),
            _ => (1, &words[..]),
        };
        let &[first, second, third] = words else { return None };
        let (year, month, day) = match MONTHS.iter().position(|month| first.starts_with(month)) {
            Some(index) => (third, index as u8 + 1, second.trim_end_matches(char::is_alphabetic)),
            None => (first, second.parse().ok()?, third),
        };
        Self::new(sign * year.parse::<i32>().ok()?, month, day.parse().ok()?)
    }
}

/// Reads `1936-08-02` and `August 2nd, 1936`, each with an optional era.
impl FromStr for Date {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::read(text.trim()).ok_or_else(|| format!("“{text}” is not a date. Write it like 1936-08-02."))
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let era = if self.year < 0 { " BC" } else { "" };
        write!(f, "{:04}-{:02}-{:02}{era}", self.year.unsigned_abs(), self.month, self.day)
    }
}

impl From<Date> for String {
    fn from(date: Date) -> Self {
        date.to_string()
    }
}

impl TryFrom<String> for Date {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

#[cfg(test)]
mod tests {
    use super::Date;

    fn date(text: &str) -> Date {
        text.parse().unwrap()
    }

    #[test]
    fn reads_both_spellings_and_both_eras() {
        assert_eq!(date("August 2nd, 1936 AD"), date("1936-08-02"));
        assert_eq!(date("March 1, 218 BC").to_string(), "0218-03-01 BC");
        assert!(date("0218-03-01 BC") < date("0217-01-01 BC"));
        assert!("12/8/1935".parse::<Date>().is_err());
    }
}
