use crate::language::Form;
use crate::lints::{Check, Context, Group, Lint, Severity};
use crate::model::Node;
use crate::rewrite::reading::Renumbering;
use crate::rewrite::{from_2001, to_edits};

pub static LINT: Lint = Lint {
    code: "two-readings",
    group: Group::Portability,
    severity: Severity::Warning,
    what: "An `arc` or `htype` means one thing in 2001 and another to the servers, and its file has forms of both.",
    why: "In 2001 an arc ends with its end angle and types count from 1. For the servers it ends with the angle that it spans, and types count from 0. \
          In a file with both, 2001's meaning holds only in the messages that have a mark of 2001: `pmode`, `ki_out` or a time outside the tokens.",
    example: "(advice 600 ((true) (do our {9} (htype 3))))\n(advice (600 (true) (do our {4} (mark {9}))))",
    instead: "(advice (600 (true) (do our {9} (htype 2))))\n(advice (600 (true) (do our {4} (mark {9}))))",
};

pub const CHECK: Check = Check::Forms(&[Form::Arc, Form::PlayerType], check);

fn check<'a>(cx: &mut Context<'a>, list: Node<'a>) {
    let (dialect, message) = (cx.dialect, list.message);
    if !dialect.is_contested_in(message) {
        return;
    }
    let Some(change) = Renumbering::of(list) else {
        return;
    };
    let (written, converted) = (change.written.excerpt(), &change.converted);
    cx.report(&LINT, change.written, |draft| {
        if !dialect.means_2001(message) {
            return draft
                .says(format!("this file has forms of both 2001 and the servers, and `{written}` is read as the servers do: {}", change.sense(false)))
                .label("its message has no mark of 2001")
                .help(format!("for 2001's meaning, {}, write `{converted}`; to keep the servers', write the file's 2001 messages in their forms", change.sense(true)))
                .reread_with(&format!("Take 2001's meaning: write `{converted}`"), |whole| to_edits(whole.script, from_2001::meaning(list)));
        }
        draft
            .says(format!("this file has forms of both 2001 and the servers, and `{written}` is read as in 2001: {}", change.sense(true)))
            .label(format!("the servers need `{converted}` for that"))
            .help(format!("for the servers' meaning, {}, remove the marks of 2001: write `playm`, `ki_our`, and the time inside each token", change.sense(false)))
            .reread_with("Take the servers' meaning: write their forms and keep the numbers", |whole| whole.converter.forms_alone(list.root()))
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lints::fixture::{expect, expect_fix};

    const MIXED: &str = r#"
        (define (definer "W" (arc (pt 0 0) 0 20 45 180)) (definer "Same" (arc (pt 0 0) 0 9 0 90)))
        #                                          ^^^
        (advice 600 ((bpos "W") (do our {9} (htype 3))))
        #                                          ^
        (advice (600 (bpos "Same") (do our {9} (htype 3))))"#;

    #[test]
    fn marks_each_number_that_could_be_either() {
        expect(&LINT, MIXED);
        expect(&LINT, "(advice 600 ((true) (do our {9} (htype 3))))");
    }

    #[test]
    fn offers_the_other_reading() {
        expect_fix(&LINT, MIXED, &MIXED.replace("45 180", "45 135"));
        expect_fix(
            &LINT,
            LINT.example,
            &LINT.instead.replace("htype 2", "htype 3"),
        );
    }
}
