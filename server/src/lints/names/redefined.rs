use crate::lints::{Check, Context, Group, Lint, Severity};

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

fn check(cx: &mut Context) {
    let (script, file) = (cx.script, cx.file);
    for (id, def) in (0..).zip(&script.names.defs) {
        let Some(earlier) = def.earlier.filter(|_| file.holds(def.place)) else {
            continue;
        };
        if cx
            .activation()
            .deleted_at(earlier)
            .is_some_and(|time| time < def.uses.end)
        {
            continue;
        }
        let (name, first) = (script.name_node(id), script.name_node(earlier));
        cx.report(&LINT, name, |draft| {
            let place = if file.holds(first.place) {
                String::new()
            } else {
                format!(" in {}", script.file_of(first.place).name())
            };
            draft
                .says(format!(
                    "the {} `{}` is already defined{place}",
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
