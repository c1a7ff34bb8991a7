use runner::{Ending, Job};

use crate::campaign;

#[tokio::test(flavor = "multi_thread")]
async fn a_waiting_plan_whose_inputs_were_lost_is_made_again_and_the_campaign_still_shows() {
    let (_scratch, _, desk) = campaign();
    desk.run(Job::Advance).await.unwrap();
    assert_eq!(desk.run(Job::Plan).await, Ok(Ending::Planned));
    std::fs::remove_file(desk.room().path("journal.inputs")).unwrap();

    assert!(desk.overview().unwrap().awaiting.is_none());
    let report = desk.report(0).unwrap();
    assert!(report.events.is_empty() && !report.turn.headlines.is_empty());
    assert!(desk.ledger(Some(0)).unwrap().ledger.operations.is_empty());

    assert_eq!(desk.run(Job::Advance).await, Ok(Ending::Done));
    let turn = desk.report(1).unwrap().turn;
    assert!(turn.jumped && !turn.orders.is_empty());
    assert!(turn.notices.iter().any(|notice| notice.contains("rounds 1 to 2")), "{:?}", turn.notices);
    desk.close().await;
}
