//! Finds the records of a log that bear on its coaches.

use std::io::{self, BufRead, Read};
use std::sync::Arc;

use crate::relay::{Clock, Command, PlayerCommand};

/// The server's logger keeps this much of a record, after the time.
pub(super) const LOGGED_BYTES: usize = 8191;
/// Far more than a datagram holds. The rest of a longer record is passed over.
const MAX_RECORD: usize = 1 << 16;
const BOM: &[u8] = "\u{FEFF}".as_bytes();

/// A line such as `70,0<TAB>Recv Team_Coach: (say …)`, and any lines that continue it.
pub struct Record {
    /// Counted from 0.
    pub line: usize,
    /// With LF for each line end.
    pub text: String,
    /// Where the datagram starts in `text`.
    pub start: usize,
    pub clock: Clock,
    /// The logger left out its end.
    pub(super) is_cut: bool,
    /// Where it starts in the log, and the line ends of `text` that have a CR there.
    offset: usize,
    returns: Vec<usize>,
}

impl Record {
    pub fn said(&self) -> &str {
        &self.text[self.start..]
    }

    pub fn team(&self) -> &str {
        let sender = self.text[..self.start]
            .split_once("Recv ")
            .unwrap_or_default()
            .1;
        sender.strip_suffix("_Coach: ").unwrap_or(sender)
    }

    /// Where an offset of `text` is in a log of valid UTF-8.
    pub(super) fn in_log(&self, offset: usize) -> usize {
        self.offset + offset + self.returns.partition_point(|end| *end < offset)
    }
}

pub(super) enum Entry {
    Referee(Clock, String),
    Player(Clock, String, u8, Vec<PlayerCommand>),
    Coach(Arc<Record>, Command),
    /// The log ends early, in this record, and why.
    CutShort(Record, String),
}

/// The length of the time and its tab, if a line starts with them.
fn time_length(line: &[u8]) -> Option<usize> {
    let length = line
        .iter()
        .position(|byte| !byte.is_ascii_digit() && *byte != b',')?;
    let rest = line[length..].strip_prefix(b"\t")?;
    let is_record = rest.starts_with(b"Recv ")
        || rest.starts_with(b"(referee")
        || line[..length].contains(&b',');
    (length > 0 && is_record).then_some(length + 1)
}

fn clock(time: &[u8]) -> Clock {
    let mut numbers = time.trim_ascii_end().split(|byte| *byte == b',');
    let mut next = || {
        let digits = numbers.next().unwrap_or_default().iter();
        digits.fold(0, |sum: u32, digit| {
            sum.saturating_mul(10).saturating_add((digit - b'0').into())
        })
    };
    Clock {
        time: next(),
        stopped: next(),
    }
}

/// The sender of a datagram, and the datagram. A team's name may have colons, but no spaces.
fn received(body: &[u8]) -> Option<(&[u8], &[u8])> {
    let rest = body.strip_prefix(b"Recv ")?;
    let colon = rest.windows(2).position(|pair| pair == b": ")?;
    Some((&rest[..colon], &rest[colon + 2..]))
}

pub(super) fn open_brackets(text: &str) -> usize {
    let unquoted = text.split('"').step_by(2).flat_map(str::bytes);
    unquoted.fold(0, |open, byte| match byte {
        b'(' => open + 1,
        b')' => open.saturating_sub(1),
        _ => open,
    })
}

/// The server writes LF, so a CR before it may be one that a coach sent. It is a line end if every
/// line has one, or any of the referee or of a player who has joined.
fn is_saved_with_crlf(head: &[u8]) -> bool {
    let mut lines = head
        .split_inclusive(|byte| *byte == b'\n')
        .filter(|line| line.ends_with(b"\n"));
    let is_typed = |(sender, datagram): (&[u8], &[u8])| {
        sender.ends_with(b"Coach") || datagram.starts_with(b"(init")
    };
    let is_proof = |line: &[u8]| {
        time_length(line).is_some_and(|body| !received(&line[body..]).is_some_and(is_typed))
    };
    let has_return = |line: &[u8]| line.ends_with(b"\r\n");
    lines.clone().all(has_return) || lines.any(|line| has_return(line) && is_proof(line))
}

