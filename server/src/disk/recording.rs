//! Opens what the server writes, gzipped or not.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::Path;
use std::sync::mpsc::{Receiver, sync_channel};

use anyhow::{Context, Result};
use coachlang_core::recording::{Recording, Teams};
use flate2::bufread::GzDecoder;

pub type Bytes = Box<dyn Read + Send>;

const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

pub fn is_recording(path: &Path) -> bool {
    let name = path.to_string_lossy().to_ascii_lowercase();
    name.ends_with(".rcg") || name.ends_with(".rcg.gz")
}

/// Reads up to the first frame.
pub fn open(path: &Path) -> Result<Recording<Bytes>> {
    open_with(path, |bytes| bytes)
}

/// The same, but another thread does any unzipping while this one parses.
pub fn open_ahead(path: &Path) -> Result<Recording<Bytes>> {
    open_with(path, |bytes| Box::new(Ahead::new(bytes)))
}

/// The teams of a recording that is open. One may join after the first frame, so the file is read
/// on until both have, or until they are enough.
pub fn teams(
    opened: &Recording<Bytes>,
    path: &Path,
    are_enough: impl Fn(&Teams) -> bool,
) -> Result<Teams> {
    let will_do = |teams: &Teams| are_enough(teams) || !teams.0.iter().any(String::is_empty);
    // A pipe cannot be read twice.
    if will_do(opened.teams()) || !path.is_file() {
        return Ok(opened.teams().clone());
    }
    let mut again = open(path)?;
    while !will_do(again.teams()) && again.next().is_some() {}
    Ok(again.teams().clone())
}

fn open_with(path: &Path, wrap: fn(Bytes) -> Bytes) -> Result<Recording<Bytes>> {
    let bytes = File::open(path).and_then(|file| unzipped_with(file, wrap));
    let recording = bytes.and_then(Recording::open);
    recording.with_context(|| format!("cannot read {}", path.display()))
}

/// Goes by the bytes, not by the name. A gzip file that is cut gives what it has, and then
/// `ErrorKind::UnexpectedEof`.
pub fn unzipped(file: impl Read + Send + 'static) -> io::Result<Bytes> {
    unzipped_with(file, |bytes| bytes)
}

fn unzipped_with(file: impl Read + Send + 'static, wrap: fn(Bytes) -> Bytes) -> io::Result<Bytes> {
    let mut file = BufReader::with_capacity(64 << 10, file);
    Ok(match starts_member(&mut file)? {
        true => wrap(Box::new(Members(Some(GzDecoder::new(file))))),
        false => Box::new(file),
    })
}

fn starts_member(file: &mut impl BufRead) -> io::Result<bool> {
    let start = file.fill_buf()?;
    Ok(!start.is_empty() && GZIP_MAGIC.starts_with(&start[..start.len().min(2)]))
}

/// The members of a gzip file. Unlike `MultiGzDecoder`, it takes padding after them for the end.
struct Members<R>(Option<GzDecoder<R>>);

impl<R: BufRead> Read for Members<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.0 {
            let count = member.read(buffer)?;
            if count > 0 || buffer.is_empty() {
                return Ok(count);
            }
            let has_more = starts_member(member.get_mut())?;
            let ended = self.0.take().filter(|_| has_more);
            self.0 = ended.map(|member| GzDecoder::new(member.into_inner()));
        }
        Ok(0)
    }
}

/// Bytes that a thread of their own reads, a few blocks ahead. It ends when this is dropped.
struct Ahead {
    blocks: Receiver<io::Result<Vec<u8>>>,
    block: Cursor<Vec<u8>>,
}

impl Ahead {
    const BLOCK_BYTES: usize = 128 << 10;
    const BLOCKS: usize = 16;

    fn new(mut bytes: Bytes) -> Self {
        let (sender, blocks) = sync_channel(Self::BLOCKS);
        std::thread::spawn(move || {
            loop {
                let mut block = vec![0; Self::BLOCK_BYTES];
                let count = bytes.read(&mut block);
                let is_last = !matches!(count, Ok(1..));
                block.truncate(*count.as_ref().unwrap_or(&0));
                if sender.send(count.map(|_| block)).is_err() || is_last {
                    break;
                }
            }
        });
        let block = Cursor::default();
        Self { blocks, block }
    }
}

impl Read for Ahead {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.block.fill_buf()?.is_empty() {
            self.block = Cursor::new(self.blocks.recv().unwrap_or(Ok(Vec::new()))?);
        }
        self.block.read(buffer)
    }
}
