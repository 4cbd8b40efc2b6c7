//! What an editor is offered, over the protocol.

use serde_json::{Value, json};

use crate::support::client::{Client, apply, position};

const FILE: &str = "untitled:fixes";

fn opened(text: &str) -> Client {
    let literals = json!({"codeActionKind": {"valueSet": ["quickfix"]}});
    let capabilities =
        json!({"textDocument": {"codeAction": {"codeActionLiteralSupport": literals}}});
    let mut client = Client::start(&[], capabilities);
    client.open(FILE, text);
    client
}

/// Where `$` stands for `wrong`, a quick fix whose title has `title` makes it `right`.
#[track_caller]
fn expect_offer(around: &str, wrong: &str, title: &str, right: &str) {
    let text = around.replace('$', wrong);
    let at = position(&text, wrong);
    let params = json!({"range": {"start": at, "end": at}, "context": {"diagnostics": []}});
    let actions = opened(&text).about("codeAction", FILE, params);
    let has_title = |action: &&Value| action["title"].as_str().unwrap().contains(title);
    let action = actions.as_array().unwrap().iter().find(has_title);
    let edits = &action.unwrap_or_else(|| panic!("{actions:#}"))["edit"]["changes"][FILE];
    assert_eq!(apply(&text, edits), around.replace('$', right));
}

#[test]
fn common_slips_get_their_own_fix() {
    expect_offer("(say $)", "go left", "freeform", "(freeform \"go left\")");
    expect_offer(
        "(define (definer \"a\" ($)))",
        "circle (pt 1 1) 5",
        "arc",
        "arc (pt 1 1) 0 5 0 360",
    );
    expect_offer("$\n(rule (on all))", "/* All on. */", "`#`", "# All on.");
    expect_offer(
        "(define (defined \"a\" ($ our {2} (hold))))",
        "don't",
        "dont",
        "dont",
    );
    expect_offer(
        "(define (definerule $ all))",
        "Pressdirec",
        "Press direc",
        "Press direc",
    );
    expect_offer(
        "(define (definerule $ direc all))",
        "pressHigh",
        "Rename",
        "PressHigh",
    );
    for around in [
        "(define (definec \"a\" ($ (null))))",
        "(rule (on all))\n(define (definec \"a\" ($ (null))))",
    ] {
        expect_offer(around, "ppos opp {0}", "all of them", "ppos opp {0} 11 11");
    }
}

#[test]
fn what_is_never_applied_in_bulk_is_offered() {
    let zones = "(define (definer \"Zone1\" (null)) (definec \"a\" (bpos $)))";
    expect_offer(zones, "\"Zone2\"", "Zone1", "\"Zone1\"");
    expect_offer(
        "(define (definec \"a\" (playm $)))",
        "corner",
        "ck_opp",
        "ck_opp",
    );
    expect_offer(
        "(define (definea \"a\" (pass $)))",
        "(10 5)",
        "(pt 10 5)",
        "(pt 10 5)",
    );
    let mixed = "(define (defined \"a\" (do our {2} (htype $))))\n(info 9 ((true) \"a\"))\n(info (9 (true) \"a\"))";
    expect_offer(mixed, "3", "2001's meaning", "2");
}

#[test]
fn formatting_leaves_a_message_that_it_would_make_too_long() {
    let directives = "\n(do our {1} (pos (pt 0 10)))".repeat(260);
    let big = format!("(define (definerule Big direc ((true){directives})))\n");
    let text = format!("{big}(rule  (on Big))\n");
    let options = json!({"options": {"tabSize": 2, "insertSpaces": true}});
    let edits = opened(&text).about("formatting", FILE, options);
    assert_eq!(apply(&text, &edits), big + "(rule (on Big))\n");
}
