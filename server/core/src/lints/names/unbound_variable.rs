use crate::analysis::variables::{binds, is_scope, occurrences};
use crate::language::{Form, Sort, all_closest};
use crate::lints::{Check, Context, Group, Lint, Severity};
use crate::model::Node;

pub static LINT: Lint = Lint {
    code: "unbound-variable",
    group: Group::Names,
    severity: Severity::Warning,
    what: "A variable is used in a rule whose conditions never bind it.",
    why: "A variable is bound by standing in the set of `bowner` or `ppos`, or first in `unum`. Standing in a point binds nothing.",
    example: "(define (definerule Finish direc ((bowner our {0}) (do our {X} (shoot)))))",
    instead: "(define (definerule Finish direc ((bowner our {X}) (do our {X} (shoot)))))",
};

pub const CHECK: Check = Check::Forms(&[Form::Orders, Form::Nested, Form::Timed], check);

fn check<'a>(cx: &mut Context<'a>, rule: Node<'a>) {
    let definitions = cx.definitions;
    if !definitions.has_variables(rule) {
        return;
    }
    let mut bound = Vec::new();
    for condition in rule
        .ancestors()
        .filter(|outer| is_scope(*outer))
        .filter_map(|scope| scope.arg_of(Sort::Condition))
    {
        let Some((found, true)) = cx
            .can_afford(condition)
            .then(|| occurrences(definitions, condition))
        else {
            return;
        };
        bound.extend(
            found
                .iter()
                .filter(|found| binds(found.variable))
                .map(|found| found.variable.text()),
        );
    }
    let mut known: rustc_hash::FxHashSet<_> = bound.iter().copied().collect();
    for part in rule.args().filter(|part| part.sort() != Some(Sort::Rule)) {
        let found = if cx.can_afford(part) {
            occurrences(definitions, part).0
        } else {
            Vec::new()
        };
        for found in found {
            if !found.variable.is_sound() || !known.insert(found.variable.text()) {
                continue;
            }
            let (variable, seen_at) = (found.variable, found.seen_at);
            cx.report(&LINT, seen_at, |draft| {
                let within = if seen_at == variable {
                    String::new()
                } else {
                    format!(", in `{}`,", seen_at.excerpt())
                };
                let draft = draft
                    .says(format!(
                        "the variable `{}`{within} is never bound",
                        variable.excerpt()
                    ))
                    .label("it stands for nobody");
                let unquoted = bound
                    .iter()
                    .take(100)
                    .map(|name| (name.trim_matches('"'), *name));
                let mut near = all_closest(variable.name(), unquoted);
                near.sort_unstable();
                near.dedup();
                match seen_at == variable && !near.is_empty() {
                    true => draft.write_name(variable, &near),
                    false => draft.help(format!(
                        "bind it in the condition, as in `(bowner our {{{}}})`",
                        variable.excerpt()
                    )),
                }
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lints::fixture::expect;

    #[test]
    fn outer_and_named_conditions_bind_but_points_and_siblings_do_not() {
        expect(
            &LINT,
            r#"
            (define (definec "Own" (bowner our {X})) (defined "Go" (do our {Y} (hold))))
            (define (definerule A direc ("Own" ((unum Y {2}) (do our {X Y} (hold))) ((true) "Go"))))
            #                                                                               ^^^^
            (define (definerule B direc ((bpos (pt our Z)) (do our {Z} (hold)))))
            #                                          ^"#,
        );
    }
}
