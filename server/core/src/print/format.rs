//! The formatter. It changes white space only.

use super::flat::{brackets, flat};
use crate::language::{Form, Sort, limits};
use crate::model::{Document, Kind, Layout, Message, Node, Trivia, TriviaKind};
use crate::syntax::{Edit, MessageSpan, Span};

const INDENT: usize = 2;

#[derive(Clone, Copy, Debug)]
pub struct Style {
    pub layout: Layout,
    pub line_width: usize,
}

impl Default for Style {
    fn default() -> Self {
        Self {
            layout: Layout::Keep,
            line_width: 100,
        }
    }
}

#[derive(Default)]
pub struct Formatted {
    pub edits: Vec<Edit>,
    /// Where each message starts that is left as it is, since it would outgrow the servers' limit.
    pub too_long: Vec<usize>,
    /// The file would outgrow our own limit, so there are no edits.
    pub is_too_large: bool,
}

/// Edits for the messages that `span` touches, or for all.
pub fn format(document: &Document, style: Style, span: Option<Span>) -> Vec<Edit> {
    format_document(document, style, span).edits
}

/// The same, with what is left unformatted lest it gain an error.
pub fn format_document(document: &Document, style: Style, span: Option<Span>) -> Formatted {
    let line_break = document.source().line_break();
    let (mut edits, mut too_long) = (Vec::new(), Vec::new());
    let mut follows_broken = false;
    for (index, message) in document.messages().iter().enumerate() {
        let (base, body) = (document.start(index), message.span());
        let mut change = |old: MessageSpan, new: String| {
            let new = if line_break == "\n" {
                new
            } else {
                new.replace('\n', line_break)
            };
            if message.text[old.range()] != new {
                edits.push(Edit::replace(old.in_file(base), new));
            }
        };
        let is_broken = message.is_broken();
        if !is_broken && span.is_none_or(|span| span.touches(body.in_file(base))) {
            // Next to a broken message, even blanks can decide how the text is read.
            if !follows_broken
                && message
                    .trivia
                    .iter()
                    .all(|trivia| trivia.kind == TriviaKind::Comment)
            {
                change(Span::new(0, body.start), lead(message, index == 0));
            }
            if let Some(root) = message.root() {
                match within_limit(root, print(root, style)) {
                    Some(text) => change(body, text),
                    None => too_long.push(base + body.start),
                }
            }
        }
        follows_broken = is_broken;
    }
    let added: usize = edits.iter().map(|edit| edit.text.len()).sum();
    let removed: usize = edits.iter().map(|edit| edit.span.len()).sum();
    if !edits.is_empty() && document.source().len() + added - removed > limits::FILE_BYTES {
        return Formatted {
            is_too_large: true,
            ..Formatted::default()
        };
    }
    Formatted {
        edits,
        too_long,
        is_too_large: false,
    }
}

fn line_breaks(blank: &str) -> usize {
    blank.matches(['\n', '\r']).count() - blank.matches("\r\n").count()
}

/// The comments before a message, each where it was, with at most one blank line between.
fn lead(message: &Message, is_first: bool) -> String {
    let (mut out, mut done) = (String::new(), 0);
    for comment in message.trivia_in(Span::new(0, message.span().start)) {
        if !(is_first && out.is_empty()) {
            out += [" ", "\n", "\n\n"][line_breaks(&message.text[done..comment.span.start]).min(2)];
        }
        out += message.text[comment.span.range()].trim_end();
        done = comment.span.end;
    }
    if !(is_first && out.is_empty()) {
        let has_gap = !message.is_blank() && line_breaks(&message.lead()[done..]) > 1;
        out += if has_gap { "\n\n" } else { "\n" };
    }
    out
}

/// One sound message, with `\n` for line breaks. It is as written if the layout would make it too
/// long to send.
pub fn lay_out(root: Node, style: Style) -> String {
    within_limit(root, print(root, style))
        .unwrap_or_else(|| root.text().replace("\r\n", "\n").replace('\r', "\n"))
}

/// White space is sent too, and counts toward the servers' limit.
fn within_limit(root: Node, printed: String) -> Option<String> {
    let message = root.message;
    let comments = message.trivia_in(root.span()).iter();
    let unsent: usize = comments
        .map(|comment| message.text[comment.span.range()].trim_end().len())
        .sum();
    let outgrows = root.parent().is_none()
        && printed.len().saturating_sub(unsent) > limits::MESSAGE_BYTES
        && message.sent_length() <= limits::MESSAGE_BYTES;
    (!outgrows).then_some(printed)
}

