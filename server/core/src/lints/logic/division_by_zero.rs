use crate::analysis::Locator;
use crate::language::Form;
use crate::lints::{Check, Context, Group, Lint, Severity};
use crate::model::Node;

pub static LINT: Lint = Lint {
    code: "division-by-zero",
    group: Group::Logic,
    severity: Severity::Warning,
    what: "A point is divided by one whose x or y is 0.",
    why: "Points are divided on x and y separately, so the result is not a place.",
    example: "(define (definer \"Half\" ((pt ball) / (pt 2 0))))",
    instead: "(define (definer \"Half\" ((pt ball) / (pt 2 1))))",
};

pub const CHECK: Check = Check::Forms(&[Form::Sum], check);

fn check<'a>(cx: &mut Context<'a>, sum: Node<'a>) {
    for (_, divisor) in sum
        .args()
        .zip(sum.args().skip(1))
        .filter(|(operator, _)| operator.text() == "/")
    {
        let axis = match Locator::fixed(cx.definitions).point(divisor) {
            Ok(point) if point.x == 0.0 => "x",
            Ok(point) if point.y == 0.0 => "y",
            _ => continue,
        };
        cx.report(&LINT, divisor, |draft| {
            draft
                .says("this divides by zero")
                .label(format!("its {axis} is 0"))
                .help(format!("divide by 1 to leave {axis} as it is"))
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lints::fixture::expect;

    #[test]
    fn works_the_divisor_out() {
        expect(
            &LINT,
            r#"
            (define (definer "a" ((pt 0 0) / ((pt 1 2) - (pt 1 1)) * (pt 0 0))))
            #                                ^^^^^^^^^^^^^^^^^^^^^"#,
        );
    }
}
