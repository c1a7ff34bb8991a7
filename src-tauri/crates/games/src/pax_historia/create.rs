//! The site's menus, and creating a game through either of its known flows.

use std::{collections::HashSet, time::Duration};

use async_trait::async_trait;
use browser::Probe;
use serde_json::json;
use world::names;

use super::{
    PaxHistoria,
    opening::{Loaded, in_a_game, signed_out},
    option, site,
};
use crate::{
    Error, ErrorKind, Lobby, Nation, Result, Scenario, Setup,
    cards::{Card, pick},
    hand::{MOMENT, PATIENCE},
};

const PRESETS: &str = "create.preset";
const NATIONS: &str = "create.nation";
/// Lists start as skeletons, and a dialog has been seen to take over ten seconds.
const LISTING: Duration = Duration::from_secs(30);
const GAME_LINK: &str = r"^/game/([\w-]{1,128})/?$";

fn preset_name(card: &Card) -> Option<String> {
    let labelled = card
        .labels
        .iter()
        .find_map(|label| ["Open ", "Ouvrir ", "Открыть "].iter().find_map(|verb| label.strip_prefix(verb)));
    labelled.map(String::from).or_else(|| card.name())
}

fn find_preset<'a>(cards: &'a [Card], wanted: &str) -> Option<&'a Card> {
    let slug = |card: &'a Card| card.link.as_deref()?.split('?').next()?.rsplit('/').next();
    let named = cards.iter().find(|card| preset_name(card).is_some_and(|name| names::same(&name, wanted)));
    named.or_else(|| cards.iter().find(|card| slug(card) == Some(wanted.trim())))
}

fn unlisted(what: &str) -> Error {
    Error::new(
        ErrorKind::Transient,
        format!("The site did not list its {what}. Try again, or create the game in Chrome and paste its address."),
    )
}

#[async_trait]
impl Lobby for PaxHistoria {
    async fn prepare_game(&mut self, setup: &Setup) -> Result<Option<Vec<String>>> {
        // Whatever keeps the library from being read is met again, and named, on the way to the form.
        let library = self.library(&[], Duration::ZERO).await.unwrap_or_default();
        self.fill_form(setup).await?;
        Ok(library)
    }

    async fn begin_game(&mut self, _: &Setup) -> Result<Result<String>> {
        let started = self.press_start().await?;
        if let Ok(id) = &started {
            self.game = Loaded::Starting(id.clone());
        }
        Ok(started)
    }

    async fn games_besides(&mut self, known: &[String]) -> Result<Option<Vec<String>>> {
        self.library(known, PATIENCE).await
    }
}

impl PaxHistoria {
    /// The games in the library that are not `known`, waiting this long for one once the page has loaded.
    async fn library(&self, known: &[String], patience: Duration) -> Result<Option<Vec<String>>> {
        let hand = &self.hand;
        self.visit("/games").await?;
        let others = Probe::new("linkedBesides", json!([GAME_LINK, known])).steady(MOMENT / 4);
        let ends =
            [Probe::new("refused", json!([])), others.clone(), Probe::new("filled", json!([])).steady(MOMENT / 4)];
        let found = match hand.wait(&ends, &[], PATIENCE + patience).await? {
            Some((1, ids)) => Some(ids),
            _ if hand.sees("sign.signed_out").await? => return Err(signed_out()),
            Some((2, _)) => hand.wait(&[others], &[], patience).await?.map(|(_, ids)| ids),
            _ => return Ok(None),
        };
        Ok(found.map_or(Some(Vec::new()), |ids| serde_json::from_value(ids).ok()))
    }

    async fn presets(&self, wanted: Option<&str>) -> Result<Vec<Card>> {
        self.visit("/presets").await?;
        let probes = [Probe::shown(PRESETS), Probe::new("refused", json!([])).steady(MOMENT)];
        let Some((0, _)) = self.hand.wait(&probes, &[], LISTING).await? else { return Err(unlisted("presets")) };
        self.hand
            .browse(PRESETS, MOMENT, |cards| wanted.is_some_and(|wanted| find_preset(cards, wanted).is_some()))
            .await
    }

    pub(super) async fn list_presets(&self) -> Result<Vec<Scenario>> {
        let mut seen = HashSet::new();
        let scenario = |card: &Card| {
            let name = preset_name(card).filter(|name| seen.insert(names::key(name)))?;
            let description =
                card.pieces.iter().filter(|piece| !names::same(piece, &name)).max_by_key(|piece| piece.len());
            Some(Scenario { description: description.cloned(), name })
        };
        Ok(self.presets(None).await?.iter().filter_map(scenario).collect())
    }