fn print(root: Node, style: Style) -> String {
    let comments = root.message.trivia_in(root.span());
    let stays_flat = match style.layout {
        Layout::Keep => !root.text().contains(['\n', '\r']),
        Layout::Line => comments.is_empty(),
        Layout::Expand => false,
    };
    if stays_flat {
        return flat(root);
    }
    let (text, done) = (&*root.message.text, root.span().start);
    let mut printer = Printer {
        out: String::new(),
        column: 0,
        text,
        comments,
        done,
        width: style.line_width,
    };
    printer.node(root, 0, 0);
    printer.out
}

struct Printer<'a> {
    out: String,
    column: usize,
    text: &'a str,
    /// The comments not yet written, and how far into the source the output has come.
    comments: &'a [Trivia],
    done: usize,
    width: usize,
}

impl Printer<'_> {
    fn write(&mut self, text: &str, source_end: usize) {
        self.out += text;
        self.column += text.len();
        self.done = source_end;
    }

    fn new_line(&mut self, indent: usize, next: usize, keeps_gap: bool) {
        let has_gap = keeps_gap && line_breaks(&self.text[self.done..next]) > 1;
        self.out += if has_gap { "\n\n" } else { "\n" };
        self.out.extend(std::iter::repeat_n(' ', indent));
        self.column = indent;
    }

    /// Writes the comments before `offset`. Returns whether there were any.
    fn comments_before(&mut self, offset: usize, indent: usize) -> bool {
        let count = self
            .comments
            .partition_point(|comment| comment.span.start < offset);
        let (now, later) = self.comments.split_at(count);
        self.comments = later;
        for comment in now {
            match line_breaks(&self.text[self.done..comment.span.start]) {
                0 => self.write(" ", self.done),
                _ => self.new_line(indent, comment.span.start, true),
            }
            self.write(self.text[comment.span.range()].trim_end(), comment.span.end);
        }
        count > 0
    }

    /// Whether a node may go on one line at `column`, with `closers` brackets after it.
    fn fits(&self, node: Node, column: usize, closers: usize) -> bool {
        if self
            .comments
            .first()
            .is_some_and(|comment| comment.span.start < node.span().end)
        {
            return false;
        }
        let mut used = column + closers;
        for part in node.descendants() {
            let starts_list =
                part == node || part.parent().is_some_and(|parent| parent.id + 1 == part.id);
            used += usize::from(!starts_list)
                + if part.is_bracketed() {
                    2
                } else {
                    part.span().len()
                };
            if used > self.width {
                return false;
            }
        }
        true
    }

    fn node(&mut self, node: Node, line_indent: usize, closers: usize) {
        let is_atomic = !node.is_bracketed() || node.form() == Some(Form::Fixed);
        let has_comment = self
            .comments
            .first()
            .is_some_and(|comment| comment.span.start < node.span().end);
        if (is_atomic && !has_comment)
            || (!always_breaks(node) && self.fits(node, self.column, closers))
        {
            return self.write(&flat(node), node.span().end);
        }
        let start = self.column;
        let (open, close) = brackets(node);
        self.write(open.encode_utf8(&mut [0; 1]), node.span().start + 1);

        let aligns = matches!(node.form(), Some(Form::And | Form::Or | Form::Union));
        let hugs = node.category() == Some(Sort::Command)
            || (node.args().count() == 1 && !always_breaks(node));
        let indent = match node.head() {
            None if node.form() == Some(Form::Timed) => {
                start + node.first().map_or(0, |time| time.span().len()) + 2
            }
            None => start + 1,
            Some(head) if aligns => start + head.text().len() + 2,
            Some(_) => line_indent + INDENT,
        };
        let mut own_indent = if node.head().is_some() {
            line_indent
        } else {
            indent
        };
        let mut children = node.children().peekable();
        let mut previous: Option<Node> = None;
        while let Some(child) = children.next() {
            let closers = if children.peek().is_none() {
                closers + 1
            } else {
                0
            };
            let follows_head = previous.is_some_and(|previous| previous.sort() == Some(Sort::Head));
            let stays = match previous {
                None => true,
                Some(previous) if previous.kind() == Kind::Operator => true,
                Some(_) if hugs || (follows_head && aligns) => true,
                Some(previous)
                    if node.form() == Some(Form::Timed) && previous.kind() == Kind::Int =>
                {
                    true
                }
                Some(_) if child.kind() == Kind::Operator || is_item(child) => false,
                Some(_) => self.fits(child, self.column + 1, closers),
            };
            if self.comments_before(child.span().start, indent) || !stays {
                self.new_line(indent, child.span().start, true);
                own_indent = indent;
            } else if previous.is_some() {
                self.write(" ", self.done);
            }
            self.node(child, if aligns { indent } else { own_indent }, closers);
            previous = Some(child);
        }
        if self.comments_before(node.span().end, indent) {
            self.new_line(line_indent, node.span().end, false);
        }
        self.write(close.encode_utf8(&mut [0; 1]), node.span().end);
    }
}

