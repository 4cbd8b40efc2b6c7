//! What fits at the cursor under the file's target.

mod config;
mod item;
mod names;
mod settings;
mod snippets;
mod templates;

use rustc_hash::FxHashSet;

use super::Surroundings;
use super::cursor::Cursor;
use crate::analysis::Script;
use crate::language::{Form, Sort, Word};
use crate::model::{Kind, Node, forms_of};
use crate::syntax::Span;
pub use config::complete_config;
pub use item::{Completions, Item, ItemKind};
use item::{Subject, item, plain};

/// An editor asks again as the user types on.
const MAX_NAMES: usize = 200;

pub fn complete(script: &Script, offset: usize, world: &dyn Surroundings) -> Completions {
    let cursor = Cursor::new(script, offset);
    if let Some(comment) = cursor.comment {
        return settings::in_comment(script, comment, offset, world);
    }
    let span = match cursor.token {
        Some(string) if string.kind() == Kind::Str && !cursor.string_is_closed() => {
            Span::new(string.name_span().start, cursor.offset)
        }
        Some(token) => token.name_span(),
        None => Span::at(cursor.offset),
    };
    let typed = cursor
        .root
        .message
        .text
        .get(span.start..cursor.offset)
        .unwrap_or_default();
    let mut completer = Completer {
        script,
        cursor: &cursor,
        typed,
        items: Vec::new(),
        is_incomplete: false,
    };
    match cursor.list {
        None => completer.argument(Sort::Command),
        Some(list) if cursor.is_at_head(list) => completer.head(list),
        Some(list) => {
            for sort in cursor.sorts_after(list, &cursor.args_before(list)) {
                completer.argument(sort);
            }
        }
    }
    let Completer {
        items,
        is_incomplete,
        ..
    } = completer;
    Completions {
        span: cursor.in_file(span),
        items: distinct(items),
        is_incomplete,
    }
}

fn distinct(all: Vec<Item>) -> Vec<Item> {
    let (mut seen, mut items) = (FxHashSet::default(), Vec::new());
    for item in all {
        if seen.insert((item.label.clone(), item.text.clone())) {
            items.push(item);
        }
    }
    items
}

struct Completer<'c, 'a> {
    script: &'a Script,
    cursor: &'c Cursor<'a>,
    typed: &'a str,
    items: Vec<Item>,
    is_incomplete: bool,
}

