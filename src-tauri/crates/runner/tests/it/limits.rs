use runner::{
    Job, Remedy,
    war_room::{Limits, Settings},
};

use crate::campaign;

#[tokio::test]
async fn advancing_one_week_keeps_to_the_daily_turns() {
    let (_scratch, _home, desk) = campaign();
    let limits = Limits { turns_per_day: Some(0), ..Limits::default() };
    desk.save_settings(Settings { limits, ..Settings::default() }).unwrap();
    assert_eq!(desk.run(Job::Advance).await.unwrap_err().remedy, Remedy::Limits);
}
