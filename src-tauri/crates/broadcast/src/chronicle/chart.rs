//! A line chart by round, as inline SVG.

use maud::{Markup, html};

const LEFT: f64 = 56.0;
const RIGHT: f64 = 880.0;
const TOP: f64 = 12.0;
const BOTTOM: f64 = 270.0;

pub struct Series {
    pub name: String,
    /// Round and value. A line breaks where a round is missing.
    pub points: Vec<(u32, f64)>,
}

/// The first series is drawn boldest. `finest` is the least step that makes sense on the value axis.
pub fn lines(caption: &str, series: &[Series], finest: f64, label: fn(f64) -> String) -> Markup {
    let points = || series.iter().flat_map(|series| &series.points);
    let first = points().map(|(round, _)| *round).min().unwrap_or(0);
    let rounds = f64::from(points().map(|(round, _)| round - first).max().unwrap_or(0).max(1));
    let highest = points().map(|(_, value)| *value).fold(finest, f64::max);
    let (rise, run) = (round_step(highest / 5.0).max(finest), round_step(rounds / 8.0).max(1.0) as u32);
    let rungs = (highest / rise).ceil();
    let x = |round: u32| (LEFT + f64::from(round - first) / rounds * (RIGHT - LEFT)).round();
    let y = |value: f64| (BOTTOM - value / (rungs * rise) * (BOTTOM - TOP)).round();
    let path = |series: &Series| -> String {
        let stroke = |points: &[(u32, f64)]| {
            let places: Vec<_> = points.iter().map(|&(round, value)| format!("{} {}", x(round), y(value))).collect();
            // The empty stroke at the end draws a lone point as a dot.
            format!("M{}h0", places.join("L"))
        };
        series.points.chunk_by(|a, b| b.0 <= a.0 + 1).map(stroke).collect()
    };
    html! {
        figure.chart {
            svg viewBox="0 0 900 300" role="img" aria-label=(caption) {
                @for value in (0..=rungs as u32).map(|rung| f64::from(rung) * rise) {
                    line x1=(LEFT) x2=(RIGHT) y1=(y(value)) y2=(y(value)) {}
                    text x=(LEFT - 8.0) y=(y(value) + 4.0) text-anchor="end" { (label(value)) }
                }
                @for round in (first.next_multiple_of(run)..=first + rounds as u32).step_by(run as usize) {
                    text x=(x(round)) y=(BOTTOM + 22.0) text-anchor="middle" { (round) }
                }
                @for (ink, series) in series.iter().enumerate().rev() { path class={ "ink" (ink) } d=(path(series)) {} }
            }
            figcaption {
                b { (caption) }
                @for (ink, series) in series.iter().enumerate() { " " span class={ "key ink" (ink) } { (series.name) } }
            }
        }
    }
}

/// The least of 1, 2, 5, 10, 20 and so on that is no less than `rough`.
fn round_step(rough: f64) -> f64 {
    let power = 10f64.powf(rough.log10().floor());
    [1.0, 2.0, 5.0].into_iter().map(|times| times * power).find(|step| *step >= rough).unwrap_or(10.0 * power)
}
