use std::time::Duration;

use games::{ErrorKind, Outcome};
use practice::{Fault, Skin};

use crate::sitting::Sitting;

async fn speakers(sitting: &mut Sitting, to: &[&str], text: &str, patience: u64) -> Vec<String> {
    let to: Vec<String> = to.iter().map(|name| name.to_string()).collect();
    assert_eq!(sitting.game().send_message(&to, text).await, Ok(Outcome::Accepted));
    let replies = sitting.game().replies(Duration::from_secs(patience)).await.unwrap();
    assert!(replies.iter().all(|reply| !reply.text.is_empty() && reply.text != text), "{replies:?}");
    replies.into_iter().map(|reply| reply.speaker).collect()
}

async fn negotiates(skin: Skin, fault: Option<Fault>) -> Sitting {
    let mut sitting = Sitting::playing(skin, "The World Today", "France").await;
    if let Some(fault) = fault {
        sitting.server.faults().hold(fault);
        sitting.reopen().await.unwrap();
    }
    let long_name = practice::scenarios()[0].nations.iter().copied().max_by_key(|name| name.len()).unwrap();
    for to in ["Nigeria", "Niger", "Niger", long_name, "Nigeria"] {
        assert_eq!(speakers(&mut sitting, &[to], "Let us be allies.", 20).await, [to]);
    }
    let group = speakers(&mut sitting, &["Spain", "Niger"], "Shall we trade?", 20).await;
    assert!(
        !group.is_empty() && group.iter().all(|speaker| ["Spain", "Niger"].contains(&speaker.as_str())),
        "{group:?}"
    );
    // Both thank us in the same words.
    let mut twins = speakers(&mut sitting, &["Spain", "Niger"], "Good morning.", 20).await;
    twins.sort();
    assert_eq!(twins, ["Niger", "Spain"]);
    let refused = sitting.game().send_message(&["Atlantis".into()], "Hello?").await;
    assert!(matches!(&refused, Ok(Outcome::Rejected(error)) if error.kind == ErrorKind::BadInput), "{refused:?}");
    assert_eq!(sitting.record().messages.len(), 7);
    sitting.turn().await;
    sitting
}

#[tokio::test]
async fn chats_are_answered_and_merged_across_rounds_and_our_renaming() {
    let mut sitting = negotiates(Skin::Plain, None).await;
    sitting.server.faults().arm(Fault::RenameNation);
    sitting.turn().await;
    assert_eq!(speakers(&mut sitting, &["Niger"], "Still friends?", 20).await, ["Niger"]);
    let chats = sitting.game().consult("And now?").await.unwrap().world.chats;
    let niger: Vec<_> = chats.iter().filter(|chat| chat.with == ["Niger"]).collect();
    assert!(
        niger.len() == 1 && niger[0].messages.iter().map(|message| message.round.unwrap()).eq([1, 1, 1, 1, 3, 3]),
        "{chats:#?}"
    );

    sitting.server.faults().arm(Fault::ChatNeverAnswers);
    assert_eq!(speakers(&mut sitting, &["Spain"], "Well?", 1).await, [""; 0]);
    sitting.turn().await;
}

#[tokio::test]
async fn chats_are_answered_without_the_cache() {
    let mut sitting = negotiates(Skin::Plain, Some(Fault::NoCache)).await;
    assert!(sitting.game().consult("And now?").await.unwrap().world.diplomacy.contains("Shall we trade?"));
}

#[tokio::test]
async fn chats_are_answered_in_french() {
    negotiates(Skin::French, None).await;
}
