//! Prints the microseconds that the library of 0.1.0 takes for a situation. `meaning.rs` builds it,
//! and gives it the files `script` and `situations`.

use coachlang::analysis::{Script, Situation, evaluate};
use coachlang::language::Target;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() {
    let [script, lines] =
        ["script", "situations"].map(|name| std::fs::read_to_string(name).unwrap());
    let read = |line: &str| {
        let words: Vec<_> = line.split(' ').collect();
        Situation {
            mode: Situation::parse_mode(words[0]).ok(),
            owner: Situation::parse_player(words[1]).ok(),
            time: words[2].parse().ok(),
            ball: Situation::parse_point(words[3]).ok(),
            score: Some((1, 0)),
            players: words[4..]
                .iter()
                .flat_map(|word| Situation::parse_placed_player(word))
                .collect(),
        }
    };
    let situations: Vec<_> = lines.lines().map(read).collect();
    let script = Script::of_text(&script, Target::Any).as_heard();
    let start = std::time::Instant::now();
    for situation in &situations {
        std::hint::black_box(evaluate(&script, situation));
    }
    println!(
        "{}",
        start.elapsed().as_secs_f64() * 1e6 / situations.len() as f64
    );
}
