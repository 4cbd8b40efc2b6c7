use crate::lints::{Check, Group, Lint, ScriptContext, Severity};

pub static LINT: Lint = Lint {
    code: "redefined",
    group: Group::Names,
    severity: Severity::Warning,
    check: Check::Script(check),
    what: "A name is defined a second time.",
    why: "The new definition replaces the old from there on; a rule that is replaced is off again. Often two things were meant to have two names.",
    example: "(define (definer \"Wing\" (pt 0 30)) (definer \"Wing\" (pt 0 -30)))",
    instead: "(define (definer \"Right\" (pt 0 30)) (definer \"Left\" (pt 0 -30)))",
};

fn check(cx: &mut ScriptContext) {
    let (script, file) = (cx.script, cx.file);
    for (id, def) in script.names.defs.iter_enumerated() {
        let Some(earlier) = def.earlier.filter(|_| file.holds(def.name.message)) else {
            continue;
        };
        if cx
            .activation()
            .deleted_at(earlier)
            .is_some_and(|at| at < def.uses.end)
        {
            continue;
        }
        let (name, first) = (script.name_node(id), script.name_node(earlier));
        cx.report(&LINT, name, |draft| {
            let elsewhere = if script.is_in(file, first) {
                String::new()
            } else {
                format!(" in {}", script.file_of(first.message).name())
            };
            draft
                .says(format!(
                    "the {} `{}` is already defined{elsewhere}",
                    def.kind.noun(),
                    name.excerpt()
                ))
                .label("this replaces it from here on")
                .related(first, "defined before here")
                .help("rename or remove one of them")
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lints::fixture::expect;

    #[test]
    fn another_kind_or_a_deleted_rule_frees_the_name() {
        expect(
            &LINT,
            r#"
            (define (definer "a" (null)) (definec "a" (true)) (definerule R direc all))
            (delete R)
            (define (definer "a" (null)) (definerule R direc all))
            #                ^^^"#,
        );
    }
}
