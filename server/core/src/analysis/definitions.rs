//! What the names in a message stand for, and nothing else of the script.
//!
//! `Names::fingerprint` changes whenever an answer from here does, which is what lets a message's
//! diagnostics be kept across edits.

use super::{Script, Unknown};
use crate::model::{Kind, Node};

#[derive(Clone, Copy)]
pub struct Definitions<'a> {
    script: &'a Script,
}

impl Script {
    pub fn definitions(&self) -> Definitions<'_> {
        Definitions { script: self }
    }
}

impl<'a> Definitions<'a> {
    /// Whether `arc` and `htype` mean at this node what they meant in 2001.
    pub fn means_2001(self, node: Node) -> bool {
        let dialect = self.script.file_of(node.message).dialect;
        dialect.means_2001(node.message)
    }

    /// The number of elements in a node with every name inside written out.
    pub fn expanded_size(self, node: Node) -> u32 {
        let targets = self.script.names.targets_within(node);
        targets.fold(node.size(), |size, def| size.saturating_add(def.size))
    }

    /// Whether a node may have variables once it is written out.
    pub fn has_variables(self, node: Node) -> bool {
        let mut targets = self.script.names.targets_within(node);
        node.message.has_variables || targets.any(|def| def.has_variables)
    }

    /// Whether a name stands for something that can be written out and has no variables.
    pub fn is_closed(self, reference: Node) -> bool {
        let target = self.script.names.targets_within(reference).next();
        target.is_some_and(|def| def.can_expand() && !def.has_variables)
    }

    /// What a name stands for, if that can be written out.
    pub fn follow(self, reference: Node<'a>) -> Result<Node<'a>, Unknown<'a>> {
        let id = self
            .script
            .names
            .target(reference)
            .ok_or(Unknown::Undefined(reference))?;
        if !self.script.names.def(id).can_expand() {
            return Err(Unknown::Endless(reference));
        }
        let body = self
            .script
            .definition_node(id)
            .body()
            .filter(|body| body.sort().is_some());
        body.ok_or(Unknown::Broken(reference))
    }

    /// Follows quoted names until something is written out.
    pub fn written_out(self, mut node: Node<'a>) -> Result<Node<'a>, Unknown<'a>> {
        while node.kind() == Kind::Str {
            node = self.follow(node)?;
        }
        Ok(node)
    }
}
