//! Input that is made to knock a tool over, with the code that `check` should answer.

pub fn inputs() -> Vec<(&'static str, String, Option<&'static str>)> {
    const MEGABYTE: usize = 1 << 20;
    let prose = "The team should press high, and drop back when it leads.\n";
    let rule = |condition: &str| {
        format!(
            "(define (definerule R direc ({condition} (do our {{1}} (hold)))))\n(rule (on R))\n"
        )
    };
    let series = |count: usize, body: fn(usize) -> String| {
        let rest = (1..count).map(|n| format!("(define (definec \"c{n}\" {}))\n", body(n - 1)));
        format!(
            "# coachlang: target=11\n(define (definec \"c0\" (playm bko)))\n{}{}",
            rest.collect::<String>(),
            rule(&format!("\"c{}\"", count - 1))
        )
    };
    vec![
        ("1 MB of (", "(".repeat(MEGABYTE), Some("nesting-limit")),
        ("1 MB of )", ")".repeat(MEGABYTE), Some("wrong-argument")),
        ("1 MB of \"", "\"".repeat(MEGABYTE), Some("wrong-argument")),
        (
            "1 MB of prose",
            prose.repeat(MEGABYTE / prose.len()),
            Some("wrong-argument"),
        ),
        (
            "100,000 nested not",
            rule(&format!(
                "{}(true){}",
                "(not ".repeat(100_000),
                ")".repeat(100_000)
            )),
            Some("nesting-limit"),
        ),
        (
            "chain of 50,000 names",
            series(50_000, |n| format!("(not \"c{n}\")")),
            None,
        ),
        (
            "60 doubling conditions",
            series(60, |n| format!("(and \"c{n}\" \"c{n}\")")),
            None,
        ),
    ]
}

/// 11^6 bindings, if none is forgotten.
pub fn six_variables() -> String {
    let binders = "ABCDEF".chars().map(|name| format!("(unum {name} {{0}}) "));
    format!(
        "(define (definerule R direc ((and {}(bpos (tri (pt our A) (pt our B) (pt our C))) (bpos (tri (pt opp D) (pt opp E) (pt opp F)))) (do our {{A}} (hold)))))\n(rule (on R))\n",
        binders.collect::<String>()
    )
}

/// Rules with 11^9 bindings each, none of which can be forgotten.
pub fn endless_search(rules: usize) -> String {
    let binders: String = "ABCDEFGHI"
        .chars()
        .map(|name| format!("(unum {name} {{0}}) "))
        .collect();
    let all = "{A B C D E F G H I}";
    let each = (0..rules).map(|n| format!("(define (definerule R{n} direc ((and {binders}(not (bowner opp {all}))) (do our {all} (hold)))))\n"));
    each.collect::<String>() + "(rule (on all))\n"
}

/// Rules that each give everybody 11^5 places.
pub fn endless_orders(rules: usize) -> String {
    let binders: String = "ABCDE"
        .chars()
        .map(|name| format!("(unum {name} {{0}}) "))
        .collect();
    let place = "((pt our A) + (pt our B) + (pt our C) + (pt our D) + (pt our E))";
    let each = (0..rules).map(|n| {
        format!("(define (definerule R{n} direc ((and {binders}) (do our {{0}} (pos {place})))))\n")
    });
    each.collect::<String>() + "(rule (on all))\n"
}

/// A name that stands for 2^`depth` copies of `leaf`, and `uses` pieces of advice made with it.
fn diamond(
    head: &str,
    leaf: &str,
    join: &str,
    depth: usize,
    uses: usize,
    token: fn(&str) -> String,
) -> String {
    let levels = (0..depth).map(|n| {
        format!(
            "(define ({head} \"n{}\" ({join} \"n{n}\" \"n{n}\")))\n",
            n + 1
        )
    });
    let advice = format!("(advice (9 {}))\n", token(&format!("\"n{depth}\"")));
    format!(
        "(define ({head} \"n0\" {leaf}))\n{}{}",
        levels.collect::<String>(),
        advice.repeat(uses)
    )
}

pub fn region_diamond() -> String {
    diamond(
        "definer",
        "(rec (pt 0 0) (pt 1 1))",
        "reg",
        13,
        800,
        |name| format!("(true) (do our {{0}} (pos {name}))"),
    )
}

pub fn condition_diamond() -> String {
    diamond("definec", "(playm bko)", "or", 14, 200, |name| {
        format!("{name} (do our {{1}} (pos (pt 1 1)))")
    })
}

pub fn variable_diamond() -> String {
    diamond("definec", "(bowner our {X})", "and", 13, 800, |name| {
        format!("{name} (do our {{X}} (hold))")
    })
}
