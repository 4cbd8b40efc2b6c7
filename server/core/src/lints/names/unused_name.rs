use crate::language::NameKind;
use crate::lints::{Check, Group, Lint, ScriptContext, Severity};

pub static LINT: Lint = Lint {
    code: "unused-name",
    group: Group::Names,
    severity: Severity::Hint,
    what: "A condition, directive, region or action is defined but never used.",
    why: "It may be left over, or a use of it may be misspelt. A file that another file `uses` is exempt.",
    example: "(define (definer \"Wing\" (pt 0 30)))",
    instead: "(define (definer \"Wing\" (pt 0 30)))\n(advice (600 (true) (do our {7} (pos \"Wing\"))))",
};

pub const CHECK: Check = Check::Script(check);

fn check(cx: &mut ScriptContext) {
    if cx.options.is_shared {
        return;
    }
    for def in &cx.script.names.defs {
        // `redefined` speaks of the others.
        if !def.is_used && def.earlier.is_none() && def.kind != NameKind::Rule {
            cx.report_definition(&LINT, def, |draft, name| {
                let noun = def.kind.noun();
                draft.says(format!("the {noun} `{}` is never used", name.excerpt()))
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
