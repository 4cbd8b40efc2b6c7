use crate::language::Form;
use crate::lints::{Check, Context, Group, Lint, Severity};
use crate::model::Node;

pub static LINT: Lint = Lint {
    code: "unknown-type",
    group: Group::Logic,
    severity: Severity::Warning,
    what: "`htype` names a type beyond the 18 that a server has by default.",
    why: "The server relays any number, but no player has such a type unless `player_types` was raised. The servers count from 0, and -1 clears the type; 2001 counts from 1, and 0 clears it.",
    example: "(info (600 (true) (do opp {9} (htype 18))))",
    instead: "(info (600 (true) (do opp {9} (htype 17))))",
};

pub const CHECK: Check = Check::Forms(&[Form::PlayerType], check);

const TYPES: i32 = 18;

fn check(cx: &mut Context, action: Node) {
    // One that wraps has its own lint.
    let Some((number, Ok(value))) = action
        .arg(0)
        .map(|number| (number, number.text().parse::<i32>()))
    else {
        return;
    };
    let first = i32::from(cx.dialect.means_2001(action.message));
    let (none, last) = (first - 1, first + TYPES - 1);
    if !(none..=last).contains(&value) {
        cx.report(&LINT, number, |draft| {
            draft
                .says(format!("by default there is no player type {value}"))
                .help(format!(
                    "the types run from {first} to {last}, and {none} clears the type"
                ))
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lints::fixture::expect;

    #[test]
    fn the_servers_count_from_0_and_2001_from_1() {
        expect(
            &LINT,
            r#"
            (info (9 (true) (do opp {9} (htype -2) (htype -1) (htype 17) (htype 18))))
            #                                  ^^
            #                                                                   ^^"#,
        );
        expect(
            &LINT,
            r#"
            (info 9 ((true) (do opp {9} (htype -1)) (do opp {9} (htype 0)) (do opp {9} (htype 18))))
            #                                  ^^"#,
        );
    }
}
