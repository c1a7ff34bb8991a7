use runner::{
    Activity, Ending, Halt, Item, Job, Stage, Until, WhatIf,
    war_room::{Document, ModelChoice, PlannedOrder, Provider, Settings, journal::Fate, starters},
    world::Condition,
};

use crate::campaign;

#[tokio::test(flavor = "multi_thread")]
async fn a_plan_enters_nothing_until_it_is_approved_and_then_only_the_edit() {
    let (_scratch, _, desk) = campaign();
    assert_eq!(desk.run(Job::Plan).await, Ok(Ending::Planned));
    let first = desk.overview().unwrap().awaiting.unwrap().edits.plan;
    assert_eq!(desk.run(Job::Reroll { question: None }).await, Ok(Ending::Planned));
    let mut edits = desk.overview().unwrap().awaiting.unwrap().edits;
    assert_ne!(edits.plan, first);
    assert!(desk.room().ledger().unwrap().operations.is_empty());
    let records = desk.inspect(0).unwrap().records.concat();
    assert_eq!((records.matches("\"observation\"").count(), records.matches("\"attempt\"").count()), (1, 0));

    edits.plan.orders = vec![PlannedOrder { text: " ".into(), ..PlannedOrder::default() }];
    assert!(desk.run(Job::Approve { edits: edits.clone() }).await.unwrap_err().message.contains("Order 1"));
    edits.plan.orders[0].text = "Fortify France, by the ruler's own hand.".into();
    assert_eq!(desk.run(Job::Approve { edits: edits.clone() }).await, Ok(Ending::Done));
    let orders = desk.turns(0).unwrap().remove(0).orders;
    assert_eq!((orders.len(), &orders[0].planned, orders[0].fate), (1, &edits.plan.orders[0], Fate::Confirmed));

    assert!(desk.run(Job::Approve { edits }).await.is_err());
    assert_eq!(desk.overview().unwrap().round, Some(2));
    desk.close().await;
}

#[tokio::test(flavor = "multi_thread")]
async fn stop_works_in_every_stage_and_lets_only_a_started_jump_finish() {
    let (_scratch, _, desk) = campaign();
    for stage in [Stage::Connecting, Stage::Observing, Stage::Acting, Stage::Jumping] {
        let (mut status, player) = (desk.status(), desk.clone());
        let job = tokio::spawn(async move { player.run(Job::Autopilot { until: Until::Stopped }).await });
        let reached = |status: &runner::Status| match status.activity {
            Activity::Working { stage: now, .. } => {
                now == stage && (stage != Stage::Jumping || !status.events.is_empty())
            }
            _ => false,
        };
        status.wait_for(reached).await.unwrap();
        desk.halt(Halt::Now);
        assert_eq!(job.await.unwrap(), Ok(Ending::Stopped));
    }
    let turns = desk.turns(0).unwrap();
    let (last, played) = turns.split_last().unwrap();
    assert!(last.orders.is_empty() && played.iter().all(|turn| turn.jumped && !turn.headlines.is_empty()));
    assert!(played.iter().flat_map(|turn| &turn.orders).all(|order| order.fate == Fate::Confirmed));
    desk.close().await;
}

