use super::always_true;
use super::constant::{self, Constant, conjuncts};
use crate::analysis::Solver;
use crate::language::{Form, Sort};
use crate::lints::{Check, Context, Group, Lint, Severity};
use crate::model::{Kind, Node};
use crate::syntax::MessageEdit;

pub static LINT: Lint = Lint {
    code: "never-true",
    group: Group::Logic,
    severity: Severity::Warning,
    what: "A condition can never hold, by itself or inside the rules around it.",
    why: "Its directives never apply. This is proved from play modes, the ball owner, time and score, `ppos` counts and the geometry of fixed regions; where a proof would take too long, nothing is reported. A plain `(false)` is taken as meant.",
    example: "(define (definec \"SetPiece\" (and (playm fk_our) (playm ck_our))))",
    instead: "(define (definec \"SetPiece\" (or (playm fk_our) (playm ck_our))))",
};

pub const CHECK: Check = Check::Sorts(&[Sort::Condition, Sort::Rule, Sort::RuleId], check);

fn check<'a>(cx: &mut Context<'a>, node: Node<'a>) {
    let is_condition = node.sort() == Some(Sort::Condition);
    let is_outermost = node
        .parent()
        .is_some_and(|parent| parent.category() != Some(Sort::Condition));
    let mut found = Vec::new();
    let is_open =
        is_condition && is_outermost && !constant::search(cx.definitions, node, &mut found);
    for Constant {
        condition,
        truth,
        parts,
    } in found
    {
        match truth {
            true => always_true::report(cx, &parts),
            false => report(cx, condition, &parts),
        }
    }
    if is_open || node.kind() == Kind::Word {
        check_against_outer_rules(cx, node);
    }
}

fn check_against_outer_rules<'a>(cx: &mut Context<'a>, node: Node<'a>) {
    let mut parts = constant::around(cx, node);
    if parts.is_empty() {
        return;
    }
    conjuncts(node, &mut parts);
    let Some(clash) = (Solver {
        definitions: cx.definitions,
    })
    .clash(&parts, true) else {
        return;
    };
    if clash.iter().any(|part| node.contains(*part))
        && !clash.iter().all(|part| node.contains(*part))
    {
        let message = match node.kind() {
            Kind::Word => format!("the rule `{}` can never apply here", node.excerpt()),
            _ => "this condition is never true inside the rule around it".into(),
        };
        constant::report(cx, &LINT, false, &clash, |draft| draft.says(message));
    }
}

fn report<'a>(cx: &mut Context<'a>, condition: Node<'a>, clash: &[Node<'a>]) {
    constant::report(cx, &LINT, false, clash, |draft| {
        let draft = draft.says("this condition is never true");
        match condition.form() {
            Some(Form::And)
                if clash.len() > 1
                    && condition
                        .args()
                        .all(|part| part.head().is_some() && clash.contains(&part)) =>
            {
                draft.help("did you mean `or`?").guess(
                    "Write `or`",
                    [MessageEdit::replace(condition.head_span(), "or")],
                )
            }
            Some(Form::Count) => {
                draft.help("the counts must allow some number from 0 to the size of the set")
            }
            _ if matches!(clash, [part] if part.form() == Some(Form::BallIn)) => {
                draft.help("the region is empty, so the ball is never in it")
            }
            _ if matches!(clash, [part] if part.form() == Some(Form::False)) => {
                draft.help("remove the `(false)`, or the whole condition")
            }
            _ => draft,
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lints::fixture::{diagnostics, expect};

    #[track_caller]
    fn is_never(condition: &str) -> bool {
        let regions = r#"(definer "Left" (rec (pt -50 -30) (pt 0 30))) (definer "Right" (rec (pt 0 -30) (pt 50 30))) (definer "Box" (rec (pt 36 -20) (pt 50 20)))"#;
        let found = diagnostics(&format!(
            "(define {regions} (definec \"Late\" (time > 5000)) (definec \"c\" {condition}))"
        ));
        assert!(!found.iter().any(|d| d.is_error()), "{found:?}");
        found.iter().any(|d| *d.lint == LINT)
    }

    #[test]
    fn proves_clashes() {
        for condition in [
            "(and (playm bko) (or (playm ck_our) (playm fk_our)))",
            "(and (bowner our {X}) (bowner opp {0}))",
            "(and \"Late\" (5001 > time))",
            "(and (our_goals == 0) (goal_diff > 0))",
            "(and (time > 3) (time < 5) (time != 4))",
            "(opp_goals < 0)",
            "(ppos our {2 3} 3 11 \"Left\")",
            "(and (ppos opp {0} 6 11 \"Left\") (ppos opp {0} 6 11 \"Box\"))",
            "(and (ppos opp {0} 3 11 \"Box\") (ppos opp {0} 0 2 \"Right\"))",
            "(and (bpos \"Left\") (bpos \"Box\"))",
            "(and (bpos (arc (pt 0 0) 0 9 0 360)) (not (bpos \"Left\")) (not (bpos \"Right\")))",
            "(and (bpos (arc (pt 0 0) 10 20 0 360)) (bpos (tri (pt -5 0) (pt 5 0) (pt 0 5))))",
            "(and (bpos (arc (pt our 2) 0 5 0 90)) (not (bpos (arc (pt our 2) 0 5.0 0 90))))",
        ] {
            assert!(is_never(condition), "{condition}");
        }
    }

    #[test]
    fn is_silent_where_it_can_hold() {
        for condition in [
            "(false)",
            "(and (bpos \"Left\") (bpos \"Right\"))",
            "(and (not (bowner our {0})) (not (bowner opp {0})))",
            "(and (ppos opp {0} 6 11 \"Left\") (ppos our {0} 6 11 \"Box\"))",
            "(and (bpos (pt our 2)) (bpos (pt our 3)))",
        ] {
            assert!(!is_never(condition), "{condition}");
        }
    }

    #[test]
    fn reasons_through_nested_and_named_rules() {
        expect(
            &LINT,
            r#"
            (define (definerule In direc ((playm play_on) (do our {1} (hold)))))
            (define (definerule Out direc ((and (time > 9) (playm bko)) In ((time < 5) all))))
            #                                                           ^^
            #                                                               ^^^^^^^^^^"#,
        );
    }

    #[test]
    fn points_at_the_parts_that_clash() {
        let text =
            "(define (definec \"c\" (and (playm bko) (time > 9) (bowner our {1}) (time < 5))))";
        let found = diagnostics(text)
            .into_iter()
            .find(|d| *d.lint == LINT)
            .unwrap();
        assert_eq!(
            [&text[found.related[0].0.range()], &text[found.span.range()]],
            ["(time > 9)", "(time < 5)"]
        );
    }
}
