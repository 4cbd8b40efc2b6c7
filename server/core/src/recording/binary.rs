//! Versions 1, 2 and 3: the structs of the server's `types.h`, padded as in C, in network order.

use std::io::Read;

use super::input::Input;
use super::record::{Parameters, Player, Step};
use super::state::State;
use super::teams::Side;
use crate::analysis::Vec2;

/// The kinds of record.
const NOTHING: u16 = 0;
const SHOW: u16 = 1;
const MESSAGE: u16 = 2;
const DRAWING: u16 = 3;
const BLANK: u16 = 4;
const MODE: u16 = 5;
const TEAMS: u16 = 6;
const PLAYER_TYPE: u16 = 7;
const SERVER_PARAMETERS: u16 = 8;
const PLAYER_PARAMETERS: u16 = 9;

/// Where `server_params_t` has the lengths and the counts that bear on a coach.
const LENGTHS: [(&str, usize); 3] = [
    ("player_size", 8),
    ("ball_size", 104),
    ("kickable_margin", 136),
];
const COUNTS: [(&str, usize); 11] = [
    ("say_coach_cnt_max", 236),
    ("say_coach_msg_size", 238),
    ("clang_win_size", 240),
    ("clang_define_win", 242),
    ("clang_meta_win", 244),
    ("clang_advice_win", 246),
    ("clang_info_win", 248),
    ("clang_mess_delay", 250),
    ("clang_mess_per_cycle", 252),
    ("half_time", 254),
    ("simulator_step", 256),
];

pub fn read(input: &mut Input<impl Read>, version: u8, state: &mut State) -> Step {
    let kind = match *input.peek(2) {
        [] => return Step::End,
        [high, low] => u16::from_be_bytes([high, low]),
        _ => return Step::Cut,
    };
    input.advance(2);
    let size = match (version, kind) {
        (1, ..=BLANK) => 2050,
        (1, _) => return Step::Lost,
        (_, NOTHING | BLANK) => 0,
        (2, SHOW) => 316,
        (_, SHOW) => 1428,
        (_, MESSAGE) => match input.take(4) {
            Some(head) => Struct(head).short(2).into(),
            None => return Step::Cut,
        },
        (_, DRAWING) => 74,
        (_, MODE) => 1,
        (_, TEAMS) => 36,
        (_, PLAYER_TYPE) => 88,
        (_, SERVER_PARAMETERS) => 396,
        (_, PLAYER_PARAMETERS) => 132,
        _ => return Step::Lost,
    };
    match input.take(size) {
        Some(body) => record(Struct(body), version, kind, state).unwrap_or(Step::Lost),
        // Zeros pad the file.
        None if kind == NOTHING => Step::End,
        None => Step::Cut,
    }
}

fn record(body: Struct, version: u8, kind: u16, state: &mut State) -> Option<Step> {
    match (version, kind) {
        (3, SHOW) => return show(body, state).map(|()| Step::Frame),
        (_, SHOW) => return old_show(body, state).map(|()| Step::Frame),
        (1, MESSAGE) => state.hear(body.from(2).0),
        (_, MESSAGE) => state.hear(body.0),
        (_, MODE) => state.set_numbered_mode(body.0[0]),
        (_, TEAMS) => teams(body, state),
        (_, PLAYER_TYPE) => state.add_player_type(&Parameters::from_iter([
            ("id", body.short(0).into()),
            ("player_size", body.length(24)),
            ("kickable_margin", body.length(28)),
        ]))?,
        (_, SERVER_PARAMETERS) => {
            let lengths = LENGTHS.map(|(name, offset)| (name, body.length(offset)));
            let counts = COUNTS.map(|(name, offset)| (name, (body.short(offset) as i16).into()));
            state.set_parameters(lengths.into_iter().chain(counts).collect());
        }
        _ => {}
    }
    Some(Step::Other)
}

/// Two of `team_t`.
fn teams(body: Struct, state: &mut State) {
    for side in Side::BOTH {
        let team = body.from(18 * side as usize);
        let name = team.0[..16].split(|byte| *byte == 0).next();
        let name = name.unwrap_or_default();
        // Without a team, the server leaves the score unset.
        let score = if name.is_empty() { 0 } else { team.short(16) };
        state.set_team(side, name, score.into());
    }
}

/// `showinfo_t`
fn old_show(body: Struct, state: &mut State) -> Option<()> {
    let point = |object: Struct| {
        let [x, y] = [8, 10].map(|offset| f64::from(object.short(offset) as i16) / 16.0);
        Vec2::new(x, y)
    };
    let time = body.short(314).into();
    state.show.start(time, point(body.from(38)))?;
    for index in 0..22 {
        let object = body.from(50 + 12 * index);
        let player = Player {
            at: point(object),
            player_type: 0,
            state: object.short(0).into(),
        };
        let side = match object.short(2) as i16 {
            _ if !player.is_on_pitch() => continue,
            1 => Side::Left,
            -1 => Side::Right,
            _ => return None,
        };
        state.show.put(side, object.short(4).into(), player)?;
    }
    state.set_numbered_mode(body.0[0]);
    teams(body.from(2), state);
    Some(())
}

/// `short_showinfo_t2`
fn show(body: Struct, state: &mut State) -> Option<()> {
    let point = |at: Struct| Vec2::new(at.length(0), at.length(4));
    state.show.start(body.short(1424).into(), point(body))?;
    for index in 0..22 {
        let object = body.from(16 + 64 * index);
        let player = Player {
            at: point(object.from(4)),
            player_type: object.short(2).into(),
            state: object.short(0).into(),
        };
        state.show.players[index / 11][index % 11] = player;
    }
    Some(())
}

#[derive(Clone, Copy)]
struct Struct<'b>(&'b [u8]);

impl Struct<'_> {
    fn from(self, offset: usize) -> Self {
        Self(&self.0[offset..])
    }

    fn short(self, offset: usize) -> u16 {
        u16::from_be_bytes([self.0[offset], self.0[offset + 1]])
    }

    /// In metres.
    fn length(self, offset: usize) -> f64 {
        let bytes = std::array::from_fn(|index| self.0[offset + index]);
        f64::from(i32::from_be_bytes(bytes)) / 65536.0
    }
}
