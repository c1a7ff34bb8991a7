//! `journal.inputs`: the large values that records name by digest.
//!
//! A value is cut into chunks at boundaries chosen by its content, so what two turns share is stored once. The file is a
//! run of frames: a digest, a little-endian `u32` length, and that many bytes of zstd. A chunk's frame is named by the
//! chunk's digest. A value's digest is that of its list of chunk digests, which is a frame too.
//!
//! Frames are found by zstd's own signature and proved by their digests, so damage to one hides no other. The file only
//! grows: a chunk that is torn or damaged is stored again when it is next needed.

use std::{
    collections::HashMap,
    fs::File,
    io::{self, BufReader, Read, Seek, SeekFrom},
    path::PathBuf,
};

use bstr::ByteSlice;
use zstd::zstd_safe::{DCtx, MAGICNUMBER, ResetDirective};

use super::{Digest, tail};
use crate::{Error, Result};

const HEADER: usize = Digest::BYTES + 4;
const SIGNATURE: [u8; 4] = MAGICNUMBER.to_le_bytes();
const LARGEST_PIECE: u64 = 1 << 24;
const SEARCHED_AT_ONCE: u64 = 1 << 20;

#[derive(Debug)]
pub(super) struct Inputs {
    path: PathBuf,
    /// The latest frame of each name.
    index: HashMap<Digest, Frame>,
    /// How much of the file has been searched.
    end: u64,
}

#[derive(Debug)]
struct Frame {
    /// Where its zstd starts.
    start: u64,
    /// It matched its digest when it was last read.
    proved: bool,
}

struct Reader<'a> {
    index: &'a mut HashMap<Digest, Frame>,
    /// `None` when there is no file.
    file: Option<BufReader<File>>,
    unpacker: DCtx<'static>,
}

impl Reader<'_> {
    /// `None` when it is missing or damaged.
    fn piece(&mut self, digest: Digest) -> Option<Vec<u8>> {
        let (frame, file) = (self.index.get_mut(&digest)?, self.file.as_mut()?);
        file.seek(SeekFrom::Start(frame.start)).ok()?;
        self.unpacker.reset(ResetDirective::SessionOnly).ok()?;
        let mut piece = Vec::new();
        let unpacked = zstd::Decoder::with_context(file, &mut self.unpacker).single_frame();
        frame.proved = unpacked.take(LARGEST_PIECE).read_to_end(&mut piece).is_ok() && Digest::of(&piece) == digest;
        frame.proved.then_some(piece)
    }

    fn has_piece(&mut self, digest: Digest) -> bool {
        self.index.get(&digest).is_some_and(|frame| frame.proved) || self.piece(digest).is_some()
    }

    fn chunks(&mut self, name: Digest) -> Option<Vec<Digest>> {
        Some(self.piece(name)?.as_chunks().0.iter().copied().map(Digest).collect())
    }

    fn value(&mut self, name: Digest) -> Option<Vec<u8>> {
        let pieces: Option<Vec<_>> = self.chunks(name)?.into_iter().map(|chunk| self.piece(chunk)).collect();
        Some(pieces?.concat())
    }

    fn has_value(&mut self, name: Digest) -> bool {
        self.chunks(name).is_some_and(|chunks| chunks.into_iter().all(|chunk| self.has_piece(chunk)))
    }
}

impl Inputs {
    pub fn at(path: PathBuf) -> Self {
        Self { path, index: HashMap::new(), end: 0 }
    }

    pub fn keep(&mut self, value: &[u8]) -> Result<Digest> {
        let cuts = fastcdc::v2020::FastCDC::new(value, 1 << 10, 1 << 12, 1 << 15);
        let mut pieces: Vec<_> =
            cuts.map(|cut| &value[cut.offset..][..cut.length]).map(|it| (Digest::of(it), it)).collect();
        let list: Vec<u8> = pieces.iter().flat_map(|(digest, _)| digest.0).collect();
        let name = Digest::of(&list);
        pieces.push((name, &list));
        let mut reader = self.reader()?;
        pieces.retain(|(digest, _)| !reader.has_piece(*digest));
        drop(reader);

        let append = || {
            let mut frames = Vec::new();
            let mut compressor = zstd::bulk::Compressor::new(0)?;
            for (digest, piece) in pieces {
                let packed = compressor.compress(piece)?;
                frames.extend(digest.0);
                frames.extend((packed.len() as u32).to_le_bytes());
                frames.extend(packed);
            }
            tail::append(&self.path, self.end, &frames)
        };
        append().map_err(Error::writing(&self.path))?;
        Ok(name)
    }

    pub fn recall(&mut self, name: Digest) -> Result<Vec<u8>> {
        let value = self.reader()?.value(name);
        value.ok_or_else(|| {
            Error::broken(&self.path, "this part of the campaign's history is missing from it or damaged")
        })
    }

    /// Those of these values that cannot be recalled.
    pub fn lost(&mut self, mut names: Vec<Digest>) -> Result<Vec<Digest>> {
        if !names.is_empty() {
            let mut reader = self.reader()?;
            names.retain(|name| !reader.has_value(*name));
        }
        Ok(names)
    }

    fn reader(&mut self) -> Result<Reader<'_>> {
        let file = self.catch_up().map_err(Error::reading(&self.path))?;
        Ok(Reader { index: &mut self.index, file: file.map(BufReader::new), unpacker: DCtx::create() })
    }

    /// Indexes the frames written since the last look.
    fn catch_up(&mut self) -> io::Result<Option<File>> {
        let opened = tail::open_at(&self.path, 0)?;
        if opened.as_ref().map_or(0, |(_, size)| *size) < self.end {
            (self.index, self.end) = Default::default();
        }
        let Some((mut file, size)) = opened else { return Ok(None) };
        let mut bytes = Vec::new();
        while self.end < size {
            // A header and its signature may lie across the end of the last search.
            let from = self.end.saturating_sub((HEADER + SIGNATURE.len() - 1) as u64);
            bytes.resize(SEARCHED_AT_ONCE.min(size - from) as usize, 0);
            file.seek(SeekFrom::Start(from))?;
            file.read_exact(&mut bytes)?;
            for at in bytes.find_iter(&SIGNATURE) {
                if let Some(digest) = at.checked_sub(HEADER).and_then(|header| bytes[header..].first_chunk()) {
                    self.index.insert(Digest(*digest), Frame { start: from + at as u64, proved: false });
                }
            }
            self.end = from + bytes.len() as u64;
        }
        Ok(Some(file))
    }
}
