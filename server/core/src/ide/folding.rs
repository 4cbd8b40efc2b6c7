//! Lists and runs of comments that span lines.

use crate::model::{Document, Kind};

/// First line, last line, and whether it is a comment.
pub type Fold = (usize, usize, bool);

pub fn folds(document: &Document) -> Vec<Fold> {
    let mut folds: Vec<Fold> = Vec::new();
    for (index, message) in document.messages().iter().enumerate() {
        crate::cancel::checkpoint();
        let line = |offset| document.source().line_of(document.start(index) + offset);
        let mut comments: Vec<Fold> = Vec::new();
        for comment in &message.trivia {
            if message.starts_line(comment.span.start, index == 0) {
                match (comments.last_mut(), line(comment.span.start)) {
                    (Some(run), line) if run.1 + 1 == line => run.1 = line,
                    (_, line) => comments.push((line, line, true)),
                }
            }
        }
        folds.extend(comments.into_iter().filter(|run| run.1 > run.0));
        let root = message
            .root()
            .filter(|root| root.text().contains(['\n', '\r']));
        for list in root
            .into_iter()
            .flat_map(|root| root.descendants())
            .filter(|node| node.kind() == Kind::List)
        {
            let (first, last) = (line(list.span().start), line(list.span().end));
            if last > first && folds.last().is_none_or(|outer| outer.0 != first) {
                folds.push((first, last, false));
            }
        }
    }
    folds
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn folds_one_list_for_each_line() {
        let document = Document::new(
            "# a\n# b\n(say (define\n  (definec \"a\"\n    (true))\n  (definec \"b\" (true)))) # c\n# d",
        );
        assert_eq!(
            folds(&document),
            [(0, 1, true), (2, 5, false), (3, 4, false)]
        );
    }
}
