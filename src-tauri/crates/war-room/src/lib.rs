//! The campaign folder: plain files that a person can open, edit and diff.

mod model;

pub use model::{ModelChoice, Provider, Usage};
