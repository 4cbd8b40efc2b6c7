//! Puts a list's arguments into its form's slots, so that one slip is one mistake.

use smallvec::SmallVec;

use super::ElementId;
use super::matcher::Matcher;
use super::{Fit, Kind, MistakeKind, Node, fit, slot_fit};
use crate::language::{FormInfo, Sort, Word};

impl Matcher<'_> {
    /// Puts the arguments into the slots. Returns whether each slot got the right sort.
    pub(super) fn arguments(&mut self, list: ElementId, info: &FormInfo) -> bool {
        let all = self.node(list).args();
        let (junk, args): (SmallVec<[ElementId; 8]>, SmallVec<[ElementId; 8]>) = all
            .map(|arg| arg.id)
            .partition(|&arg| self.node(arg).kind() == Kind::Junk);
        for &character in &junk {
            self.mistake(character, MistakeKind::BadCharacter);
        }
        let quiet = self.quiet;
        let mut sound = junk.is_empty();
        // After a bad character or a misfit, neither the count nor the further misfits prove anything.
        let counts = std::cell::Cell::new(sound);
        let miscount = |matcher: &mut Self, element, kind| {
            if counts.take() {
                matcher.mistake(element, kind);
            }
        };

        let (mut rest, mut position) = (&args[..], 0);
        while let [arg, later @ ..] = rest {
            let step = info.slot_index(position).map_or(Step::Surplus, |slot| {
                if slot + 1 == info.slots.len()
                    && later.is_empty()
                    && info.slots[slot].sort != Sort::Players
                {
                    return Step::Fill(slot);
                }
                self.step(info, slot, position, rest)
            });
            rest = later;
            match step {
                Step::Fill(slot) => {
                    self.element(*arg).slot = Some(slot as u8);
                    let is_misfit = |matcher: &Self| {
                        slot_fit(matcher.node(*arg), Some(info.slots[slot])) != Fit::Yes
                    };
                    self.quiet |= !counts.get() && is_misfit(self);
                    self.visit(*arg, info.slots[slot].sort);
                    self.quiet = quiet;
                    if self.node(*arg).sort().is_none() {
                        sound = false;
                        counts.set(
                            counts.get()
                                && (!is_misfit(self)
                                    || self.node(*arg).is_bracketed()
                                        && info.is_full_with(args.len())),
                        );
                    }
                    position += 1;
                    continue;
                }
                Step::Surplus => {
                    miscount(self, *arg, MistakeKind::Surplus);
                    self.salvage(*arg);
                }
                Step::Skip { missing, to } => {
                    let is_hear = info.category == Sort::Command && missing == 2;
                    let kind = MistakeKind::Missing {
                        slot: missing as u8,
                        before: Some(*arg),
                    };
                    miscount(
                        self,
                        list,
                        if is_hear {
                            MistakeKind::PlayerHear
                        } else {
                            kind
                        },
                    );
                    (rest, position) = (&args[args.len() - later.len() - 1..], to);
                }
                Step::BareSet { slot, more } => {
                    self.element(*arg).slot = Some(slot as u8);
                    let last = later[..more].last().unwrap_or(arg);
                    if junk.is_empty() {
                        self.mistake(*arg, MistakeKind::BareSet { last: *last });
                    }
                    (rest, position) = (&later[more..], position + 1);
                }
            }
            sound = false;
        }
        if !info.is_full_with(position) {
            let slot = info.slot_index(position).unwrap_or(0) as u8;
            miscount(self, list, MistakeKind::Missing { slot, before: None });
            sound = false;
        }
        sound
    }

    /// Decides what to do with the first of `rest`.
    fn step(&self, info: &FormInfo, slot: usize, position: usize, rest: &[ElementId]) -> Step {
        let (arg, sort) = (self.node(rest[0]), info.slots[slot].sort);
        let fits = slot_fit(arg, Some(info.slots[slot]));
        if fits == Fit::Yes {
            return Step::Fill(slot);
        }
        // `direcall` is for `missing-space` to explain, not a rule's name.
        if sort == Sort::RuleKind
            && Word::of_sort(sort).any(|kind| arg.text().starts_with(kind.text()))
        {
            return Step::Fill(slot);
        }
        let needed = info.slots.len().saturating_sub(position);
        let is_player =
            |node: Node| fit(node, Sort::Player) == Fit::Yes && node.kind() != Kind::Str;
        let is_bracketed_set =
            arg.kind() == Kind::List && arg.first().is_some() && arg.children().all(is_player);
        let is_short =
            rest.len() < needed || (info.repeated > 0 && fits == Fit::No && !is_bracketed_set);
        let later =
            (position + 1..info.slots.len()).find(|&to| fit(arg, info.slots[to].sort) == Fit::Yes);
        if let Some(to) = later.filter(|_| is_short && !(sort == Sort::Players && is_player(arg))) {
            return Step::Skip { missing: slot, to };
        }
        if sort == Sort::Players && (is_player(arg) || is_bracketed_set) {
            let spare = rest[1..].iter().take(rest.len().saturating_sub(needed));
            let more = spare
                .take_while(|&&next| !is_bracketed_set && is_player(self.node(next)))
                .count();
            return Step::BareSet { slot, more };
        }
        let next_fits = rest
            .get(1)
            .is_some_and(|&next| fit(self.node(next), sort) == Fit::Yes);
        if fits == Fit::No
            && next_fits
            && rest.len() > needed
            && slot + info.repeated < info.slots.len()
        {
            return Step::Surplus;
        }
        Step::Fill(slot)
    }
}

enum Step {
    Fill(usize),
    Surplus,
    /// The argument is for a later slot.
    Skip {
        missing: usize,
        to: usize,
    },
    /// The argument and so many more are players without braces.
    BareSet {
        slot: usize,
        more: usize,
    },
}