/// A record whose last line may be still to come.
#[derive(Default)]
struct Pending {
    bytes: Vec<u8>,
    /// Where the time ends; 0 before the first record.
    body: usize,
    line: usize,
    offset: usize,
    returns: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq)]
enum LineEnd {
    Lf,
    CrLf,
    Cr,
}

pub(super) struct Records<R> {
    reader: io::Chain<io::Cursor<Vec<u8>>, R>,
    line_end: LineEnd,
    /// The line that was read last, and where the next one is.
    bytes: Vec<u8>,
    line: usize,
    offset: usize,
    pending: Pending,
    has_text: bool,
    /// What stopped the reader.
    error: Option<io::Error>,
    is_done: bool,
}

impl<R: BufRead> Records<R> {
    pub fn new(mut reader: R) -> Self {
        let mut head = Vec::new();
        let error = reader
            .by_ref()
            .take(MAX_RECORD as u64)
            .read_to_end(&mut head)
            .err();

        let line_end = if !head.contains(&b'\n') && head.contains(&b'\r') {
            LineEnd::Cr
        } else if is_saved_with_crlf(&head) {
            LineEnd::CrLf
        } else {
            LineEnd::Lf
        };
        let offset = if head.starts_with(BOM) { BOM.len() } else { 0 };
        head.drain(..offset);
        Self {
            reader: io::Cursor::new(head).chain(reader),
            line_end,
            bytes: Vec::new(),
            line: 0,
            offset,
            pending: Pending::default(),
            has_text: false,
            error,
            is_done: false,
        }
    }

    /// The next entries, to about `bytes` of them; none at the end.
    pub fn read(&mut self, bytes: usize) -> io::Result<Vec<Entry>> {
        let (mut batch, mut size) = (Vec::new(), 0);
        while size < bytes && !self.is_done {
            let offset = self.offset;
            self.is_done = !self.read_line();
            let time = time_length(&self.bytes);
            let is_stub = self.is_done && time.is_none() && self.is_start_of_time();
            if let Some(body) = time {
                if let Some(entry) = self.entry() {
                    size += self.pending.bytes.len() + size_of::<Entry>();
                    batch.push(entry);
                }
                std::mem::swap(&mut self.pending.bytes, &mut self.bytes);
                (self.pending.body, self.pending.line, self.pending.offset) =
                    (body, self.line, offset);
                self.pending.returns.clear();
            } else if self.pending.body == 0 {
                self.has_text |= !self.bytes.trim_ascii().is_empty();
            } else if !is_stub && self.pending.bytes.len() < MAX_RECORD {
                // The bytes of the log that are not in the record so far are the CRs of its line ends.
                let pending = &mut self.pending;
                if offset - pending.offset > pending.bytes.len() + pending.returns.len() + 1 {
                    pending.returns.push(pending.bytes.len());
                }
                pending.bytes.push(b'\n');
                pending.bytes.append(&mut self.bytes);
            }
            self.line += 1;
            if self.is_done {
                self.finish(!is_stub, &mut batch)?;
            }
        }
        Ok(batch)
    }

    /// Whether the last line is empty, or only what a cut has left of a new record.
    fn is_start_of_time(&self) -> bool {
        let is_time = |part: &[u8]| {
            part.iter()
                .all(|byte| byte.is_ascii_digit() || *byte == b',')
        };
        self.bytes
            .split(|byte| *byte == b'\t')
            .next()
            .is_some_and(is_time)
    }

