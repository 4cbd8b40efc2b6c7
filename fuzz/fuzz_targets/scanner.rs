#![no_main]
//! Any text parses without error recovery.

use coachlang_core::syntax::Source;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for text in [
        coachlang_fuzz::script(bytes),
        String::from_utf8_lossy(bytes).into_owned(),
    ] {
        assert!(
            !Source::new(&text).parse().root_node().has_error(),
            "{text:?}"
        );
    }
});
