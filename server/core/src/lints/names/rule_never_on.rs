use crate::analysis::Use;
use crate::language::{Form, NameKind};
use crate::lints::{Check, Group, Lint, ScriptContext, Severity};
use crate::lints::{Fix, Safety};
use crate::syntax::{Edit, Span};

pub static LINT: Lint = Lint {
    code: "rule-never-on",
    group: Group::Names,
    severity: Severity::Warning,
    what: "A rule is never switched on, nor reached through a rule that is.",
    why: "A rule is off until `(rule (on …))`, and `all` covers only the rules defined before it. A file that another file `uses` is exempt.",
    example: "(define (definerule Keep direc ((true) (do our {1} (hold)))))",
    instead: "(define (definerule Keep direc ((true) (do our {1} (hold)))))\n(rule (on Keep))",
};

pub const CHECK: Check = Check::Script(check);

fn check(cx: &mut ScriptContext) {
    let (script, file) = (cx.script, cx.file);
    if cx.options.is_shared {
        return;
    }
    let reached = script.activation().ever_reached(&script.names);
    // A switch of an undefined rule may have been meant for this one, or for another.
    let is_undefined = |usage: &Use| {
        usage.reference.kind == NameKind::Rule
            && usage.reference.key.is_some()
            && usage.target.is_none()
    };
    let safety = match cx.options.fixes && script.names.uses.iter().any(is_undefined) {
        true => Safety::Choice,
        false => Safety::Guess,
    };
    for (id, def) in script.names.defs.iter_enumerated() {
        if def.kind != NameKind::Rule || reached[id] {
            continue;
        }
        cx.report_definition(&LINT, def, |draft, name| {
            let switch = format!("(rule (on {}))", name.excerpt());
            let draft = draft
                .says(format!(
                    "the rule `{}` is never switched on",
                    name.excerpt()
                ))
                .help(format!("add `{switch}` after it"));
            draft.fix_with(|_| {
                let (source, root) = (file.document.source(), name.root());
                let switch = if root.form() == Some(Form::Say) {
                    format!("(say {switch})")
                } else {
                    switch
                };
                let end = script.span(root).end;
                let line_end = source.line_end(source.line_of(end));
                let rest = source.slice(Span::new(end, line_end));
                let at = if rest.trim_start().starts_with('#') {
                    line_end
                } else {
                    end
                };
                // A rule that another rule names is meant to come on through that one.
                let edit = Edit::insert(at, format!("{}{switch}", source.line_break()));
                (!def.is_used).then(|| Fix::new("Switch it on", safety, vec![edit]))
            })
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lints::fixture::{expect, expect_fix};

    #[test]
    fn all_covers_only_earlier_rules_and_nesting_counts() {
        expect(
            &LINT,
            r#"
            (define (definerule A direc all))
            (rule (on all))
            (define (definerule B direc all) (definerule Inner direc ((true) (do our {1} (hold)))))
            #                   ^
            (define (definerule Outer direc ((true) Inner)))
            (rule (on Outer))"#,
        );
    }

    #[test]
    fn it_is_not_switched_on_in_bulk_while_another_name_is_undefined() {
        let found =
            crate::lints::fixture::diagnostics(&format!("{}\n(rule (on Keep2))", LINT.example));
        assert!(
            found
                .iter()
                .find(|found| *found.lint == LINT)
                .unwrap()
                .fixes[0]
                .is_choice()
        );
    }

    #[test]
    fn switches_it_on() {
        expect_fix(&LINT, LINT.example, LINT.instead);
    }
}
