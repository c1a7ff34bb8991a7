//! Objectives, directives and the tests that they share with steps.

use std::collections::HashSet;

use war_room::{
    Digest, Ledger,
    ledger::{Objective, Reading},
};
use world::{Atlas, Test, names};

use super::Checker;
use crate::{
    answer::{self, filled},
    briefing::clip,
};

const MOST_OBJECTIVES: usize = 8;

impl Checker<'_, '_> {
    /// Objectives that were not asked for are ignored, so that the ruler's corrections last.
    pub(super) fn objectives(&mut self, drafts: &[answer::Objective]) -> Option<(Digest, Vec<Objective>)> {
        let drafts = drafts.iter().filter(|draft| self.dossier.needs_objectives() && filled(&draft.text).is_some());
        let drafts: Vec<_> = drafts.take(MOST_OBJECTIVES).collect();
        let objective = |draft: &answer::Objective| {
            let test = self.test(&format!("Objective “{}”", clip(&draft.text, 40)), draft.test.as_ref());
            Objective { text: clip(draft.text.trim(), 300), test: test.filter(|test| *test != Test::Event) }
        };
        let objectives: Vec<_> = drafts.into_iter().map(objective).collect();
        (!objectives.is_empty()).then(|| (Ledger::digest_of(&self.dossier.constitution), objectives))
    }

    /// A directive keeps its first test, or the Brain could move the goal until it was met.
    pub(super) fn readings(&mut self, drafts: &[answer::Reading]) -> Vec<Reading> {
        let mut readings = Vec::new();
        for directive in &self.dossier.directives {
            let Some(draft) = drafts.iter().find(|draft| draft.id == directive.id) else { continue };
            let place = format!("Directive {}", directive.id);
            let test = self.dossier.ledger.reading(directive.id).and_then(|old| old.test.clone()).or_else(|| {
                let test = self.test(&place, draft.test.as_ref());
                let is_to_take = |atlas| world::claims::speaks_of_taking(&directive.text, atlas);
                match self.held_to_the_map(&place, &directive.text, test)? {
                    test if !self.proves_nothing(&test) => Some(test),
                    // When Crete is ours, "Conquer Crete" is met at once, but "Hold Crete" stands.
                    test @ Test::OwnRegions { .. } if self.atlas.is_some_and(is_to_take) => Some(test),
                    Test::OwnRegions { regions } => Some(Test::HoldRegions { regions }),
                    _ => None,
                }
            });
            readings.push(Reading { directive: directive.id, test, conflict: filled(&draft.conflict) });
        }
        readings
    }

    pub(super) fn test(&mut self, place: &str, draft: Option<&answer::Test>) -> Option<Test> {
        let read = self.read_test(draft?);
        self.accept(place, read).flatten()
    }

    pub(super) fn read_test(&self, draft: &answer::Test) -> Result<Option<Test>, String> {
        let kind = names::key(&draft.kind);
        let regions = draft.regions.iter().filter_map(|region| filled(region));
        let regions = match (regions.collect::<Vec<_>>(), filled(&draft.polity), self.atlas) {
            (none, Some(polity), Some(atlas)) if none.is_empty() && kind.ends_with("regions") => {
                atlas.require_polity(&polity)?.regions.clone()
            }
            (regions, ..) => regions,
        };
        let test = match (kind.as_str(), &regions[..], self.atlas) {
            ("", ..) => return Ok(None),
            ("event", ..) => Test::Event,
            // With no map to check a name against, a slip of the pen would later pass for a polity that is gone.
            ("polity gone", _, None) | ("own regions" | "hold regions", [], None) => return Ok(None),
            ("polity gone", ..) => Test::PolityGone { polity: draft.polity.clone() },
            ("own regions", [], _) => return Err("own_regions needs regions, or a polity that owns some.".into()),
            ("own regions", ..) => Test::OwnRegions { regions },
            ("hold regions", [], Some(atlas)) => {
                return Ok(Some(Test::HoldRegions { regions: atlas.our_regions().into() }));
            }
            ("hold regions", ..) => Test::HoldRegions { regions },
            ("own count", ..) if draft.count == 0 => return Err("own_count needs a count.".into()),
            ("own count", ..) => Test::OwnCount { count: draft.count },
            ("unit in", [region], _) => {
                Test::UnitIn { region: region.clone(), unit: filled(&draft.unit), count: draft.count.max(1) }
            }
            ("unit in", ..) => return Err("unit_in needs exactly one region.".into()),
            _ => return Err(format!("There is no kind of test called “{}”.", clip(&draft.kind, 40))),
        };
        self.atlas.map_or(Ok(test.clone()), |atlas| test.resolve(atlas)).map(Some)
    }

    pub(super) fn proves_nothing(&self, test: &Test) -> bool {
        !matches!(test, Test::HoldRegions { .. }) && self.atlas.is_some_and(|atlas| test.is_met(atlas))
    }

    /// Where `aim` is to take land, a test that could pass without that land is replaced by one that cannot, or dropped.
    pub(super) fn held_to_the_map(&mut self, place: &str, aim: &str, test: Option<Test>) -> Option<Test> {
        let test = test?;
        let Some(claim) = world::claims::unbacked(aim, self.atlas) else { return Some(test) };
        if self.atlas.map_or(test.proves_territory(), |atlas| shows_conquest(&test, aim, atlas)) {
            return Some(test);
        }
        let land = claim.place.zip(self.atlas).map(|(place, atlas)| atlas.foreign_land(&place));
        let test = land.map(|land| Test::OwnRegions { regions: land.into_iter().map(String::from).collect() });
        let now = test.as_ref().map_or("none, until it names a region".into(), Test::describe);
        self.corrections.push(format!("{place} is about taking land, so its test is now: {now}."));
        test
    }
}

/// Whether passing `test` would bear out `aim`, which speaks of taking land.
fn shows_conquest(test: &Test, aim: &str, atlas: &Atlas) -> bool {
    let mentions = atlas.mentions(aim);
    let named: HashSet<&str> = mentions.iter().flat_map(|mention| atlas.foreign_land(mention)).collect();
    let is_named =
        |regions: &[String]| named.is_empty() || regions.iter().any(|region| named.contains(region.as_str()));
    match test {
        // "Mass in Calais to invade Kent" is about Calais.
        Test::UnitIn { region, .. } => {
            atlas.we_own(region) && mentions.iter().find_map(|it| it.region).is_some_and(|first| first.name == region)
        }
        _ if test.is_met(atlas) => false,
        Test::OwnRegions { regions } => is_named(regions),
        Test::PolityGone { polity } => atlas.polity(polity).is_some_and(|polity| is_named(&polity.regions)),
        Test::OwnCount { .. } => named.is_empty(),
        Test::HoldRegions { .. } | Test::Event => false,
    }
}
