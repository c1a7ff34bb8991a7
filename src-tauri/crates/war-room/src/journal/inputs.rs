//! `journal.inputs`: the large values that records name by digest.
//!
//! A value is cut into chunks at boundaries chosen by its content, so what two turns share is stored once. The file is a
//! run of frames: a digest, a little-endian `u32` length, and that many bytes of zstd. A chunk's frame is named by the
//! chunk's digest. A value's digest is that of its list of chunk digests, which is a frame too.

use std::{
    collections::HashMap,
    fs::File,
    io::{self, BufReader, Read, Seek, SeekFrom},
    path::PathBuf,
};

use super::{Digest, tail};
use crate::{Error, Result};

const HEADER: u64 = Digest::BYTES as u64 + 4;

#[derive(Debug)]
pub(super) struct Inputs {
    path: PathBuf,
    /// Where each frame's zstd starts, and its length.
    index: HashMap<Digest, (u64, u32)>,
    /// The end of the last whole frame.
    end: u64,
}

impl Inputs {
    pub fn at(path: PathBuf) -> Self {
        Self { path, index: HashMap::new(), end: 0 }
    }

    pub fn keep(&mut self, value: &[u8]) -> Result<Digest> {
        self.catch_up().map_err(Error::reading(&self.path))?;
        let cuts = fastcdc::v2020::FastCDC::new(value, 1 << 10, 1 << 12, 1 << 15);
        let mut pieces: Vec<_> =
            cuts.map(|cut| &value[cut.offset..][..cut.length]).map(|it| (Digest::of(it), it)).collect();
        let list: Vec<u8> = pieces.iter().flat_map(|(digest, _)| digest.0).collect();
        let name = Digest::of(&list);
        pieces.push((name, &list));

        let append = || {
            let mut frames = Vec::new();
            let mut compressor = zstd::bulk::Compressor::new(0)?;
            for (digest, piece) in pieces.iter().filter(|(digest, _)| !self.index.contains_key(digest)) {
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
        let mut read = || {
            self.catch_up()?;
            let mut file = File::open(&self.path)?;
            let mut unpacker = zstd::bulk::Decompressor::new()?;
            let mut frame = |digest: Digest| {
                let damaged = || io::Error::other(format!("the stored input {digest} is missing or damaged"));
                let &(start, length) = self.index.get(&digest).ok_or_else(damaged)?;
                let mut packed = vec![0; length as usize];
                file.seek(SeekFrom::Start(start))?;
                file.read_exact(&mut packed)?;
                let size =
                    zstd::zstd_safe::get_frame_content_size(&packed).ok().flatten().filter(|size| *size < 1 << 24);
                let piece = size.and_then(|size| unpacker.decompress(&packed, size as usize).ok());
                piece.filter(|piece| Digest::of(piece) == digest).ok_or_else(damaged)
            };
            let mut value = Vec::new();
            for digest in frame(name)?.as_chunks().0 {
                value.extend(frame(Digest(*digest))?);
            }
            Ok(value)
        };
        read().map_err(Error::reading(&self.path))
    }

    /// Indexes the frames written since the last look, up to a torn one.
    fn catch_up(&mut self) -> io::Result<()> {
        let Some((file, size)) = tail::open_at(&self.path, self.end)? else { return Ok(()) };
        let mut file = BufReader::with_capacity(1 << 16, file);
        while self.end + HEADER <= size {
            let (mut digest, mut length) = ([0; Digest::BYTES], [0; 4]);
            file.read_exact(&mut digest)?;
            file.read_exact(&mut length)?;
            let (start, length) = (self.end + HEADER, u32::from_le_bytes(length));
            if start + u64::from(length) > size {
                break;
            }
            file.seek_relative(length.into())?;
            self.index.insert(Digest(digest), (start, length));
            self.end = start + u64::from(length);
        }
        Ok(())
    }
}
