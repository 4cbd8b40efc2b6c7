//! What lies beyond a script.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::analysis::Script;
use crate::host::{BufferId, Host, InMemory, Snapshot};
use crate::model::Document;

pub trait Surroundings {
    /// The script as it would be with another text for its main file.
    fn reload(&self, document: Document) -> Script;
    /// The other files of the workspace, the nearest first.
    fn documents(&self) -> Vec<(PathBuf, Arc<Document>)>;
    /// The other files of every script of which the main file is a part, each once.
    fn related_documents(&self) -> Vec<Arc<Document>>;
    /// Where the main file's `uses` start.
    fn folder(&self) -> Option<&Path>;
    /// The scripts and folders in a folder. A folder's name ends in `/`.
    fn entries(&self, folder: &Path) -> Vec<String>;
}

struct Hosted<'a> {
    snapshot: &'a Snapshot,
    buffer: BufferId,
    folder: Option<PathBuf>,
    related: OnceCell<Vec<Arc<Document>>>,
}

impl Snapshot {
    /// The surroundings of a buffer, for the length of one request.
    pub fn surroundings(&self, buffer: BufferId) -> impl Surroundings {
        Hosted {
            snapshot: self,
            buffer,
            folder: self.home(buffer),
            related: OnceCell::new(),
        }
    }
}

impl Surroundings for Hosted<'_> {
    fn reload(&self, document: Document) -> Script {
        let file = self.snapshot.file_of(self.buffer);
        let loaded = self.snapshot.load_document(document, file, self.folder());
        loaded.script
    }

    fn documents(&self) -> Vec<(PathBuf, Arc<Document>)> {
        let own = self.snapshot.file_of(self.buffer);
        self.snapshot.scan();
        let mut others = self.snapshot.documents();
        others.retain(|(path, _)| Some(self.snapshot.id(path)) != own);
        others.sort_by_cached_key(|(path, _)| {
            let way = pathdiff::diff_paths(path, self.folder()?)?;
            Some(way.components().count())
        });
        others
    }

    fn related_documents(&self) -> Vec<Arc<Document>> {
        let find = || {
            let files = self.snapshot.companions(self.buffer).into_iter();
            files
                .filter_map(|file| self.snapshot.document(file))
                .collect()
        };
        self.related.get_or_init(find).clone()
    }

    fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    fn entries(&self, folder: &Path) -> Vec<String> {
        self.snapshot.file_system().entries(folder)
    }
}

/// For a script that is alone in the world.
pub struct Alone;

impl Surroundings for Alone {
    fn reload(&self, document: Document) -> Script {
        let snapshot = Host::new(Arc::new(InMemory::default())).snapshot();
        snapshot.load_document(document, None, None).script
    }

    fn documents(&self) -> Vec<(PathBuf, Arc<Document>)> {
        Vec::new()
    }

    fn related_documents(&self) -> Vec<Arc<Document>> {
        Vec::new()
    }

    fn folder(&self) -> Option<&Path> {
        None
    }

    fn entries(&self, _: &Path) -> Vec<String> {
        Vec::new()
    }
}
