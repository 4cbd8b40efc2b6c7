//! Comments in the style of other languages.

use super::entry::refusal;
use crate::analysis::Script;
use crate::language::{Form, NameKind, Sort, Word};
use crate::lints::{Context, Fix, Lint, Safety};
use crate::model::{Message, Node, TriviaKind};
use crate::syntax::{Edit, MessageEdit, MessageSpan, Span};

pub static FOREIGN_COMMENT: Lint = refusal(
    "foreign-comment",
    "A comment starts with `;`, `//` or `/*`.",
    "Coach programs strip only `#` comments, so the server would be sent the text.",
    "; Everything on\n(rule (on all))",
    "# Everything on\n(rule (on all))",
);

/// What the text after a `;` or `//` is.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Content {
    Prose,
    /// Words, in a list that takes words.
    ProbablyProse,
    /// More of the message, so that the `;` was meant to separate.
    Code,
}

#[derive(Clone, Copy)]
struct Comment<'a> {
    message: &'a Message,
    span: MessageSpan,
}

impl<'a> Comment<'a> {
    fn text(self) -> &'a str {
        &self.message.text[self.span.range()]
    }

    fn is_block(self) -> bool {
        self.text().starts_with("/*")
    }

    fn marker(self) -> MessageSpan {
        let text = self.text();
        let length = if self.is_block() {
            2
        } else {
            text.len() - text.trim_start_matches(&text[..1]).len()
        };
        MessageSpan::new(self.span.start, self.span.start + length)
    }

    fn rest(self) -> &'a str {
        self.message.text[self.marker().end..self.span.end].trim()
    }

    fn content(self, starts_file: bool) -> Content {
        let rest = self.rest().split('#').next().unwrap_or_default().trim_end();
        if rest.is_empty() || self.is_block() {
            return Content::Prose;
        }
        let starts_line = self.message.starts_line(self.span.start, starts_file);
        let closes = rest.matches([')', '}']).count() > rest.matches(['(', '{']).count();
        if !starts_line && (rest.starts_with(['(', '{']) || closes) {
            return Content::Code;
        }
        let holds = |list: &Node| list.span().end > self.span.start;
        let previous = self.message.first_node().last_started(self.span.start);
        let Some((previous, list)) =
            previous.and_then(|node| Some((node, node.ancestors().find(holds)?)))
        else {
            return Content::Prose;
        };
        let takes_words = match list.form() {
            Some(Form::PlayerSet | Form::MoveSet | Form::IdList) => true,
            Some(Form::Nested) => previous.reference_kind() == Some(NameKind::Rule),
            _ => false,
        };
        let is_attached = previous.span().end == self.span.start;
        let is_item = |word: &str| {
            word.parse::<f64>().is_ok()
                || word.starts_with(['"', '(', '{'])
                || (takes_words && is_attached && word.starts_with(char::is_uppercase))
                || (list.form() == Some(Form::MoveSet)
                    && word.bytes().all(|c| b"pdcs".contains(&c)))
        };
        let mut words = rest
            .split([' ', '\t', ';', ','])
            .filter(|word| !word.is_empty());
        // As in `; shoot` and `; dont our {3} (shoot)`, which only lack their brackets.
        let keyword = words
            .clone()
            .next()
            .and_then(Word::find)
            .filter(|word| word.role() == Sort::Head);
        let is_form = keyword.is_some_and(|word| word.text() == rest || rest.contains(['(', '{']));
        let are_items = words.all(is_item);
        match starts_line {
            true if takes_words && are_items => Content::Code,
            true => Content::Prose,
            false if are_items || is_form || rest.starts_with('"') => Content::Code,
            false if takes_words || !list.is_sound() => Content::ProbablyProse,
            false => Content::Prose,
        }
    }

    /// What takes the marker's place if it separates.
    fn gap(self) -> &'static str {
        if self.message.text[self.marker().end..].starts_with(' ') {
            ""
        } else {
            " "
        }
    }

    /// The edits that make it a `#` comment. `None` for a block that is never closed.
    fn as_ours(self, script: &Script) -> Option<Vec<Edit>> {
        let base = script.base(self.message);
        if !self.is_block() {
            let text = if self.span.len() == 1 { "" } else { "#" };
            return Some(vec![
                MessageEdit::replace(self.marker(), text).in_file(base),
            ]);
        }
        let source = script.file_of(self.message).document.source();
        let lines = self.rest().strip_suffix("*/")?.split(['\n', '\r']);
        let lines = lines
            .map(|line| line.trim().trim_matches('*').trim())
            .filter(|line| !line.is_empty());
        let ours: Vec<_> = lines.map(|line| format!("# {line}")).collect();
        let (ours, span) = (ours.join(source.line_break()), self.span.in_file(base));
        let line_end = source.line_end(source.line_of(span.end));
        if source
            .slice(Span::new(span.end, line_end))
            .trim()
            .is_empty()
        {
            return Some(vec![Edit::replace(span, ours)]);
        }
        // Code follows it, so it goes above the message, which stays on its line.
        let above = ours + source.line_break();
        let start = base + self.message.span().start;
        Some(match span.start < start {
            true => vec![Edit::replace(span, above)],
            false => vec![Edit::insert(start, above), Edit::replace(span, " ")],
        })
    }
}

