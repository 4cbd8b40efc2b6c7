use crate::language::NameKind;
use crate::lints::{Check, Group, Lint, ScriptContext, Severity};

pub static LINT: Lint = Lint {
    code: "unused-name",
    group: Group::Names,
    severity: Severity::Hint,
    check: Check::Script(check),
    what: "A condition, directive, region or action is defined but never used.",
    why: "It may be left over, or a use of it may be misspelt. A file that another file `uses` is exempt.",
    example: "(define (definer \"Wing\" (pt 0 30)))",
    instead: "(define (definer \"Wing\" (pt 0 30)))\n(advice (600 (true) (do our {7} (pos \"Wing\"))))",
};

fn check(cx: &mut ScriptContext) {
    let (script, file) = (cx.script, cx.file);
    if cx.options.is_shared {
        return;
    }
    for (id, def) in script.names.defs.iter_enumerated() {
        // `redefined` speaks of the others.
        if def.is_used
            || def.earlier.is_some()
            || def.kind == NameKind::Rule
            || !file.holds(def.name.message)
        {
            continue;
        }
        let name = script.name_node(id);
        if name.message.mistakes.is_empty() {
            cx.report(&LINT, name, |draft| {
                draft.says(format!(
                    "the {} `{}` is never used",
                    def.kind.noun(),
                    name.excerpt()
                ))
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lints::fixture::expect;

    #[test]
    fn allow_covers_the_next_message_or_definition() {
        expect(
            &LINT,
            r#"
            # coachlang: allow(unused-name)
            (define (definer "a" (null)) (definer "b" (null)))
            (define
              # coachlang: allow(redefined, unused-name)
              (definer "c" (null))
              (definer "d" (null)))
            #          ^^^"#,
        );
    }
}
