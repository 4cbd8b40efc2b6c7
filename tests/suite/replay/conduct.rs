//! How far the players did as they were told.

use serde_json::Value;

use super::{Film, rules};

/// As in `7: pass 1/2, dont pass 2/2`.
fn followed(film: &Film, directives: &str) -> String {
    let order = |order: &Value| {
        let not = if order["negated"] == true {
            "dont "
        } else {
            ""
        };
        let action = order["action"].as_str().unwrap();
        format!("{not}{action} {}/{}", order["followed"], order["chances"])
    };
    let player = |player: &Value| {
        let orders = Vec::from_iter(player["orders"].as_array().unwrap().iter().map(order));
        format!("{}: {}", player["player"], orders.join(", "))
    };
    let report = film.replay(&rules(&[("R", &format!("(true) {directives}"))]));
    Vec::from_iter(report["players"].as_array().unwrap().iter().map(player)).join("; ")
}

#[test]
fn the_distance_is_to_the_nearest_region_and_only_in_play() {
    let mut film = Film::new();
    film.put("l2", 0.0, 0.0)
        .ball(0.0, 9.0)
        .put("l2", 17.0, 1.0)
        .ball(0.0, 9.0);
    film.put("l2", 25.0, 1.0)
        .ball(0.0, 9.0)
        .mode("kick_in_l")
        .put("l2", 0.0, 30.0)
        .ball(0.0, 9.0);
    let told =
        "(do our {2 3} (pos (pt 3 4)) (pos (rec (pt 20 0) (pt 30 5)))) (do opp {2} (pos (pt 0 0)))";
    let script = rules(&[(
        "R",
        &format!("(true) {told} (do our {{2}} (home (pt 0 0)))"),
    )]) + "(info (100 (true) (do our {2} (pos (pt 0 0)))))";
    let players = &film.replay(&script)["players"];
    assert_eq!(players[0]["mean_distance"], (5.0 + 3.0 + 0.0) / 3.0);
    assert_eq!(followed(&film, told), "2: pos 2/3");
    assert_eq!(
        followed(&film, "(dont our {2} (pos (rec (pt 18 0) (pt 30 5))))"),
        "2: dont pos 2/3"
    );
}

#[test]
fn a_mark_is_near_an_opponent_or_the_lane_to_him() {
    let mut film = Film::new();
    film.put("r9", 20.0, 0.0).put("r10", 20.0, 20.0);
    for (x, y) in [(18.0, 0.0), (10.0, 2.0), (20.0, 22.0), (-10.0, 0.0)] {
        film.put("l4", x, y).ball(0.0, 0.0);
    }
    assert_eq!(followed(&film, "(do our {4} (mark {9 10}))"), "4: mark 2/4");
    assert_eq!(
        followed(&film, "(dont our {4} (mark {9}))"),
        "4: dont mark 3/4"
    );
    assert_eq!(followed(&film, "(do our {4} (markl {9}))"), "4: mark 2/4");
    assert_eq!(
        followed(&film, "(do our {4} (markl (pt -30 0)))"),
        "4: mark 1/4"
    );
    assert_eq!(followed(&film, "(do our {4} (mark {11}))"), "");
}

#[test]
fn a_kick_is_judged_by_where_the_ball_ends_up() {
    let mut film = Film::new();
    film.put("l7", 30.0, 0.0)
        .put("l8", 30.0, 10.0)
        .put("l9", 20.0, 0.0)
        .put("r2", 30.0, -10.0);
    // He dribbles and passes to 8, passes to 9, loses it to their 2, and is robbed.
    film.ball(30.0, 0.0)
        .kick("l7", 30.2, 0.0)
        .kick("l7", 30.0, 2.0)
        .ball(30.0, 10.0);
    film.ball(30.0, 0.0).kick("l7", 28.0, 0.0).ball(20.0, 0.0);
    film.ball(30.0, 0.0)
        .kick("l7", 30.0, -2.0)
        .ball(30.0, -10.0);
    film.ball(30.0, 0.0)
        .kick("l7", 30.0, -0.5)
        .put("r2", 30.0, -0.6)
        .ball(30.0, -0.5);
    // Then he scores, and the referee moves the ball.
    film.put("r2", 0.0, -30.0)
        .ball(30.0, 0.0)
        .kick("l7", 32.5, 0.5)
        .ball(52.0, 4.0);
    film.mode("goal_l").ball(0.0, 0.0);
    for (directive, expected) in [
        ("(do our {7} (pass {8}))", "pass 1/4"),
        ("(do our {7} (pass {8}) (pass (pt 18 0)))", "pass 2/4"),
        ("(dont our {7} (pass {8 9}))", "dont pass 2/4"),
        (
            "(dont our {7} (pass (rec (pt -9 -20) (pt 31 -5))))",
            "dont pass 3/4",
        ),
        ("(do our {7} (pass (pt 0 0)))", "pass 0/4"),
        ("(do our {7} (shoot))", "shoot 1/4"),
    ] {
        assert_eq!(
            followed(&film, directive),
            format!("7: {expected}"),
            "{directive}"
        );
    }
    let before_the_kick = rules(&[("R", "(time == 5) (do our {7} (pass {9}))")]);
    let pass = &film.replay(&before_the_kick)["players"][0]["orders"][0];
    assert_eq!([&pass["followed"], &pass["chances"]], [1, 1]);
}
