use crate::lints::{Check, Group, Lint, ScriptContext, Severity};

pub static LINT: Lint = Lint {
    code: "used-before-defined",
    group: Group::Names,
    severity: Severity::Warning,
    check: Check::Script(check),
    what: "A name is used before its first definition.",
    why: "Messages take effect in order. coachlang takes the first later definition, but a player that looks the name up at once finds nothing.",
    example: "(rule (on Keep))\n(define (definerule Keep direc ((true) (do our {1} (hold)))))",
    instead: "(define (definerule Keep direc ((true) (do our {1} (hold)))))\n(rule (on Keep))",
};

fn check(cx: &mut ScriptContext) {
    let (script, file) = (cx.script, cx.file);
    for usage in script
        .names
        .uses
        .iter()
        .filter(|usage| usage.is_early && file.holds(usage.message))
    {
        // `cycle` has more to say about these.
        let Some(id) = usage
            .target
            .filter(|&id| script.names.cycles.is_empty() || script.names.def(id).can_expand())
        else {
            continue;
        };
        let name = script.use_node(usage);
        cx.report(&LINT, name, |draft| {
            draft
                .says(format!("`{}` is used before it is defined", name.excerpt()))
                .related(script.name_node(id), "defined here")
                .help("move the definition up")
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lints::fixture::expect;

    #[test]
    fn order_counts_within_a_message_too() {
        expect(
            &LINT,
            r#"
            (define (definec "a" (bpos "r")) (definer "r" (null)) (definec "b" (bpos "r")))
            #                          ^^^"#,
        );
    }
}
