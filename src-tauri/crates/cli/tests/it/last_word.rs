//! What the ruler does by hand holds, as the practice game's own record shows.

use runner::{
    Constitution, Desk, Ending, Founding, Home, Job, Remedy, Until,
    war_room::{
        DirectiveStatus, ModelChoice, Occasion, PlanEdits, Planned, PlannedMessage, PlannedOrder, Provider, Settings,
    },
    world::condition::Draft,
};
use serde_json::json;

use crate::rig::{Model, Rig, SERVERS, is_briefing, orders, section};

struct Campaign {
    rig: Rig,
    desk: Desk,
}

impl Campaign {
    fn new(constitution: &str, model: Option<&Model>) -> Self {
        let (rig, mut settings) = (Rig::new(), Settings::default());
        let choose = |it: &Model| ModelChoice {
            provider: Provider::OpenaiCompatible,
            model: Some("scripted".into()),
            base_url: Some(it.url.clone()),
        };
        settings.model = model.map(choose).unwrap_or_default();
        let constitution = Some(Constitution::Text(constitution.into()));
        Founding { constitution, settings, ..Founding::default() }.create(&rig.path("d")).unwrap();
        Self { desk: Self::open(&rig), rig }
    }

    fn open(rig: &Rig) -> Desk {
        Desk::open(&Home::at(rig.path("home")), &rig.path("d"), true).unwrap()
    }

    fn run(&self, job: Job) -> runner::Result<Ending> {
        SERVERS.block_on(self.desk.run(job))
    }

    fn play(&self, turns: u32) {
        assert_eq!(self.run(Job::Autopilot { until: Until::Turns(turns) }), Ok(Ending::Done));
    }

    fn restart(&mut self) {
        SERVERS.block_on(self.desk.close());
        self.desk = Self::open(&self.rig);
    }

    fn review(&self) -> runner::Review {
        self.desk.overview().unwrap().awaiting.unwrap()
    }

    /// Plans, and gives the edits that drop every invasion and add an order.
    fn plan_and_edit(&self) -> PlanEdits {
        assert_eq!(self.run(Job::Plan), Ok(Ending::Planned));
        let mut edits = self.review().edits;
        assert!(edits.plan.orders.extract_if(.., |order| order.text.starts_with("Invade")).count() > 0);
        edits.plan.orders.push(PlannedOrder { text: "Fortify France, by my hand.".into(), ..PlannedOrder::default() });
        edits
    }

    fn record(mut self) -> practice::Record {
        self.restart();
        let options = practice::Options { save_dir: Some(self.rig.path("d/practice")), ..Default::default() };
        let server = SERVERS.block_on(practice::Server::start(options)).unwrap();
        server.record(&server.game_ids()[0]).unwrap()
    }
}

fn entered(record: &practice::Record, round: u32) -> Vec<&str> {
    record.orders.iter().filter(|order| order.0 == round).map(|order| &*order.1).collect()
}

/// It writes to Spain, and whatever happens it wants the invasion, in other words once Spain has replied.
fn hawk() -> Model {
    Model::start(|prompt| {
        let replied = prompt.contains("Replies have come");
        let mut answer =
            orders(&["Build factories in France.", if replied { "Invade Belgium now." } else { "Invade Belgium." }]);
        answer["messages"] = json!([{ "to": ["Spain"], "text": "We propose an alliance." }]);
        answer
    })
}

#[test]
fn the_planners_edited_plan_is_what_the_game_gets_though_it_holds_a_message() {
    let campaign = Campaign::new("Conquer Belgium and Luxembourg. Ally with Spain.", None);
    campaign.play(1);
    let edits = campaign.plan_and_edit();
    assert!(!edits.plan.messages.is_empty());
    assert_eq!(campaign.run(Job::Approve { edits: edits.clone() }), Ok(Ending::Done));
    let record = campaign.record();
    assert!(
        edits.plan.orders.iter().map(|order| &order.text).eq(entered(&record, 2)) && record.wars_started.is_empty()
    );
}

