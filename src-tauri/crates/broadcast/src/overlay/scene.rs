//! All that the overlay is told. Each field is chosen here, so a setting, a balance or an error cannot reach a viewer.

use runner::{
    Activity, Desk, Ending, GoalView, Result, Stage, Status,
    world::{Date, Progress},
};
use serde::Serialize;

use crate::{OnAir, Rule, chat::viewers_wish, following::is_jumping};

/// No list is longer, so that the page fits on a screen.
const LINES: usize = 5;

/// The part that comes from the campaign's files.
#[derive(Debug, Serialize)]
pub struct Record {
    nation: Option<String>,
    date: Option<Date>,
    round: Option<u32>,
    regions: Option<u32>,
    objectives: Vec<Objective>,
    summary: Option<String>,
    orders: Vec<String>,
    more_orders: usize,
    /// The viewers' standing directive.
    wish: Option<String>,
    #[serde(skip)]
    headlines: Vec<String>,
}

#[derive(Debug, Serialize)]
struct Objective {
    text: String,
    progress: Option<Progress>,
}

#[derive(Serialize)]
pub struct Scene<'a> {
    #[serde(flatten)]
    record: &'a Record,
    stage: &'static str,
    working: bool,
    /// Newest first.
    headlines: Vec<&'a str>,
    vote: Option<Vote<'a>>,
}

#[derive(Serialize)]
struct Vote<'a> {
    top_vote_wins: bool,
    choices: Vec<Choice<'a>>,
}

/// Without its author, whose name nobody has approved.
#[derive(Serialize)]
struct Choice<'a> {
    number: u32,
    text: &'a str,
    votes: u32,
}

impl Objective {
    fn of(view: &GoalView) -> Self {
        let measured = view.measure.as_ref().map(|measure| measure.progress).filter(|it| it.is_met() == view.goal.met);
        let grade = view.goal.evidence.as_ref().filter(|_| view.goal.met).map(|it| format!(" ({})", it.grade));
        let progress = measured.or(view.goal.met.then_some(Progress { done: 1, of: 1 }));
        Self { text: view.goal.text.clone() + &grade.unwrap_or_default(), progress }
    }
}

impl Record {
    pub fn read(desk: &Desk) -> Result<Self> {
        let overview = desk.overview()?;
        // The last turn's plan and news stay up until this turn has its own.
        let turns = desk.turns(overview.turns.saturating_sub(2))?;
        let latest = || turns.iter().rev().filter(|turn| !turn.undone);
        let planned = latest().find(|turn| turn.summary.is_some());
        let orders = planned.map(|turn| &turn.orders[..]).unwrap_or_default();
        let objectives = overview.constitution.goals().take(LINES).map(Objective::of).collect();
        Ok(Self {
            nation: overview.nation,
            date: overview.date,
            round: overview.round,
            regions: overview.regions,
            objectives,
            summary: planned.and_then(|turn| turn.summary.clone()),
            orders: orders.iter().take(LINES).map(|order| order.planned.text.clone()).collect(),
            more_orders: orders.len().saturating_sub(LINES),
            wish: overview.directives.iter().find_map(|it| viewers_wish(&it.directive)).map(String::from),
            headlines: latest().find(|turn| turn.jumped).map(|turn| turn.headlines.clone()).unwrap_or_default(),
        })
    }
}

impl<'a> Scene<'a> {
    pub fn of(record: &'a Record, status: &'a Status, on_air: &'a OnAir) -> Self {
        let headlines = if is_jumping(status) && !status.events.is_empty() {
            status.events.iter().rev().take(LINES).map(|event| event.title.as_str()).collect()
        } else {
            record.headlines.iter().rev().take(LINES).map(String::as_str).collect()
        };
        let public = on_air.suggestions.iter().filter(|it| it.is_public(on_air.rule)).take(LINES);
        let choices = public.map(|it| Choice { number: it.number, text: &it.text, votes: it.votes }).collect();
        Self {
            record,
            stage: stage(&status.activity),
            working: matches!(status.activity, Activity::Working { .. }),
            headlines,
            vote: on_air.channel.as_ref().map(|_| Vote { top_vote_wins: on_air.rule != Rule::OwnerDecides, choices }),
        }
    }
}

fn stage(activity: &Activity) -> &'static str {
    match activity {
        Activity::Working { stage: Stage::Connecting, .. } => "Opening the game",
        Activity::Working { stage: Stage::Observing, .. } => "Surveying the world",
        Activity::Working { stage: Stage::Thinking, .. } => "Thinking",
        Activity::Working { stage: Stage::Negotiating, .. } => "Negotiating",
        Activity::Working { stage: Stage::Acting, .. } => "Giving orders",
        Activity::Working { stage: Stage::Jumping, .. } => "Time moves on",
        Activity::Working { stage: Stage::Learning, .. } | Activity::Waiting { .. } => "Waiting",
        Activity::Finished { ending: Ending::Planned } => "A plan awaits approval",
        Activity::Finished { ending: Ending::ObjectivesMet } => "The objectives are met",
        Activity::Idle | Activity::Finished { .. } | Activity::Paused { .. } => "Paused",
    }
}
