//! The outline of a file.

use crate::language::NameKind;
use crate::model::{Document, Node};
use crate::syntax::Span;

pub struct Symbol<'a> {
    /// The name in a definition, or the keyword of `advice` or `info`.
    pub name: Node<'a>,
    pub kind: Option<NameKind>,
    pub name_span: Span,
    pub whole: Span,
}

impl Symbol<'_> {
    pub fn detail(&self) -> &'static str {
        self.kind.map_or("message", NameKind::noun)
    }
}

pub fn symbols(document: &Document) -> impl Iterator<Item = Symbol<'_>> {
    document
        .messages()
        .iter()
        .enumerate()
        .flat_map(move |(index, message)| {
            let defined = message
                .definitions
                .iter()
                .map(|definition| (message.node(definition.name), Some(definition.kind)));
            let head = message
                .root()
                .and_then(|root| root.unwrapped().first())
                .filter(|head| matches!(head.text(), "advice" | "info"));
            let named = defined
                .chain(head.map(|head| (head, None)))
                .filter(|(name, _)| !name.name().trim().is_empty());
            named.map(move |(name, kind)| {
                let base = document.start(index);
                Symbol {
                    name,
                    kind,
                    name_span: name.span().in_file(base),
                    whole: name.parent().unwrap_or(name).span().in_file(base),
                }
            })
        })
}

/// Whether the letters of `query` come in `name` in order, in either case.
pub fn matches(query: &str, name: &str) -> bool {
    let mut letters = name.bytes();
    query
        .bytes()
        .all(|wanted| letters.any(|letter| letter.eq_ignore_ascii_case(&wanted)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_definitions_even_in_a_broken_message() {
        let document = Document::new(
            "(say (advice (clear)))\n(define (definec \"a\" (true) (definer \"\" (null)) (definerule R direc",
        );
        let outline: Vec<_> = symbols(&document)
            .map(|symbol| format!("{} {}", symbol.detail(), symbol.name.name()))
            .collect();
        assert_eq!(outline, ["message advice", "rule R", "condition a"]);
    }
}
