//! A whole new text as small edits, so that an editor keeps its cursor and folds.

use coachlang_core::syntax::{Edit, Span};

/// Edits of whole lines that turn `old` into `new`.
pub fn diff(old: &str, new: &str) -> Vec<Edit> {
    fn lines(text: &str) -> (Vec<&str>, Vec<usize>) {
        let lines: Vec<_> = text.split_inclusive('\n').collect();
        let ends = lines.iter().scan(0, |end, line| {
            Some(*end + line.len()).inspect(|next| *end = *next)
        });
        let starts = [0].into_iter().chain(ends).collect();
        (lines, starts)
    }
    let ((old_lines, old_starts), (new_lines, new_starts)) = (lines(old), lines(new));
    let deadline = std::time::Instant::now() + std::time::Duration::from_millis(50);
    let changes = similar::capture_diff_slices_deadline(
        similar::Algorithm::Myers,
        &old_lines,
        &new_lines,
        Some(deadline),
    );
    let changes = changes
        .iter()
        .map(similar::DiffOp::as_tag_tuple)
        .filter(|(tag, ..)| *tag != similar::DiffTag::Equal);
    changes
        .map(|(_, from, to)| {
            Edit::replace(
                Span::new(old_starts[from.start], old_starts[from.end]),
                &new[new_starts[to.start]..new_starts[to.end]],
            )
        })
        .collect()
}
