//! Recognising talk of conquest, so that it can be held against the map.

use crate::{Atlas, Mention, names};

/// How words for taking land begin, as `names::key` spells them, in the languages that the Brain is most often set to.
const TAKING: &str = "annex anex annek annett conqu reconqu captur recaptur seiz occup ocup invad invas envah liberat \
    overrun retak subjugat erober besetz einnehm захват аннекс завое оккуп вторж вторг присоедин захоп окуп";
/// Scripts without spaces are searched as they are.
const TAKING_UNSPACED: &str = "占领 吞并 征服 入侵 攻占 占領 併合 侵攻 점령 합병 정복";
/// Words that mean it only with a foreign place as their plain object.
const MAYBE_TAKING: &str = "take takes taking took storm storms secure secures control incorporate absorb absorbs";
const BEFORE_OBJECT: &str = "the over of back control all full";
const AFTER_OBJECT: &str = "from by and with in into before after through via for using";
/// From one of these until a new clause, conquest is only spoken of.
const ABOUT: &str = "prepare prepares preparing preparations plan plans planning rehearse against prevent deter repel \
    resist defend protect condemn condemns threaten not never avoid t подготовить не vorbereiten nicht preparer preparar";
const NEW_CLAUSE: &str = "and then but to и und et y";
/// As in "invasion plans".
const ITS_MEANS: &str = "plan plans force forces fleet scare threat preparations";
/// As in "capture the coffee market".
const NOT_LAND: &str = "market markets initiative opportunity opportunities moment imagination attention hearts";
/// As in "capture the market town".
const SETTLEMENT: &str = "town towns city cities";
const KEEPING: &str = "hold keep defend protect guard retain maintain secure lose";

fn is_in(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|listed| listed == word)
}

/// The stop after one or two letters is an abbreviation's, as in "U.S." and "St.".
fn sentences(text: &str) -> impl Iterator<Item = &str> {
    let mut letters = 0;
    text.split(move |next: char| {
        let ends = matches!(next, ';' | '!' | '?' | '\n') || next == '.' && letters > 2;
        letters = if next.is_alphanumeric() { letters + 1 } else { 0 };
        ends
    })
}

/// A claim to have taken land that the map does not bear out.
#[derive(Debug, Clone, Copy)]
pub struct Unbacked<'w> {
    /// The foreign place that it is about, where it names one that the map knows.
    pub place: Option<Mention<'w>>,
}

/// Whether `text` asks only that land be taken, whoever owns it now.
pub fn speaks_of_taking(text: &str, atlas: &Atlas) -> bool {
    let all_foreign = Atlas::new(atlas.map, None);
    unbacked(text, Some(&all_foreign)).is_some() && !names::key(text).split(' ').any(|word| is_in(KEEPING, word))
}

pub fn unbacked<'w>(text: &str, atlas: Option<&Atlas<'w>>) -> Option<Unbacked<'w>> {
    let keys: Vec<String> = sentences(text).map(names::key).collect();
    let placed = keys.iter().flat_map(|sentence| sentence.split_whitespace().enumerate());
    let (places, words): (Vec<usize>, Vec<&str>) = placed.unzip();
    let foreign = |text: &str| atlas.and_then(|atlas| atlas.mentions(text).into_iter().find(|it| atlas.is_foreign(it)));
    let has_foreign_object = |after: &[&str]| {
        let object = after.iter().skip_while(|word| is_in(BEFORE_OBJECT, word));
        let object = object.take_while(|word| !is_in(AFTER_OBJECT, word)).copied().collect::<Vec<_>>().join(" ");
        atlas.is_some_and(|atlas| {
            atlas.is_foreign(&Mention { polity: atlas.polity(&object), region: atlas.region(&object) })
        })
    };

    let is_figurative = |verb: usize| {
        let mut object =
            (verb + 1..words.len()).take(4).take_while(|&at| places[at] > 0 && !is_in(AFTER_OBJECT, words[at]));
        object
            .find(|&at| is_in(NOT_LAND, words[at]) && !words.get(at + 1).is_some_and(|next| is_in(SETTLEMENT, next)))
            .is_some_and(|end| foreign(&words[verb + 1..=end].join(" ")).is_none())
    };

    let mut spoken_of = false;
    let verbs = (0..words.len()).filter(|&index| {
        let (word, after) = (words[index], &words[index + 1..]);
        // The "to" of "prepare to invade" opens no new clause.
        let new_clause = places[index] == 0 || is_in(NEW_CLAUSE, word) && !is_in(ABOUT, words[index - 1]);
        spoken_of = spoken_of && !new_clause || is_in(ABOUT, word);
        let takes = TAKING.split_whitespace().any(|stem| word.starts_with(stem))
            || TAKING_UNSPACED.split(' ').any(|stem| word.contains(stem))
            || is_in(MAYBE_TAKING, word) && has_foreign_object(after);
        takes && !spoken_of && !after.first().is_some_and(|next| is_in(ITS_MEANS, next)) && !is_figurative(index)
    });

    verbs.enumerate().find_map(|(earlier, verb)| {
        let claim = words[verb..].join(" ");
        // "Annex Flanders from Belgium" is about Flanders, and is backed once Flanders is ours.
        let backed = atlas.is_some_and(|atlas| {
            let object = atlas.mentions(&claim).into_iter().next();
            object.is_some_and(|it| !atlas.is_foreign(&it) && it.polity.is_none_or(|it| !atlas.is_us(it)))
        });
        // In "captures Flanders after a swift invasion", the invasion is the same one.
        if !backed && (earlier == 0 || foreign(&claim).is_some()) {
            return Some(Unbacked { place: foreign(&claim).or_else(|| foreign(text)) });
        }
        let mut list = (verb + 1..words.len()).take_while(|&at| words[at] == "and" || !is_in(AFTER_OBJECT, words[at]));
        let more = list.find(|&at| words[at] == "and" && has_foreign_object(&words[at + 1..]))?;
        Some(Unbacked { place: foreign(&words[more..].join(" ")) })
    })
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
        for both in ["Annex Flanders and Sicily", "Defend Seine. Annex Sicily.", "Annex Flanders, then invade Sicily"] {
            assert_eq!(about(both), Some(Some("Sicily")), "{both}");
        }
        assert_eq!(about("Annex Flanders and trade with Sicily"), None);
        assert_eq!(about("Gaul captures Flanders after a swift invasion"), None);
        assert_eq!(about("Prepare the U.S. invasion of Sicily"), None);
        assert_eq!(about("Prepare the invasion of Sicily"), None);
        assert_eq!(about("Launch the planned offensive against Rome to capture Sicily"), Some(Some("Sicily")));
        let peaceful = [
            "Secure Rome's neutrality",
            "Secure grain from Sicily",
            "Don't invade Rome",
            "Draft invasion plans for Latium",
            "Defend Seine from invasion by Rome",
            "Capture the olive market in Sicily",
            "Seize the initiative",
        ];
        assert_eq!(peaceful.map(about), [None; 7]);
        for real in ["Annex Sicily, opening markets", "Annex our share of Sicily", "Capture the market towns of Sicily"]
        {
            assert_eq!(about(real), Some(Some("Sicily")), "{real}");
        }
    }
}
