//! The real window's speed and weight, on Linux. Name parts to run only those: `-- week large-week large long`.
//!
//! `long` browses the campaign folder that `REGENT_LONG_CAMPAIGN` names.

#[path = "../crates/cli/benches/speed/empire.rs"]
mod empire;
#[path = "../tests/it/rig.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod rig;
#[path = "../crates/cli/benches/speed/script.rs"]
mod script;
#[path = "../crates/cli/tests/it/rig/scripted.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod scripted;
#[path = "window/usage.rs"]
mod usage;
#[path = "../tests/it/window.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod window;

use std::{
    env,
    path::Path,
    process::Command,
    thread,
    time::{Duration, Instant, SystemTime, UNIX_EPOCH},
};

use rig::Rig;
use runner::{
    Desk, Founding, Job,
    war_room::{GameChoice, GameKind, ModelChoice, Provider, Settings},
};
use serde_json::{Value, json};
use window::Window;

const WEEKS: u32 = 30;
/// Between weeks, so that one side's last frames and readings do not fall in the other's time.
const REST: Duration = Duration::from_secs(1);
const SCRUBS: u32 = 20;
const CAMPAIGN: &str = r#"//li[contains(@class, "campaign-card")]/button[1]"#;
const LANES: &str = r#"//div[@class="lanes"]//div[@class="rows"]/div"#;
const TABS: [(&str, &str); 6] = [
    ("Diplomacy", r#"//section[@aria-label="Thread list"]//*[self::li or .="None yet."]"#),
    ("Charts", r#"//*[@class="stroke"]"#),
    ("Constitution", r#"//*[@contenteditable][//*[@class="sentence"]]"#),
    ("Inspector", r#"//section[@aria-label="The turn"]"#),
    ("Settings", r#"//nav[@aria-label="Settings"]"#),
    ("War room", LANES),
];

fn main() {
    let windowless = Rig::new();
    // SAFETY: no other thread has been started yet.
    unsafe { env::set_var("REGENT_CHROME", windowless.loopback_chrome()) };
    // SAFETY: as above.
    unsafe { env::set_var("DISPLAY", &windowless.display) };
    let model = scripted::Model::start(script::six_orders);
    let named: Vec<String> = env::args().skip(1).filter(|argument| !argument.starts_with("--")).collect();
    let wanted = |part: &str| named.is_empty() || named.iter().any(|name| name == part);
    tokio::runtime::Runtime::new().unwrap().block_on(async {
        if wanted("week") {
            play(&windowless, &model.url, None).await;
        }
        if wanted("large-week") {
            let options = practice::Options { regions: empire::REGIONS, ..practice::Options::default() };
            let site = practice::Server::start(options).await.unwrap();
            play(&windowless, &model.url, Some(site.origin())).await;
        }
        if wanted("large") {
            browse("large", empire::found).await;
        }
        match env::var_os("REGENT_LONG_CAMPAIGN").filter(|_| wanted("long")) {
            Some(folder) => browse("long", |to| copy(Path::new(&folder), to)).await,
            None => println!("long: not measured"),
        }
    });
}

fn copy(from: &Path, to: &Path) {
    assert!(Command::new("cp").arg("-R").args([from, to]).status().unwrap().success());
}

/// Milliseconds on the one clock that the page shares with us.
fn clock() -> f64 {
    clock_at(SystemTime::now())
}

fn clock_at(time: SystemTime) -> f64 {
    time.duration_since(UNIX_EPOCH).unwrap().as_secs_f64() * 1000.0
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[(times.len() - 1) / 2].midpoint(times[times.len() / 2])
}

struct Stopwatch(Window);

impl Stopwatch {
    async fn inside(app: Window) -> Self {
        app.run(include_str!("window/stopwatch.js"), None).await;
        Self(app)
    }

    async fn time(&self, what: &str, arguments: Value) -> f64 {
        let script = "const [what, args, done] = arguments; stopwatch[what](...args).then(done, (e) => done(`${e}`))";
        let time = self.0.0.execute_async(script, vec![json!(what), arguments.clone()]).await;
        match time.as_ref().ok().and_then(Value::as_f64) {
            Some(time) => time,
            None => panic!("{what} {arguments} failed: {time:?}\nThe window says: {}", self.0.text().await),
        }
    }
}

fn clock_when_mapped(display: &str) -> f64 {
    let deadline = Instant::now() + Duration::from_secs(60);
    let mut search = Command::new("xdotool");
    search.args(["search", "--onlyvisible", "--name", "^Regent$"]).env("DISPLAY", display);
    // Its own --sync looks only twice a second.
    while !search.output().expect("xdotool would not start").status.success() {
        assert!(Instant::now() < deadline, "no window appeared");
        thread::sleep(Duration::from_millis(10));
    }
    clock()
}

/// The same turn in the window and, as `regent-cli` plays it, without one. They take turns.
///
/// A game on a `site` is played in a visible Chrome, as a real one is.
async fn play(windowless: &Rig, model: &str, site: Option<String>) {
    let mut rig = Rig::new();
    let (provider, base_url) = (Provider::OpenaiCompatible, Some(model.into()));
    let settings =
        Settings { model: ModelChoice { provider, model: Some("scripted".into()), base_url }, ..Settings::default() };
    let game = site.map_or_else(GameChoice::default, |site| GameChoice {
        kind: GameKind::PaxHistoria,
        site: Some(site),
        scenario: Some(practice::DEFAULT_SCENARIO.into()),
        nation: Some(practice::DEFAULT_NATION.into()),
        ..GameChoice::default()
    });
    let founding = Founding { game, settings, ..Founding::default() };
    let [_, room] = [&rig, windowless].map(|rig| {
        let home = rig.home();
        founding.clone().create(&home.campaign_dir(&home.unused_id("realm").unwrap()).unwrap()).unwrap()
    });
    let (port, display) = (rig.start_driver().await, rig.display.clone());
    let launched = clock();
    let mapped = thread::spawn(move || clock_when_mapped(&display));
    let watch = Stopwatch::inside(rig::start_app(port).await).await;
    let drawn = watch.time("clockWhenDrawn", json!([CAMPAIGN])).await;
    println!("launch to window: {:.0} ms", mapped.join().unwrap() - launched);
    println!("launch to first screen drawn: {:.0} ms", drawn - launched);

    watch.0.click(CAMPAIGN).await;
    if founding.game.site.is_some() {
        watch.0.press("Create the game").await;
    }
    watch.0.find(r#"//*[@data-activity="finished"]"#).await;
    watch.0.find("//canvas[not(@hidden)]").await;
    let desk = Desk::open(&windowless.home(), room.dir(), false).unwrap();
    desk.run(Job::Show).await.unwrap();
    let (mut inside, mut alone) = (Vec::new(), Vec::new());
    for week in 1..=WEEKS {
        tokio::time::sleep(REST).await;
        inside.push(watch.time("week", json!([week + 1])).await);
        tokio::time::sleep(REST).await;
        let start = clock();
        desk.run(Job::Advance).await.unwrap();
        alone.push(clock() - start);
    }
    assert_eq!(desk.overview().unwrap().round, Some(WEEKS + 1));
    desk.close().await;
    let (inside, alone) = (median(inside), median(alone));
    println!("a week: {inside:.0} ms in the window, {alone:.0} ms without one, ratio {:.2}", inside / alone);
    tokio::time::sleep(3 * REST).await;
    usage::report_idle().await;
}

async fn browse(name: &str, make: impl FnOnce(&Path)) {
    let mut rig = Rig::new();
    make(&rig.home().campaign_dir(name).unwrap());
    let watch = Stopwatch::inside(rig.launch().await).await;
    watch.time("clockWhenDrawn", json!([CAMPAIGN])).await;
    println!("{name}, open: {:.0} ms", watch.time("click", json!([CAMPAIGN, LANES])).await);

    let mut worst = 0.0_f64;
    for scrub in 0..SCRUBS {
        // Strides back and forth over the whole campaign.
        let share = f64::from(scrub * 7 % SCRUBS) / f64::from(SCRUBS);
        worst = worst.max(watch.time("scrub", json!([share])).await);
    }
    println!("{name}, worst of {SCRUBS} scrubs: {worst:.0} ms");
    watch.time("click", json!([r#"//button[.="Back to now"]"#, r#"//canvas[@aria-label="The game, live"]"#])).await;
    println!("{name}, ledger search: {:.0} ms", watch.time("searchInVain", json!([])).await);
    for (tab, drawn) in TABS {
        let button = format!(r#"//nav[@class="tabs"]/button[.="{tab}"]"#);
        println!("{name}, {tab} tab: {:.0} ms", watch.time("click", json!([button, drawn])).await);
    }

    watch.0.press("All campaigns").await;
    let actions = r#"//li//button[starts-with(@aria-label, "Actions for")]"#;
    for (menu, item, title, file, drawn) in [
        (actions, "Export the chronicle…", "chronicle", "c.html", r#"//*[@class="toast"][contains(., "c.html")]"#),
        (actions, "Export the campaign…", "Export campaign", "c.zip", r#"//*[@class="toast"][contains(., "c.zip")]"#),
        (r#"//button[.="Import"]"#, "An exported campaign…", "Import a campaign", "c.zip", LANES),
    ] {
        watch.0.click(menu).await;
        watch.0.press(item).await;
        let path = rig.home().root().join(file);
        let (chosen, drawn) = tokio::join!(rig.choose_path(title, &path), watch.time("clockWhenDrawn", json!([drawn])));
        println!("{name}, {title}: {:.0} ms", drawn - clock_at(chosen));
    }
}
