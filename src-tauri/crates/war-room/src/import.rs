//! A Pax-Automata war room becomes a campaign. The source folder is only read.

use std::{
    fs,
    path::{Path, PathBuf},
};

use world::World;

use crate::{
    Campaign, Document, Error, Result, Room, files,
    fork::{self, Fork},
    room::{ADVICE, CAMPAIGN, LEDGER, OWNERSHIP, QUESTION, STATE},
    starters,
};

/// Keeps every original byte for byte, since play rewrites the working files.
const ORIGINALS: &str = "imported";

#[derive(Debug)]
pub struct Imported {
    pub room: Room,
    pub gaps: Vec<Gap>,
}

/// What an import did not find or did not use, which the person is told.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Gap {
    #[error(
        "Found no constitution, so the campaign has the survival starter. Write your own goals in constitution.md."
    )]
    Constitution,
    #[error("Found no goals for the active campaign “{0}” in the folder campaigns.")]
    Goals(String),
    #[error("The active campaign's goals are the constitution. The war room's own constitution.md is left out.")]
    OwnConstitution,
    #[error("Found no session for the active campaign “{0}”.")]
    Session(String),
    #[error("Other campaigns are left out: {0}. To import one, name it in active-campaign.txt.")]
    OtherSessions(String),
    #[error("Found no crisis handbook, so the campaign has Regent's own.")]
    Handbook,
    #[error("Found no ledger, so the campaign has no operations yet.")]
    Ledger,
    #[error("Found no saved state, so the campaign can think only once it has played a turn.")]
    State,
    #[error("Found no map in the state. The Brain reads it as text, and Regent claims no region.")]
    Map,
    #[error("Found no round number in the state.")]
    Round,
    #[error("Found no advice from the advisor.")]
    Advice,
}

/// The files of the war room and of the fork's folders in it. Links to folders are not followed.
fn originals(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = fork::entries(folder)?;
    paths.retain(|path| path.is_file() || path.ends_with(fork::CAMPAIGNS) || path.ends_with(fork::SESSIONS));
    let mut files = Vec::new();
    while let Some(path) = paths.pop() {
        if path.is_file() {
            files.push(path);
        } else if !path.is_symlink() {
            paths.extend(fork::entries(&path)?);
        }
    }
    Ok(files)
}

impl Room {
    /// `constitution` replaces the war room's own; `read_state` gives the state as it is to be stored, and its world.
    pub fn import(
        folder: &Path,
        dir: &Path,
        campaign: &Campaign,
        constitution: Option<&str>,
        read_state: impl FnOnce(&str) -> (String, World),
    ) -> Result<Imported> {
        let (goals, handbook) = (Document::Constitution.file(), Document::Handbook.file());
        let known = [goals, handbook, LEDGER, STATE, OWNERSHIP, ADVICE, QUESTION, fork::ACTIVE];
        let is_war_room = |folder: &Path| {
            known.iter().any(|file| folder.join(file).is_file())
                || fork::entries(&folder.join(fork::SESSIONS))
                    .is_ok_and(|all| all.iter().any(|it| it.join(STATE).is_file()))
        };
        let Some(folder) = [folder.into(), folder.join("war-room")].into_iter().find(|it| is_war_room(it)) else {
            let (folder, known) = (folder.display(), known.join(", "));
            return Err(Error::Refused(format!("{folder} is not a war room: it holds none of {known}.")));
        };

        // Everything is read before anything is written, so that a broken file leaves no half-made campaign.
        let Fork { active, session, other_sessions, constitution: forks } = Fork::find(&folder)?;
        // Beside a session, the state and ledger at the top are leftovers of some other game.
        let (shared, source) = (Self::at(&folder)?, Self::at(session.as_ref().unwrap_or(&folder))?);
        let written = |document| -> Result<Option<String>> {
            let texts = [source.document(document)?, shared.document(document)?];
            Ok(texts.into_iter().find(|text| !text.trim().is_empty()))
        };
        let (own, handbook) = (written(Document::Constitution)?, written(Document::Handbook)?);
        let (ledger, advice, question) = (source.ledger()?, source.advice()?, source.question()?);
        let (state, world) = read_state(&source.state()?);
        let originals = originals(&folder)?;

        let (chosen, stated) = (constitution.is_some(), !state.trim().is_empty());
        let constitution = constitution.or(forks.as_deref()).or(own.as_deref());
        let gaps = [
            active.clone().filter(|_| !chosen && forks.is_none()).map(Gap::Goals),
            constitution.is_none().then_some(Gap::Constitution),
            (!chosen && forks.is_some() && own.is_some()).then_some(Gap::OwnConstitution),
            active.filter(|_| session.is_none()).map(Gap::Session),
            (!other_sessions.is_empty()).then(|| Gap::OtherSessions(other_sessions.join(", "))),
            (!stated).then_some(Gap::State),
            (stated && world.map.is_none()).then_some(Gap::Map),
            (stated && world.round.is_none()).then_some(Gap::Round),
            (!source.path(LEDGER).is_file()).then_some(Gap::Ledger),
            handbook.is_none().then_some(Gap::Handbook),
            advice.trim().is_empty().then_some(Gap::Advice),
        ];

        let room = Self::furnish(dir, constitution.unwrap_or(starters::SURVIVAL.text))?;
        let kept = room.path(ORIGINALS);
        fs::create_dir(&kept).map_err(Error::writing(&kept))?;
        for (original, name) in originals.iter().filter_map(|path| Some((path, path.strip_prefix(&folder).ok()?))) {
            let copy = kept.join(name);
            fs::create_dir_all(copy.parent().unwrap_or(&kept)).map_err(Error::writing(&kept))?;
            fs::copy(original, copy).map_err(Error::writing(&kept))?;
        }
        if let Some(handbook) = handbook {
            room.write(Document::Handbook.file(), &handbook)?;
        }
        files::write_json(&room.path(LEDGER), &ledger)?;
        room.save_state(&state, &advice)?;
        room.save_ownership(&world)?;
        room.save_question(question.as_deref().unwrap_or_default())?;
        files::write_json(&room.path(CAMPAIGN), campaign)?;
        Ok(Imported { room, gaps: gaps.into_iter().flatten().collect() })
    }
}
