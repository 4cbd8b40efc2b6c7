use super::*;
use crate::analysis::{Script, Vec2};
use crate::language::Target;

fn program(condition: &str) -> Program {
    let text =
        format!("(define (definerule A direc ({condition} (do our {{7}} (hold)))))\n(rule (on A))");
    Program::of(&Script::of_text(&text, Target::Any))
}

fn lawful_goal(explorer: &Explorer) -> Goal {
    Goal {
        holds: vec![explorer.rules(0)[0].1],
        is_lawful: true,
        ..Goal::default()
    }
}

fn flags_for(condition: &str) -> Option<String> {
    let program = program(condition);
    let rule = Explorer::new(&[&program]).rules(0)[0].0;
    situation_for(&program, rule, &Situation::default()).map(|situation| situation.flags())
}

#[test]
fn narrow_conditions_are_met_with_only_what_they_need() {
    assert_eq!(
        flags_for(
            "(and (playm fk_our) (time == 4321) (goal_diff == -7) (our_goals == 2) (bowner opp {3})
                  (bpos (pt 12.25 -3)) (ppos our {4} 1 1 (pt 1 2)))"
        )
        .unwrap(),
        "--ball 12.25,-3 --mode fk_our --owner opp:3 --time 4321 --score 2:9 --player our:4=1,2"
    );
    assert_eq!(flags_for("(true)").unwrap(), "");
}

#[test]
fn slivers_anchors_and_variables_are_reached() {
    for condition in [
        "(and (bpos (tri (pt 0 0) (pt 30 1) (pt 5 20.01))) (not (bpos (tri (pt 0 0) (pt 30 1) (pt 5 20)))))",
        "(and (bpos (arc (pt 3 3) 0 9 10 80.1)) (not (bpos (arc (pt 3 3) 0 9 10 80))))",
        "(and (bpos (rec (pt 40 30) (pt 41 31))) (bpos (arc (pt opp 4) 1 1.1 0 20)))",
        "(and (ppos opp {0} 11 11 (arc (pt ball) 0 2 0 360)) (ppos opp {0} 3 3 (rec (pt 0 0) (pt 1 1))))",
        "(and (unum X {4 5}) (bowner our {X}) (ppos opp {Y} 2 2 (arc (pt our X) 0 1 0 360))
              (not (ppos opp {Y} 1 1 (rec (pt -50 -34) (pt 50 34)))))",
        "(and (playm ck_our) (bpos (pt 0 0)))",
        "(bpos (rec (pt 900 900) (pt 901 901)))",
    ] {
        assert!(flags_for(condition).is_some(), "{condition}");
    }
}

#[test]
fn what_cannot_be_is_proved_so() {
    for condition in [
        "(and (playm ck_our) (bpos (rec (pt -52.5 -34) (pt 0 34))))",
        "(and (playm ag_our) (our_goals == 0))",
        "(and (playm ck_our) (not (bpos (reg (arc (pt 52.5 34) 0 3 0 360) (arc (pt 52.5 -34) 0 3 0 360)))))",
        "(and (ppos opp {0} 2 11 (arc (pt 0 0) 0 3 0 90)) (ppos opp {0} 0 1 (arc (pt 0 0) 0 4 0 90)))",
        "(and (our_goals < 2) (opp_goals > 0) (goal_diff > 0))",
        "(and (bpos (rec (pt 0 0) (pt 2 1))) (not (bpos (reg (rec (pt 0 0) (pt 1 1)) (rec (pt 1 0) (pt 2 1))))))",
        "(and (ppos our {1 2 3} 3 3 (pt ball)) (ppos our {2 3 4} 0 1 (pt ball)))",
    ] {
        let program = program(condition);
        let explorer = Explorer::new(&[&program]);
        let answer = explorer.find(&lawful_goal(&explorer), 0);
        assert!(matches!(answer, Answer::Impossible), "{condition}");
    }
}

#[test]
fn situations_keep_to_the_laws_in_every_mode() {
    let program = program("(ppos our {9} 1 1 (rec (pt 9 0) (pt 99 9)))");
    let situations = Explorer::new(&[&program]).situations(0);
    assert!(situations.iter().all(is_lawful));
    assert!(laws::modes().all(|mode| situations.iter().any(|it| it.mode == Some(mode))));
}

#[test]
fn extremes_are_the_corners_that_the_rule_and_the_laws_leave() {
    let program = program("(and (playm play_on) (bpos (rec (pt 40 10) (pt 70 20))))");
    let explorer = Explorer::new(&[&program]);
    let extremes = explorer.extremes(&lawful_goal(&explorer), 0);
    for (x, y) in [(40.0, 10.0), (40.0, 20.0), (52.5, 10.0), (52.5, 20.0)] {
        let is_near = |it: &Situation| (it.ball.unwrap() - Vec2::new(x, y)).length() < 1e-9;
        assert!(extremes.iter().any(is_near), "{x} {y}");
    }
}
