//! Makes a message of its elements.

use std::sync::atomic::{AtomicU64, Ordering};

use index_vec::IndexVec;
use smallvec::SmallVec;

use super::element::{Element, ElementId, Trivia};
use super::{Evidence, Message, matcher, pragma};
use crate::language::Versions;

impl Message {
    pub(super) fn new(
        text: String,
        elements: IndexVec<ElementId, Element>,
        trivia: Vec<Trivia>,
        deep: Option<ElementId>,
        too_deep: Option<ElementId>,
    ) -> Self {
        static NEXT_SERIAL: AtomicU64 = AtomicU64::new(0);
        let mut message = Self {
            serial: NEXT_SERIAL.fetch_add(1, Ordering::Relaxed),
            accepted: Versions::ALL,
            clang7: None,
            clang8: None,
            evidence: Evidence::default(),
            definitions: SmallVec::new(),
            references: SmallVec::new(),
            pragmas: pragma::read(&text, &trivia),
            quirks: Vec::new(),
            mistakes: Vec::new(),
            has_variables: false,
            deep,
            text: text.into_boxed_str(),
            trivia,
            elements,
            opens_segment: false,
        };
        matcher::check(&mut message, too_deep);
        message.evidence = Evidence::of(&message);
        message
    }
}
