//! The planner's reading of directives, and its objectives.

use world::Region;

use super::{Aim, Deed, Intent, Planner, test};
use crate::answer::{Objective, Reading};

impl<'d> Planner<'_, 'd> {
    /// The regions that an aim asks for: all of a polity, or one region.
    pub(super) fn land(&self, aim: &Aim<'d>) -> Vec<Region<'d>> {
        match aim.place.polity.filter(|polity| !polity.regions.is_empty()) {
            Some(polity) => polity.regions.iter().map(|name| Region { name, owner: Some(polity) }).collect(),
            None => aim.place.region.into_iter().collect(),
        }
    }

    fn land_names(&self, aims: &[Aim<'d>]) -> Vec<&'d str> {
        let conquests = aims.iter().filter(|aim| aim.deed == Deed::Conquer);
        conquests.flat_map(|aim| self.land(aim)).map(|region| region.name).collect()
    }

    pub(super) fn read_directives(&mut self) {
        for directive in self.dossier.directives.iter().rev() {
            let intent = Intent::read(&directive.text, Some(self.atlas));
            let conquests = intent.aims.iter().filter(|aim| aim.deed == Deed::Conquer);
            let spared = conquests.flat_map(|aim| self.land(aim)).find(|region| self.constitution.spares(region));
            let land = self.land_names(&intent.aims);
            let conflict = match spared {
                Some(region) => format!("The constitution spares {}.", region.owner.map_or(region.name, |it| &it.name)),
                None if self.constitution.pacifist && (!land.is_empty() || intent.stance == Some(Deed::Conquer)) => {
                    "The constitution forbids starting a war.".into()
                }
                None => String::new(),
            };
            let test = match (&land[..], &intent.aims[..]) {
                ([], []) => None,
                ([], _) => Some(test("event", &[], 0)),
                _ => Some(test("own_regions", &land, 0)),
            };
            if !conflict.is_empty() {
                self.report.push(format!("Directive {} is not being followed. {conflict}", directive.id));
            } else if intent.stance.is_none() && intent.spared.is_empty() && !intent.pacifist {
                self.report.push(format!("The built-in planner does not understand directive {}.", directive.id));
            } else {
                self.directives.push((directive.id, intent));
            }
            self.answer.directives.push(Reading { id: directive.id, test, conflict });
        }
    }

    pub(super) fn draw_up_objectives(&mut self) {
        if !self.dossier.needs_objectives() {
            return;
        }
        let mut objectives = Vec::new();
        let conquests: Vec<Aim> =
            self.constitution.aims.iter().filter(|aim| aim.deed == Deed::Conquer).copied().collect();
        // Past a few, the rest share one objective, or all could be called met while some were still to be won.
        let (few, rest) = conquests.split_at(conquests.len().min(5));
        for aims in few.chunks(1).chain([rest]) {
            let name =
                |aim: &Aim<'d>| aim.place.polity.map(|it| it.name.as_str()).or(aim.place.region.map(|it| it.name));
            let land = self.land_names(aims);
            let text =
                format!("Conquer {}", world::names::list(&aims.iter().filter_map(name).collect::<Vec<_>>(), 200));
            if !land.is_empty() && !objectives.iter().any(|it: &Objective| it.text == text) {
                objectives.push(Objective { text, test: Some(test("own_regions", &land, 0)) });
            }
        }
        if objectives.is_empty() {
            let largest = self.atlas.rivals().map(|polity| polity.regions.len()).max().unwrap_or(0);
            let count = (largest + 1).max(self.atlas.our_regions().len() + 5) as u32;
            let (text, test) = match self.constitution.stance {
                Some(Deed::Conquer) => (format!("Grow to {count} regions"), Some(test("own_count", &[], count))),
                Some(Deed::Trade | Deed::Embargo) => ("Build industry and sign trade agreements".into(), None),
                Some(Deed::Ally) => ("Ally with our neighbours, then with the great powers".into(), None),
                Some(Deed::Defend) | None => ("Fortify the borders and find a protector".into(), None),
            };
            objectives.push(Objective { text, test });
        }
        objectives.push(Objective { text: "Lose no home region".into(), test: Some(test("hold_regions", &[], 0)) });
        self.answer.objectives = objectives;
    }
}
