//! A file's bytes as text.

use std::io::{self, Read};
use std::path::Path;

use coachlang_core::language::limits;

const BOM: &str = "\u{FEFF}";

pub struct Text {
    pub text: String,
    has_bom: bool,
    /// Why writing `text` back would not keep the file's bytes.
    pub unclean: Option<&'static str>,
}

impl Text {
    fn decode(bytes: &[u8]) -> Self {
        let (text, encoding, had_errors) = encoding_rs::UTF_8.decode(bytes);
        let unclean = match (encoding == encoding_rs::UTF_8, had_errors) {
            (false, _) => Some("it is UTF-16"),
            (true, true) => Some("it has bytes that are not UTF-8"),
            (true, false) => None,
        };
        Self {
            text: text.into_owned(),
            has_bom: bytes.starts_with(BOM.as_bytes()),
            unclean,
        }
    }

    pub fn read(path: &Path) -> io::Result<Self> {
        let file = std::fs::File::open(path)?;
        let _whole = super::write::wait_for_links(&file.metadata()?);
        Self::from_reader(file)
    }

    pub fn from_reader(reader: impl Read) -> io::Result<Self> {
        let mut bytes = Vec::new();
        reader
            .take(limits::FILE_BYTES as u64 + 1)
            .read_to_end(&mut bytes)?;
        let text = Self::decode(&bytes);
        if bytes.len().max(text.text.len()) > limits::FILE_BYTES {
            let reason = format!("it is past the limit of {} MiB", limits::FILE_BYTES >> 20);
            return Err(io::Error::new(io::ErrorKind::FileTooLarge, reason));
        }
        Ok(text)
    }

    /// New content, with this file's byte order mark.
    pub fn restore(&self, text: &str) -> String {
        format!("{}{text}", if self.has_bom { BOM } else { "" })
    }
}
