use super::constant::{self, conjuncts};
use crate::analysis::Solver;
use crate::language::{Form, Sort};
use crate::lints::{Check, Context, Group, Lint, Severity};
use crate::model::{Kind, Node, Team};

pub static LINT: Lint = Lint {
    code: "against-the-laws",
    group: Group::Logic,
    severity: Severity::Warning,
    what: "A condition asks for a play mode together with a ball or a score that the referee never allows in it.",
    why: "It never holds in a match. The ball is on the centre spot for a kick-off, on a touch line for a kick-in, at a corner of the other team's end for a corner kick, \
          in the team's own penalty area for a goal kick or a catch, and in the goal after a goal. Our goal is at x = -52.5, on either side.",
    example: "(define (definec \"Corner\" (and (playm ck_our) (bpos (rec (pt -52.5 -34) (pt 0 0))))))",
    instead: "(define (definec \"Corner\" (and (playm ck_our) (bpos (rec (pt 0 -34) (pt 52.5 0))))))",
};

pub const CHECK: Check = Check::Sorts(&[Sort::Condition, Sort::Rule, Sort::RuleId], check);

fn check<'a>(cx: &mut Context<'a>, node: Node<'a>) {
    let Some(parent) = node.parent() else {
        return;
    };
    let is_part = parent.category() == Some(Sort::Condition);
    let is_whole = match node.sort() {
        _ if is_part => node.form() == Some(Form::And) && parent.form() != Some(Form::And),
        Some(Sort::Condition) => true,
        _ => node.kind() == Kind::Word,
    };
    if !is_whole || !cx.can_afford(node) {
        return;
    }
    let mut parts = if is_part {
        Vec::new()
    } else {
        constant::around(cx, node)
    };
    conjuncts(node, &mut parts);
    let solver = Solver {
        definitions: cx.definitions,
    };
    if parts.len() < 2 || solver.restarts(&parts).next().is_none() {
        return;
    }
    // One part that fails by itself is reported where its own parts are, and `never-true` reports
    // what needs no law.
    let is_news = |clash: &Vec<Node<'a>>| {
        clash.len() > 1
            && clash.iter().any(|part| node.contains(*part))
            && solver.clash(&parts, true).is_none()
    };
    let Some(clash) = solver.clash_with_laws(&parts).filter(is_news) else {
        return;
    };
    constant::report(cx, &LINT, false, &clash, |draft| {
        let laws = solver.restarts(&parts).map(|(mode, law)| {
            let score = match law.scorer {
                Some(Team::Our) => ", and we have scored",
                Some(Team::Opp) => ", and they have scored",
                None => "",
            };
            format!("in `{mode}` the ball is {}{score}", law.ball_in_words)
        });
        draft
            .says("the referee never lets this condition hold")
            .help(Vec::from_iter(laws).join("; "))
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lints::fixture::{diagnostics, expect};

    fn count(condition: &str) -> usize {
        let regions = r#"(definer "Ours" (rec (pt -52.5 -34) (pt 0 34))) (definer "Box" (rec (pt 36 -20) (pt 52.5 20)))"#;
        let found = diagnostics(&format!(
            "(define {regions} (definec \"Corner\" (playm ck_our)) (definec \"c\" {condition}))"
        ));
        assert!(!found.iter().any(|found| found.is_error()), "{found:?}");
        found.iter().filter(|found| *found.lint == LINT).count()
    }

    #[test]
    fn each_restart_fixes_the_ball() {
        for condition in [
            "(and \"Corner\" (bpos \"Ours\"))",
            "(and (playm ck_opp) (not (bpos \"Ours\")))",
            "(and (or (playm bko) (playm ko_opp) (playm ki_our)) (bpos \"Box\"))",
            "(and (playm gk_our) (bpos \"Box\"))",
            "(and (playm gc_opp) (bpos \"Ours\"))",
            "(and (playm ag_our) (bpos \"Ours\"))",
            "(and (playm ag_opp) (opp_goals == 0))",
            "(and (time > 9) (or (playm play_on) (and (playm ck_our) (bpos \"Box\"))))",
            "(and (time > 9) (and (playm ck_our) (bpos \"Box\")))",
        ] {
            assert_eq!(count(condition), 1, "{condition}");
        }
    }

    #[test]
    fn is_silent_where_a_match_can_get() {
        for condition in [
            "(and (playm ck_opp) (bpos \"Ours\"))",
            "(and (playm ko_our) (bpos \"Ours\"))",
            "(and (playm fk_our) (bpos \"Box\"))",
            "(and (playm time_over) (bpos (pt 55 0)))",
            "(and (not (playm ck_our)) (bpos \"Ours\"))",
            "(and (or (playm ck_our) (playm ki_our)) (bpos \"Ours\"))",
            "(and (playm ck_our) (bpos (arc (pt our 2) 0 5 0 360)))",
            "(and (playm gc_opp) (bpos (rec (pt 35 0) (pt 35.95 5))))",
            "(and (playm ag_our) (bpos (pt 55.4 9)))",
            "(and (playm ag_our) (goal_diff < 0))",
            "(and (playm ck_our) (time < 0) (bpos \"Ours\"))",
        ] {
            assert_eq!(count(condition), 0, "{condition}");
        }
    }

    #[test]
    fn reasons_through_nested_and_named_rules() {
        expect(
            &LINT,
            r#"
            (define (definerule In direc ((bpos (pt 0 0)) (do our {1} (hold)))))
            (define (definerule Out direc ((playm ki_our) In ((bpos (pt 9 9)) ((time > 5) all)))))
            #                                             ^^
            #                                                 ^^^^^^^^^^^^^^^"#,
        );
    }
}
