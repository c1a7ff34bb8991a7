use std::{fs::File, io::Write};

use runner::{Founding, Job, PlayState, Remedy, Until};

use crate::campaign;

#[tokio::test]
async fn a_passed_date_is_refused_and_the_list_says_where_each_campaign_stands() {
    let (_scratch, home, desk) = campaign();
    let to = |date: &str| Job::Autopilot { until: Until::Date(date.parse().unwrap()) };
    let first = |ours| home.roster(ours).unwrap().into_iter().find(|it| it.listing.id == "first").unwrap();
    assert_eq!((first(None).round, first(None).state, first(None).namesake), (None, PlayState::BetweenTurns, false));

    let refusal = desk.run(to("1066-10-14")).await.unwrap_err();
    assert_eq!(refusal.remedy, Remedy::FixInput);
    assert!(refusal.message.contains("has passed"), "{refusal}");
    assert_eq!(desk.overview().unwrap().turns, 0);

    desk.run(Job::Advance).await.unwrap();
    let (listed, overview) = (first(Some("first")), desk.overview().unwrap());
    assert_eq!((listed.round, listed.date, listed.state), (Some(2), overview.date, PlayState::BetweenTurns));
    assert_eq!(first(None).state, PlayState::PlayingElsewhere);

    assert!(desk.run(to("1066-10-14")).await.unwrap_err().message.contains("has passed"));

    desk.run(Job::Plan).await.unwrap();
    desk.close().await;
    assert_eq!(first(None).state, PlayState::AwaitingApproval);

    // A torn last line that is longer than the first look at the journal's end.
    let mut journal = File::options().append(true).open(desk.room().path("journal.jsonl")).unwrap();
    write!(journal, "{{\"text\":\"{}", "x".repeat(100_000)).unwrap();
    assert_eq!(first(None).round, Some(2));

    Founding { name: Some("first".into()), ..Founding::default() }.create(&home.campaign_dir("copy").unwrap()).unwrap();
    assert!(first(None).namesake);
}
