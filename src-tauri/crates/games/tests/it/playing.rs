use std::time::Duration;

use futures::StreamExt;
use games::{ErrorKind, Outcome, Verdict, same_order};
use practice::Skin;
use world::{Relation, Tie, World};

use crate::sitting::{Sitting, Viewers};

const ORDERS: [&str; 5] = [
    "Raise two armies in France.",
    "Raise two armies in France.",
    "Укрепить Париж, 東京へ使節 👩‍🚀\r\n\r\n<b>\"now\"</b> ${x} `y` \\",
    "Proceed",
    "Invade Belgium.",
];

async fn plays_a_turn(skin: Skin) {
    let mut sitting = Sitting::playing(skin, "The World Today", "france").await;
    let before = sitting.game().position().await.unwrap();
    assert_eq!((before.game_id.as_ref(), before.round), (Some(&sitting.id), Some(1)));
    assert_eq!(before.date.unwrap().to_string(), sitting.record().date);
    assert!(before.balance.is_some());

    let first = sitting.game().consult("Who threatens us?").await.unwrap();
    let atlas = first.world.atlas().unwrap();
    assert_eq!(atlas.our_regions(), ["France"]);
    assert!(atlas.neighbours("France").any(|region| region.name == "Belgium"));
    assert!(!first.advice.is_empty() && !first.state.contains("Who threatens us?"));

    for order in ORDERS {
        sitting.saved_order(order).await;
    }
    sitting.reopen().await.unwrap();
    let saved = sitting.record().orders.into_iter().map(|(_, text)| text).collect();
    for shown in [sitting.game().orders().await.unwrap(), saved] {
        assert!(
            shown.len() == ORDERS.len() && ORDERS.iter().zip(&shown).all(|(sent, shown)| same_order(sent, shown)),
            "{shown:?}"
        );
    }

    assert_eq!(sitting.game().prepare_jump("2 weeks").await.unwrap_err().kind, ErrorKind::BadInput);
    sitting.game().prepare_jump("1 month").await.unwrap();
    assert_eq!(sitting.record().jumps_charged, 0);
    let viewers = Viewers::default();
    let jump = sitting.game().jump("1 month", &viewers).await.unwrap();
    let record = sitting.record();
    assert_eq!((jump.outcome, jump.position.round, record.jumps_charged), (Outcome::Accepted, Some(2), 1));
    assert_eq!(jump.position.date.unwrap().to_string(), record.date);
    assert!(record.date.starts_with("2030-0") && record.date.as_str() < "2030-03");
    assert!(jump.events.len() > 1 && *viewers.0.lock().unwrap() == jump.events);

    let glanced = sitting.game().glance().await.unwrap().unwrap();
    let told = sitting.game().consult("Who threatens us?").await.unwrap().world;
    assert_eq!((told.round, told.orders_before.len()), (Some(2), ORDERS.len()));
    assert_eq!((&glanced.nation, glanced.round, glanced.date), (&told.nation, told.round, told.date));
    assert_eq!((&glanced.events, &glanced.orders_before), (&told.events, &told.orders_before));
    assert_eq!(glanced.atlas().unwrap().our_regions(), told.atlas().unwrap().our_regions());

    let paid = sitting.record().paid.len();
    let findings = sitting.game().examine().await.unwrap();
    assert!(findings.iter().all(|finding| finding.verdict != Verdict::Broken), "{findings:#?}");
    assert_eq!(findings.iter().filter(|finding| finding.verdict == Verdict::Unchecked).count(), 4, "{findings:#?}");
    assert_eq!(sitting.record().paid.len(), paid);
}

#[tokio::test]
async fn a_turn_in_english() {
    plays_a_turn(Skin::Plain).await;
}

#[tokio::test]
async fn a_turn_in_french() {
    plays_a_turn(Skin::French).await;
}

#[tokio::test]
async fn the_screen_shows_the_game_and_nothing_else() {
    let mut sitting = Sitting::playing(Skin::Plain, "Crowns and Colonies", "USA").await;
    let screen = sitting.table.screen();
    let mut frames = std::pin::pin!(screen.watch(640));
    assert!(frames.next().await.unwrap().starts_with("/9j/"));
    sitting.turn().await;
    assert!(screen.picture().await.unwrap().starts_with(&[0xff, 0xd8]));

    sitting.game().scenarios().await.unwrap();
    assert!(screen.picture().await.is_err());
    assert!(tokio::time::timeout(Duration::from_millis(500), frames.next()).await.is_err());
    assert_eq!(sitting.game().enter_order("Build.").await.unwrap_err().kind, ErrorKind::Transient);
}

#[tokio::test]
async fn figures_relations_ids_and_outlines_are_the_same_from_either_prompt_and_the_cache() {
    for (scenario, nation) in [("Crowns and Colonies", "French Republic"), ("The World Today", "France")] {
        let mut sitting = Sitting::playing(Skin::Plain, scenario, nation).await;
        let first = sitting.game().glance().await.unwrap().unwrap();
        assert_eq!(first.relations, Some(Vec::new()));
        let (map, opening) = (first.map.as_ref().unwrap(), practice::opening(scenario, None).unwrap());
        assert_eq!((map.polities.len(), &*map.neighbours), (opening.nations.len(), &opening.neighbours));
        let is_in = |region: &str, point| first.outlines[map.region_id(region)].contains(point);
        assert!(
            is_in("France", [2.35, 48.85]) && is_in("Lesotho", [28.2, -29.5]) && !is_in("South Africa", [28.2, -29.5])
        );

        for order in ["Build factories in France.", "Fortify France.", "Impose an embargo on Spain."] {
            sitting.saved_order(order).await;
        }
        sitting.jump().await;
        let glanced = sitting.game().glance().await.unwrap().unwrap();
        let told = sitting.game().consult("What now?").await.unwrap().world;
        assert_eq!((&glanced.figures, &glanced.relations), (&told.figures, &told.relations));
        assert_eq!(glanced.map.unwrap().region_ids, told.map.as_ref().unwrap().region_ids);
        let figure = |world: &World, name: &str| world.figures.iter().find(|it| it.name == name).unwrap().value;
        assert_eq!(
            ["industry", "army limit", "forts in France"].map(|it| figure(&told, it) - figure(&first, it)),
            [1.0; 3]
        );
        let us = told.atlas().unwrap().us().unwrap();
        assert_eq!((figure(&told, "armies"), told.figures.len()), (us.units.len() as f64, 3 + us.regions.len()));
        assert_eq!(told.relations.unwrap(), [Relation { tie: Tie::Embargo, with: "Spain".into() }]);
    }
}