    /// Opens a preset's picker and reads its cards, as far as the one wanted.
    async fn picker(&self, scenario: &str, wanted: Option<&str>) -> Result<Vec<Card>> {
        let hand = &self.hand;
        let presets = self.presets(Some(scenario)).await?;
        let known = || presets.iter().filter_map(preset_name).collect::<Vec<_>>();
        let preset = find_preset(&presets, scenario).ok_or_else(|| Error::unknown("scenario", scenario, known()))?;
        match preset.link.as_deref().and_then(|link| link.strip_prefix(&self.site.origin().ascii_serialization())) {
            Some(path) if path.starts_with("/presets/") => self.visit(path).await?,
            _ => hand.press(preset.target(PRESETS)).await?,
        }
        hand.until(Probe::shown("create.play"), LISTING).await?;
        let page = hand.cards(NATIONS).await?;
        let offered = |cards: Vec<Card>| -> Vec<Card> {
            cards.into_iter().filter(|card| !page.contains(card) && card.name().is_some()).collect()
        };
        let found = |cards: &[Card]| wanted.is_some_and(|wanted| pick(&offered(cards.into()), wanted).is_some());

        let old: Vec<&String> = page.iter().map(|card| &card.text).collect();
        // One new button may be part of the picker's frame, with the nations still to load.
        let [several, one] = [2, 1].map(|least| Probe::new("beyond", json!([NATIONS, old, least])));
        let listed = [several, one.clone().steady(4 * MOMENT)];
        // A page that is still starting ignores the press.
        for _ in 0..3 {
            hand.press("create.play").await?;
            if hand.answered(4 * MOMENT).await? || hand.until(one.clone(), Duration::ZERO).await? {
                break;
            }
        }
        hand.wait(&[&listed[..], &[Probe::shown("create.all")]].concat(), &[], LISTING).await?;
        if !found(&hand.cards(NATIONS).await?) && hand.sees("create.all").await? {
            hand.press("create.all").await?;
            hand.answered(MOMENT).await?;
            hand.wait(&listed, &[], LISTING).await?;
        }
        let mut cards = offered(hand.browse(NATIONS, 2 * MOMENT, found).await?);
        if let Some(wanted) = wanted.filter(|_| !found(&cards))
            && hand.sees("create.search").await?
            && hand.fill("create.search", wanted).await?
        {
            cards.extend(offered(hand.browse(NATIONS, MOMENT, found).await?));
        }
        if cards.is_empty() { Err(unlisted("nations")) } else { Ok(cards) }
    }

    pub(super) async fn list_nations(&self, scenario: &str) -> Result<Vec<Nation>> {
        let mut seen = HashSet::new();
        let nation = |card: &Card| {
            Some(Nation { name: card.name().filter(|name| seen.insert(names::key(name)))?, regions: card.regions() })
        };
        Ok(self.picker(scenario, None).await?.iter().filter_map(nation).collect())
    }

    pub(super) async fn start_game(&self, setup: &Setup) -> Result<String> {
        self.fill_form(setup).await?;
        self.press_start().await?
    }

    async fn fill_form(&self, setup: &Setup) -> Result<()> {
        let hand = &self.hand;
        let difficulty = option("difficulty", &site::DIFFICULTIES, &setup.difficulty)?;
        let quality = option("quality", &site::QUALITIES, &setup.quality)?;
        let cards = self.picker(&setup.scenario, Some(&setup.nation)).await?;
        let known: Vec<String> = cards.iter().filter_map(Card::name).collect();
        let card = pick(&cards, &setup.nation)
            .ok_or_else(|| Error::unknown("nation in this scenario", &setup.nation, &known))?;
        hand.press(card.target(NATIONS)).await?;
        self.confirm_nation(&card.name().unwrap_or_default(), &known).await?;

        hand.until(Probe::shown("create.start"), LISTING).await?;
        self.choose("difficulty", &difficulty, Duration::ZERO).await?;
        // The list of models may load after the rest of the form.
        let late = if hand.sees("difficulty.sign").await? { 3 * MOMENT } else { Duration::ZERO };
        self.choose("quality", &quality, late).await?;
        if hand.ask::<Option<String>>("draft", json!(["create.name"])).await?.is_some_and(|name| name.is_empty()) {
            hand.fill("create.name", &setup.nation).await?;
        }
        hand.ready("create.start".into()).await
    }

    async fn press_start(&self) -> Result<Result<String>> {
        let pressed = self.hand.commit("create.start".into()).await?;
        Ok(self.started_game(pressed).await.map_err(Error::once_created))
    }

    async fn started_game(&self, pressed: Result<()>) -> Result<String> {
        pressed?;
        self.through_intro(&[in_a_game()]).await?;
        self.shown_game().await?.ok_or_else(|| Error::new(ErrorKind::Transient, "Start Game did not lead to a game."))
    }

    /// The button names whom the game takes to be chosen, which checks our reading of the cards.
    async fn confirm_nation(&self, wanted: &str, known: &[String]) -> Result<()> {
        let hand = &self.hand;
        hand.ready("create.confirm".into()).await?;
        let names_another = |buttons: &[Card]| {
            let label = format!(" {}", buttons.first().map(|button| names::key(&button.text)).unwrap_or_default());
            let named = known.iter().filter(|name| label.ends_with(&format!(" {}", names::key(name))));
            named.max_by_key(|name| name.len()).is_some_and(|name| !names::same(name, wanted))
        };
        let buttons = hand.cards("create.confirm").await?;
        if names_another(&buttons) {
            hand.cards_change("create.confirm", &buttons, PATIENCE).await?;
            if names_another(&hand.cards("create.confirm").await?) {
                let message =
                    format!("The game would not select {wanted}. Create the game in Chrome and paste its address.");
                return Err(Error::new(ErrorKind::NeedsPerson, message));
            }
        }
        hand.press("create.confirm").await
    }

    /// The older flow offers no such choice. Where one is shown, the game does not start until ours is made.
    async fn choose(&self, menu: &str, choice: &str, patience: Duration) -> Result<()> {
        let hand = &self.hand;
        let (sign, opener) = (format!("{menu}.sign"), format!("{menu}.menu"));
        let offered = [
            Probe::shown(choice),
            Probe::new("pickOption", json!([choice])),
            Probe::new("anyShown", json!([[&sign, &opener]])),
        ];
        let Some((0 | 2, _)) = hand.wait(&offered, &[], patience).await? else { return Ok(()) };
        if !hand.sees(choice).await? && hand.sees(&opener).await? {
            hand.press(&*opener).await?;
        }
        hand.press(choice).await?;
        if hand.until(Probe::new("chosen", json!([choice])), PATIENCE).await? {
            Ok(())
        } else {
            Err(hand.why_not(choice.into()).await)
        }
    }
}
