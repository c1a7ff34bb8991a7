//! The one tab: going to a page, asking it questions, waiting on it, and trusted input.

use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

use chromiumoxide::{
    Command,
    cdp::{
        browser_protocol::{
            emulation::SetFocusEmulationEnabledParams,
            input::{DispatchMouseEventParams, DispatchMouseEventType, InsertTextParams, MouseButton},
            inspector,
            page::{
                self, BringToFrontParams, EventJavascriptDialogOpening, HandleJavaScriptDialogParams, NavigateParams,
            },
            target::{AttachToTargetParams, CloseTargetParams, CreateTargetParams, GetTargetsParams, TargetId},
        },
        js_protocol::{
            heap_profiler::CollectGarbageParams,
            runtime::{CallArgument, CallFunctionOnParams, EvaluateParams},
        },
    },
};
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Value, json};
use url::Url;

use crate::{
    Capture, Controls, Error, Point, Probe, Result,
    clock::{self, Instant},
    connection::{Connection, DEADLINE, Session},
    frames::Frames,
};

/// Each is a module whose default export adds functions to the kit.
const KIT: [&str; 7] = [
    include_str!("page/search.js"),
    include_str!("page/sight.js"),
    include_str!("page/locate.js"),
    include_str!("page/act.js"),
    include_str!("page/wait.js"),
    include_str!("page/learn.js"),
    include_str!("page/links.js"),
];
/// A long wait is made of several this long, so that a frozen page is noticed.
const LONGEST_WAIT: Duration = Duration::from_secs(15);
const LOADING: Duration = Duration::from_secs(60);

#[derive(Clone)]
pub struct Tab(Arc<Shared>);

