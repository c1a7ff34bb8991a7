//! Dates, counts and quotations, as a book would print them.

use runner::war_room::journal::Turn;

const MOST_CHARACTERS: usize = 500;
const MONTHS: &str = "January February March April May June July August September October November December";

/// One runaway text must not swell the page.
pub fn clip(text: &str) -> String {
    text.char_indices().nth(MOST_CHARACTERS).map_or(text.into(), |(end, _)| format!("{}…", &text[..end]))
}

pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

pub fn when(turn: &Turn) -> String {
    turn.date.and_then(|date| spell(&date.to_string())).unwrap_or_else(|| format!("round {}", turn.round))
}

fn spell(date: &str) -> Option<String> {
    let (day, era) = date.split_at(date.find(' ').unwrap_or(date.len()));
    let mut numbers = day.split('-').map(|number| number.parse::<usize>().ok());
    let (year, month, day) = (numbers.next()??, numbers.next()??, numbers.next()??);
    Some(format!("{day} {} {year}{era}", MONTHS.split(' ').nth(month - 1)?))
}

#[cfg(test)]
mod tests {
    #[test]
    fn spells_dates_of_both_eras() {
        assert_eq!(super::spell("1936-12-02").unwrap(), "2 December 1936");
        assert_eq!(super::spell("0218-03-01 BC").unwrap(), "1 March 218 BC");
    }
}
