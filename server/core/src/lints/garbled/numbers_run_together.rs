use crate::language::Sort;
use crate::lints::{Check, Context, Group, Lint, Safety, Severity};
use crate::model::{Kind, Node};
use crate::syntax::MessageEdit;

pub static LINT: Lint = Lint {
    code: "numbers-run-together",
    group: Group::Garbled,
    severity: Severity::Warning,
    what: "A number is followed by another number or a word with no space between.",
    why: "The server reads `1-2` as 1 and -2, and `1.2.3` as 1.2 and .3. That is often a typing slip.",
    example: "(define (definer \"Spot\" (pt 10-5)))",
    instead: "(define (definer \"Spot\" (pt 10 -5)))",
};

pub const CHECK: Check = Check::Message(check);

fn check(cx: &mut Context, root: Node) {
    // In a broken message the word is more likely a typing slip, as in `10m`.
    let is_whole = root.message.mistakes.is_empty();
    let is_number = |node: Node| matches!(node.kind(), Kind::Int | Kind::Real);
    for (first, second) in root.whole_message().zip(root.whole_message().skip(1)) {
        if !is_number(first)
            || first.span().end != second.span().start
            || !(is_number(second) || (is_whole && second.kind() == Kind::Word))
        {
            continue;
        }
        // `unum-range` explains `{2-5}`.
        if second.sort() == Some(Sort::Player) && second.text().starts_with('-') {
            continue;
        }
        cx.report_at(&LINT, first, first.span().through(second.span()), |draft| {
            draft
                .says(format!(
                    "the server reads this as `{}` and `{}`",
                    first.excerpt(),
                    second.excerpt()
                ))
                .help("put a space between them if that is what you mean")
                .offer(
                    "Put a space between them",
                    // `1.2.3` and `1O` are as likely one number with a slip in it.
                    Safety::safe_if(is_whole && second.text().starts_with(['-', '+'])),
                    [MessageEdit::insert(first.span().end, " ")],
                )
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lints::fixture::{expect, expect_fix};

    #[test]
    fn parts_them() {
        expect_fix(&LINT, LINT.example, LINT.instead);
        expect(
            &LINT,
            "(define (definer \"a\" (pt 1.2.3)) (definec \"b\" (5<time)))\n#                        ^^^^^",
        );
    }
}
