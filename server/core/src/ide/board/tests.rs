use serde_json::{Value, json};

use super::*;
use crate::analysis::Vec2;
use crate::ide::fixture::{applied, at_cursor};
use crate::lints::fixture::script;
use crate::picture::{Shade, Zone};

const TEAM: &str = r#"
    (define (definer "Our" (rec (pt -52.5 -34) (pt 0 34))) (definer "Opp" (rec (pt 0 -34) (pt 52.5 34))))
    (define (definer "Range" (arc (pt 52.5 0) 0 21 125 110)))
    (define (definerule Shape direc ((true) (do our {2 3} (pos ((pt ball) + (pt -20 0)))))))
    (define (definerule Attack direc ((bowner our {X})
      ((bpos "Range") (do our {X} (shoot)))
      ((bpos "Our") (do our {X} (pass {2})))
      Wing)))
    (define (definerule Wing direc ((and (bpos "Opp") (not (bpos "Range"))) (do our {0} (hold)))))
    (define (definerule Press direc ((bowner opp {Y}) (do our {3} (tackle {Y})))))
    (define (definerule Crowd direc ((ppos opp {9} 1 1 (arc (pt ball) 0 10 0 360)) (do our {2} (htype 3)))))
    (rule (on (Shape Attack Press Crowd)))"#;

/// The script, with the cursor at the first occurrence of `word`.
fn team_at(word: &str) -> (Loaded, usize) {
    let (script, offset) = at_cursor(&TEAM.replacen(word, &format!("$0{word}"), 1));
    (Loaded::new(script, Default::default(), None), offset)
}

fn situation(written: Value) -> Situation {
    serde_json::from_value(written).unwrap()
}

/// The groups of the board's picture whose class has all of some words.
fn shapes(word: &str, written: Value, classes: &str) -> Vec<String> {
    let (loaded, offset) = team_at(word);
    let cursor = loaded.script.node_at(offset);
    let svg = board(&loaded, cursor, &situation(written), 920, |_| true).svg;
    let has_classes = |group: &&str| {
        let own: Vec<_> = group.split('"').next().unwrap().split(' ').collect();
        classes.split(' ').all(|class| own.contains(&class))
    };
    let groups = svg.split("<g class=\"").skip(1);
    groups.filter(has_classes).map(String::from).collect()
}

#[test]
fn what_does_not_hold_is_idle() {
    let now = || json!({"ball": [-20, 10], "owner": "our:7"});
    let shot = shapes("shoot", now(), "arrow idle focus");
    assert!(shot.len() == 1 && shot[0].contains("not now: X shoot"));
    assert_eq!(shapes("shoot", now(), "arrow action focus").len(), 0);
    assert_eq!(shapes("pass", now(), "arrow action focus").len(), 1);
    assert_eq!(shapes("pass", now(), "idle").len(), 0);
}

