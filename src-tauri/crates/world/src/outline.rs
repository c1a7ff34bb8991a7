//! The shapes of regions, and which of them a point lies in.

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};

/// Longitude and latitude, in degrees.
pub type Point = [f32; 2];

/// The coordinates of a GeoJSON `MultiPolygon`: for each piece of land, its edge and then its holes, as closed rings.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, specta::Type)]
pub struct Outline(pub Vec<Vec<Vec<Point>>>);

/// By region id.
pub type Outlines = Arc<BTreeMap<String, Outline>>;

impl Outline {
    fn edges(&self) -> impl Iterator<Item = (Point, Point)> {
        self.0.iter().flatten().flat_map(|ring| ring.windows(2)).map(|ends| (ends[0], ends[1]))
    }

    pub fn contains(&self, [x, y]: Point) -> bool {
        let crossed =
            |([ax, ay], [bx, by]): &(Point, Point)| (*ay > y) != (*by > y) && x < ax + (y - ay) / (by - ay) * (bx - ax);
        self.edges().filter(crossed).count() % 2 == 1
    }

    /// To the nearest edge, in degrees.
    pub fn distance(&self, [x, y]: Point) -> f32 {
        let to_edge = |([ax, ay], [bx, by]): (Point, Point)| {
            let (dx, dy) = (bx - ax, by - ay);
            let along = (((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy).max(f32::EPSILON)).clamp(0.0, 1.0);
            (x - ax - along * dx).hypot(y - ay - along * dy)
        };
        self.edges().map(to_edge).fold(f32::INFINITY, f32::min)
    }

    /// Its south-western and north-eastern corners.
    pub fn bounds(&self) -> [Point; 2] {
        let widen = |[low, high]: [Point; 2], [x, y]: &Point| {
            [[low[0].min(*x), low[1].min(*y)], [high[0].max(*x), high[1].max(*y)]]
        };
        self.0.iter().flatten().flatten().fold([[f32::INFINITY; 2], [f32::NEG_INFINITY; 2]], widen)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_enclave_is_outside_and_an_island_inside() {
        let square = |low: f32, high: f32| vec![[low, low], [low, high], [high, high], [high, low], [low, low]];
        let outline = Outline(vec![vec![square(0.0, 4.0), square(1.0, 2.0)], vec![square(8.0, 9.0)]]);
        assert_eq!([3.0, 1.5, 8.5, 6.0].map(|at| outline.contains([at, at])), [true, false, true, false]);
        assert_eq!((outline.distance([4.5, 3.0]), outline.bounds()), (0.5, [[0.0, 0.0], [9.0, 9.0]]));
    }
}
