//! Regent's data folder: campaigns, the Chrome profile, consent, trust, taught controls, prices, spending and logs.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use serde::Serialize;
use tracing_appender::rolling::{RollingFileAppender, Rotation};
use tracing_subscriber::EnvFilter;
use url::Url;
use war_room::{Campaign, GameKind, Room};

use crate::{Remedy, Result, Trouble, keys::Keys, seat::engine};

#[derive(Clone)]
pub struct Home {
    root: PathBuf,
    pub(crate) keys: Arc<Keys>,
}

/// A campaign, as the list of campaigns shows it.
#[derive(Debug, Clone, Serialize, specta::Type)]
pub struct Listing {
    /// The name of its folder.
    pub id: String,
    /// `None` when `campaign.json` is broken; `problem` then says how.
    pub campaign: Option<Campaign>,
    pub problem: Option<String>,
    /// RFC 3339.
    pub played: Option<String>,
}

/// What a person must agree to before Regent opens a game's real site.
#[derive(Debug, Clone, Serialize, specta::Type)]
pub struct Terms {
    pub warning: String,
    pub url: String,
}

impl Home {
    pub fn locate() -> Result<Self> {
        let chosen =
            std::env::var_os("REGENT_HOME").filter(|it| !it.is_empty()).and_then(|it| std::path::absolute(it).ok());
        let root = chosen.or_else(|| Some(dirs::data_local_dir()?.join("regent")));
        root.map(Self::at).ok_or_else(|| Trouble::input("This account has no data folder. Set REGENT_HOME to one."))
    }

    pub fn at(root: PathBuf) -> Self {
        Self { root, keys: Arc::default() }
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// A folder of the home, made if need be, and private because the profile in it holds a sign-in.
    pub(crate) fn folder(&self, name: &str) -> Result<PathBuf> {
        let path = self.root.join(name);
        let mut builder = fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        let made = builder.recursive(true).create(&path);
        made.map_err(|source| war_room::Error::Write { path: path.clone(), source })?;
        Ok(path)
    }

    /// Regent's one Chrome profile. Ubuntu's Chromium is a snap, which may write to no hidden folder but its own.
    pub(crate) fn profile(&self) -> Result<PathBuf> {
        let snap = Path::new("/snap/bin/chromium");
        let confined =
            snap.exists() && games::find_browser().is_ok_and(|it| it == snap || it.ends_with("chromium-browser"));
        match dirs::home_dir().filter(|_| confined) {
            Some(user) => Self::at(user.join("snap/chromium/common")).folder("regent"),
            None => self.folder("chrome"),
        }
    }

    /// Logs to a file a day, for a week. `REGENT_LOG` sets the level. Regent plays on without a log it cannot write.
    pub fn start_logging(&self) {
        let Ok(logs) = self.folder("logs") else { return };
        let files = RollingFileAppender::builder().rotation(Rotation::DAILY).filename_suffix("log").max_log_files(7);
        let Ok(files) = files.build(logs) else { return };
        let filter = EnvFilter::try_from_env("REGENT_LOG").unwrap_or_else(|_| EnvFilter::new("info"));
        tracing_subscriber::fmt().with_env_filter(filter).with_ansi(false).with_writer(files).try_init().ok();
    }

    /// Last played first.
    pub fn campaigns(&self) -> Result<Vec<Listing>> {
        let folder = self.folder("campaigns")?;
        let entries = fs::read_dir(&folder).map_err(|source| war_room::Error::Read { path: folder, source })?;
        let listing = |entry: fs::DirEntry| {
            let (campaign, problem) = match Room::open(&entry.path()).and_then(|room| room.campaign()) {
                Err(war_room::Error::NotACampaign(_)) => return None,
                Err(error) => (None, Some(error.to_string())),
                Ok(campaign) => (Some(campaign), None),
            };
            let touched =
                ["journal.jsonl", "campaign.json"].iter().find_map(|it| fs::metadata(entry.path().join(it)).ok());
            let played = touched.and_then(|it| jiff::Timestamp::try_from(it.modified().ok()?).ok());
            Some(Listing {
                id: entry.file_name().into_string().ok()?,
                campaign,
                problem,
                played: played.map(|it| format!("{it:.3}")),
            })
        };
        let mut listings: Vec<_> =
            entries.flatten().filter(|entry| entry.path().is_dir()).filter_map(listing).collect();
        listings.sort_by(|a, b| b.played.cmp(&a.played));
        Ok(listings)
    }

    /// The folder of a listed campaign. An id is one folder name, never a path.
    pub fn campaign_dir(&self, id: &str) -> Result<PathBuf> {
        if Path::new(id).file_name().is_none_or(|name| name != id) {
            return Err(Trouble::input(format!("There is no campaign called “{id}”.")));
        }
        Ok(self.folder("campaigns")?.join(id))
    }

    /// An id that no campaign has, made from the ASCII letters and digits of `name`.
    pub fn unused_id(&self, name: &str) -> Result<String> {
        let key = world::names::key(name).replace(|it: char| !it.is_ascii_alphanumeric(), " ");
        let stem: String = key.split_whitespace().collect::<Vec<_>>().join("-").chars().take(40).collect();
        let stem = if stem.is_empty() { "campaign" } else { &stem };
        let folder = self.folder("campaigns")?;
        Ok((1..).map(|number| format!("{stem}-{number}")).find(|id| !folder.join(id).exists()).unwrap_or_default())
    }

    /// The file of controls that the person has taught Regent.
    pub(crate) fn taught(&self, game: GameKind) -> Result<PathBuf> {
        Ok(self.folder("taught")?.join(format!("{game}.json")))
    }

    /// `None` once the person has consented, or where there is nothing to consent to.
    pub fn pending_terms(&self, game: GameKind) -> Option<Terms> {
        let url = engine(game).terms_url().filter(|_| game != GameKind::Practice)?;
        let warning = "The game's terms of service are reported to forbid automated play without its makers' written \
                       permission, and they may close an account for it. Playing spends the account's credits.";
        let consented = self.root.join("consent").join(game.to_string()).exists();
        (!consented).then(|| Terms { warning: warning.into(), url: url.into() })
    }

    pub fn consent(&self, game: GameKind) -> Result<()> {
        let note = format!("Consent given at {}. Delete this file to withdraw it.\n", jiff::Timestamp::now());
        Ok(war_room::write_atomically(&self.folder("consent")?.join(game.to_string()), note.as_bytes())?)
    }

    pub(crate) fn require_consent(&self, game: GameKind, site: &Url) -> Result<()> {
        match self.pending_terms(game).filter(|_| engine(game).is_real_site(site)) {
            Some(Terms { warning, url }) => Err(Trouble::new(Remedy::Consent, format!("{warning} Read them at {url}"))),
            None => Ok(()),
        }
    }
}
