//! Read and Judge with a scripted model, and what code makes of their answers.

use runner::war_room::ledger::{Grade, PromiseStatus};
use serde_json::{Value, json};

use crate::rig::{Model, Rig, Site, is_briefing, orders, round, section};

fn claim<'a>(prompt: &'a str, words: &str) -> Option<&'a str> {
    section(prompt, "Claims").lines().find(|line| line.contains(words))?[2..].split(':').next()
}

/// Reads three sentences, orders a treaty in round 2, and judges that treaty on a quotation that it makes up at first.
fn statesman(prompt: &str) -> Value {
    if prompt.contains("## The sentences of the constitution") {
        let industry = json!({ "kind": "at_most", "figure": "Industry", "value": 6 });
        return json!({ "items": [
            { "sentence": 1, "role": "goal", "text": "A pact with Spain is signed", "test": null },
            { "sentence": 2, "role": "bound", "text": "Little industry", "test": industry },
        ] });
    }
    if is_briefing(prompt) {
        let mut answer =
            orders(&[if round(prompt) == 2 { "Offer Spain a trade agreement." } else { "Build factories in France." }]);
        match section(prompt, "Chats").lines().find(|line| line.contains(") Italy: ")) {
            Some(reply) => {
                answer["promises"] =
                    json!([{ "message_id": reply.split(' ').nth(1), "text": "Open markets", "due_in_rounds": 1 }])
            }
            None => answer["messages"] = json!([{ "to": ["Italy"], "text": "We offer a trade agreement." }]),
        }
        return answer;
    }
    let news = |words| section(prompt, "News").lines().find(|line| line.contains(words)).map(|line| &line[2..]);
    let quote = news("Spain accepts").unwrap_or("Spain signs a pact with France");
    json!({ "verdicts": [
        { "claim": claim(prompt, "pact with Spain"), "verdict": "achieved", "quote": quote },
        { "claim": claim(prompt, "Open markets"), "verdict": "achieved", "quote": news("Italy writes") },
    ] })
}

#[test]
fn a_goal_beyond_land_ends_on_a_true_quotation_and_a_cheaper_model_reads_and_judges() {
    let (site, model) = (Site::start(), Model::answering(statesman));
    let rig = Rig::on(&site, Some(&model), &["--cheap-model", "cheap"]);
    rig.write("d/constitution.md", "Tie the Spaniards to us. Keep our industry at 6 or less. Be kind.");
    let out = rig.run(&["play", "d", "--headless", "--until-objectives"]).ok();
    assert!(out.contains("The objectives are met in round 3") && out.contains("signed: met (Reported)"), "{out}");
    assert!(section(model.prompts().last().unwrap(), "What became").contains("nothing new from the game says"));
    assert!(rig.run(&["read", "d"]).ok().contains("“Be kind.” → guidance"));

    let ledger = rig.ledger();
    let evidence = ledger.goals().next().unwrap().1.evidence.clone().unwrap();
    assert!(evidence.grade == Grade::Reported && evidence.text.contains("Spain accepts"));
    // Its own making is no evidence that a promise was kept.
    assert!(ledger.promises[0].status == PromiseStatus::Open && ledger.promises[0].is_due(2));
    let asked = model.all_prompts().into_iter().zip(model.models_asked());
    assert!(asked.clone().all(|(prompt, asked)| is_briefing(&prompt) == (asked == "scripted")));
    assert_eq!(asked.filter(|(prompt, _)| prompt.contains("## The sentences")).count(), 1);

    let out = rig.play(2).ok();
    assert!(out.contains("The bound “Little industry” is broken. Proved"), "{out}");
    assert!(section(model.prompts().last().unwrap(), "Red lines").contains("BROKEN"));
    assert!(rig.run(&["replay", "d"]).ok().contains("no differences"));
}

#[test]
fn an_order_over_a_red_line_is_held_back_and_without_one_nothing_is_asked() {
    let model =
        Model::answering(|prompt| match section(prompt, "Items").lines().find(|line| line.contains("Invade")) {
            Some(line) => {
                json!({ "crossings": [{ "item": &line[2..4], "red_line": "r1", "why": "It is an attack." }] })
            }
            None => {
                let mut answer = orders(&["Fortify France.", "Invade Belgium."]);
                answer["messages"] = json!([{ "to": ["Russia"], "text": "Good morning." }]);
                answer
            }
        });
    let site = Site::start();
    let rig = Rig::on(&site, Some(&model), &[]);
    rig.write("d/constitution.md", "Never attack Belgium. Don't message Russia.");
    let out = rig.play(1).ok();
    assert!(
        out.contains("Held back: the order “Invade Belgium”. It crosses the red line “Never attack Belgium”"),
        "{out}"
    );
    rig.run(&["set", "d", "--call-me", "red-line"]).ok();
    rig.play(1).fails(3, "held back");
    rig.play(1).ok();
    let record = site.record();
    assert_eq!((record.orders.len(), record.messages.len(), record.wars_started.len(), record.round), (2, 0, 0, 3));
    assert!(rig.run(&["replay", "d"]).ok().contains("no differences"));

    rig.write("d/constitution.md", "Conquer Belgium.");
    let before = model.all_prompts().len();
    rig.play(1).ok();
    assert!(model.all_prompts()[before..].iter().all(|prompt| is_briefing(prompt)));
    assert_eq!(site.record().wars_started, ["Belgium"]);
}

#[test]
fn the_eval_fails_a_model_that_does_not_play() {
    let (rig, model) = (Rig::new(), Model::start(|_| orders(&["Ponder the stars."])));
    let ran = rig.run(&[&["eval", "--turns", "1"], &model.args()[..]].concat());
    assert!(
        ran.out.contains("judge (held out): 11 of 22 right, 0 harmful") && ran.out.contains("0 of 3 games won"),
        "{}",
        ran.out
    );
    ran.fails(1, "does not play");
}

#[test]
fn playing_to_the_objectives_pauses_when_only_a_question_is_left() {
    let model = Model::answering(|prompt| match prompt.contains("## The sentences") {
        true => json!({ "items": [{ "sentence": 1, "role": "ask", "text": "Which coast?", "test": null }] }),
        false => orders(&["Offer Spain a trade agreement."]),
    });
    let site = Site::start();
    let rig = Rig::on(&site, Some(&model), &[]);
    rig.write("d/constitution.md", "Trade with Spain. The coast should be ours.");
    rig.run(&["play", "d", "--headless", "--until-objectives"]).fails(3, "Which coast?");
    assert_eq!(site.record().round, 2);
}
