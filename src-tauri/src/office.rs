//! The campaign that is open in the window, and the tasks that keep the window told about it.

use std::{
    sync::{Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use broadcast::Broadcast;
use futures::{
    FutureExt, StreamExt,
    future::{BoxFuture, OptionFuture, Shared},
};
use runner::{
    Desk, Ending, Halt, Home, Job, Result, Status, Trouble,
    war_room::{GameChoice, GameKind},
};
use serde::Serialize;
use tauri::{
    AppHandle,
    async_runtime::{spawn, spawn_blocking},
    ipc::Channel,
};
use tauri_specta::Event;
use tokio::sync::Notify;
use tokio_util::task::AbortOnDropHandle;

use crate::tray;

/// A fast game changes its status hundreds of times a second, which nobody can read.
const STATUS_PACE: Duration = Duration::from_millis(200);

#[derive(Debug, Clone, Serialize, specta::Type, Event)]
pub struct StatusChanged {
    id: String,
    status: Status,
}

pub struct Office {
    pub home: Home,
    pub broadcast: Broadcast,
    /// Ends every What if that is being thought about.
    pub stop_what_if: Notify,
    open: Mutex<Option<Open>>,
}

type Showing = Shared<BoxFuture<'static, Result<Ending>>>;

struct Open {
    id: String,
    desk: Desk,
    /// The practice game being brought up for the live view. Nobody asked for that, so a job waits for it.
    showing: Option<Showing>,
    _herald: AbortOnDropHandle<()>,
    camera: Option<AbortOnDropHandle<()>>,
}

impl Open {
    fn unfinished_showing(&self) -> Option<Showing> {
        self.showing.clone().filter(|showing| showing.peek().is_none())
    }

    fn show_practice(&mut self) {
        if self.showing.is_none() && self.desk.room().campaign().is_ok_and(|it| it.game.kind == GameKind::Practice) {
            let desk = self.desk.clone();
            spawn(self.showing.insert(async move { desk.run(Job::Show).await }.boxed().shared()).clone());
        }
    }
}

impl Office {
    pub fn new(home: Home) -> Self {
        Self { home, broadcast: Broadcast::default(), stop_what_if: Notify::new(), open: Mutex::default() }
    }

    fn slot(&self) -> MutexGuard<'_, Option<Open>> {
        self.open.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn with<T>(&self, id: &str, read: impl FnOnce(&mut Open) -> T) -> Option<T> {
        self.slot().as_mut().filter(|open| open.id == id).map(read)
    }

    /// The desk of any campaign, open or not, for reading and editing it.
    pub fn desk(&self, id: &str) -> Result<Desk> {
        match self.with(id, |open| open.desk.clone()) {
            Some(desk) => Ok(desk),
            None => Desk::open(&self.home, &self.home.campaign_dir(id)?, false),
        }
    }

    pub fn is_open(&self, id: &str) -> bool {
        self.with(id, |_| ()).is_some()
    }

    pub fn open_id(&self) -> Option<String> {
        self.slot().as_ref().map(|open| open.id.clone())
    }

    pub fn is_mid_turn(&self) -> bool {
        self.slot().as_ref().is_some_and(|open| open.unfinished_showing().is_none() && open.desk.is_busy())
    }

    pub fn halt(&self, halt: Halt) {
        if let Some(open) = &*self.slot() {
            open.desk.halt(halt);
        }
    }

    pub async fn open(&self, app: &AppHandle, id: &str) -> Result<()> {
        if self.is_open(id) {
            return Ok(());
        }
        let desk = self.desk(id)?;
        // Its journal is read while the last campaign's browser closes.
        let reading = desk.clone();
        spawn_blocking(move || reading.preload());
        self.close().await;
        let herald = AbortOnDropHandle::new(tokio::spawn(herald(app.clone(), id.into(), desk.clone())));
        self.broadcast.follow(Some(desk.clone()));
        *self.slot() = Some(Open { id: id.into(), desk, showing: None, _herald: herald, camera: None });
        Ok(())
    }

    /// Lets a started jump finish.
    pub async fn close(&self) {
        let Some((desk, showing)) = self.slot().as_ref().map(|open| (open.desk.clone(), open.unfinished_showing()))
        else {
            return;
        };
        desk.halt(Halt::Now);
        OptionFuture::from(showing).await;
        desk.close().await;
        self.broadcast.follow(None);
        self.slot().take();
    }

    /// The open campaign's desk, once it is free of what nobody asked for. `None` if Stop was pressed meanwhile.
    pub async fn ready(&self, id: &str) -> Result<Option<Desk>> {
        let open = self.with(id, |open| (open.desk.clone(), open.unfinished_showing()));
        let (desk, showing) = open.ok_or_else(|| Trouble::input("Open that campaign first."))?;
        let stopped = OptionFuture::from(showing).await == Some(Ok(Ending::Stopped));
        Ok((!stopped).then_some(desk))
    }

    /// The home, for visiting `game`. Chrome's profile has one user at a time, so an idle campaign gives it up.
    pub async fn home_for(&self, game: &GameChoice) -> &Home {
        let on_profile = |desk: &Desk| desk.room().campaign().is_ok_and(|it| it.game.kind != GameKind::Practice);
        let desk = self.slot().as_ref().map(|open| open.desk.clone());
        if let Some(desk) = desk.filter(|desk| game.kind != GameKind::Practice && on_profile(desk) && !desk.is_busy()) {
            desk.close().await;
        }
        &self.home
    }

    /// Sends the live view to `screen` at its width, or stops making it.
    pub fn film(&self, id: &str, screen: Option<(Channel<String>, u32)>) {
        self.with(id, |open| {
            open.camera = screen.map(|(screen, width)| {
                open.show_practice();
                let mut frames = open.desk.frames(width).boxed();
                AbortOnDropHandle::new(tokio::spawn(async move {
                    while frames.next().await.is_some_and(|frame| screen.send(frame).is_ok()) {}
                }))
            });
        });
    }
}

async fn herald(app: AppHandle, id: String, desk: Desk) {
    let mut statuses = desk.status();
    statuses.mark_changed();
    while statuses.changed().await.is_ok() {
        let status = statuses.borrow_and_update().clone();
        tray::show(&app, &status);
        StatusChanged { id: id.clone(), status }.emit(&app).ok();
        tokio::time::sleep(STATUS_PACE).await;
    }
}
