//! The daily limit in dollars, and runs that outlast a model's bad moments.

use std::sync::{Mutex, mpsc};

use axum::{http::StatusCode, response::IntoResponse};
use runner::{
    Home, OwnPrice,
    war_room::{ModelChoice, Provider},
};

use crate::{
    gateway::Gateway,
    rig::{Rig, Site, until},
};

fn think_until_refused(rig: &Rig, dirs: &[&str], cause: &str) {
    let mut runs = dirs.iter().cycle().take(6).map(|dir| rig.run(&["think", dir]));
    runs.find(|ran| ran.code != 0).unwrap().fails(3, cause);
}

#[test]
fn the_default_two_dollars_are_shared_by_campaigns_and_hold_for_a_model_without_a_price() {
    let (rig, gateway) = (Rig::new(), Gateway::start());
    ["a", "b"].into_iter().for_each(|dir| gateway.campaign(&rig, dir, "openai-compatible"));
    assert!(rig.run(&["think", "a"]).ok().contains("(an estimate)"));
    think_until_refused(&rig, &["b", "a"], "$2.00 today in all your campaigns");
    assert_eq!(gateway.questions(), 2);
}

#[test]
fn what_if_is_counted_too() {
    let (rig, gateway) = (Rig::new(), Gateway::start());
    rig.run(&["new", "d"]).ok();
    rig.play(1).ok();
    rig.run(&[&["set", "d", "--dollars-per-day", "0.05"], &gateway.args("openai-compatible")[..]].concat()).ok();
    let desk = runner::Desk::open(&Home::at(rig.path("home")), &rig.path("d"), true).unwrap();
    let what_if = || crate::rig::SERVERS.block_on(desk.what_if(0, Default::default()));
    assert!(what_if().unwrap().spend.dollars > 0.05);
    assert_eq!((what_if().unwrap_err().remedy, gateway.questions()), (runner::Remedy::Limits, 1));
}

#[test]
fn a_price_that_the_person_gives_is_the_one_counted() {
    let (rig, gateway) = (Rig::new(), Gateway::start());
    gateway.campaign(&rig, "d", "openai-compatible");
    rig.write("home/prices.json", r#"{"models": {"other": {"input": 1, "output": 2, "cached": 0.5}}}"#);
    let model = ModelChoice { provider: Provider::OpenaiCompatible, model: Some("Resold".into()), base_url: None };
    let home = Home::at(rig.path("home"));
    assert!(home.set_model_price(&model, Some(OwnPrice { input: -1.0, output: 0.0 })).is_err());
    home.set_model_price(&model, Some(OwnPrice { input: 5.0, output: 10.0 })).unwrap();
    think_until_refused(&rig, &["d"], "$2.10 today in all your campaigns, and the limit is $2.00 a day. Raise");
    assert_eq!((gateway.questions(), &rig.json("home/prices.json")["models"]["other"]["cached"]), (3, &0.5.into()));
}

#[test]
fn a_request_whose_sender_was_killed_stays_counted() {
    let (_release, held) = mpsc::channel::<()>();
    let held = Mutex::new(held);
    let (rig, gateway) = (Rig::new(), Gateway::unless(move |_| held.lock().unwrap().recv().ok().and(None)));
    gateway.campaign(&rig, "d", "openai-compatible");
    rig.run(&["set", "d", "--dollars-per-day", "0.05"]).ok();
    let mut thinker = rig.start(&["think", "d"]);
    until(|| gateway.questions() == 1);
    thinker.kill().and_then(|()| thinker.wait()).unwrap();
    rig.run(&["think", "d"]).fails(3, "an estimate");
    assert_eq!(gateway.questions(), 1);
}

#[test]
fn a_limit_of_nothing_stops_a_paid_model_before_the_advisor_but_not_the_planner() {
    let (site, gateway) = (Site::start(), Gateway::start());
    let rig = Rig::on(&site, None, &["--dollars-per-day", "0"]);
    rig.play(1).ok();
    rig.run(&[&["set", "d"], &gateway.args("openai-compatible")[..]].concat()).ok();
    rig.play(1).fails(3, "the limit is $0.00");
    assert_eq!((gateway.questions(), site.paid("chatWithAdvisor")), (0, 1));
}

#[test]
fn a_long_run_outlasts_odd_replies_and_an_outage_but_not_an_empty_balance() {
    // Each of the first two faults outlasts the tries of one question.
    let gateway = Gateway::unless(|number| match number {
        0..2 => Some("<html>Back soon</html>".into_response()),
        8..13 => Some((StatusCode::SERVICE_UNAVAILABLE, [("retry-after", "0")]).into_response()),
        17.. => Some((StatusCode::TOO_MANY_REQUESTS, r#"{"error": "Insufficient balance"}"#).into_response()),
        _ => None,
    });
    let site = Site::start();
    let rig = Rig::on(&site, None, &["--dollars-per-day", "100"]);
    rig.run(&[&["set", "d"], &gateway.args("openai-compatible")[..]].concat()).ok();
    rig.play(50).fails(3, "credit or spending limit is used up");
    assert_eq!((gateway.questions(), site.record().jumps_charged as usize), (18, rig.jumps()));
    assert!(rig.jumps() >= 2);
}
