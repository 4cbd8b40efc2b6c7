//! Opens what the server writes, gzipped or not.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result};
use coachlang_core::recording::Recording;
use flate2::bufread::GzDecoder;

pub type Bytes = Box<dyn Read + Send>;

const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

/// Reads up to the first frame.
pub fn open(path: &Path) -> Result<Recording<Bytes>> {
    let bytes = File::open(path).and_then(unzipped);
    let recording = bytes.and_then(Recording::open);
    recording.with_context(|| format!("cannot read {}", path.display()))
}

/// Goes by the bytes, not by the name. A gzip file that is cut gives what it has, and then
/// `ErrorKind::UnexpectedEof`.
pub fn unzipped(file: impl Read + Send + 'static) -> io::Result<Bytes> {
    let mut file = BufReader::with_capacity(64 << 10, file);
    Ok(match starts_member(&mut file)? {
        true => Box::new(Members(Some(GzDecoder::new(file)))),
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
