//! Checks single tokens, and collects the names that they use.

use super::ElementId;
use super::matcher::Matcher;
use super::{
    Fit, Kind, MistakeKind, NameKey, QuirkKind, Reference, Usage, fit, forbidden_character,
    name_mistake,
};
use crate::language::{Form, NameKind, Sort, Word, limits};

impl Matcher<'_> {
    pub(super) fn atom(&mut self, id: ElementId, sort: Sort) {
        let node = self.node(id);
        let kind = node.kind();
        let takes_id = matches!(
            sort,
            Sort::New(NameKind::Rule)
                | Sort::Rule
                | Sort::Ids
                | Sort::RuleId
                | Sort::Player
                | Sort::Variable
        );
        let is_id = takes_id && kind == Kind::Word && !(node.is_all() && sort.admits(Sort::All));
        let is_lost_head = sort == Sort::Rule
            && node
                .word()
                .is_some_and(|w| w.role() == Sort::Head && w.is_reserved());
        let mistake = if is_id && !is_lost_head {
            name_mistake(node.text()).map(MistakeKind::BadName)
        } else if fit(node, sort) != Fit::Yes {
            return self.misfit(id, sort);
        } else if kind == Kind::Str {
            self.string_mistake(id)
        } else {
            None
        };
        if let Some(mistake) = mistake {
            self.mistake(id, mistake);
        }
        let element = self.element(id);
        (element.sort, element.sound) = (Some(sort), mistake.is_none());

        let node = self.node(id);
        let is_in_team = || {
            node.text()
                .parse()
                .is_ok_and(|n: i64| (0..=11).contains(&n))
        };
        match (kind, sort) {
            (Kind::Int, Sort::Player | Sort::Uniform) if !is_in_team() => {
                self.quirk(id, QuirkKind::NotIn2001)
            }
            (Kind::Str, Sort::Text) if node.name().len() > limits::FREEFORM_LENGTH => {
                self.quirk(id, QuirkKind::LongFreeform)
            }
            (Kind::Str, Sort::Text) => {}
            (Kind::Word, Sort::Mode) => {
                if let Some(word) = self.node(id).word() {
                    self.limit_to(id, word.versions());
                }
            }
            (Kind::Word, _) if takes_id => self.name(id, sort),
            (Kind::Str, _) => self.name(id, sort),
            _ => {}
        }
        self.note_garbling(id);
    }

    fn string_mistake(&self, id: ElementId) -> Option<MistakeKind> {
        let node = self.node(id);
        if !node.text().starts_with('"') || node.text().ends_with('”') {
            Some(MistakeKind::ForeignQuotes)
        } else if node.name().len() + 2 != node.text().len() {
            Some(MistakeKind::UnclosedString)
        } else {
            (node.name().is_empty() || forbidden_character(node.name()).is_some())
                .then_some(MistakeKind::BadText)
        }
    }

    fn misfit(&mut self, id: ElementId, sort: Sort) {
        let node = self.node(id);
        if node.kind() == Kind::Word && (sort.is_keyword() || sort == Sort::Move) {
            let lower = Word::find(&node.text().to_ascii_lowercase());
            let Some(word) = lower.filter(|word| word.role() == sort) else {
                return self.mistake(id, MistakeKind::UnknownWord(sort));
            };
            self.mistake(id, MistakeKind::WrongCase(word));
            let element = self.element(id);
            (element.word, element.sort, element.sound) = (Some(word), Some(sort), true);
            return;
        }
        // With or without the wrong quotes, it still defines its name.
        let still_names = matches!((sort, node.kind()), (Sort::New(_), Kind::Word | Kind::Str));
        self.mistake(id, MistakeKind::Mismatch(sort));
        if still_names {
            self.element(id).sort = Some(sort);
        }
    }

    fn name(&mut self, id: ElementId, sort: Sort) {
        let node = self.node(id);
        let (is_variable, is_all) = (node.is_variable(), node.is_all());
        let is_long = node.counted_length() > limits::NAME_LENGTH;
        let reference = sort.name_kind().map(|kind| {
            let owner = node
                .ancestors()
                .skip(1)
                .find(|list| list.form() != Some(Form::IdList));
            let usage = match owner.and_then(|list| list.form()) {
                Some(Form::On) => Usage::On,
                Some(Form::Off) => Usage::Off,
                Some(Form::Delete) => Usage::Delete,
                _ => Usage::Use,
            };
            let key = (!is_all).then(|| NameKey::new(kind, node.name()));
            Reference {
                key,
                kind,
                usage,
                element: id,
            }
        });
        self.message
            .references
            .extend(reference.filter(|_| !is_all || sort != Sort::RuleId));

        if is_long {
            self.quirk(id, QuirkKind::LongName);
        }
        if is_variable {
            self.variables += 1;
            self.message.clang8.get_or_insert(id);
        }
        if is_variable || sort == Sort::Action {
            self.quirk(id, QuirkKind::NotIn2001);
        }
    }
}

impl super::Node<'_> {
    /// The length of a name as server 19 counts it: in three slots, with its quotes.
    pub fn counted_length(self) -> usize {
        let in_point = || {
            self.parent()
                .is_some_and(|parent| parent.form() == Some(Form::AtPlayer))
        };
        match self.sort() {
            Some(Sort::Condition | Sort::Variable) => self.text().len(),
            Some(Sort::Player) if in_point() => self.text().len(),
            _ => self.name().len(),
        }
    }
}
