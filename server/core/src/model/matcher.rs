//! Checks lists against the vocabulary, in one pass for all three versions.
//!
//! It matches the union of the versions' forms and notes as a quirk whatever only some have.
//! No text has two different forms in that union, so the verdict for each version is exact.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::ElementId;
use super::element::Element;
use super::fit::cost;
use super::{
    Definition, Fit, Kind, Message, Mistake, MistakeKind, NameKey, Node, Quirk, QuirkKind,
};
use super::{brackets, candidates, fit, slot_fit};
use crate::language::{Clang, Form, FormInfo, Sort, Versions, Word, limits, suggest};

pub(super) struct Matcher<'a> {
    pub message: &'a mut Message,
    /// Set inside what is already reported: names are still collected, mistakes are not.
    pub quiet: bool,
    left_2001: bool,
    pub variables: u32,
    depth: u16,
    deepest: u16,
}

pub(super) fn check(message: &mut Message, too_deep: Option<ElementId>) {
    if message.is_blank() {
        return;
    }
    let mut matcher = Matcher {
        message,
        quiet: false,
        left_2001: false,
        variables: 0,
        depth: 0,
        deepest: 0,
    };
    matcher.roots();
    message.has_variables = matcher.variables > 0;
    match too_deep {
        Some(element) => {
            message.mistakes = vec![Mistake {
                element,
                kind: MistakeKind::TooDeep,
            }]
        }
        None => brackets::find_root_mistake(message),
    }
    if message.is_broken() {
        message.accepted = Versions::NONE;
    }
}

