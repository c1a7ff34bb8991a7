//! What Firestore does for the real site: free reads and writes, and a listen channel that never closes.

use std::convert::Infallible;
use std::sync::Arc;

use axum::Json;
use axum::body::Body;
use axum::extract::{Path, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use futures::{Stream, StreamExt, stream};
use serde_json::{Value, json};
use tokio::sync::broadcast;

use super::{Site, refusal};
use crate::game::{Game, Input};
use crate::rules::scenario::Setup;
use crate::{Error, Fault};

pub async fn library(State(site): State<Arc<Site>>) -> Json<Value> {
    let tables = site.tables();
    let games = tables.games.iter().map(|(id, table)| (id, &table.save.game));
    Json(games.map(|(id, game)| json!({"id": id, "title": game.setup.title, "round": game.board.round})).collect())
}

pub async fn create(State(site): State<Arc<Site>>, Json(setup): Json<Setup>) -> Result<Json<String>, Error> {
    site.create(&setup).map(Json)
}

/// Answers whether the input was saved.
pub async fn write(State(site): State<Arc<Site>>, Path(id): Path<String>, Json(input): Json<Input>) -> Response {
    match input {
        Input::Order(_) if site.options.faults.fires(Fault::OrderNotSaved) => Json(false).into_response(),
        Input::Order(_) | Input::Say { .. } | Input::Forbidden(_) => {
            site.play(&id, input).map(|_| Json(true)).into_response()
        }
        _ => refusal(StatusCode::BAD_REQUEST, "Only orders and messages can be written to a game."),
    }
}

pub async fn forbidden_in_lobby(State(site): State<Arc<Site>>, Json(control): Json<String>) -> Json<bool> {
    site.tables().forbidden_in_lobby.push(control);
    Json(true)
}

/// Gives each fault that the page acts out its chance, and answers with those that fire.
pub async fn chances(State(site): State<Arc<Site>>, Json(mut faults): Json<Vec<Fault>>) -> Json<Vec<Fault>> {
    faults.retain(|&fault| site.options.faults.fires(fault));
    Json(faults)
}

pub fn line(patch: &Value) -> String {
    serde_json::to_string(patch).unwrap_or_default() + "\n"
}

/// One patch a line: the game so far, then `ready`, then whatever happens next.
/// The past is played again for each listener, so that the server need not keep it in memory.
pub async fn listen(State(site): State<Arc<Site>>, Path(id): Path<String>) -> Result<Response, Error> {
    let ((mut game, mut beginning), inputs, patches) = site.at_table(&id, |table| {
        Ok((Game::begin(&table.save.game.setup)?, table.save.inputs.clone(), table.patches.subscribe()))
    })?;
    if let Some(changes) = beginning["changes"].as_array_mut() {
        changes.extend(site.far.changes(&game.setup.nation));
    }
    let ready = json!({"kind": "ready", "broke": site.options.faults.is_on(Fault::EmptyBalance)});
    let past = inputs.into_iter().map(move |input| game.apply(&input).patch);
    let past = [beginning].into_iter().chain(past).chain([ready]).map(|patch| line(&patch));
    let flips =
        heard(site.options.faults.flips()).map(|(fault, on)| line(&json!({"kind": "flip", "fault": fault, "on": on})));
    // The patches end only for a page that has fallen too far behind to catch up.
    let patches = heard(patches).chain(stream::iter([line(&json!({"kind": "reload"}))]));
    let lines = stream::iter(past).chain(stream::select(patches, flips));
    let body = Body::from_stream(lines.take_until(site.stop.clone().cancelled_owned()).map(Ok::<_, Infallible>));
    Ok(([(header::CONTENT_TYPE, "application/x-ndjson"), (header::CACHE_CONTROL, "no-store")], body).into_response())
}

fn heard<T: Clone + Send>(receiver: broadcast::Receiver<T>) -> impl Stream<Item = T> {
    stream::unfold(receiver, |mut receiver| async { Some((receiver.recv().await.ok()?, receiver)) })
}