struct Shared {
    connection: Connection,
    target: TargetId,
    session: Session,
    frames: Frames,
    equipment: Mutex<(&'static [&'static str], Value)>,
    /// The handle of the kit in the current document. The page itself has no reference to it.
    kit: tokio::sync::Mutex<Option<String>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Evaluation {
    result: Remote,
    exception_details: Option<Value>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Remote {
    value: Option<String>,
    object_id: Option<String>,
    description: Option<String>,
}

impl Tab {
    /// Takes over the tab that Chrome opened with, and closes any that it restored.
    pub(crate) async fn adopt(connection: &Connection) -> Result<Self> {
        let targets = connection.send(None, GetTargetsParams::default()).await?.target_infos;
        let mut pages = targets.into_iter().filter(|target| target.r#type == "page").map(|target| target.target_id);
        let target = match pages.next() {
            Some(target) => target,
            None => connection.send(None, CreateTargetParams::new("about:blank")).await?.target_id,
        };
        pages.for_each(|extra| connection.tell(None, CloseTargetParams::new(extra)));

        let session = attach(connection, &target).await?;
        answer_dialogs(connection, &session);
        connection.tell(Some(&session), inspector::EnableParams::default());
        connection.tell(Some(&session), page::EnableParams::default());
        connection.tell(Some(&session), SetFocusEmulationEnabledParams::new(true));
        let frames = Frames::follow(connection, &session).await?;
        let equipment = Mutex::new((&[][..], json!(Controls::default())));
        Ok(Self(Arc::new(Shared {
            connection: connection.clone(),
            target,
            session,
            frames,
            equipment,
            kit: None.into(),
        })))
    }

    pub(crate) async fn second_session(&self) -> Result<(Connection, Session)> {
        Ok((self.0.connection.clone(), attach(&self.0.connection, &self.0.target).await?))
    }

    /// Sends any CDP command to the tab.
    pub fn send<C: Command>(&self, command: C) -> impl Future<Output = Result<C::Response>> + use<C> {
        self.0.connection.send(Some(&self.0.session), command)
    }

    /// Sets a site's controls and its own scripts, which are written like those of the kit.
    pub async fn equip(&self, scripts: &'static [&'static str], controls: &Controls) -> Result<()> {
        let controls = json!(controls);
        *self.0.equipment.lock().unwrap() = (scripts, controls.clone());
        self.ask(&Probe::new("equip", json!([controls]))).await
    }

    /// Returns once the new document has begun. What it should show is the caller's to wait for.
    pub async fn go(&self, url: &Url) -> Result<()> {
        let site = url.origin().ascii_serialization();
        let arrival =
            self.0.connection.send_for(Some(&self.0.session), NavigateParams::new(url.as_str()), LOADING).await;
        *self.0.kit.lock().await = None;
        match arrival.map(|arrival: page::NavigateReturns| arrival.error_text) {
            Ok(None) => Ok(()),
            Ok(Some(cause)) if cause.contains("_CERT_") || cause.contains("_SSL_") => Err(Error::Tls { site, cause }),
            Ok(Some(cause)) => Err(Error::Unreachable { site, cause }),
            Err(Error::Frozen) => Err(Error::Unreachable { site, cause: "no answer within a minute".into() }),
            Err(error) => Err(error),
        }
    }

    /// A page that is never reloaded can otherwise hoard garbage for hundreds of turns.
    pub fn collect_garbage(&self) {
        self.0.connection.tell(Some(&self.0.session), CollectGarbageParams::default());
    }

    pub async fn raise(&self) -> Result<()> {
        self.send(BringToFrontParams::default()).await.map(drop)
    }

    pub async fn capture(&self, wanted: fn(&Url) -> bool) -> Result<Capture> {
        Capture::start(&self.0.connection, &self.0.session, &self.0.frames, wanted).await
    }

    /// Asks once. If the page navigates meanwhile, the new page is asked.
    pub async fn ask<T: DeserializeOwned>(&self, probe: &Probe) -> Result<T> {
        let deadline = Instant::now() + DEADLINE;
        loop {
            if let Some(answer) = self.ask_document(probe, deadline).await? {
                return Ok(answer);
            }
        }
    }

    /// Waits in the page, through navigations, until a probe holds. Gives the first such probe's index and answer.
    pub async fn first(&self, probes: &[Probe], patience: Duration) -> Result<Option<(usize, Value)>> {
        let end = Instant::now() + patience;
        loop {
            let (left, sleeps) = (end.left(), clock::sleeps());
            let wait = Probe::new("until", json!([probes, left.min(LONGEST_WAIT).as_millis() as u64]));
            let answer: Option<Option<(usize, Value)>> = self.ask_document(&wait, end + DEADLINE).await?;
            // The page's own clock runs on through a sleep, so it has then waited less than it believes.
            let timed_truly = clock::sleeps() == sleeps;
            match answer {
                Some(None) if timed_truly && left <= LONGEST_WAIT => return Ok(None),
                Some(Some(found)) if timed_truly || !probes[found.0].must_be_steady() => return Ok(Some(found)),
                _ => {}
            }
        }
    }

    /// Clicks where `Probe::aim` said. `false` means that the target had moved, and that the click reached nothing.
    pub async fn strike(&self, point: Point) -> Result<bool> {
        self.click(point).await?;
        self.ask(&Probe::new("landed", json!([]))).await
    }

    /// A bare click, as a person's would be.
    pub async fn click(&self, Point { x, y }: Point) -> Result<()> {
        let mouse = |kind, buttons| DispatchMouseEventParams {
            button: Some(MouseButton::Left),
            buttons: Some(buttons),
            click_count: Some(1),
            force: Some(buttons as f64 / 2.0),
            ..DispatchMouseEventParams::new(kind, x, y)
        };
        let down = self.send(mouse(DispatchMouseEventType::MousePressed, 1));
        let up = self.send(mouse(DispatchMouseEventType::MouseReleased, 0));
        down.await.and(up.await).map(drop)
    }

    /// Replaces the selection in the focused box, in any script and with no key press that could submit it.
    pub async fn insert(&self, text: &str) -> Result<()> {
        self.send(InsertTextParams::new(text)).await.map(drop)
    }

    /// `None` when the document went away before it answered, and there is still time to ask the next.
    async fn ask_document<T: DeserializeOwned>(&self, probe: &Probe, deadline: Instant) -> Result<Option<T>> {
        let answer = match self.kit().await {
            Ok(kit) => self.run(&kit, probe).await,
            Err(error) => Err(error),
        };
        match answer {
            Ok(answer) => serde_json::from_str(&answer).map(Some).map_err(|cause| Error::Script(cause.to_string())),
            Err(Error::Refused(_)) if Instant::now() < deadline => {
                *self.0.kit.lock().await = None;
                Ok(None)
            }
            Err(error) => Err(error),
        }
    }

    async fn kit(&self) -> Result<String> {
        let mut held = self.0.kit.lock().await;
        if let Some(kit) = &*held {
            return Ok(kit.clone());
        }
        let (scripts, controls) = self.0.equipment.lock().unwrap().clone();
        let add = |script: &&str| {
            format!("Object.assign(kit, (() => {{ {} }})()(kit));", script.replacen("export default", "return", 1))
        };
        let parts: String = KIT.iter().chain(scripts).map(add).collect();
        let source = format!("(() => {{ 'use strict'; const kit = {{}}; {parts} return kit; }})()");
        let kit = self.evaluate(EvaluateParams::new(source)).await?.object_id.unwrap_or_default();
        self.run(&kit, &Probe::new("equip", json!([controls]))).await?;
        Ok(held.insert(kit).clone())
    }

    async fn run(&self, kit: &str, probe: &Probe) -> Result<String> {
        let call = CallFunctionOnParams {
            object_id: Some(kit.to_owned().into()),
            arguments: Some(vec![CallArgument::builder().value(json!(probe).to_string()).build()]),
            await_promise: Some(true),
            ..CallFunctionOnParams::new("function (probe) { return this.answer(probe); }")
        };
        Ok(self.evaluate(call).await?.value.unwrap_or_default())
    }

    async fn evaluate(&self, command: impl Command) -> Result<Remote> {
        match self.0.connection.send_for(Some(&self.0.session), command, LONGEST_WAIT + DEADLINE).await? {
            Evaluation { result, exception_details: None } => Ok(result),
            Evaluation { result, .. } => {
                Err(Error::Script(result.description.unwrap_or_default().lines().next().unwrap_or_default().into()))
            }
        }
    }
}

async fn attach(connection: &Connection, target: &TargetId) -> Result<Session> {
    let attach = AttachToTargetParams { flatten: Some(true), ..AttachToTargetParams::new(target.clone()) };
    Ok(connection.send(None, attach).await?.session_id.inner().as_str().into())
}

/// An open dialog stops the page. Leaving a page is our own doing, but every question of the page's is declined.
fn answer_dialogs(connection: &Connection, session: &Session) {
    let mut dialogs = connection.listen(session, &[EventJavascriptDialogOpening::IDENTIFIER]);
    let connection = connection.clone();
    tokio::spawn(async move {
        while let Some(dialog) = dialogs.recv().await {
            let leaving = dialog.read::<Value>().is_some_and(|dialog| dialog["type"] == "beforeunload");
            connection.tell(dialog.session.as_ref(), HandleJavaScriptDialogParams::new(leaving));
        }
    });
}
