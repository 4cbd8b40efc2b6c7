use crate::analysis::{ImportErrorKind, Script};
use crate::language::{Form, NameKind, all_closest};
use crate::lints::{Check, Fix, Group, Lint, Safety, ScriptContext, Severity};
use crate::model::Node;
use crate::rewrite::insert;

pub static LINT: Lint = Lint {
    code: "undefined-name",
    group: Group::Names,
    severity: Severity::Error,
    what: "A name is used but defined nowhere in the script.",
    why: "The server relays it, and the players silently do nothing. Conditions, directives, regions, actions and rules each have names of their own.",
    example: "(define (definer \"Wing\" (pt 0 30)) (definea \"Go\" (pos \"Wign\")))",
    instead: "(define (definer \"Wing\" (pt 0 30)) (definea \"Go\" (pos \"Wing\")))",
};

pub const CHECK: Check = Check::Script(check);

/// The names that one run may compare in search of suggestions.
const COMPARISONS: usize = 50_000;

fn check(cx: &mut ScriptContext) {
    let (script, file) = (cx.script, cx.file);
    // The name may well be in the file that could not be read.
    if script
        .import_errors
        .iter()
        .any(|error| error.kind == ImportErrorKind::Unreadable)
    {
        return;
    }
    // A made-up definition is for a person to fill in, never for a batch of fixes.
    let is_asked = cx.options.only.is_some();
    let mut budget = COMPARISONS;
    for usage in script.names.uses.iter().filter(|usage| {
        usage.target.is_none() && usage.reference.key.is_some() && file.holds(usage.message)
    }) {
        let (name, kind) = (script.use_node(usage), usage.reference.kind);
        let other_kind = || {
            NameKind::ALL
                .into_iter()
                .find(|other| script.names.is_defined(*other, name.name()))
        };
        // A misplaced bracket can make a name seem to be of another kind.
        if !name.is_sound() || (!name.message.mistakes.is_empty() && other_kind().is_some()) {
            continue;
        }
        cx.report(&LINT, name, |draft| {
            let draft = draft
                .says(message(kind, name.name()))
                .label("players will do nothing with it");
            let near = similar(script, name, kind, &mut budget);
            let draft = match other_kind() {
                _ if kind == NameKind::Rule && name.text().eq_ignore_ascii_case("all") => {
                    draft.write(name.span(), "all", Safety::Guess)
                }
                _ if !near.is_empty() => draft.write_name(name, &near),
                Some(other) => draft.help(format!(
                    "that is the name of {}, but {} belongs here",
                    other.sort().phrase(),
                    kind.sort().phrase()
                )),
                _ => draft.help(format!(
                    "define it with `{}`",
                    Form::defining(kind).info().head
                )),
            };
            if !is_asked {
                return draft;
            }
            draft.fix_with(|_| {
                let edit =
                    insert::definition(script, name, kind, name.name(), kind.sort().sample());
                let title = format!("Define the {} {}", kind.noun(), name.excerpt());
                Some(Fix::new(title, Safety::Choice, vec![edit]))
            })
        });
    }
}

pub fn message(kind: NameKind, name: &str) -> String {
    format!("there is no {} named `{}`", kind.noun(), kind.spell(name))
}

/// The nearest names of the same kind, as they are written.
fn similar<'a>(script: &'a Script, name: Node, kind: NameKind, budget: &mut usize) -> Vec<&'a str> {
    let Some(left) = budget.checked_sub(script.names.defs.len()) else {
        return Vec::new();
    };
    *budget = left;
    let first_definitions = script
        .names
        .of_kind(kind)
        .filter(|id| script.names.def(*id).earlier.is_none());
    let known = first_definitions
        .map(|id| script.name_node(id))
        .filter(|known| known.is_sound());
    all_closest(name.name(), known.map(|known| (known.name(), known.text())))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lints::fixture::{expect, expect_fix};

    #[test]
    fn kinds_are_kept_apart() {
        expect(
            &LINT,
            r#"
            (define (definer "a" (null)) (definec "b" (and "a" (bpos "a"))))
            #                                              ^^^
            (rule (on (a)))
            #          ^"#,
        );
    }

    #[test]
    fn suggests_a_near_name() {
        expect_fix(&LINT, LINT.example, LINT.instead);
    }
}
