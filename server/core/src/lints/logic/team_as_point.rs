use crate::language::Form;
use crate::lints::{Check, Context, Group, Lint, Severity};
use crate::model::{Kind, Node};

pub static LINT: Lint = Lint {
    code: "team-as-point",
    group: Group::Logic,
    severity: Severity::Warning,
    what: "A point is the position of player 0.",
    why: "0 stands for all eleven players, who are not in one place.",
    example: "(define (definea \"Follow\" (pos (pt opp 0))))",
    instead: "(define (definea \"Follow\" (pos (pt opp 9))))",
};

pub const CHECK: Check = Check::Forms(&[Form::AtPlayer], check);

fn check(cx: &mut Context, point: Node) {
    if let Some(player) = point
        .arg(1)
        .filter(|player| player.kind() == Kind::Int && player.int() == 0)
    {
        cx.report(&LINT, player, |draft| {
            draft
                .says("a whole team is not one point")
                .label("0 means all eleven players")
                .help("name one player, or a variable")
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lints::fixture::expect;

    #[test]
    fn marks_the_number() {
        expect(
            &LINT,
            "(define (definer \"a\" (reg (pt our 0) (pt our 1))))\n#                                 ^",
        );
    }
}
