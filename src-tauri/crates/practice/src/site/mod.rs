//! The web site: its routes, the games it holds, and who may talk to it.

mod far;
mod pages;
mod simple_chat;
mod store;

use std::collections::BTreeMap;
use std::fs;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use axum::extract::{DefaultBodyLimit, Request, State};
use axum::http::{Method, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use serde_json::{Value, json};
use tokio::sync::broadcast;
use tokio_util::sync::CancellationToken;

use crate::game::Input;
use crate::rules::scenario::Setup;
use crate::save::{self, Save};
use crate::{Error, Options};

/// The prompt holds every order ever given, so a long game outgrows the usual limit.
const LARGEST_REQUEST: usize = 32 << 20;

pub struct Site {
    pub options: Options,
    pub stop: CancellationToken,
    address: SocketAddr,
    far: far::FarLands,
    /// Known only to our own page, which lends it to its sandboxed frame: that frame has no origin to be known by.
    frame_pass: String,
    tables: Mutex<Tables>,
}

#[derive(Default)]
pub struct Tables {
    pub games: BTreeMap<String, Table>,
    pub forbidden_in_lobby: Vec<String>,
}

/// A game and the pages that listen to it.
pub struct Table {
    pub save: Save,
    patches: broadcast::Sender<String>,
}

impl Table {
    fn new(save: Save) -> Self {
        Self { save, patches: broadcast::Sender::new(1024) }
    }

    fn play(&mut self, input: Input) -> Result<Value, Error> {
        let outcome = self.save.play(input)?;
        // Sending fails only when no page is open to hear it.
        self.patches.send(store::line(&outcome.patch)).ok();
        Ok(outcome.reply)
    }
}

impl Site {
    pub fn open(options: Options, address: SocketAddr) -> Result<Self, Error> {
        let mut tables = Tables::default();
        if let Some(dir) = &options.save_dir {
            let unusable = |source| Error::Save { path: dir.clone(), source };
            fs::create_dir_all(dir).map_err(unusable)?;
            for entry in fs::read_dir(dir).map_err(unusable)? {
                let path = entry.map_err(unusable)?.path();
                let id = path.file_stem().unwrap_or_default().to_string_lossy();
                if uuid::Uuid::try_parse(&id).is_ok()
                    && path.extension() == Some(save::EXTENSION.as_ref())
                    && let Some(save) = Save::open(&path)?
                {
                    tables.games.insert(id.into_owned(), Table::new(save));
                }
            }
        }
        let far = far::FarLands::up_to(options.regions);
        Ok(Self {
            options,
            stop: CancellationToken::new(),
            address,
            far,
            frame_pass: new_id(),
            tables: Mutex::new(tables),
        })
    }

    pub fn origin(&self) -> String {
        format!("http://{}", self.address)
    }

    pub fn tables(&self) -> MutexGuard<'_, Tables> {
        self.tables.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn at_table<T>(&self, id: &str, act: impl FnOnce(&mut Table) -> Result<T, Error>) -> Result<T, Error> {
        act(self.tables().games.get_mut(id).ok_or_else(|| Error::UnknownGame(id.to_owned()))?)
    }

    pub fn play(&self, id: &str, input: Input) -> Result<Value, Error> {
        self.at_table(id, |table| table.play(input))
    }

    fn create(&self, setup: &Setup) -> Result<String, Error> {
        let id = new_id();
        let path = self.options.save_dir.as_ref().map(|dir| dir.join(&id).with_extension(save::EXTENSION));
        let table = Table::new(Save::create(setup, path)?);
        self.tables().games.insert(id.clone(), table);
        Ok(id)
    }
}

fn new_id() -> String {
    uuid::Builder::from_random_bytes(fastrand::u128(..).to_le_bytes()).into_uuid().to_string()
}

pub fn router(site: Arc<Site>) -> Router {
    Router::new()
        .route("/", get(Redirect::temporary("/games")))
        .route("/games", get(pages::shell))
        .route("/games/all", get(pages::shell))
        .route("/presets", get(pages::shell))
        .route("/presets/{id}", get(pages::shell))
        .route("/game/{id}", get(pages::game))
        .route("/live/{id}", get(pages::shell))
        .route("/page/map.json", get(async |site: State<Arc<Site>>| Json(site.far.map())))
        .route("/page/{file}", get(pages::file))
        .route("/simple-secure-iframe.html", get(pages::frame))
        .route("/api/simple-chat", post(simple_chat::answer))
        .route("/store/presets", get(async || Json(crate::scenarios())))
        .route("/store/games", get(store::library).post(store::create))
        .route("/store/games/{id}", get(store::listen).post(store::write))
        .route("/store/forbidden", post(store::forbidden_in_lobby))
        .route("/store/chances", post(store::chances))
        .layer(DefaultBodyLimit::max(LARGEST_REQUEST))
        .layer(middleware::from_fn_with_state(site.clone(), admit))
        .with_state(site)
}

/// Keeps other web sites out, whether they post to us directly or point a name of theirs at loopback.
async fn admit(State(site): State<Arc<Site>>, request: Request, next: Next) -> Response {
    let headers = request.headers();
    let our_host = headers.get(header::HOST).is_some_and(|host| *host == site.address.to_string());
    let our_origin = headers.get(header::ORIGIN).is_none_or(|origin| *origin == site.origin());
    // The content type is the one header that can carry the pass without a preflight.
    let our_frame =
        headers.get(header::CONTENT_TYPE).is_some_and(|kind| kind.as_bytes().ends_with(site.frame_pass.as_bytes()));
    if !(our_host && (our_origin || our_frame || request.method() == Method::GET)) {
        return refusal(StatusCode::FORBIDDEN, "The practice game answers only its own page.");
    }
    let readable_by_frame = our_frame.then_some([(header::ACCESS_CONTROL_ALLOW_ORIGIN, "null")]);
    (readable_by_frame, next.run(request).await).into_response()
}

fn refusal(status: StatusCode, reason: &str) -> Response {
    (status, Json(json!({"error": reason, "errorCode": status.as_u16(), "details": null}))).into_response()
}

impl IntoResponse for Error {
    fn into_response(self) -> Response {
        let status = match self {
            Self::UnknownGame(_) => StatusCode::NOT_FOUND,
            Self::UnknownSetup(..) => StatusCode::BAD_REQUEST,
            _ => StatusCode::INTERNAL_SERVER_ERROR,
        };
        refusal(status, &self.to_string())
    }
}
