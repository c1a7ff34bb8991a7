use std::{fs, time::Duration};

use browser::{Point, Tab};
use chromiumoxide::cdp::js_protocol::runtime::EvaluateParams;
use games::{ErrorKind, Verdict, taught};
use practice::Fault;
use serde_json::{Value, json};

use crate::sitting::Sitting;

async fn evaluate(tab: &Tab, script: &str) -> Value {
    let script = EvaluateParams { return_by_value: Some(true), ..EvaluateParams::new(script) };
    tab.send(script).await.unwrap().result.value.unwrap_or_default()
}

async fn centre(tab: &Tab, element: &str) -> Point {
    let script = format!(
        "(({{ x, y, width, height }}) => ({{ x: x + width / 2, y: y + height / 2 }}))({element}.getBoundingClientRect())"
    );
    serde_json::from_value(evaluate(tab, &script).await).unwrap()
}

/// Clicks as the person would, once Regent's notice asks for it.
async fn teach(sitting: &mut Sitting, control: &str, point: Point) -> games::Result<()> {
    let tab = sitting.table.screen().tab().clone();
    let person = async {
        while evaluate(&tab, "document.documentElement.lastElementChild === document.body").await == true {
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
        tab.click(point).await.unwrap();
    };
    tokio::join!(sitting.game().teach(control), person).0
}

#[tokio::test]
async fn a_renamed_control_and_a_new_popup_are_taught_by_a_click() {
    let mut sitting = Sitting::as_france().await;
    let tab = sitting.table.screen().tab().clone();
    sitting.turn().await;
    let actions = centre(&tab, "document.querySelector('[aria-label=Actions]')").await;
    sitting.server.faults().hold(Fault::RenamedControl);
    sitting.reopen().await.unwrap();
    let findings = sitting.game().examine().await.unwrap();
    let broken = findings.iter().filter(|finding| finding.verdict == Verdict::Broken);
    assert!(broken.map(|finding| finding.control.as_deref()).eq([Some("actions.open")]), "{findings:#?}");

    teach(&mut sitting, "actions.open", actions).await.unwrap();
    let triggered =
        "[...document.querySelectorAll('textarea')].some((box) => box.checkVisibility({ visibilityProperty: true }))";
    assert_eq!(evaluate(&tab, triggered).await, false);
    sitting.turn().await;

    sitting.server.faults().hold(Fault::UnknownPopup);
    sitting.reopen().await.unwrap();
    assert_eq!(sitting.game().enter_order("Build.").await.unwrap_err().kind, ErrorKind::Teach("popup".into()));
    let button = |words: &str| {
        format!("[...document.querySelectorAll('button')].find((button) => button.textContent.includes('{words}'))")
    };
    let refusal = teach(&mut sitting, "popup", centre(&tab, &button("Buy")).await).await.unwrap_err();
    assert!(refusal.message.contains("never presses"), "{refusal}");
    teach(&mut sitting, "popup", centre(&tab, &button("borders plain")).await).await.unwrap();
    sitting.turn().await;

    let shared = sitting.taught.with_file_name("shared.json");
    taught::export(&sitting.taught, &shared).unwrap();
    taught::reset(&sitting.taught).unwrap();
    assert_eq!(taught::list(&sitting.taught).unwrap(), [""; 0]);
    taught::import(&sitting.taught, &shared).unwrap();
    assert_eq!(taught::list(&sitting.taught).unwrap(), ["actions.open", "popup"]);
    sitting.reopen().await.unwrap();
    sitting.turn().await;
}

#[test]
fn an_unsound_file_is_refused_and_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let (file, shared) = (folder.path().join("taught.json"), folder.path().join("shared.json"));
    let lesson = |control: &str, rung: Value| {
        json!({ "format": 1, "games": { "pax-historia": { control: [rung] } } }).to_string()
    };
    fs::write(&shared, lesson("jump.next", json!({ "css": "#next" }))).unwrap();
    taught::import(&file, &shared).unwrap();
    let before = fs::read(&file).unwrap();
    for unsound in [
        "not json".into(),
        json!({ "format": 2, "games": {} }).to_string(),
        lesson("jump.backwards", json!({ "css": "#next" })),
        lesson("sign.captcha", json!({ "css": "#next" })),
        lesson("jump.next", json!({ "css": "#next", "text": "(a+)+$" })),
        lesson("jump.next", json!({ "css": "#next", "inside": "nothing" })),
        lesson("jump.next", json!({})),
    ] {
        fs::write(&shared, &unsound).unwrap();
        assert_eq!(taught::import(&file, &shared).unwrap_err().kind, ErrorKind::BadInput, "{unsound}");
    }
    assert_eq!(fs::read(&file).unwrap(), before);
}
