//! What the vocabulary says about one form.

use super::{Sort, Versions};

/// Where one argument goes.
#[derive(Clone, Copy, Debug)]
pub struct Slot {
    pub label: &'static str,
    pub sort: Sort,
}

/// The CLang version that a player needs in order to hear a form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clang {
    Seven,
    Eight,
}

#[derive(Debug)]
pub struct FormInfo {
    pub category: Sort,
    /// Empty for a form that starts with no keyword, such as a rule.
    pub head: &'static str,
    pub slots: &'static [Slot],
    /// How many of the last slots may be given again and again.
    pub repeated: usize,
    pub versions: Versions,
    pub clang: Option<Clang>,
    pub doc: &'static str,
    pub example: &'static str,
}

impl FormInfo {
    pub(super) const fn new(category: Sort, head: &'static str, slots: &'static [Slot]) -> Self {
        Self {
            category,
            head,
            slots,
            repeated: 0,
            versions: Versions::ALL,
            clang: None,
            doc: "",
            example: "",
        }
    }

    pub(super) const fn repeating(self, repeated: usize) -> Self {
        Self { repeated, ..self }
    }

    pub(super) const fn only(self, versions: Versions) -> Self {
        Self { versions, ..self }
    }

    pub(super) const fn clang7(self) -> Self {
        let clang = Some(Clang::Seven);
        Self { clang, ..self }
    }

    pub(super) const fn clang8(self) -> Self {
        let clang = Some(Clang::Eight);
        Self { clang, ..self }.only(Versions::SERVERS)
    }

    pub(super) const fn doc(self, doc: &'static str, example: &'static str) -> Self {
        Self {
            doc,
            example,
            ..self
        }
    }

    /// Which of `slots` the argument at `position` fills.
    pub fn slot_index(&self, position: usize) -> Option<usize> {
        let count = self.slots.len();
        match position.checked_sub(count) {
            None => Some(position),
            Some(_) if self.repeated == 0 => None,
            Some(past) => Some(count - self.repeated + past % self.repeated),
        }
    }

    pub fn slot(&self, position: usize) -> Option<Slot> {
        self.slot_index(position).map(|index| self.slots[index])
    }

    /// Whether `count` arguments leave no slot unfilled.
    pub fn is_full_with(&self, count: usize) -> bool {
        let past = count.checked_sub(self.slots.len());
        past.is_some_and(|past| self.repeated == 0 || past % self.repeated == 0)
    }

    pub fn brackets(&self) -> (char, char) {
        if self.category.is_set() {
            ('{', '}')
        } else {
            ('(', ')')
        }
    }

    /// What messages call the form: its keyword, or else its category.
    pub fn title(&self) -> String {
        match self.head {
            "" => self.category.phrase().to_owned(),
            head => format!("`{head}`"),
        }
    }

    pub fn signature(&self) -> String {
        self.spell(|index, slot| self.slot_label(index, slot))
    }

    /// A slot as the signature shows it.
    pub fn slot_label(&self, index: usize, slot: Slot) -> String {
        let last = index + 1 == self.slots.len();
        let more = if last && self.repeated > 0 { "…" } else { "" };
        match slot.sort {
            sort if sort.is_set() => format!("{{{}}}", slot.label),
            Sort::New(kind) => kind.spell(slot.label),
            Sort::Text => format!("\"{}\"", slot.label),
            _ => format!("{}{more}", slot.label),
        }
    }

    /// The form with each slot written by `fill`.
    pub fn spell(&self, mut fill: impl FnMut(usize, Slot) -> String) -> String {
        let head = (!self.head.is_empty()).then(|| self.head.to_owned());
        let slots = self.slots.iter().enumerate();
        let parts: Vec<_> = head
            .into_iter()
            .chain(slots.map(|(i, s)| fill(i, *s)))
            .collect();
        let (open, close) = self.brackets();
        format!("{open}{}{close}", parts.join(" "))
    }

    /// The versions in words.
    pub fn availability(&self) -> &'static str {
        match (self.versions, self.clang) {
            (Versions::V2001, _) => "2001 only; the servers refuse it",
            (Versions::SERVERS, Some(Clang::Eight)) => "servers 11 and 19; CLang 8",
            (Versions::SERVERS, Some(Clang::Seven)) => "servers 11 and 19; CLang 7",
            (Versions::SERVERS, None) => "servers 11 and 19",
            (_, Some(_)) => "2001, servers 11 and 19; CLang 7",
            (_, None) => "2001, servers 11 and 19",
        }
    }
}