impl Matcher<'_> {
    pub fn node(&self, id: ElementId) -> Node<'_> {
        self.message.node(id)
    }

    pub fn element(&mut self, id: ElementId) -> &mut Element {
        &mut self.message.elements[id]
    }

    pub fn mistake(&mut self, element: ElementId, kind: MistakeKind) {
        if !self.quiet && self.message.mistakes.len() < limits::MISTAKES_IN_MESSAGE {
            self.message.mistakes.push(Mistake { element, kind });
        }
    }

    pub fn quirk(&mut self, element: ElementId, kind: QuirkKind) {
        if kind == QuirkKind::NotIn2001 {
            if self.left_2001 {
                return;
            }
            self.left_2001 = true;
        }
        self.message.accepted = self.message.accepted.and(kind.accepted_by());
        self.message.quirks.push(Quirk { element, kind });
    }

    #[inline]
    pub fn note_garbling(&mut self, element: ElementId) {
        for kind in QuirkKind::GARBLED {
            if kind.garbles(self.node(element)) {
                self.quirk(element, kind);
            }
        }
    }

    pub fn limit_to(&mut self, element: ElementId, versions: Versions) {
        match versions {
            Versions::V2001 => self.quirk(element, QuirkKind::Only2001),
            Versions::SERVERS => self.quirk(element, QuirkKind::NotIn2001),
            _ => {}
        }
    }

    fn roots(&mut self) {
        let first = self.message.first_node();
        let is_definition =
            |node: Node| node.kind() == Kind::List && fit(node, Sort::Definition) == Fit::Yes;
        let (is_prose, is_bare) = (first.kind() != Kind::List, is_definition(first));
        let others: Vec<_> = first
            .onward()
            .skip(1)
            .map(|n| (n.id, n.kind(), is_definition(n)))
            .collect();
        if is_prose {
            self.mistake(ElementId::FIRST, MistakeKind::Mismatch(Sort::Command));
            self.quiet = true;
        }
        self.visit(ElementId::FIRST, Sort::Command);
        let mut reported = false;
        for (id, kind, is_definition) in others {
            match kind {
                _ if is_bare && is_definition => self.visit(id, Sort::Definition),
                Kind::Stray => {}
                Kind::Junk => self.mistake(id, MistakeKind::BadCharacter),
                _ => {
                    if !std::mem::replace(&mut reported, true) {
                        self.mistake(id, MistakeKind::Surplus);
                    }
                    self.salvage(id);
                }
            }
        }
    }

    /// Checks that an element is of `sort`, and notes a mistake if anything is wrong with it.
    pub fn visit(&mut self, id: ElementId, sort: Sort) {
        if !self.node(id).is_bracketed() {
            return self.atom(id, sort);
        }
        self.depth += 1;
        self.deepest = self.deepest.max(self.depth);
        self.list(id, sort);
        self.depth -= 1;
    }

    fn list(&mut self, id: ElementId, sort: Sort) {
        let list = self.node(id);
        let fits = fit(list, sort);
        let unknown_head = list
            .first()
            .filter(|first| first.kind() == Kind::Word && first.word().is_none());
        if let (Fit::Maybe, Some(head)) = (fits, unknown_head) {
            let compares = list.arg(1).is_some_and(|op| op.kind() == Kind::Comparison);
            let only_names = sort.admits(Sort::Ids) && list.children().all(|id| !id.is_bracketed());
            let is_placeholder = candidates(list, sort).any(|form| {
                slot_fit(head, form.info().slot(0)) == Fit::Yes && form != Form::IdList
            });
            if !(compares && sort == Sort::Condition || only_names || is_placeholder) {
                return self.unknown_head(id, head.id, sort);
            }
        }
        let has_slots =
            !list.first().is_none_or(|first| first.kind() == Kind::Junk) || sort.is_set();
        let all_atoms = || list.head().is_none() && list.children().all(|id| !id.is_bracketed());
        let is_misspelt_ids = sort == Sort::Ids && list.kind() == Kind::List && all_atoms();
        match self
            .best_form(id, sort)
            .filter(|_| has_slots && (fits != Fit::No || is_misspelt_ids))
        {
            Some(form) => self.apply(id, sort, form),
            None => {
                self.mistake(id, MistakeKind::Mismatch(sort));
                self.as_written(id);
            }
        }
    }

    fn unknown_head(&mut self, list: ElementId, head: ElementId, sort: Sort) {
        let text = self.node(head).text();
        let lower = Word::find(&text.to_ascii_lowercase()).filter(|word| !word.forms().is_empty());
        let guess = suggest(text, sort, Versions::ALL);
        let quiet = self.quiet;
        if let Some(word) = lower {
            self.mistake(head, MistakeKind::WrongCase(word));
        } else {
            self.mistake(head, MistakeKind::UnknownWord(sort));
            self.quiet = true;
        }
        match lower.or(guess) {
            Some(word) => {
                self.element(head).word = Some(word);
                self.list(list, sort);
                self.element(list).sound &= lower.is_some();
            }
            None => self.as_written(list),
        }
        self.quiet = quiet;
    }

    /// Checks a misplaced list as what its own keyword makes it.
    fn as_written(&mut self, id: ElementId) {
        let list = self.node(id);
        let forms = list.head().map_or(&[][..], Word::forms).iter();
        let own = forms.min_by_key(|form| cost(list, form.info()));
        match own {
            Some(&form) => {
                // If it does not fit that either, the one mistake is enough.
                let is_odd =
                    form.info().category != Sort::Definition && cost(list, form.info()) > 1;
                let quiet = self.quiet;
                self.quiet |= is_odd;
                self.apply(id, form.info().category, form);
                self.quiet = quiet;
                self.element(id).sort = None;
            }
            None => {
                let children: Vec<_> = list.children().map(|child| child.id).collect();
                for child in children {
                    self.salvage(child);
                }
            }
        }
    }

    /// Collects the names in something that is already reported.
    pub fn salvage(&mut self, id: ElementId) {
        if self.node(id).kind() == Kind::List {
            let quiet = std::mem::replace(&mut self.quiet, true);
            self.as_written(id);
            self.quiet = quiet;
        }
    }

    fn best_form(&self, id: ElementId, sort: Sort) -> Option<Form> {
        let list = self.node(id);
        let mut forms = candidates(list, sort);
        let first = forms.next()?;
        let Some(second) = forms.next() else {
            return Some(first);
        };
        let mut best = (usize::MAX, first);
        for form in [first, second].into_iter().chain(forms) {
            let cost = cost(list, form.info());
            if cost == 0 {
                return Some(form);
            }
            // A wrong message is explained in the servers' terms unless 2001 fits it far better.
            let cost = cost + usize::from(form.info().versions == Versions::V2001);
            if cost < best.0 {
                best = (cost, form);
            }
        }
        Some(best.1)
    }

    fn apply(&mut self, id: ElementId, sort: Sort, form: Form) {
        let info = form.info();
        self.limit_to(id, info.versions);
        match info.clang {
            Some(Clang::Seven) => self.message.clang7 = self.message.clang7.or(Some(id)),
            Some(Clang::Eight) => self.message.clang8 = self.message.clang8.or(Some(id)),
            None => {}
        }
        let element = self.element(id);
        (element.sort, element.form) = (Some(sort), Some(form));
        if !info.head.is_empty() {
            self.element(id + 1).sort = Some(Sort::Head);
        }

        let (first_reference, variables) = (self.message.references.len() as u32, self.variables);
        let is_sound = self.arguments(id, info);
        self.element(id).sound = is_sound;
        self.note_garbling(id);

        match form {
            Form::Do | Form::Dont => {
                if let Some(second_action) = self.node(id).arg(3) {
                    self.quirk(second_action.id, QuirkKind::NotIn2001);
                }
            }
            _ if info.category == Sort::Definition => {
                self.define(id, info, first_reference, self.variables > variables);
            }
            _ => {}
        }
    }

    fn define(
        &mut self,
        id: ElementId,
        info: &FormInfo,
        first_reference: u32,
        has_variables: bool,
    ) {
        let (list, sort) = (self.node(id), info.slots[0].sort);
        let (Sort::New(kind), Some(name)) = (sort, list.arg_of(sort)) else {
            return;
        };
        let definition = Definition {
            key: NameKey::new(kind, name.name()),
            kind,
            name: name.id,
            first_reference,
            end_reference: self.message.references.len() as u32,
            size: list.size(),
            fingerprint: FxBuildHasher.hash_one(list.text()),
            depth: self.deepest.saturating_sub(self.depth),
            has_variables,
        };
        self.message.definitions.push(definition);
    }
}
