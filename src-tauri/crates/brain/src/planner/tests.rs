use war_room::{Proposal, starters::CONSTITUTIONS};

use super::intent::{Deed, Intent};
use crate::{Dossier, checks::check, dossier::Situation, sample};

fn propose(dossier: &Dossier) -> Proposal {
    let situation = Situation::of(dossier);
    let checked = check(&situation, &super::answer(&situation));
    assert_eq!(checked.problems, Vec::<String>::new());
    checked.proposal.unwrap()
}

#[test]
fn each_starter_has_its_own_stance() {
    let read =
        CONSTITUTIONS.map(|starter| Intent::read(starter.text, None)).map(|it| (it.stance.unwrap(), it.pacifist));
    assert_eq!(read, [(Deed::Conquer, false), (Deed::Defend, true), (Deed::Trade, false), (Deed::Ally, true)]);
}

#[test]
fn wars_follow_the_constitution_as_people_write_it() {
    let wars = [
        ("Expand by conquest.", Some("Niger")),
        ("conquer belgica", Some("Flanders")),
        ("Rome must be destroyed!", Some("Flanders")),
        ("## Targets\n- Nigeria", Some("Nigeria")),
        ("Ally with Niger and annex Flanders.", Some("Flanders")),
        ("Conquer our neighbours. Never attack Rome, Nigeria or Niger.", Some("Flanders")),
        ("Conquer everyone except Niger.", Some("Flanders")),
        ("Don't invade or annex Belgica. Trade with Rome.", None),
        ("Defend us against an invasion by Belgica.", None),
        ("Take good care of our people, and take no risks.", None),
        ("Conquer Belgica. Ally with Niger against Belgica.", Some("Flanders")),
        ("Take Belgica step by step.", Some("Flanders")),
        ("Keep the peace with Belgica and avoid war.", None),
    ];
    for (constitution, target) in wars {
        let operations = propose(&sample::dossier(constitution)).amendment.operations;
        let war = operations.iter().find(|operation| operation.operation_id.starts_with("TAKE_"));
        assert_eq!(war.map(|war| &war.steps[1].action[5..]), target, "{constitution}");
    }
}

#[test]
fn it_always_has_orders_and_a_reroll_changes_them() {
    for starter in CONSTITUTIONS {
        let mut dossier = sample::dossier(starter.text);
        let first = propose(&dossier).plan;
        dossier.declined.push(first.clone());
        assert_ne!(propose(&dossier).plan, first, "{}", starter.name);
        dossier.world.map = None;
        assert!(!propose(&dossier).plan.orders.is_empty());
    }
}

#[test]
fn many_alliances_at_once_stay_within_the_limit_on_messages() {
    let mut dossier = sample::dossier("Keep the peace.");
    let courting = ["Belgica", "Rome", "Niger", "Nigeria", "Thule"].map(|name| {
        let step = serde_json::json!({ "step_id": "s1", "action": format!("Propose an alliance to {name}") });
        serde_json::json!({ "operation_id": format!("ALLY_{name}"), "goal": "Be friends", "steps": [step] })
    });
    dossier.ledger = serde_json::from_value(serde_json::json!({ "active_operations": courting })).unwrap();
    let thule = world::Polity { name: "Thule".into(), regions: vec!["Ice".into()], ..Default::default() };
    dossier.world.map.as_mut().unwrap().polities.push(thule);
    let plan = propose(&dossier).plan;
    let proposals = plan.orders.iter().filter(|order| order.text.starts_with("Propose an alliance"));
    assert_eq!((plan.messages.len(), proposals.count()), (4, 4));
}
