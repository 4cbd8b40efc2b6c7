//! Versions 4, 5 and 6: one list on each line.

use std::io::Read;
use std::sync::LazyLock;

use memchr::memmem::Finder;

use super::input::{Input, Line};
use super::record::{Parameters, Player, Step};
use super::state::State;
use super::teams::Side;
use crate::analysis::Vec2;

/// Only the ball and the players start so. Most of a player's bytes are passed over to find it.
static OBJECT: LazyLock<Finder> = LazyLock::new(|| Finder::new("(("));

pub fn read(input: &mut Input<impl Read>, state: &mut State) -> Step {
    if input.skip_while(|byte| *byte <= b' ').is_none() {
        return Step::End;
    }
    match input.line() {
        Line::TooLong => Step::Skipped,
        Line::Last(line) if !is_balanced(line) => Step::Cut,
        Line::Whole(line) | Line::Last(line) => record(line, state).unwrap_or(Step::Skipped),
    }
}

fn is_balanced(line: &[u8]) -> bool {
    let count = |bracket| memchr::memchr_iter(bracket, line).count();
    count(b'(') == count(b')')
}

fn record(line: &[u8], state: &mut State) -> Option<Step> {
    let mut rest = Cursor(line.strip_prefix(b"(")?);
    match rest.word() {
        b"show" => return show(rest, state).map(|()| Step::Frame),
        b"playmode" => {
            rest.integer(10)?;
            state.set_mode(str::from_utf8(rest.word()).ok()?);
        }
        b"team" => {
            rest.integer(10)?;
            teams(&mut rest, state)?;
        }
        b"msg" => {
            let quote = memchr::memchr(b'"', rest.0)?;
            state.hear(&rest.0[quote + 1..]);
        }
        b"server_param" => state.set_parameters(parameters(rest)),
        b"player_type" => state.add_player_type(&parameters(rest))?,
        _ => {}
    }
    Some(Step::Other)
}

fn teams(rest: &mut Cursor, state: &mut State) -> Option<()> {
    let names = [rest.name(), rest.name()];
    let scores = [rest.integer(10)?, rest.integer(10)?];
    for side in Side::BOTH {
        let name = Some(names[side as usize]).filter(|name| name != b"null");
        state.set_team(side, name.unwrap_or_default(), scores[side as usize]);
    }
    Some(())
}

fn parameters(rest: Cursor) -> Parameters {
    let pair = |pair| {
        let mut pair = Cursor(pair);
        Some((str::from_utf8(pair.word()).ok()?, pair.number()?))
    };
    rest.0
        .split(|byte| *byte == b'(')
        .filter_map(pair)
        .collect()
}

fn show(mut rest: Cursor, state: &mut State) -> Option<()> {
    rest.0 = Some(rest.0.trim_ascii_end()).filter(|line| line.ends_with(b"))"))?;
    let time = rest.integer(10)?;
    // What a monitor has saved has the mode and the teams in each frame.
    if rest.eat(b"(pm") {
        state.set_numbered_mode(rest.integer(10)?.try_into().ok()?);
        rest.eat(b")");
    }
    if rest.eat(b"(tm") {
        teams(&mut rest, state)?;
    }
    let object = &*OBJECT;
    rest.0 = rest.0[object.find(rest.0)?..].strip_prefix(b"((b)")?;
    state.show.start(time, rest.point()?)?;
    while let Some(start) = object.find(rest.0) {
        let (letter, after) = rest.0[start + 2..].split_first()?;
        rest.0 = after;
        let number = rest.integer(10)?;
        rest.eat(b")");
        // A player who has never joined may have the type -1.
        rest.eat(b"-");
        let player_type = rest.integer(10)?;
        rest.eat(b"0x");
        let player = Player {
            player_type,
            state: rest.integer(16)?,
            at: rest.point()?,
        };
        state.show.put(Side::of_letter(*letter)?, number, player)?;
    }
    Some(())
}

/// What is left of a line. Each step skips the blanks before it.
struct Cursor<'l>(&'l [u8]);

impl<'l> Cursor<'l> {
    #[inline]
    fn skip_blanks(&mut self) {
        while let [b' ' | b'\t', rest @ ..] = self.0 {
            self.0 = rest;
        }
    }

    #[inline]
    fn eat(&mut self, text: &[u8]) -> bool {
        self.skip_blanks();
        let rest = self.0.strip_prefix(text);
        self.0 = rest.unwrap_or(self.0);
        rest.is_some()
    }

    fn until(&mut self, ends: &[u8]) -> &'l [u8] {
        self.skip_blanks();
        let length = self.0.iter().position(|byte| ends.contains(byte));
        let (word, rest) = self.0.split_at(length.unwrap_or(self.0.len()));
        self.0 = rest;
        word
    }

    fn word(&mut self) -> &'l [u8] {
        self.until(b" \t)")
    }

    fn name(&mut self) -> &'l [u8] {
        self.until(b" \t")
    }

    #[inline]
    fn integer(&mut self, radix: u32) -> Option<u32> {
        self.skip_blanks();
        let digit = |bytes: &[u8]| char::from(*bytes.first()?).to_digit(radix);
        let mut value = digit(self.0)?;
        self.0 = &self.0[1..];
        while let Some(digit) = digit(self.0) {
            value = value.checked_mul(radix)?.checked_add(digit)?;
            self.0 = &self.0[1..];
        }
        Some(value)
    }

    #[inline]
    fn number(&mut self) -> Option<f64> {
        self.skip_blanks();
        let (number, length) = fast_float2::parse_partial(self.0).ok()?;
        self.0 = &self.0[length..];
        matches!(self.0, [b' ' | b'\t' | b')', ..]).then_some(number)
    }

    #[inline]
    fn point(&mut self) -> Option<Vec2> {
        Some(Vec2::new(self.number()?, self.number()?))
    }
}
