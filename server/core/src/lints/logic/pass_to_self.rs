use super::constant;
use crate::analysis::members;
use crate::language::{Form, Sort};
use crate::lints::{Check, Context, Group, Lint, Severity};
use crate::model::{Condition, Directive, Node, Player, Point};

pub static LINT: Lint = Lint {
    code: "pass-to-self",
    group: Group::Logic,
    severity: Severity::Warning,
    what: "One player is told to pass to himself, and to nobody else.",
    why: "He cannot. To keep the ball, write `hold` or `dribble`. The sets of `mark`, `markl` and `tackle` name opponents, so the same number is fine there.",
    example: "(define (definerule Cross direc ((bowner our {7}) (do our {7} (pass {7})))))",
    instead: "(define (definerule Cross direc ((bowner our {7}) (do our {7} (pass {9})))))",
};

pub const CHECK: Check = Check::Forms(&[Form::Do], check);

fn check<'a>(cx: &mut Context<'a>, node: Node<'a>) {
    let definitions = cx.definitions;
    let Some(Directive {
        team,
        players,
        actions,
        ..
    }) = Directive::of(node)
    else {
        return;
    };
    let Some(passer) = only_member(players) else {
        return;
    };
    let receiver = |action: Node<'a>| {
        let action = definitions.written_out(action).ok()?;
        let is_pass = || {
            action
                .arg_of(Sort::Moves)
                .is_none_or(|moves| !moves.text().contains(['d', 'c', 's']))
        };
        match action.sound_form()? {
            Form::PassToPlayers | Form::BallToPlayers => only_member(action.arg(0)?),
            Form::PassToRegion | Form::BallToRegion if is_pass() => {
                match Point::of(definitions.written_out(action.arg(0)?).ok()?)? {
                    Point::Player {
                        team: other,
                        player,
                    } if other == team => Some(player),
                    _ => None,
                }
            }
            _ => None,
        }
    };
    for action in actions {
        if receiver(action).is_some_and(|receiver| is_same(receiver, passer))
            && is_one_player(cx, passer)
        {
            cx.report(&LINT, action, |draft| {
                draft
                    .says(format!(
                        "{} {} is told to pass to himself",
                        team.name(),
                        passer.excerpt()
                    ))
                    .related(passer, "the passer")
                    .help("name a teammate")
            });
        }
    }
}

fn is_same(one: Node, other: Node) -> bool {
    match (Player::of(one), Player::of(other)) {
        (Player::Number(one), Player::Number(other)) => one == other,
        _ => one.text() == other.text(),
    }
}

fn only_member(set: Node) -> Option<Node> {
    let mut members = members(set);
    let first = members.next()?;
    members.all(|other| is_same(first, other)).then_some(first)
}

/// A variable may stand for several players, unless it is the owner of the ball.
fn is_one_player<'a>(cx: &Context<'a>, member: Node<'a>) -> bool {
    if let Player::Number(number) = Player::of(member) {
        return (1..=11).contains(&number);
    }
    constant::around(cx, member).into_iter().any(|part| {
        match cx
            .definitions
            .written_out(part)
            .ok()
            .and_then(Condition::of)
        {
            Some(Condition::Owner { players, .. }) => {
                only_member(players).is_some_and(|owner| is_same(owner, member))
            }
            _ => false,
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lints::fixture::expect;

    #[test]
    fn finds_each_way_to_pass() {
        expect(
            &LINT,
            r#"
            (define (definea "Go" (bto {7})) (defined "a" (do our {7} "Go" (pass (pt our 7)))))
            #                                                         ^^^^
            #                                                              ^^^^^^^^^^^^^^^^^
            (advice (9 (bowner opp {X}) (do opp {X} (bto (pt opp X) {p}))))
            #                                       ^^^^^^^^^^^^^^^^^^^^"#,
        );
    }

    #[test]
    fn is_silent_where_someone_can_follow_it() {
        expect(
            &LINT,
            r#"
            (advice (9 (true) (do our {0} (pass {7}) (pass {0})) (do our {6 7} (pass {7})) (dont our {7} (pass {7}))))
            (advice (9 (true) (do our {7} (pass {7 9}) (pass (pt opp 7)) (bto (pt our 7) {d}) (mark {7}) (tackle {7}))))
            (advice (9 (ppos our {X} 2 11 (rec (pt 0 0) (pt 9 9))) (do our {X} (pass {X}))))"#,
        );
    }
}
