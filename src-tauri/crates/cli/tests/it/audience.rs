//! The overlay and the chronicle in real Chromium, and the chat against an IRC server on loopback.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::{TcpListener, TcpStream},
    process::{Child, Stdio},
    sync::mpsc,
    time::Duration,
};

use axum::{Router, response::Html, routing::get};
use browser::{Chrome, Options};
use chromiumoxide::cdp::js_protocol::runtime::EvaluateParams;
use serde_json::{Value, json};
use tokio::runtime::Runtime;

use crate::rig::{Model, Rig, Site, orders, round, section, signal, until};

const PATIENCE: Duration = Duration::from_secs(90);

fn hostile(label: &str) -> String {
    format!("{label}</title></text></script>\"><img src=x onerror=window.harmed=1><script>window.harmed=1</script>")
}

/// A `play` that runs until it is dropped.
struct Playing {
    child: Child,
    said: mpsc::Receiver<String>,
}

impl Playing {
    fn start(rig: &Rig, irc: &Irc, more: &[&str]) -> Self {
        let mut command =
            rig.command(&[&["play", "d", "--headless", "--turns", "1000", "--twitch", "Regent_TV"], more].concat());
        command.env("REGENT_TWITCH_SERVER", irc.0.local_addr().unwrap().to_string());
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let (errors, (sender, said)) = (BufReader::new(child.stderr.take().unwrap()), mpsc::channel());
        std::thread::spawn(move || errors.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Self { child, said }
    }

    /// What follows these words on the next line that has them.
    #[track_caller]
    fn says(&self, words: &str) -> String {
        let mut lines = std::iter::from_fn(|| self.said.recv_timeout(PATIENCE).ok()).inspect(|line| println!("{line}"));
        lines.find_map(|line| Some(line.split_once(words)?.1.to_owned())).expect(words)
    }

    #[track_caller]
    fn answers(&mut self, typed: &str, words: &str) {
        writeln!(self.child.stdin.as_mut().unwrap(), "{typed}").unwrap();
        self.says(words);
    }
}

impl Drop for Playing {
    fn drop(&mut self) {
        signal("-TERM", self.child.id());
        self.child.wait().unwrap();
    }
}

struct Irc(TcpListener);
struct Chat(TcpStream);

impl Irc {
    fn start() -> Self {
        Self(TcpListener::bind("127.0.0.1:0").unwrap())
    }

    fn accept(&self, playing: &Playing) -> Chat {
        playing.says("Connecting to the chat of regent_tv");
        let (mut stream, _) = self.0.accept().unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        let lines = BufReader::new(&stream).lines().map(Result::unwrap);
        let login: Vec<_> = lines.take_while(|line| line != "JOIN #regent_tv").collect();
        let nick = login.iter().find_map(|line| line.strip_prefix("NICK ")).unwrap();
        assert!(nick.starts_with("justinfan") && !login.iter().any(|line| line.starts_with("PASS")), "{login:?}");
        write!(stream, ":{nick}!{nick}@{nick}.tmi.twitch.tv JOIN #regent_tv\r\n").unwrap();
        playing.says("Reading the chat of regent_tv");
        Chat(stream)
    }
}

impl Chat {
    fn say(&mut self, lines: &[(&str, &str)]) {
        let message = |(who, text): &(&str, &str)| {
            let tags =
                format!("badge-info=;badges=;color=;display-name={who};emotes=;id=1;room-id=1;tmi-sent-ts=1;user-id=2");
            format!("@{tags} :{who}!{who}@{who}.tmi.twitch.tv PRIVMSG #regent_tv :{text}\r\n")
        };
        self.0.write_all(lines.iter().map(message).collect::<String>().as_bytes()).unwrap();
    }

    fn ban(&mut self, who: &str) {
        write!(self.0, "@room-id=1;target-user-id=2;tmi-sent-ts=1 :tmi.twitch.tv CLEARCHAT #regent_tv :{who}\r\n")
            .unwrap();
    }
}

struct Viewer {
    chrome: Chrome,
    runtime: Runtime,
}

impl Viewer {
    fn new() -> Self {
        let runtime = Runtime::new().unwrap();
        let options = Options { profile: None, headless: true, loopback_only: true };
        Self { chrome: runtime.block_on(Chrome::launch(&options)).unwrap(), runtime }
    }

    fn open(&self, url: &str) {
        self.runtime.block_on(self.chrome.tab().go(&url.parse().unwrap())).unwrap();
        until(|| self.ask("document.readyState") == "complete");
    }

    fn ask(&self, script: &str) -> Value {
        let script =
            EvaluateParams { await_promise: Some(true), return_by_value: Some(true), ..EvaluateParams::new(script) };
        self.runtime.block_on(self.chrome.tab().send(script)).unwrap().result.value.unwrap_or_default()
    }

