//! The fixes that a refusal, a `garbled` lint and `portability` share.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::Fix;
use crate::analysis::Script;
use crate::model::{Kind, NameKey, Node};
use crate::rewrite::naming::{Namer, is_name};
use crate::rewrite::{from_2001, inline, quad, to_edits};
use crate::syntax::Edit;

pub fn write_out(script: &Script, name: Node) -> Option<Fix> {
    let edits = to_edits(script, [inline::faithfully(script, name)?])?;
    Some(Fix {
        title: format!("Write out {}", name.excerpt()),
        is_safe: false,
        edits,
    })
}

pub fn triangles(script: &Script, node: Node) -> Option<Fix> {
    // A triangle is CLang 8, which would end the 2001 reading of the whole file.
    let rewrite = quad::to_triangles(script, node).filter(|_| !script.main().dialect.is_2001())?;
    Some(Fix {
        title: "Write two triangles".into(),
        is_safe: true,
        edits: to_edits(script, [rewrite])?,
    })
}

/// The whole file at once, since its forms decide what its arcs mean.
pub fn convert_file(script: &Script) -> Option<Fix> {
    let file = script.main();
    let mut rewrites = Vec::new();
    for root in file.roots() {
        // What a broken message meant is not known, so it might lose that meaning.
        let changes_meaning = || {
            root.descendants()
                .any(|node| from_2001::meaning(node).is_some())
        };
        match file.dialect.refuses(root.message) {
            true if changes_meaning() => return None,
            true => {}
            false => rewrites
                .extend(from_2001::message(root, file.dialect.means_2001(root.message)).ok()?),
        }
    }
    Some(Fix {
        title: "Convert the file from 2001 CLang".into(),
        is_safe: true,
        edits: to_edits(script, rewrites)?,
    })
}

#[derive(PartialEq, Eq, Hash)]
enum Identity<'a> {
    Name(NameKey),
    /// Renaming every variable that is spelt alike keeps each rule's meaning.
    Variable(&'a str),
}

fn identity(node: Node<'_>) -> Option<Identity<'_>> {
    match node.name_kind() {
        Some(kind) => Some(Identity::Name(NameKey::new(kind, node.name()))),
        None => node.is_variable().then(|| Identity::Variable(node.text())),
    }
}

type Tokens<'a> = FxHashMap<Identity<'a>, Vec<Node<'a>>>;

/// Gives each unfit name one new one, throughout the main file.
pub struct Renamer<'a> {
    script: &'a Script,
    is_shared: bool,
    state: RefCell<Option<(Namer, Tokens<'a>)>>,
}

impl<'a> Renamer<'a> {
    pub fn new(script: &'a Script, is_shared: bool) -> Self {
        Self {
            script,
            is_shared,
            state: RefCell::new(None),
        }
    }

    /// Only the first call for a name returns its fix.
    pub fn fix(&self, name: Node<'a>) -> Option<Fix> {
        let script = self.script;
        let mut state = self.state.borrow_mut();
        let (namer, tokens) = state.get_or_insert_with(|| {
            let mut tokens = Tokens::default();
            for node in script
                .roots()
                .flat_map(Node::whole_message)
                .filter(|node| is_name(*node))
            {
                if let Some(identity) = identity(node) {
                    tokens.entry(identity).or_default().push(node);
                }
            }
            (Namer::new(script), tokens)
        });
        let tokens = tokens.remove(&identity(name)?)?;
        if self.is_shared || !tokens.iter().all(|node| script.is_in_main(*node)) {
            return None;
        }
        let new = namer.for_server(name);
        let edit = |node: &Node| {
            let keeps_quotes = node.kind() == Kind::Str && !node.is_variable();
            let span = if keeps_quotes {
                node.name_span()
            } else {
                node.span()
            };
            let before = node.message.text[..span.start].chars().next_back();
            let after = node.message.text[span.end..].chars().next();
            let gap = |c: Option<char>| {
                if !keeps_quotes && c.is_some_and(|c| !" \t\r\n(){}".contains(c)) {
                    " "
                } else {
                    ""
                }
            };
            Edit::replace(
                span.in_file(script.base(node.message)),
                format!("{}{new}{}", gap(before), gap(after)),
            )
        };
        Some(Fix {
            title: format!("Rename to `{new}`"),
            is_safe: false,
            edits: tokens.iter().map(edit).collect(),
        })
    }
}
