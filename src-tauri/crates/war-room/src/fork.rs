//! The war room of PaxBot, a fork of Pax-Automata. It keeps its goals in `campaigns/`, each campaign's state and ledger
//! in `sessions/`, and the name of the one being played in a file.

use std::{
    fs,
    path::{Path, PathBuf},
};

use serde::Deserialize;
use world::names;

use crate::{Error, Result, files};

pub const ACTIVE: &str = "active-campaign.txt";
pub const CAMPAIGNS: &str = "campaigns";
pub const SESSIONS: &str = "sessions";

/// A campaign as the fork compiles it.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Compiled {
    name: String,
    super_goal: String,
    priorities: Vec<Point>,
    constraints: Vec<Point>,
    victory_conditions: Vec<Point>,
}

#[derive(Deserialize)]
struct Point {
    #[serde(default, alias = "rule")]
    description: String,
}

pub struct Fork {
    /// `None` when the folder names no campaign.
    pub active: Option<String>,
    pub session: Option<PathBuf>,
    pub other_sessions: Vec<String>,
    /// The active campaign's goals.
    pub constitution: Option<String>,
}

/// What a folder holds, if there is one. A hidden file, such as `.env`, may hold a key, and is passed over.
pub fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    if !folder.is_dir() {
        return Ok(Vec::new());
    }
    let entries = fs::read_dir(folder).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let shown = entries.map_err(Error::reading(folder))?.into_iter();
    let mut paths: Vec<_> =
        shown.filter(|it| !it.file_name().as_encoded_bytes().starts_with(b".")).map(|it| it.path()).collect();
    paths.sort();
    Ok(paths)
}

/// The fork names its files in Latin letters and digits.
fn slug(name: &str) -> String {
    const LATIN: &str = "a b v g d e zh z i y k l m n o p r s t u f kh ts ch sh shch  y  e yu ya";
    let spell = |letter: char| match letter {
        'а'..='я' => LATIN.split(' ').nth(letter as usize - 'а' as usize).unwrap_or_default().into(),
        'ё' => "yo".into(),
        _ => String::from_iter(Some(letter).filter(char::is_ascii_alphanumeric)),
    };
    name.to_lowercase().chars().map(spell).collect()
}

fn is_named(name: &str, active: &str) -> bool {
    names::same(name, active) || (!slug(active).is_empty() && slug(name) == slug(active))
}

fn words(name: Option<&std::ffi::OsStr>) -> String {
    name.unwrap_or_default().to_string_lossy().into()
}

impl Fork {
    /// The active campaign's name is only compared with what the folders list, and never used as a path.
    pub fn find(folder: &Path) -> Result<Self> {
        let active = files::read_text(&folder.join(ACTIVE))?.map(|name| name.trim().to_owned());
        let active = active.filter(|name| !name.is_empty());
        let mut sessions = entries(&folder.join(SESSIONS))?;
        sessions.retain(|path| path.is_dir());
        let only = (active.is_none() && sessions.len() == 1).then(|| words(sessions[0].file_name()));
        let name = active.as_deref().or(only.as_deref()).unwrap_or("default");
        let session =
            sessions.iter().position(|it| is_named(&words(it.file_name()), name)).map(|at| sessions.remove(at));
        let other_sessions = sessions.iter().map(|path| words(path.file_name())).collect();
        Ok(Self { constitution: goals(&folder.join(CAMPAIGNS), name)?, active, session, other_sessions })
    }
}

/// The ruler's own Markdown where it is there, or else what the fork compiled from it.
fn goals(campaigns: &Path, name: &str) -> Result<Option<String>> {
    let paths = entries(campaigns)?;
    let of_kind = |kind: &'static str| paths.iter().filter(move |path| path.extension().is_some_and(|it| it == kind));
    let filed = |path: &Path| is_named(&words(path.file_stem()), name);
    // Another campaign's broken file is no reason to refuse this one.
    let compiled = |path: &Path| files::read_json::<Compiled>(path).ok().flatten();
    let json = of_kind("json").find(|path| filed(path) || compiled(path).is_some_and(|it| is_named(&it.name, name)));
    let headed = |path: &Path| {
        files::read_text(path)
            .ok()
            .flatten()
            .is_some_and(|text| is_named(text.lines().next().unwrap_or_default(), name))
    };
    let beside = |path: &Path| json.is_some_and(|json| json.file_stem() == path.file_stem());
    let markdown =
        of_kind("md").find(|path| filed(path) || beside(path)).or_else(|| of_kind("md").find(|it| headed(it)));
    let written = markdown.map(|path| files::read_text(path)).transpose()?.flatten().filter(|it| !it.trim().is_empty());
    match json.filter(|_| written.is_none()) {
        Some(path) => Ok(files::read_json(path)?.and_then(Compiled::constitution)),
        None => Ok(written),
    }
}

impl Compiled {
    fn constitution(self) -> Option<String> {
        let lists =
            [("Goals", self.victory_conditions), ("Priorities", self.priorities), ("Constraints", self.constraints)];
        let mut text = self.super_goal;
        for (heading, points) in lists.into_iter().filter(|(_, points)| !points.is_empty()) {
            text += &format!("\n\n## {heading}");
            text.extend(points.iter().map(|point| format!("\n- {}", point.description)));
        }
        (!text.trim().is_empty()).then(|| format!("# {}\n\n{}\n", self.name, text.trim()))
    }
}
