//! The page's files, embedded in the program.

use std::sync::Arc;

use axum::extract::{Path, State};
use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse, Redirect, Response};

use super::Site;
use crate::Fault;

const POLICY: &str = "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'";

macro_rules! embed {
    ($($name:literal)*) => { &[$(($name, include_str!(concat!("../../page/", $name)))),*] };
}

const FILES: &[(&str, &str)] = embed!(
    "actions.js" "advisor.js" "cache.js" "chats.js" "courier.js" "dates.js" "dialogs.js" "dom.js" "game.js" "icons.js"
    "lobby.js" "main.js" "map.js" "menu.js" "outlines.js" "panel.js" "prompt.js" "server.js" "skin.js" "state.js" "style.css"
    "timeline.js" "wire.js"
);

pub async fn shell(State(site): State<Arc<Site>>) -> Response {
    let page = include_str!("../../page/index.html")
        .replace("SKIN", &site.options.skin.to_string())
        .replace("FRAME_PASS", &site.frame_pass);
    ([(header::CONTENT_SECURITY_POLICY, POLICY)], Html(page)).into_response()
}

pub async fn game(State(site): State<Arc<Site>>, Path(id): Path<String>) -> Response {
    if !site.tables().games.contains_key(&id) {
        (StatusCode::NOT_FOUND, shell(State(site)).await).into_response()
    } else if site.options.faults.fires(Fault::LiveEngine) {
        Redirect::temporary(&format!("/live/{id}")).into_response()
    } else {
        shell(State(site)).await
    }
}

pub async fn frame() -> Html<&'static str> {
    Html(r#"<!doctype html><title>Courier</title><script src="/page/courier.js"></script>"#)
}

pub async fn file(Path(name): Path<String>) -> Result<impl IntoResponse, StatusCode> {
    let (_, text) = FILES.iter().find(|file| file.0 == name).ok_or(StatusCode::NOT_FOUND)?;
    let media_type = if name.ends_with(".css") { "text/css" } else { "text/javascript" };
    Ok(([(header::CONTENT_TYPE, media_type)], *text))
}