#[test]
fn the_owner_has_the_ball_and_every_order_shows() {
    let pressed = || json!({"ball": [30, 5], "owner": "opp:4", "players": ["opp:9=32,9"]});
    let owner = &shapes("Shape", pressed(), "opp assumed")[0];
    assert!(owner.contains(r#"data-player="opp:4" data-x="30" data-y="5""#));
    assert!(shapes("Shape", pressed(), "arrow")[0].contains(">tackle<"));
    assert!(shapes("Shape", pressed(), "call")[0].contains(">htype 3<"));
    let kept = json!({"ball": [10, 5], "owner": "our:4"});
    assert!(shapes("Shape", kept, "call")[0].contains(">hold<"));
}

#[test]
fn players_on_one_point_are_set_apart_and_carry_its_handle() {
    let players = shapes("Shape", json!({"ball": [0, 0]}), "player");
    let rectangle = |group: &str| group.split("<rect").nth(1).unwrap()[..24].to_owned();
    assert_ne!(rectangle(&players[0]), rectangle(&players[1]));
    assert!(
        players
            .iter()
            .all(|it| it.contains(r#"data-x="-20" data-y="0""#))
    );
}

#[test]
fn of_two_corners_on_one_point_only_that_in_focus_is_offered() {
    let offered = |word| {
        let mut handles = shapes(word, json!({}), "handle");
        handles.retain(|it| it.contains(r#"data-x="0" data-y="-34""#) && !it.contains("display"));
        handles
    };
    assert_eq!(offered("Shape").len(), 0);
    assert!(matches!(&offered("\"Our\"")[..], [only] if only.contains("<title>Our<")));
}

#[test]
fn the_map_follows_callers_and_regions_that_move_with_the_ball() {
    let map_of = |word, written| {
        let (loaded, offset) = team_at(word);
        let part = focus(&loaded.script, loaded.script.node_at(offset)).unwrap();
        map(&loaded, loaded.script.id(part), &situation(written))
    };
    let holds =
        |zone: &Zone, places: [(f64, f64); 3]| places.map(|(x, y)| zone.contains(Vec2::new(x, y)));
    let wing = map_of("Wing", json!({"owner": "our:4"})).unwrap();
    assert_eq!(
        holds(&wing, [(31.0, 0.1), (32.0, 0.1), (-1.0, 0.0)]),
        [true, false, false]
    );
    let doubtful = map_of("Wing", json!({})).unwrap();
    assert!(doubtful.strips(Shade::Holds).next().is_none() && !doubtful.is_empty());
    let crowd = map_of("Crowd", json!({"players": ["opp:9=20,20"]})).unwrap();
    assert_eq!(
        holds(&crowd, [(20.0, 12.0), (12.0, 12.0), (20.0, 31.0)]),
        [true, false, false]
    );
    assert!(map_of("\"Our\"", json!({})).is_none());
}

/// Drags the handle of the definition at the cursor that is at `from`.
fn dragged(text: &str, from: (f64, f64), to: (f64, f64)) -> (String, Undo) {
    let (script, offset) = at_cursor(text);
    let now = situation(json!({"ball": [10, 10]}));
    let part = focus(&script, script.node_at(offset)).unwrap();
    let scene = Sketch::of_parts(&script, &[part], &now);
    let is_there = |at| at == Vec2::new(from.0, from.1);
    let handle = scene.handles.iter().find(|it| is_there(it.at)).unwrap();
    let grip = handle.grip.to_string().parse().unwrap();
    let way = way_to(&script, grip, Vec2::new(to.0, to.1), &now).unwrap();
    let moved = drag(&script, grip, way).unwrap();
    (
        applied(&script, &moved.edits().unwrap().1),
        moved.undo().unwrap(),
    )
}

#[test]
fn a_drag_changes_the_numbers_that_put_the_point_there() {
    let cases = [
        (
            "(rec (pt 0.0 1) (pt 20 21))",
            (20.0, 1.0),
            (25.5, -3.0),
            "(rec (pt 0.0 -3) (pt 25.5 21))",
        ),
        (
            "(pt 1-2 (pt ball))",
            (11.0, 8.0),
            (11.0, 15.0),
            "(pt 1 5 (pt ball))",
        ),
        (
            "((pt ball) * (pt 0.5 0.5) - (pt 1 1))",
            (4.0, 4.0),
            (0.0, 7.0),
            "((pt ball) * (pt 0.5 0.5) - (pt 5 -2))",
        ),
    ];
    for (region, from, to, expected) in cases {
        let (text, _) = dragged(&format!("(define (definer$0 \"a\" {region}))"), from, to);
        assert_eq!(text, format!("(define (definer \"a\" {expected}))"));
    }
}

#[test]
fn an_undo_finds_its_point_after_typing_and_takes_no_other() {
    let text = r#"(define (definer "a" (pt 5 5)) (definer$0 "b" (pt 1.0 5)))"#;
    let (text, undo) = dragged(text, (1.0, 5.0), (5.0, 5.0));
    let undone = |text: &str| {
        let script = script(text);
        let moved = undo.find(&script, script.main())?;
        Some(applied(&script, &moved.edits()?.1))
    };
    let kept = [
        r#"# (pt 5 5)
        (define (definer "c" (pt 5 5)) (definer "a" (pt 5 5)) (definer "b" (reg (pt 0 0) (pt  X 5))))"#,
        r#"(define (definer "a" (pt 5 5)) (definer "renamed" (pt X 5)))"#,
    ];
    for text in kept {
        let text = crate::lints::fixture::dedent(text);
        assert_eq!(
            undone(&text.replace('X', "5")),
            Some(text.replace('X', "1.0"))
        );
    }
    let lost = [
        text.replace(r#""b" (pt 5 5)"#, r#""b" (pt 6 5)"#),
        text.replace(r#"(definer "b" (pt 5 5))"#, ""),
        text.replace(r#""b" (pt 5 5)"#, r#""b" (reg (pt 5 5) (pt 5 5))"#),
    ];
    assert_eq!(lost.map(|text| undone(&text)), [None, None, None]);
}

#[test]
fn odd_input_cannot_break_the_picture() {
    let (script, offset) = at_cursor(
        r#"(define (definer "<b>" (reg (arc (pt 1e300 0) 0 1e308 1e300 5) (tri (pt -1e308 0) (pt 1e308 1) (pt 0 9)) (pt 1e999 0) "none"$0)))"#,
    );
    let loaded = Loaded::new(script, Default::default(), None);
    let cursor = loaded.script.node_at(offset);
    let Board { svg, notes, .. } = board(&loaded, cursor, &Situation::default(), 920, |_| true);
    assert!(svg.contains("&lt;b&gt;") && !svg.contains("NaN") && !svg.contains("inf"));
    assert_eq!(
        notes,
        [
            "Left out: (pt 1e999 0), which is not finite.",
            "Left out: \"none\", which is not defined."
        ]
    );
}