#[tokio::test(flavor = "multi_thread")]
async fn corrected_objectives_last_until_the_constitution_changes_and_what_if_changes_nothing() {
    let (_scratch, _, desk) = campaign();
    desk.run(Job::Advance).await.unwrap();
    let sentence = desk.overview().unwrap().constitution.sentences.remove(1).text;
    let own = |region: &str| Condition::OwnRegions { regions: vec![region.into()] };
    let correct = |region| desk.correct(None, &sentence, &[Item::goal("Mine", &own(region))]);
    let goals = || desk.room().ledger().unwrap().goals().map(|(_, goal)| goal.clone()).collect::<Vec<_>>();
    assert!(correct("Spainn").unwrap_err().message.contains("Did you mean Spain?"));
    correct("spain").unwrap();
    desk.run(Job::Advance).await.unwrap();
    assert_eq!(goals()[0].test, own("Spain"));
    let open: Vec<_> = desk.room().ledger().unwrap().open_operations().map(|it| it.goal.clone()).collect();
    assert_eq!(open, ["Take Spain"]);

    let before = (desk.room().ledger().unwrap(), desk.inspect(0).unwrap().records);
    let peaceful = starters::constitution("diplomacy").unwrap().text;
    let otherwise = desk.what_if(0, WhatIf { constitution: Some(peaceful.into()), model: None }).await.unwrap();
    assert!(otherwise.proposal.amendment.operations.iter().any(|it| it.operation_id.starts_with("ALLY_")));
    assert_eq!((desk.room().ledger().unwrap(), desk.inspect(0).unwrap().records), before);

    desk.save_document(Document::Constitution, "Conquer Spain.", desk.document(Document::Constitution).unwrap().digest)
        .unwrap();
    desk.run(Job::Advance).await.unwrap();
    assert_eq!(goals()[0].text, "Conquer Spain");
    let ruled: Vec<_> = desk.constitutions().unwrap().iter().map(|it| (it.from_round, it.to_round)).collect();
    assert_eq!(ruled, [(1, 2), (3, 3)]);
    desk.close().await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_question_is_not_paid_for_again_when_only_the_model_failed() {
    let (_scratch, _, desk) = campaign();
    let deaf = tokio::net::TcpSocket::new_v4().unwrap();
    deaf.bind("127.0.0.1:0".parse().unwrap()).unwrap();
    let base_url = Some(deaf.local_addr().unwrap().to_string());
    let model = ModelChoice { provider: Provider::OpenaiCompatible, model: Some("absent".into()), base_url };
    let ask = || desk.run(Job::Reroll { question: Some("Is Spain weak?".into()) });
    let asked = || {
        let records = desk.inspect(0).unwrap().records;
        records.iter().filter(|it| it.contains("Is Spain weak?") && it.contains("\"observation\"")).count()
    };

    desk.save_settings(Settings { model, ..Settings::default() }).unwrap();
    assert!(ask().await.unwrap_err().message.contains("No model server answers"));
    desk.save_settings(Settings::default()).unwrap();
    assert_eq!((ask().await, asked()), (Ok(Ending::Planned), 1));
    assert_eq!((ask().await, asked()), (Ok(Ending::Planned), 2));
    desk.close().await;
}

#[tokio::test(flavor = "multi_thread")]
async fn playing_to_objectives_that_can_never_be_met_pauses_once_they_are_known() {
    let (_scratch, _, desk) = campaign();
    let old = desk.document(Document::Constitution).unwrap().digest;
    desk.save_document(Document::Constitution, "Lose no home region.", old).unwrap();
    let paused = desk.run(Job::Autopilot { until: Until::ObjectivesMet }).await.unwrap_err();
    assert!(paused.message.contains("would never end"), "{paused}");
    assert_eq!(desk.overview().unwrap().round, Some(1));
    desk.close().await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_job_refused_as_busy_plays_in_full_when_taken_up_again() {
    let (_scratch, _, desk) = campaign();
    desk.run(Job::Advance).await.unwrap();
    let (_, refused) = tokio::join!(biased; desk.doctor(false), desk.run(Job::Advance));
    assert!(refused.unwrap_err().message.contains("busy"));
    desk.run_again(Job::Advance).await.unwrap();
    assert_eq!(desk.overview().unwrap().round, Some(3));
    desk.close().await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_job_taken_up_again_counts_the_weeks_already_played_even_after_closing() {
    let (_scratch, _, desk) = campaign();
    let weeks = |count| Job::Autopilot { until: Until::Turns(count) };
    desk.run(Job::Advance).await.unwrap();
    desk.run(weeks(1)).await.unwrap();
    desk.close().await;
    desk.run_again(weeks(2)).await.unwrap();
    assert_eq!(desk.overview().unwrap().round, Some(4));
    desk.close().await;
}
