//! A campaign as one self-contained page.

use std::path::Path;

use runner::{Desk, Result, war_room::write_atomically};

/// Blocks while it reads the journal.
pub fn chronicle(desk: &Desk, to: &Path) -> Result<()> {
    let page = maud::html! { (maud::DOCTYPE) meta charset="utf-8"; h1 { (desk.overview()?.campaign.name) } };
    Ok(write_atomically(to, page.0.as_bytes())?)
}
