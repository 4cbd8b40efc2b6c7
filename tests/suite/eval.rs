//! `coachlang eval` and `coachlang draw`.

mod agreement;
mod exactness;
pub mod naive;
pub mod random;
pub mod syntax;

use crate::support::Folder;

const TACTICS: &str = r#"
(define (definer "Box" (rec (pt 36 -20) (pt 52.5 20))) (definea "Run" (pos ((pt ball) * (pt 0.64 0.4) + (pt -10 10)))))
(define (definerule Shape direc ((true) (do our {2} "Run"))))
(define (definerule Shoot direc ((and (bpos "Box") (bowner our {X})) (do our {X} (shoot)) (dont our {X} (hold)))))
(define (definerule Mark direc ((ppos opp {Y} 1 11 "Box") (do our {3} (pos (pt -1 0 (pt opp Y)))))))
(define (definerule Live direc ((playm play_on) (Shoot Mark))))
(define (definerule Gone direc ((true) (do our {4} (hold)))) (definerule Idle direc ((true) (do our {5} (hold)))))
(rule (on all) (off (Shoot Mark Idle)))
(delete Gone)
(advice (100 (true) (do our {6} (mark {9}))) (clear) (100 (true) (do our {7} (mark {9}))))
"#;

#[test]
fn eval_follows_switches_nesting_variables_and_arithmetic() {
    let folder = Folder::with(&[("a.clang", TACTICS)]);
    let told = |flags: &str| {
        let rows = folder
            .run(&format!("eval a.clang --format json {flags}"))
            .rows();
        rows.iter()
            .map(|row| {
                format!(
                    "{} {} {} {} {}",
                    row["rule"], row["player"], row["negated"], row["action"], row["at"]
                )
                .replace('"', "")
            })
            .collect::<Vec<_>>()
    };
    assert_eq!(
        told("--ball=-20,10"),
        ["Shape 2 false pos [-22.8,14.0]", "advice 7 false mark null"]
    );
    assert_eq!(
        told(
            "--ball 40,0 --mode play_on --owner our:9 --time 101 --player opp:4=45,5 --player opp:5=0,0"
        ),
        [
            "Shape 2 false pos [15.6,10.0]",
            "Mark 3 false pos [44.0,5.0]",
            "Shoot 9 false shoot null",
            "Shoot 9 true hold null"
        ]
    );
    assert_eq!(told("--mode bko"), ["advice 7 false mark null"]);
    insta::assert_snapshot!(folder.run("eval a.clang --ball=0,0 --mode play_on").out);
}

#[test]
fn the_order_of_conditions_does_not_change_what_a_variable_means() {
    let (pick, count, spare) = (
        "(unum X {2 4})",
        "(ppos our {X} 1 1 (rec (pt 0 0) (pt 9 9)))",
        "(not (bowner our {X}))",
    );
    for parts in [[pick, count, spare], [spare, count, pick]] {
        let script = format!(
            "(define (definerule R direc ((and {}) (do our {{X}} (hold)))))\n(rule (on R))",
            parts.join(" ")
        );
        let told = Folder::with(&[]).pipe("eval - --format json --owner our:4 --player our:2=1,1 --player our:3=2,2 --player our:4=20,0", &script);
        assert_eq!(told.column("player"), ["2"]);
    }
}

#[test]
fn draw_makes_text_and_svg() {
    let folder = Folder::with(&[("a.clang", TACTICS)]);
    insta::assert_snapshot!(
        folder
            .run("draw a.clang --ball=40,-12 --mode play_on --owner our:9 --player opp:4=45,15")
            .out
    );
    assert_eq!(folder.run("draw a.clang Box -o box.svg").status, 0);
    assert!(
        folder
            .read("box.svg")
            .contains("M36 -20L52.50 -20L52.50 20L36 20z")
    );
    assert_eq!(
        (
            folder.run("draw a.clang -o a.clang").status,
            &*folder.read("a.clang")
        ),
        (2, TACTICS)
    );
}
