use crate::analysis::{Figure, Piece, Vec2};
use crate::language::{Form, Sort};
use crate::lints::{Check, Context, Group, Lint, Severity};
use crate::model::Node;
use crate::syntax::MessageEdit;

pub static LINT: Lint = Lint {
    code: "empty-region",
    group: Group::Logic,
    severity: Severity::Warning,
    what: "A region holds no point, or has no area.",
    why: "Neither the ball nor a player will be found in it. `(null)` is taken as meant, and so is a line that an action names.",
    example: "(define (definer \"Ring\" (arc (pt 0 0) 10 5 0 360)))",
    instead: "(define (definer \"Ring\" (arc (pt 0 0) 5 10 0 360)))",
};

pub const CHECK: Check = Check::Forms(
    &[Form::Arc, Form::Rectangle, Form::Triangle, Form::Quad],
    check,
);

fn check<'a>(cx: &mut Context<'a>, region: Node<'a>) {
    let why = match Figure::lower(region, cx.definitions.means_2001(region), &mut |_| ()) {
        Ok(Figure::Arc { sector, .. }) => match sector {
            None => return swapped_radii(cx, region),
            Some(sector) if sector.inner == sector.outer => "its two radii are the same",
            Some(sector) if sector.span == 0.0 => "it spans no angle; a full circle spans 360",
            Some(_) => return,
        },
        Ok(figure) => match figure.locate(&mut |_| Vec2::default()) {
            Ok(Some(piece)) if !figure.moves() && piece.is_flat() => match piece {
                Piece::Rectangle(_) => "its corners share an x or a y",
                _ => "its corners lie on one line",
            },
            _ => return,
        },
        Err(_) => return,
    };
    if !region
        .ancestors()
        .any(|outer| outer.category() == Some(Sort::Action))
    {
        cx.report(&LINT, region, |draft| {
            draft.says("this region has no area").label(why)
        });
    }
}

fn swapped_radii(cx: &mut Context, arc: Node) {
    let (Some(inner), Some(outer)) = (arc.arg(1), arc.arg(2)) else {
        return;
    };
    cx.report_at(&LINT, arc, inner.span().through(outer.span()), |draft| {
        let draft = draft
            .says("this arc is empty")
            .help("give the inner radius first, and neither below 0");
        if outer.number() < 0.0 {
            return draft.label("its outer radius is negative");
        }
        let swap = [
            MessageEdit::replace(inner.span(), outer.text()),
            MessageEdit::replace(outer.span(), inner.text()),
        ];
        draft
            .label("its inner radius is larger than its outer")
            .guess("Swap the radii", swap)
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lints::fixture::{expect, expect_fix};

    #[test]
    fn swaps_the_radii() {
        expect_fix(&LINT, LINT.example, LINT.instead);
    }

    #[test]
    fn a_line_has_no_area_but_serves_an_action() {
        expect(
            &LINT,
            r#"
            (define (definer "a" (tri (pt 0 0) (pt 1 1) (pt 2 2))))
            #                    ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
            (define (definea "b" (oline (rec (pt -20 -34) (pt -20 34)))))"#,
        );
    }
}
