use std::time::Duration;

use axum::Router;
use browser::{Controls, Point, Probe, Sighting, Tab, Target};
use futures::StreamExt;
use serde_json::json;

use crate::site::{open, run};

const PAGE: &str = r#"<!doctype html><script>pressed = []; onclick = (event) => pressed.push(event.target.textContent)</script>
<button id="go">Go</button> <button disabled>Off</button> <button>Twin</button> <button>Twin</button> <button>Delete all</button>
<button>»</button> <button>» Skip</button> <button>«</button>
<button style="opacity: 0">Hidden</button> <button style="position: fixed; left: -300px">Hidden</button>
<div style="height: 0; overflow: hidden"><button>Hidden</button></div>
<div style="position: relative"><button>Under</button><div style="position: absolute; inset: 0"></div></div>
<div style="height: 50px; overflow: auto"><div style="height: 900px"></div><button>Far</button></div>"#;

async fn equip(tab: &Tab) {
    let words = ["go", "off", "twin", "delete", "hidden", "under", "far", "later", "»"];
    let controls: serde_json::Map<_, _> =
        words.iter().map(|word| (word.to_string(), json!({ "ladder": [{ "text": word }] }))).collect();
    let controls: Controls =
        serde_json::from_value(json!({ "controls": controls, "landmarks": [], "prose": "", "forbidden": "^delete" }))
            .unwrap();
    tab.equip(&[], &controls).await.unwrap();
}

#[tokio::test]
async fn only_the_one_visible_uncovered_enabled_match_is_pressed() {
    use Sighting::*;
    let chrome = open(Router::new(), PAGE).await;
    let tab = chrome.tab();
    equip(tab).await;
    assert_eq!(run(tab, "navigator.webdriver && innerWidth >= 1280 && innerHeight >= 800").await, true);
    for (control, expected) in [
        ("go", Ready),
        ("»", Ready),
        ("off", Disabled),
        ("twin", Ambiguous),
        ("delete", Absent),
        ("hidden", Absent),
        ("under", Covered),
        ("far", Ready),
    ] {
        assert_eq!(tab.ask(&Probe::new("sighting", json!([Target::from(control)]))).await, Ok(expected), "{control}");
    }

    let aim = async |control: &str| tab.ask::<Point>(&Probe::aim(control.into())).await.unwrap();
    assert_eq!(tab.strike(aim("far").await).await, Ok(true));
    for change in [
        "go.before(Object.assign(document.createElement('button'), { textContent: 'Usurper' }))",
        "go.textContent = 'Go to war'",
    ] {
        let point = aim("go").await;
        run(tab, change).await;
        assert_eq!(tab.strike(point).await, Ok(false), "{change}");
    }
    assert_eq!(run(tab, "pressed").await, json!(["Far"]));
}

#[tokio::test]
async fn a_wait_outlives_dialogs_and_navigations() {
    let later = axum::routing::get(async || axum::response::Html("<button>Later</button>"));
    let chrome = open(Router::new().route("/later", later), PAGE).await;
    let tab = chrome.tab();
    equip(tab).await;
    assert_eq!(tab.first(&[Probe::shown("later")], Duration::from_millis(50)).await, Ok(None));
    run(tab, "setTimeout(() => { alert('Hello'); if (!confirm('Buy?')) location = '/later'; }, 200)").await;
    assert_eq!(
        tab.first(&[Probe::shown("hidden"), Probe::shown("later")], Duration::from_secs(30)).await,
        Ok(Some((1, json!(true))))
    );
}

#[tokio::test]
async fn a_watcher_ends_on_the_page_as_it_came_to_rest() {
    let chrome = open(Router::new(), "<body><h1 id=count></h1>").await;
    let tab = chrome.tab();
    let mut frames = std::pin::pin!(tab.watch(640));
    frames.next().await.unwrap();
    run(tab, "(async () => { for (let n = 0; n < 30; n++) { count.textContent = n; await new Promise(requestAnimationFrame); } })()").await;
    tab.picture().await.ok();
    let resting = std::pin::pin!(tab.watch(640)).next().await;
    let caught_up = frames.any(|frame| std::future::ready(Some(frame) == resting));
    assert_eq!(tokio::time::timeout(Duration::from_secs(30), caught_up).await, Ok(true));
}
