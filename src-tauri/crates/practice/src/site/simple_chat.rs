//! `/api/simple-chat`: every paid request. The rules answer in place of a model, so the prompt itself goes unread.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, Bytes};
use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use futures::{StreamExt, stream};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Site, Table, refusal};
use crate::game::{Input, Stage};
use crate::rules::advisor;
use crate::rules::week::{self, Twists};
use crate::{Error, Fault, Faults};

const CHUNK: usize = 256;
const SLOW_ADVISOR: Duration = Duration::from_millis(1500);

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Request {
    #[serde(rename = "gameID")]
    game_id: String,
    prompt_stage: Stage,
    round: u32,
    #[serde(default)]
    context: Context,
}

/// What a model would have read in the prompt.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Context {
    text: String,
    chat: String,
    speaker: String,
    days: u16,
}

enum Reply {
    Whole(Value),
    Slow(Value),
    Cut,
    Never,
    Refused(StatusCode, &'static str),
}

/// Takes bytes, since the sandboxed frame cannot name a JSON content type without a preflight.
pub async fn answer(State(site): State<Arc<Site>>, body: Bytes) -> Result<Response, Error> {
    let Ok(request) = serde_json::from_slice::<Request>(&body) else {
        return Ok(refusal(StatusCode::BAD_REQUEST, "The request is not one that the practice game's page sends."));
    };
    let body = match site.at_table(&request.game_id.clone(), |table| reply(table, &site.options.faults, request))? {
        Reply::Refused(status, reason) => return Ok(refusal(status, reason)),
        Reply::Whole(value) => chunked(&value),
        Reply::Slow(value) => {
            tokio::time::sleep(SLOW_ADVISOR).await;
            chunked(&value)
        }
        Reply::Cut => Body::from_stream(stream::iter([Ok(r#"{"events":[{"date":""#)]).chain(stream::once(async {
            // Lets the first chunk leave. Chrome sends a request again when a reused connection dies before any reply.
            tokio::task::yield_now().await;
            Err(io::Error::other("the connection was cut"))
        }))),
        Reply::Never => {
            Body::from_stream(stream::pending::<io::Result<Bytes>>().take_until(site.stop.clone().cancelled_owned()))
        }
    };
    Ok(([(header::CONTENT_TYPE, "application/json; charset=utf-8")], body).into_response())
}

fn chunked(value: &Value) -> Body {
    let chunks: Vec<_> = value.to_string().as_bytes().chunks(CHUNK).map(Bytes::copy_from_slice).collect();
    Body::from_stream(stream::iter(chunks).map(io::Result::Ok))
}

fn reply(table: &mut Table, faults: &Faults, request: Request) -> Result<Reply, Error> {
    let Request { prompt_stage: stage, round, context: Context { text, chat, speaker, days }, .. } = request;
    if round != table.save.game.board.round {
        return Ok(Reply::Refused(StatusCode::CONFLICT, "That round is over. Reload the game."));
    }
    if stage != Stage::EventConsolidator && faults.fires(Fault::EmptyBalance) {
        return Ok(Reply::Refused(StatusCode::PAYMENT_REQUIRED, "You have no tokens left."));
    }
    if stage == Stage::ChatWithAdvisor && faults.fires(Fault::AdvisorError) {
        return Ok(Reply::Refused(StatusCode::INTERNAL_SERVER_ERROR, "The advisor could not answer. Try again."));
    }
    table.play(Input::Paid { stage, round })?;
    let game = &table.save.game;
    Ok(match stage {
        Stage::ChatWithAdvisor if faults.fires(Fault::SlowAdvisor) => Reply::Slow(table.play(Input::Ask(text))?),
        Stage::ChatWithAdvisor => Reply::Whole(table.play(Input::Ask(text))?),
        Stage::ChatWithUser if faults.fires(Fault::ChatNeverAnswers) => Reply::Never,
        Stage::ChatWithUser => Reply::Whole(table.play(Input::Answer { chat, speaker })?),
        Stage::NextSpeaker => Reply::Whole(json!({"nextSpeaker": game.next_speaker(&chat)})),
        Stage::DescriptionToAction => Reply::Whole(json!({"message": format!("By decree of the government: {text}")})),
        Stage::Actions => Reply::Whole(json!({"message": advisor::advise(&game.board, "")})),
        Stage::EventConsolidator => Reply::Whole(json!({"message": text})),
        Stage::JumpForward | Stage::AutoJumpForward => jump(table, faults, days.max(1))?,
    })
}

fn jump(table: &mut Table, faults: &Faults, days: u16) -> Result<Reply, Error> {
    if faults.fires(Fault::EmptyJump) {
        return Ok(Reply::Whole(json!({"events": []})));
    }
    if faults.fires(Fault::JumpLost) {
        return Ok(Reply::Cut);
    }
    let game = &table.save.game;
    let twists = Twists {
        false_conquest: week::orders_an_invasion(&game.board, &game.orders) && faults.fires(Fault::FalseConquest),
        rename: faults.fires(Fault::RenameNation),
    };
    let events = table.play(Input::Jump { days, twists })?;
    if faults.fires(Fault::ChatOpenedByJump) {
        table.play(Input::Overture)?;
    }
    Ok(if faults.fires(Fault::JumpSavedButCut) { Reply::Cut } else { Reply::Whole(events) })
}
