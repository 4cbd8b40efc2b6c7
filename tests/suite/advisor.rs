//! The players' library.

use coachlang_core::advisor::{Advisor, Error, Heard, Situation, Target, Team, Vec2};
use coachlang_core::analysis::Script;
use coachlang_core::language::limits;
use coachlang_core::model::{Dialect, Document};
use coachlang_core::program::Program;
use fastrand::Rng;

use crate::eval::random::Random;
use crate::support::generate::Generator;
use crate::support::{Folder, repository};

fn advisor(messages: &[&str]) -> Advisor {
    let mut advisor = Advisor::new();
    for message in messages {
        assert_eq!(advisor.hear(message), Ok(Heard::Advice), "{message}");
    }
    advisor
}

fn told(advisor: &mut Advisor, time: Option<u32>) -> Vec<String> {
    let situation = Situation {
        time,
        ..Situation::default()
    };
    let orders = advisor.orders(7, &situation).unwrap();
    orders.iter().map(|order| order.text.clone()).collect()
}

#[test]
fn it_gives_the_orders_that_eval_finds_in_the_script() {
    let (folder, file) = (
        Folder::with(&[]),
        repository().join("examples/4-3-3/team.clang"),
    );
    let built = folder.run(&format!("build {}", file.display())).out;
    let mut advisor = advisor(&built.lines().collect::<Vec<_>>());
    for (x, y, owner) in [
        (40.0, 25.0, "our:10"),
        (-45.0, 3.0, "opp:9"),
        (-9.0, 0.0, "our:6"),
    ] {
        let situation = Situation {
            ball: Some(Vec2::new(x, y)),
            mode: "play_on".parse().ok(),
            owner: owner.parse().ok(),
            ..Situation::default()
        };
        let mut texts = Vec::new();
        for player in 1..=11 {
            let orders = advisor.orders(player, &situation).unwrap();
            texts.extend(orders.iter().map(|order| order.text.clone()));
        }
        let eval = format!(
            "eval {} --format json {}",
            file.display(),
            situation.flags()
        );
        assert_eq!(texts, folder.run(&eval).column("text"));
        assert!(texts.len() > 11);
    }
}

#[test]
fn advice_lasts_from_when_it_is_heard() {
    let mut advisor = advisor(&[
        "(hear 100 online_coach_right (advice (20 (true) (do our {7} (hold)))))\0left over",
        "(say (advice (10 (true) (do our {7} (shoot)))))",
        "(hear 105 online_coach_right 7 (rule (on all)))",
    ]);
    assert_eq!(told(&mut advisor, Some(110)), ["(hold)", "(shoot)"]);
    assert_eq!(told(&mut advisor, Some(120)), ["(hold)"]);
    assert_eq!(told(&mut advisor, Some(121)), [""; 0]);
    // What has run out by a later message is gone, even if the clock then goes back.
    for time in [111, 0] {
        advisor
            .hear(format!("(hear {time} online_coach_right (meta (ver 8)))"))
            .unwrap();
    }
    assert_eq!(told(&mut advisor, None), ["(hold)"]);
}

#[test]
fn what_is_not_advice_changes_nothing() {
    let mut advisor = advisor(&["(advice (20 (true) (do our {7} (hold))))"]);
    for other in [
        "(hear 900 referee play_on)",
        "(hear 900 -30 our 7 \"(advice (clear))\")",
        "(hear 900 self \"online_coach_left\")",
        "(hear 900 our 7)",
        "(hear 900 coach (advice (clear)))",
        "(see 900 ((b) 3 4))",
        "(think)\0",
    ] {
        assert_eq!(advisor.hear(other), Ok(Heard::Other), "{other}");
    }
    let mut hear = |message| advisor.hear(format!("(hear 900 online_coach_left {message})"));
    assert_eq!(
        hear("(freeform \"plan (6)\")"),
        Ok(Heard::Freeform("plan (6)".into()))
    );
    assert_eq!(hear("(unsupported_clang)"), Err(Error::Unsupported));
    for (message, reason) in [
        (
            "(advice (clear) (9 \"\"a\"\" (do our {7} (shoot))))",
            "named condition",
        ),
        (
            "(advice (clear) (9 (true) (do our {(null)} (shoot))))",
            "set",
        ),
        (
            "(advice (clear) (9 (bpos (quad (pt 0 0) (pt 1 0) (pt 1 1))) \"d\"))",
            "quad",
        ),
        ("(advice (clear) (9 (bpos (pt inf 0)) \"d\"))", "inf"),
        ("(advice (clear) (9 (true) (do our {7} (sho", "sho"),
        ("(advice 9 ((true) (do our {7} (mark 2))))", "time inside"),
        ("(advice (clear)) (advice (clear))", "one message"),
        ("", "empty"),
    ] {
        let error = hear(message).unwrap_err().to_string();
        assert!(error.contains(reason), "{message}: {error}");
    }
    for garbage in [
        &b""[..],
        b"\xff\xfe",
        b"(hear",
        b"(hear -1 online_coach_left (advice (clear)))",
    ] {
        assert!(matches!(advisor.hear(garbage), Err(Error::Unreadable(_))));
    }
    assert_eq!(told(&mut advisor, None), ["(hold)"]);
}

