//! What a word means, what a name stands for, and the picture of either.

use base64::Engine;

use crate::analysis::{DefId, Script, Situation, variables};
use crate::language::Sort;
use crate::lints;
use crate::model::{Kind, Layout, Node, PragmaKind};
use crate::picture::{self, Scene, Shade, Sketch, Zone, drawable};
use crate::print::format::{Style, lay_out};
use crate::print::markdown::Page;
use crate::rewrite::insert::comment_block;
use crate::syntax::Span;

const LINE_WIDTH: usize = 72;
const MAX_DEFINITION_LINES: usize = 20;
const MAX_COMMENT_BYTES: usize = 2_000;
/// VS Code cuts a hover at 100,000 characters.
const MAX_IMAGE_BYTES: usize = 60_000;
/// That makes it 217 pixels high, of the 250 that VS Code shows.
const IMAGE_WIDTH: u32 = 320;
const TEXT_COLUMNS: usize = 57;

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
    let pictured = id.map(|id| script.definition_node(id));
    let pictured = pictured.or_else(|| drawable(node).filter(|_| !node.is_variable()));
    let mut scene = pictured.map(|part| Sketch::of_parts(script, &[part], &Situation::default()));
    // VS Code shows only the top of a hover.
    if let Some(scene) =
        scene.take_if(|scene| display.markdown && display.images && !scene.is_empty())
    {
        image(scene, &mut page);
    }
    match (id, node.word(), node.parent()) {
        (Some(id), ..) => definition(script, id, &mut page),
        _ if node.reference_kind().is_some() => return None,
        _ if node.is_variable() => variable(script, node, &mut page),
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
    match scene.zip(pictured) {
        Some((scene, _)) if !scene.is_empty() => {
            // Or it would pass for a picture of the example.
            if id.is_none() {
                page.prose("As it is written here:");
            }
            page.code("text", &picture::text(&scene, TEXT_COLUMNS));
        }
        Some((scene, part)) if part.message.mistakes.is_empty() => {
            for note in scene
                .notes
                .iter()
                .filter(|note| note.starts_with("Left out"))
            {
                page.text(note);
            }
        }
        _ => {}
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

/// The notes go below it as text, so that its height is always the same.
fn image(mut scene: Scene, page: &mut Page) {
    if scene.zone.is_everywhere(Shade::Holds) {
        scene.zone = Zone::default();
    }
    let mut notes = std::mem::take(&mut scene.notes);
    let image = picture::svg(&scene, IMAGE_WIDTH, None);
    if image.len() > MAX_IMAGE_BYTES {
        scene.notes = notes;
        page.code("text", &picture::text(&scene, TEXT_COLUMNS));
        return;
    }
    let data = base64::prelude::BASE64_STANDARD.encode(image);
    page.prose(format!("![The pitch](data:image/svg+xml;base64,{data})"));
    if !scene.zone.is_empty() {
        notes.insert(0, format!("Shaded: {}.", Zone::KEY));
    }
    if !notes.is_empty() {
        page.text(&notes.join(" "));
    }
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

    /// The key and the notes of the picture of a rule.
    fn key(rule: &str) -> String {
        let regions = r#"(definer "Half" (rec (pt 0 -34) (pt 52 34))) (definer "Box" (rec (pt 10 -20) (pt 52 20)))"#;
        let page = shown(&format!("(define {regions} (definerule R$0 direc {rule}))"));
        let key = page.rsplit_once('┘').unwrap().1.lines().skip(1);
        let is_telling =
            |line: &&str| !line.contains("our goal is") && !line.contains("░░") && *line != "```";
        Vec::from_iter(key.filter(is_telling).map(str::trim)).join("\n")
    }

    #[test]
    fn each_order_is_drawn_where_its_whole_condition_holds() {
        let rules = [
            r#"((and (bpos "Half") (not (bpos "Box"))) (do our {9} (hold)))"#,
            r#"((and (bowner opp {Y}) (bpos "Box")) (do our {9} (tackle {Y})))"#,
            r#"((ppos opp {X} 1 11 "Box") (do our {2} (mark {X 11}) (markl {0})))"#,
            r#"((not (ppos our {2 3} 1 2 "Box")) (do our {0} (htype 2) (intercept)))"#,
            r#"((playm ck_opp) (do opp {7} (pass (pt -45 0))))"#,
            r#"((true) ((bpos "Box") (do our {9} (shoot))) ((not (bpos "Box")) (do our {9} (pass {0}))))"#,
        ];
        let keys = rules.map(|rule| format!("{rule}\n{}", key(rule)));
        insta::assert_snapshot!(keys.join("\n\n"));
    }

    #[test]
    fn an_image_comes_first_and_its_notes_follow_it() {
        let (script, offset) = at_cursor("(advice (9 (true) (do our {9} (pa$0ss {7}))))");
        let (markdown, images) = (true, true);
        let (_, page) = hover(&script, offset, Display { markdown, images }).unwrap();
        let blocks: Vec<_> = page.split("\n\n").collect();
        assert!(blocks[0].starts_with("![The pitch](data:"));
        assert!(blocks[1].starts_with("Drawn for the ball at (0, 0)."));
    }
}
