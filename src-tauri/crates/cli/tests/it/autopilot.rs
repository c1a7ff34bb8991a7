use runner::war_room::DirectiveStatus;

use crate::rig::{Model, Ran, Rig, Site, signal, until};

#[test]
fn a_directive_given_mid_run_redirects_the_planner_and_sigterm_stops_cleanly() {
    let site = Site::start();
    let rig = Rig::on(&site, None, &["--constitution", "economic-power"]);
    let player = rig.start(&["play", "d", "--headless"]);
    until(|| rig.jumps() >= 2);
    rig.play(1).fails(1, "already playing");
    rig.run(&["direct", "d", "Conquer Switzerland"]).ok();
    let given = rig.turns().len();
    until(|| rig.room().directives().unwrap()[0].status == DirectiveStatus::Met);
    signal("-TERM", player.id());
    Ran::from(player.wait_with_output().unwrap()).ok();

    let turns = rig.turns();
    assert!(
        turns[given].orders.iter().any(|it| it
            .planned
            .operation_id
            .as_ref()
            .is_some_and(|id| id.starts_with("TAKE_SWITZERLAND")))
    );
    assert_eq!(rig.ledger().serving(1).count(), 1);
    let record = site.record();
    assert_eq!((record.owners["Switzerland"].as_str(), record.jumps_charged as usize), ("France", rig.jumps()));
    until(|| rig.processes().is_empty());
}

#[test]
fn a_directive_against_the_constitution_is_said_and_not_followed() {
    let site = Site::start();
    let rig = Rig::on(&site, None, &["--constitution", "diplomacy"]);
    rig.run(&["direct", "d", "Invade Belgium"]).ok();
    assert!(rig.play(4).ok().contains("set aside. It crosses the red line “Never start a war”."));
    assert!(site.record().wars_started.is_empty());
}

#[test]
fn limits_stop_the_autopilot_and_still_hold_after_a_restart() {
    let site = Site::start();
    let rig = Rig::on(&site, None, &["--turns-per-day", "3"]);
    for _ in 0..2 {
        rig.run(&["play", "d", "--headless"]).fails(3, "limit of 3 turns");
        assert_eq!(site.record().round, 4);
    }
    rig.play(1).ok();
    rig.run(&["set", "d", "--balance-floor", "100000"]).ok();
    rig.play(1).fails(3, "under the floor");
    assert_eq!((site.record().round, site.paid("chatWithAdvisor")), (5, 4));
}

#[test]
fn it_runs_to_a_date_to_its_objectives_or_into_a_pause_for_lack_of_progress() {
    let site = Site::start();
    let rig = Rig::on(&site, None, &[]);
    rig.write("d/constitution.md", "Conquer Belgium.");
    assert!(
        rig.run(&["play", "d", "--headless", "--until-objectives"]).ok().contains("The objectives are met in round")
    );
    let record = site.record();
    assert_eq!(record.owners["Belgium"], "France");

    let date = jiff::civil::Date::strptime("%F", &record.date).unwrap() + jiff::Span::new().days(10);
    rig.run(&["play", "d", "--headless", "--until", &date.to_string()]).ok();
    assert_eq!(site.record().round, record.round + 2);

    let (site, model) = (Site::start(), Model::steady());
    Rig::on(&site, Some(&model), &[]).run(&["play", "d", "--headless"]).fails(3, "25 turns have passed");
}
