//! Ever larger things around the cursor.

use crate::analysis::Script;
use crate::syntax::Span;

/// From the innermost outward; never empty.
pub fn selections(script: &Script, offset: usize) -> Vec<Span> {
    let Some(node) = script.node_at(offset) else {
        return vec![Span::at(offset)];
    };
    let spans = [node.name_span()]
        .into_iter()
        .chain(node.ancestors().map(|node| node.span()));
    let mut spans: Vec<_> = spans
        .map(|span| span.in_file(script.base(node.message)))
        .filter(|span| span.covers(Span::at(offset)))
        .collect();
    spans.dedup();
    spans
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ide::fixture::at_cursor;

    #[test]
    fn grows_from_the_name_to_the_message() {
        let (script, offset) = at_cursor("(say (freeform \"a$0b\"))");
        let texts: Vec<_> = selections(&script, offset)
            .into_iter()
            .map(|span| script.main().document.source().slice(span))
            .collect();
        assert_eq!(
            texts,
            [
                "ab",
                "\"ab\"",
                "(freeform \"ab\")",
                "(say (freeform \"ab\"))"
            ]
        );
    }
}