#[test]
fn descriptions_are_no_orders() {
    let mut advisor = advisor(&[
        "(info (9 (true) (do our {7} (hold))))",
        "(advice (9 (true) (do opp {7} (shoot)) (do our {7} (intercept))))",
    ]);
    assert_eq!(told(&mut advisor, None), ["(intercept)"]);
    for (team, action) in [(Team::Our, "hold"), (Team::Opp, "shoot")] {
        let described = advisor
            .descriptions(team, 7, &Situation::default())
            .unwrap();
        assert_eq!(
            Vec::from_iter(described.iter().map(|order| order.action)),
            [action]
        );
    }
}

#[test]
fn a_region_has_a_nearest_point_and_bad_questions_are_refused() {
    let mut advisor = advisor(&[
        "(advice (9 (true) (do our {7} (pos (reg (rec (pt 0 0) (pt 9 9)) (pt 30 0))) (hold) (pos (pt ball)))))",
    ]);
    let [pos, hold] = advisor.orders(7, &Situation::default()).unwrap() else {
        panic!("the ball is unknown, and so is the third place");
    };
    for (from, to) in [
        ((4.0, 5.0), (4.0, 5.0)),
        ((12.0, 3.0), (9.0, 3.0)),
        ((25.0, 3.0), (30.0, 0.0)),
    ] {
        assert_eq!(
            pos.nearest(Vec2::new(from.0, from.1)),
            Some(Vec2::new(to.0, to.1))
        );
    }
    assert_eq!((pos.at, hold.nearest(Vec2::default())), (None, None));

    let lost = Situation {
        ball: Some(Vec2::new(f64::NAN, 0.0)),
        ..Situation::default()
    };
    assert_eq!(advisor.orders(7, &lost), Err(Error::NotFinite));
    assert_eq!(advisor.orders(12, &lost), Err(Error::NoSuchPlayer(12)));
}

#[test]
fn forgetting_changes_no_order() {
    let mut compared = 0;
    for seed in 0..10 {
        let mut random = Random {
            rng: Rng::with_seed(seed),
            is_simple: false,
        };
        let messages = Vec::from_iter((0..5).flat_map(|_| random.script()));
        let (mut advisor, mut program) = (Advisor::new(), Program::default());
        for (time, message) in (0..).zip(messages) {
            // The padding makes it forget more often.
            let padding = " ".repeat(random.rng.usize(..3_000));
            advisor
                .hear(format!(
                    "(hear {time} online_coach_left {padding}{message})"
                ))
                .unwrap();
            let document = Document::new(&message.to_string());
            program.apply(
                &document.messages()[0],
                Dialect::of(&document, Target::V11),
                time,
            );
            if time % 8 != 0 {
                continue;
            }

            let rng = &mut random.rng;
            let mut place = || Vec2::new(rng.i8(-4..=4).into(), rng.i8(-4..=4).into());
            let players = (1..=11).flat_map(|number| [(Team::Our, number), (Team::Opp, number)]);
            let situation = Situation {
                ball: Some(place()),
                players: players.map(|player| (player, place())).collect(),
                mode: "play_on".parse().ok(),
                owner: "our:2".parse().ok(),
                time: Some(time),
                score: None,
            };
            let mut evaluator = program.evaluator();
            let whole = evaluator.evaluate(&situation).orders();
            let own = whole.filter(|order| order.player == 2 && order.doubt.is_none());
            let mut expected = Vec::from_iter(own.map(|order| (order.rule.into(), order.text())));
            let orders = advisor.orders(2, &situation).unwrap().iter();
            let mut found =
                Vec::from_iter(orders.map(|order| (order.rule.clone(), order.text.clone())));
            // Within a rule, their order goes by when each variable was first heard of.
            expected.sort();
            found.sort();
            assert_eq!(found, expected, "seed {seed}, time {time}");
            compared += found.len();
        }
    }
    assert!(compared > 200, "{compared}");
}

