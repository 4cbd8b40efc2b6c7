//! The server's parameters that bear on a coach.

use super::Kind;
use crate::language::limits;

#[derive(Clone, Debug, PartialEq)]
pub struct Parameters {
    /// The cycles in a window.
    pub window: u32,
    per_window: [u32; 6],
    /// The cycles that a message waits during play.
    pub(super) delay: u32,
    pub(super) relays: bool,
    pub freeform_wait: u32,
    pub freeform_period: u32,
    /// For each normal time; `None` is any number.
    pub freeform_count: Option<u32>,
    pub freeform_length: usize,
    /// The cycles of normal time, after which the count is granted again; 0 is never.
    pub(super) normal_time: u32,
    /// By kind, whether the limits were given.
    given: [bool; 7],
}

impl Parameters {
    /// From the values of `server_param`, by name. One that is missing has its default.
    pub fn with(value: impl Fn(&str) -> Option<f64>) -> Self {
        let signed = |name: &str, default: i32| value(name).map_or(default, |value| value as i32);
        let count = |name: &str, default| signed(name, default).max(0).cast_unsigned();
        let step = count("simulator_step", 100);
        // The server rounds so even a negative time, which means a match with no end.
        let half =
            (f64::from(signed("half_time", 300)) * 1000.0 / f64::from(step.max(1)) + 0.5) as i32;
        let mut given = [value("freeform_wait_period").is_some(); 7];
        let per_window = Kind::WINDOWED.map(|kind| format!("clang_{}_win", kind.short_name()));
        for (given, name) in given.iter_mut().zip(&per_window) {
            *given = value(name).is_some();
        }
        let length = signed("say_coach_msg_size", limits::FREEFORM_LENGTH as i32);
        Self {
            window: count("clang_win_size", 300).max(1),
            per_window: per_window.map(|name| count(&name, 1)),
            given,
            delay: count("clang_mess_delay", 50),
            relays: count("clang_mess_per_cycle", 1) > 0,
            freeform_wait: count("freeform_wait_period", 600).max(1),
            freeform_period: count("freeform_send_period", 20),
            freeform_count: signed("say_coach_cnt_max", 128).try_into().ok(),
            freeform_length: length.cast_unsigned() as usize,
            normal_time: half
                .unsigned_abs()
                .saturating_mul(count("nr_normal_halfs", 2)),
        }
    }

    /// False if the limits on a kind are only assumed to be the defaults.
    pub fn are_given_for(&self, kind: Kind) -> bool {
        self.given[kind as usize]
    }

    /// How many of a kind pass in one window of play. Freeform has no windows.
    pub fn per_window(&self, kind: Kind) -> Option<u32> {
        self.per_window.get(kind as usize).copied()
    }
}

impl Default for Parameters {
    fn default() -> Self {
        Self::with(|_| None)
    }
}
