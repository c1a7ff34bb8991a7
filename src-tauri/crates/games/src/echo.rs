//! Recognising our own words when a game shows them back.

/// Whether the game shows the text that was sent. Pages trim text and change its line endings.
pub fn same_order(sent: &str, shown: &str) -> bool {
    sent.split_whitespace().eq(shown.split_whitespace())
}

/// Which of the orders that were sent are among those shown. A card may be numbered or cut short, and stands for one order.
pub fn shown_among(sent: &[&str], shown: &[String]) -> Vec<bool> {
    let resembles = |sent: &str, card: &str| {
        let cut_short = ["…", "..."].iter().any(|dots| card.trim_end().ends_with(dots));
        let [sent, card] = [sent, card].map(world::names::key);
        let start = card.trim_start_matches(|letter: char| letter.is_ascii_digit() || letter == ' ');
        format!(" {card} ").contains(&format!(" {sent} ")) || cut_short && !start.is_empty() && sent.starts_with(start)
    };
    let (mut cards, mut found) = (Vec::from_iter(shown), vec![false; sent.len()]);
    for matches in [same_order as fn(&str, &str) -> bool, resembles] {
        for (sent, found) in sent.iter().zip(&mut found).filter(|(_, found)| !**found) {
            *found = cards.iter().position(|card| matches(sent, card)).map(|index| cards.remove(index)).is_some();
        }
    }
    found
}

#[test]
fn a_card_may_be_numbered_or_cut_short_and_counts_once() {
    let sent = ["Build a fleet in Brest.", "Build a fleet in Toulon.", "Fortify Niger.", "Fortify Nigeria.", "Rest"];
    let shown = ["Build a fleet…", "2. Fortify Nigeria.", "Restore order"].map(String::from);
    assert_eq!(shown_among(&sent, &shown), [true, false, false, true, false]);
}
