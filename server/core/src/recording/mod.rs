//! Recordings of matches, `.rcg`: frames from bytes, in every version.
//!
//! Each format's reader turns bytes into records, and `State` follows them from frame to frame.
//! `docs/replay.md` says how a frame is read.

mod binary;
mod frame;
mod input;
mod json;
mod record;
mod state;
mod teams;
mod text;

use std::fmt;
use std::io::{self, ErrorKind, Read};

use crate::analysis::Situation;
pub use frame::Frame;
use input::Input;
pub use record::Parameters;
use record::Step;
use state::State;
pub use teams::{Side, Teams};

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Binary(u8),
    Text,
    Json,
}

/// A stream of frames.
pub struct Recording<R> {
    input: Input<R>,
    format: Format,
    state: State,
    first: Option<Frame>,
    flaws: Flaws,
    has_ended: bool,
}

/// What is missing from a recording.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Flaws {
    /// It ends before the server closed it.
    pub is_cut_short: bool,
    /// Why the rest of it could not be read.
    pub error: Option<String>,
    /// Records that are damaged or too long.
    pub skipped: usize,
}

impl<R: Read> Recording<R> {
    /// Reads up to the first frame, and so the parameters and the names of the teams.
    pub fn open(bytes: R) -> io::Result<Self> {
        let refusal = || io::Error::new(ErrorKind::InvalidData, "it is not a recording (`.rcg`)");
        let mut input = Input::new(bytes);
        let Some(format) = read_header(&mut input) else {
            return Err(input.error.unwrap_or_else(refusal));
        };
        let mut recording = Self {
            input,
            format,
            state: State::default(),
            first: None,
            flaws: Flaws::default(),
            has_ended: false,
        };
        recording.first = recording.next();
        // These two have no header of their own.
        let is_a_guess = matches!(format, Format::Binary(1) | Format::Json);
        if is_a_guess && recording.first.is_none() && recording.parameters().is_empty() {
            return Err(refusal());
        }
        Ok(recording)
    }

    /// The server's, as far as this version records them.
    pub fn parameters(&self) -> &Parameters {
        &self.state.parameters
    }

    pub fn teams(&self) -> &Teams {
        &self.state.teams
    }

    /// Complete once the last frame has been read.
    pub fn flaws(&self) -> &Flaws {
        &self.flaws
    }

    fn end(&mut self, is_whole: bool) {
        self.has_ended = true;
        let error = self.input.error.take();
        self.flaws.is_cut_short = !is_whole || !self.state.is_closed || error.is_some();
        let error = error.filter(|error| error.kind() != ErrorKind::UnexpectedEof);
        self.flaws.error = error.map(|error| error.to_string());
    }
}

impl<R: Read> Iterator for Recording<R> {
    type Item = Frame;

    fn next(&mut self) -> Option<Frame> {
        if self.first.is_some() {
            return self.first.take();
        }
        while !self.has_ended {
            let (input, state) = (&mut self.input, &mut self.state);
            let step = match self.format {
                Format::Binary(version) => binary::read(input, version, state),
                Format::Text => text::read(input, state),
                Format::Json => json::read(input, state),
            };
            match step {
                Step::Frame => return Some(self.state.frame()),
                Step::Other => {}
                Step::Skipped => self.flaws.skipped += 1,
                Step::End => self.end(true),
                Step::Cut => self.end(false),
                Step::Lost => {
                    self.input.error = Some(io::Error::other("a record is damaged"));
                    self.end(false);
                }
            }
        }
        None
    }
}

fn read_header<R: Read>(input: &mut Input<R>) -> Option<Format> {
    if input.peek(3) == "\u{feff}".as_bytes() {
        input.advance(3);
    }
    match *input.peek(4) {
        [0, 1..=4, ..] => return Some(Format::Binary(1)),
        [b'U', b'L', b'G', version @ (2 | 3)] => {
            input.advance(4);
            return Some(Format::Binary(version));
        }
        // Server 17 wrote JSON after `ULG6`, and server 18 after `JSON`.
        [b'U', b'L', b'G', b'4'..=b'6'] | [b'J', b'S', b'O', b'N'] => {
            input.advance(4);
            if input.skip_while(u8::is_ascii_whitespace) != Some(b'[') {
                return Some(Format::Text);
            }
        }
        _ => {}
    }
    if input.skip_while(u8::is_ascii_whitespace)? != b'[' {
        return None;
    }
    input.advance(1);
    (input.skip_while(u8::is_ascii_whitespace)? == b'{').then_some(Format::Json)
}

impl Flaws {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

/// What follows the file's name in a sentence, as in "is cut short".
impl fmt::Display for Flaws {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let end = match &self.error {
            Some(error) => Some(format!("cannot be read to its end ({error})")),
            None => self.is_cut_short.then(|| "is cut short".into()),
        };
        let skipped = match self.skipped {
            0 => None,
            1 => Some("has 1 record that is damaged or too long".into()),
            count => Some(format!("has {count} records that are damaged or too long")),
        };
        f.write_str(&Vec::from_iter(skipped.into_iter().chain(end)).join(", and "))
    }
}

/// A whole recording, in memory.
#[derive(Debug)]
pub struct Match {
    pub teams: Teams,
    pub frames: Vec<Frame>,
    pub flaws: Flaws,
}

impl Match {
    pub fn read(mut recording: Recording<impl Read>) -> Self {
        let mut frames = Vec::new();
        for frame in &mut recording {
            crate::cancel::checkpoint();
            frames.push(frame);
        }
        frames.shrink_to_fit();
        Self {
            teams: recording.state.teams,
            frames,
            flaws: recording.flaws,
        }
    }

    pub fn situations(&self, side: Side) -> impl ExactSizeIterator<Item = Situation> {
        self.frames.iter().map(move |frame| frame.situation(side))
    }
}
