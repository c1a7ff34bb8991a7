use std::path::PathBuf;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum Error {
    #[error(
        "No Chrome, Chromium or Edge was found. Install Chrome from https://www.google.com/chrome (on Debian: sudo apt \
         install chromium), or set REGENT_CHROME to a browser's path."
    )]
    NotInstalled,
    #[error("REGENT_CHROME names {0}, which is not a program. Correct it, or unset it to use the installed Chrome.")]
    NotAProgram(PathBuf),
    #[error("Chrome did not start: {0}. Check that it starts by itself, or set REGENT_CHROME to another browser.")]
    WouldNotStart(String),
    #[error("Regent's Chrome profile ({profile}) is in use by {holder}. Close that, then try again.")]
    ProfileInUse { profile: PathBuf, holder: String },
    #[error("Chrome's profile folder {0} cannot be used: {1}. Check its permissions and the free disk space.")]
    ProfileUnusable(PathBuf, String),
    #[error("Chrome or its tab closed or crashed. Playing on opens a new one.")]
    Lost,
    #[error("Chrome stopped answering. Playing on opens a new one.")]
    Frozen,
    #[error(
        "The TLS certificate of {site} is not trusted ({cause}), so Regent did not connect. Check the address, this \
         computer's clock and any proxy."
    )]
    Tls { site: String, cause: String },
    #[error("{site} could not be reached ({cause}). Check the address and the connection, then try again.")]
    Unreachable { site: String, cause: String },
    #[error("Chrome refused a command ({0}). Try again, and report it if it recurs.")]
    Refused(String),
    #[error("The page could not be read ({0}). Try again, and report it if it recurs.")]
    Script(String),
}
