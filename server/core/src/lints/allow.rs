//! The `allow` comments. Each covers whatever starts next.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Lint;
use crate::model::{ElementId, Message, PragmaKind};
use crate::syntax::MessageSpan;

/// By message and lint, the elements that comments cover. A message may have thousands.
#[derive(Default)]
pub struct Allowances(FxHashMap<(u64, &'static str), FxHashSet<ElementId>>);

impl Allowances {
    pub fn cover(&mut self, lint: &Lint, message: &Message, span: MessageSpan) -> bool {
        if message.pragmas.is_empty() || !lint.group.is_adjustable() {
            return false;
        }
        let root = message.first_node();
        let covered = self
            .0
            .entry((message.serial, lint.code))
            .or_insert_with(|| {
                let comments = message.pragmas.iter().filter(|pragma| {
                    pragma.kind == PragmaKind::Allow
                        && message.text[pragma.span.range()] == *lint.code
                });
                comments
                    .map(|pragma| {
                        root.last_started(pragma.span.start)
                            .map_or(ElementId::FIRST, |before| before.id + 1)
                    })
                    .collect()
            });
        let mut around = root
            .last_started(span.start)
            .into_iter()
            .flat_map(|node| node.ancestors());
        around.any(|node| covered.contains(&node.id) && node.span().covers(span))
    }
}
