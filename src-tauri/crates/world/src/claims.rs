//! Recognising talk of conquest, so that it can be held against the map.

use crate::{Atlas, Mention, names};

/// How words for taking land begin, as `names::key` spells them, in the languages that the Brain is most often set to.
const TAKING: &[&str] = &[
    "annex",
    "anex",
    "annek",
    "annett",
    "conqu",
    "reconqu",
    "captur",
    "recaptur",
    "seiz",
    "occup",
    "ocup",
    "invad",
    "invas",
    "envah",
    "liberat",
    "overrun",
    "retak",
    "subjugat",
    "absorb",
    "erober",
    "besetz",
    "einnehm",
    "захват",
    "аннекс",
    "завое",
    "оккуп",
    "вторж",
    "вторг",
    "присоедин",
    "захоп",
    "окуп",
];
/// Words that mean it only when a foreign place follows.
const MAYBE_TAKING: &[&str] =
    &["take", "takes", "taking", "took", "storm", "storms", "secure", "secures", "control", "cede", "cedes"];
/// Scripts without spaces are searched as they are.
const TAKING_UNSPACED: &[&str] =
    &["占领", "吞并", "征服", "入侵", "攻占", "占領", "併合", "侵攻", "점령", "합병", "정복"];
/// After one of these, the conquest is only spoken of.
const ABOUT: &[&str] =
    &["prepar", "plan", "rehears", "against", "prevent", "deter", "repel", "condemn", "подготов", "vorbereit"];

/// A claim to have taken land that the map does not bear out.
#[derive(Debug, Clone, Copy)]
pub struct Unbacked<'w> {
    /// The foreign place that it is about, where it names one that the map knows.
    pub place: Option<Mention<'w>>,
}

pub fn unbacked<'w>(text: &str, atlas: Option<&Atlas<'w>>) -> Option<Unbacked<'w>> {
    let key = names::key(text);
    let words: Vec<&str> = key.split(' ').collect();
    let starts = |stems: &[&str], word: &str| stems.iter().any(|stem| word.starts_with(stem));
    let foreign = |text: &str| atlas.and_then(|atlas| atlas.mentions(text).into_iter().find(|it| atlas.is_foreign(it)));

    let plain = words.iter().take_while(|word| !starts(ABOUT, word));
    let (verb, _) = plain.enumerate().find(|(index, word)| {
        let next_few = || words[index + 1..].iter().take(4).copied().collect::<Vec<_>>().join(" ");
        starts(TAKING, word)
            || TAKING_UNSPACED.iter().any(|stem| word.contains(stem))
            || (MAYBE_TAKING.contains(word) && !next_few().contains("with") && foreign(&next_few()).is_some())
    })?;

    // "Annex Flanders from Belgium" is about Flanders, and is backed once Flanders is ours.
    let object = atlas.and_then(|atlas| Some((atlas, *atlas.mentions(&words[verb..].join(" ")).first()?)));
    match object {
        Some((atlas, object)) if !atlas.is_foreign(&object) && object.polity.is_none_or(|it| !atlas.is_us(it)) => None,
        _ => Some(Unbacked { place: foreign(&words[verb..].join(" ")).or_else(|| foreign(&key)) }),
    }
}

#[cfg(test)]
mod tests {
    use crate::{Map, Polity, World};

    #[test]
    fn conquests_are_told_from_talk_about_them() {
        let polity = |name: &str, regions: [&str; 2]| Polity {
            name: name.into(),
            regions: regions.map(String::from).into(),
            ..Polity::default()
        };
        let polities = vec![polity("Gaul", ["Seine", "Flanders"]), polity("Rome", ["Latium", "Sicily"])];
        let map = Some(Map { polities, ..Map::default() });
        let world = World { nation: Some("Gaul".into()), map, ..World::default() };
        let atlas = world.atlas().unwrap();
        let about =
            |text| super::unbacked(text, Some(&atlas)).map(|it| it.place.and_then(|it| it.region).map(|it| it.name));

        assert_eq!(about("Gaul annexes Sicily"), Some(Some("Sicily")));
        assert_eq!(about("Take Latium by spring"), Some(Some("Latium")));
        assert_eq!(about("Захватить Sicily"), Some(Some("Sicily")));
        assert_eq!(about("Conquer Atlantis"), Some(None));
        assert_eq!(about("Annex Flanders from Rome"), None);
        assert_eq!(about("Prepare the invasion of Sicily"), None);
        assert_eq!(about("Secure a treaty with Rome"), None);
    }
}
