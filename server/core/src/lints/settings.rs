//! Mistakes in coachlang's own settings, and input past its limits.

use super::diagnostic::Safety;
use super::{Check, Context, Diagnostic, Fix, Group, Lint, ScriptContext, Severity, adjustable};
use crate::analysis::ImportErrorKind;
use crate::language::limits;
use crate::model::{Node, PragmaKind};
use crate::syntax::{Edit, Span};

pub static LINTS: &[&Lint] = &[
    &INVALID_SETTING,
    &MISSING_FILE,
    &USES_LOOP,
    &REFUSED_IN_USED_FILE,
    &FILE_TOO_LARGE,
    &TOO_MANY,
    &CANNOT_BUILD,
    &INTERNAL_ERROR,
];

pub(super) const fn entry(code: &'static str, what: &'static str, why: &'static str) -> Lint {
    Lint {
        code,
        group: Group::Settings,
        severity: Severity::Error,
        what,
        why,
        example: "",
        instead: "",
    }
}

pub static INVALID_SETTING: Lint = Lint {
    example: "# coachlang: target=18",
    instead: "# coachlang: target=19",
    ..entry(
        "invalid-setting",
        "A `# coachlang:` comment or `coachlang.toml` has a mistake.",
        "The setting would silently have no effect.",
    )
};

/// It reports the others that concern a whole file too.
pub(super) static FILE_CHECK: (&Lint, Check) = (&MISSING_FILE, Check::Script(check_file));

pub static MISSING_FILE: Lint = entry(
    "missing-file",
    "A file that a `uses` comment names cannot be read.",
    "The path counts from the folder of the file that holds the comment. Until it is mended, no name is reported as undefined.",
);

pub static USES_LOOP: Lint = entry(
    "uses-loop",
    "A file uses itself, directly or through other files.",
    "A used file counts as sent first, so the files have no order. Move what they share into a file of its own.",
);

pub static REFUSED_IN_USED_FILE: Lint = Lint {
    severity: Severity::Warning,
    ..entry(
        "refused-in-used-file",
        "A file that this one uses has a message that its target refuses.",
        "That file counts as sent first, so this script cannot be sent or built either.",
    )
};

pub static FILE_TOO_LARGE: Lint = entry(
    "file-too-large",
    "A script has more than 16 MiB.",
    "It is not read. Split it into several files.",
);

pub static TOO_MANY: Lint = Lint {
    severity: Severity::Hint,
    ..entry(
        "too-many-diagnostics",
        "A file has more diagnostics than are shown.",
        "An editor is sent 500 and the command line prints 10,000, errors before the rest.",
    )
};

pub static CANNOT_BUILD: Lint = entry(
    "cannot-build",
    "`coachlang build` cannot make a message that the server takes and relays whole.",
    "It prints no script then, since part of a strategy can be worse than none.",
);

pub static INTERNAL_ERROR: Lint = entry(
    "internal-error",
    "The language server met a bug of its own while it checked the file.",
    "The file may have any number of mistakes. It is checked again after the next edit. Please report the bug, with the server's log.",
);

pub(super) fn check_comments(cx: &mut Context, root: Node) {
    for pragma in &root.message.pragmas {
        let reason = match &pragma.kind {
            PragmaKind::Invalid(reason) => Some(reason.clone()),
            PragmaKind::Allow => adjustable(&root.message.text[pragma.span.range()]).err(),
            _ => None,
        };
        if let Some(reason) = reason {
            cx.report_at(&INVALID_SETTING, root, pragma.span, |draft| {
                draft.says(reason)
            });
        }
    }
}

fn check_file(cx: &mut ScriptContext) {
    if std::ptr::eq(cx.file, cx.script.main()) {
        let lint = |kind| match kind {
            ImportErrorKind::Unreadable => &MISSING_FILE,
            ImportErrorKind::Loop => &USES_LOOP,
            ImportErrorKind::Refused => &REFUSED_IN_USED_FILE,
        };
        for error in &cx.script.import_errors {
            let mut found = Diagnostic::new(lint(error.kind), error.span, &error.reason);
            if let Some(likely) = &error.likely {
                found.help = format!("did you mean `{likely}`?");
                let edits = vec![Edit::replace(error.span, likely)];
                let fix = Fix::new(format!("Use {likely}"), Safety::Choice, edits);
                found.fixes.extend(cx.options.fixes.then_some(fix));
            }
            if cx.options.only.is_none_or(|only| only.touches(error.span)) {
                cx.found.push(found);
            }
        }
    }
    if cx.file.document.is_too_large() {
        let message = format!(
            "this file is past the limit of {} MiB, so it is not checked",
            limits::FILE_BYTES >> 20
        );
        cx.found
            .push(Diagnostic::new(&FILE_TOO_LARGE, Span::default(), message));
    }
}

pub fn too_many(span: Span, limit: usize, dropped: usize) -> Diagnostic {
    Diagnostic::new(
        &TOO_MANY,
        span,
        format!("{dropped} more diagnostics are past the limit of {limit} for a file"),
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lints::fixture::expect;

    #[test]
    fn marks_the_wrong_value() {
        expect(
            &INVALID_SETTING,
            "
            # coachlang: allow(unused-name, unusd, unclosed-bracket)
            #                               ^^^^^
            #                                      ^^^^^^^^^^^^^^^^
            # coachlang: taget=19
            #            ^^^^^^^^
            # coachlang is the tool that checks this",
        );
    }
}
