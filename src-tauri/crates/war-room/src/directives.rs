//! `directives.json`: what the ruler has asked for since the constitution was written.

use serde::{Deserialize, Serialize};

use crate::{Error, Result, Room, files};

const FILE: &str = "directives.json";
const MOST_CHARACTERS: usize = 1_000;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, specta::Type)]
pub struct Directive {
    pub id: u32,
    pub text: String,
    pub status: DirectiveStatus,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum DirectiveStatus {
    Standing,
    Met,
    Withdrawn,
}

impl Directive {
    /// How one that a stream's viewers voted for begins.
    pub const FROM_VIEWERS: &str = "From the viewers: ";
}

impl Room {
    pub fn directives(&self) -> Result<Vec<Directive>> {
        Ok(files::read_json(&self.path(FILE))?.unwrap_or_default())
    }

    pub fn standing_directives(&self) -> Result<Vec<Directive>> {
        Ok(self.directives()?.into_iter().filter(|it| it.status == DirectiveStatus::Standing).collect())
    }

    /// Safe while another process plays the campaign. A directive that already stands is not added twice.
    pub fn direct(&self, text: &str) -> Result<Directive> {
        let text = text.trim();
        if text.is_empty() || text.chars().count() > MOST_CHARACTERS {
            return Err(Error::Refused(format!(
                "A directive needs 1 to {MOST_CHARACTERS} characters. Longer goals belong in the constitution."
            )));
        }
        let _editing = self.lock_for_edit()?;
        let mut directives = self.directives()?;
        if let Some(same) = directives.iter().find(|it| it.text == text && it.status == DirectiveStatus::Standing) {
            return Ok(same.clone());
        }
        let id = directives.iter().map(|it| it.id).max().unwrap_or(0) + 1;
        let directive = Directive { id, text: text.into(), status: DirectiveStatus::Standing };
        directives.push(directive.clone());
        files::write_json(&self.path(FILE), &directives)?;
        Ok(directive)
    }

    pub fn mark_directive(&self, id: u32, status: DirectiveStatus) -> Result<()> {
        let _editing = self.lock_for_edit()?;
        let mut directives = self.directives()?;
        let directive = directives.iter_mut().find(|it| it.id == id);
        directive.ok_or_else(|| Error::Refused(format!("There is no directive {id}.")))?.status = status;
        files::write_json(&self.path(FILE), &directives)
    }
}
