//! Frames counted by their cycles, in bounded memory.

use std::ops::Range;

/// Enough to cut into the columns of a terminal.
const SLOTS: usize = 1024;

#[derive(Clone, Debug, Default)]
pub struct Timeline {
    /// A slot is 2 to this power cycles long.
    shift: u32,
    slots: Vec<u64>,
}

impl Timeline {
    pub fn add(&mut self, time: u32, frames: u64) {
        while (time >> self.shift) as usize >= SLOTS {
            self.coarsen();
        }
        let slot = (time >> self.shift) as usize;
        if slot >= self.slots.len() {
            self.slots.resize(slot + 1, 0);
        }
        self.slots[slot] += frames;
    }

    fn coarsen(&mut self) {
        self.slots = self.slots.chunks(2).map(|two| two.iter().sum()).collect();
        self.shift += 1;
    }

    pub fn merge(&mut self, other: &Self) {
        while self.shift < other.shift {
            self.coarsen();
        }
        for (slot, frames) in (0..).zip(&other.slots) {
            self.add(slot << other.shift, *frames);
        }
    }

    /// In each of `count` equal stretches of `whole`, the share of its frames that this has.
    /// One with no frames, as at half time, continues the cycle before it.
    pub fn shares(&self, whole: &Self, count: usize) -> Vec<f64> {
        let mut own = self.clone();
        while own.shift < whole.shift {
            own.coarsen();
        }
        own.slots.resize(whole.slots.len(), 0);
        let Some(first) = whole.slots.iter().position(|frames| *frames > 0) else {
            return Vec::new();
        };
        let edge = |column: usize| first + column * (whole.slots.len() - first) / count;
        let sum = |line: &Self, slots: Range<usize>| line.slots[slots].iter().sum::<u64>() as f64;
        let share = |column: usize| {
            let end = edge(column + 1).max(edge(column) + 1);
            let last = whole.slots[..end].iter().rposition(|frames| *frames > 0);
            let slots = edge(column).min(last.unwrap_or(first))..end;
            sum(&own, slots.clone()) / sum(whole, slots).max(1.0)
        };
        (0..count).map(share).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(times: Range<u32>) -> Timeline {
        let mut line = Timeline::default();
        for time in times {
            line.add(time, 1);
        }
        line
    }

    #[test]
    fn timelines_of_different_lengths_line_up() {
        assert_eq!(of(0..512).shares(&of(0..4096), 4), [0.5, 0.0, 0.0, 0.0]);
        assert_eq!(of(11..12).shares(&of(10..12), 4), [0.0, 0.0, 1.0, 1.0]);
        let mut both = of(0..1024);
        both.merge(&of(0..4096));
        assert_eq!(of(0..4096).shares(&both, 4), [0.5, 1.0, 1.0, 1.0]);
    }

    #[test]
    fn cycles_with_no_frames_leave_no_hole() {
        let mut whole = of(1..3);
        whole.merge(&of(4..5));
        assert_eq!(whole.shares(&whole, 4), [1.0; 4]);
        assert_eq!(of(1..2).shares(&whole, 4), [1.0, 0.0, 0.0, 0.0]);
    }
}
