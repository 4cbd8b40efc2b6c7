#![no_main]
//! Formatting changes white space only, keeps each verdict, and is idempotent.

use coachlang_core::model::{Document, Layout};
use coachlang_core::print::format::{Style, format};
use coachlang_core::syntax::apply_edits;

libfuzzer_sys::fuzz_target!(|input: (u8, &[u8])| {
    let (choice, text) = (usize::from(input.0), coachlang_fuzz::script(input.1));
    let style = Style {
        layout: [Layout::Keep, Layout::Expand, Layout::Line][choice % 3],
        line_width: 20 + choice / 3,
    };
    let run = |text: &str| apply_edits(text, &format(&Document::new(text), style, None));
    let once = run(&text);
    let ink = |text: &str| text.replace(char::is_whitespace, "");
    let verdicts = |text: &str| {
        Document::new(text)
            .messages()
            .iter()
            .map(|message| message.accepted)
            .collect::<Vec<_>>()
    };
    assert_eq!(
        (ink(&once), verdicts(&once)),
        (ink(&text), verdicts(&text)),
        "{text:?}"
    );
    assert_eq!(run(&once), once, "{text:?}");
});
