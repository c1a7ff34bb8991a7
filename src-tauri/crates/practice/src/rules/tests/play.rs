use super::{board, france};
use crate::rules::board::{Board, NationId, Tie};
use crate::rules::week::{self, Event, Twists};
use crate::rules::{atlas, diplomacy};

fn play(board: &mut Board, orders: &[&str]) -> Vec<Event> {
    let orders: Vec<_> = orders.iter().map(|&order| order.to_owned()).collect();
    week::play(board, &orders, 7, Twists::default())
}

fn owner(board: &Board, region: &str) -> NationId {
    board.owners[atlas::named(region)]
}

#[test]
fn a_prepared_invasion_of_a_weaker_neighbour_wins() {
    for (scenario, nation, target) in [
        ("world_today", "France", "Spain"),
        ("Cr0wnsAndCo1onies900", "French Republic", "Libya"),
        ("rival_blocs", "Yugoslavia", "Austria"),
    ] {
        let mut board = board(scenario, nation);
        for order in ["Raise an army.", "Raise an army.", "Move our armies to the border with {}.", "Invade {}."] {
            play(&mut board, &[&order.replace("{}", target)]);
        }
        assert_eq!(owner(&board, target), board.player, "{nation} against {target}");
        assert_eq!(board.wars_started.len(), 1);
    }
}

#[test]
fn an_invasion_needs_a_border() {
    let mut board = france();
    let events = play(&mut board, &["Invade Mongolia."]);
    assert!(events[0].description.contains("no region that borders Mongolia"));
    assert!(board.wars_started.is_empty());
}

#[test]
fn a_reckless_war_on_a_great_power_is_lost_with_the_country() {
    let mut board = board("world_today", "Poland");
    for _ in 0..3 {
        play(&mut board, &["Invade Russia."]);
    }
    assert_eq!(board.name(owner(&board, "Poland")), "Russia");
}

#[test]
fn a_peaceful_player_is_left_alone_in_a_lively_world() {
    let mut board = france();
    let mut upheavals = 0;
    for _ in 0..300 {
        let events = play(&mut board, &[]);
        assert!((3..=7).contains(&events.len()));
        assert!(board.wars.is_empty() && board.changes.is_empty());
        upheavals += usize::from(board.owners != board.first_owners);
    }
    assert!(upheavals > 0);
    assert_eq!(owner(&board, "France"), board.player);
}

#[test]
fn a_crowded_week_still_reports_every_order() {
    let orders = ["Juggle.", "Raise an army.", "Fortify France.", "Build factories."].repeat(3);
    let events = play(&mut france(), &orders);
    assert_eq!(events.len(), 7);
    let story: String = events.iter().map(|event| event.description.as_str()).collect();
    assert_eq!(story.matches("could not understand the order \"Juggle.\"").count(), 3);
}

#[test]
fn an_alliance_agreed_in_a_chat_takes_effect_and_an_embargo_prevents_one() {
    let mut board = france();
    let (spain, italy) = (owner(&board, "Spain"), owner(&board, "Italy"));
    play(&mut board, &["Impose an embargo on Italy."]);
    let offer = "If you are attacked we will not stand by. France proposes an alliance.";
    assert!(diplomacy::answer(&mut board, spain, offer).starts_with("We accept"));
    assert!(diplomacy::answer(&mut board, italy, offer).starts_with("We refuse"));
    assert!(board.tied(Tie::Alliance, spain) && !board.tied(Tie::Alliance, italy));
}
