//! JSON: an array of records.
//!
//! Server 19 wraps each in an object whose one key is its kind. Servers 17 and 18 give the kind
//! as `type`, beside the other keys.

use std::collections::BTreeMap;
use std::io::Read;

use serde::Deserialize;
use serde_json::Value;

use super::input::Input;
use super::record::{Parameters, Player, Step};
use super::state::State;
use super::teams::Side;
use crate::analysis::Vec2;

type Values = BTreeMap<String, Value>;

#[derive(Deserialize)]
struct Record {
    #[serde(rename = "show", alias = "playmode", alias = "team", alias = "msg")]
    inner: Option<Box<Record>>,
    server_param: Option<Values>,
    player_type: Option<Values>,
    #[serde(rename = "type")]
    kind: Option<String>,
    id: Option<f64>,
    params: Option<Values>,
    time: Option<u32>,
    mode: Option<String>,
    message: Option<String>,
    ball: Option<Ball>,
    #[serde(default)]
    players: Vec<Placed>,
    #[serde(default)]
    teams: Vec<Team>,
    l: Option<Team>,
    r: Option<Team>,
}

#[derive(Deserialize)]
struct Ball {
    x: f64,
    y: f64,
}

#[derive(Deserialize)]
struct Placed {
    side: char,
    unum: u32,
    #[serde(rename = "type")]
    player_type: i32,
    state: u32,
    x: f64,
    y: f64,
}

#[derive(Deserialize)]
struct Team {
    name: Option<String>,
    score: u32,
}

pub fn read(input: &mut Input<impl Read>, state: &mut State) -> Step {
    match input.skip_while(|byte| *byte <= b' ' || *byte == b',') {
        None => return Step::Cut,
        Some(b']') if input.peek(64)[1..].iter().all(|byte| *byte <= b' ') => {
            state.is_closed = true;
            return Step::End;
        }
        Some(_) => {}
    }
    loop {
        // Part of a number would pass for a wrong one, and not for the end of the window.
        let window = input.window();
        let ending = window.iter().rev().take(2);
        let cut = ending.take_while(|byte| b"+-.eE".contains(byte)).count();
        let window = &window[..window.len() - cut];
        let mut records = serde_json::Deserializer::from_slice(window).into_iter();
        let (record, length) = (records.next(), records.byte_offset());
        match record {
            Some(Ok(record)) => {
                input.advance(length);
                return apply(record, state).unwrap_or(Step::Skipped);
            }
            Some(Err(error)) if error.is_eof() && !input.is_full() => {
                if !input.widen() {
                    return Step::Cut;
                }
            }
            failed => {
                let read = failed
                    .and_then(Result::err)
                    .map_or(0, |error| offset(&error, window));
                // The servers write each record on a line of its own, so the line at which a cut
                // one fails may be good.
                input.advance(memchr::memrchr2(b'\n', b'\r', &window[..read]).unwrap_or(0));
                input.skip_line();
                return Step::Skipped;
            }
        }
    }
}

fn offset(error: &serde_json::Error, text: &[u8]) -> usize {
    let line_ends = memchr::memchr_iter(b'\n', text).take(error.line().saturating_sub(1));
    (line_ends.last().map_or(0, |end| end + 1) + error.column()).min(text.len())
}

fn apply(record: Record, state: &mut State) -> Option<Step> {
    let (server, player_type) = match record.kind.as_deref() {
        Some("server_param") => (record.params, None),
        Some("player_type") => (None, record.params),
        _ => (record.server_param, record.player_type),
    };
    if let Some(values) = server {
        state.set_parameters(numbers(values).collect());
    }
    if let Some(values) = player_type {
        let id = record.id.map(|id| ("id".into(), id));
        state.add_player_type(&Parameters::from_iter(numbers(values).chain(id)))?;
    }
    if let Some(mode) = &record.mode {
        state.set_mode(mode);
    }
    if let Some(message) = &record.message {
        state.hear(message.as_bytes());
    }
    let teams = record.teams.into_iter().chain(record.l).chain(record.r);
    for (side, team) in Side::BOTH.into_iter().zip(teams) {
        state.set_team(side, team.name.unwrap_or_default().as_bytes(), team.score);
    }
    let inner = record.inner.map(|inner| apply(*inner, state));
    let Some(Ball { x, y }) = record.ball else {
        return inner.unwrap_or(Some(Step::Other));
    };
    state.show.start(record.time?, Vec2::new(x, y))?;
    for placed in record.players {
        let player = Player {
            at: Vec2::new(placed.x, placed.y),
            player_type: placed.player_type.unsigned_abs(),
            state: placed.state,
        };
        let side = Side::of_letter(placed.side.try_into().ok()?)?;
        state.show.put(side, placed.unum, player)?;
    }
    Some(Step::Frame)
}

fn numbers(values: Values) -> impl Iterator<Item = (String, f64)> {
    values.into_iter().filter_map(|(name, value)| {
        Some((name, value.as_f64().or(value.as_bool().map(f64::from))?))
    })
}
