use crate::lints::{Check, Group, Lint, ScriptContext, Severity};
use crate::model::Usage;

pub static LINT: Lint = Lint {
    code: "used-before-defined",
    group: Group::Names,
    severity: Severity::Warning,
    what: "A name is used before its first definition.",
    why: "Messages take effect in order. A switch or a `delete` touches only the rules that are defined by then. For any other use coachlang takes the first later definition, but a player that looks the name up at once finds nothing.",
    example: "(rule (on Keep))\n(define (definerule Keep direc ((true) (do our {1} (hold)))))",
    instead: "(define (definerule Keep direc ((true) (do our {1} (hold)))))\n(rule (on Keep))",
};

pub const CHECK: Check = Check::Script(check);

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
            let rule = name.excerpt();
            let says = match usage.reference.usage {
                Usage::Use => format!("`{rule}` is used before it is defined"),
                Usage::On | Usage::Off => {
                    format!("`{rule}` is not defined yet, so this switch does nothing")
                }
                Usage::Delete => {
                    format!("`{rule}` is not defined yet, so deleting it does nothing")
                }
            };
            draft
                .says(says)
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
    fn an_early_switch_or_delete_does_nothing() {
        let found = crate::lints::fixture::diagnostics(
            "(delete A)\n(rule (on B))\n(define (definerule B direc all) (definerule A direc ((true) (do our {1} (hold)))))\n(rule (on A))",
        );
        let messages: Vec<_> = found.iter().map(|found| &found.message).collect();
        assert_eq!(
            messages,
            [
                "`A` is not defined yet, so deleting it does nothing",
                "`B` is not defined yet, so this switch does nothing",
                "the rule `B` is never switched on"
            ]
        );
    }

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
