//! A window on a stream of bytes, of at most one record's limit.

use std::io::{self, ErrorKind, Read};

use crate::language::limits::RECORD_BYTES;

/// Small enough to stay in the processor's cache.
const USUAL_BYTES: usize = 128 << 10;

pub struct Input<R> {
    source: R,
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    has_ended: bool,
    /// What ended the stream early. The bytes before it are still given out.
    pub error: Option<io::Error>,
}

pub enum Line<'i> {
    Whole(&'i [u8]),
    /// What follows the last line end.
    Last(&'i [u8]),
    TooLong,
}

impl<R: Read> Input<R> {
    pub fn new(source: R) -> Self {
        Self {
            source,
            buffer: vec![0; USUAL_BYTES],
            start: 0,
            end: 0,
            has_ended: false,
            error: None,
        }
    }

    pub fn window(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    pub fn advance(&mut self, count: usize) {
        self.start += count;
    }

    pub fn is_full(&self) -> bool {
        self.window().len() > RECORD_BYTES
    }

    /// Returns whether the window has grown. It cannot once it is full, or the stream has ended.
    pub fn widen(&mut self) -> bool {
        crate::cancel::checkpoint();
        self.buffer.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.end - self.start);
        if self.end == self.buffer.len() {
            self.buffer.resize((2 * self.end).min(RECORD_BYTES + 1), 0);
        }
        let before = self.end;
        // It at least doubles, so that a record is not searched afresh for each small read.
        while !self.has_ended && self.end < self.buffer.len().min(2 * before + 1) {
            match self.source.read(&mut self.buffer[self.end..]) {
                Ok(0) => self.has_ended = true,
                Ok(count) => self.end += count,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => (self.has_ended, self.error) = (true, Some(error)),
            }
        }
        self.end > before
    }

    /// The next bytes; fewer only at the end.
    pub fn peek(&mut self, count: usize) -> &[u8] {
        while self.window().len() < count && self.widen() {}
        &self.window()[..count.min(self.window().len())]
    }

    pub fn take(&mut self, count: usize) -> Option<&[u8]> {
        if self.peek(count).len() < count {
            return None;
        }
        self.start += count;
        Some(&self.buffer[self.start - count..self.start])
    }

    /// Returns the byte at which it stops, unless that is the end.
    pub fn skip_while(&mut self, is_skipped: impl Fn(&u8) -> bool) -> Option<u8> {
        loop {
            if let Some(count) = self.window().iter().position(|byte| !is_skipped(byte)) {
                self.start += count;
                return Some(self.buffer[self.start]);
            }
            self.start = self.end;
            if !self.widen() {
                return None;
            }
        }
    }

    pub fn skip_line(&mut self) {
        self.skip_while(|byte| !matches!(byte, b'\n' | b'\r'));
    }

    pub fn line(&mut self) -> Line<'_> {
        loop {
            if let Some(length) = memchr::memchr2(b'\n', b'\r', self.window()) {
                self.start += length + 1;
                return Line::Whole(&self.buffer[self.start - length - 1..][..length]);
            }
            if self.is_full() {
                self.skip_line();
                return Line::TooLong;
            }
            if !self.widen() {
                let start = std::mem::replace(&mut self.start, self.end);
                return Line::Last(&self.buffer[start..self.end]);
            }
        }
    }
}
