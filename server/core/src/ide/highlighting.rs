//! Semantic tokens: what each token is, given its place.

use crate::analysis::{Script, variables};
use crate::language::{NameKind, Sort};
use crate::model::{Kind, Node, TriviaKind};
use crate::syntax::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Keyword,
    /// The keyword of a condition, action, region or point.
    Builtin,
    Constant,
    Number,
    Text,
    Operator,
    Comment,
    Variable,
    Name(NameKind),
}

/// The span, its class, and whether it defines or binds.
pub type Token = (Span, Class, bool);

pub fn tokens(script: &Script, span: Span) -> Vec<Token> {
    let mut tokens = Vec::new();
    for message in script.main().messages_in(span) {
        crate::cancel::checkpoint();
        let (base, start) = (script.base(message), tokens.len());
        let nodes = message.first_node().whole_message();
        tokens.extend(nodes.filter_map(|node| {
            classify(node).map(|(class, defines)| (node.span().in_file(base), class, defines))
        }));
        let comments = message
            .trivia
            .iter()
            .filter(|trivia| trivia.kind == TriviaKind::Comment);
        tokens.extend(comments.map(|comment| (comment.span.in_file(base), Class::Comment, false)));
        tokens[start..].sort_by_key(|token| token.0);
    }
    tokens.retain(|token| token.0.touches(span));
    tokens
}

fn classify(node: Node) -> Option<(Class, bool)> {
    let class = match (node.sort(), node.kind()) {
        (Some(Sort::New(kind)), _) => return Some((Class::Name(kind), true)),
        _ if node.is_variable() => return Some((Class::Variable, variables::binds(node))),
        (_, Kind::Int | Kind::Real) => Class::Number,
        (_, Kind::Operator | Kind::Comparison) => Class::Operator,
        (_, Kind::Str) => node.reference_kind().map_or(Class::Text, Class::Name),
        (Some(Sort::Head), _) => match node.parent()?.category()? {
            Sort::Condition | Sort::Action | Sort::Region | Sort::Point => Class::Builtin,
            _ => Class::Keyword,
        },
        (Some(Sort::RuleKind), _) => Class::Keyword,
        (Some(_), Kind::Word) => node.reference_kind().map_or(Class::Constant, Class::Name),
        _ => return None,
    };
    Some((class, false))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ide::fixture::at_cursor;

    #[test]
    fn a_name_has_the_class_of_its_kind() {
        let (script, end) =
            at_cursor("(define (definerule R direc (\"a\" # b\n (do our {X} \"a\" (pos \"a\"$0");
        let classes: Vec<_> = tokens(&script, Span::new(0, end))
            .into_iter()
            .map(|token| token.1)
            .collect();
        use {Class::*, NameKind::*};
        assert_eq!(
            classes,
            [
                Keyword,
                Keyword,
                Name(Rule),
                Keyword,
                Name(Condition),
                Comment,
                Keyword,
                Constant,
                Variable,
                Name(Action),
                Builtin,
                Name(Region)
            ]
        );
    }
}
