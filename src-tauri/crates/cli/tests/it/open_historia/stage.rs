//! A running Open Historia, the scripted AI behind it, and the person who sets it up in Regent's Chrome.

use std::sync::{Arc, Mutex, MutexGuard};

use axum::{Json, Router, http::StatusCode, routing::post};
use chromiumoxide::cdp::js_protocol::runtime::EvaluateParams;
use games::{Kind, Launch, Screen, Table};
use serde_json::{Value, json};

use crate::rig::{Rig, SERVERS};

pub const KEY: &str = "sk-the-players-own-key";
pub const PRIZE: &str = "BEL.3_1";

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Health {
    #[default]
    Up,
    Down,
    DownForJumps,
    /// A jump is never answered, and turns this into `Stalled`.
    Stalling,
    Stalled,
}

pub struct Stage {
    pub rig: Rig,
    pub site: String,
    pub health: Arc<Mutex<Health>>,
    /// The game has one active save.
    _alone: MutexGuard<'static, ()>,
}

/// The events of a jump, as far as its prompt holds the order that they answer. The game mends their dates.
fn jump(request: &str, serial: usize) -> Value {
    let event =
        |n: u32| json!({ "date": "2016-01-02", "title": format!("News {serial}.{n}"), "description": "It happened." });
    let mut result =
        json!({ "events": [event(1), event(2)], "stopDate": "2016-01-02", "summary": "A week.", "clearActions": true });
    if request.contains("Build factory 3 ") && !request.contains("Build factory 4 ") {
        result["events"][0]["impacts"] = json!({ "regionTransfers": [{ "regionId": PRIZE, "toCode": "France" }] });
    }
    if request.contains("Build factory 7 ") && !request.contains("Build factory 8 ") {
        let italy = json!({ "title": "Trade", "countries": [{ "name": "Italy" }], "speaker": "Italy", "openingMessage": "Shall we trade?" });
        result["diplomaticOutreach"] = json!([italy]);
    }
    result
}

/// From a jump's prompt to its result.
type Simulation = Arc<dyn Fn(&str) -> Value + Send + Sync>;

fn script(health: Arc<Mutex<Health>>, simulation: Simulation) -> Router {
    const CORS: [(&str, &str); 2] =
        [("access-control-allow-origin", "*"), ("access-control-allow-headers", "authorization, content-type")];
    let answer = async move |Json(request): Json<Value>| {
        let tool = request["tools"][0]["function"]["name"].as_str().unwrap_or_default();
        let (now, jumping) = (*health.lock().unwrap(), tool == "submit_jump_result");
        if now == Health::Down || now == Health::DownForJumps && jumping {
            let refusal = json!({ "error": { "message": format!("No capacity for {KEY}") } });
            return (StatusCode::INTERNAL_SERVER_ERROR, CORS, Json(refusal));
        }
        if now == Health::Stalling && jumping {
            *health.lock().unwrap() = Health::Stalled;
            std::future::pending::<()>().await;
        }
        let arguments = match tool {
            "submit_jump_result" => simulation(&request["messages"].to_string()),
            "submit_next_speaker" => json!({ "nextSpeaker": "Spain" }),
            "submit_idle_diplomacy" => json!({ "chat": null }),
            _ => json!({ "summary": "Years went by." }),
        };
        let call = json!({ "type": "function", "function": { "name": tool, "arguments": arguments.to_string() } });
        let message = if tool.is_empty() { json!({ "content": "We agree." }) } else { json!({ "tool_calls": [call] }) };
        (StatusCode::OK, CORS, Json(json!({ "choices": [{ "message": message }] })))
    };
    Router::new().route("/v1/chat/completions", post(answer).options(async || CORS))
}

pub async fn evaluate(screen: &Screen, script: &str) -> Value {
    let script =
        EvaluateParams { await_promise: Some(true), return_by_value: Some(true), ..EvaluateParams::new(script) };
    let answer = screen.tab().send(script).await.unwrap();
    assert_eq!(answer.exception_details, None);
    answer.result.value.unwrap_or_default()
}

impl Stage {
    /// On the instance that this variable names, with the game's AI settings filled in.
    pub fn at(variable: &str) -> Self {
        Self::simulated_by(variable, Arc::new(|request| jump(request, fastrand::usize(..1_000_000))))
    }

    pub fn simulated_by(variable: &str, simulation: Simulation) -> Self {
        static ALONE: Mutex<()> = Mutex::new(());
        let site = std::env::var(variable).unwrap_or_else(|_| panic!("{variable} must be the game's URL"));
        let _alone = ALONE.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        let stage = Self { rig: Rig::new(), site, health: Arc::default(), _alone };
        let listener = SERVERS.block_on(tokio::net::TcpListener::bind("127.0.0.1:0")).unwrap();
        let settings = json!({
            "api_provider": "openai-compatible",
            "openai_compatible_endpoint": format!("http://{}/v1", listener.local_addr().unwrap()),
            "openai_compatible_model": "scripted",
            "openai_compatible_api_key": KEY,
            "map_disable_event_camera": "1",
        });
        SERVERS.spawn(axum::serve(listener, script(stage.health.clone(), simulation)).into_future());
        stage.in_chrome(async |table| {
            assert!(table.game().scenarios().await.unwrap().iter().any(|scenario| scenario.name == "Modern Day"));
            evaluate(&table.screen(), &format!("void Object.assign(localStorage, {settings})")).await;
        });
        stage
    }

    pub fn in_chrome<T>(&self, work: impl AsyncFnOnce(&mut Table) -> T) -> T {
        let (profile, taught) = (Some(self.rig.path("home/chrome")), self.rig.path("taught.json"));
        let launch = Launch { profile, headless: true, loopback_only: true, taught };
        SERVERS.block_on(async {
            let mut table = Table::launch(Kind::OpenHistoria, self.site.parse().unwrap(), launch).await.unwrap();
            let done = work(&mut table).await;
            table.close().await;
            done
        })
    }

    pub fn found(&self, more: &[&str]) -> String {
        self.rig.run(&[&["new", "d", "--game", "open-historia"], more].concat()).ok()
    }

    pub fn found_france(&self, model: &[&str]) {
        self.found(&[&["--site", &self.site, "--scenario", "Modern Day", "--nation", "France"], model].concat());
    }

    pub fn id(&self) -> String {
        self.rig.room().campaign().unwrap().game.id.unwrap()
    }

    /// All that the game has stored of the campaign's game.
    pub fn stored(&self) -> Value {
        let read = format!("fetch('/api/games/{}').then((answer) => answer.json())", self.id());
        self.in_chrome(async |table| {
            table.game().scenarios().await.unwrap();
            evaluate(&table.screen(), &read).await["data"].take()
        })
    }

    pub fn turn(&self, health: Health) {
        *self.health.lock().unwrap() = health;
    }
}
