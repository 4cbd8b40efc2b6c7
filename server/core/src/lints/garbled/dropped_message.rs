use crate::language::Form;
use crate::lints::{Check, Context, Group, Lint, Severity};
use crate::model::Node;

pub static LINT: Lint = Lint {
    code: "dropped-message",
    group: Group::Garbled,
    severity: Severity::Warning,
    what: "A coach says `(unsupported_clang)`. In a log, also any other message that the server dropped without an error.",
    why: "The server parses it and then drops it, with no answer. It only warns a coach from before CLang who speaks during `play_on`, and with `clang_mess_per_cycle` at 0 it relays nothing.",
    example: "(say (unsupported_clang))",
    instead: "(say (freeform \"unsupported\"))",
};

pub const CHECK: Check = Check::Forms(&[Form::Unsupported], check);

fn check(cx: &mut Context, message: Node) {
    if message.parent().and_then(Node::form) != Some(Form::Hear) {
        cx.report(&LINT, message, |draft| {
            draft
                .says("the server drops this message")
                .label("no player hears it")
                .help("remove it")
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lints::fixture::expect;

    #[test]
    fn players_do_hear_it_from_the_server() {
        expect(&LINT, "(hear 2 online_coach_left 1 (unsupported_clang))");
    }
}
