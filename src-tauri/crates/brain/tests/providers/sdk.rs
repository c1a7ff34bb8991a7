//! Opt-in: `REGENT_SDK_PYTHON` names a Python that has the packages in `requirements.txt`.

use std::process::Command;

use serde_json::{Value, json};
use war_room::Provider;

use crate::samples::{PROVIDERS, cut_off, finished, listing, refused};
use crate::{failures, requests};

#[tokio::test]
#[ignore = "needs the providers' SDKs"]
async fn requests_and_mock_responses_fit_the_providers_own_sdks() {
    let python = std::env::var_os("REGENT_SDK_PYTHON").expect("REGENT_SDK_PYTHON");
    let mut samples = Vec::new();
    let mut add = |kind: &str, bodies: Vec<(Provider, Value)>| {
        samples.extend(
            bodies.into_iter().map(|(provider, body)| json!({ "provider": provider, "kind": kind, "body": body })),
        );
    };
    add("request", requests::all().await);
    add("response", PROVIDERS.map(|provider| (provider, finished(provider))).into());
    add("response", cut_off());
    add("response", refused().into_iter().map(|(provider, body, _)| (provider, body)).collect());
    add("listing", PROVIDERS.map(|provider| (provider, listing(provider).1)).into());
    add("error", failures::lasting().into_iter().map(|(provider, _, body, _)| (provider, body)).collect());
    add("error", failures::passing().into_iter().map(|(provider, _, body)| (provider, body)).collect());

    let file = tempfile::NamedTempFile::new().unwrap();
    serde_json::to_writer(&file, &samples).unwrap();
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/providers/sdk_check.py");
    assert!(Command::new(python).arg(script).arg(file.path()).status().unwrap().success());
}
