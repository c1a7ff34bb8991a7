use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

/// The first 128 bits of a content's BLAKE3 hash, written in hexadecimal.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, specta::Type)]
#[serde(into = "String", try_from = "String")]
pub struct Digest(#[specta(type = String)] pub(super) [u8; Digest::BYTES]);

impl Digest {
    pub(super) const BYTES: usize = 16;

    pub fn of(content: impl AsRef<[u8]>) -> Self {
        let mut digest = [0; Self::BYTES];
        blake3::Hasher::new().update(content.as_ref()).finalize_xof().fill(&mut digest);
        Self(digest)
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:032x}", u128::from_be_bytes(self.0))
    }
}

impl FromStr for Digest {
    type Err = std::num::ParseIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Ok(Self(u128::from_str_radix(text, 16)?.to_be_bytes()))
    }
}

impl From<Digest> for String {
    fn from(digest: Digest) -> Self {
        digest.to_string()
    }
}

impl TryFrom<String> for Digest {
    type Error = std::num::ParseIntError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}
