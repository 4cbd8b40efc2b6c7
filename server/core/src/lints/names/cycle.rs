use crate::lints::{Check, Group, Lint, ScriptContext, Severity};

pub static LINT: Lint = Lint {
    code: "cycle",
    group: Group::Names,
    severity: Severity::Error,
    what: "A definition uses itself, directly or through other names.",
    why: "A player that follows the names never comes to an end.",
    example: "(define (definer \"Zone\" (reg \"Zone\" (pt 0 0))))",
    instead: "(define (definer \"Core\" (pt 5 5)) (definer \"Zone\" (reg \"Core\" (pt 0 0))))",
};

pub const CHECK: Check = Check::Script(check);

fn check(cx: &mut ScriptContext) {
    let (script, file) = (cx.script, cx.file);
    let closers = script.names.cycles.iter().map(|&at| &script.names.uses[at]);
    for usage in closers.filter(|usage| file.holds(usage.message)) {
        let (name, Some(id)) = (script.use_node(usage), usage.target) else {
            continue;
        };
        cx.report(&LINT, name, |draft| {
            draft
                .says(format!(
                    "`{}` is defined in terms of itself",
                    name.excerpt()
                ))
                .label("this leads back here")
                .related(script.name_node(id), "the cycle starts here")
                .help("write one of the steps without a name")
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lints::fixture::expect;

    #[test]
    fn a_cycle_is_reported_once_and_a_redefinition_is_none() {
        expect(
            &LINT,
            r#"
            (define (definerule A direc B) (definerule B direc ((true) A)) (definerule C direc A))
            #                                                          ^
            (define (definer "r" (null)) (definer "r" (reg "r")))"#,
        );
    }
}
