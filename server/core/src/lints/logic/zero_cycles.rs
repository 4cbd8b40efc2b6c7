use crate::language::{Form, Sort};
use crate::lints::{Check, Context, Group, Lint, Severity};
use crate::model::Node;

pub static LINT: Lint = Lint {
    code: "zero-cycles",
    group: Group::Logic,
    severity: Severity::Warning,
    what: "Advice or info lasts for 0 cycles, or fewer.",
    why: "The number says how long it holds from when it is heard, so it has run out before a player can act. 0 does not mean for ever.",
    example: "(advice (0 (true) (do our {2} (mark {9}))))",
    instead: "(advice (6000 (true) (do our {2} (mark {9}))))",
};

pub const CHECK: Check = Check::Forms(&[Form::Timed, Form::Advice2001, Form::Info2001], check);

fn check(cx: &mut Context, list: Node) {
    // One that wraps has its own lint.
    let is_none = |cycles: &Node| cycles.text().parse().is_ok_and(|cycles: i32| cycles <= 0);
    // `(clear)` acts at once.
    let has_directives = || {
        list.descendants()
            .any(|part| part.sort() == Some(Sort::Directive))
    };
    if let Some(cycles) = list.arg_of(Sort::Int).filter(is_none)
        && has_directives()
    {
        cx.report(&LINT, cycles, |draft| {
            draft
                .says(format!(
                    "this lasts for {} cycles, so no player can act on it",
                    cycles.int()
                ))
                .help("write how long it holds; normal time is 6000 cycles")
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lints::fixture::expect;

    #[test]
    fn marks_the_number_in_either_grammar() {
        expect(
            &LINT,
            r#"
            (info (1 (true) (do opp {9} (mark {2}))) (-5 (true) (do opp {9} (mark {2}))))
            #                                         ^^
            (advice 0 ((true) (do our {9} (mark 2))))
            #       ^
            (advice 0 (clear))"#,
        );
    }
}
