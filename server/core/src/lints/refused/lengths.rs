//! Names and texts that are too long for a server.

use super::entry::refusal;
use crate::language::{Sort, Target, limits};
use crate::lints::{Context, Lint};
use crate::model::Node;

pub static NAME_TOO_LONG: Lint = refusal(
    "name-too-long",
    "A name, rule id or variable has more than 8 characters under target `19`.",
    "Servers since 15.0.1 refuse it. In a use of a condition's name, in `unum` and in `pt` the quotes count, which leaves 6. \
     To keep readable names, leave the target at `any` and send what `coachlang build` prints.",
    "# coachlang: target=19\n(define (definer \"PenaltyArea\" (rec (pt 36 -20) (pt 52.5 20))))",
    "# coachlang: target=19\n(define (definer \"Box\" (rec (pt 36 -20) (pt 52.5 20))))",
);

pub static FREEFORM_TOO_LONG: Lint = refusal(
    "freeform-too-long",
    "A `freeform` text has more than 128 characters.",
    "That is the servers' default limit.",
    "",
    "",
);

pub fn long_name<'a>(cx: &mut Context<'a>, name: Node<'a>) {
    cx.report(&NAME_TOO_LONG, name, |draft| {
        let quotes = name.counted_length() - name.name().len();
        let why = if quotes > 0 {
            " here, where the quotes count"
        } else {
            ""
        };
        draft
            .says(format!(
                "server 19 takes names of at most {} characters{why}",
                limits::NAME_LENGTH - quotes
            ))
            .label(format!("{} characters", name.name().len()))
            .help_renaming(
                "shorten it, as `--unsafe-fixes` does; or send what `coachlang build` prints",
            )
            .fix_with(|whole| match name.sort() {
                Some(Sort::Condition) => whole.inliner.fix(name),
                _ => whole.renamer.fix(name, Target::V19),
            })
    });
}

pub fn long_freeform(cx: &mut Context, text: Node) {
    cx.report(&FREEFORM_TOO_LONG, text, |draft| {
        draft
            .says(format!(
                "the servers take at most {} characters of freeform text",
                limits::FREEFORM_LENGTH
            ))
            .label(format!("{} characters", text.name().len()))
            .help("shorten it, or send it in parts")
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lints::fixture::{diagnostics, expect, expect_fix};

    #[test]
    fn quotes_count_in_three_slots() {
        expect(
            &NAME_TOO_LONG,
            r#"
            # coachlang: target=19
            (define (definec "Seven77" (unum "Seven77" {1})) (definer "Eight888" (pt our "Six666")))
            #                                ^^^^^^^^^
            (define (definec "b" (and "Seven77" (bpos "Eight888") (bpos (pt our "Seven77")))))
            #                         ^^^^^^^^^
            #                                                                   ^^^^^^^^^"#,
        );
    }

    #[test]
    fn the_fix_shortens_every_use() {
        expect_fix(
            &NAME_TOO_LONG,
            "# coachlang: target=19\n(define (definerule HighPress1 direc all))\n(rule (on HighPress1))",
            "# coachlang: target=19\n(define (definerule HigPres1 direc all))\n(rule (on HigPres1))",
        );
    }

    #[test]
    fn freeform_holds_128_characters() {
        let errors = |length| {
            diagnostics(&format!(
                "# coachlang: target=11\n(freeform \"{}\")",
                "x".repeat(length)
            ))
            .len()
        };
        assert_eq!((errors(128), errors(129)), (0, 1));
    }
}