#[test]
fn a_suggestion_after_a_reply_needs_a_click_whatever_is_interrupted() {
    let model = hawk();
    let mut campaign = Campaign::new("Conquer Belgium.", Some(&model));
    let edits = campaign.plan_and_edit();
    assert_eq!(campaign.run(Job::Approve { edits: edits.clone() }), Ok(Ending::Planned));
    let review = campaign.review();
    assert!(review.approved && review.edits.plan.orders == edits.plan.orders);
    assert!(review.suggestions.iter().any(|it| it.add && it.planned.text() == "Invade Belgium now."));
    assert!(
        section(model.prompts().last().unwrap(), "This round's orders").contains("[taken out by the ruler] Invade")
    );

    campaign.restart();
    assert_eq!(campaign.run(Job::Advance), Ok(Ending::Done));
    let record = campaign.record();
    assert_eq!(entered(&record, 1), ["Build factories in France.", "Fortify France, by my hand."]);
    assert_eq!((record.messages.len(), record.wars_started.len()), (1, 0));
}

#[test]
fn what_is_dropped_after_a_reply_stays_dropped_when_the_plan_then_goes_stale() {
    let model = hawk();
    let campaign = Campaign::new("Conquer Belgium.", Some(&model));
    campaign.run(Job::Plan).unwrap();
    assert_eq!(campaign.run(Job::Approve { edits: campaign.review().edits }), Ok(Ending::Planned));
    let mut edits = campaign.review().edits;
    edits.plan.orders.retain(|order| !order.text.starts_with("Invade"));
    campaign.desk.save_plan_edits(Some(edits)).unwrap();
    campaign.desk.direct("Fortify France").unwrap();
    assert_eq!([(); 2].map(|()| campaign.run(Job::Advance)), [Ok(Ending::Planned), Ok(Ending::Done)]);
    assert_eq!(entered(&campaign.record(), 1), ["Build factories in France."]);
}

#[test]
fn a_red_line_given_while_the_brain_thinks_holds_in_that_very_turn_even_if_the_check_is_odd() {
    let room = std::sync::Arc::new(std::sync::OnceLock::<runner::war_room::Room>::new());
    let (rulers, once) = (room.clone(), std::sync::Once::new());
    let model = Model::answering(move |prompt| {
        once.call_once(|| drop(rulers.get().unwrap().direct("Never attack Belgium").unwrap()));
        if is_briefing(prompt) {
            orders(&["Fortify France.", "Invade Belgium."])
        } else {
            json!({ "answer": "I cannot say." })
        }
    });
    let campaign = Campaign::new("Conquer Belgium.", Some(&model));
    room.set(campaign.rig.room()).unwrap();
    campaign.play(1);
    assert_eq!(entered(&campaign.record(), 1), ["Fortify France."]);
}

#[test]
fn edits_outlast_a_restart_and_a_reroll_and_can_be_discarded() {
    let model = Model::start(|_| orders(&["Build factories in France.", "Invade Belgium."]));
    let mut campaign = Campaign::new("Conquer Belgium.", Some(&model));
    let edits = campaign.plan_and_edit();
    campaign.desk.save_plan_edits(Some(edits.clone())).unwrap();
    campaign.desk.save_plan_edits(None).unwrap();
    campaign.run(Job::Reroll { question: None }).unwrap();
    assert!(campaign.review().unchanged && !campaign.review().edited);
    assert!(campaign.run(Job::Approve { edits }).unwrap_err().message.contains("Another plan"));

    let edits = campaign.plan_and_edit();
    campaign.desk.save_plan_edits(Some(edits.clone())).unwrap();
    campaign.restart();
    campaign.run(Job::Reroll { question: None }).unwrap();
    assert_eq!(campaign.review().edits.plan, edits.plan);
    campaign.run(Job::Advance).unwrap();
    assert_eq!(entered(&campaign.record(), 1), ["Build factories in France.", "Fortify France, by my hand."]);
}

