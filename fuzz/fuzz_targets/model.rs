#![no_main]
//! Any text can be checked, fixed, built, drawn and asked about, and a refusal always has a reason.

use coachlang_core::analysis::{Script, Situation};
use coachlang_core::host::Loaded;
use coachlang_core::ide::actions::{Query, code_actions};
use coachlang_core::ide::{Alone, board, completion, hover, rename, signature};
use coachlang_core::language::Target;
use coachlang_core::lints::{self, Group, Options, fixing};
use coachlang_core::settings::Settings;
use coachlang_core::syntax::Span;

libfuzzer_sys::fuzz_target!(|input: (u8, u8, &[u8])| {
    let (target, offset, bytes) = input;
    let text = coachlang_fuzz::script(bytes);
    let (script, options) = (
        Script::of_text(&text, Target::ALL[usize::from(target % 4)]),
        Options::default(),
    );
    let found = lints::check(&script, &options);
    let is_refused = script
        .roots()
        .any(|root| script.main().dialect.refuses(root.message));
    assert!(
        !is_refused || found.iter().any(|found| found.lint.group == Group::Refused),
        "{text:?}"
    );
    assert!(
        found
            .iter()
            .all(|found| text.get(found.span.range()).is_some()),
        "{text:?}"
    );
    assert!(fixing::fix(&script, &options, true).is_complete, "{text:?}");
    let _ = coachlang_core::builder::build(&script, &options.levels, Target::V19);

    let offset = text.floor_char_boundary(text.len() * usize::from(offset) / 255);
    assert!(
        text.get(completion::complete(&script, offset, &Alone).span.range())
            .is_some(),
        "{text:?}"
    );
    signature::signatures(&script, offset);
    hover::hover(&script, offset, Default::default());
    let _ = rename::rename(&script, offset, "New", &[]);
    let loaded = Loaded::new(script, Settings::default(), None);
    board::board(
        &loaded,
        loaded.script.node_at(offset),
        &Situation::default(),
        320,
        |_| true,
    );
    let query = Query {
        script: &loaded.script,
        settings: &loaded.settings,
        options: &options,
        span: Span::at(offset),
        only: None,
        is_automatic: false,
    };
    code_actions(&query, &Alone, &mut Default::default());
});
