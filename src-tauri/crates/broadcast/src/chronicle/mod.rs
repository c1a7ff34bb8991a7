//! A campaign as one self-contained page, with no script and no request to anywhere.

mod appendices;
mod chart;
mod figures;
mod turning;
mod words;

use std::path::Path;

use maud::{DOCTYPE, Markup, PreEscaped, html};
use runner::{
    Desk, Overview, Result, Trouble,
    war_room::{
        journal::{Spend, Turn},
        write_atomically,
    },
    world::Side,
};
use turning::TurningPoint;
use words::{clip, count, when};

const POLICY: &str =
    "default-src 'none'; img-src data:; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";
/// In base64. Twelve of these still leave the page under 10 MB.
const LARGEST_PICTURE: usize = 600_000;

/// Blocks while it reads the journal.
pub fn chronicle(desk: &Desk, to: &Path) -> Result<()> {
    // This also keeps a slip of the hand from replacing one of the campaign's own files.
    if !to.extension().is_some_and(|it| it.eq_ignore_ascii_case("html") || it.eq_ignore_ascii_case("htm")) {
        return Err(Trouble::input("A chronicle is a web page. Give it a name that ends in .html."));
    }
    let (overview, ledger, turns) = (desk.overview()?, desk.room().ledger()?, desk.turns(0)?);
    let history: Vec<(u32, &Turn)> = (0..).zip(&turns).filter(|(_, turn)| !turn.undone).collect();
    let (Some(&first), Some(&last)) = (history.first(), history.last()) else {
        return Err(Trouble::input("This campaign has no history to tell yet. Play a turn first."));
    };
    let nation = clip(overview.nation.as_ref().unwrap_or(&overview.campaign.name));
    let mut plates = Plates { desk, shown: Vec::new() };
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                meta name="viewport" content="width=device-width";
                title { "The Chronicle of " (nation) }
                style { (PreEscaped(include_str!("chronicle.css"))) }
            }
            body {
                header {
                    p.kicker { "The Chronicle of" }
                    h1 { (nation) }
                    p.span { (when(first.1)) " – " (when(last.1)) }
                    @if let Some(scenario) = &overview.campaign.game.scenario { p.kicker { (clip(scenario)) } }
                }
                (plates.at(last))
                (totals(&overview, &history))
                (objectives(&overview))
                (figures::power(&turns))
                section #turning-points {
                    h2 { "Turning points" }
                    article.point {
                        div {
                            p.kicker { (when(first.1)) }
                            h3 { "The reign begins" }
                            @if let Some(summary) = &first.1.summary { blockquote { (clip(summary)) } }
                        }
                        (plates.at(first))
                    }
                    @for point in turning::points(&history) { (turning_point(&point, &mut plates)) }
                }
                (appendices::treaties(&ledger))
                (figures::cost(&turns))
                (appendices::operations(&ledger))
                footer { "Compiled by Regent from the campaign’s journal. Borders come from the game’s map, never from its story." }
            }
        }
    };
    Ok(write_atomically(to, runner::plain(&page.0).as_bytes())?)
}

struct Plates<'a> {
    desk: &'a Desk,
    shown: Vec<String>,
}

impl Plates<'_> {
    /// Several turns may share a picture, which is printed once.
    fn at(&mut self, (place, turn): (u32, &Turn)) -> Markup {
        let picture = self.desk.picture(place).filter(|it| it.len() <= LARGEST_PICTURE && !self.shown.contains(it));
        self.shown.extend(picture.clone());
        html! {
            @if let Some(jpeg) = picture {
                figure.plate {
                    img alt="The game’s map" src={ "data:image/jpeg;base64," (jpeg) };
                    figcaption { b { "Plate " (self.shown.len()) } " The map as last pictured by " (when(turn)) }
                }
            }
        }
    }
}

fn totals(overview: &Overview, history: &[(u32, &Turn)]) -> Markup {
    let turns = || history.iter().map(|(_, turn)| turn);
    let moved = |side| turns().map(|turn| turn.changes.regions(side).count()).sum::<usize>();
    let (steps, Spend { dollars, .. }) = (overview.follow_through, overview.spend);
    html! {
        dl.totals {
            div { dt { "Rounds played" } dd { (turns().filter(|turn| turn.jumped).count()) } }
            @if let Some(regions) = &overview.regions {
                div { dt { "Regions held" } dd { (regions) } }
                div { dt { "Gained" } dd { (moved(Side::Gained)) } }
                div { dt { "Lost" } dd { (moved(Side::Lost)) } }
            }
            @if steps.of > 0 { div { dt { "Steps carried out" } dd { (steps.done()) small { " of " (steps.of) (steps.grades()) } } } }
            @if dollars > 0.0 { div { dt { "Spent on models" } dd { (format!("${dollars:.2}")) } } }
        }
    }
}

fn objectives(overview: &Overview) -> Markup {
    html! {
        @if overview.constitution.goals().next().is_some() {
            section #objectives {
                h2 { "Objectives" }
                table {
                    @for view in overview.constitution.goals() {
                        tr {
                            th { (clip(&view.goal.text)) }
                            td.verdict { span.complete[view.goal.met] { (clip(&view.standing())) } }
                        }
                    }
                }
            }
        }
    }
}

fn turning_point(point: &TurningPoint, plates: &mut Plates) -> Markup {
    let TurningPoint { place, turn, before, facts } = point;
    html! {
        article.point {
            div {
                p.kicker {
                    (when(turn))
                    @if let Some(regions) = turn.regions() { " · " (count(regions as usize, "region")) }
                }
                h3 { (clip(&facts[0].text)) }
                p { @for fact in facts.iter().skip(1).take(5) { (clip(&fact.text)) ". " } }
                @if let Some(summary) = &before.summary { blockquote { b { "On the eve " } (clip(summary)) } }
                @if !before.headlines.is_empty() {
                    p.aside {
                        b { "In the news " }
                        (clip(&before.headlines.join(" · ")))
                    }
                }
            }
            (plates.at((*place, turn)))
        }
    }
}
