//! The real Open Historia, which someone has started on loopback. docs/open-historia.md says how to run these.

mod master;
mod random;
mod stage;

use std::time::Duration;

use games::{Audience, ErrorKind, Outcome, Setup};
use runner::{war_room::journal::Fate, world::Event};
use serde_json::{Value, json};
use stage::{Health, KEY, PRIZE, Stage, evaluate};

use crate::rig::{Model, Rig, files, orders, round, section, signal, until};

const SERVER: &str = "REGENT_OPEN_HISTORIA";

fn statesman() -> Model {
    Model::start(|prompt| {
        let round = round(prompt);
        let mut answer = orders(&[&format!("Build factory {round} in France."), &format!("Fortify line {round}.")]);
        let to = match round {
            2 | 4 => vec!["Spain"],
            6 => vec!["Guinea", "United States"],
            8 => vec!["Italy"],
            _ => return answer,
        };
        answer["messages"] = json!([{ "to": to, "text": format!("Letter {round}: let us be friends.") }]);
        answer
    })
}

fn texts(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|entry| entry["text"].as_str().unwrap()).collect()
}

fn kill_when(rig: &Rig, due: impl FnMut() -> bool) {
    let mut playing = rig.start(&["play", "d", "--headless", "--turns", "1"]);
    until(due);
    signal("-KILL", playing.id());
    playing.wait().unwrap();
    until(|| rig.processes().is_empty());
}

#[test]
fn a_new_campaign_says_how_to_set_up_the_games_ai_and_an_absent_game_is_named() {
    let rig = Rig::new();
    let deaf = tokio::net::TcpSocket::new_v4().unwrap();
    deaf.bind("127.0.0.1:0".parse().unwrap()).unwrap();
    let closed = deaf.local_addr().unwrap().to_string();
    let new = ["new", "d", "--game", "open-historia", "--url", &closed, "--provider", "built-in"];
    rig.run(&[&new[..], &["--quality", "Pro"]].concat()).fails(1, "no such choice");
    assert!(rig.run(&new).ok().contains(&format!("sign-in --game open-historia --site http://{closed}")));
    rig.play(1).fails(3, "Start Open Historia");
}

#[test]
#[ignore = "needs a running Open Historia"]
fn twenty_five_turns_through_an_outage_and_three_kills_leave_the_game_and_the_journal_in_agreement() {
    let (stage, model) = (Stage::at(SERVER), statesman());
    let rig = &stage.rig;
    stage.found_france(&model.args());
    rig.play(10).ok();

    stage.turn(Health::Down);
    rig.play(1).fails(3, "no jump was made: No capacity for [key]");
    assert_eq!(rig.jumps(), 10);
    stage.turn(Health::DownForJumps);
    rig.play(5).fails(3, "canned events");
    assert_eq!(rig.jumps(), 11);

    stage.turn(Health::Stalling);
    kill_when(rig, || *stage.health.lock().unwrap() == Health::Stalled);
    stage.turn(Health::Up);
    rig.play(1).ok();
    kill_when(rig, || rig.turns()[12].orders.iter().any(|order| order.fate != Fate::Planned));
    rig.play(1).ok();

    // A canned jump that lands just as Regent dies is met on the next load.
    stage.turn(Health::Stalling);
    kill_when(rig, || *stage.health.lock().unwrap() == Health::Stalled);
    stage.turn(Health::DownForJumps);
    stage.in_chrome(async |table| {
        table.game().open(&stage.id()).await.unwrap();
        table.game().jump("1 week", &Nobody).await.unwrap();
    });
    stage.turn(Health::Up);
    rig.play(1).fails(3, "canned events");
    rig.play(25 - rig.jumps() as u32).ok();

    let (stored, turns) = (stage.stored(), rig.turns());
    assert_eq!((rig.jumps(), &stored["game"]["round"]), (25, &json!(26)));
    let journalled: Vec<_> = turns.iter().flat_map(|turn| &turn.orders).collect();
    assert_eq!(texts(&stored["actions"]), journalled.iter().map(|it| &it.planned.text).collect::<Vec<_>>());
    assert_eq!(journalled.iter().filter(|order| order.fate == Fate::Confirmed).count(), 50);

    let letters: Vec<_> = turns.iter().flat_map(|turn| &turn.messages).map(|it| it.replies.len()).collect();
    assert_eq!(letters, [1, 1, 2, 1]);
    let chats: Vec<_> = stored["chat"].as_array().unwrap().iter().map(|chat| texts(&chat["messages"]).len()).collect();
    assert_eq!(chats, [3, 3, 4], "{}", stored["chat"]);

    assert_eq!(stored["world"]["regionOwnershipOverrides"][PRIZE], "France");
    assert_eq!(turns[3].regions(), turns[2].regions().map(|count| count + 1));
    let prompts = model.prompts();
    assert!(prompts.iter().any(|prompt| section(prompt, "Changed hands").contains("We gained from Belgium")));
    assert!(prompts.iter().any(|prompt| section(prompt, "Chats").contains("Shall we trade?")));
    assert!(prompts.iter().all(|prompt| prompt.chars().count() <= 36_000 && !prompt.contains(KEY)));
    for (path, bytes) in [files(&rig.path("d")), files(&rig.path("home/logs"))].concat() {
        assert!(!String::from_utf8_lossy(&bytes).contains(KEY), "{}", path.display());
    }
    rig.run(&["replay", "d"]).ok();
}

