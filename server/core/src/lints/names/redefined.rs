use crate::analysis::DefId;
use crate::language::NameKind;
use crate::lints::{Check, Group, Lint, ScriptContext, Severity};
use crate::model::Node;
use crate::syntax::MessageSpan;

pub static LINT: Lint = Lint {
    code: "redefined",
    group: Group::Names,
    severity: Severity::Warning,
    what: "A name is defined a second time, in the script or in two files that it uses.",
    why: "The new definition replaces the old from there on; a rule that is replaced is off again. Often two things were meant to have two names.",
    example: "(define (definer \"Wing\" (pt 0 30)) (definer \"Wing\" (pt 0 -30)))",
    instead: "(define (definer \"Right\" (pt 0 30)) (definer \"Left\" (pt 0 -30)))",
};

pub const CHECK: Check = Check::Script(check);

fn check(cx: &mut ScriptContext) {
    let script = cx.script;
    for (id, def) in script.names.defs.iter_enumerated() {
        let is_alive = |earlier: &DefId| {
            script
                .activation()
                .deleted_at(*earlier)
                .is_none_or(|at| at >= def.uses.end)
        };
        let Some(earlier) = def.earlier.filter(is_alive) else {
            continue;
        };
        let (name, first) = (script.name_node(id), script.name_node(earlier));
        if cx.file.holds(def.name.message) {
            in_this_file(cx, def.kind, name, first);
        } else if std::ptr::eq(cx.file, script.main()) {
            between_used_files(cx, def.kind, name, first);
        }
    }
}

fn in_this_file(cx: &mut ScriptContext, kind: NameKind, name: Node, first: Node) {
    let elsewhere = match cx.script.is_in(cx.file, first) {
        true => String::new(),
        false => format!(" in {}", cx.script.file_of(first.message).name()),
    };
    cx.report(&LINT, name, |draft| {
        draft
            .says(format!(
                "the {} `{}` is already defined{elsewhere}",
                kind.noun(),
                name.excerpt()
            ))
            .label("this replaces it from here on")
            .related(first, "defined before here")
            .help("rename or remove one of them")
    });
}

/// Neither file need know of the other, so the clash shows at the comment that brings them together.
fn between_used_files(cx: &mut ScriptContext, kind: NameKind, name: Node, first: Node) {
    let script = cx.script;
    let (later, earlier) = (script.file_of(name.message), script.file_of(first.message));
    let Some(comment) = later
        .imported_at
        .filter(|comment| earlier.imported_at != Some(*comment))
    else {
        return;
    };
    if cx.is_allowed(&LINT, name.message, name.span()) {
        return;
    }
    let message = cx.file.message_at(comment.end);
    let base = script.base(message);
    let span = MessageSpan::new(comment.start - base, comment.end - base);
    cx.report_at(&LINT, message.first_node(), span, |draft| {
        draft
            .says(format!(
                "{} defines the {} `{}` on line {}, which {} has already defined on line {}",
                later.name(),
                kind.noun(),
                name.excerpt(),
                script.line(name),
                earlier.name(),
                script.line(first)
            ))
            .label("this replaces it from here on")
            .help("rename or remove one of them")
    });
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
