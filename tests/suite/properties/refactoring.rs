//! Refactorings keep what each player is told.

mod mirror;
mod project;
mod shared;

use coachlang_core::analysis::Script;
use coachlang_core::ide::Alone;
use coachlang_core::ide::actions::{ActionKind, Query, code_actions};
use coachlang_core::ide::rename::rename;
use coachlang_core::lints::fixing::edited;
use coachlang_core::lints::{Cache, Options};
use coachlang_core::model::Node;
use coachlang_core::rewrite::naming::is_name;
use coachlang_core::settings::Settings;
use coachlang_core::syntax::{Edit, Span};
use fastrand::Rng;

use super::told::{awkward, told};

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

fn text(script: &Script) -> String {
    script.main().document.source().text()
}