#[test]
fn forgetting_keeps_what_a_name_stands_for() {
    let rule = |name, body| format!("(define (definerule {name} direc {body}))");
    let marks = |name, number| rule(name, format!("((true) (do our {{7}} (mark {{{number}}})))"));
    let filler = format!("(meta {}(ver 8))", " ".repeat(20_000));
    let mut advisor = advisor(&[
        &marks("Old", 1),
        &marks("Old", 2),
        &marks("Gone", 3),
        "(delete Gone)",
        &rule("Every", "all".into()),
        &marks("Old", 4),
        &rule("Early", "Late".into()),
        &filler,
        &filler,
        &rule("Stale", "Gone".into()),
        &marks("Gone", 5),
        &marks("Late", 6),
        &marks("Late", 7),
        "(rule (on (Every Early Stale)))",
        &filler,
        &filler,
    ]);
    assert_eq!(told(&mut advisor, None), ["(mark {2})", "(mark {6})"]);
}

#[test]
fn everyday_rules_are_shallow_enough_to_need_no_thread() {
    for seed in 0..20 {
        let script = Script::of_text(&Generator::new(seed).rules(30), Target::V11);
        let depth = Program::of(&script).deepest_definition();
        assert!(depth <= limits::CALLERS_DEPTH, "seed {seed}: {depth}");
    }
}

#[test]
fn it_needs_only_a_small_stack_whatever_it_hears() {
    let nested = |open: &str, core: &str, close: &str, depth| {
        format!("{}{core}{}", open.repeat(depth), close.repeat(depth))
    };
    let listen = move || {
        let situation = Situation {
            ball: Some(Vec2::default()),
            owner: "our:7".parse().ok(),
            ..Situation::default()
        };
        let (owns, hold) = ("(bowner our {X})", "(do our {7} (hold))");
        for depth in (4..24).chain([40, 190]) {
            let at = |region| format!("((true) (do our {{7}} (pos {region})))");
            for rule in [
                format!("({} {hold})", nested("(not (not ", owns, "))", depth / 2)),
                format!("({} {hold})", nested("(or ", owns, ")", depth)),
                nested(&format!("({owns} "), hold, ")", depth),
                at(nested("(reg ", "(pt ball)", ")", depth)),
                at(nested("((pt 1 1) * ", "(pt ball)", ")", depth)),
                at(nested("(pt 1 1 ", "(pt ball)", ")", depth)),
            ] {
                let definition = format!("(define (definerule R direc {rule}))");
                let mut advisor = advisor(&[&definition, "(rule (on R))"]);
                assert_eq!(advisor.orders(7, &situation).unwrap().len(), 1, "{rule}");
            }
        }

        let mut advisor = advisor(&[&format!("(define (definec \"c\" {owns}))")]);
        for _ in 0..80 {
            advisor
                .hear("(define (definec \"c\" (not (not \"c\"))))")
                .unwrap();
        }
        advisor.hear(format!("(advice (9 \"c\" {hold}))")).unwrap();
        assert_eq!(advisor.orders(7, &situation).unwrap().len(), 1);
        for opener in ["(", "(not \")\" ", "(not #)\n", "(not /*)*/", "(not {"] {
            assert!(advisor.hear(opener.repeat(500)).is_err());
        }
    };
    // An optimised build needs a fraction of this.
    let small = std::thread::Builder::new().stack_size(128 << 10);
    small.spawn(listen).unwrap().join().unwrap();
}
