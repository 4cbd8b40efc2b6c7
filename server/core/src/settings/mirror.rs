//! The `mirror` setting.

/// The shirt numbers that change places when a rule goes to the other wing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pairs(Vec<(i32, i32)>);

impl Pairs {
    pub(super) fn add(&mut self, one: i32, other: i32) {
        self.0.extend([(one, other), (other, one)]);
    }

    /// A number that is in no pair is its own partner.
    pub fn partner(&self, number: i32) -> i32 {
        let pair = self.0.iter().find(|(one, _)| *one == number);
        pair.map_or(number, |(_, other)| *other)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}
