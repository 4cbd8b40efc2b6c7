//! Names and variables.

use super::item::{Item, ItemKind, plain};
use super::{Completer, MAX_NAMES};
use crate::analysis::variables;
use crate::language::{Form, NameKind, Sort, Target, Versions, limits};
use crate::model::Node;

impl Completer<'_, '_> {
    pub(super) fn name_item(&self, kind: NameKind, name: &str, detail: String) -> Item {
        let text = match (self.in_string(), self.cursor.string_is_closed()) {
            (false, _) => kind.spell(name),
            (true, true) => name.to_owned(),
            (true, false) => format!("{name}\""),
        };
        Item {
            text,
            ..plain(name, detail, ItemKind::Name)
        }
    }

    pub(super) fn names(&mut self, kind: NameKind, sort: Sort) {
        let (script, cursor) = (self.script, self.cursor);
        let is_2001 = !cursor.versions.meets(Versions::SERVERS);
        if (kind == NameKind::Rule && self.in_string()) || (is_2001 && kind == NameKind::Action) {
            return;
        }
        let quotes = if sort == Sort::Condition { 2 } else { 0 };
        let longest = if script.main().dialect.target == Target::V19 {
            limits::NAME_LENGTH - quotes
        } else {
            usize::MAX
        };
        // The nearest earlier definitions first, then the later ones.
        let here = script.names.defs_in(cursor.root.message).end;
        let (ids, is_many) = (
            script.names.of_kind(kind),
            script.names.defs.len() > MAX_NAMES,
        );
        let earlier = ids.clone().rev().filter(|&id| id < here);
        let mut taken = 0;
        for id in earlier.chain(ids.filter(|&id| id >= here)) {
            let (name, definition) = (script.name_node(id), script.definition_node(id));
            let is_own = cursor.list.is_some_and(|list| definition.contains(list));
            if is_own
                || !name.is_sound()
                || name.name().len() > longest
                || (is_many && !crate::ide::symbols::matches(self.typed, name.name()))
            {
                continue;
            }
            if taken == MAX_NAMES {
                break;
            }
            taken += 1;
            let detail = definition.body().map(Node::excerpt).unwrap_or_default();
            let comment = crate::ide::hover::comment_above(script, definition);
            self.items.push(Item {
                comment,
                ..self.name_item(kind, name.name(), detail)
            });
        }
        self.is_incomplete |= is_many;
    }

    /// For a new definition, the names that are waiting for one.
    pub(super) fn missing_names(&mut self, kind: NameKind) {
        let script = self.script;
        let undefined = script.names.uses.iter().filter(|usage| {
            usage.target.is_none() && usage.reference.kind == kind && usage.reference.key.is_some()
        });
        for usage in undefined.take(MAX_NAMES) {
            let name = script.use_node(usage);
            self.items
                .push(self.name_item(kind, name.name(), "used, but not defined yet".into()));
        }
    }

    pub(super) fn variables(&mut self) {
        let Some(list) = self.cursor.list else { return };
        let conditions = list
            .ancestors()
            .filter(|outer| variables::is_scope(*outer))
            .filter_map(|rule| rule.arg_of(Sort::Condition));
        let named = list.ancestors().find(|outer| {
            outer.category() == Some(Sort::Definition) && outer.form() != Some(Form::DefineRule)
        });
        for part in conditions.chain(named) {
            let is_offered = |variable: Node| {
                Some(variable) != self.cursor.token
                    && (variables::binds(variable) || named.is_some())
            };
            for name in variables::names_in(self.script.definitions(), part, is_offered) {
                let text = if self.in_string() {
                    name.strip_prefix('"')
                        .map(|name| name.trim_end_matches('"'))
                } else {
                    Some(name)
                };
                self.items
                    .extend(text.map(|text| plain(text, "variable", ItemKind::Variable)));
            }
        }
    }
}
