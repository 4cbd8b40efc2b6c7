//! Tells whether a script that was loaded earlier would be the same now.

use std::sync::{Arc, Weak};

use super::buffers::BufferId;
use super::content::{Content, FileId};
use super::loaded::Loaded;
use super::loader::Loader;
use super::snapshot::Snapshot;

/// The version of each file that was looked at. It keeps none alive, so no edit has to copy one.
#[derive(Clone, Default)]
pub struct Inputs(Vec<(FileId, Weak<Content>)>);

impl Inputs {
    fn add(&mut self, file: FileId, content: &Arc<Content>) {
        self.0.push((file, Arc::downgrade(content)));
    }

    pub fn without(mut self, file: Option<FileId>) -> Self {
        self.0.retain(|(read, _)| Some(*read) != file);
        self
    }
}

impl Snapshot {
    /// A buffer's script, with the other files that it was made from.
    pub fn load_noting(&self, buffer: BufferId, inputs: &mut Inputs) -> Option<Arc<Loaded>> {
        let kept = self.keep(buffer)?;
        for (file, content) in &kept.read {
            inputs.add(*file, content);
        }
        Some(kept.loaded.clone())
    }

    /// A file's script, or why there is none, with all the files that this depends on.
    pub fn load_file_noting(
        &self,
        file: FileId,
        inputs: &mut Inputs,
    ) -> Result<Arc<Loaded>, String> {
        self.verify(file);
        let content = self.content(file);
        inputs.add(file, &content);
        let parsed = content.script_or_reason()?;
        if let Some(loaded) = (self.buffer_of(file)).and_then(|id| self.load_noting(id, inputs)) {
            return Ok(loaded);
        }
        let mut loader = Loader::new(self, true);
        let loaded = self.gather(&mut loader, parsed, Some(file), self.path(file).parent());
        for (file, content) in &loader.read {
            inputs.add(*file, content);
        }
        Ok(Arc::new(loaded))
    }

    /// Whether each file is as it was, in its buffer or on disk.
    pub fn are_current(&self, inputs: &Inputs) -> bool {
        inputs.0.iter().all(|(file, then)| {
            self.verify(*file);
            std::ptr::eq(then.as_ptr(), Arc::as_ptr(&self.content(*file)))
        })
    }
}
