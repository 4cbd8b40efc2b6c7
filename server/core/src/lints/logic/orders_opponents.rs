use crate::language::{Form, Sort};
use crate::lints::{Check, Context, Group, Lint, Severity};
use crate::model::{Directive, Node, Team};
use crate::syntax::MessageEdit;

pub static LINT: Lint = Lint {
    code: "orders-opponents",
    group: Group::Logic,
    severity: Severity::Warning,
    what: "A `direc` rule has a directive for the opponents.",
    why: "Only our own players hear the coach. What opponents do belongs in a `model` rule.",
    example: "(define (definerule Selfish direc ((true) (dont opp {9} (pass {0})))))",
    instead: "(define (definerule Selfish model ((true) (dont opp {9} (pass {0})))))",
};

pub const CHECK: Check = Check::Forms(&[Form::DefineRule], check);

fn check<'a>(cx: &mut Context<'a>, definition: Node<'a>) {
    let Some(kind) = definition
        .arg_of(Sort::RuleKind)
        .filter(|kind| kind.text() == "direc")
    else {
        return;
    };
    let definitions = cx.definitions;
    let written = definition
        .descendants()
        .filter(|node| node.sort() == Some(Sort::Directive));
    let mut teams = written.filter_map(|node| {
        Some((
            node,
            Directive::of(definitions.written_out(node).ok()?)?.team,
        ))
    });
    let is_all_theirs = teams.clone().all(|(_, team)| team == Team::Opp);
    if let Some((directive, _)) = teams.find(|(_, team)| *team == Team::Opp) {
        cx.report(&LINT, directive.arg(0).unwrap_or(directive), |draft| {
            draft
                .says("this rule gives an order to the opponents, who never hear it")
                .related(kind, "`direc` makes it an order")
                .help("write `our`, or make it a `model` rule")
                .guess(
                    "Make it a `model` rule",
                    is_all_theirs.then(|| MessageEdit::replace(kind.span(), "model")),
                )
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lints::fixture::expect_fix;

    #[test]
    fn becomes_a_model() {
        expect_fix(&LINT, LINT.example, LINT.instead);
    }
}
