//! What the cursor is on.

use crate::analysis::variables::is_scope;
use crate::analysis::{NodeId, Script};
use crate::language::Sort;
use crate::model::Node;
use crate::picture::drawable;
use crate::program::{Evaluation, RuleState};

/// The definition, token or nested rule at the cursor.
pub fn focus<'a>(script: &'a Script, cursor: Option<Node<'a>>) -> Option<Node<'a>> {
    let node = cursor?;
    let named = node
        .reference_kind()
        .and_then(|_| script.names.target(node))
        .map(|id| script.definition_node(id));
    let is_whole = |part: &Node| {
        matches!(
            part.category(),
            Some(Sort::Definition | Sort::Token | Sort::UntimedToken)
        )
    };
    // On the brackets around a lone definition, the definition is what is meant.
    let lone = || {
        node.root()
            .unwrapped()
            .args()
            .filter(is_whole)
            .try_fold(None, |only, part| only.is_none().then_some(Some(part)))
            .flatten()
    };
    let is_inner_rule = |part: &Node| is_scope(*part) && part.parent().is_some_and(is_scope);
    named
        .or_else(|| {
            node.ancestors()
                .find(|part| is_inner_rule(part) || is_whole(part))
        })
        .or_else(lone)
        .or_else(|| drawable(node))
}

pub fn title(script: &Script, focus: Option<Node>) -> String {
    match focus.map(|part| {
        (
            part,
            part.arg(0).and_then(|name| script.names.defined_by(name)),
        )
    }) {
        Some((_, Some(id))) => format!(
            "{} {}",
            script.names.def(id).kind.noun(),
            script.name_node(id).excerpt()
        ),
        Some((part, None)) => format!("line {}", script.line(part)),
        None => String::new(),
    }
}

pub fn rule_at<'e>(evaluation: &'e Evaluation, origin: NodeId) -> Option<RuleState<'e>> {
    let outer = evaluation
        .rules()
        .filter(|rule| rule.origin().message == origin.message);
    let mut rules = outer.flat_map(RuleState::with_nested);
    rules.find(|rule| rule.origin() == origin)
}
