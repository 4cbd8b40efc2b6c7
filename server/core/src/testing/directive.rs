//! An expected directive. The one parser reads it, as the body of a definition.

use std::sync::{Arc, LazyLock};

use super::Text;
use super::mistake::mistake;
use crate::analysis::{File, Script, members};
use crate::language::{Sort, Target};
use crate::lints::{self, Diagnostic, Group, Options};
use crate::model::{Dialect, Document, Node, Player};
use crate::syntax::{MessageSpan, Span};

const BEFORE: &str = "(define (defined \"<?told?>\" ";
/// The line break ends a comment.
const AFTER: &str = "\n))";

const ONE_DIRECTIVE: &str = "each string has one, as in `(do our {9} (shoot))`";

/// It takes the forms of every version, and gives `arc` and `htype` the servers' meaning, so that
/// a test says the same of any script.
static DIALECT: LazyLock<Dialect> = LazyLock::new(|| Dialect::of(&Document::new(""), Target::Any));

pub struct Directive {
    /// To be sent after the script, whose names it may use.
    pub file: File,
}

impl Directive {
    pub fn read(text: &Text, mistakes: &mut Vec<Diagnostic>) -> Self {
        let document = Document::new(&[BEFORE, &text.value, AFTER].concat());
        let mut file = File::new(None, Arc::new(document), Target::Any);
        file.dialect = *DIALECT;
        let directive = Self { file };
        match directive.body() {
            Some(body) => {
                mistakes.extend(body.descendants().filter_map(|node| misnamed(text, node)))
            }
            None => mistakes.push(directive.refusal(text)),
        }
        directive
    }

    /// `None` unless the text is one directive that some version accepts.
    fn body(&self) -> Option<Node<'_>> {
        let mut roots = self.file.roots();
        let message = roots.next().filter(|_| roots.next().is_none())?.message;
        let [definition] = message.definitions[..] else {
            return None;
        };
        let body = message.node(definition.name).parent()?.body();
        body.filter(|_| !DIALECT.refuses(message))
    }

    fn refusal(&self, text: &Text) -> Diagnostic {
        let script = Script::new(Vec::new(), self.file.clone(), Vec::new());
        let own = Span::new(BEFORE.len(), BEFORE.len() + text.value.len());
        let found = lints::check(&script, &Options::default());
        let first = found.into_iter().find(|it| it.lint.group == Group::Refused);
        // What is said of the definition around it would puzzle the reader.
        match first.filter(|it| own.covers(it.span) && !it.message.contains("`define")) {
            Some(found) => {
                let span = text.span_of(found.span.start - own.start..found.span.end - own.start);
                mistake(span, found.message, found.help)
            }
            None => mistake(text.span, "this is not one whole directive", ONE_DIRECTIVE),
        }
    }

    /// The names that it uses, even if it has a mistake.
    pub fn names(&self) -> impl Iterator<Item = Node<'_>> {
        let first = self.file.messages().next().into_iter();
        first.flat_map(|message| message.references.iter().map(|it| message.node(it.element)))
    }
}

/// Where a part of a directive's first message is in the test file.
pub fn span_in(text: &Text, part: MessageSpan) -> Span {
    let inside = |offset: usize| offset.saturating_sub(BEFORE.len()).min(text.value.len());
    text.span_of(inside(part.start)..inside(part.end))
}

/// A player who is nobody would make the expectation an empty one.
fn misnamed(text: &Text, node: Node) -> Option<Diagnostic> {
    let message = match node.sort()? {
        Sort::Players if members(node).next().is_none() => "this set has no players".into(),
        Sort::Player | Sort::Uniform => match Player::of(node) {
            Player::Number(0..=11) => return None,
            Player::Number(_) => format!("there is no player {}", node.excerpt()),
            Player::Variable(_) => format!(
                "in a test, the variable `{}` stands for nobody",
                node.excerpt()
            ),
        },
        _ => return None,
    };
    let help = "write numbers from 1 to 11, or 0 for all";
    Some(mistake(span_in(text, node.span()), message, help))
}
