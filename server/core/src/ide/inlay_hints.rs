//! Labels for bare numbers whose meaning only their position tells.

use crate::analysis::Script;
use crate::language::Form;
use crate::model::{Kind, Node};
use crate::syntax::Span;

pub fn hints(script: &Script, span: Span) -> Vec<(usize, &'static str)> {
    let label = |number: Node| match (number.parent()?.form()?, number.slot()?.label) {
        (Form::Arc, "span") if script.definitions().means_2001(number) => Some("end"),
        (
            Form::Arc | Form::Count | Form::Timed | Form::Advice2001 | Form::Info2001 | Form::Hear,
            label,
        ) => Some(label),
        _ => None,
    };
    let mut hints = Vec::new();
    for message in script.main().messages_in(span) {
        crate::cancel::checkpoint();
        let nodes = message.first_node().whole_message();
        let numbers = nodes
            .filter(|node| matches!(node.kind(), Kind::Int | Kind::Real) && node.sort().is_some());
        let labelled = numbers.filter_map(|number| Some((script.span(number), label(number)?)));
        let shown = labelled.filter(|(at, _)| span.touches(*at));
        hints.extend(shown.map(|(at, label)| (at.start, label)));
    }
    hints
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ide::fixture::{applied, at_cursor};
    use crate::syntax::Edit;

    fn hinted(fixture: &str) -> String {
        let (script, end) = at_cursor(fixture);
        let hints = hints(&script, Span::new(0, end))
            .into_iter()
            .map(|(at, label)| Edit::insert(at, format!("{label}:")));
        applied(&script, &hints.collect::<Vec<_>>())
    }

    #[test]
    fn labels_arcs_counts_and_times() {
        assert_eq!(
            hinted("(advice (9 (ppos our {1} 1 2 (arc (pt 3 4) 5 6 7$0"),
            "(advice (cycles:9 (ppos our {1} min:1 max:2 (arc (pt 3 4) inner:5 outer:6 begin:7"
        );
        assert!(
            hinted("(advice 9 ((bpos (arc (pt 3 4) 5 6 7 8)) (do our {1} (mark 2))))$0")
                .contains("begin:7 end:8")
        );
    }
}
