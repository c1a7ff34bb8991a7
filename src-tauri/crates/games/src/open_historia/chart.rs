//! The scenario's map, which no jump changes: what its regions are called, which touch, and where they lie.

use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
};

use world::{Map, Neighbours, Outlines, Point, names};

use super::stored::Region;

/// In degrees: how far off a simplified coast a unit may stand and still be in that region.
const OFFSHORE: f32 = 0.2;

/// All of it goes by the regions' ids.
#[derive(Default)]
pub struct Chart {
    names: HashMap<String, String>,
    pub first_owners: BTreeMap<String, String>,
    pub outlines: Outlines,
    bounds: Vec<(String, [Point; 2])>,
    /// What every round's map shares.
    pub blank: Map,
}

/// A name for each region's id that no other region has, and that does not change with its owner.
fn region_names(regions: &[Region]) -> HashMap<String, String> {
    let is_named = |region: &&Region| !matches!(region.name.trim(), "" | "?" | "NA");
    let named: Vec<&Region> = regions.iter().filter(is_named).collect();
    let mut labels: Vec<String> = named.iter().map(|region| region.name.trim().into()).collect();
    let qualifiers: [fn(&Region) -> &str; 2] = [|region| &region.country, |region| &region.id];
    for qualifier in qualifiers {
        let mut uses: HashMap<String, u32> = HashMap::new();
        labels.iter().for_each(|label| *uses.entry(names::key(label)).or_default() += 1);
        for (label, region) in labels.iter_mut().zip(&named) {
            if uses[&names::key(label)] > 1 && !qualifier(region).is_empty() {
                *label = format!("{} ({})", region.name.trim(), qualifier(region));
            }
        }
    }
    named.iter().map(|region| region.id.clone()).zip(labels).collect()
}

impl Chart {
    pub fn new(regions: Vec<Region>) -> Self {
        let mut chart = Self { names: region_names(&regions), ..Self::default() };
        let around = |it: &Region| it.touches.iter().filter_map(|&at| Some(chart.name(&regions.get(at)?.id))).collect();
        let bordered = regions.iter().filter(|region| !region.touches.is_empty());
        let neighbours = Neighbours::new(bordered.map(|region| (chart.name(&region.id), around(region))).collect());
        let region_ids = Arc::new(chart.names.iter().map(|(id, name)| (name.clone(), id.clone())).collect());
        chart.blank = Map { neighbours, region_ids, ..Map::default() };
        chart.first_owners = regions.iter().map(|region| (region.id.clone(), region.owner.trim().into())).collect();
        let drawn = regions.into_iter().filter(|region| !region.outline.0.is_empty());
        chart.outlines = Arc::new(drawn.map(|region| (region.id, region.outline)).collect());
        chart.bounds = chart.outlines.iter().map(|(id, outline)| (id.clone(), outline.bounds())).collect();
        chart
    }

    pub fn name(&self, id: &str) -> String {
        self.names.get(id).cloned().unwrap_or_else(|| id.into())
    }

    /// The id of the region that a point lies in, or just off.
    pub fn locate(&self, point: Point) -> Option<&str> {
        let is_near = |[low, high]: &[Point; 2]| {
            (0..2).all(|axis| (low[axis] - OFFSHORE..=high[axis] + OFFSHORE).contains(&point[axis]))
        };
        let distances = self.bounds.iter().filter(|(_, bounds)| is_near(bounds)).map(|(id, _)| {
            let outline = &self.outlines[id];
            (id.as_str(), if outline.contains(point) { 0.0 } else { outline.distance(point) })
        });
        distances.filter(|(_, distance)| *distance <= OFFSHORE).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(id, _)| id)
    }
}