#[test]
fn a_waiting_plan_goes_stale_and_what_was_called_off_stays_so() {
    let campaign = Campaign::new("Conquer Luxembourg.", None);
    let directive = campaign.desk.direct("Conquer Belgium").unwrap().id;
    let refused = |cause: &str| {
        let refusal = campaign.run(Job::Approve { edits: campaign.review().edits }).unwrap_err().message;
        assert!(campaign.review().stale.unwrap().contains(cause) && refusal.contains(cause), "{refusal}");
    };
    campaign.play(1);
    campaign.plan_and_edit();
    campaign.desk.withdraw(directive).unwrap();
    refused("directive");
    campaign.play(1);
    campaign.run(Job::Plan).unwrap();
    let war = campaign.rig.ledger().open_operations().next().unwrap().operation_id.clone();
    campaign.desk.abandon(&war, "").unwrap();
    refused("operation");
    campaign.play(4);
    assert_eq!(campaign.record().wars_started, Vec::<String>::new());
}

#[test]
fn the_ruler_lets_a_held_order_through_adds_a_step_and_writes_a_letter() {
    let model = Model::answering(|prompt| match is_briefing(prompt) {
        true => {
            json!({ "actions": ["Invade Belgium."], "ledger_updates": [{ "operation_id": "OP", "goal": "Thrive" }] })
        }
        false => {
            json!({ "crossings": section(prompt, "Items").lines().filter(|it| it.contains("Invade")).map(|it| json!({ "item": &it[2..4] })).collect::<Vec<_>>() })
        }
    });
    let campaign = Campaign::new("Never attack Belgium.", Some(&model));
    campaign.play(1);
    campaign.desk.add_step("OP", "Offer Italy a trade agreement", &Draft::default(), 2).unwrap();
    let message = PlannedMessage { to: vec!["spain".into()], text: "A word from me.".into(), operation_id: None };
    assert_eq!(campaign.run(Job::Write { message }), Ok(Ending::Sent));
    assert_eq!(campaign.desk.chats().unwrap()[0].messages.len(), 2);

    assert_eq!(campaign.run(Job::Advance), Ok(Ending::Planned));
    let runner::Review { mut edits, mut proposal, .. } = campaign.review();
    let Planned::Order { order } = proposal.held.remove(0).planned else { panic!("an order was held") };
    edits.plan.orders.push(order);
    assert_eq!(campaign.run(Job::Approve { edits }), Ok(Ending::Done));
    let record = campaign.record();
    assert_eq!(
        (entered(&record, 1), entered(&record, 2)),
        (vec![], vec!["Offer Italy a trade agreement", "Invade Belgium."])
    );
    assert_eq!(record.messages, [(2, "A word from me.".to_owned())]);
}

#[test]
fn a_simple_directive_is_met_and_the_autopilot_calls_once() {
    let campaign = Campaign::new("Stay out of war with Belgium.", None);
    campaign.desk.save_settings(Settings { call_me: vec![Occasion::GoalMet], ..Settings::default() }).unwrap();
    campaign.desk.direct("Fortify France").unwrap();
    let called = campaign.run(Job::Autopilot { until: Until::Stopped }).unwrap_err();
    assert!(called.remedy == Remedy::Attention && called.message.contains("Fortify France"), "{called}");
    assert_eq!(campaign.desk.room().directives().unwrap()[0].status, DirectiveStatus::Met);
    campaign.play(3);

    let long = |number: u32| campaign.desk.direct(&format!("{number} {}", "word ".repeat(190)));
    assert!((0..20).find_map(|number| long(number).err()).unwrap().message.contains("no room"));
    let record = campaign.record();
    assert_eq!((record.round, record.wars_started.len()), (5, 0));
}