    fn text(&self, selector: &str) -> String {
        self.ask(&format!("document.querySelector('{selector}').textContent")).as_str().unwrap().into()
    }

    #[track_caller]
    fn sees(&self, selector: &str, words: &str) {
        until(|| self.text(selector).contains(words));
    }

    #[track_caller]
    fn is_unharmed(&self) {
        assert_eq!(self.ask("[window.harmed, document.querySelector('body script, img[src=x]')]"), json!([null, null]));
    }
}

/// The response's head, and its body as far as the first event.
fn request(port: &str, line: &str, headers: &str) -> String {
    let mut stream = TcpStream::connect(format!("127.0.0.1:{port}")).unwrap();
    write!(stream, "{line} HTTP/1.1\r\n{headers}\r\nConnection: close\r\n\r\n").unwrap();
    let lines = BufReader::new(stream.take(1 << 20)).lines().map(Result::unwrap);
    let mut ended = false;
    lines.take_while(|line| !std::mem::replace(&mut ended, line.starts_with("data:"))).map(|line| line + "\n").collect()
}

fn wishes(rig: &Rig) -> Vec<String> {
    rig.room().standing_directives().unwrap().into_iter().map(|directive| directive.text).collect()
}

#[test]
fn the_overlay_shows_only_text_and_only_what_the_owner_approved() {
    let model = Model::start(|prompt| {
        let mut answer = orders(&[&hostile(&format!("Build factory {} in France.", round(prompt)))]);
        answer["summary"] = hostile("Summary").into();
        answer
    });
    let (site, irc, viewer) = (Site::start(), Irc::start(), Viewer::new());
    let rig = Rig::on(&site, Some(&model), &["--pace", "1"]);
    let mut playing = Playing::start(&rig, &irc, &["--overlay", "0"]);
    let address = playing.says("The overlay is at ");
    let port = address.trim_end_matches('/').rsplit(':').next().unwrap();
    let own = format!("Host: 127.0.0.1:{port}");

    let suggestion = format!("!suggest \u{202E}{}", hostile("Wish"));
    let mut chat = irc.accept(&playing);
    chat.say(&[("ann", &suggestion), ("bo", "!vote @ann"), ("bo", "!vote @ann"), ("cy", "!suggest Unreviewed")]);
    playing.says("Unreviewed");
    viewer.open(&address);
    viewer.sees("#summary", &hostile("Summary"));
    viewer.sees("#orders", &hostile(" in France."));
    until(|| !viewer.text("#headlines").is_empty());
    assert_eq!((viewer.text("#nation"), viewer.text("#choices")), ("France".into(), String::new()));

    playing.answers("approve 1", "Suggestion 1 is approved");
    viewer.sees("#choices", &format!("1{}2", hostile("Wish")));
    chat.say(&[("cy", "!vote 1")]);
    viewer.sees("#choices", &format!("1{}3", hostile("Wish")));
    let feed = request(port, "GET /events", &own);
    for secret in ["Unreviewed", "\"ann\"", &site.id(), "balance", "scripted", "http://", "access-control", "/tmp"] {
        assert!(feed.contains("Summary") && !feed.contains(secret), "{secret} in {feed}");
    }
    assert!(wishes(&rig).is_empty() && !model.prompts().concat().contains("Wish"));

    playing.answers("enact 1", "Suggestion 1 is enacted");
    playing.answers("enact 1", "Suggestion 1 is not open");
    viewer.sees("#wish", &hostile("Wish"));
    until(|| section(model.prompts().last().unwrap(), "The ruler's directives").contains("From the viewers: Wish"));
    assert!(!model.prompts().concat().contains("Unreviewed"));
    viewer.is_unharmed();

    rig.run(&["play", "d", "--overlay", port]).fails(1, &format!("port {port}: it is in use"));
    drop(playing);
    until(|| viewer.ask("document.body.className") == "");
    let _playing = Playing::start(&rig, &irc, &["--overlay", port]);
    until(|| viewer.ask("document.body.className") == "live");

    assert!(request(port, "GET /", &own).contains("frame-ancestors 'none'"));
    assert!(request(port, "POST /events", &own).starts_with("HTTP/1.1 405"));
    for foreign in [
        format!("Host: rebound.test:{port}"),
        format!("{own}\r\nOrigin: http://127.0.0.1:1"),
        format!("{own}\r\nSec-Fetch-Site: same-site"),
    ] {
        assert!(request(port, "GET /events", &foreign).starts_with("HTTP/1.1 403"), "{foreign}");
    }

    let listener = viewer.runtime.block_on(tokio::net::TcpListener::bind("127.0.0.1:0")).unwrap();
    let neighbour = format!("http://{}/", listener.local_addr().unwrap());
    viewer.runtime.spawn(axum::serve(listener, Router::new().route("/", get(Html("<body>")))).into_future());
    viewer.open(&neighbour);
    let attempts = format!(
        "const tried = (make) => new Promise((done) => make(() => done('read'), () => done('refused')));
         Promise.all([
           tried((yes, no) => fetch('{neighbour}').then(yes, no)),
           tried((yes, no) => fetch('{address}events').then(yes, no)),
           tried((yes, no) => fetch('{address}', {{ mode: 'no-cors' }}).then(yes, no)),
           tried((onmessage, onerror) => Object.assign(new EventSource('{address}events'), {{ onmessage, onerror }})),
           tried((onload, onerror) => document.body.append(
             Object.assign(document.createElement('script'), {{ src: '{address}overlay.js', onload, onerror }}))),
         ])"
    );
    assert_eq!(viewer.ask(&attempts), json!(["read", "refused", "refused", "refused", "refused"]));
}

#[test]
fn the_top_vote_steers_the_planner_and_replaces_the_viewers_last_directive() {
    let (site, irc) = (Site::start(), Irc::start());
    let rig = Rig::on(&site, None, &["--pace", "1"]);
    rig.run(&["direct", "d", "Conquer Japan"]).ok();
    rig.run(&["direct", "d", "From the viewers: Conquer Peru"]).ok();
    let playing = Playing::start(&rig, &irc, &["--top-vote-wins", "--vote-seconds", "2"]);
    drop(irc.accept(&playing));

    let mut chat = irc.accept(&playing);
    chat.say(&[
        ("troll", "!suggest Surrender"),
        ("a", "!vote 1"),
        ("b", "!vote 1"),
        ("c", "!suggest Conquer Italy"),
        ("c", "!vote 2"),
        ("c", "!vote 2"),
        ("d", "!suggest Conquer Chile"),
        ("e", "!suggest conquer CHILE!"),
    ]);
    chat.ban("troll");
    assert_eq!(playing.says("directive is now: "), "Conquer Chile");
    assert_eq!(wishes(&rig), ["Conquer Japan", "From the viewers: Conquer Chile"]);
    // The vote may close in any round, and Chile is too far to have been taken by then.
    until(|| rig.ledger().serving(3).next().is_some());

    chat.say(&[("f", "!suggest Conquer Argentina")]);
    playing.says("directive is now: Conquer Argentina");
    assert_eq!(wishes(&rig), ["Conquer Japan", "From the viewers: Conquer Argentina"]);
}

#[test]
fn the_chronicle_is_one_page_in_which_hostile_words_stay_text() {
    let site = Site::start();
    let rig = Rig::on(&site, None, &[]);
    rig.run(&["chronicle", "d", "tale.html"]).fails(1, "Play a turn first");
    rig.play(4).ok();
    rig.run(&["chronicle", "d", "d/journal.jsonl"]).fails(1, "ends in .html");

    let mut ledger = rig.json("d/strategic_ledger.json");
    ledger["active_operations"][0]["goal"] = hostile("Goal").into();
    ledger["promises"] =
        json!([{ "round": 1, "by": hostile("By"), "with": ["Spain"], "text": "Peace", "message": hostile("Message") }]);
    rig.write("d/strategic_ledger.json", &ledger.to_string());
    let name = json!(hostile("France")).to_string();
    rig.write("d/journal.jsonl", &rig.read("d/journal.jsonl").replace("\"France\"", &name));
    rig.run(&["chronicle", "d", "tale.html"]).ok();
    assert!(!rig.read("tale.html").contains(&site.id()));

    let viewer = Viewer::new();
    viewer.open(&format!("file://{}", rig.path("tale.html").display()));
    viewer.is_unharmed();
    for (selector, words) in [
        ("#turning-points", format!("The first gain: {} takes", hostile("France"))),
        ("#power", hostile("France")),
        ("#treaties", hostile("By")),
        ("#treaties", hostile("Message")),
        ("#operations", hostile("Goal")),
        ("#operations", "Proved: In round".into()),
    ] {
        assert!(viewer.text(selector).contains(&words), "{words} is not in {}", viewer.text(selector));
    }
    let page = "({
        outside: document.querySelectorAll('script, link, [href], [src]:not([src^=\"data:\"])').length
            + performance.getEntriesByType('resource').length,
        pictures: document.images.length > 1 && [...document.images].every((image) => image.naturalWidth > 0),
        rising: document.querySelector('#power path.ink0').getBBox().height > 0,
    })";
    assert_eq!(viewer.ask(page), json!({ "outside": 0, "pictures": true, "rising": true }));
}
