//! Test files, and the scripts that they name.

use std::sync::Arc;

use super::content::{Content, FileId};
use super::graph::reach;
use super::inputs::Inputs;
use super::snapshot::Snapshot;
use super::suite::Suite;
use crate::testing::Run;

impl Snapshot {
    /// A test file as its buffer has it, or else the disk.
    pub fn suite(&self, file: FileId) -> Option<Arc<Suite>> {
        crate::cancel::checkpoint();
        match &*self.content(file) {
            Content::Tests(suite) if suite.is_ours() => Some(suite.clone()),
            _ => None,
        }
    }

    /// The test files that the last scan found, and those that are open; in order.
    pub fn suites(&self) -> Vec<(FileId, Arc<Suite>)> {
        let mut files = self.store.test_files.read().clone();
        files.extend(self.buffers.test_files());
        files.sort_by_cached_key(|file| self.path(*file));
        files.dedup();
        let read = |file| Some((file, self.suite(file)?));
        files.into_iter().filter_map(read).collect()
    }

    pub fn script_of(&self, suite: &Suite) -> Option<FileId> {
        Some(self.id(&self.store.resolve(&suite.script_path()?)))
    }

    /// Whether a script, or a file that it uses, is open.
    pub fn is_partly_open(&self, script: FileId) -> bool {
        let mut files = reach([script], |file| self.uses(file)).into_iter();
        files.any(|file| self.buffer_of(file).is_some())
    }

    /// Runs the tests whose indices are wanted, and notes the files of their script.
    pub fn run_tests(
        &self,
        suite: &Suite,
        is_wanted: impl Fn(usize) -> bool,
        inputs: &mut Inputs,
    ) -> Run {
        let file = suite.file();
        let Some((script, named)) = self.script_of(suite).zip(file.script.as_ref()) else {
            return file.unaimed(is_wanted);
        };
        match self.load_file_noting(script, inputs) {
            Ok(loaded) => file.run(&loaded.script, &loaded.settings.levels, is_wanted),
            Err(reason) => {
                let reason = format!("cannot read `{}`: {reason}", named.value);
                file.without_script(&reason, is_wanted)
            }
        }
    }
}
