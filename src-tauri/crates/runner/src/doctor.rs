//! Checking everything that a turn needs, and saying what could not be checked.

use games::{Finding, Verdict};
use war_room::{GameKind, ModelChoice, Provider, Room};
use world::names;

use crate::{Home, Remedy, Result, Trouble, reign::Reign};

fn finding(subject: &str, result: Result<String>) -> Finding {
    let (verdict, detail, control) = match result {
        Ok(detail) => (Verdict::Good, detail, None),
        Err(Trouble { message, remedy: Remedy::Teach { control } }) => (Verdict::Broken, message, Some(control)),
        Err(trouble) => (Verdict::Broken, trouble.message, None),
    };
    Finding { subject: subject.into(), verdict, detail, control }
}

fn unchecked(subject: &str, why: &str) -> Finding {
    Finding { subject: subject.into(), verdict: Verdict::Unchecked, detail: why.into(), control: None }
}

/// Some servers answer to any name, so a model that one does not list is neither good nor broken.
async fn examine_model(home: &Home, subject: &str, model: &ModelChoice, main: &ModelChoice) -> Finding {
    let found = finding(subject, home.test_model(model, main).await);
    if found.verdict == Verdict::Good && model.provider == Provider::OpenaiCompatible {
        let listed = home.list_models(model, main).await.unwrap_or_default();
        if !listed.iter().any(|listed| model.model.as_ref() == Some(&listed.id)) {
            return unchecked(subject, &found.detail);
        }
    }
    found
}

/// With `spend`, also sends one question and one order.
pub(crate) async fn examine(home: &Home, room: &Room, reign: &mut Reign, spend: bool) -> Result<Vec<Finding>> {
    let campaign = room.campaign()?;
    let model = &campaign.settings.model;
    let browser = games::find_browser();
    let mut findings = vec![
        finding("Campaign files", crate::files::check(room)),
        finding("Browser", browser.clone().map(|path| format!("Found {}.", path.display())).map_err(Trouble::from)),
        examine_model(home, "Model", model, model).await,
    ];
    if let Some(fallback) = &campaign.settings.fallback {
        findings.push(examine_model(home, "Fallback model", fallback, model).await);
    }
    if crate::about(model.provider).needs_key {
        findings.push(unchecked("The model's credit", "Only a paid question shows whether the account has any left."));
    }
    if browser.is_err() {
        findings.push(unchecked("The game", "It needs a browser."));
        return Ok(findings);
    }

    // Checking should leave nothing behind in the person's account, so no real game is created for it.
    let game = &campaign.game;
    if game.id.is_none() && game.kind != GameKind::Practice && !spend {
        let menus = async {
            crate::founding::require_game(game)?;
            let (scenario, nation) =
                (game.scenario.as_deref().unwrap_or_default(), game.nation.as_deref().unwrap_or_default());
            let nations = reign.take_seat(game).await?.game().nations(scenario).await?;
            if nations.iter().any(|offered| names::same(&offered.name, nation)) {
                return Ok(format!("{scenario} offers {nation}."));
            }
            let hint = names::did_you_mean(nation, nations.iter().map(|offered| offered.name.as_str()));
            Err(Trouble::input(format!("{scenario} offers no nation “{nation}”.{hint}")))
        };
        findings.push(finding("Sign-in and menus", menus.await));
        findings.push(unchecked("The game's controls", "The game is only created by the first play, or by a trial."));
        return Ok(findings);
    }
    match reign.examine().await {
        Ok(controls) => findings.extend(controls),
        Err(trouble) => {
            findings.extend([
                finding("The game", Err(trouble)),
                unchecked("The game's controls", "The game did not open."),
            ]);
            return Ok(findings);
        }
    }
    if spend {
        let trial = reign.try_out().await.map(|world| match world.map {
            Some(map) => {
                format!("The advisor's request held {} polities, and the order was entered.", map.polities.len())
            }
            None => "The order was entered. The state could not be parsed, so the Brain will read it as text.".into(),
        });
        findings.push(finding("One question and one order", trial));
    } else {
        findings.push(unchecked("One question and one order", "They cost credits, so only a trial sends them."));
    }
    Ok(findings)
}
