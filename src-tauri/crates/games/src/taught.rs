//! Locators that the person has taught.
use crate::{Result, table::unwritten};
use std::path::Path;
pub fn export(_file: &Path, _to: &Path) -> Result<()> {
    unwritten()
}
pub fn import(_file: &Path, _from: &Path) -> Result<()> {
    unwritten()
}
pub fn reset(_file: &Path) -> Result<()> {
    unwritten()
}
/// The names of the controls that have been taught.
pub fn list(_file: &Path) -> Result<Vec<String>> {
    unwritten()
}
