//! The practice game as its page reaches it, over HTTP.

mod faults;
mod saves;

use practice::{Options, Record, Server};
use reqwest::{Client, RequestBuilder, Response, StatusCode};
use serde_json::{Value, json};

struct Game {
    server: Server,
    id: String,
}

fn post(server: &Server, path: &str, body: &Value) -> RequestBuilder {
    Client::builder().no_proxy().build().unwrap().post(server.origin() + path).json(body)
}

impl Game {
    async fn create(options: Options) -> Self {
        let server = Server::start(options).await.unwrap();
        let setup = json!({"title": "", "scenario": "world_today", "nation": "France", "difficulty": "normal", "quality": "light"});
        let id = post(&server, "/store/games", &setup).send().await.unwrap().json().await.unwrap();
        Self { server, id }
    }

    fn record(&self) -> Record {
        self.server.record(&self.id).unwrap()
    }

    fn order(&self, text: &str) -> RequestBuilder {
        post(&self.server, &format!("/store/games/{}", self.id), &json!({"order": text}))
    }

    async fn jump(&self) -> Response {
        let request = json!({"gameID": self.id, "promptStage": "jumpForward", "round": self.record().round, "context": {"days": 7}});
        post(&self.server, "/api/simple-chat", &request).send().await.unwrap()
    }

    /// The jump's whole reply.
    async fn week(&self, order: &str) -> String {
        self.order(order).send().await.unwrap();
        self.jump().await.text().await.unwrap()
    }
}

#[tokio::test]
async fn other_sites_are_refused() {
    let game = Game::create(Options::default()).await;
    for (header, value) in [("origin", "https://example.com"), ("origin", "null"), ("host", "example.com")] {
        let response = game.order("Invade Belgium.").header(header, value).send().await.unwrap();
        assert_eq!(response.status(), StatusCode::FORBIDDEN, "{header}: {value}");
    }
    assert_eq!(game.record().orders, []);
}

#[tokio::test]
async fn the_same_orders_give_the_same_game() {
    let (first, second) = (Game::create(Options::default()).await, Game::create(Options::default()).await);
    for order in ["Raise an army.", "Invade Germany.", "Invade Belgium."].repeat(3) {
        assert_eq!(first.week(order).await, second.week(order).await);
    }
    assert_ne!(first.id, second.id);
}

#[test]
fn the_defaults_and_every_pick_can_be_played() {
    let scenarios = practice::scenarios();
    assert!(scenarios[0].title == practice::DEFAULT_SCENARIO && scenarios[0].picks.contains(&practice::DEFAULT_NATION));
    for scenario in scenarios {
        assert!(scenario.picks.iter().all(|pick| scenario.nations.contains(pick)), "{}", scenario.title);
    }
}
