//! Where test files mention a name.

use std::sync::Arc;

use super::Location;
use crate::host::{Inputs, Snapshot, Suite};
use crate::model::{NameKey, Node};
use crate::syntax::Span;

/// The mentions of a name that occurs at these locations, by file. Another script's name of the
/// same spelling is not among them.
pub fn mentions(host: &Snapshot, name: Node, found: &[Location]) -> Vec<(Arc<Suite>, Vec<Span>)> {
    let Some(kind) = name.name_kind() else {
        return Vec::new();
    };
    // A test means its script's last definition.
    let means_it = |suite: &Suite| {
        let loaded = host.load_file_noting(host.script_of(suite)?, &mut Inputs::default());
        let script = &loaded.ok()?.script;
        let last = (script.names.all_defs(NameKey::new(kind, name.name()))).next_back()?;
        let meant = Location::of(script, script.name_node(last));
        let is_there = |at: &Location| meant.span.range().contains(&at.span.start);
        found
            .iter()
            .find(|at| is_there(at) && at.path == meant.path)
    };
    let mut files = Vec::new();
    for (_, suite) in host.suites() {
        let all = suite.file().mentions().into_iter();
        let alike = all.filter(|mention| mention.kind == kind && mention.name == name.name());
        let spans = Vec::from_iter(alike.map(|mention| mention.span));
        if !spans.is_empty() && means_it(&suite).is_some() {
            files.push((suite, spans));
        }
    }
    files
}
