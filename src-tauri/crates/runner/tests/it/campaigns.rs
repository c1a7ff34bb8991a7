use runner::{
    Desk,
    war_room::{Campaign, GameKind, Limits, ModelChoice, Provider, Settings},
};

use crate::campaign;

fn served_at(base_url: &str) -> ModelChoice {
    ModelChoice { provider: Provider::Gemini, model: None, base_url: Some(base_url.into()) }
}

#[test]
fn an_export_imports_whole_but_cannot_choose_where_keys_go() {
    let (scratch, home, desk) = campaign();
    desk.direct("Hold the Rhine").unwrap();
    let (model, fallback) = (served_at("https://models.example"), Some(served_at("http://127.0.0.1:1")));
    let limits = Limits { dollars_per_day: Some(500.0), turns_per_day: Some(9_000), balance_floor: Some(0.0) };
    let as_sent = |campaign: &mut Campaign| {
        campaign.settings = Settings { model, fallback: fallback.clone(), limits, ..Settings::default() };
        (campaign.game.kind, campaign.game.site) = (GameKind::PaxHistoria, Some("https://games.example/".into()));
    };
    let sent = desk.room().edit_campaign(as_sent).unwrap();
    let zip = scratch.path().join("export.zip");
    home.export_campaign("first", &zip).unwrap();

    let id = home.import_campaign(&zip).unwrap();
    let copy = Desk::open(&home, &home.campaign_dir(&id).unwrap(), true).unwrap().overview().unwrap();
    assert_eq!(copy.directives[0].directive.text, "Hold the Rhine");
    assert_eq!((copy.campaign.settings.model.base_url, copy.campaign.settings.fallback), (None, fallback));
    assert_eq!((copy.campaign.settings.limits, copy.campaign.game.site), (Limits::default(), None));

    home.trust_campaign(&sent).unwrap();
    let own = home.campaign_dir(&home.import_campaign(&zip).unwrap()).unwrap();
    let own = Desk::open(&home, &own, true).unwrap().room().campaign().unwrap();
    assert_eq!((own.game, own.settings.model), (sent.game, sent.settings.model));

    std::fs::write(&zip, "not a zip").unwrap();
    assert!(home.import_campaign(&zip).unwrap_err().message.contains("not an exported campaign"));
    assert_eq!(home.campaigns().unwrap().len(), 3);
}

#[test]
fn an_id_is_never_a_path_and_a_broken_campaign_is_still_listed() {
    let (_scratch, home, desk) = campaign();
    assert!(["..", "../x", "/etc", "a/b", ""].iter().all(|id| home.campaign_dir(id).is_err()));
    assert_eq!(home.unused_id("../Côte d'Ivoire 日本").unwrap(), "cote-d-ivoire-1");
    std::fs::write(desk.room().path("campaign.json"), "{").unwrap();
    assert!(home.campaigns().unwrap()[0].problem.as_ref().unwrap().contains("campaign.json"));
}
