use war_room::{
    ledger::{Reader, Sentence},
    starters::CONSTITUTIONS,
};
use world::condition::{Draft, Kind};

use super::{Item, Role, Words, correct, item::fill, without_a_model};
use crate::sample;

fn read(text: &str) -> Vec<String> {
    sample::dossier(text).ledger.readings[0].sentences.iter().map(Sentence::describe).collect()
}

#[test]
fn only_a_whole_sentence_in_a_strict_form_is_read_without_a_model() {
    let forms = [
        ("conquer belgica and Niger", "goal: own Flanders, Rhine; goal: own Niger"),
        ("From the viewers: Take Sicily!", "goal: own Sicily"),
        ("Ally with the Niger.", "goal: an alliance with Niger"),
        ("Don’t attack Rome or Rhine.", "red line: never attack Rome; red line: never attack Rhine"),
        ("<!--\nTake Rome.\n-->\nConquer ~~Rome~~ Niger.", "goal: own Niger"),
        ("Fortify Seine", "goal: forts in Seine at least 1"),
        ("Hold Gaul.", "goal: keep Seine"),
        ("Grow to 4 regions.", "goal: own 4 regions"),
    ];
    for (text, meaning) in forms {
        assert_eq!(read(text), [meaning]);
    }
    let prose = [
        "Stay out of war with Belgica.",
        "Call off the attack on Belgica.",
        "Conquer Belgica's heart.",
        "Conquer Belgica or Rome.",
        "Conquer Belgica?",
        "(Conquer Belgica.)",
        "Never do these:\n- Conquer Belgica",
        "## Things to avoid\n1. Conquer Belgica.",
        "Conquer Belguica.",
        "Defend Belgica.",
    ];
    for text in prose {
        assert_eq!(read(text), ["not followed without a model"], "{text}");
    }
}

#[test]
fn every_starter_is_read_whole_and_has_an_end() {
    for starter in CONSTITUTIONS {
        let reading = sample::dossier(starter.text).ledger.readings.remove(0);
        assert!(
            reading.has_an_end()
                && reading.sentences.iter().all(|it| it.reader == Reader::Form && it.questions.is_empty())
        );
        assert_eq!(reading.red_lines().count(), usize::from(starter.text.contains("Never start a war")));
    }
}

#[test]
fn a_name_that_is_not_on_the_map_is_put_to_the_ruler_and_nothing_is_dropped() {
    let (dossier, mut sentence) = (sample::dossier("Endure."), Sentence::default());
    let test = Draft { regions: vec!["Sicilly".into()], ..Draft::of(Kind::OwnRegions) };
    let items = [
        Item { role: Role::Goal, text: "Take it".into(), test },
        Item::naming(Role::NeverAttack, "Spare them", "Huns"),
    ];
    fill(&mut sentence, &items, &dossier.world.facts());
    assert!(sentence.describe().starts_with("goal: Take it; red line: Spare them; question:"));
    assert!(sentence.questions[0].ends_with("Did you mean Sicily?") && sentence.questions[1].contains("Huns"));
}

#[test]
fn a_correction_lasts_as_long_as_its_sentence_and_is_placed_when_the_map_comes() {
    let words = |text| Words { directive: None, text, constitution: text };
    let (dossier, unseen) = (sample::dossier("Endure."), world::World::default());
    let mut reading = without_a_model(words("Crush them."), None, &unseen.facts());
    let test = Draft { polity: "rome".into(), ..Draft::of(Kind::OwnRegions) };
    correct(&mut reading, "Crush them.", &[Item { test, ..Item::default() }], &unseen.facts()).unwrap();

    let later = |text| without_a_model(words(text), Some(&reading), &dossier.world.facts());
    assert_eq!(later("Ally with Niger. Crush them.").sentences[1].describe(), "goal: own Latium, Sicily");
    assert_eq!(later("## Goals\nCrush them.").goals().count(), 1);
    assert_eq!(later("Spare them.").goals().count(), 0);
}

#[test]
fn a_directive_to_keep_something_stands_and_one_against_a_friend_is_set_aside() {
    let mut dossier = sample::dossier("Ally with Rome.");
    sample::adopt(&mut dossier, Some(1), "Conquer Sicily.");
    let facts = dossier.world.facts();
    let mut reading =
        without_a_model(Words { directive: Some(2), text: "Be thrifty.", constitution: "" }, None, &facts);
    let test = Draft { figure: "debt".into(), value: 50.0, ..Draft::of(Kind::AtMost) };
    correct(&mut reading, "Be thrifty.", &[Item { test, ..Item::default() }], &facts).unwrap();
    dossier.ledger.adopt(reading, &facts, 10);

    let goals: Vec<_> = dossier.ledger.goals().collect();
    assert!(
        dossier.ledger.obstacle(goals[1].0, goals[1].1, facts.atlas.as_ref()).unwrap().contains("alliance with Rome")
    );
    assert!(goals[2].1.met && !goals[2].0.is_spent());
}

#[test]
fn a_number_that_the_ruler_did_not_write_is_not_taken() {
    let holds = |number| super::ask::may_hold("Debt under 60% of GDP, growth of 2,5 and $1.2 trillion.", number);
    assert_eq!([60.0, 2.5, 1.2e12, 40.0, 0.0].map(holds), [true, true, true, false, false]);
    assert!(super::ask::may_hold("Keep debt under half of GDP.", 50.0));
}
