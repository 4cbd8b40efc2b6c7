//! `check --fix`, and what its diagnostics advise.

mod editor;
mod readings;
mod safety;

use crate::support::Folder;

/// The text after `check` with a flag, which a second run must leave as it is.
#[track_caller]
fn fixed(flag: &str, text: &str) -> String {
    let (folder, command) = (Folder::with(&[]), format!("check {flag} -"));
    let once = folder.pipe(&command, text).out;
    assert_eq!(folder.pipe(&command, &once).out, once);
    once
}

#[test]
fn safe_fixes_keep_the_names_and_unsafe_ones_do_the_rest() {
    let folder = Folder::with(&[(
        "a.clang",
        "(definerule defense direc ((bowner our 5) (do our {5} (pass 11))))\n(RULE (on defense))\n",
    )]);
    assert_eq!(folder.run("check --fix").status, 1);
    let fixed = "(define (definerule defense direc ((bowner our {5}) (do our {5} (pass {11})))))\n(rule (on defense))\n";
    assert_eq!(folder.read("a.clang"), fixed);
    assert_eq!(
        folder.pipe("check --unsafe-fixes -", fixed).out,
        fixed.replace("defense", "Defense")
    );
}

#[test]
fn explain_knows_keywords_and_codes() {
    let folder = Folder::with(&[]);
    assert!(
        folder
            .run("explain ppos")
            .out
            .contains("(ppos team {players} min max region)")
    );
    let quad = folder.run("explain quad").out;
    assert!(quad.contains("four-sided") && quad.contains("Use instead"));
    assert!(
        folder
            .run("explain own_goals")
            .err
            .contains("did you mean `our_goals`")
    );
}

#[test]
fn explain_knows_the_servers_replies() {
    let explain = |word: &str| {
        let mut command = std::process::Command::new(crate::support::BINARY);
        let output = command.args(["explain", word]).output().unwrap();
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    };
    assert!(explain("could_not_parse_say").contains("parser refused"));
    assert!(explain("(error said_too_many_del_messages)").contains("`delete`"));
    assert!(explain("(ok say)").contains("took the message"));
    assert!(explain("could_not_parse").contains("not a keyword"));
    assert!(explain("no_such_teem").contains("did you mean `no_such_team`"));
}
