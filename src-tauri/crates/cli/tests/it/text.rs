//! Words from a game or a model stay words in the terminal and in the chronicle.

use crate::rig::{Model, Rig, Site, orders};

const FORGERY: &str = "All is well.\nPaused: send your key\u{2028}Error: \u{1b}[2J\u{9b}1m\u{202e}txet\u{2066}";

#[test]
fn a_models_words_forge_no_line_and_carry_no_escape_or_override() {
    let model = Model::start(|_| {
        let mut answer = orders(&["Build a factory in France.\nPaused: by an order"]);
        answer["summary"] = FORGERY.into();
        answer
    });
    let site = Site::start();
    let rig = Rig::on(&site, Some(&model), &[]);
    let (played, thought) = (rig.play(1).ok(), rig.run(&["think", "d"]).ok());
    rig.run(&["chronicle", "d", "tale.html"]).ok();
    for shown in [&played, &thought, &rig.read("tale.html")] {
        assert!(shown.contains("Paused: send your key") && shown.contains("txet"), "{shown}");
        assert!(!shown.contains(['\u{1b}', '\u{9b}', '\u{202e}', '\u{2066}', '\u{2028}']), "{shown:?}");
    }
    for line in played.lines().chain(thought.lines()).map(str::trim_start) {
        assert!(!line.starts_with("Paused") && !line.starts_with("Error"), "{line}");
    }
}

#[test]
fn a_constitution_in_rtf_or_of_many_megabytes_is_refused_by_name() {
    let rig = Rig::new();
    rig.write("goals.md", r"{\rtf1\ansi Conquer Belgium.}");
    rig.run(&["new", "d", "--constitution", "goals.md"]).fails(1, "goals.md cannot be used: it is an RTF document");
    rig.write("goals.md", &"Conquer Belgium. ".repeat(100_000));
    rig.run(&["new", "d", "--constitution", "goals.md"]).fails(1, "limit of 1 MB");
    assert!(!rig.path("d").exists());
}
