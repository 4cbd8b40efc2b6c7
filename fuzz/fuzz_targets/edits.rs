#![no_main]
//! Any series of edits gives what opening the result gives.

use std::sync::Arc;

use coachlang_core::analysis::{File, Script};
use coachlang_core::language::Target;
use coachlang_core::lints::{self, Cache, Options};
use coachlang_core::model::Document;
use coachlang_core::syntax::Span;

libfuzzer_sys::fuzz_target!(|edits: Vec<(u8, u8, &[u8])>| {
    let (mut text, mut document, mut cache) = (String::new(), Document::open(""), Cache::default());
    for (start, length, bytes) in edits {
        let (before, new) = (text.clone(), coachlang_fuzz::script(bytes));
        let start = text.floor_char_boundary(text.len() * usize::from(start) / 255);
        let span = Span::new(
            start,
            text.floor_char_boundary(start + usize::from(length / 8)),
        );
        text.replace_range(span.range(), &new);
        document.edit(span, &new);
        if length % 8 == 7 {
            continue;
        }
        document.refresh();
        let edited = Script::new(
            Vec::new(),
            File::new(None, Arc::new(document.clone()), Target::Any),
            Vec::new(),
        );
        let (fresh, options) = (Script::of_text(&text, Target::Any), Options::default());
        assert_eq!(
            lints::check_cached(&edited, &options, &mut cache),
            lints::check(&fresh, &options),
            "{before:?} to {text:?}"
        );
    }
});
