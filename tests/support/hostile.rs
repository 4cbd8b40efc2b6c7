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
