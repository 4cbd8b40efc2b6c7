use rustc_hash::FxHashSet;

use crate::analysis::{Bounds, Locator, Piece, Shape, is_empty};
use crate::language::{Form, NameKind, Sort};
use crate::lints::{Check, Context, Group, Lint, ScriptContext, Severity};
use crate::model::Node;

pub static LINT: Lint = Lint {
    code: "off-pitch",
    group: Group::Logic,
    severity: Severity::Warning,
    what: "A region lies wholly outside the pitch and its 5 m margin.",
    why: "Nobody can get there. Often x and y are swapped. Corners, centres and the operands of point arithmetic may lie anywhere, and so may a region that is only kicked at, by `pass`, `clear` or `bto`.",
    example: "(define (definer \"Goal\" (pt 0 52.5)))",
    instead: "(define (definer \"Goal\" (pt 52.5 0)))",
};

pub const CHECK: Check = Check::Sorts(&[Sort::Region], check);

fn check<'a>(cx: &mut Context<'a>, region: Node<'a>) {
    if matches!(region.form(), None | Some(Form::Union | Form::Null)) || is_aim(region) {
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

/// Whether a region is where the ball is to be kicked, which may well be out of play.
fn is_aim(region: Node) -> bool {
    let Some(action) = region
        .ancestors()
        .find(|outer| outer.category() == Some(Sort::Action))
    else {
        return false;
    };
    match action.form() {
        Some(Form::Clear | Form::PassToRegion) => true,
        Some(Form::BallToRegion) => action
            .arg_of(Sort::Moves)
            .is_some_and(|moves| moves.text().contains(['p', 'c', 's'])),
        _ => false,
    }
}

/// Takes back what was found in named regions that are only kicked at, which their own message
/// cannot tell.
pub(in crate::lints) fn spare_named_aims(cx: &mut ScriptContext) {
    if !cx.found.iter().any(|found| *found.lint == LINT) {
        return;
    }
    let (script, file, names) = (cx.script, cx.file, &cx.script.names);
    let region_around = |node: Node| {
        let definition = node
            .ancestors()
            .find(|outer| outer.form() == Some(Form::DefineRegion))?;
        names.defined_by(definition.arg(0)?)
    };
    // The regions in which something else happens, and those of which nothing is known.
    let uses = names
        .uses
        .iter()
        .filter(|usage| usage.reference.kind == NameKind::Region);
    let others = uses.filter(|usage| {
        let name = script.use_node(usage);
        !is_aim(name) && region_around(name).is_none()
    });
    let unused = names
        .of_kind(NameKind::Region)
        .filter(|&id| !names.def(id).is_used);
    let mut waiting: Vec<_> = others
        .filter_map(|usage| usage.target)
        .chain(unused)
        .collect();
    let mut places = FxHashSet::default();
    while let Some(id) = waiting.pop() {
        if places.insert(id) {
            waiting.extend(
                names.uses[names.def(id).uses.clone()]
                    .iter()
                    .filter_map(|usage| usage.target),
            );
        }
    }
    cx.found.retain(|found| {
        *found.lint != LINT
            || script
                .node_in(file, found.span.start + 1)
                .and_then(region_around)
                .is_none_or(|id| places.contains(&id))
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lints::fixture::expect;

    #[test]
    fn a_ball_may_be_kicked_anywhere() {
        expect(
            &LINT,
            r#"
            (define (definea "a" (clear (pt 0 45))) (definea "b" (bto (pt 60 0) {s})))
            (define (definea "c" (dribble (pt 0 45))) (definea "d" (bto (pt 60 0) {d})))
            #                             ^^^^^^^^^
            #                                                           ^^^^^^^^^
            (define (definer "Out" (pt 0 45)) (definer "Far" (pt 0 46)) (definer "Both" (reg "Out" "Far")))
            #                                                ^^^^^^^^^
            (define (definea "e" (pass "Both")) (definea "f" (pos "Far")))"#,
        );
    }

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
