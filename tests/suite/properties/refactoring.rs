//! Refactorings keep what each player is told.

mod mirror;
mod project;
mod shared;

use coachlang_core::analysis::Script;
use coachlang_core::ide::Alone;
use coachlang_core::ide::actions::{ActionKind, Query, code_actions};
use coachlang_core::ide::rename::rename;
use coachlang_core::language::Target;
use coachlang_core::lints::fixing::edited;
use coachlang_core::lints::{Cache, Options};
use coachlang_core::model::Node;
use coachlang_core::rewrite::naming::is_name;
use coachlang_core::settings::Settings;
use coachlang_core::syntax::{Edit, Span};
use fastrand::Rng;

use super::told::{awkward, told};
use crate::support::generate::{Generator, Shape};

#[test]
fn rename_extract_and_inline_keep_the_meaning() {
    let mut done = [0; 3];
    for seed in 0..30 {
        let (script, mut rng) = (awkward(seed), Rng::with_seed(seed));
        let expected = told(&script);
        let nodes: Vec<_> = script.roots().flat_map(Node::whole_message).collect();
        let names: Vec<_> = nodes.iter().filter(|node| is_name(**node)).collect();
        for _ in 0..8 {
            let [name, other] = [(); 2].map(|()| **rng.choice(&names).unwrap());
            let offset = script.span(name).start;
            let mut changes = Vec::new();
            if let Ok((places, new)) = rename(
                &script,
                offset,
                if rng.bool() { other.name() } else { "Fresh" },
                &[],
            ) {
                changes.push((
                    0,
                    places
                        .iter()
                        .map(|place| Edit::replace(place.span, &new))
                        .collect(),
                ));
            }
            for (counter, kind, at) in [
                (
                    1,
                    ActionKind::Extract,
                    script.span(*rng.choice(&nodes).unwrap()).start,
                ),
                (2, ActionKind::Inline, offset),
            ] {
                let query = Query {
                    script: &script,
                    options: &Options::default(),
                    settings: &Settings::default(),
                    span: Span::at(at),
                    only: Some(&[kind]),
                    is_automatic: false,
                };
                changes.extend(
                    code_actions(&query, &Alone, &mut Cache::default())
                        .into_iter()
                        .filter(|action| action.disabled.is_none())
                        .map(|action| (counter, action.edits)),
                );
            }
            for (counter, edits) in changes {
                let changed = edited(&script, &edits);
                assert!(
                    told(&changed) == expected,
                    "seed {seed}: {edits:?}\n{}",
                    text(&script)
                );
                done[counter] += 1;
            }
        }
    }
    assert!(done.iter().all(|count| *count > 40), "{done:?}");
}

#[test]
fn no_action_loses_a_comment_or_its_meaning_however_the_text_is_laid_out() {
    const OLD: &str = r#"(define (definer "W" (arc (pt 0 0) 0 60 45 180)) (defined "F" (do our {9} (htype 3))))
(advice 600 ((and (pmode play_on) (bpos "W")) "F" (do our {2} (pos (arc (pt 9 9) 0 40 300 60)))))
"#;
    const NEW: &str = "(advice (600 (true) (do our {3} (pos (arc (pt 9 9) 0 40 30 60)))))\n";
    let mut done = 0;
    for seed in 0..40 {
        let mut rng = Rng::with_seed(seed);
        let plain = match seed % 4 {
            0 => OLD.into(),
            1 => format!("{OLD}{NEW}"),
            _ => Generator::awkward(seed).script(Shape::References, 500),
        };
        let (mut written, mut comments) = (String::new(), Vec::new());
        for word in plain.replace("# The next part of the plan.", "").split(' ') {
            written += word;
            match rng.u8(..12) {
                0 => {
                    comments.push(format!("# é {}.", comments.len()));
                    written += &format!(" {}\n\t", comments[comments.len() - 1]);
                }
                1 => written += "\n  ",
                _ => written += " ",
            }
        }
        let written = written.replace('\n', ["\n", "\r\n", "\r"][rng.usize(..3)]);
        let script = Script::of_text(&written, Target::Any);
        let expected = told(&script);
        let nodes: Vec<_> = script.roots().flat_map(Node::whole_message).collect();
        for _ in 0..12 {
            let query = Query {
                script: &script,
                settings: &Settings::default(),
                options: &Options::default(),
                span: script.span(*rng.choice(&nodes).unwrap()),
                only: Some(&[ActionKind::Extract, ActionKind::Inline, ActionKind::Rewrite]),
                is_automatic: false,
            };
            let actions = code_actions(&query, &Alone, &mut Cache::default());
            for action in actions.iter().filter(|action| action.disabled.is_none()) {
                let changed = edited(&script, &action.edits);
                let (after, now) = (text(&changed), told(&changed));
                let keeps_orders = now == expected
                    || (action.title.starts_with("Mirror") && now.is_superset(&expected));
                assert!(
                    keeps_orders && comments.iter().all(|comment| after.contains(comment)),
                    "seed {seed}: {}\n{written}\ninto\n{after}",
                    action.title
                );
                done += 1;
            }
        }
    }
    assert!(done > 500, "{done}");
}

fn text(script: &Script) -> String {
    script.main().document.source().text()
}
