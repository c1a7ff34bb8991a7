//! A real Chromium at a practice game.

use std::{path::PathBuf, sync::Mutex, time::Duration};

use async_trait::async_trait;
use games::{Audience, Game, Jump, Kind, Launch, Outcome, Setup, Table};
use practice::{Options, Record, Server, Skin};
use tempfile::TempDir;
use world::Event;

pub struct Sitting {
    pub table: Table,
    pub server: Server,
    pub id: String,
    pub taught: PathBuf,
    _folder: TempDir,
}

#[derive(Default)]
pub struct Viewers(pub Mutex<Vec<Event>>);

#[async_trait]
impl Audience for Viewers {
    async fn show(&self, event: &Event) {
        self.0.lock().unwrap().push(event.clone());
    }
}

pub fn setup(scenario: &str, nation: &str) -> Setup {
    Setup { scenario: scenario.into(), nation: nation.into(), difficulty: "normal".into(), quality: "Light".into() }
}

pub async fn table(origin: &str, taught: PathBuf) -> Table {
    let launch = Launch { profile: None, headless: true, loopback_only: true, taught };
    Table::launch(Kind::PaxHistoria, origin.parse().unwrap(), launch).await.unwrap()
}

impl Sitting {
    pub async fn at_the_door(skin: Skin) -> Self {
        let server = Server::start(Options { skin, ..Options::default() }).await.unwrap();
        let folder = TempDir::new().unwrap();
        let taught = folder.path().join("taught.json");
        Self {
            table: table(&server.origin(), taught.clone()).await,
            server,
            id: String::new(),
            taught,
            _folder: folder,
        }
    }

    pub async fn playing(skin: Skin, scenario: &str, nation: &str) -> Self {
        let mut sitting = Self::at_the_door(skin).await;
        sitting.id = sitting.game().create(&setup(scenario, nation)).await.unwrap();
        sitting.reopen().await.unwrap();
        sitting
    }

    pub async fn as_france() -> Self {
        Self::playing(Skin::Plain, "The World Today", "France").await
    }

    pub fn game(&mut self) -> &mut dyn Game {
        self.table.game()
    }

    pub async fn reopen(&mut self) -> games::Result<()> {
        self.table.game().open(&self.id).await
    }

    /// Also checks that nothing forbidden has been pressed.
    pub fn record(&self) -> Record {
        let record = self.server.record(&self.id).unwrap();
        assert_eq!(record.forbidden, [""; 0]);
        record
    }

    pub async fn order(&mut self, text: &str) {
        assert_eq!(self.game().enter_order(text).await, Ok(Outcome::Accepted));
    }

    /// The page shows an order before the site has it, and a reload in between would lose it.
    pub async fn saved_order(&mut self, text: &str) {
        let before = self.record().orders.len();
        self.order(text).await;
        let saved = async {
            while self.record().orders.len() == before {
                tokio::time::sleep(Duration::from_millis(10)).await;
            }
        };
        tokio::time::timeout(Duration::from_secs(60), saved).await.unwrap();
    }

    pub async fn jump(&mut self) -> Jump {
        self.game().jump("1 week", &Viewers::default()).await.unwrap()
    }

    /// A whole turn, which must go well.
    pub async fn turn(&mut self) {
        let round = self.record().round;
        assert_eq!(self.game().consult("What now?").await.unwrap().world.round, Some(round));
        self.order("Build factories.").await;
        assert_eq!(self.jump().await.outcome, Outcome::Accepted);
        assert_eq!(self.record().round, round + 1);
    }
}
