//! Keys as the app handles them. Each test runs itself again in an environment of its own.
#![cfg(target_os = "linux")]

use std::{env, path::Path, process::Command};

use runner::{
    Desk, Founding, Home, KeyPlace,
    war_room::{ModelChoice, Provider, Settings},
};

const KEY: &str = "a-key-for-one-provider";

/// `None` in the outer test, once the inner one has passed. `wrapper` is given the command that runs it.
fn inner_home(test: &str, wrapper: &[&str]) -> Option<Home> {
    if let Some(home) = env::var_os("REGENT_INNER_HOME") {
        return Some(Home::at(Path::new(&home).join("regent")));
    }
    let scratch = tempfile::tempdir().unwrap();
    let mut command = Command::new(wrapper[0]);
    command.args(&wrapper[1..]).arg(env::current_exe().unwrap()).args(["--exact", test]);
    command.env_clear().env("PATH", env::var_os("PATH").unwrap());
    command.envs(["REGENT_INNER_HOME", "HOME", "XDG_RUNTIME_DIR"].map(|name| (name, scratch.path())));
    let output = command.output().unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("1 passed"), "{output:?}");
    None
}

fn at(provider: Provider, base_url: Option<&str>) -> ModelChoice {
    ModelChoice { provider, model: Some("m".into()), base_url: base_url.map(Into::into) }
}

#[tokio::test]
async fn a_real_keychain_keeps_a_key_for_its_address_alone() {
    let unlocked = r#"echo secret | gnome-keyring-daemon --foreground --unlock --components=secrets >/dev/null 2>&1 &
        for _ in $(seq 300); do
            dbus-send --print-reply --dest=org.freedesktop.DBus / org.freedesktop.DBus.GetNameOwner \
                string:org.freedesktop.secrets >/dev/null 2>&1 && break
            sleep 0.1
        done
        "$@"; kill $!"#;
    let wrapper = ["dbus-run-session", "--", "sh", "-c", unlocked, "sh"];
    let Some(home) = inner_home("a_real_keychain_keeps_a_key_for_its_address_alone", &wrapper) else { return };
    let [ours, other] = ["localhost:1", "localhost:2"].map(|address| at(Provider::Openai, Some(address)));
    home.save_key(&ours, KEY.into()).await.unwrap();

    let later = Home::at(home.root().into());
    assert_eq!(later.key_place(&ours, &ours).await, Some(KeyPlace::Keychain));
    assert_eq!(later.key_place(&other, &other).await, None);
    later.save_key(&ours, String::new()).await.unwrap();
    assert_eq!(later.key_place(&ours, &ours).await, None);
}

#[tokio::test]
async fn the_general_key_does_not_follow_the_provider_that_is_chosen_in_a_form() {
    let test = "the_general_key_does_not_follow_the_provider_that_is_chosen_in_a_form";
    let Some(home) = inner_home(test, &["env", &format!("REGENT_API_KEY={KEY}")]) else { return };
    // Bound and not listening, so that a request to it reaches nothing.
    let socket = tokio::net::TcpSocket::new_v4().unwrap();
    socket.bind("127.0.0.1:0".parse().unwrap()).unwrap();
    let gemini = at(Provider::Gemini, Some(&socket.local_addr().unwrap().to_string()));
    let openrouter = at(Provider::Openrouter, None);
    let dir = home.campaign_dir("first").unwrap();
    Founding::default().create(&dir).unwrap();
    let desk = Desk::open(&home, &dir, true).unwrap();
    let save = |model: &ModelChoice| desk.save_settings(Settings { model: model.clone(), ..Settings::default() });
    let in_form = async |model: &ModelChoice| home.key_place(model, &home.saved_main(model.clone())).await;

    save(&gemini).unwrap();
    assert_eq!([in_form(&gemini).await, in_form(&openrouter).await], [Some(KeyPlace::Environment), None]);
    home.list_models(&gemini, &gemini).await.unwrap_err();
    save(&openrouter).unwrap();
    assert_eq!([in_form(&gemini).await, in_form(&openrouter).await], [Some(KeyPlace::Environment), None]);
}
