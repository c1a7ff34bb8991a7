//! The read-only page for an OBS browser source.

mod scene;

use std::{convert::Infallible, io::ErrorKind, net::Ipv4Addr, sync::Arc, time::Duration};

use axum::{
    Router,
    extract::{Request, State},
    http::{HeaderMap, StatusCode, header},
    middleware::{self, Next},
    response::{
        IntoResponse, Response, Sse,
        sse::{Event, KeepAlive},
    },
    routing::get,
};
use futures::stream;
use runner::{Result, Trouble};
use scene::{Record, Scene};
use tokio::{net::TcpListener, sync::watch};
use tokio_util::sync::CancellationToken;

use crate::{
    following::{Change, Following},
    studio::Studio,
};

pub const DEFAULT_PORT: u16 = 7343;
/// At full speed a campaign changes far oftener than anyone can read.
const BETWEEN_SCENES: Duration = Duration::from_millis(400);
const RECONNECT: Duration = Duration::from_secs(1);

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; base-uri 'none'; \
                      form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'";
const HEADERS: [(&str, &str); 6] = [
    ("content-security-policy", POLICY),
    ("cross-origin-resource-policy", "same-origin"),
    ("cross-origin-opener-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "no-referrer"),
    ("cache-control", "no-store"),
];

/// Gives the page's address, and the work of serving it.
pub(crate) async fn open(studio: Arc<Studio>, port: u16) -> Result<(String, impl Future<Output = ()>)> {
    let unavailable = |error: std::io::Error| {
        let cause = if error.kind() == ErrorKind::AddrInUse { "it is in use".into() } else { error.to_string() };
        Trouble::input(format!("The overlay cannot have port {port}: {cause}. Choose another port."))
    };
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).await.map_err(unavailable)?;
    let address = listener.local_addr().map_err(unavailable)?;

    let (scenes, watched) = watch::channel(serde_json::json!(null).to_string());
    let file = |kind: &'static str, text: &'static str| get(async move || ([(header::CONTENT_TYPE, kind)], text));
    let routes = Router::new()
        .route("/", file("text/html; charset=utf-8", include_str!("page/index.html")))
        .route("/overlay.css", file("text/css; charset=utf-8", include_str!("page/overlay.css")))
        .route("/overlay.js", file("text/javascript; charset=utf-8", include_str!("page/overlay.js")))
        .route("/events", get(events))
        .layer(middleware::from_fn(guard))
        .with_state(watched);
    let serving = async move {
        // Connections are tasks of their own, which would outlive this one.
        let ended = CancellationToken::new();
        let _hang_up = ended.clone().drop_guard();
        let server = axum::serve(listener, routes).with_graceful_shutdown(ended.cancelled_owned());
        tokio::select! {
            _ = server.into_future() => {}
            () = compose(&studio, scenes) => {}
        }
    };
    Ok((format!("http://{address}/"), serving))
}

/// A foreign `Host` is a site whose name was pointed at this machine. The other two tell who is asking.
fn is_our_own(headers: &HeaderMap) -> bool {
    let read = |name: &str| headers.get(name).map(|value| value.to_str().unwrap_or_default());
    let host = read("host").unwrap_or_default();
    matches!(host.rsplit_once(':').map_or(host, |(name, _)| name), "127.0.0.1" | "localhost")
        && read("origin").is_none_or(|origin| origin.strip_prefix("http://") == Some(host))
        && read("sec-fetch-site").is_none_or(|site| matches!(site, "none" | "same-origin"))
}

async fn guard(request: Request, next: Next) -> Response {
    if !is_our_own(request.headers()) {
        return (StatusCode::FORBIDDEN, HEADERS, "Open the overlay by its own address.").into_response();
    }
    (HEADERS, next.run(request).await).into_response()
}

async fn events(State(mut scenes): State<watch::Receiver<String>>) -> impl IntoResponse {
    scenes.mark_changed();
    let events = stream::unfold(scenes, async |mut scenes| {
        scenes.changed().await.ok()?;
        let event = Event::default().retry(RECONNECT).data(&*scenes.borrow_and_update());
        Some((Ok::<_, Infallible>(event), scenes))
    });
    Sse::new(events).keep_alive(KeepAlive::default())
}

/// Makes one scene for all who watch, and reads the campaign's files only when they may have changed.
async fn compose(studio: &Studio, scenes: watch::Sender<String>) {
    let (mut following, mut on_air) = (Following::new(studio.desk.subscribe()), studio.on_air.subscribe());
    let (mut record, mut revision) = (None, None);
    loop {
        tokio::select! {
            biased;
            change = following.changed() => if change == Change::Desk {
                (record, revision) = (None, None);
            },
            _ = on_air.changed() => {}
        }
        let status = following.status();
        if let Some(desk) = following.desk()
            && revision.replace(status.revision) != Some(status.revision)
        {
            // A file that is being edited by hand leaves the last scene up.
            match tokio::task::spawn_blocking(move || Record::read(&desk)).await {
                Ok(Ok(read)) => record = Some(read),
                failed => tracing::warn!(?failed, "the overlay cannot read the campaign"),
            }
        }
        let on_air = on_air.borrow_and_update().clone();
        let scene = serde_json::json!(record.as_ref().map(|record| Scene::of(record, &status, &on_air))).to_string();
        if *scenes.borrow() != scene {
            scenes.send_replace(scene);
        }
        tokio::time::sleep(BETWEEN_SCENES).await;
    }
}