pub fn check(cx: &mut Context, root: Node) {
    let (message, starts_file) = (root.message, cx.starts_file);
    let foreign = message
        .trivia
        .iter()
        .filter(|trivia| trivia.kind == TriviaKind::ForeignComment);
    let comments = foreign.map(|trivia| Comment {
        message,
        span: trivia.span,
    });
    let Some(first) = comments.clone().next() else {
        return;
    };
    cx.report_at(&FOREIGN_COMMENT, root, first.marker(), |draft| {
        let marker = &first.text()[..if first.text().starts_with(';') { 1 } else { 2 }];
        let draft = draft.says(format!("`{marker}` does not start a comment in CLang"));
        let code = comments
            .clone()
            .filter(|comment| comment.content(starts_file) == Content::Code);
        let content = comments
            .clone()
            .map(|comment| comment.content(starts_file))
            .max();
        let safety = match content {
            // As a `#` comment it would change the settings, with which the fix was not tried.
            _ if comments
                .clone()
                .any(|comment| comment.rest().contains("coachlang:")) =>
            {
                Safety::Choice
            }
            Some(Content::Code) => Safety::Choice,
            Some(Content::ProbablyProse) => Safety::Guess,
            _ => Safety::Safe,
        };
        let help = match content {
            Some(Content::Code) => "start comments with `#`, and separate items with spaces",
            _ if first.is_block() => "start each line of a comment with `#`",
            _ => "start comments with `#`",
        };
        draft
            .help(help)
            .guess(
                "Separate with a space",
                code.map(|comment| MessageEdit::replace(comment.marker(), comment.gap())),
            )
            .fix_with(|whole| {
                let edits: Option<Vec<_>> = comments
                    .map(|comment| comment.as_ours(whole.script))
                    .collect();
                Some(Fix::new(
                    "Start the comments with `#`",
                    safety,
                    edits?.concat(),
                ))
            })
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lints::fixture::{diagnostics, expect_fix};

    #[test]
    fn a_semicolon_before_code_never_comments_it_out() {
        for text in [
            "(delete all);(rule (on all))",
            "(define (definec \"a\" (bowner our {2;3})))",
        ] {
            let errors: Vec<_> = diagnostics(text)
                .into_iter()
                .filter(|d| d.is_error())
                .collect();
            assert!(
                errors.len() == 1 && !errors[0].fixes[0].is_safe(),
                "{errors:#?}"
            );
            expect_fix(&FOREIGN_COMMENT, text, &text.replace(';', " "));
        }
    }

    #[test]
    fn foreign_comments_become_ours() {
        expect_fix(
            &FOREIGN_COMMENT,
            ";; a (b\n(rule // c\n (on all))",
            "# a (b\n(rule # c\n (on all))",
        );
        expect_fix(&FOREIGN_COMMENT, "(rule (on all));", "(rule (on all))");
    }

    #[test]
    fn block_comments_become_ours() {
        for (block, ours) in [
            (
                "/* All on. */\n(rule (on all))",
                "# All on.\n(rule (on all))",
            ),
            (
                "/**\n * One,\n * two.\n */\n(rule (on all))",
                "# One,\n# two.\n(rule (on all))",
            ),
            (
                "/* old\n(delete all)\n * (c) a/b\n*/",
                "# old\n# (delete all)\n# (c) a/b",
            ),
            ("(rule (on all)) /* (why) */", "(rule (on all)) # (why)"),
            ("(rule/* why */(on all))", "# why\n(rule (on all))"),
        ] {
            assert_eq!(diagnostics(block).len(), 1, "{block}");
            expect_fix(&FOREIGN_COMMENT, block, ours);
        }
    }

    #[test]
    fn a_block_that_is_never_closed_has_no_fix() {
        let found = diagnostics("/* old\n(rule (on all))");
        assert_eq!((found[0].lint, found[0].fixes.len()), (&FOREIGN_COMMENT, 0));
    }
}
