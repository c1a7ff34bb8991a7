use war_room::{Proposal, ledger::Cause, starters::CONSTITUTIONS};

use crate::{Dossier, checks::check, dossier::Situation, sample, schema};

fn propose(dossier: &Dossier) -> Proposal {
    let situation = Situation::of(dossier);
    let checked = check(&situation, &super::answer(&situation), schema());
    assert_eq!(checked.corrections, Vec::<String>::new());
    checked.value.unwrap()
}

fn target(dossier: &Dossier) -> Option<String> {
    propose(dossier).amendment.operations.iter().find_map(|it| Some(super::war::assault(it)?.1.to_owned()))
}

#[test]
fn it_fights_only_the_wars_that_were_asked_for() {
    let wars = [
        ("Grow by conquest.", Some("Niger")),
        ("conquer belgica", Some("Flanders")),
        ("Ally with Niger. Grow by conquest.", Some("Flanders")),
        ("Grow by conquest. Never attack Rome, Nigeria or Niger.", Some("Flanders")),
        ("Grow by conquest. Stay out of war with Niger.", Some("Flanders")),
        ("Conquer Rome. Grow by conquest.", Some("Flanders")),
        // The way to Rome leads through Belgica.
        ("Conquer Rome.", None),
        ("Conquer Belgica. Never start a war.", None),
        ("Stay out of war with Belgica.", None),
        ("Rome must be destroyed!", None),
        ("Grow by conquest. Never attack Nijer or Rome.", None),
        ("Conquer Belgica. Never attack Belgica unless it attacks us.", None),
        ("Belgica has coal, so let us have it. Conquer Belgica.", Some("Flanders")),
        ("Conquer Belgica. Leave Belgica be until 1920. Trade with Belgica.", None),
        ("Do not attack Belgica before 1920. Conquer Belgica.", None),
        ("Conquer Belgica. Fight one war at a time.", Some("Flanders")),
    ];
    for (constitution, wanted) in wars {
        assert_eq!(target(&sample::dossier(constitution)).as_deref(), wanted, "{constitution}");
    }
}

#[test]
fn a_directive_that_it_cannot_read_stays_its_hand_and_an_abandoned_war_stays_abandoned() {
    let mut dossier = sample::dossier("Conquer Belgica.");
    dossier.ledger.amend(&propose(&dossier).amendment, 10);
    for words in ["Call off the attack on Belgica.", "Stop all attacks."] {
        let mut called_off = dossier.clone();
        sample::adopt(&mut called_off, Some(1), words);
        let Proposal { amendment, summary, .. } = propose(&called_off);
        assert!(amendment.operations[0].abandoned.is_some() && summary.contains("cannot read directive 1"));
    }

    dossier.ledger.operations[0].abandon(Cause::Ruler, "No.", 10);
    dossier.world.round = Some(60);
    assert_eq!(target(&dossier), None);
    sample::adopt(&mut dossier, None, "## Goals\nTake Belgica and Rome");
    sample::adopt(&mut dossier, Some(1), "From the viewers: Conquer Flanders.");
    assert_eq!(target(&dossier), None);
    dossier.ledger.note_directive(2);
    sample::adopt(&mut dossier, Some(2), "Conquer Flanders.");
    assert_eq!(target(&dossier).as_deref(), Some("Flanders"));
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
    let mut dossier = sample::dossier("Endure.");
    let thule = world::Polity { name: "Thule".into(), regions: vec!["Ice".into()], ..Default::default() };
    dossier.world.map.as_mut().unwrap().polities.push(thule);
    let trade = |with: &str| world::Relation { tie: world::Tie::Trade, with: with.into() };
    dossier.world.relations = Some(["Belgica", "Rome", "Niger", "Nigeria", "Thule"].map(trade).into());
    sample::adopt(&mut dossier, None, "Ally with Belgica, Rome, Niger, Nigeria and Thule.");
    let plan = propose(&dossier).plan;
    let proposals = plan.orders.iter().filter(|order| order.text.starts_with("Propose an alliance"));
    assert_eq!((plan.messages.len(), proposals.count()), (4, 4));
}