/// Whether it takes a line of its own in a list that is broken up.
fn is_item(node: Node) -> bool {
    node.kind() == Kind::List || (node.kind() == Kind::Str && node.reference_kind().is_some())
}

/// Definitions and tokens go one to a line, however short.
fn always_breaks(node: Node) -> bool {
    let last = node
        .unwrapped()
        .form()
        .and_then(|form| form.info().slots.last());
    last.is_some_and(|slot| {
        matches!(
            slot.sort,
            Sort::Definition | Sort::Token | Sort::UntimedToken
        )
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::apply_edits;

    #[track_caller]
    fn formatted(text: &str, layout: Layout) -> String {
        let run = |text: &str| {
            apply_edits(
                text,
                &format(
                    &Document::new(text),
                    Style {
                        layout,
                        line_width: 60,
                    },
                    None,
                ),
            )
        };
        let once = run(text);
        assert_eq!(run(&once), once, "formatting again changed it");
        once
    }

    #[test]
    fn one_line_stays_one_line_and_messages_are_parted() {
        let text = "\n\n  ( rule(on  a) )(delete a)   # why  \n\n\n\n# next\n(meta (ver 7))";
        assert_eq!(
            formatted(text, Layout::Keep),
            "(rule (on a))\n(delete a) # why\n\n# next\n(meta (ver 7))\n"
        );
    }

    #[test]
    fn a_broken_message_and_line_ends_are_kept() {
        let text = "(rule  (on a))\r\n(rule   (on\r\n(define\r\n(definec \"a\" (true)))\r\n";
        assert_eq!(
            formatted(text, Layout::Keep),
            "(rule (on a))\r\n(rule   (on\r\n(define\r\n  (definec \"a\" (true)))\r\n"
        );
    }

    #[test]
    fn of_mixed_line_ends_the_first_line_with_text_decides() {
        assert_eq!(
            formatted("\r(delete all)\n?\n(delete all)", Layout::Keep),
            "(delete all)\n?\n(delete all)\n"
        );
    }

    #[test]
    fn line_layout_leaves_comments_in_place() {
        assert_eq!(
            formatted("(rule\n(on a))\n(rule # b\n(on a))", Layout::Line),
            "(rule (on a))\n(rule # b\n  (on a))\n"
        );
    }

    #[test]
    fn no_layout_makes_a_message_too_long_to_send() {
        let is_too_long = |text: &str| {
            let found = crate::lints::fixture::diagnostics(text);
            found.iter().any(|found| found.lint.code == "message-size")
        };
        let mut changed = 0;
        for (gap, count) in [
            ("", 150),
            ("", 300),
            ("\n", 300),
            ("\r\n", 300),
            (" # why\n", 300),
        ] {
            let directives = format!("{gap}(do our{{1}}(hold)(hold))").repeat(count);
            let text = format!("(define (definerule Big direc ((true){directives})))\n");
            assert!(!is_too_long(&text));
            for layout in [Layout::Keep, Layout::Expand, Layout::Line] {
                let once = formatted(&text, layout);
                assert!(!is_too_long(&once), "{gap:?} {layout:?}");
                changed += usize::from(once != text);
                let document = Document::new(&text);
                let style = Style {
                    layout,
                    line_width: 20,
                };
                assert!(!is_too_long(&lay_out(
                    document.messages()[0].first_node(),
                    style
                )));
            }
        }
        assert!((1..15).contains(&changed), "{changed}");
    }

    #[test]
    fn long_messages_are_laid_out() {
        let text = r#"(say (define (definer "Mid" (rec (pt -10 -10) (pt 10 10)))

            # The playmaker.
            (definerule Feed direc ((and (bowner our {5}) (bpos "Mid") (not (playm fk_opp)) (time > 100)) # early
            (do our {5} (pass {11})) (do our {7} (pos (((pt ball) * (pt 0.64 0.4)) + (pt -10.25 10.25) - (pt our 10))) (mark {3}))))))
            (advice (600 (ppos opp {0} 2 11 (arc (pt -52.5 0) 0.5 20.25 270 180)) "Fall" "Back"))
            (rule (on (Alpha Bravo Charlie Delta Echo Foxtrot Golf Hotel India Juliett Kilo)) (off Lima))"#;
        insta::assert_snapshot!(formatted(text, Layout::Expand));
    }
}
