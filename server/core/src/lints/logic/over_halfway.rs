use super::constant;
use crate::analysis::{Locator, Piece, Shape, Situation, Solver, UNBOUND, Vec2, is_empty};
use crate::language::{Form, Sort};
use crate::lints::{Check, Context, Group, Lint, Severity};
use crate::model::{Directive, Node};

pub static LINT: Lint = Lint {
    code: "over-halfway",
    group: Group::Logic,
    severity: Severity::Warning,
    what: "A rule that holds only before or at a kick-off places a player in the other team's half.",
    why: "The referee puts him back in each cycle, and before kick-off at a random spot. Our half is where x is negative, on either side.",
    example: "(define (definerule Start direc ((playm bko) (do our {9} (pos (pt 10 0))))))",
    instead: "(define (definerule Start direc ((playm bko) (do our {9} (pos (pt -10 0))))))",
};

pub const CHECK: Check = Check::Forms(&[Form::Orders, Form::Timed, Form::Untimed], check);

fn check<'a>(cx: &mut Context<'a>, rule: Node<'a>) {
    let definitions = cx.definitions;
    let written = rule
        .args()
        .filter(|part| part.sort() == Some(Sort::Directive));
    let Some(first) = written.clone().next() else {
        return;
    };
    let mut laws = Solver { definitions }.restarts(&constant::around(cx, first));
    let Some((mode, law)) = laws.next() else {
        return;
    };
    if law.players[0] == law.players[1]
        || laws.any(|(_, other)| other.players != law.players)
        || !cx.can_afford(rule)
    {
        return;
    }
    let halves = law.players.map(|half| Shape::of(Piece::Rectangle(half)));
    let kick_off = Situation {
        ball: Some(Vec2::default()),
        ..Situation::default()
    };
    let locator = Locator::new(definitions, &kick_off, UNBOUND);
    for part in written {
        let directive = definitions.written_out(part).ok().and_then(Directive::of);
        let Some(Directive { team, actions, .. }) =
            directive.filter(|directive| !directive.negated)
        else {
            continue;
        };
        let is_over = |action: &Node<'a>| {
            let action = definitions.written_out(*action).ok();
            let region = action
                .filter(|action| matches!(action.sound_form(), Some(Form::Pos | Form::Home)))
                .and_then(|action| action.arg(0));
            // What misses both halves is empty or off the pitch, which other lints report.
            region
                .and_then(|region| locator.region(region).ok())
                .is_some_and(|shape| {
                    let misses = |team| is_empty(&[&shape, &halves[team as usize]], &[], &mut 500);
                    misses(team) && !misses(team.other())
                })
        };
        if let Some(action) = actions.into_iter().find(is_over) {
            let shown = if part.is_bracketed() { action } else { part };
            cx.report(&LINT, shown, |draft| {
                let half = ["their", "our"][team as usize];
                draft
                    .says(format!(
                        "this place is in {half} half, where the player may not stand in `{mode}`"
                    ))
                    .label("the referee moves him back")
                    .help("our half is where x is negative")
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lints::fixture::expect;

    #[test]
    fn sees_through_names_nesting_and_the_ball() {
        expect(
            &LINT,
            r#"
            (define (definec "Start" (or (playm bko) (playm ko_opp))) (defined "Up" (do our {9} (home (pt 5 0)))))
            (define (definerule A direc ("Start" ((true) "Up" (do our {2} (pos (pt 1 0 (pt ball))))))))
            #                                            ^^^^
            #                                                             ^^^^^^^^^^^^^^^^^^^^^^^^
            (info (9 (playm bko) (do opp {9} (pos (pt 9 0)) (pos (pt -9 0)))))
            #                                               ^^^^^^^^^^^^^^^"#,
        );
    }

    #[test]
    fn is_silent_where_the_player_may_go() {
        expect(
            &LINT,
            r#"
            (advice (9 (playm bko) (do our {9} (pos (pt 0 9)) (pos (rec (pt -1 0) (pt 9 9))) (pass (pt 9 0)) (pos (null)))))
            (advice (9 (playm bko) (dont our {9} (pos (pt 9 0))) (do our {9} (pos (pt 9 0 (pt our 2))))))
            (advice (9 (or (playm bko) (playm ck_our)) (do our {9} (pos (pt 9 0)))))
            (advice (9 (or (playm bko) (time > 9)) (do our {9} (pos (pt 9 0)))))
            (advice (9 (playm ag_our) (do our {9} (pos (pt 9 0)))))"#,
        );
    }
}