    /// Reads the start of a line into `bytes`. False if the log ends in it.
    fn read_line(&mut self) -> bool {
        let end = if self.line_end == LineEnd::Cr {
            b'\r'
        } else {
            b'\n'
        };
        self.bytes.clear();
        loop {
            let (head, _) = self.reader.get_ref();
            if self.error.is_some() && head.position() >= head.get_ref().len() as u64 {
                break;
            }
            let buffer = match self.reader.fill_buf() {
                Ok([]) => break,
                Ok(buffer) => buffer,
                Err(error) => {
                    self.error = Some(error);
                    break;
                }
            };
            let found = memchr::memchr(end, buffer);
            let length = found.unwrap_or(buffer.len());
            self.bytes
                .extend_from_slice(&buffer[..length.min(MAX_RECORD - self.bytes.len())]);
            let used = length + usize::from(found.is_some());
            self.reader.consume(used);
            self.offset += used;
            if found.is_some() {
                if self.line_end == LineEnd::CrLf {
                    self.bytes.pop_if(|byte| *byte == b'\r');
                }
                return true;
            }
        }
        // No datagram is logged with a NUL, so these pad the file.
        self.bytes
            .truncate(memchr::memchr(0, &self.bytes).unwrap_or(usize::MAX));
        false
    }

    fn finish(&mut self, lacks_line_end: bool, batch: &mut Vec<Entry>) -> io::Result<()> {
        let error = self.error.take();
        if self.pending.body == 0 {
            let reason = "it is not a command log as the server writes one: no line starts with a time and a tab";
            let other = self.has_text.then(|| io::Error::other(reason));
            return error.or(other).map_or(Ok(()), Err);
        }
        let record = self.record(self.pending.body);
        let is_unfinished = open_brackets(record.said()) > 0 || !record.said().contains(')');
        let is_partial = is_unfinished && (lacks_line_end || error.is_some());
        batch.extend(self.entry().filter(|_| !is_partial));
        if is_partial || error.is_some() {
            let reason = error.map_or("its last record has no end".into(), |error| {
                error.to_string()
            });
            batch.push(Entry::CutShort(record, reason));
        }
        Ok(())
    }

    fn entry(&self) -> Option<Entry> {
        let (time, body) = self.pending.bytes.split_at(self.pending.body);
        let call = |call: &[u8]| {
            let call = String::from_utf8_lossy(call.split(|byte| *byte == b')').next()?);
            Some(Entry::Referee(clock(time), call.trim().into()))
        };
        let Some((sender, datagram)) = received(body) else {
            return call(body.strip_prefix(b"(referee ")?);
        };
        if sender.ends_with(b"_Coach") {
            let command = Command::of(&String::from_utf8_lossy(datagram));
            let start = self.pending.bytes.len() - datagram.len();
            return (command != Command::Other)
                .then(|| Entry::Coach(self.record(start).into(), command));
        }
        if sender == b"Coach" {
            // The referee announces each mode that the trainer sets, except these.
            let mode = datagram.strip_prefix(b"(change_mode ")?;
            return call(mode).filter(|_| matches!(mode.get(..7), Some(b"goal_l)" | b"goal_r)")));
        }
        if !PlayerCommand::may_be_in(datagram) {
            return None;
        }
        let commands = PlayerCommand::all_in(&String::from_utf8_lossy(datagram));
        let sender = String::from_utf8_lossy(sender);
        let (team, number) = sender.rsplit_once('_').filter(|_| !commands.is_empty())?;
        Some(Entry::Player(
            clock(time),
            team.into(),
            number.parse().ok()?,
            commands,
        ))
    }

    fn record(&self, start: usize) -> Record {
        let Pending {
            ref bytes,
            body,
            line,
            offset,
            ref returns,
        } = self.pending;
        Record {
            line,
            text: String::from_utf8_lossy(bytes).into_owned(),
            start: String::from_utf8_lossy(&bytes[..start]).len(),
            clock: clock(&bytes[..body]),
            is_cut: bytes.len() - body == LOGGED_BYTES || bytes.len() >= MAX_RECORD,
            offset,
            returns: returns.clone(),
        }
    }
}
