use practice::Fault;
use serde_json::json;

use crate::rig::{Model, Rig, Site, orders, round, section};

fn suitor() -> Model {
    Model::start(|prompt| {
        let reply = section(prompt, "Chats").lines().rfind(|line| line.contains(") Spain: "));
        let Some(reply) = reply.filter(|_| round(prompt) == 1) else {
            let mut answer = orders(&[&format!("Build factory {} in France.", round(prompt))]);
            if [1, 3].contains(&round(prompt)) {
                answer["messages"] =
                    json!([{ "to": ["spain"], "text": format!("We propose an alliance (letter {}).", round(prompt)) }]);
            }
            return answer;
        };
        let mut answer = orders(&["Offer Spain a trade agreement, now that they have answered."]);
        answer["promises"] = json!([{ "message_id": reply.split(' ').nth(1), "text": "To stand by us" }]);
        answer["stances"] = json!([{ "nation": "Spain", "stance": "allied", "note": "They said yes." }]);
        answer["messages"] = json!([{ "to": ["Spain"], "text": "One exchange too many." }]);
        answer
    })
}

#[test]
fn a_reply_changes_that_turns_orders_and_its_promise_is_remembered() {
    let (site, model) = (Site::start(), suitor());
    let rig = Rig::on(&site, Some(&model), &[]);
    rig.play(10).ok();

    let record = site.record();
    assert_eq!(record.orders[0], (1, "Offer Spain a trade agreement, now that they have answered.".to_owned()));
    assert_eq!(record.orders[1].0, 2);
    assert_eq!(record.messages.iter().map(|(round, _)| *round).collect::<Vec<_>>(), [1, 3]);
    let last = model.prompts().pop().unwrap();
    assert!(section(&last, "Promises").contains("by Spain (chat with Spain): To stand by us"), "{last}");
    assert!(section(&last, "Your stances").contains("Spain: allied"));
    assert_eq!(rig.ledger().promises[0].message, rig.turns()[0].messages[0].replies[0].text);
}

#[test]
fn a_reply_that_never_comes_does_not_block_the_turn() {
    let (site, model) = (Site::start(), suitor());
    site.server.faults().hold(Fault::ChatNeverAnswers);
    Rig::on(&site, Some(&model), &[]).play(1).ok();
    let record = site.record();
    assert_eq!((record.messages.len(), record.round, model.prompts().len()), (1, 2, 1));
}

#[test]
fn a_chat_that_another_nation_opens_is_put_to_the_brain() {
    let (site, model) = (Site::start(), Model::steady());
    site.server.faults().arm(Fault::ChatOpenedByJump);
    Rig::on(&site, Some(&model), &[]).play(2).ok();
    assert!(section(&model.prompts()[1], "Chats").contains("AWAITS OUR ANSWER"));
}
