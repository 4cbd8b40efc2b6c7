//! Test helpers. `$0` marks the cursor.

use crate::analysis::Script;
use crate::lints::fixture::{dedent, script};
use crate::syntax::{Edit, Span, apply_edits};

pub fn at_cursor(fixture: &str) -> (Script, usize) {
    let text = dedent(fixture);
    (
        script(&text.replace("$0", "")),
        text.find("$0").expect("a cursor"),
    )
}

pub fn applied(script: &Script, edits: &[Edit]) -> String {
    apply_edits(&script.main().document.source().text(), edits)
}

/// The text with «» around each span.
pub fn marked(script: &Script, spans: impl IntoIterator<Item = Span>) -> String {
    let marks = spans
        .into_iter()
        .flat_map(|span| [Edit::insert(span.start, "«"), Edit::insert(span.end, "»")]);
    applied(script, &marks.collect::<Vec<_>>())
}
