//! A new name for one that a server refuses or garbles.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use crate::analysis::Script;
use crate::language::{NameKind, Target};
use crate::lints::Fix;
use crate::lints::diagnostic::{Effect, Safety};
use crate::model::{Kind, NameKey, Node};
use crate::rewrite::naming::{Namer, is_name, longest_name};
use crate::syntax::Edit;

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

    /// A name that `target` takes. Only the first call for a name returns its fix.
    pub fn fix(&self, name: Node<'a>, target: Target) -> Option<Fix> {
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
        let length = match target {
            Target::V19 => longest_name(name.name_kind()),
            _ => usize::MAX,
        };
        let new = namer.fresh(name.name(), length);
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
        let edits = tokens.iter().map(edit).collect();
        // A coach program switches rules by name, so a valid one changes only where it is refused.
        let is_needless = name.name_kind() == Some(NameKind::Rule)
            && name.is_sound()
            && script.main().dialect.target != Target::V19;
        // `{"5"}` is more likely player 5 than a variable.
        let is_number = name.is_variable() && name.name().parse::<u8>().is_ok();
        let safety = if is_needless || is_number {
            Safety::Choice
        } else {
            Safety::Guess
        };
        Some(Fix::new(format!("Rename to `{new}`"), safety, edits).with_effect(Effect::Renames))
    }
}
