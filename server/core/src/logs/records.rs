//! Finds the coaches' messages among the lines of a log.

use std::io::{self, BufRead, Read};

use rustc_hash::FxHashSet;

/// Far more than a datagram holds. The rest of a longer record is passed over.
const MAX_RECORD: usize = 1 << 16;

/// A line such as `70,0<TAB>Recv Team_Coach: (say …)`, and any lines that continue it.
#[derive(Clone)]
pub struct Record {
    /// Counted from 0.
    pub line: usize,
    pub text: String,
    /// Where the command starts in `text`.
    pub start: usize,
}

impl Record {
    pub fn said(&self) -> &str {
        &self.text[self.start..]
    }

    pub fn cycle(&self) -> &str {
        self.text.split([',', '\t']).next().unwrap_or_default()
    }

    pub fn team(&self) -> &str {
        let sender = self.text[..self.start]
            .split_once("Recv ")
            .unwrap_or_default()
            .1;
        sender.strip_suffix("_Coach: ").unwrap_or(sender)
    }

    fn command(&self) -> &str {
        let inside = self
            .said()
            .trim_start()
            .strip_prefix('(')
            .unwrap_or_default()
            .trim_start();
        inside
            .split(|c: char| !c.is_ascii_alphanumeric() && c != '_')
            .next()
            .unwrap_or_default()
    }
}

/// What follows the time, if a line starts with one.
fn after_time(line: &[u8]) -> Option<&[u8]> {
    let length = line
        .iter()
        .position(|byte| !byte.is_ascii_digit() && *byte != b',')?;
    line[length..].strip_prefix(b"\t").filter(|rest| {
        length > 0
            && (rest.starts_with(b"Recv ")
                || rest.starts_with(b"(referee")
                || line[..length].contains(&b','))
    })
}

fn coach_command_start(line: &[u8]) -> Option<usize> {
    let rest = after_time(line)?.strip_prefix(b"Recv ")?;
    let colon = rest.iter().position(|byte| *byte == b':')?;
    (rest[..colon].ends_with(b"_Coach") && rest.get(colon + 1) == Some(&b' '))
        .then_some(line.len() - rest.len() + colon + 2)
}

pub(super) struct Records<R> {
    reader: R,
    line: usize,
    /// Whether the log itself was saved with CRLF, as its first line shows.
    has_crlf: bool,
    /// Whether any line so far was a record, and whether any was anything at all.
    has_records: bool,
    has_text: bool,
    pending: Option<Record>,
    /// Teams whose coach speaks a protocol from before CLang.
    before_clang: FxHashSet<String>,
}

impl<R: BufRead> Records<R> {
    pub fn new(reader: R) -> Self {
        Self {
            reader,
            line: 0,
            has_crlf: false,
            has_records: false,
            has_text: false,
            pending: None,
            before_clang: FxHashSet::default(),
        }
    }

    /// The next messages, to about `bytes` of them; none at the end.
    pub fn read(&mut self, bytes: usize) -> io::Result<Vec<Record>> {
        let (mut batch, mut size, mut buffer) = (Vec::new(), 0, Vec::new());
        while size < bytes {
            buffer.clear();
            let is_end = self
                .reader
                .by_ref()
                .take(MAX_RECORD as u64)
                .read_until(b'\n', &mut buffer)?
                == 0;
            if buffer.len() == MAX_RECORD && !buffer.ends_with(b"\n") {
                self.reader.skip_until(b'\n')?;
            }
            self.has_crlf |= self.line == 0 && buffer.ends_with(b"\r\n");
            let line = buffer
                .strip_suffix(if self.has_crlf {
                    &b"\r\n"[..]
                } else {
                    &b"\n"[..]
                })
                .unwrap_or(&buffer);
            let line = line
                .strip_prefix("\u{FEFF}".as_bytes())
                .filter(|_| self.line == 0)
                .unwrap_or(line);
            let is_record = after_time(line).is_some();
            self.has_records |= is_record;
            self.has_text |= !line.trim_ascii().is_empty();
            if is_end && self.has_text && !self.has_records {
                return Err(io::Error::other(
                    "it is not a command log as the server writes one: no line starts with a time and a tab",
                ));
            }
            if is_end || is_record {
                let next = coach_command_start(line).map(|start| {
                    let start = String::from_utf8_lossy(&line[..start]).len();
                    Record {
                        line: self.line,
                        text: String::from_utf8_lossy(line).into_owned(),
                        start,
                    }
                });
                if let Some(record) = std::mem::replace(&mut self.pending, next) {
                    self.note_protocol(&record);
                    if record.command() == "say" && !self.before_clang.contains(record.team()) {
                        size += record.text.len();
                        batch.push(record);
                    }
                }
            } else if let Some(record) = self
                .pending
                .as_mut()
                .filter(|record| record.text.len() < MAX_RECORD)
            {
                record.text.extend(["\n", &String::from_utf8_lossy(line)]);
            }
            self.line += 1;
            if is_end {
                break;
            }
        }
        Ok(batch)
    }

    fn note_protocol(&mut self, record: &Record) {
        let version = record
            .said()
            .split_once("(version")
            .filter(|_| record.command() == "init");
        if version
            .and_then(|(_, rest)| rest.split(')').next()?.trim().parse().ok())
            .is_some_and(|version: f64| version < 7.0)
        {
            self.before_clang.insert(record.team().to_owned());
        }
    }
}
