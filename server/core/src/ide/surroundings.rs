//! What lies beyond a script.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::analysis::Script;
use crate::host::{Disk, load};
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

/// For a script that is alone in the world.
pub struct Alone;

impl Surroundings for Alone {
    fn reload(&self, document: Document) -> Script {
        load(&Disk::default(), Arc::new(document), None, None, None).script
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