struct Nobody;

#[async_trait::async_trait]
impl Audience for Nobody {
    async fn show(&self, _: &Event) {}
}

/// Teaches the Actions button by a click on the button with this title.
async fn teach_actions(table: &mut games::Table, title: &str) -> games::Result<()> {
    let middle = "(({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 }))";
    let place = evaluate(
        &table.screen(),
        &format!("{middle}(document.querySelector('[title^={title}]').getBoundingClientRect())"),
    )
    .await;
    let (place, screen) = (serde_json::from_value(place).unwrap(), table.screen());
    let person = async {
        while evaluate(&screen, "document.documentElement.lastElementChild === document.body").await == true {
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
        screen.tab().click(place).await.unwrap();
    };
    tokio::join!(table.game().teach("actions.open"), person).0
}

#[test]
#[ignore = "needs a running Open Historia"]
fn a_lost_jump_and_a_switch_of_games_are_noticed_and_the_planner_takes_over_the_current_game() {
    let stage = Stage::at(SERVER);
    let spain = stage.in_chrome(async |table| {
        let game = table.game();
        assert!(game.nations("modern day").await.unwrap().iter().any(|it| it.name == "Spain" && it.regions > Some(1)));
        let setup = |nation: &str| Setup {
            scenario: "Modern Day".into(),
            nation: nation.into(),
            difficulty: "Hard".into(),
            quality: String::new(),
        };
        assert!(game.create(&setup("Spian")).await.unwrap_err().message.contains("Did you mean Spain"));
        let (spain, niger) = (game.create(&setup("Spain")).await.unwrap(), game.create(&setup("Niger")).await.unwrap());
        game.open(&spain).await.unwrap();
        assert_eq!(game.glance().await.unwrap().unwrap().nation.as_deref(), Some("Spain"));
        assert_eq!(game.send_message(&["Atlantis".into()], "Hello.").await.unwrap_err().kind, ErrorKind::BadInput);
        assert!(teach_actions(table, "Exit").await.unwrap_err().message.contains("never presses"));
        teach_actions(table, "Actions").await.unwrap();
        assert_eq!(table.game().enter_order("Dig in.\nThen <b>rest</b>.").await, Ok(Outcome::Accepted));

        let forgetful = "{ const real = fetch; fetch = async (url, how) => how?.method === 'PUT' ? new Response('') : real(url, how); 0 }";
        evaluate(&table.screen(), forgetful).await;
        let Outcome::Unknown(lost) = table.game().jump("1 week", &Nobody).await.unwrap().outcome else { panic!() };
        assert!(lost.kind == ErrorKind::NeedsPerson && lost.message.contains("did not save"), "{lost}");

        table.game().open(&spain).await.unwrap();
        let put = json!({ "method": "PUT", "headers": { "content-type": "application/json" }, "body": json!({ "gameId": niger }).to_string() });
        evaluate(&table.screen(), &format!("fetch('/api/games/active', {put})")).await;
        assert!(table.game().enter_order("Wrong game.").await.unwrap_err().message.contains(&niger));
        table.game().open(&spain).await.unwrap();
        spain
    });

    stage.found(&["--url", &stage.site, "--provider", "built-in"]);
    let findings = stage.rig.run(&["doctor", "d", "--headless"]).ok();
    assert_eq!(stage.id(), spain);
    let played = stage.rig.play(2).ok();
    assert!(stage.rig.turns()[..2].iter().all(|turn| turn.jumped && !turn.orders.is_empty()));
    let briefing = stage.rig.run(&["think", "d", "--print-briefing"]).ok();
    assert!(briefing.chars().count() <= 36_000 && section(&briefing, "The rest of the map").contains("France"));
    println!("{findings}\n{played}\n{briefing}");
}

#[test]
#[ignore = "needs Open Historia's hosted build"]
fn the_hosted_build_is_read_inside_the_page() {
    let (stage, model) = (Stage::at("REGENT_OPEN_HISTORIA_WEB"), statesman());
    stage.found_france(&model.args());
    let (played, stored) = (stage.rig.play(1), stage.stored());
    assert_eq!(texts(&stored["actions"]), ["Build factory 1 in France.", "Fortify line 1."], "{}", played.err);
    // Some of its versions lose a turn's writes, and then Regent must say so.
    match stored["game"]["round"] == 2 {
        true => assert_eq!(stage.rig.jumps(), 1),
        false => played.fails(3, "showed the jump but did not save it"),
    }
}
