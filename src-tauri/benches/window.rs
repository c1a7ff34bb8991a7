//! The real window's speed and weight, on Linux. `REGENT_LONG_CAMPAIGN` may name a campaign folder to browse.

#[path = "../tests/it/rig.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod rig;
#[path = "window/usage.rs"]
mod usage;
#[path = "../tests/it/window.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod window;

use std::{
    env, fs,
    path::Path,
    process::Command,
    thread,
    time::{Duration, Instant, SystemTime, UNIX_EPOCH},
};

use rig::Rig;
use runner::{Desk, Job, war_room::Settings};
use serde_json::{Value, json};
use window::Window;

const WEEKS: u32 = 10;
const SCRUBS: u32 = 20;
const CAMPAIGN: &str = r#"//li[contains(@class, "campaign-card")]/button[1]"#;
const LANES: &str = r#"//div[@class="lanes"]//div[@class="rows"]/div"#;
const TABS: [(&str, &str); 6] = [
    ("Diplomacy", r#"//section[@aria-label="Thread list"]"#),
    ("Charts", r#"//*[@class="stroke"]"#),
    ("Constitution", r#"//*[@contenteditable]"#),
    ("Inspector", r#"//section[@aria-label="The turn"]"#),
    ("Settings", r#"//nav[@aria-label="Settings"]"#),
    ("War room", LANES),
];

fn main() {
    let windowless = Rig::new();
    // SAFETY: no other thread has been started yet.
    unsafe { env::set_var("REGENT_CHROME", windowless.loopback_chrome()) };
    tokio::runtime::Runtime::new().unwrap().block_on(async {
        let in_window = practice_in_the_window().await;
        let alone = practice_alone(&windowless).await;
        println!("a week, median of {WEEKS}: {in_window:.0} ms in the window, {alone:.0} ms without one");
        match env::var_os("REGENT_LONG_CAMPAIGN") {
            Some(folder) => browse(Path::new(&folder)).await,
            None => println!("long campaign: not measured, since REGENT_LONG_CAMPAIGN names no folder"),
        }
    });
}

/// Milliseconds on the one clock that the page shares with us.
fn clock() -> f64 {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap().as_secs_f64() * 1000.0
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

async fn practice_in_the_window() -> f64 {
    let mut rig = Rig::new();
    rig.found("realm", "Realm", Settings::default());
    let (port, display) = (rig.start_driver().await, rig.display.clone());
    let launched = clock();
    let mapped = thread::spawn(move || clock_when_mapped(&display));
    let watch = Stopwatch::inside(rig::start_app(port).await).await;
    let drawn = watch.time("clockWhenDrawn", json!([CAMPAIGN])).await;
    println!("launch to window: {:.0} ms", mapped.join().unwrap() - launched);
    println!("launch to first screen drawn: {:.0} ms", drawn - launched);

    watch.0.click(CAMPAIGN).await;
    watch.0.find(r#"//*[@data-activity="finished"]"#).await;
    watch.0.find("//canvas[not(@hidden)]").await;
    let mut weeks = Vec::new();
    for week in 1..=WEEKS {
        weeks.push(watch.time("week", json!([week + 1])).await);
    }
    // The last week's animations and readings are not idling.
    tokio::time::sleep(Duration::from_secs(3)).await;
    usage::report_idle().await;
    median(weeks)
}

async fn practice_alone(rig: &Rig) -> f64 {
    rig.found("realm", "Realm", Settings::default());
    let desk = Desk::open(&rig.home(), &rig.home().campaign_dir("realm").unwrap(), true).unwrap();
    desk.run(Job::Show).await.unwrap();
    let mut weeks = Vec::new();
    for _ in 0..WEEKS {
        let start = Instant::now();
        desk.run(Job::Advance).await.unwrap();
        weeks.push(start.elapsed().as_secs_f64() * 1000.0);
    }
    assert_eq!(desk.overview().unwrap().round, Some(WEEKS + 1));
    desk.close().await;
    median(weeks)
}

async fn browse(folder: &Path) {
    let mut rig = Rig::new();
    let copy = rig.home().campaign_dir("long").unwrap();
    fs::create_dir_all(&copy).unwrap();
    assert!(Command::new("cp").arg("-R").arg(folder.join(".")).arg(&copy).status().unwrap().success());
    let watch = Stopwatch::inside(rig.launch().await).await;
    watch.time("clockWhenDrawn", json!([CAMPAIGN])).await;
    println!("long campaign, open: {:.0} ms", watch.time("click", json!([CAMPAIGN, LANES])).await);

    let mut worst = 0.0_f64;
    for scrub in 0..SCRUBS {
        // Strides back and forth over the whole campaign.
        let share = f64::from(scrub * 7 % SCRUBS) / f64::from(SCRUBS);
        worst = worst.max(watch.time("scrub", json!([share])).await);
    }
    println!("long campaign, worst of {SCRUBS} scrubs: {worst:.0} ms");
    watch.time("click", json!([r#"//button[.="Back to now"]"#, r#"//canvas[@aria-label="The game, live"]"#])).await;
    println!("long campaign, ledger search: {:.0} ms", watch.time("searchInVain", json!([])).await);
    for (tab, drawn) in TABS {
        let button = format!(r#"//nav[@class="tabs"]/button[.="{tab}"]"#);
        println!("long campaign, {tab} tab: {:.0} ms", watch.time("click", json!([button, drawn])).await);
    }
}