impl<'a> Completer<'_, 'a> {
    fn in_string(&self) -> bool {
        self.cursor
            .token
            .is_some_and(|token| token.kind() == Kind::Str)
    }

    fn forms(&self, sort: Sort) -> impl Iterator<Item = Form> + use<> {
        let versions = self.cursor.versions;
        // `hear` and `unsupported_clang` are not for a coach to say.
        let is_offered = |form: &Form| {
            !matches!(
                form,
                Form::Hear
                    | Form::Unsupported
                    | Form::Bracketed
                    | Form::CompareReversed
                    | Form::EmptySet
            )
        };
        Form::ALL
            .iter()
            .copied()
            .filter(move |form| {
                sort.admits(form.info().category) && form.info().versions.meets(versions)
            })
            .filter(is_offered)
    }

    /// Just inside an opening bracket.
    fn head(&mut self, list: Node<'a>) {
        let has_arguments = list
            .children()
            .any(|child| Some(child) != self.cursor.token)
            && list.root().is_closed();
        // With one bracket missing, this list has taken that of the list around it.
        let missing = list.ancestors().filter(|outer| !outer.is_closed()).count();
        let closer = if !list.is_closed() || missing == 1 {
            ")"
        } else {
            ""
        };
        let inside = |text: &str| format!("{}{closer}", &text[1..text.len() - 1]);
        for sort in self.cursor.sorts_of(list) {
            let has_keyword = |form: &Form| !form.info().head.is_empty() || *form == Form::Compare;
            let forms = self.forms(sort).filter(has_keyword);
            let mut items: Vec<_> = forms.flat_map(|form| self.form_items(form, sort)).collect();
            if !has_arguments {
                items.extend(self.templates(sort));
            }
            for mut item in items {
                if has_arguments {
                    item.label = item.filter.take().unwrap_or(item.label);
                    (item.text, item.snippet) = (item.label.clone(), None);
                } else {
                    item.text = inside(&item.text);
                    item.snippet = item.snippet.as_deref().map(inside);
                }
                self.items.push(item);
            }
            let headless = forms_of(None, sort)
                .filter(|form| form.info().versions.meets(self.cursor.versions));
            let firsts = headless.filter_map(|form| form.info().slots.first());
            // Counters are listed above, and so are points, with which a sum starts too.
            for first in firsts
                .filter(|slot| !matches!(slot.sort, Sort::Counter | Sort::Point))
                .collect::<Vec<_>>()
            {
                self.argument(first.sort);
            }
        }
    }

    fn argument(&mut self, sort: Sort) {
        if let Some(kind) = sort.name_kind() {
            self.names(kind, sort);
        }
        match sort {
            Sort::New(kind) => self.missing_names(kind),
            Sort::Player | Sort::Variable => self.variables(),
            _ => {}
        }
        if self.in_string() {
            return;
        }
        for form in self.forms(sort) {
            self.items.extend(self.form_items(form, sort));
        }
        self.items.extend(self.templates(sort));
        let words = Word::all().filter(|word| {
            sort.admits(word.role())
                && word.versions().meets(self.cursor.versions)
                && word.text() != "ki_out"
        });
        self.items.extend(words.map(|word| {
            item(
                word.text(),
                word.doc().map_or("", |(doc, _)| doc),
                Subject::Word(word),
            )
        }));
        let values: &[&str] = match sort {
            Sort::Comparison => &["<", "<=", "==", "!=", ">=", ">"],
            Sort::Operator => &["+", "-", "*", "/"],
            _ => &[],
        };
        self.items.extend(
            values
                .iter()
                .map(|value| plain(*value, sort.noun(), ItemKind::Value)),
        );
        let in_set = self
            .cursor
            .list
            .is_some_and(|list| list.kind() == Kind::Set);
        if sort == Sort::Player && self.cursor.token.is_none() {
            let numbers = if in_set { 0..=0 } else { 1..=11 };
            self.items.extend(numbers.map(|number| {
                plain(
                    number.to_string(),
                    if in_set { "all eleven players" } else { "" },
                    ItemKind::Value,
                )
            }));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ide::fixture::{applied, at_cursor};
    use crate::syntax::Edit;

    fn labels(fixture: &str) -> String {
        let (script, offset) = at_cursor(fixture);
        let labels: Vec<_> = complete(&script, offset, &crate::ide::Alone)
            .items
            .into_iter()
            .map(|item| item.label)
            .collect();
        labels.join(" ")
    }

    fn accept(label: &str, fixture: &str) -> String {
        let (script, offset) = at_cursor(fixture);
        let Completions { span, items, .. } = complete(&script, offset, &crate::ide::Alone);
        let item = items
            .into_iter()
            .find(|item| item.label == label)
            .expect("the item");
        applied(
            &script,
            &[Edit::replace(span, item.snippet.unwrap_or(item.text))],
        )
    }

    #[test]
    fn offers_what_fits() {
        assert_eq!(
            labels("$0"),
            "say define rule delete freeform info advice meta newrule newregion"
        );
        assert_eq!(
            labels("(say (define ($0)))"),
            "definec defined definer definea definerule"
        );
        assert_eq!(labels("(define (definec \"a\" (bowner $0"), "our opp");
        assert_eq!(
            labels("(define (definec \"a\" (bowner\n  $0\n(rule (on all))"),
            "our opp"
        );
        assert_eq!(
            labels("(define (definec \"a\" (time $0)))"),
            "< <= == != >= >"
        );
        assert_eq!(labels("(define (definer \"a\" (pt $0)))"), "ball our opp");
        assert_eq!(
            labels("(define (definerule R direc ((true) (do our {1} (hold)) ($0))))"),
            "do dont"
        );
        assert_eq!(
            labels("(define (definea \"a\" (bto (null) {$0})))"),
            "p d c s"
        );
        assert!(labels("(define (definerule R direc (condition d$0)))").starts_with("do dont"));
        assert_eq!(labels("(freeform \"$0\") # $"), "");
    }

    #[test]
    fn each_form_appears_once_and_can_be_told_from_the_others() {
        assert_eq!(
            labels("(define (definer \"a\" (rec (pt$0) (pt 1 2))))"),
            "pt x y pt ball pt team player pt dx dy origin follow"
        );
        assert_eq!(
            labels("(define (definer \"a\" (rec (p$0 1 2) (pt 1 2))))"),
            "pt"
        );
        for target in ["any", "2001"] {
            for example in Form::ALL.iter().map(|form| form.info().example) {
                for (offset, _) in example.match_indices(['(', ' ']) {
                    for start in [
                        "",
                        "(define ",
                        "(define (definerule R direc ((true) (do our {1} ",
                        "(advice 9 ((bpos ",
                    ] {
                        let typed = format!(
                            "# coachlang: target={target}\n{start}{}$0",
                            &example[..=offset]
                        );
                        let (script, offset) = at_cursor(&typed);
                        let items = complete(&script, offset, &crate::ide::Alone).items;
                        let labels: FxHashSet<_> = items.iter().map(|item| &item.label).collect();
                        assert_eq!(labels.len(), items.len(), "{typed}");
                    }
                }
            }
        }
    }

    #[test]
    fn a_form_with_nothing_to_fill_in_is_whole_without_snippets() {
        let (script, offset) = at_cursor("(define (definer \"a\" (pt$0)))");
        let items = complete(&script, offset, &crate::ide::Alone).items;
        assert!(items.iter().any(|item| item.text == "pt ball"));
    }

    #[test]
    fn a_template_fits_with_or_without_its_bracket() {
        for typed in ["cir$0", "(cir$0)"] {
            assert_eq!(
                accept("circle", &format!("(define (definer \"a\" {typed}))")),
                "(define (definer \"a\" (arc ${1:(pt ball)} 0 ${2:10} 0 360)))"
            );
        }
    }

    #[test]
    fn follows_the_target() {
        assert_eq!(
            labels("# coachlang: target=2001\n(define (definer \"a\" ($0)))"),
            "arc quad reg null pt"
        );
        assert!(labels("# coachlang: target=2001\n(advice 9 (($0)))").ends_with("pmode ppos"));
        assert!(!labels("(define (definec \"a\" ($0)))").contains("pmode"));
    }

    #[test]
    fn names_are_of_the_right_kind_and_variables_in_scope() {
        let names = "(define (definer \"Box\" (null)) (definec \"Own\" (bowner our {X})) (definerule Press direc all))\n";
        assert_eq!(
            labels(&format!("{names}(define (definec \"b\" (bpos \"$0\")))")),
            "Box"
        );
        assert_eq!(labels(&format!("{names}(rule (on ($0)))")), "Press");
        assert_eq!(
            labels(&format!(
                "{names}(define (definerule R direc (\"Own\" ((unum Z {{1}}) Press) ((unum Y {{2}}) (do our {{$0"
            )),
            "Y X 0"
        );
    }

    #[test]
    fn never_doubles_a_bracket_or_quote() {
        let done = "(define (definec \"a\" (bowner ${1|our,opp|} {${2:players}})))";
        for typed in ["bow$0", "(bow$0)", "(bow$0", "($0)"] {
            assert_eq!(
                accept("bowner", &format!("(define (definec \"a\" {typed}))")),
                done
            );
        }
        assert_eq!(
            accept("bowner", "(define (definec \"a\" (b$0 our {1})))"),
            "(define (definec \"a\" (bowner our {1})))"
        );
        for typed in ["B$0", "\"B$0\"", "\"B$0", "\"$0\""] {
            let text = |name: &str| {
                format!(
                    "(define (definer \"Box\" (null)) (definec \"a\" (bpos {name})) (definec \"b\" (true)))"
                )
            };
            assert_eq!(accept("Box", &text(typed)), text("\"Box\""));
        }
    }

    #[test]
    fn completes_settings_in_comments() {
        assert_eq!(labels("# coachlang: target=$0"), "any 2001 11 19");
        assert_eq!(
            accept("unused-name", "# coachlang: allow(cycle, unused-$0)"),
            "# coachlang: allow(cycle, unused-name)"
        );
    }
}
