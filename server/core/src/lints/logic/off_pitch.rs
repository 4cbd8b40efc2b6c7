use crate::analysis::{Bounds, Locator, Piece, Shape, is_empty};
use crate::language::{Form, Sort};
use crate::lints::{Check, Context, Group, Lint, Severity};
use crate::model::Node;

pub static LINT: Lint = Lint {
    code: "off-pitch",
    group: Group::Logic,
    severity: Severity::Warning,
    check: Check::Sorts(&[Sort::Region], check),
    what: "A region lies wholly outside the pitch and its 5 m margin.",
    why: "Nobody can get there. Often x and y are swapped. Corners, centres and the operands of point arithmetic may lie anywhere.",
    example: "(define (definer \"Goal\" (pt 0 52.5)))",
    instead: "(define (definer \"Goal\" (pt 52.5 0)))",
};

fn check<'a>(cx: &mut Context<'a>, region: Node<'a>) {
    if matches!(region.form(), None | Some(Form::Union | Form::Null)) {
        return;
    }
    let Ok(shape) = Locator::fixed(cx.definitions).region(region) else {
        return;
    };
    let ground = Bounds::ground();
    let is_plainly_on = shape.0.iter().all(|piece| ground.contains(piece.middle()));
    if !is_plainly_on
        && is_empty(
            &[&shape, &Shape::of(Piece::Rectangle(ground))],
            &[],
            &mut 500,
        )
    {
        cx.report(&LINT, region, |draft| {
            let noun = if shape.as_point().is_some() {
                "point"
            } else {
                "region"
            };
            draft
                .says(format!("this {noun} is off the pitch"))
                .help("x runs from -52.5 to 52.5, and y from -34 to 34")
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lints::fixture::expect;

    #[test]
    fn operands_and_corners_are_not_places() {
        expect(
            &LINT,
            r#"
            (define (definer "a" (reg ((pt 100 100) / (pt 4 4)) (rec (pt 0 0) (pt 99 99)) (pt 57.5 0) (pt 58 0))))
            #                                                                                         ^^^^^^^^^
            (define (definer "b" (arc (pt 0 0) 80 90 0 360)))
            #                    ^^^^^^^^^^^^^^^^^^^^^^^^^^"#,
        );
    }
}
