use crate::analysis::{Definitions, Players, canonical};
use crate::language::{Form, Sort};
use crate::lints::{Check, Context, Group, Lint, Severity};
use crate::model::{Directive, Node, Player};

pub static LINT: Lint = Lint {
    code: "contradictory-directives",
    group: Group::Logic,
    severity: Severity::Warning,
    what: "One rule tells a player both to do and not to do the same thing.",
    why: "The player cannot follow both.",
    example: "(define (definerule Late direc ((true) (do our {9} (shoot)) (dont our {0} (shoot)))))",
    instead: "(define (definerule Late direc ((true) (do our {9} (shoot)) (dont our {2 3} (shoot)))))",
};

pub const CHECK: Check = Check::Forms(&[Form::Orders, Form::Timed, Form::Untimed], check);

/// One member of a set: a player, or a variable.
#[derive(PartialEq, Eq, Hash, Clone, Copy)]
enum Who<'a> {
    Number(u8),
    Variable(&'a str),
}

/// What an action is, apart from the players whom it names by number.
fn identity<'a>(definitions: Definitions<'a>, action: Node<'a>) -> Option<(u64, Players)> {
    let action = definitions.written_out(action).ok()?;
    match action.arg_of(Sort::Players).map(Players::written) {
        Some((others, false)) if !others.is_empty() => Some((action.form()? as u64, others)),
        _ => Some((canonical(definitions, action)?, Players::NONE)),
    }
}

fn check<'a>(cx: &mut Context<'a>, rule: Node<'a>) {
    let definitions = cx.definitions;
    let written = rule
        .args()
        .filter(|part| part.sort() == Some(Sort::Directive));
    let directives = written
        .filter_map(|part| Some((part, Directive::of(definitions.written_out(part).ok()?)?)));
    let has = |negated| {
        directives
            .clone()
            .any(|(_, directive)| directive.negated == negated)
    };
    if !(has(true) && has(false) && cx.can_afford(rule)) {
        return;
    }
    let mut said = rustc_hash::FxHashMap::default();
    for (
        part,
        Directive {
            negated,
            team,
            players,
            actions,
        },
    ) in directives
    {
        let variables = players.args().filter_map(|member| {
            if let Player::Variable(name) = Player::of(member) {
                Some(Who::Variable(name))
            } else {
                None
            }
        });
        let everyone = Players::written(players)
            .0
            .iter()
            .map(Who::Number)
            .chain(variables);
        let mut conflict = None;
        for who in everyone {
            for (action, (key, others)) in actions
                .into_iter()
                .filter_map(|action| Some((action, identity(definitions, action)?)))
            {
                let earlier: &mut Vec<(bool, Players, Node)> =
                    said.entry((team, who, key)).or_default();
                // `(pass {3 4})` can be done as long as one of the two is not forbidden.
                let clash = earlier.iter().find(|(was_negated, named, _)| {
                    let (wanted, forbidden) = if negated {
                        (*named, others)
                    } else {
                        (others, *named)
                    };
                    *was_negated != negated && wanted.without(forbidden).is_empty()
                });
                conflict = conflict.or(clash.map(|(.., other)| (who, action, *other)));
                earlier.push((negated, others, part));
            }
        }
        if let Some((who, action, other)) = conflict {
            cx.report(&LINT, part, |draft| {
                let who = match who {
                    Who::Number(number) => number.to_string(),
                    Who::Variable(name) => name.to_owned(),
                };
                draft
                    .says(format!(
                        "{} {who} is told both to do and not to do `{}`",
                        team.name(),
                        action.excerpt()
                    ))
                    .related(other, "this says the opposite")
                    .help("take the player out of one of the sets")
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lints::fixture::expect;

    #[test]
    fn every_choice_must_be_forbidden() {
        expect(
            &LINT,
            r#"
            (advice (9 (true) (do our {2} (mark {3})) (dont our {2} (mark {0}))))
            #                                         ^^^^^^^^^^^^^^^^^^^^^^^^^
            (advice (9 (true) (do our {2} (mark {3 4})) (dont our {2} (mark {3}))))"#,
        );
    }

    #[test]
    fn sees_through_names_and_spelling() {
        expect(
            &LINT,
            r#"
            (define (definea "Go" (pos (pt 1.0 2))) (defined "No" (dont our {0} "Go")))
            (advice (9 (true) (do our {3} (pos (pt 1 2))) "No"))
            #                                             ^^^^
            (advice (9 (true) (do our {3} (pos (pt 1 3))) (do opp {3} "Go") "No"))"#,
        );
    }
}
