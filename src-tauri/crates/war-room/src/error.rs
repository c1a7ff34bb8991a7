use std::{
    io,
    path::{Path, PathBuf},
};

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("Could not read {}: {source}.", path.display())]
    Read { path: PathBuf, source: io::Error },
    #[error("Could not write {}: {source}. What was already recorded is safe.", path.display())]
    Write { path: PathBuf, source: io::Error },
    #[error("{} cannot be used: {why}. Regent has left it as it is.", path.display())]
    Broken { path: PathBuf, why: String },
    #[error("{} is not a campaign: it has no campaign.json.", .0.display())]
    NotACampaign(PathBuf),
    #[error("{} already holds files. Choose a new or empty folder.", .0.display())]
    Occupied(PathBuf),
    #[error("Another Regent is already playing {}. Stop that one first.", .0.display())]
    InUse(PathBuf),
    #[error("{0} was changed outside this editor, so it was not overwritten.")]
    Stale(&'static str),
    #[error("{0}")]
    Refused(String),
}

impl Error {
    pub(crate) fn reading(path: &Path) -> impl Fn(io::Error) -> Self {
        move |source| Self::Read { path: path.into(), source }
    }

    pub(crate) fn writing(path: &Path) -> impl Fn(io::Error) -> Self {
        move |source| Self::Write { path: path.into(), source }
    }

    pub(crate) fn broken(path: &Path, why: impl ToString) -> Self {
        Self::Broken { path: path.into(), why: why.to_string() }
    }
}
