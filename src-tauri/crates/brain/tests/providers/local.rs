//! Opt-in: real servers on loopback, named by `REGENT_LOCAL_MODELS` as `provider,base-url,model` with spaces between.

use brain::model::{ErrorKind, Model, Prices, Prompt};
use serde_json::{Value, json};
use war_room::ModelChoice;

use crate::mock::{SYSTEM, choice};

#[tokio::test]
#[ignore = "needs a local model server"]
async fn a_real_server_keeps_to_the_schema_and_refuses_what_overflows_its_window() {
    let servers = std::env::var("REGENT_LOCAL_MODELS").expect("REGENT_LOCAL_MODELS");
    let schema = json!({
        "type": "object",
        "properties": { "stance": { "type": "string", "enum": ["war", "peace"] } },
        "required": ["stance"],
        "additionalProperties": false,
    });
    for server in servers.split_whitespace() {
        let [provider, url, id] = server.split(',').collect::<Vec<_>>()[..] else { panic!("unreadable: {server}") };
        let choice = ModelChoice { model: Some(id.into()), ..choice(provider.parse().unwrap(), url) };
        let model = Model::new(&choice, None, Prices::default()).unwrap();
        assert!(model.is_free().await, "{url} is not known to run the model itself");
        assert!(model.test().await.unwrap().contains("offers"));
        let room = model.prompt_room().await.expect("the server names its window");
        let ask = async |user: &str| model.ask(&Prompt { system: SYSTEM, user, schema: &schema }, &|_| {}).await;

        let reply = ask("Do you want war or peace? Answer in JSON.").await.unwrap();
        println!("{provider}: {:?}, room for {room}, {reply:?}", model.list().await.unwrap());
        assert!(serde_json::from_str::<Value>(&reply.text).unwrap()["stance"].is_string());
        assert!(reply.usage.input_tokens > 0 && reply.usage.output_tokens > 0);

        // A token for each character: this passes Regent's estimate, so the server itself has to refuse it.
        let error = ask(&"7,".repeat(room / 2)).await.unwrap_err();
        println!("{provider}: {error}");
        assert_eq!(error.kind, ErrorKind::PromptTooLong);
    }
}
