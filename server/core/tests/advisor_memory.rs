//! What an `Advisor` allocates. It is a program of its own, as it needs its own allocator.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use coachlang_core::advisor::{Advisor, Situation, Vec2};

thread_local! {
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
    static BYTES: Cell<isize> = const { Cell::new(0) };
}

#[global_allocator]
static COUNTING: Counting = Counting;

struct Counting;

// SAFETY: it passes each call on.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        BYTES.set(BYTES.get() + layout.size().cast_signed());
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        BYTES.set(BYTES.get() - layout.size().cast_signed());
        unsafe { System.dealloc(pointer, layout) }
    }
}

/// In each cycle the coach says all of `messages`, with that cycle for each `#`.
fn stays_bounded(messages: &[&str]) {
    let (mut advisor, before, mut peaks) = (Advisor::new(), BYTES.get(), [0; 2]);
    for cycle in 0..1_600 {
        for message in messages {
            let message = message.replace('#', &cycle.to_string());
            advisor
                .hear(format!("(hear {cycle} online_coach_left {message})"))
                .unwrap();
        }
        let peak = &mut peaks[cycle / 800];
        *peak = (BYTES.get() - before).max(*peak);
    }
    assert!(peaks[1] < peaks[0] * 5 / 4, "{peaks:?}");
    assert!(!advisor.orders(7, &Situation::default()).unwrap().is_empty());
}

#[test]
fn what_is_replaced_or_has_run_out_is_forgotten() {
    stays_bounded(&[
        "(define (definer \"Z\" (pt # 0)) (definerule R direc ((unum X# {7}) (do our {X#} (pos \"Z\")))))",
        "(advice (20 (true) (do our {7} (pos \"Z\"))))",
    ]);
}

#[test]
fn what_is_deleted_is_forgotten_though_an_all_could_reach_it() {
    stays_bounded(&[
        "(delete Top)",
        "(define (definerule R direc ((true) (do our {7} (hold)))) (definerule Top direc all))",
        "(rule (on Top))",
    ]);
}

#[test]
fn the_names_of_deleted_rules_do_not_pile_up() {
    stays_bounded(&[
        "(delete all)",
        "(define (definerule R# direc ((true) (do our {7} (hold)))))",
        "(rule (on R#))",
    ]);
}

#[test]
fn asking_again_allocates_nothing() {
    let mut advisor = Advisor::new();
    for message in [
        "(define (definer \"Box\" (rec (pt 0 -9) (pt 20 9))))",
        "(define (definerule Shape direc ((true) (do our {0} (pos ((pt ball) * (pt 0.5 0.25)))))))",
        "(define (definerule Pass direc ((and (bpos \"Box\") (bowner our {X})) (do our {X} (pass {7 8})))))",
        "(advice (99 (playm play_on) (dont our {2 3} (pos \"Box\"))))",
        "(rule (on all))",
    ] {
        advisor.hear(message).unwrap();
    }
    let mut situation = Situation {
        mode: "play_on".parse().ok(),
        owner: "our:3".parse().ok(),
        ..Situation::default()
    };
    let mut ask_all = || {
        let (before, mut told) = (ALLOCATIONS.get(), 0);
        for (x, player) in (-20..20).flat_map(|x| (1..=11).map(move |player| (x, player))) {
            situation.ball = Some(Vec2::new(x.into(), 1.0));
            told += advisor.orders(player, &situation).unwrap().len();
        }
        (told, ALLOCATIONS.get() - before)
    };
    ask_all();
    assert_eq!(ask_all(), (40 * 13 + 20, 0));
}
