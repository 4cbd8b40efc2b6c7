//! What a word means, what a name stands for, and the picture of either.

use base64::Engine;

use crate::analysis::{DefId, Script, Situation, variables};
use crate::language::Sort;
use crate::lints;
use crate::model::{Kind, Layout, Node, PragmaKind};
use crate::picture::{self, Sketch, drawable};
use crate::print::format::{Style, lay_out};
use crate::print::markdown::Page;
use crate::rewrite::insert::comment_block;
use crate::syntax::Span;

const LINE_WIDTH: usize = 72;
const MAX_DEFINITION_LINES: usize = 20;
const MAX_COMMENT_BYTES: usize = 2_000;
/// VS Code cuts a hover at 100,000 characters.
const MAX_IMAGE_BYTES: usize = 60_000;

#[derive(Clone, Copy, Default)]
pub struct Display {
    pub markdown: bool,
    pub images: bool,
}

pub fn hover(script: &Script, offset: usize, display: Display) -> Option<(Span, String)> {
    let mut page = Page::new(display.markdown);
    let message = script.main().message_at(offset);
    let at = Span::at(offset - script.base(message));
    if let Some(code) = message
        .pragmas
        .iter()
        .find(|pragma| pragma.kind == PragmaKind::Allow && pragma.span.covers(at))
    {
        lints::find(&message.text[code.span.range()])?.explain(&mut page);
        return Some((code.span.in_file(script.base(message)), page.finish()));
    }
    let node = script.node_at(offset)?;
    let at = offset - script.base(node.message);
    let is_on_bracket = at == node.span().start || at + 1 == node.span().end;
    if node.is_bracketed() && !is_on_bracket {
        return None;
    }

    let id = script.names.defined_by(node).or_else(|| {
        node.reference_kind()
            .and_then(|_| script.names.target(node))
    });
    let mut pictured = id
        .map(|id| script.definition_node(id))
        .or_else(|| drawable(node));
    match (id, node.word(), node.parent()) {
        (Some(id), ..) => {
            // VS Code shows only the top of a hover, and a long definition would hide the image.
            if let Some(part) =
                pictured.take_if(|part| display.images && part.span().len() > LINE_WIDTH)
            {
                picture(script, part, display, &mut page);
            }
            definition(script, id, &mut page);
        }
        _ if node.reference_kind().is_some() => return None,
        _ if node.is_variable() => {
            pictured = None;
            variable(script, node, &mut page);
        }
        (_, Some(word), parent) if word.role() != Sort::Move || node.sort() == Some(Sort::Move) => {
            match parent
                .and_then(Node::sound_form)
                .filter(|_| node.sort() == Some(Sort::Head))
            {
                Some(form) => page.form(form),
                None => page.word(word),
            };
        }
        _ => {
            page.form(node.form().or_else(|| node.parent()?.form())?);
        }
    }
    if let Some(part) = pictured {
        picture(script, part, display, &mut page);
    }
    Some((script.span(node), page.finish()))
}

/// The text of the comments directly above a definition, or above the message that it starts.
pub fn comment_above(script: &Script, definition: Node) -> String {
    let is_first = definition
        .parent()
        .is_none_or(|define| define.arg(0) == Some(definition));
    let own = comment_block(script, definition);
    let block = if own.is_empty() && is_first {
        comment_block(script, definition.root())
    } else {
        own
    };
    let lines = definition.message.text[block.range()]
        .split(['\n', '\r'])
        .filter(|line| !line.trim().is_empty());
    let lines = lines
        .map(|line| line.trim().trim_start_matches('#').trim())
        .filter(|line| !line.starts_with("coachlang:"));
    lines
        .collect::<Vec<_>>()
        .join("\n")
        .chars()
        .take(MAX_COMMENT_BYTES)
        .collect()
}

fn definition(script: &Script, id: DefId, page: &mut Page) {
    let node = script.definition_node(id);
    let source = match node.message.mistakes.is_empty() && node.size() < 5_000 {
        true => lay_out(
            node,
            Style {
                layout: Layout::Expand,
                line_width: LINE_WIDTH,
            },
        ),
        false => node.excerpt(),
    };
    let mut lines: Vec<String> = source
        .lines()
        .take(MAX_DEFINITION_LINES + 1)
        .map(|line| line.chars().take(200).collect())
        .collect();
    if lines.len() > MAX_DEFINITION_LINES {
        lines[MAX_DEFINITION_LINES] = "  …".into();
    }
    page.code("clang", &lines.join("\n"));
    let comment = comment_above(script, node);
    if !comment.is_empty() {
        page.text(&comment);
    }
    if !script.is_in_main(node) {
        page.text(&format!("From {}", script.file_of(node.message).name()));
    }
}

fn variable<'a>(script: &'a Script, node: Node<'a>, page: &mut Page) {
    let binder = variables::scope_of(script.definitions(), node, node.text()).1;
    match binder.and_then(|binder| binder.ancestors().find(|list| list.kind() == Kind::List)) {
        Some(condition) => page.prose("A variable, bound by:").code("clang", &condition.excerpt()),
        None => page.prose("A variable. The rule in which it is used must bind it, in the set of `bowner` or `ppos`, or first in `unum`."),
    };
}

fn picture<'a>(script: &'a Script, part: Node<'a>, display: Display, page: &mut Page) {
    let scene = Sketch::of_parts(script, &[part], &Situation::default());
    if scene.is_empty() {
        let omissions = scene
            .notes
            .iter()
            .filter(|note| note.starts_with("Left out"));
        for note in omissions.filter(|_| part.message.mistakes.is_empty()) {
            page.text(note);
        }
        return;
    }
    let image = (display.markdown && display.images).then(|| picture::svg(&scene, 350, None));
    match image.filter(|image| image.len() <= MAX_IMAGE_BYTES) {
        Some(image) => page.prose(format!(
            "![The pitch](data:image/svg+xml;base64,{})",
            base64::prelude::BASE64_STANDARD.encode(image)
        )),
        None => page.code("text", &picture::text(&scene, 57)),
    };
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ide::fixture::at_cursor;

    fn shown(fixture: &str) -> String {
        let (script, offset) = at_cursor(fixture);
        hover(
            &script,
            offset,
            Display {
                markdown: true,
                images: false,
            },
        )
        .unwrap()
        .1
    }

    #[test]
    fn a_keyword_shows_its_entry_even_half_typed() {
        insta::assert_snapshot!(shown("(define (definec \"a\" (bow$0ner our"));
        assert!(shown("(define (definec \"a\" (playm gc_$0opp)))").contains("goalie has caught"));
        assert!(shown("(advice (cle$0ar))").contains("Drops all earlier"));
    }

    #[test]
    fn a_name_shows_its_definition_comment_and_picture() {
        insta::assert_snapshot!(shown(
            r#"
            # Not this.

            # Where we *shoot* from.
            (say (define (definer "Box" (reg (rec (pt 36 -20) (pt 52.5 20)) "Lost"))))
            (define (definec "In" (bpos "B$0ox")))"#
        ));
    }

    #[test]
    fn a_rule_is_drawn_for_a_ball_that_suits_it() {
        insta::assert_snapshot!(shown(
            r#"
            (define (definerule Att$0ack direc ((bpos (arc (pt 20 -20) 0 12 0 360))
              (do our {9} (pos (pt 15 20 (pt ball)))) (do our {7} (pass {9})) (dont our {7} (dribble (tri (pt -30 -30) (pt -10 -30) (pt -30 0)))))))"#
        ));
    }
}
