//! Semantic tokens, in the protocol's standard types, so that any theme colours them.

use tower_lsp_server::ls_types::*;

use crate::lsp::workspace::View;
use coachlang_core::ide::highlighting::{self, Class};
use coachlang_core::language::NameKind;
use coachlang_core::syntax::{Position, Span};

static TYPES: [(Class, SemanticTokenType); 13] = [
    (Class::Keyword, SemanticTokenType::KEYWORD),
    (Class::Builtin, SemanticTokenType::FUNCTION),
    (Class::Constant, SemanticTokenType::ENUM_MEMBER),
    (Class::Number, SemanticTokenType::NUMBER),
    (Class::Text, SemanticTokenType::STRING),
    (Class::Operator, SemanticTokenType::OPERATOR),
    (Class::Comment, SemanticTokenType::COMMENT),
    (Class::Variable, SemanticTokenType::VARIABLE),
    (Class::Name(NameKind::Rule), SemanticTokenType::CLASS),
    (Class::Name(NameKind::Region), SemanticTokenType::TYPE),
    (
        Class::Name(NameKind::Condition),
        SemanticTokenType::PROPERTY,
    ),
    (Class::Name(NameKind::Directive), SemanticTokenType::MACRO),
    (Class::Name(NameKind::Action), SemanticTokenType::METHOD),
];

pub fn legend() -> SemanticTokensLegend {
    SemanticTokensLegend {
        token_types: TYPES.iter().map(|(_, name)| name.clone()).collect(),
        token_modifiers: vec![SemanticTokenModifier::DECLARATION],
    }
}

pub fn tokens(view: View, range: Option<Range>) -> SemanticTokens {
    let (lines, source) = (view.lines(), view.document().source());
    let span = range.map_or(Span::new(0, source.len()), |range| lines.span(range));
    let (mut walker, mut previous) = (
        source.walker(span.start, lines.encoding),
        Position { line: 0, column: 0 },
    );
    let data =
        highlighting::tokens(view.script(), span)
            .into_iter()
            .map(|(span, class, defines)| {
                let (start, end) = (walker.position(span.start), walker.position(span.end));
                let before = std::mem::replace(&mut previous, start);
                SemanticToken {
                    delta_line: (start.line - before.line) as u32,
                    delta_start: (start.column
                        - if start.line == before.line {
                            before.column
                        } else {
                            0
                        }) as u32,
                    length: (end.column - start.column) as u32,
                    token_type: TYPES
                        .iter()
                        .position(|(known, _)| *known == class)
                        .unwrap_or_default() as u32,
                    token_modifiers_bitset: defines.into(),
                }
            });
    SemanticTokens {
        result_id: None,
        data: data.collect(),
    }
}
