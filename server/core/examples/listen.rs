//! Hears datagrams, one a line, and then says what each player is told with the ball at the centre.
//!
//!     coachlang build examples/4-3-3/team.clang | cargo run --example listen

use std::error::Error;
use std::io::stdin;

use coachlang_core::advisor::{Advisor, Situation, Vec2};

#[allow(
    clippy::disallowed_methods,
    reason = "only the library does without IO"
)]
fn main() -> Result<(), Box<dyn Error>> {
    let mut advisor = Advisor::new();
    for line in stdin().lines() {
        if let Err(error) = advisor.hear(line?) {
            eprintln!("{error}");
        }
    }

    let situation = Situation {
        ball: Some(Vec2::new(0.0, 0.0)),
        mode: Some("play_on".parse()?),
        owner: Some("opp:9".parse()?),
        ..Situation::default()
    };
    for player in 1..=11 {
        for order in advisor.orders(player, &situation)? {
            let verb = if order.negated { "dont" } else { "do" };
            print!("{player:2} {verb} {}", order.text);
            match order.nearest(Vec2::default()) {
                Some(Vec2 { x, y }) => println!(", at ({x}, {y})"),
                None => println!(),
            }
        }
    }
    Ok(())
}
