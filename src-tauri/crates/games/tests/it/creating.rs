use axum::{Router, response::Html};
use games::{ErrorKind, Outcome, Setup};
use practice::{Fault, Skin};

use crate::sitting::{Sitting, Viewers, setup, table};

async fn arrives_at(tab: &browser::Tab, ending: &str) {
    let address = browser::Probe::new("address", serde_json::json!([]));
    while !tab.ask::<String>(&address).await.unwrap().ends_with(ending) {}
}

#[tokio::test]
async fn menus_are_read_and_a_game_is_made_as_asked() {
    let mut sitting = Sitting::at_the_door(Skin::Plain).await;
    let listings = practice::scenarios();
    let scenarios = sitting.game().scenarios().await.unwrap();
    assert!(
        scenarios.iter().map(|scenario| &scenario.name).eq(listings.iter().map(|listing| listing.title)),
        "{scenarios:?}"
    );
    let read = sitting.game().nations(listings[0].title).await.unwrap();
    let mut nations: Vec<_> = read.iter().map(|nation| (nation.name.as_str(), nation.regions)).collect();
    let expected: Vec<_> = listings[0].sizes.iter().map(|(&name, &size)| (name, Some(size as u32))).collect();
    nations.sort();
    assert_eq!(nations, expected);

    for (wrong, near) in
        [(setup("The World Tday", "Niger"), "The World Today"), (setup("The World Today", "Korea"), "South Korea")]
    {
        let error = sitting.game().create(&wrong).await.unwrap_err();
        assert!(error.kind == ErrorKind::BadInput && error.message.contains(near), "{error:?}");
    }
    let niger = Setup { difficulty: "EASY".into(), ..setup("the world today", "Niger") };
    sitting.server.faults().hold(Fault::SignInPrompt);
    assert_eq!(sitting.game().create(&niger).await.unwrap_err().kind, ErrorKind::SignIn);
    sitting.server.faults().clear_all();
    assert!(sitting.server.game_ids().is_empty());

    sitting.id = sitting.game().create(&niger).await.unwrap();
    let record = sitting.record();
    assert_eq!([record.nation, record.difficulty, record.quality], ["Niger", "easy", "light"]);
    assert_eq!(sitting.game().open("no-such-game").await.unwrap_err().kind, ErrorKind::BadInput);

    let (tab, id) = (sitting.table.screen().tab().clone(), sitting.id.clone());
    let address = format!("{}/game/{id}?round=1", sitting.server.origin()).parse().unwrap();
    let person = async {
        arrives_at(&tab, "/games").await;
        tab.go(&address).await.unwrap();
    };
    assert_eq!(tokio::join!(sitting.game().await_game(), person).0, Ok(id));
}

/// The origin of a site whose every page is drawn by this script.
async fn serve(script: &'static str) -> String {
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let origin = format!("http://{}", listener.local_addr().unwrap());
    let site = Router::new()
        .route("/api/simple-chat", axum::routing::post(async || "data: Hold\n\ndata:  the line.\n\n"))
        .route("/site.js", axum::routing::get(async move || script))
        .fallback(async || Html(r#"<!doctype html><meta charset="utf-8"><body><script src="/site.js"></script>"#));
    tokio::spawn(async { axum::serve(listener, site).await });
    origin
}

#[tokio::test]
async fn a_crash_after_start_game_is_not_one_to_retry() {
    let stalling = include_str!("older.js").replace("location.assign(`/game/${name}`)", "location.assign('#started')");
    let origin = serve(stalling.leak()).await;
    let folder = tempfile::tempdir().unwrap();
    let mut table = table(&origin, folder.path().join("taught.json")).await;
    let (tab, niger) = (table.screen().tab().clone(), setup("World War II", "Niger"));
    let crash = async {
        arrives_at(&tab, "#started").await;
        tab.send(chromiumoxide::cdp::browser_protocol::page::CrashParams::default()).await.ok();
    };
    let error = tokio::join!(table.game().create(&niger), crash).0.unwrap_err();
    assert!(error.kind == ErrorKind::BadInput && error.message.contains("may have been created"), "{error:?}");
}

/// A site with none of what is optional: no setup step, cache, balance, `round=` or stage.
#[tokio::test]
async fn the_older_flow_on_a_bare_site() {
    let origin = serve(include_str!("older.js")).await;
    let folder = tempfile::tempdir().unwrap();
    let mut table = table(&origin, folder.path().join("taught.json")).await;
    let game = table.game();

    let nations = game.nations("World War II").await.unwrap();
    assert!(
        nations.iter().map(|nation| (&*nation.name, nation.regions)).eq([
            ("Nigeria", Some(4)),
            ("Niger", Some(4)),
            ("USA", Some(4))
        ]),
        "{nations:?}"
    );
    let id = game.create(&setup("World War II", "Niger")).await.unwrap();
    assert_eq!(id, "Niger");
    game.open(&id).await.unwrap();

    let consultation = game.consult("Well?").await.unwrap();
    assert_eq!(consultation.advice, "Hold the line.");
    assert_eq!(consultation.world.atlas().unwrap().our_regions(), ["Agadez"]);
    assert_eq!(game.glance().await, Ok(None));
    assert_eq!(game.orders().await.unwrap(), [""; 0]);
    for _ in 0..2 {
        assert_eq!(game.enter_order("Dig wells.\nMany.").await, Ok(Outcome::Accepted));
    }
    assert!(matches!(game.enter_order(&"Too long. ".repeat(20)).await, Ok(Outcome::Rejected(_))));
    assert_eq!(game.orders().await.unwrap(), ["Dig wells.\nMany."; 2]);

    let jump = game.jump("1 week", &Viewers::default()).await.unwrap();
    assert_eq!(jump.outcome, Outcome::Accepted);
    assert!(
        jump.events.iter().map(|event| &event.title).eq(["Rain falls", "Wells fill", "Herds return"]),
        "{:?}",
        jump.events
    );
    assert_eq!((jump.position.round, jump.position.date), (None, world::Date::new(1935, 12, 8)));
}

#[tokio::test]
async fn a_plain_page_with_no_clock() {
    let folder = tempfile::tempdir().unwrap();
    let mut table = table(&serve(include_str!("plain.js")).await, folder.path().join("taught.json")).await;
    let game = table.game();
    game.open("plain").await.unwrap();
    assert_eq!(game.enter_order("Dig wells in every village of the north.").await, Ok(Outcome::Accepted));

    let jump = game.jump("1 week", &Viewers::default()).await.unwrap();
    assert_eq!(jump.outcome, Outcome::Accepted);
    assert!(jump.events.iter().map(|event| (&*event.title, &*event.description)).eq([("Rain falls", "At last.")]));
}

#[tokio::test]
async fn an_open_timeline_is_finished_before_the_page_is_reloaded() {
    struct Interrupter(tokio::sync::Notify);

    #[async_trait::async_trait]
    impl games::Audience for Interrupter {
        async fn show(&self, _: &world::Event) {
            self.0.notify_one();
            std::future::pending().await
        }
    }

    let folder = tempfile::tempdir().unwrap();
    let mut table = table(&serve(include_str!("plain.js")).await, folder.path().join("taught.json")).await;
    let game = table.game();
    game.open("plain").await.unwrap();
    let interrupter = Interrupter(Default::default());
    tokio::select! {
        jump = game.jump("1 week", &interrupter) => panic!("{jump:?}"),
        () = interrupter.0.notified() => {}
    }
    game.open("plain").await.unwrap();
    assert_eq!(game.orders().await.unwrap(), ["Proceeded"]);
}
