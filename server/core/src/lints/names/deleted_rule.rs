use crate::language::{NameKind, Sort};
use crate::lints::{Check, Group, Lint, ScriptContext, Severity};

pub static LINT: Lint = Lint {
    code: "deleted-rule",
    group: Group::Names,
    severity: Severity::Warning,
    what: "A rule is used after it is deleted, or is deleted while a rule that stays still names it.",
    why: "The players have forgotten it, so nothing happens.",
    example: "(define (definerule Keep direc ((true) (do our {1} (hold)))))\n(delete Keep)\n(rule (on Keep))",
    instead: "(define (definerule Keep direc ((true) (do our {1} (hold)))))\n(rule (off Keep))\n(rule (on Keep))",
};

pub const CHECK: Check = Check::Script(check);

fn check(cx: &mut ScriptContext) {
    let (script, file, activation) = (cx.script, cx.file, cx.script.activation());
    let names = &script.names;
    for (at, usage) in names.uses.iter_enumerated() {
        let target = usage
            .target
            .filter(|_| usage.reference.kind == NameKind::Rule && file.holds(usage.message));
        let Some(deleted) = target.and_then(|id| activation.deleted_at(id)) else {
            continue;
        };
        let name = script.use_node(usage);
        let owner = name
            .ancestors()
            .find(|list| list.category() == Some(Sort::Definition));
        let owner = owner.and_then(|definition| names.defined_by(definition.arg(0)?));
        if at > deleted || owner.is_some_and(|owner| activation.survives(owner)) {
            let deletion = &names.uses[deleted];
            cx.report(&LINT, name, |draft| {
                let when = if at > deleted {
                    "has been deleted"
                } else {
                    "is deleted later, while this rule stays"
                };
                draft
                    .says(format!("the rule `{}` {when}", name.excerpt()))
                    .related(script.use_node(deletion), "deleted here")
                    .help("to use a rule again later, switch it off instead")
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lints::fixture::expect;

    #[test]
    fn follows_delete_all_and_new_definitions() {
        expect(
            &LINT,
            r#"
            (define (definerule A direc all) (definerule B direc A))
            (delete all)
            (define (definerule B direc all) (definerule C direc B))
            #                                                    ^
            (rule (on (A B)))
            #          ^
            (delete B)"#,
        );
    }
}
