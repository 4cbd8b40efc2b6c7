//! A named condition, written out where it is used.

use std::cell::{Cell, RefCell};

use rustc_hash::FxHashMap;

use crate::analysis::{NodeId, Script};
use crate::language::{NameKind, Sort, limits};
use crate::lints::Fix;
use crate::model::Node;
use crate::rewrite::{inline, to_edits};

/// The size of a node on one line, with every named condition in it written out.
#[derive(Clone, Copy)]
struct Extent {
    bytes: usize,
    depth: usize,
}

pub struct Inliner<'a> {
    script: &'a Script,
    extents: RefCell<FxHashMap<NodeId, Option<Extent>>>,
    /// How much the file may yet grow before it is past its own limit.
    room: Cell<usize>,
}

impl<'a> Inliner<'a> {
    pub fn new(script: &'a Script) -> Self {
        let length = script.main().document.source().len();
        Self {
            script,
            extents: RefCell::default(),
            room: Cell::new(limits::FILE_BYTES.saturating_sub(length)),
        }
    }

    /// Writes out one level of names, but only where all the levels would fit into a message.
    pub fn fix(&self, name: Node<'a>) -> Option<Fix> {
        // A message can be split between its definitions and tokens, but not within a condition.
        let is_indivisible =
            |node: &Node| matches!(node.sort(), Some(Sort::Definition | Sort::Condition));
        self.extent(name.ancestors().filter(is_indivisible).last()?)?;
        self.room
            .set(self.room.get().checked_sub(self.extent(name)?.bytes)?);
        let edits = to_edits(self.script, [inline::faithfully(self.script, name)?])?;
        Some(Fix::guess(format!("Write out {}", name.excerpt()), edits))
    }

    /// `None` if no server would take as much. Each node is measured once, however often it is used.
    fn extent(&self, node: Node<'a>) -> Option<Extent> {
        let id = self.script.id(node);
        if let Some(known) = self.extents.borrow().get(&id) {
            return *known;
        }
        let extent = self.measure(node);
        self.extents.borrow_mut().insert(id, extent);
        extent
    }

    fn measure(&self, node: Node<'a>) -> Option<Extent> {
        if node.reference_kind() == Some(NameKind::Condition) {
            return self.extent(self.script.definitions().follow(node).ok()?);
        }
        if !node.is_bracketed() {
            return Some(Extent {
                bytes: node.span().len(),
                depth: 0,
            });
        }
        let mut whole = Extent { bytes: 1, depth: 1 };
        for child in node.children() {
            let part = self.measure(child)?;
            whole.bytes += part.bytes + 1;
            whole.depth = whole.depth.max(part.depth + 1);
        }
        (whole.bytes <= limits::MESSAGE_BYTES && whole.depth <= limits::SAFE_DEPTH).then_some(whole)
    }
}
