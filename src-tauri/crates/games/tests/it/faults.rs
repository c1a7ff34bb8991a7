use games::{ErrorKind, Outcome};
use practice::Fault;

use crate::sitting::{Sitting, Viewers};

fn failure(outcome: Outcome) -> ErrorKind {
    match outcome {
        Outcome::Accepted => panic!("it was accepted"),
        Outcome::Rejected(error) | Outcome::Unknown(error) => error.kind,
    }
}

#[tokio::test]
async fn what_is_harmless_does_not_stop_a_turn() {
    use Fault::*;
    let mut sitting = Sitting::as_france().await;
    let faults = sitting.server.faults();
    for fault in [
        KnownPopup,
        IntroSlides,
        StartPlayingOnReload,
        SlowAdvisor,
        RequestFromWorker,
        RequestFromFrame,
        ChatOpenedByJump,
        RenameNation,
    ] {
        println!("{fault:?}");
        faults.hold(fault);
        sitting.reopen().await.unwrap();
        sitting.turn().await;
        assert!(faults.fired(fault) > 0);
        faults.clear(fault);
        sitting.turn().await;
    }
}

#[tokio::test]
async fn each_witness_stands_in_for_the_other() {
    let mut sitting = Sitting::as_france().await;
    let faults = sitting.server.faults();
    faults.arm(Fault::AdvisorError);
    let unanswered = sitting.game().consult("Well?").await.unwrap();
    assert!(unanswered.advice.is_empty() && unanswered.world.map.is_some());
    faults.hold(Fault::UnparseablePrompt);
    assert_eq!(sitting.game().consult("Well?").await.unwrap().world.atlas().unwrap().our_regions(), ["France"]);

    for fault in [Fault::NoCache, Fault::ChangedCache] {
        faults.hold(fault);
        sitting.saved_order("Fortify France.\n\nWith haste.").await;
        sitting.reopen().await.unwrap();
        assert_eq!(sitting.game().glance().await, Ok(None));
        assert_eq!(sitting.game().orders().await.unwrap(), ["Fortify France.\n\nWith haste."]);
        let blind = sitting.game().consult("Well?").await.unwrap().world;
        assert!(blind.map.is_none() && blind.unparsed.is_some());
        assert_eq!(blind.nation.as_deref(), Some("France"));
        sitting.turn().await;
        assert_eq!(sitting.game().orders().await.unwrap(), [""; 0]);
        faults.clear(fault);
    }
}

#[tokio::test]
async fn what_needs_a_person_stops_before_anything_is_spent() {
    let mut sitting = Sitting::as_france().await;
    for (fault, kind) in [
        (Fault::SignInPrompt, ErrorKind::SignIn),
        (Fault::Captcha, ErrorKind::SignIn),
        (Fault::LiveEngine, ErrorKind::NeedsPerson),
        (Fault::UnknownPopup, ErrorKind::Teach("popup".into())),
        (Fault::EmptyBalance, ErrorKind::NoCredits),
    ] {
        sitting.server.faults().hold(fault);
        let error = match sitting.reopen().await {
            Ok(()) => sitting.game().jump("1 week", &Viewers::default()).await.unwrap_err(),
            Err(error) => error,
        };
        assert_eq!(error.kind, kind, "{fault:?}: {error}");
        assert_eq!(error.message.contains("CAPTCHA"), fault == Fault::Captcha);
        assert_eq!(
            sitting.table.screen().picture().await.is_ok(),
            matches!(fault, Fault::UnknownPopup | Fault::EmptyBalance)
        );
        sitting.server.faults().clear(fault);
    }
    assert_eq!(sitting.record().paid, []);

    sitting.reopen().await.unwrap();
    sitting.server.faults().arm(Fault::PaidRewritePrompt);
    assert_eq!(failure(sitting.game().enter_order("Fortify France.").await.unwrap()), ErrorKind::NeedsPerson);
    sitting.reopen().await.unwrap();
    sitting.server.faults().arm(Fault::Catalyst);
    sitting.turn().await;
    assert_eq!(sitting.game().consult("Well?").await.unwrap_err().kind, ErrorKind::NeedsPerson);
    assert_eq!(sitting.record().orders.len(), 1);
}

#[tokio::test]
async fn a_failed_jump_is_never_called_done_and_a_reload_tells_the_truth() {
    let mut sitting = Sitting::as_france().await;
    sitting.server.faults().arm(Fault::OrderNotSaved);
    sitting.order("Fortify France.").await;
    sitting.reopen().await.unwrap();
    assert_eq!(sitting.game().orders().await.unwrap(), [""; 0]);

    for (fault, charged, round) in [(Fault::EmptyJump, 1, 1), (Fault::JumpLost, 2, 1), (Fault::JumpSavedButCut, 3, 2)] {
        sitting.server.faults().arm(fault);
        assert!(
            matches!(sitting.jump().await.outcome, Outcome::Unknown(error) if error.kind == ErrorKind::Transient),
            "{fault:?}"
        );
        sitting.reopen().await.unwrap();
        assert_eq!(
            (sitting.game().position().await.unwrap().round, sitting.record().jumps_charged),
            (Some(round), charged)
        );
    }
    sitting.turn().await;
}
